"""The kiosk: it opens the event, runs the devices, and hands their scans to the screen in front."""

import asyncio
import gc
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from textual import events
from textual._context import active_message_pump
from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.timer import Timer

from engine.cards import Card
from engine.errors import BoothError
from engine.store.database import Damaged
from engine.store.log import NoEvent
from engine.tally.ladder import Pass
from engine.tally.standing import Score
from engine.teams import STANDARD_TEAMS, Teams
from kiosk.app.guard import Guard
from kiosk.app.keyboard import Keyboard
from kiosk.app.listener import IdleTimeout
from kiosk.app.log_follower import LogFollower
from kiosk.app.messages import Disconnected, Failed, Heard, Looked, Scanned, StatusChanged
from kiosk.app.one_kiosk import only_kiosk
from kiosk.app.recovery import Recovery
from kiosk.app.registry import SERVICES
from kiosk.app.serial_listener import SerialListener
from kiosk.core.booth import Booth
from kiosk.core.device_choice import ReaderChoice, SoundChoice
from kiosk.core.devices import Devices, Listeners
from kiosk.core.known_codes import EventCodes
from kiosk.core.logs import trace
from kiosk.core.session import Launch, Session
from kiosk.core.sound import Speaker
from kiosk.features.desk.command_cards import command_codes
from kiosk.features.desk.service import DeskService
from kiosk.features.desk.ui.screen import DeskScreen
from kiosk.features.integrity.service import quick_check
from kiosk.ui.base import BaseScreen
from kiosk.ui.glyphs import GLYPH_FILTER
from kiosk.ui.jobs import run_job
from kiosk.ui.kiosk import Kiosk
from kiosk.ui.palette import THEME
from kiosk.ui.screen import BoothScreen
from scanner.camera.presence import Presence
from scanner.reader.decoder import Reading
from scanner.scans import Ambiguous, DeviceState, Scan, Source

if TYPE_CHECKING:
    from kiosk.features.practice.sample_table import SampleTable


DESK_LOCK_TIMEOUT_S = 5.0  # how long the desk waits for another writer before it says so
SMALLEST = Size(40, 12)  # a smaller terminal shows part of this, as Textual fails on a widget with no columns
YOUNG_OBJECTS = 2000  # between collections, which are then too short to hold up a verdict
HOME_DEPTH = 2  # Textual keeps a blank screen of its own at the bottom
SCAN_FIRST = 0.1  # seconds after the first screen, in which a waiting scan is drawn before more code loads
POLL = 0.25  # seconds between checks for entries that other programs wrote


