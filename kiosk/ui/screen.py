"""What every screen and dialog has in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen

from engine.cards import Card
from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.bars import CodeLine, StatusBar, TopBar
from kiosk.ui.widgets.preview import Mark, Preview
from scanner.scans import Look, Scan, Sighting

if TYPE_CHECKING:
    from kiosk.app.app import KioskApp


class Listener:
    """Whatever is in front hears the readers."""

    def scanned(self, scan: Scan) -> None:
        raise NotImplementedError


class BoothScreen(Screen[None], Listener):
    """The totals, a banner, the screen's own `body`, the code line and the devices."""

    HEADING: ClassVar[str] = ""
    HELP: ClassVar[str] = ""  # Markdown, for F1
    # No letter, digit or Enter is ever bound, here or on any screen: see keyboard.py.
    BINDINGS = [("f1", "help"), ("f9", "menu"), ("f12", "lay_cards"), ("escape", "back")]

    @property
    def kiosk(self) -> "KioskApp":
        return cast("KioskApp", self.app)

    @property
    def booth(self) -> Booth:
        return self.kiosk.booth

    def compose(self) -> ComposeResult:
        yield TopBar(self.HEADING, helped=bool(self.HELP))
        yield Banner()
        with Vertical(id="body"):
            yield from self.body()
        yield CodeLine()
        yield StatusBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError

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
            self.tell(Notice(Tone.REFUSED, f"✖ {headline}", str(error)))

    def scanned(self, scan: Scan) -> None:
        self.tell(Notice(Tone.WARNING, "That scan was not used", "This screen takes no cards."))

    def look(self, look: Look, fresh: Sequence[Sighting]) -> None:
        self.looked(look, fresh)
        for preview in self.query(Preview):
            preview.show(look, self.mark)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        """Each camera frame. A sighting stays `fresh` until `kiosk.presence` takes it or sets it aside."""

    def mark(self, sighting: Sighting) -> Mark:
        return Mark.IGNORED if self.kiosk.presence.is_set_aside(sighting.text) else Mark.READ

    def log_changed(self) -> None:
        """The log has new entries, from this screen or anywhere else."""

    def sample_cards(self) -> Sequence[Card]:
        """What F12 lays before the simulated camera in practice."""
        return ()

    def on_screen_resume(self) -> None:
        self.kiosk.presence.offer_to(self)

    def action_lay_cards(self) -> None:
        if table := self.kiosk.sample_table:
            cards = self.sample_cards()
            self.app.run_worker(lambda: table.lay(cards), thread=True)

    def action_help(self) -> None:
        from kiosk.ui.dialogs import HelpDialog

        if self.HELP:
            self.app.push_screen(HelpDialog(self.HELP))

    def action_menu(self) -> None:
        from kiosk.app.menu import Menu

        self.app.push_screen(Menu())

    def action_back(self) -> None:
        self.app.pop_screen()
