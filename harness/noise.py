"""A reader that sends noise as fast as a pty takes it, which is far faster than any real one."""

import os
import random
import threading
import time
from collections.abc import Callable

from harness.drill import F2, F5, F9, Checks, at_the_desk, unused_cards
from harness.rig import Rig

MOST_GROWTH, MOST_WAIT = 20, 3.0  # MB, and seconds
PIECE, PAUSE = 256, 0.3

Noise = Callable[[random.Random], bytes]
NOISES: dict[str, Noise] = {
    "random bytes": lambda chance: chance.randbytes(PIECE),
    "random keys": lambda chance: bytes(byte & 0x7F for byte in chance.randbytes(PIECE)),
    "short lines": lambda chance: b"".join(b"%08x\r" % chance.getrandbits(32) for _ in range(PIECE // 9)),
    "one endless line": lambda _: b"x" * PIECE,
}


def drill(bench: Rig, reader: str, name: str, seconds: float, check: Checks) -> None:
    before, after = unused_cards(bench)[:2]
    stop, chance = threading.Event(), random.Random(0)
    with at_the_desk(bench) as desk:
        line = desk.reader if reader == "Serial" else desk.kiosk._terminal

        keys: list[str] = []  # two writers to one full pty would cut each other's keys in two
        press = desk.kiosk.send if reader == "Serial" else keys.append

        def flood() -> None:
            while keys or not stop.is_set():  # a key left unsent would leave the menu open
                os.write(line, keys.pop().encode() if keys else NOISES[name](chance))

        desk.pick_team()
        desk.scan([before])
        desk.kiosk.idle(1)
        size = desk.kiosk.megabytes
        (flooding := threading.Thread(target=flood, daemon=True)).start()
        desk.kiosk.idle(seconds)
        growth = desk.kiosk.megabytes - size
        answers = True
        if reader == "Serial" or not name.startswith("random"):  # among stray control keys, no key is trusted
            press(F9)
            answers = desk.kiosk.draws("Nothing is lost", within=MOST_WAIT)
            press(F9)
            desk.kiosk.idle(PAUSE)
        stop.set()
        stopped = time.perf_counter()
        while flooding.is_alive():
            desk.kiosk.idle(0.05)
        # The noise has stopped only once the kiosk has emptied the pty's own buffer.
        busy = True
        while busy and time.perf_counter() - stopped < 2 * MOST_WAIT:
            used = desk.processor_seconds
            desk.kiosk.idle(2 * PAUSE)
            busy = desk.processor_seconds - used > PAUSE / 4
        os.write(line, f"{after.code}\r".encode())
        if works := desk.kiosk.draws(f"GOOD  {after.design.name}", within=MOST_WAIT):
            desk.kiosk.send(F2 + F5)
            if not desk.kiosk.draws("PUNCH", within=2):  # noise may have hidden a card, so the desk asks once
                desk.kiosk.send(F5)
                desk.kiosk.wait_for("PUNCH")
    with bench.open() as booth:
        booth.drafts.discard("desk")
        works &= all(booth.ledger.standing(card.code).used for card in (before, after))
    said = f"{growth:+.0f} MB, keys {'work' if answers else 'dead'}, the next scan {'counts' if works else 'is lost'}"
    check(growth <= MOST_GROWTH and answers and works, f"{reader}, {name}: {said}")
