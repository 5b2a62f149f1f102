"""The kiosk: it opens the event, runs the devices, and hands their scans to the screen in front."""

import asyncio
import gc
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from textual import events
from textual.filter import LineFilter
from textual.geometry import Size

from engine.cards import Card
from engine.errors import BoothError
from engine.store.database import Damaged
from engine.store.log import NoEvent
from engine.tally.ladder import Pass
from kiosk.app.guard import Guard
from kiosk.app.keyboard import Keyboard
from kiosk.app.listener import Lull
from kiosk.app.messages import Disconnected, Failed, Heard, Looked, Scanned, StatusChanged
from kiosk.app.one_kiosk import only_kiosk
from kiosk.app.recovering_app import RecoveringApp
from kiosk.app.recovery import Recovery
from kiosk.app.registry import SERVICES
from kiosk.app.screen_app import HOME_DEPTH
from kiosk.app.serial_listener import SerialListener
from kiosk.core.booth import Booth
from kiosk.core.device_choice import ReaderChoice, SoundChoice
from kiosk.core.devices import Devices, Listeners
from kiosk.core.known_codes import EventCodes
from kiosk.core.logs import trace
from kiosk.core.session import Launch, Service, Session
from kiosk.core.sound import Speaker
from kiosk.features.desk.command_cards import command_codes
from kiosk.features.desk.service import DeskService
from kiosk.features.desk.ui.punch_word import PUNCH_FILTER
from kiosk.features.desk.ui.screen import DeskScreen
from kiosk.features.integrity.service import quick_check
from kiosk.features.tv.tv_score import hides_totals
from kiosk.ui.base import BaseScreen
from kiosk.ui.glyphs import GLYPH_FILTER
from kiosk.ui.jobs import run_job
from kiosk.ui.kiosk import Kiosk
from kiosk.ui.palette import THEME
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.table_map import TableMap
from scanner.camera.presence import Presence
from scanner.reader.decoder import Reading
from scanner.scans import Ambiguous, DeviceState, Health, Scan

if TYPE_CHECKING:
    from kiosk.features.practice.sample_table import SampleTable


PATIENCE = 5.0  # seconds that the desk waits for another writer before it says so
SMALLEST = Size(40, 12)  # a smaller terminal shows part of this, as Textual fails on a widget with no columns
YOUNG_OBJECTS = 2000  # between collections, which are then too short to hold up a verdict
STALE = DeviceState(Health.TROUBLE, "stale")
SCAN_FIRST = 0.1  # seconds after the first screen, in which a waiting scan is drawn before more code loads
POLL = 0.25  # seconds between checks for entries that other programs wrote


