"""The kiosk: it opens the event, runs the devices, and hands their scans to the screen in front."""

import asyncio
import gc
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.filter import LineFilter
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen
from textual.timer import Timer

from engine.errors import BoothError
from engine.store.database import Damaged
from engine.store.log import NoEvent
from engine.tally.standing import Score
from kiosk.app.guard import Guard
from kiosk.app.keyboard import Keyboard, Lull
from kiosk.app.recovering_app import RecoveringApp
from kiosk.app.recovery import Recovery
from kiosk.app.services import Service, start_services
from kiosk.core.booth import Booth
from kiosk.core.device_choice import ReaderChoice, SoundChoice
from kiosk.core.devices import Devices, Looked, Scanned, StatusChanged
from kiosk.core.session import Launch
from kiosk.core.sound import Speaker
from kiosk.features.backup.integrity import quick_check
from kiosk.features.desk.refusals import NotingDesk
from kiosk.features.desk.ui.screen import DeskScreen
from kiosk.ui.palette import THEME
from kiosk.ui.screen import BoothScreen, Listener
from scanner.camera.presence import Presence
from scanner.scans import DeviceState, Scan

if TYPE_CHECKING:
    from kiosk.features.practice.sample_table import SampleTable

T = TypeVar("T")

PATIENCE = 5.0  # seconds that the desk waits for another writer before it says so
SMALLEST = Size(40, 12)  # a smaller terminal shows part of this, as Textual fails on a widget with no columns
YOUNG_OBJECTS = 2000  # between collections, which are then too short to hold up a verdict
POLL = 0.25  # seconds between checks for entries that other programs wrote


