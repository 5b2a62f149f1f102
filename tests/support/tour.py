"""Finds the kiosk's screens as a curious person would: by every menu entry, F key and choice."""

from pkgutil import resolve_name

from kiosk.app.registry import DESTINATIONS
from kiosk.ui.dialog import Dialog
from kiosk.ui.widgets.choices import Choices

KEYS = [f"f{number}" for number in range(1, 9)]
# These would open a browser, start Syncthing or make a noise.
LEFT_ALONE = {("ClosingScreen", "f2"), ("BackupScreen", "f3"), ("DoctorScreen", "f3")}


class Tour:
    """Calls `look` on each kind of screen once. It agrees to no dialog."""

    def __init__(self, driver, look):
        self.driver, self.app, self.look = driver, driver.app, look
        self.seen = set()

    async def visit(self, title, *, deeper=True):
        """Past the PIN, as a lead would be."""
        place = next((place for place in DESTINATIONS if place.title == title), None)
        await self.app.go(place and resolve_name(place.screen)())
        await self.explore(deeper=deeper)

    async def explore(self, *, deeper=True):
        await self.settle()
        screen = self.app.screen
        if (name := type(screen).__name__) in self.seen:
            return
        self.seen.add(name)
        await self.look(name)
        if not deeper or (isinstance(screen, Dialog) and not screen.query(Choices)):
            return
        for choices in screen.query(Choices) if name != "PathDialog" else ():
            for index in range(min(choices.option_count, 8)):
                choices.highlighted = index
                if not await self._try(screen, "f5"):
                    return
        for key in () if isinstance(screen, Dialog) else KEYS:
            bound = (
                key.upper() in {each.cap for each in (*screen.keys(), *screen.USUAL_KEYS)}
                and (name, key) not in LEFT_ALONE
            )
            if bound and not await self._try(screen, key):
                return

    async def settle(self):
        await self.driver.pilot.pause(0.01)
        await self.driver.until(lambda: not any(worker.is_running for worker in self.app.workers))
        await self.driver.pilot.pause(0.01)

    async def _try(self, screen, key):
        """False if `screen` has closed."""
        depth = len(self.app.screen_stack)
        await self.app.run_action(f"press('{key.upper()}')", screen)
        await self.explore()
        while len(self.app.screen_stack) > depth:
            await self.app.pop_screen()
        await self.settle()
        return self.app.screen is screen
