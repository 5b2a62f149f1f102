"""Who may do what on this kiosk: the PIN before the lead's screens, players' mode, and walking away."""

import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pkgutil import resolve_name

from engine.errors import BoothError
from engine.words import plural
from kiosk.app.host import Host
from kiosk.core.booth import Booth
from kiosk.core.feature import Destination
from kiosk.core.logs import traced
from kiosk.core.notices import Notice, Tone
from kiosk.core.session import Launch
from kiosk.features.access.pin import PinLock, set_pin, stored_pin
from kiosk.features.players.code_finder import CodeFinder
from kiosk.features.players.guessing import Guessing
from kiosk.features.players.mode import (
    last_opened,
    leave_to_players,
    left_to_players,
    note_opened,
    take_back,
    was_left_to_players,
)
from kiosk.features.players.ui.code_mask import CodeMask
from kiosk.ui.screen import BoothScreen

LEAD_GONE = 120  # seconds with no key, click or scan
GAME_ABANDONED = 300
NO_WAY_OUT = "The PIN cannot be read. In a shell, run `cardbooth players off`."


class Guard:
    """Opens screens for those who may see them. It stands even where the event cannot be opened."""

    def __init__(self, app: Host, launch: Launch, booth: Booth | None) -> None:
        self._app = app
        self._booth = booth
        self._laptop = booth.laptop if booth else launch.laptop
        self._event = note_opened(booth) if booth else last_opened(launch.laptop, launch.event)
        self._lock: PinLock | None = None
        self._codes = CodeFinder(booth)
        self._guessing = Guessing(booth) if booth else None
        self._behind_pin = False
        self._seen: set[str] = set()
        self.clock = time.time  # a monotonic clock stands still while the lid is shut
        self._last_activity = self.clock()
        players_only = left_to_players(booth) if booth else was_left_to_players(launch.laptop, launch.event)
        self.code_mask = CodeMask(self._codes.spans, enabled=players_only)

    @property
    def players_only(self) -> bool:
        return self.code_mask.enabled

    @property
    def lock(self) -> PinLock:
        self._lock = self._lock or PinLock(self._laptop)
        return self._lock

    def log_changed(self) -> None:
        if self._booth and stored_pin(self._booth) != self._event.pin:
            self._event = note_opened(self._booth)

    def _pin(self) -> str | None:
        """The PIN's hash, as it was last read."""
        with traced(BoothError):
            self.log_changed()
        return self._event.pin

    async def visit(self, destination: Destination, *, unlocked: bool = False) -> None:
        """Open a destination. `unlocked` is for a lead who has just typed the PIN."""
        if self.players_only and not destination.for_players:
            return
        screen = resolve_name(destination.screen)()

        async def enter() -> None:
            await self._app.go(screen)
            self._behind_pin = destination.for_lead

        if destination.for_lead and not unlocked and (self._pin() or destination.needs_pin):
            self.with_pin(destination.title, enter)
        else:
            await enter()

    def with_pin(self, purpose: str, then: Callable[[], Awaitable[None]]) -> None:
        """Asks for the PIN, or for a first one to be chosen."""
        from kiosk.features.access.ui.pin_dialogs import AskPin, ChoosePin, PinDialog  # off the start-up path

        def answered(right: bool | None) -> None:
            if right:
                self._app.call_later(then)

        if isinstance(self._app.screen, PinDialog):
            return
        if self._pin():
            self._app.push_screen(AskPin(purpose, self.lock, self._pin), answered)
        elif self.players_only or not self._booth:  # a player must never be asked to choose one
            self._app.hint(NO_WAY_OUT, 20)
        else:
            self._app.push_screen(ChoosePin(partial(set_pin, self._booth, replacing=None)), answered)

    def leave_to_players(self) -> None:
        assert self._booth
        leave_to_players(self._booth)
        self._app.call_later(self._switch, True)

    def take_back(self) -> None:
        async def end() -> None:
            try:
                take_back(self._laptop)
            except OSError:
                self._app.hint("The disk failed, so players' mode comes back at the next start.")
            await self._switch(False)

        self.with_pin("End players' mode", end)

    async def _switch(self, players_only: bool) -> None:
        self.code_mask.enabled, self._behind_pin = players_only, False
        await self._app.start_over()

    def note_activity(self) -> None:
        """Somebody is here."""
        self._last_activity = self.clock()
        self._seen.clear()

    def hear(self, scan: str) -> None:
        self.note_activity()
        if self.players_only:
            self._codes.hear(scan)

    def admits(self, text: str, *, aloud: bool) -> bool:
        """Whether a screen may have this code. If not, the screen says how long to wait."""
        if not (self.players_only and self._guessing):
            return True
        now = self.clock()
        with traced(BoothError):  # if the event cannot be read, no screen can tell a guess from a card either
            if not self._guessing.admits(text, now):
                if isinstance(screen := self._app.screen, BoothScreen) and screen.is_mounted:
                    wait = f"Wait {plural(self._guessing.wait(now), 'second')}, then show your card again."
                    screen.tell(Notice(Tone.WARNING, "Too many unknown codes", wait), aloud=aloud)
                return False
        return True

    def see(self, texts: Iterable[str]) -> None:
        """A card that was left lying under the camera is no sign of life, however its reads flicker."""
        for text in texts if self.players_only else ():
            if text not in self._seen:
                self._codes.hear(text)
                self._seen.add(text)
                self._last_activity = self.clock()

    def lapsed(self) -> bool:
        """Whether the screen in front has been left alone for too long."""
        at_home = self._app.at_home
        self._behind_pin &= not at_home
        idle = abs(self.clock() - self._last_activity)
        if self.players_only:
            return not at_home and idle > GAME_ABANDONED
        return self._behind_pin and idle > LEAD_GONE and self._pin() is not None
