"""How soon the real kiosk shows an album, with 30,000 visits, and a duel's verdict. Each should take under 50 ms."""

import asyncio
import random
import time
from collections.abc import Callable
from statistics import median

from textual.pilot import Pilot

from engine.tally.ladder import Pass
from harness.rig import rig
from harness.weekend_crowd import crowd, play_weekend
from kiosk.app.app import KioskApp
from kiosk.core.device_choice import SoundChoice, Volume
from kiosk.core.session import Launch
from kiosk.features.games.duel import AGAINST_KIOSK
from kiosk.features.games.duel.against_kiosk import HANDS
from kiosk.features.players.mode import leave_to_players
from kiosk.printing.run import in_groups
from scanner.scans import Scan, Source

PASSES, VISITS, CARDS_A_VISIT, DUELS = 3_000, 30_000, 5, 5_000
RUNS, SIZES = 21, [(80, 24), (160, 45)]
BETWEEN_S = 0.6


async def timed(app: KioskApp, code: str, shown: Callable[[str], bool]) -> tuple[float, float]:
    """Return the milliseconds from a scan until the screen is drawn with its answer, by the wall and the processor."""
    wall, processor, drawn = time.perf_counter(), time.thread_time(), asyncio.Event()
    app.deliver(Scan(code, Source.SERIAL))
    app.screen.call_after_refresh(drawn.set)
    await drawn.wait()
    text = "\n".join(strip.text for strip in app.screen._compositor.render_strips())
    times = 1000 * (time.perf_counter() - wall), 1000 * (time.thread_time() - processor)
    assert shown(text), text
    return times


def report(what: str, times: list[tuple[float, float]]) -> None:
    walls, processor = zip(*times, strict=True)
    print(f"{what}: median {median(walls):.0f} ms, worst {max(walls):.0f}, {median(processor):.0f} on the processor")


async def measure(app: KioskApp, pilot: Pilot[None], players: list[Pass], cards: list[str]) -> None:
    albums, verdicts = [], []
    for player in players:
        await pilot.pause(BETWEEN_S)
        albums.append(await timed(app, player.code, lambda text: "missing" in text))
        await pilot.press("escape")
    report(f"An album at {app.size.width} x {app.size.height}", albums)
    await app.guard.visit(AGAINST_KIOSK)
    for number, card in enumerate(cards, 1):
        await pilot.pause(BETWEEN_S)
        verdicts.append(await timed(app, card, lambda text: "the hand" in text or "Last hand" in text))
        if number % HANDS == 0:
            await pilot.press("f5")
    report("A duel's verdict", verdicts)


async def main() -> None:
    chance = random.Random(0)
    with rig() as bench:
        bench.stock(VISITS * CARDS_A_VISIT)
        with bench.open() as booth:
            codes = [card.code for card, _ in booth.ledger.cards()]
            chance.shuffle(codes)
            players = crowd(booth, PASSES)
            play_weekend(booth, players, [tuple(stack) for stack in in_groups(codes, CARDS_A_VISIT)], DUELS)
            leave_to_players(booth)
            booth.laptop.remember(SoundChoice(volume=Volume.OFF))
            launch = Launch(booth.folder, booth.laptop, serial="off", camera="off")
        for size in SIZES:
            app = KioskApp(launch)
            async with app.run_test(size=size) as pilot:
                await pilot.pause(3)
                await measure(app, pilot, chance.sample(players, RUNS), chance.sample(codes, RUNS))


if __name__ == "__main__":
    asyncio.run(main())
