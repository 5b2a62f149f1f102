"""Remakes docs/images/visit.gif: `python -m harness.desk_pictures`.

The real kiosk counts one visit, from frames of printed cards that its own decoder reads.
"""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from PIL import Image, ImageFilter, ImageOps
from textual.pilot import Pilot

from engine.card_sets import card_set
from engine.cards import Card, Team
from engine.catalog.card_list import starter_list
from harness import spreads
from harness.rig import ROOT
from harness.screenshot import screenshot
from kiosk.app.app import KioskApp
from kiosk.core.booth import Booth
from kiosk.core.device_choice import SoundChoice, Volume
from kiosk.core.laptop import Laptop
from kiosk.core.session import Launch
from kiosk.features.cards.importing import import_cards
from kiosk.features.desk.counting import count
from kiosk.features.desk.service import DeskService
from kiosk.ui.palette import INK
from scanner.camera.feeds import Wanted, always
from scanner.camera.vision import Grey, np
from scanner.scans import Scan, Source

IMAGES = ROOT / "docs" / "images"
CARDS, USED = 14, 9  # on the table, and which of them was counted before
MARGIN = 150  # lines at the top of the picture that show only the cloth
SCENE = spreads.Scene(CARDS, 1080, "clean", 0)


class Table:
    """A camera that shows the cards that have been laid so far."""

    live: ClassVar[bool] = True

    def __init__(self, cards: list[Card]) -> None:
        self._full = spreads.expose(spreads.lay_out(spreads.faces(cards), SCENE), SCENE)
        self._cloth = np.resize(self._full[:MARGIN], self._full.shape)
        self.lay(0)

    def lay(self, share: float) -> None:
        """The cards in this share of the picture, from the top."""
        line = round(share * len(self._full))
        self.frame: Grey = np.vstack([self._full[:line], self._cloth[line:]])

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        while True:
            yield self.frame
            time.sleep(0.05)


def stocked(folder: Path, laptop: Laptop) -> list[Card]:
    """Makes an event that is under way, and returns one player's cards."""
    with Booth.found(folder, laptop, "Comet Con") as booth:
        import_cards(booth, starter_list(card_set("heroes")))
        cards = [card for card, _ in booth.ledger.cards()]
        hand = random.Random(4).sample(cards, CARDS)
        others = [card for card in cards if card not in hand]
        for team, earlier in ((Team.VILLAINS, others[0:90:3]), (Team.HEROES, [*others[1:40:3], hand[USED]])):
            count(booth, team, [Scan(card.code, Source.TYPED) for card in earlier])
    return hand


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.05)


async def one_visit(pilot: Pilot[None], app: KioskApp, table: Table) -> list[tuple[Image.Image, int]]:
    """Each picture, and the milliseconds for which it shows."""
    desk, pictures = app.session.service(DeskService).desk, []

    async def snap(milliseconds: int) -> None:
        await pilot.pause(0.3)
        pictures.append((beside(table.frame, screenshot(app)), milliseconds))

    async def lay(share: float, cards: int, milliseconds: int) -> None:
        table.lay(share)
        await until(lambda: len(desk.stack.lines) == cards)
        await snap(milliseconds)

    app.devices.use_camera(table)
    await until(lambda: app.screen.query_one("TableMap").display)
    await snap(1500)
    await pilot.press("f2")
    await snap(1000)
    await lay(0.497, CARDS // 2, 1200)
    await lay(1, CARDS, 2500)
    await pilot.press("f5")
    await until(lambda: desk.last_count)
    await snap(4000)
    return pictures


def beside(frame: Grey, screen: Image.Image) -> Image.Image:
    """What the camera sees, and then the screen."""
    photo = Image.fromarray(frame).filter(ImageFilter.MedianFilter(5))  # noise would double the file
    photo.thumbnail((screen.width // 2, screen.height))
    both = Image.new("RGB", (photo.width + screen.width + 30, screen.height), INK)
    both.paste(ImageOps.posterize(photo, 4), (10, (screen.height - photo.height) // 2))
    both.paste(screen, (photo.width + 20, 0))
    return both


def few_colours(picture: Image.Image) -> Image.Image:
    return picture.quantize(128, Image.Quantize.FASTOCTREE)


async def main() -> None:
    with TemporaryDirectory() as folder:
        laptop, event = Laptop.this("Desk 1", home=Path(folder, "home")), Path(folder, "event")
        laptop.remember(SoundChoice(volume=Volume.OFF))
        table = Table(stocked(event, laptop))
        app = KioskApp(Launch(event, laptop, serial="off", camera="off"))
        async with app.run_test(size=(90, 24)) as pilot:
            await pilot.pause(0.5)
            pictures, times = zip(*await one_visit(pilot, app, table), strict=True)
    first, *rest = (few_colours(picture) for picture in pictures)
    first.save(IMAGES / "visit.gif", save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
