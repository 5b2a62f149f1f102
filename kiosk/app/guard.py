"""Who may do what on this kiosk: the PIN before the lead's screens, players' mode, and walking away."""

import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pkgutil import resolve_name

from kiosk.app.screen_app import ScreenApp
from kiosk.core.booth import Booth
from kiosk.core.feature import Destination
from kiosk.features.access.pin import Lock, set_pin, stored_pin
from kiosk.features.players.code_finder import CodeFinder
from kiosk.features.players.mode import leave_to_players, left_to_players
from kiosk.features.players.ui.code_mask import CodeMask

LEAD_GONE = 120  # seconds with no key, click or scan
GAME_ABANDONED = 300


class Guard:
    """The guard opens screens for those who may see them. Each event that the kiosk opens has one."""

    def __init__(self, app: ScreenApp, booth: Booth) -> None:
        self._app = app
        self._booth = booth
        self._lock: Lock | None = None
        self._secrets = CodeFinder(self._booth)
        self._behind_pin = False
        self._seen: set[str] = set()
        self.clock = time.time  # a monotonic clock stands still while the lid is shut
        self._stirred = self.clock()
        self.code_mask = CodeMask(self._secrets.spans, enabled=left_to_players(self._booth))

    @property
    def players_only(self) -> bool:
        return self.code_mask.enabled

    @property
    def lock(self) -> Lock:
        self._lock = self._lock or Lock(self._booth.laptop)
        return self._lock

    async def visit(self, destination: Destination, *, unlocked: bool = False) -> None:
        """It is `unlocked` for a lead who has just typed the PIN."""
        if self.players_only and not destination.for_players:
            return
        screen = resolve_name(destination.screen)()

        async def enter() -> None:
            await self._app.go(screen)
            self._behind_pin = destination.for_lead

        if destination.for_lead and not unlocked and (stored_pin(self._booth) or getattr(screen, "NEEDS_PIN", False)):
            self.with_pin(destination.title, enter)
        else:
            await enter()

    def with_pin(self, purpose: str, then: Callable[[], Awaitable[None]]) -> None:
        """Asks for the PIN, or for a first one to be chosen."""
        from kiosk.features.access.ui.pin_dialogs import AskPin, ChoosePin, PinDialog

        def answered(right: bool | None) -> None:
            if right:
                self._app.call_later(then)

        if isinstance(self._app.screen, PinDialog):
            return
        if stored_pin(self._booth):
            self._app.push_screen(AskPin(purpose, self.lock, partial(stored_pin, self._booth)), answered)
        else:
            self._app.push_screen(ChoosePin(partial(set_pin, self._booth, replacing=None)), answered)

    def leave_to_players(self) -> None:
        leave_to_players(self._booth, True)
        self._app.call_later(self._switch, True)

    def take_back(self) -> None:
        async def end() -> None:
            try:
                leave_to_players(self._booth, False)
            except OSError:
                self._app.hint("The disk failed, so players' mode comes back at the next start.")
            await self._switch(False)

        self.with_pin("End players' mode", end)

    async def _switch(self, players_only: bool) -> None:
        self.code_mask.enabled, self._behind_pin = players_only, False
        await self._app.start_over()

    def stir(self) -> None:
        """Somebody is here."""
        self._stirred = self.clock()
        self._seen.clear()

    def hear(self, scan: str) -> None:
        self.stir()
        if self.players_only:
            self._secrets.hear(scan)

    def see(self, texts: Iterable[str]) -> None:
        """A card that was left lying under the camera is no sign of life, however its reads flicker."""
        for text in texts if self.players_only else ():
            if text not in self._seen:
                self._secrets.hear(text)
                self._seen.add(text)
                self._stirred = self.clock()

    def lapsed(self) -> bool:
        """Whether the screen in front has been left alone for too long."""
        at_home = self._app.at_home
        self._behind_pin &= not at_home
        idle = abs(self.clock() - self._stirred)
        if self.players_only:
            return not at_home and idle > GAME_ABANDONED
        return self._behind_pin and idle > LEAD_GONE and stored_pin(self._booth) is not None
