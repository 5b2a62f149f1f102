"""The kiosk without a terminal, for tests of one screen."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events

from harness.screenshot import screen_text
from kiosk.app.app import KioskApp
from kiosk.app.menu import Submenu, menu_lines
from kiosk.app.messages import Looked, Scanned
from kiosk.core.session import Launch
from kiosk.features.desk.service import DeskService
from scanner.scans import Look, Scan, Sighting, Source, Thumbnail

KEY_NAMES = {"\r": "enter", "\n": "ctrl+j", "\t": "tab", "\x02": "ctrl+b", "\x03": "ctrl+c", " ": "space"}


def sighting(text, x=100, y=100, punched=None):
    return Sighting(text, ((x - 20, y - 20), (x + 20, y - 20), (x + 20, y + 20), (x - 20, y + 20)), punched)


def look(at, *sightings):
    """A frame 1,000 pixels wide. A text stands for a sighting on the left."""
    seen = tuple(sighting(each) if isinstance(each, str) else each for each in sightings)
    return Look(at, (1000, 500), seen, Thumbnail(8, 4, bytes(32)))


def menu_path(lines, title):
    for number, line in enumerate(lines):
        if isinstance(line.value, Submenu):
            if any(each.title.startswith(title) for each in line.value.lines):
                return [number, *menu_path(line.value.lines, title)]
        elif line.title.startswith(title):
            return [number]
    raise LookupError(f"the menu has no {title}")


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def desk(self):
        return self.app.session.service(DeskService).desk

    @property
    def text(self):
        """What is on the screen."""
        return screen_text(self.app)

    async def shows(self, text):
        await self.until(lambda: text in self.text, text)

    async def until(self, condition, what=""):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting for {what!r} in\n{self.text}"
            await asyncio.sleep(0.02)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.pilot.pause()

    async def open(self, title):
        """From the menu, or the submenu that has it."""
        steps = menu_path(menu_lines(self.app), title)
        await self.press("f9")
        for step in steps:
            self.app.screen.query_one("Choices").highlighted = step
            await self.press("f5")

    async def more(self, title):
        """From the desk's own menu."""
        await self.press("f4")
        menu = self.app.screen.query_one("Choices")
        menu.highlighted = next(n for n, option in enumerate(menu.options) if option.prompt.plain.startswith(title))
        await self.press("f5")

    async def scan(self, *texts):
        for text in texts:
            self.app.post_message(Scanned(Scan(text, Source.SERIAL)))
        await self.pilot.pause()

    async def see(self, *sightings):
        self.app.post_message(Looked(look(time.monotonic(), *sightings)))
        await self.pilot.pause()

    async def keys(self, text, gap=0.002):
        """Keys stamped `gap` apart, so that a busy machine cannot change their pace."""
        await self.timed([(character, number * gap) for number, character in enumerate(text)])

    async def timed(self, keys):
        """(character, seconds since the first), stamped so that the last one is now."""
        await asyncio.sleep(0.06 + keys[-1][1])
        pressed = [events.Key(KEY_NAMES.get(character, character), character) for character, _ in keys]
        began = pressed[-1].time - keys[-1][1]
        for key, (_, at) in zip(pressed, keys, strict=True):
            key.time = began + at
            self.app.post_message(key)
        await self.pilot.pause(0.1)

    async def hunt_and_peck(self, text):
        """Slowly and unevenly, as no reader types."""
        await self.timed([(character, 0.18 * n + 0.03 * (n % 3)) for n, character in enumerate(text)])

    async def type(self, text):
        await self.keys(text, gap=0.06)


@asynccontextmanager
async def running(folder, laptop, size=(80, 24), headless=True, **launch):
    app = KioskApp(Launch(folder, laptop, **{"serial": "off", "camera": "off"} | launch))
    app.speaker.start = lambda: None  # the tests should not beep
    async with app.run_test(size=size, headless=headless) as pilot:
        driver = Driver(pilot)
        await driver.until(lambda: "Camera" in app.statuses, "the devices to start")
        await pilot.pause()
        yield driver
