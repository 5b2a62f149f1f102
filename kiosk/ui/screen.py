"""The frame that every full screen has."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import isawaitable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.filter import LineFilter
from textual.screen import Screen

from engine.cards import Card
from engine.errors import BoothError
from engine.tally.ladder import Pass
from kiosk.core.logs import trace
from kiosk.core.notices import Notice, Tone
from kiosk.core.reader_words import word_unclear
from kiosk.ui.base import BaseScreen
from kiosk.ui.keys import BACK, HELP_KEY, LAY_CARDS, MENU
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.bars import CodeLine, StatusBar, TopBar
from kiosk.ui.widgets.camera_view import CameraView, Mark
from kiosk.ui.widgets.focus_notice import FocusNotice
from scanner.scans import Look, Scan, Sighting, Unclear

T = TypeVar("T")


class BoothScreen(BaseScreen[None]):
    """Shows the totals, a banner, the screen's own `body`, the code line and the devices."""

    HEADING: ClassVar[str] = ""
    HELP: ClassVar[str] = ""  # Markdown, for F1
    LINE_FILTERS: ClassVar[Sequence[LineFilter]] = ()  # for all that is drawn while it is on show, dialogs too
    USUAL_KEYS = [BACK, HELP_KEY, MENU, LAY_CARDS]

    def compose(self) -> ComposeResult:
        yield TopBar(self.heading(), helped=bool(self.HELP))
        yield Banner()
        with Vertical(id="body"):
            yield from self.body()
            yield from self.key_row()
        yield FocusNotice()
        yield CodeLine()
        yield StatusBar()

    def heading(self) -> str:
        """Override it where the heading depends on what the screen was given."""
        return self.HEADING

    def tell(self, notice: Notice, *, aloud: bool = True) -> None:
        self.query_one(Banner).show(notice)
        if aloud:
            self.kiosk.speaker.play(notice.tone)

    @contextmanager
    def explaining(self, headline: str = "Not done") -> Iterator[None]:
        """Shows a use case's refusal in the banner."""
        try:
            yield
        except (BoothError, OSError) as error:
            self.refuse(error, headline)
            self.call_after_refresh(trace, error)  # the banner comes first

    def ask(self, dialog: Screen[T], then: Callable[[T], object]) -> None:
        """Opens a dialog, once however often the key is pressed. `then` gets its answer, if there is one."""

        async def go_on(answer: T) -> None:
            with self.explaining():
                if isawaitable(result := then(answer)):
                    await result

        def answered(answer: T | None) -> None:
            if answer is not None:
                self.call_later(go_on, answer)

        if self.is_active:
            self.app.push_screen(dialog, answered)

    def refuse(self, error: Exception, headline: str = "Not done") -> None:
        self.tell(Notice(Tone.REFUSED, f"× {headline}", str(error)))

    def scanned(self, scan: Scan) -> None:
        self.tell(Notice(Tone.WARNING, "That scan was not used", "This screen takes no cards."))

    def not_read(self, scan: Unclear) -> None:
        self.tell(word_unclear(scan))

    def scan_missed(self, text: str) -> None:
        """A scan went to a dialog or screen in front of this one, or staff could not say which card it was."""

    def look(self, look: Look, fresh: Sequence[Sighting]) -> None:
        self.looked(look, fresh)
        for view in self.query(CameraView):
            view.show(look, self.mark)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        """Each camera frame. A sighting stays `fresh` until `kiosk.presence` takes it or sets it aside."""

    def mark(self, sighting: Sighting) -> Mark:
        return Mark.IGNORED if self.kiosk.presence.is_set_aside(sighting.text) else Mark.READ

    def log_changed(self) -> None:
        """The log has new entries, from this screen or anywhere else."""

    def sample_cards(self) -> Sequence[Card | Pass]:
        """What F12 lays before the simulated camera in practice."""
        return ()

    def on_screen_resume(self) -> None:
        self.kiosk.presence.offer_to(self)

    def action_lay_cards(self) -> None:
        if self.kiosk.practising:
            self.kiosk.lay_samples(self.sample_cards())

    def action_help(self) -> None:
        from kiosk.ui.dialogs import HelpDialog  # off the start-up path

        if self.HELP:
            self.app.push_screen(HelpDialog(self.HELP))

    def action_menu(self) -> None:
        self.kiosk.open_menu()

    def action_back(self) -> None:
        self.app.pop_screen()
