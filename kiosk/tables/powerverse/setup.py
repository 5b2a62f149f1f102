"""Choosing who plays, and in which mode."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from engine.games.powerverse.cards import SMALLEST_DECK
from engine.games.powerverse.hands import LARGEST_DECK
from engine.games.powerverse.moves import Mode
from engine.games.powerverse.rules import RULES
from kiosk.booth.matches import KeptMatch
from kiosk.booth.powerverse.starting import Company, Shelf
from kiosk.screens.base import BoothScreen
from kiosk.tables.powerverse.table import TableScreen
from kiosk.widgets.choices import Choice, Picker
from kiosk.widgets.key_button import KeyButton
from kiosk.wording import Notice, Tone
from scanner.scans import Scan

NO_CARDS = Choice("No cards", "a hand on screen", Company.NO_CARDS)
COMPANY = [
    Choice("Two players", "one printed deck", Company.TWO_PLAYERS),
    Choice("Against kiosk", "your printed deck", Company.KIOSK),
    NO_CARDS,
]
MODES = [
    Choice("Easy", "just match; only Directors roll", Mode.EASY),
    Choice("Normal", "matched cards fight with dice", Mode.NORMAL),
    Choice("Hard", "your Director's class is wild", Mode.HARD),
]


class SetupScreen(BoothScreen):
    HEADING = TableScreen.HEADING
    HELP = TableScreen.HELP
    BINDINGS = [("f5", "start"), ("f6", "resume")]
    DEFAULT_CSS = """
    SetupScreen #terms { height: 1fr; align: center middle; }
    SetupScreen Picker { width: 78; }
    """

    def body(self) -> ComposeResult:
        self._shelf = shelf = Shelf(self.booth)
        usual = Company.NO_CARDS if self.kiosk.practising else Company.TWO_PLAYERS
        sizes = [Choice(str(n), "change it if yours differs", n) for n in range(SMALLEST_DECK, LARGEST_DECK + 1)]
        self._company = Picker("Who plays", COMPANY if shelf.printed else [NO_CARDS], usual)
        self._mode = Picker("Mode", MODES, Mode.NORMAL)
        self._deck_size = Picker("Cards in deck", sizes, shelf.deck_size)
        self.on_picker_changed()
        yield Vertical(self._company, self._mode, self._deck_size, id="terms")
        with Horizontal(classes="buttons"):
            yield KeyButton("Esc", "Back", "back")
            yield KeyButton("F1", "How to play", "help")
            yield KeyButton("F6", "Resume the last game", "resume", id="resume")
            yield KeyButton("F5", "Start a game", "start", classes="primary")

    def on_picker_changed(self) -> None:
        self._deck_size.visible = self._company.value is not Company.NO_CARDS

    def on_screen_resume(self) -> None:
        how = "Choose with the arrow keys or the mouse, then F5."
        if not self._shelf.printed:
            how = "This event has no printed deck, so you play the kiosk, with a hand on screen."
        self.tell(Notice(Tone.NEUTRAL, "PowerVerse Cross Play: match a card, and the two fight", how))
        self.query_one("#resume").display = False
        with self.explaining():
            if KeptMatch.resume(self.booth, RULES):
                self.query_one("#resume").display = True
                self.tell(Notice(Tone.WARNING, "A game was put aside", "F6 resumes it. F5 starts one in its place."))

    def scanned(self, scan: Scan) -> None:
        self.tell(Notice(Tone.WARNING, "The game has not started", "Start or resume it, then scan that card again."))

    def action_start(self) -> None:
        with self.explaining():
            self.app.push_screen(
                TableScreen(self._shelf.start(self._mode.value, self._company.value, self._deck_size.value))
            )

    def action_resume(self) -> None:
        with self.explaining():
            if kept := KeptMatch.resume(self.booth, RULES):
                self.app.push_screen(TableScreen(kept))