class KioskApp(RecoveringApp):
    CSS_PATH = "kiosk.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    score: var[Score | None] = var(None)
    statuses: var[dict[str, DeviceState]] = var(dict)
    code_line = var("")
    hint_line = var("")

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"
        self.launch = launch
        self.presence = Presence()
        self.speaker = Speaker(launch.laptop.recall(SoundChoice))
        self.devices = Devices(self.post_message, launch.laptop)
        self.recovery = Recovery(self)
        self.sample_table: SampleTable | None = None
        self._keyboard = Keyboard(self)
        self._opened: tuple[Booth, NotingDesk] | None = None
        self._guard: Guard | None = None
        self._open_things = ExitStack()
        self._services: list[Service] = []
        self._log_length = 0
        self._hint_timer: Timer | None = None
        if not launch.practice:
            self._open_event()  # before the screen is taken over, so that a refusal is a plain message

    @property
    def has_booth(self) -> bool:
        return self._opened is not None

    @property
    def booth(self) -> Booth:
        assert self._opened
        return self._opened[0]

    @property
    def desk(self) -> NotingDesk:
        assert self._opened
        return self._opened[1]

    @property
    def guard(self) -> Guard:
        assert self._guard
        return self._guard

    @property
    def players_only(self) -> bool:
        return self._guard is not None and self._guard.players_only

    @property
    def practising(self) -> bool:
        return self.sample_table is not None

    async def on_mount(self) -> None:
        if self.launch.recover:
            asyncio.get_running_loop().set_exception_handler(self.recovery.in_a_task)
        # First, so that a scan made while the screen is built waits for it, and is not lost.
        self.devices.use_reader(self.launch.laptop.recall(ReaderChoice).but(self.launch.serial))
        if self.launch.practice:
            await self.start_practice()
        else:
            await self._show_home()
        self.set_interval(POLL, self._poll)
        self.call_after_refresh(self._start_slow_devices)

    def on_unmount(self) -> None:
        self._guard = None
        self.devices.stop()
        self.speaker.stop()
        self._open_things.close()

    def _start_slow_devices(self) -> None:
        gc.freeze()  # or each full collection would walk all of start-up, in the middle of some scan
        gc.set_threshold(YOUNG_OBJECTS)
        self.speaker.start()
        if not self.practising:
            self.devices.use_camera(self.launch.camera)

    # The event

    async def open_event(self) -> None:
        """Opens the event folder afresh: after it was made or joined, or after practice."""
        was_practising = self.practising
        await self._close_event()
        self._open_event()
        if was_practising:
            self.devices.use_camera(self.launch.camera)
        await self._show_home()

    async def start_practice(self) -> None:
        from kiosk.features.practice.event import practice_booth
        from kiosk.features.practice.sample_table import SampleTable

        await self._close_event()
        self._adopt(self._open_things.enter_context(practice_booth()))
        self.sample_table = SampleTable()
        self.devices.use_camera(self.sample_table)
        await self._show_home()

    def _open_event(self) -> None:
        try:
            booth = self._open_things.enter_context(Booth.open(self.launch.event, self.launch.laptop, PATIENCE))
            quick_check(booth)
            self._adopt(booth)
        except (NoEvent, Damaged):  # the welcome screen offers to rebuild
            self._opened = self._guard = None
            self._open_things.close()

    def _adopt(self, booth: Booth) -> None:
        self._opened = booth, NotingDesk(booth, self.presence)
        self._open_things.callback(self.desk.write_refusals)
        self._guard = Guard(self)
        self._log_length = 0

    async def _close_event(self) -> None:
        await self._pop_to(1)
        self._opened = self._guard = self.sample_table = self.score = None
        self._open_things.close()

    def _start_services(self) -> None:
        if self.has_booth and not self.practising and not self._services:
            self._services = list(start_services(self))
            for service in self._services:
                self._open_things.callback(service.stop)
            self._open_things.callback(self._services.clear)

    def service(self, kind: type[T]) -> T | None:
        """None in practice, which has no services."""
        return next((service for service in self._services if isinstance(service, kind)), None)

    def _poll(self) -> None:
        self.follow_log()
        if self._guard:
            self.desk.write_refusals()
            with suppress(BoothError):
                if self._guard.lapsed():
                    self.code_line = ""
                    self.call_later(self.go, None)

    def follow_log(self) -> None:
        """Brings the totals and the screen up to date with the log, whoever wrote to it."""
        with suppress(BoothError):  # the next action that needs the log will say what is wrong
            if self.has_booth and (length := self.booth.log.length()) != self._log_length:
                self._log_length = length
                self.score = self.booth.score()
                for service in self._services:
                    service.log_changed()
                for screen in self.screen_stack:
                    if isinstance(screen, BoothScreen) and screen.is_mounted:
                        screen.log_changed()

    # Screens

    async def _show_home(self) -> None:
        if self.has_booth:
            await self.push_screen(self._home())
            self.follow_log()
            self.call_after_refresh(self._start_services)
        else:
            from kiosk.app.welcome import WelcomeScreen

            await self.push_screen(WelcomeScreen())

    def _home(self) -> BoothScreen:
        if not self.players_only:
            return DeskScreen()
        from kiosk.features.players.ui.screen import PlayersScreen

        return PlayersScreen()

    async def start_over(self) -> None:
        """With a new home screen, since players' mode has begun or ended."""
        self.code_line = ""
        await self._pop_to(1)
        await self._show_home()

    async def go(self, screen: Screen[Any] | None) -> None:
        """To a screen that stands on the home screen, or with None, home."""
        await self._pop_to(2)
        if screen:
            await self.push_screen(screen)

    async def _pop_to(self, depth: int) -> None:
        while len(self.screen_stack) > depth:
            await self.pop_screen()

    async def action_quit(self) -> None:
        if self.players_only:
            self.guard.with_pin("Quit", super().action_quit)
        else:
            await super().action_quit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self.guard.code_mask] if self.players_only else [])]

    def hint(self, text: str, seconds: float = 4) -> None:
        self.hint_line = text
        if self._hint_timer:
            self._hint_timer.stop()
        self._hint_timer = self.set_timer(seconds, lambda: setattr(self, "hint_line", ""))

    # Scans

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.MouseScrollDown | events.MouseScrollUp):
            self.recovery.stir()
            if self._guard:
                self._guard.stir()
        if isinstance(event, events.Resize):
            event.size = event.virtual_size = event.container_size = Size(*map(max, event.size, SMALLEST))
        if isinstance(event, events.Paste) and not event.is_forwarded:
            self._keyboard.take_paste(event.text)
        elif not (isinstance(event, events.Key) and not event.is_forwarded and self._keyboard.take_key(event)):
            await super().on_event(event)

    def on_lull(self, lull: Lull) -> None:
        self._keyboard.take_lull(lull)

    def on_scanned(self, message: Scanned) -> None:
        self.deliver(message.scan)

    def deliver(self, scan: Scan) -> None:
        self.recovery.stir()
        if self._guard:
            self._guard.hear(scan.text)
        if isinstance(self.screen, Listener) and self.screen.is_mounted:
            self.screen.scanned(scan)

    def on_looked(self, message: Looked) -> None:
        fresh = self.presence.observe(message.look)
        if self._guard:
            self._guard.see(sighting.text for sighting in fresh)
        # While the kiosk shuts down, the camera outlives the screen's widgets.
        if self.is_running and isinstance(self.screen, BoothScreen) and self.screen.is_mounted:
            self.screen.look(message.look, fresh)

    def on_status_changed(self, message: StatusChanged) -> None:
        self.set_status(message.name, message.state)

    def set_status(self, name: str, state: DeviceState | None) -> None:
        self.statuses = {key: each for key, each in (self.statuses | {name: state}).items() if each}