class KioskApp(RecoveringApp):
    """This is the whole full-screen program."""

    CSS_PATH = "kiosk.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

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
        self._followed: WeakKeyDictionary[object, object] = WeakKeyDictionary()  # the revision that each last saw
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
        self.devices.use_reader(self.launch.laptop.recall(ReaderChoice).but(self.launch.serial))
        if self.launch.practice:
            await self.start_practice()
        else:
            await self.show_home()
        self.set_interval(POLL, self._poll)
        self.set_interval(1, self._tick)
        self.set_interval(1, self.devices.tick)
        self._after_first_scan(self._start_slow_devices)

    def on_unmount(self) -> None:
        self._guard = None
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
        from kiosk.features.practice.sample_table import SampleTable

        await self._close_event()
        self._adopt(self._open_things.enter_context(practice_booth()), practising=True)
        self._sample_table = SampleTable()
        self.devices.use_camera(self._sample_table)
        await self.show_home()

    def _open_event(self) -> None:
        """Without a session, the welcome screen offers to make the event, or to rebuild it from a backup."""
        for _ in range(2):  # damage that the first try meets is repaired by the second
            try:
                booth = self._open_things.enter_context(Booth.open(self.launch.event, self.launch.laptop, PATIENCE))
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
        self._followed.clear()
        self._listen_for(EventCodes(booth, command_codes(booth.log.event_id)))
        self._open_things.callback(self._listen_for, EventCodes(None))

    async def _close_event(self) -> None:
        await self.pop_to(HOME_DEPTH - 1)
        self._session = self._guard = self._sample_table = self.score = None
        self.set_status("Conflicts", None)
        self.set_status("Totals", None)
        self._open_things.close()

    def _tick(self) -> None:
        """A service that could not start is tried again here."""
        if not (session := self._session):
            return
        for kind in map(resolve_name, SERVICES):
            if kind.in_practice or not self.practising:
                with self.contained():
                    session.service(kind)
        for service in session.services:
            with self.contained():
                service.tick()
        self.follow_log()

    def _poll(self) -> None:
        self.follow_log()
        with self.contained():
            if self._guard and self._guard.lapsed():
                self.clear_line()
                self.call_later(self.go, None)

    def follow_log(self) -> None:
        """Brings the totals, services and screens up to date with the log. One that fails is told again next time."""
        if not (session := self._session):
            return
        current = False
        with self.contained():
            revision = session.booth.log.revision()
            stack = self.screen_stack if self.is_running else []  # at the end, the timers outlive the widgets
            screens = [each for each in stack if isinstance(each, BoothScreen) and each.is_mounted]
            maps = [table for screen in screens for table in screen.query(TableMap)]
            followers: list[Guard | Service | BoothScreen | TableMap] = [self.guard, *session.services, *screens, *maps]
            self._tell(self, revision, partial(self._show_score, session.booth))
            for follower in followers:
                self._tell(follower, revision, follower.log_changed)
            current = self._followed.get(self) == revision
        self.set_status("Totals", None if current else STALE)

    def _tell(self, follower: object, revision: object, follow: Callable[[], None]) -> None:
        if self._followed.get(follower) != revision:
            with self.contained():
                follow()
                self._followed[follower] = revision

    def _show_score(self, booth: Booth) -> None:
        score = booth.score()
        self.score = None if hides_totals(booth) else score
        conflicts = DeviceState(Health.TROUBLE, f"{score.conflicts:,} open")
        self.set_status("Conflicts", conflicts if score.conflicts else None)

    def lay_samples(self, cards: Sequence[Card | Pass]) -> None:
        if self._sample_table:
            self.run_worker(run_job(partial(self._sample_table.lay, cards, self.session.sample_holes)))

    # Screens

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
        return [*always, PUNCH_FILTER] if self._at_desk else always

    @property
    def _at_desk(self) -> bool:
        """Whether the counting desk is on show, perhaps behind a dialog."""
        screens = (each for each in reversed(self.screen_stack) if isinstance(each, BoothScreen))
        return isinstance(next(screens, None), DeskScreen)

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

    def on_lull(self, lull: Lull) -> None:
        lull.listener.take_lull(lull)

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
        if self._session and not isinstance(screen, DeskScreen):  # it may be the next player's card
            desk = self._session.service(DeskService).desk
            desk.stop_punching()
            if self._at_desk and not desk.command_in(reading.text):  # a dialog is in its way
                desk.miss()
        if isinstance(reading, Scan):
            screen.scanned(reading)
            return
        screen.not_read(reading)
        if isinstance(reading, Ambiguous) and isinstance(screen, BoothScreen):
            with screen.explaining():
                self._ask_which(reading)

    def _ask_which(self, scan: Ambiguous) -> None:
        from kiosk.app.which_card import WhichCard

        def picked(code: str | None) -> None:
            self.clear_line()
            self._serial.clear()
            if code:
                self.post_message(Scanned(Scan(code, scan.source)))
            elif self._at_desk:
                self.session.service(DeskService).desk.miss()

        self.push_screen(WhichCard([self.session.booth.require_card(code) for code in scan.codes]), picked)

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


_: type[Kiosk] = KioskApp  # screens know it only by that protocol, so mypy is asked to hold it to it
