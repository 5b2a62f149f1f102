"""Follows docs/walkthrough.md in the real kiosk. `python -m harness.walkthrough` remakes that page's pictures."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from textual.pilot import Pilot

from harness.desk_pictures import IMAGES, few_colours, until
from harness.screenshot import screen_text, screenshot
from kiosk.app.app import KioskApp
from kiosk.core.device_choice import SoundChoice, Volume
from kiosk.core.laptop import Laptop
from kiosk.core.session import Launch
from kiosk.ui.widgets.choices import Choices

PIN = "4711"
KEY_GAP_S = 0.3  # slower than a reader, or a double press


class Organiser:
    """Presses the keys that the page names, and keeps every screen that was waited for."""

    def __init__(self, pilot: Pilot[None], app: KioskApp, picture: Callable[[str, KioskApp], object]) -> None:
        self._pilot, self._app, self._picture = pilot, app, picture
        self.screens: list[str] = []

    async def do(self, *keys: str, then: str, picture: str = "") -> None:
        for key in keys:
            await asyncio.sleep(KEY_GAP_S if len(key) > 1 else KEY_GAP_S / 4)
            await self._pilot.press(key)
        await until(lambda: then in screen_text(self._app))
        await self._pilot.pause()
        self.screens.append(screen_text(self._app))
        if picture:
            self._picture(picture, self._app)

    async def pick(self, title: str, *, then: str) -> None:
        """Go down a menu to the line that the page names, and open it."""
        menu = self._app.screen.query_one(Choices)
        titles = [str(option.prompt) for option in menu.options]
        line = next(number for number, each in enumerate(titles) if each.startswith(title))
        await self.do(*["down"] * (line - (menu.highlighted or 0)), "f5", then=then)

    async def make_cards(self) -> None:
        await self.do(then="There is no event")
        await self.do(*"Trial", "f5", then="Choose the lead's PIN")
        await self.do(*PIN, "tab", *PIN, "f5", then="has no cards yet")
        await self.pick("Starter lists", then="For which game?")
        await self.do("f5", then="30 designs")
        await self.do("f3", then="Save as")
        await self.do("f5", then="F6 opens it")
        await self.do("f4", then="30 designs", picture="import")
        await self.do(*"Main", "f5", then="Imported")
        await self.do("f5", "f4", then="Save as")
        await self.do("f5", then="F6 opens it")

    async def count(self) -> None:
        first, second = [card.code for card, _ in self._app.session.booth.ledger.cards()][::50]
        await self.do("escape", "escape", then="Next player")
        await self.do(*first, "enter", then="GOOD")
        await self.do(*second, "enter", "f2", then="Count 2 cards for", picture="count")
        await self.do("f5", then="PUNCH", picture="punch")
        await self.do("escape", *first, "enter", then="ALREADY")

    async def close(self) -> None:
        await self.do("f9", then="Lead's menu")
        await self.pick("Lead's menu", then="TV and closing")
        await self.pick("TV and closing", then="PIN")
        await self.do(*PIN, "f5", then="This laptop is counting")
        for question, done in (("Close this", "F5 Seal"), ("Seal the", "F5 Reveal"), ("Reveal the", " win, ")):
            await self.do("f5", then=question)
            await self.do("f6", then=done, picture="reveal" if "win" in done else "")
        await self.do("f4", then="Export:")
        await self.do("f5", then="√ Saved")


async def walk(folder: Path, picture: Callable[[str, KioskApp], object] = lambda *_: None) -> list[str]:
    """Return the screens on the way. Files are saved in `folder`. The browser and the spreadsheet are left out."""
    laptop = Laptop.this("Desk 1", home=folder / "data")
    laptop.remember(SoundChoice(volume=Volume.OFF))
    app = KioskApp(Launch(folder / "event", laptop, serial="off", camera="off"))
    with patch.dict(os.environ, HOME=str(folder), USERPROFILE=str(folder)):
        async with app.run_test(size=(80, 24)) as pilot:
            organiser = Organiser(pilot, app, picture)
            await organiser.make_cards()
            await organiser.count()
            await organiser.close()
    return organiser.screens


def save_picture(name: str, app: KioskApp) -> None:
    few_colours(screenshot(app)).save(IMAGES / f"walk-{name}.png", optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(walk(Path(scratch), save_picture))