class KioskApp(App[None]):
    CSS_PATH = "kiosk.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    # The lines that every screen shows
    score: var[Score | None] = var(None)
    teams: var[Teams] = var(STANDARD_TEAMS)
    statuses: var[dict[str, DeviceState]] = var(dict)
    code_line = var("")
    hint_line = var("")

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.set_reactive(KioskApp.theme, THEME.name)  # a plain assignment would have all styles parsed twice
        self.stylesheet.set_variables(self.get_css_variables())
        self.animation_level = "none"
        self.launch = launch
        self.presence = Presence()
        self.speaker = Speaker(launch.laptop.recall(SoundChoice))
        post = self.post_message
        listeners = Listeners(
            heard=lambda connection, text: post(Heard(connection, text)),
            closed=lambda connection: post(Disconnected(connection)),
            looked=lambda look: post(Looked(look)),
            status=lambda name, state: post(StatusChanged(name, state)),
            failed=lambda error: post(Failed(error)),
        )
        self.devices = Devices(listeners, launch.laptop)
        self.recovery = Recovery(self, launch.laptop.home)
        self._sample_table: SampleTable | None = None
        self._keyboard = Keyboard(self, EventCodes(None), self.deliver)
        self._serial = SerialListener(self, EventCodes(None), self.deliver)
        self._session: Session | None = None
        self._guard: Guard | None = None
        self._open_things = ExitStack()
        self._refusal: BoothError | None = None  # why the event would not open, once the kiosk was running
        self._follower: LogFollower | None = None
        self._hint_timer: Timer | None = None
        if not launch.practice:
            self._open_event()  # before the screen is taken over, so that a refusal is a plain message

    @property
    def has_booth(self) -> bool:
        return self._session is not None

    @property
    def session(self) -> Session:
        assert self._session
        return self._session

    @property
    def guard(self) -> Guard:
        assert self._guard
        return self._guard

    @property
    def players_only(self) -> bool:
        return self._guard is not None and self._guard.players_only

    @property
    def practising(self) -> bool:
        return self._session is not None and self._session.practising

    async def on_mount(self) -> None:
        if self.launch.recover:
            asyncio.get_running_loop().set_exception_handler(self.recovery.in_a_task)
        # First, so that a scan made while the screen is built waits for it, and is not lost.
        self.devices.use_reader(self.launch.laptop.recall(ReaderChoice).with_overrides(self.launch.serial))
        if self.launch.practice:
            await self.start_practice()
        else:
            await self.show_home()
        self.set_interval(POLL, self._poll)
        self.set_interval(1, self._tick)
        self.set_interval(1, self.devices.tick)
        self._after_first_scan(self._start_slow_devices)

    def on_unmount(self) -> None:
        self._guard = self._follower = None
        self.devices.stop()
        self.speaker.stop()
        self._open_things.close()

    def _after_first_scan(self, start: Callable[[], None]) -> None:
        def unless_quitting() -> None:
            if self.is_running:
                start()

        # Textual's own timer never fires if the thread is held up for longer than the wait while it starts.
        self.call_after_refresh(asyncio.get_running_loop().call_later, SCAN_FIRST, self.call_next, unless_quitting)

    def _start_slow_devices(self) -> None:
        gc.freeze()  # or each full collection would walk all of start-up, in the middle of some scan
        gc.set_threshold(YOUNG_OBJECTS)
        self.speaker.start()
        if not self.practising:
            self.devices.use_camera(self.launch.camera)

    # The event

    async def open_event(self, folder: Path | None = None) -> None:
        """Opens the event folder afresh, after it was made or joined or after practice; or goes to another `folder`."""
        was_practising = self.practising
        await self._close_event()
        self.launch = replace(self.launch, event=folder or self.launch.event)
        self._refusal = None
        try:
            self._open_event()
        except BoothError as error:
            trace(error)
            self._refusal = error
        if was_practising:
            self.devices.use_camera(self.launch.camera)
        await self.show_home()

    async def start_practice(self) -> None:
        from kiosk.features.practice.event import practice_booth

        await self._close_event()
        self._adopt(self._open_things.enter_context(practice_booth()), practising=True)
        try:
            from kiosk.features.practice.sample_table import SampleTable

            self._sample_table = SampleTable()
        except ImportError:  # OpenCV will not load, as on Windows N. Samples then come as scans
            self._sample_table = None
        self.devices.use_camera(self._sample_table or "off")
        await self.show_home()

    def _open_event(self) -> None:
        """Without a session, the welcome screen offers to make the event, or to rebuild it from a backup."""
        for _ in range(2):  # damage that the first try meets is repaired by the second
            try:
                booth = self._open_things.enter_context(
                    Booth.open(self.launch.event, self.launch.laptop, DESK_LOCK_TIMEOUT_S)
                )
                self._open_things.enter_context(only_kiosk(booth.folder))
                quick_check(booth)
                self._adopt(booth)
                return
            except BoothError as error:
                self._session, self._guard = None, Guard(self, self.launch, None)
                self._open_things.close()
                if not isinstance(error, NoEvent | Damaged):
                    raise

    def _adopt(self, booth: Booth, *, practising: bool = False) -> None:
        reopen = partial(self.call_later, self.open_event)
        self._session = Session(
            booth, self.devices, self.presence, practising, self.set_status, self.call_later, reopen
        )
        self._open_things.callback(self._session.stop)
        self._session.service(DeskService)  # now, so that a stack in a newer format is refused in a plain message
        self._guard = Guard(self, self.launch, booth)
        self._follower = LogFollower(self, self._guard, self.recovery, self._show_score)
        self.teams = booth.ledger.teams
        self._listen_for(EventCodes(booth, command_codes(booth.log.event_id)))
        self._open_things.callback(self._listen_for, EventCodes(None))

    def _show_score(self, score: Score | None, teams: Teams) -> None:
        self.score, self.teams = score, teams

    async def _close_event(self) -> None:
        await self.pop_to(HOME_DEPTH - 1)
        if self._follower:
            self._follower.stop()
        self._session = self._guard = self._follower = self._sample_table = None
        self._open_things.close()

    def _tick(self) -> None:
        """A service that could not start is tried again here."""
        if not (session := self._session):
            return
        for kind in map(resolve_name, SERVICES):
            if kind.in_practice or not self.practising:
                with self.recovery.contained():
                    session.service(kind)
        for service in session.services:
            with self.recovery.contained():
                service.tick()
        self.follow_log()

    def _poll(self) -> None:
        self.follow_log()
        with self.recovery.contained():
            if self._guard and self._guard.lapsed():
                self.clear_line()
                self.call_later(self.go, None)

    def follow_log(self) -> None:
        if self._follower:
            self._follower.follow()

    def lay_samples(self, cards: Sequence[Card | Pass]) -> None:
        if self._sample_table:
            self.run_worker(run_job(partial(self._sample_table.lay, cards, self.session.sample_holes)))
        elif self.practising:
            for card in cards:
                self.deliver(Scan(card.code, Source.WEDGE))

    # Screens

    @property
    def booth_screens(self) -> list[BoothScreen]:
        """The full screens, from the home screen to the one on show, which may have a dialog in front of it."""
        stack = self.screen_stack if self.is_running else []  # at the end, the timers outlive the widgets
        return [each for each in stack if isinstance(each, BoothScreen) and each.is_mounted]

    @property
    def at_home(self) -> bool:
        return len(self.screen_stack) <= HOME_DEPTH

    async def start_over(self) -> None:
        """Puts a new home screen in place of all the screens."""
        self.clear_line()
        await self.pop_to(HOME_DEPTH - 1)
        await self.show_home()

    async def go(self, screen: Screen[Any] | None) -> None:
        """To a screen that stands on the home screen, or with None, home."""
        await self.pop_to(HOME_DEPTH)
        if screen:
            await self.push_screen(screen)

    async def pop_to(self, depth: int) -> None:
        while len(self.screen_stack) > depth:
            await self.pop_screen()

    def hint(self, text: str, seconds: float = 4) -> None:
        self.hint_line = text
        if self._hint_timer:
            self._hint_timer.stop()
        self._hint_timer = self.set_timer(seconds, lambda: setattr(self, "hint_line", ""))

    def set_status(self, name: str, state: DeviceState | None) -> None:
        self.statuses = {key: each for key, each in (self.statuses | {name: state}).items() if each}

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """Mounting styles a widget, so the classes that its constructor sets need no pass of their own."""
        if node is self or node.parent is not None:
            super().update_styles(node, animate)

    async def show_home(self) -> None:
        await self.push_screen(self._home())
        self.follow_log()
        self._after_first_scan(self._tick)

    def _home(self) -> BoothScreen:
        if not self.has_booth:
            from kiosk.app.welcome import WelcomeScreen
            from kiosk.features.players.ui.out_of_order import OutOfOrderScreen

            welcome = partial(WelcomeScreen, self.start_practice, self._refusal)
            return OutOfOrderScreen(welcome) if self.players_only else welcome()
        if self.players_only:
            from kiosk.app.menu import on_offer
            from kiosk.features.players.ui.screen import PlayersScreen

            return PlayersScreen(partial(on_offer, self))
        return DeskScreen()

    def open_menu(self) -> None:
        from kiosk.app.menu import Menu, menu_lines

        def go_there(chosen: Callable[[], object] | None) -> None:
            if chosen:
                self.call_later(chosen)

        self.push_screen(Menu(menu_lines(self)), go_there)

    async def action_quit(self) -> None:
        if self.players_only:
            self.guard.with_pin("Quit", super().action_quit)
        else:
            await super().action_quit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        always = [*super().get_line_filters(), GLYPH_FILTER]
        if self.players_only:
            return [*always, self.guard.code_mask]
        on_show = next((each for each in reversed(self.screen_stack) if isinstance(each, BoothScreen)), None)
        return [*always, *on_show.LINE_FILTERS] if on_show else always

    # Scans

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.MouseScrollDown | events.MouseScrollUp):
            self.recovery.note_activity()
            if self._guard:
                self._guard.note_activity()
        if isinstance(event, events.Key | events.Paste) and not self.app_focus:
            self.app_focus = True  # Textual would see to this, if it saw every key
        if isinstance(event, events.Resize):
            event.size = event.virtual_size = event.container_size = Size(*map(max, event.size, SMALLEST))
        if isinstance(event, events.Paste) and not event.is_forwarded:
            self._keyboard.take_paste(event.text)
        elif not (isinstance(event, events.Key) and not event.is_forwarded and self._keyboard.take_key(event)):
            await super().on_event(event)

    def clear_line(self) -> None:
        self._keyboard.clear_line()

    def _listen_for(self, known: EventCodes) -> None:
        self._keyboard.use(known)
        self._serial.use(known)

    def on_idle_timeout(self, timeout: IdleTimeout) -> None:
        if self.is_running:  # a timer can outlive the last screen
            timeout.listener.take_timeout(timeout)

    def on_heard(self, message: Heard) -> None:
        self._serial.feed(message.connection, message.text, message.time)

    def on_disconnected(self, message: Disconnected) -> None:
        self._serial.closed(message.connection)

    def on_scanned(self, message: Scanned) -> None:
        self.deliver(message.scan)

    def deliver(self, reading: Reading) -> None:
        self.recovery.note_activity()
        if self._guard:
            self._guard.hear(reading.text)
            if not self._guard.admits(reading.text, aloud=True):
                return
        screen = self.screen
        if not (isinstance(screen, BaseScreen) and screen.is_mounted):
            return
        for behind in self.booth_screens:
            if behind is not screen:
                behind.scan_missed(reading.text)
        if isinstance(reading, Scan):
            screen.scanned(reading)
            return
        screen.not_read(reading)
        if isinstance(reading, Ambiguous) and isinstance(screen, BoothScreen):
            with screen.explaining():
                self._ask_which(reading, screen)

    def _ask_which(self, scan: Ambiguous, screen: BoothScreen) -> None:
        from kiosk.app.which_card import WhichCard

        def picked(code: str | None) -> None:
            self.clear_line()
            self._serial.clear()
            if code:
                self._keyboard.confirm(scan, code)
                self.post_message(Scanned(Scan(code, scan.source)))
            else:
                screen.scan_missed(scan.text)

        cards = [self.session.booth.require_card(code) for code in scan.codes]
        self.push_screen(WhichCard(cards, self.teams, with_codes=not self.players_only), picked)

    def on_looked(self, message: Looked) -> None:
        fresh = self.presence.observe(message.look)
        if self._guard and self.is_running:
            self._guard.see(sighting.text for sighting in fresh)
            fresh = [sighting for sighting in fresh if self._guard.admits(sighting.text, aloud=False)]
        # While the kiosk shuts down, the camera outlives the screen's widgets.
        if self.is_running and isinstance(self.screen, BoothScreen) and self.screen.is_mounted:
            self.screen.look(message.look, fresh)

    def on_status_changed(self, message: StatusChanged) -> None:
        self.set_status(message.name, message.state)

    # Unexpected errors. Textual has no public hook for them, so its version is pinned.

    async def _dispatch_message(self, message: Message) -> None:
        """An error that got past here would end the app's own loop."""
        try:
            await super()._dispatch_message(message)
        except Exception as error:
            if not self.launch.recover:
                raise
            self.recovery.in_handling(message, error)

    def _handle_exception(self, error: Exception) -> None:
        if not self.launch.recover:
            super()._handle_exception(error)
            return
        self._return_code = 1  # in case Textual cannot go on; quitting sets it to 0
        if active_message_pump.get(self) is self:
            self.recovery.behind_the_screen(error)
        else:
            self.recovery.on_screen(error)

    def panic(self, *renderables: RenderableType) -> None:
        """Textual calls this when its input thread has died, so there is no going on."""
        if self.launch.recover:
            self.recovery.panic(renderables)
        else:
            super().panic(*renderables)

    def on_failed(self, message: Failed) -> None:
        raise message.error


_: type[Kiosk] = KioskApp  # screens know it only by that protocol, so mypy is asked to hold it to it
