"""The laptop's events: new, switch and join."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from textual.app import ComposeResult

from engine.clock import local_time
from engine.errors import BoothError
from engine.words import plural, shorten
from kiosk.core.notices import Notice, Tone
from kiosk.features.access.new_event import create_event
from kiosk.features.access.ui.pin_dialogs import ChoosePin
from kiosk.features.backup import messages, syncing
from kiosk.features.backup.ui.which_event import which_event
from kiosk.features.events.folders import make_current, new_folder
from kiosk.features.events.games import games_for_menu, offer_games
from kiosk.features.events.starting import Inheritance, inherit, inheritance_from
from kiosk.features.events.switching import KeptEvent, join_another, kept_events
from kiosk.features.events.ui.dialogs import games_form, new_event_form
from kiosk.ui.keys import BACK, Key
from kiosk.ui.path_dialog import PathDialog
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Choices

T = TypeVar("T")


class EventsScreen(BoothScreen):
    """Lists the laptop's events. It needs no open event, so that a damaged one is no wall either."""

    HEADING = "Events"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    AUTO_FOCUS = "Choices"
    KEYS = [
        BACK,
        Key("F2", "New event", "new"),
        Key("F3", "Join", "join"),
        Key("F4", "Games", "games"),
        Key("F5", "Switch to it", "pick", primary=True),
    ]
    DEFAULT_CSS = """
    EventsScreen Choices, EventsScreen Choices:focus { height: 1fr; max-height: 100%; margin: 1 0; }
    EventsScreen.-tall Choices { padding: 1 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._events: list[KeptEvent] = []
        self._busy = False

    def body(self) -> ComposeResult:
        yield Choices[KeptEvent]()

    def on_mount(self) -> None:
        launch = self.kiosk.launch
        self._work("Reading the events…", partial(kept_events, launch.laptop, launch.event), self._show)

    def _work(
        self,
        words: str,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """One job at a time, so that a double press makes no second event."""

        def finished(result: T) -> None:
            self._busy = False
            done(result)

        def refused(error: Exception) -> None:
            self._busy = False
            (failed or self.refuse)(error)

        if not self._busy:
            self._busy = True
            self.tell(Notice(Tone.NEUTRAL, words), aloud=False)
            self.start_job(job, finished, refused)

    def _show(self, events: list[KeptEvent]) -> None:
        self._events = events[::-1]
        choices = self.query_one(Choices)
        choices.offer([Choice(shorten(event.name, 36), _blurb(event), event) for event in self._events])
        self.tell(
            Notice(Tone.NEUTRAL, f"This laptop has {plural(len(events), 'event')}", "Switching loses nothing."),
            aloud=False,
        )

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        event: KeptEvent = chosen.value
        if event.trouble:
            self.refuse(BoothError(event.trouble), "It cannot be opened")
        elif not self._busy:
            self._open(
                event.folder, Notice(Tone.NEUTRAL, f"Now on {shorten(event.name)}", "The kiosk will start on it too.")
            )

    def _open(self, folder: Path, notice: Notice) -> None:
        app, kiosk = self.app, self.kiosk

        async def open_it() -> None:
            await kiosk.open_event(folder)
            if isinstance(app.screen, BoothScreen) and kiosk.has_booth:
                app.screen.tell(notice)

        with self.explaining():
            make_current(kiosk.launch.laptop, folder, leaving=kiosk.launch.event)
            self._busy = True
            app.call_later(open_it)

    def action_new(self) -> None:
        if not self._busy:
            self.ask(
                new_event_form(self._events), lambda new: self.app.push_screen(ChoosePin(partial(self._create, *new)))
            )

    def _create(self, name: str, like: KeptEvent | None, hashed_pin: str) -> None:
        laptop = self.kiosk.launch.laptop
        folder = new_folder(laptop)

        def create() -> int:
            inheritance = inheritance_from(like.folder, laptop) if like else Inheritance()
            create_event(folder, laptop, name, hashed_pin).close()
            inherit(folder, laptop, inheritance)
            return inheritance.cards

        def created(cards: int) -> None:
            job = f"print its {plural(cards, 'card')}, which have new codes" if cards else "import a list"
            self._open(folder, Notice(Tone.NEUTRAL, f"Created {shorten(name)}", f"Next, {job}: F9, then Cards."))

        self._work("Creating the event…", create, created)

    def action_join(self) -> None:
        if not self._busy:
            self.ask(PathDialog("Join the event in", "Join"), self._join)

    def _join(self, stick: Path, event_id: str | None = None) -> None:
        def joined(result: tuple[Path, syncing.Synced]) -> None:
            folder, synced = result
            warnings = " ".join(messages.warnings(synced, short=True))
            next_step = warnings or "Leave the stick in: every visit goes to it."
            self._open(
                folder, Notice(Tone.WARNING if warnings else Tone.NEUTRAL, f"Now on {shorten(synced.name)}", next_step)
            )

        def failed(error: Exception) -> None:
            if isinstance(error, syncing.SeveralEvents):
                self.tell(Notice(Tone.NEUTRAL, "That folder holds several events"))
                self.ask(which_event(error.offers), partial(self._join, stick))
            else:
                self.refuse(error)

        launch = self.kiosk.launch
        self._work(
            "Reading the backup…", partial(join_another, launch.laptop, launch.event, stick, event_id), joined, failed
        )

    def action_games(self) -> None:
        def keep(games: list[str]) -> None:
            offer_games(self.booth, games)
            headline = f"√ The menu offers {plural(len(games), 'game')}"
            self.tell(Notice(Tone.DONE, headline, "Other laptops follow with their next sync."))

        if self.kiosk.has_booth:
            self.ask(games_form(games_for_menu(self.booth.ledger)), keep)
        else:
            self.tell(Notice(Tone.WARNING, "Open an event first", "Each event has its own choice of games."))


def _blurb(event: KeptEvent) -> str:
    if event.trouble:
        return "cannot be opened"
    created = local_time(event.created / 1000)
    return f"{event.short_id}  created {created:%d %b %Y}" + ("  open now" if event.current else "")
