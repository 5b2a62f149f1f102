"""The kiosk in Wine's own console, opened by `Start Cardbooth`.

That console shows escape sequences as text and sends none for an F key, so the event's files tell what happened.
"""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from engine.card_sets import card_set
from engine.catalog.card_list import starter_list
from engine.store.drafts import FILE as DRAFTS
from engine.tally.standing import Status
from harness.wine.prefix import Wine
from harness.wine.steps import DATA
from harness.x11 import Desktop, expect, wait_for
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.core.logs import ERRORS
from kiosk.features.cards.importing import import_cards

SLOW_S = 600  # under emulation, a start takes minutes
LAYOUTS = ("us", "de", "fr")


def count_in_console(wine: Wine) -> None:
    screen, folder = Desktop(wine.environment["DISPLAY"]), wine.scratch / "Console"
    shutil.rmtree(folder, ignore_errors=True)
    event, laptop = folder / "event", Laptop.this(None, folder / "organiser")
    with Booth.found(event, laptop, "Console") as booth:
        import_cards(booth, starter_list(card_set("heroes")))
        by_alt_keypad, *by_keys = [card.code for card, _ in booth.ledger.cards()][: 1 + len(LAYOUTS)]
    errors_before = _errors(wine)

    def start() -> None:
        options = ["--event", wine.path(event), "--camera", "off", "--serial", "off"]
        wine.run("cmd", "/c", "call", "Start Cardbooth.cmd", *options, folder=wine.home)

    def await_in_stack(code: str, otherwise: str) -> None:
        """Wine's locks are not Linux's, so the stack is not read through SQLite."""
        drafts = f"{DRAFTS}*"
        wait_for(lambda: any(code.encode() in file.read_bytes() for file in event.glob(drafts)), otherwise, SLOW_S)

    def scan_and_count() -> None:
        """The helper starts first. After a pause as long as its start, the desk would ask whose cards these are."""
        helper, scanned = Path(shutil.copy(Path(__file__).with_name("key_events.py"), folder)), folder / "scanned"
        with ThreadPoolExecutor() as pool:
            typing = pool.submit(wine.run, wine.python, helper.name, by_alt_keypad, scanned.name, folder=folder)
            try:
                await_in_stack(by_alt_keypad, "the scan by Alt and the keypad was lost")
                for layout, code in zip(LAYOUTS, by_keys, strict=True):
                    screen.use_layout(layout)
                    time.sleep(2)  # Wine hears of it by itself
                    screen.scan(code)
                    await_in_stack(code, f"a scan was lost under {layout}")
            finally:
                screen.use_layout("us")
                scanned.touch()
                typing.result()

    try:
        start()
        wait_for((event / DRAFTS).exists, "the desk never opened", SLOW_S)  # first, as a new console is white too
        wait_for(lambda: screen.share_of("white") > 0.02, "the kiosk drew nothing", SLOW_S)
        first = screen.windows()
        start()
        wait_for(lambda: screen.windows() != first, "the second start opened no console")
        wait_for(lambda: screen.windows() == first, "the second start's console stayed", SLOW_S)
        scan_and_count()
    finally:
        screen.screenshot().save(wine.prefix.parent / "console.png")
        screen.press("ctrl+q")
    wait_for(lambda: not screen.windows(), "Ctrl+Q did not close the console")
    with Booth.open(event, laptop) as booth:
        counted = {card.code for card, standing in booth.ledger.cards() if standing.status is Status.COUNTED}
    expect(counted == {by_alt_keypad, *by_keys}, "F2 and F5 did not count the stack")
    expect(_errors(wine) == errors_before, f"the kiosk wrote to {ERRORS}")


def _errors(wine: Wine) -> list[bytes]:
    return [text for file in wine.users_files(f"{DATA}/{ERRORS}") if (text := file.read_bytes())]
