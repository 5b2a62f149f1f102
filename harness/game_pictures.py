"""Remakes docs/images/duel.png, powerverse*.png and tf2*.png: `python -m harness.game_pictures`.

The real kiosk plays each game up to the moment that is shown.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from textual.pilot import Pilot

from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.games.tf2.events import Struck
from engine.games.tf2.position import CRITICAL
from harness.desk_pictures import IMAGES, stocked
from harness.screenshot import screenshot
from kiosk.app.app import KioskApp
from kiosk.core.booth import Booth
from kiosk.core.device_choice import SoundChoice, Volume
from kiosk.core.feature import Destination
from kiosk.core.laptop import Laptop
from kiosk.core.session import Launch
from kiosk.features.access.pin import hash_pin, set_pin
from kiosk.features.cards.importing import import_cards
from kiosk.features.games import duel, powerverse, tf2
from kiosk.features.games.tf2.ui.table import Tf2Screen
from kiosk.features.passes.making import make_passes
from kiosk.ui.dialogs import Question
from scanner.scans import Scan, Source

DEAL = 7  # a seed with which the kiosk leads a character that some of the hand can answer
TF2_DEAL = 3  # one with a critical hit early on


@asynccontextmanager
async def pictured(
    launch: Launch, game: Destination | None, name: str, size: tuple[int, int]
) -> AsyncIterator[Pilot[None]]:
    """Opens a game, and saves its screen as the block leaves it."""
    assert game
    app = KioskApp(launch)
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0.5)
        await app.guard.visit(game)
        await pilot.pause(0.5)
        yield pilot
        await pilot.pause(1)  # for the cards' pictures
        screenshot(app, cell=12).quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


async def scan(pilot: Pilot[None], *codes: str) -> None:
    assert isinstance(pilot.app, KioskApp)
    for code in codes:
        await pilot.pause(0.2)
        pilot.app.deliver(Scan(code, Source.SERIAL))


async def follow_hints(pilot: Pilot[None], until: Callable[[Tf2Screen], bool]) -> None:
    """Start TF2's Play now, and play it with F5."""
    with patch("kiosk.features.games.tf2.ui.setup.randbits", return_value=TF2_DEAL):
        await pilot.press("f5")
    if isinstance(pilot.app.screen, Question):  # in place of the match before
        await pilot.press("f6")
    await pilot.pause(0.5)
    table = pilot.app.screen
    assert isinstance(table, Tf2Screen)
    while not until(table):
        if table.presenting or not table.referee.person_is_due:
            await pilot.pause(0.1)  # an F5 here would begin a hurry, which takes every quick press after it
        else:
            await pilot.press("f5")


def has_hit_critically(table: Tf2Screen) -> bool:
    events = table.referee.steps[-1].events if table.referee.steps else ()
    return any(isinstance(event, Struck) and event.die == CRITICAL and event.piece.weapon for event in events)


async def main(folder: Path) -> None:
    laptop, event = Laptop.this("Games", home=folder / "home"), folder / "event"
    laptop.remember(SoundChoice(volume=Volume.OFF))
    stocked(event, laptop)
    with Booth.open(event, laptop) as booth:
        import_cards(booth, starter_list(card_set("powerverse")))
        set_pin(booth, hash_pin("4711"), replacing=None)
        code_of = {card.design.name: card.code for card, _ in booth.ledger.cards()}
        passes = [make_passes(booth, team, 1)[0].code for team in Team]
    launch = Launch(event, laptop, serial="off", camera="off")

    async with pictured(launch, duel.FEATURE.destination, "duel", (110, 36)) as pilot:
        await scan(pilot, *passes)
        await pilot.press("down", "down", "down", "left", "f5")  # mixed cards
        hands = ("Cobble Kid", "Red Tape", "Lantern Moth", "Pothole Pete", "The Brave Tailor", "The Forger")
        await scan(pilot, *(code_of[name] for name in hands))

    async with pictured(launch, powerverse.FEATURE.destination, "powerverse", (160, 45)) as pilot:
        await pilot.press("f2")
        await scan(pilot, *passes)
        await pilot.press("down", "down", "right", "f5")  # with their own dice
        await scan(pilot, *(code_of[name] for name in ("Knuckle Nun", "Blue Ribbon Bess", "Ping Zero", "Ticker Tape")))
        for die in "6534":
            await pilot.pause(1)
            await pilot.press(die)
        await pilot.pause(5)

    async with pictured(launch, powerverse.FEATURE.destination, "powerverse-hand", (80, 24)) as pilot:
        with patch("secrets.randbits", return_value=DEAL):
            await pilot.press("f5", "f6")  # Play now, in place of the game above
        await pilot.pause(1)
        await pilot.press("f5")
        await pilot.pause(7)

    async with pictured(launch, tf2.FEATURE.destination, "tf2", (160, 45)) as pilot:
        await scan(pilot, passes[0])
        await follow_hints(pilot, has_hit_critically)
        await pilot.pause(1.2)  # for the die to settle

    async with pictured(launch, tf2.FEATURE.destination, "tf2-small", (80, 24)) as pilot:
        await follow_hints(pilot, lambda table: table.referee.state.turn.number == 2 and bool(table.picking.piece))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
