"""Choosing who plays, and in which mode."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from engine.games.game import Seat
from engine.games.powerverse.cards import SMALLEST_DECK, AnyDesign
from engine.games.powerverse.events import Event
from engine.games.powerverse.hands import LARGEST_DECK
from engine.games.powerverse.moves import Mode, Move, Setup
from engine.games.powerverse.rules import RULES, PowerVerse
from engine.games.powerverse.traits import CardClass
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.powerverse.referee import PERSON, KeptGame
from kiosk.features.games.powerverse.starting import Company, EventDeck
from kiosk.features.games.powerverse.ui.card_face import SMALLEST_FACE, Face
from kiosk.features.games.powerverse.ui.table import PowerVerseScreen
from kiosk.features.games.ui.lines import centred
from kiosk.features.games.ui.terms import OWN_DICE, PassLines, TableTermsScreen
from kiosk.ui.widgets.choices import Choice, Picker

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
PITCH = """Match the last card's class or attribute, and the two cards fight with dice.
Be the first to run out of cards. The kiosk deals, rolls and gives hints."""


class Showcase(Widget):
    """Shows a card of each class, as far as there is room."""

    DEFAULT_CSS = "Showcase { height: 1fr; max-height: 18; margin-bottom: 1; text-wrap: nowrap; }"

    def __init__(self, designs: Sequence[AnyDesign]) -> None:
        super().__init__()
        self._faces: list[Face] = []
        for card_class in CardClass:
            of_class = [design for design in designs if design.card_class is card_class]
            shown = {face.design.attribute for face in self._faces}
            if of_class:
                self._faces.append(Face(min(of_class, key=lambda design: design.attribute in shown)))

    def render(self) -> Content:
        width = max(SMALLEST_FACE[0] + 3, 2 * self.size.height - 4)
        cards = [face.draw_in(self, width, self.size.height) for face in self._faces[: self.size.width // (width + 1)]]
        return Content("\n").join(centred(Content(" ").join(row), self.size.width) for row in zip(*cards, strict=True))


class PowerVerseSetupScreen(TableTermsScreen[Setup, PowerVerse, Move, Event]):
    HEADING = PowerVerseScreen.HEADING
    HELP = PowerVerseScreen.HELP
    RULES = RULES
    NOUN = "game"

    def body(self) -> ComposeResult:
        self._cards = cards = EventDeck(self.booth)
        usual = Company.NO_CARDS if self.kiosk.practising else Company.TWO_PLAYERS
        sizes = [Choice(str(n), "change it if yours differs", n) for n in range(SMALLEST_DECK, LARGEST_DECK + 1)]
        self._company = Picker("Who plays", COMPANY if cards.printed else [NO_CARDS], usual)
        self._mode = Picker("Mode", MODES, Mode.NORMAL)
        self._deck_size = Picker("Cards in deck", sizes, cards.deck_size)
        self._own_dice = Picker("Dice", OWN_DICE)
        self.on_picker_changed()
        showcase = Showcase([design for design, _ in cards.deck])
        yield Vertical(showcase, Static(PITCH, id="pitch"), PassLines(), id="welcome")
        yield Vertical(
            PassLines(), self._company, self._mode, self._own_dice, self.level_picker(), self._deck_size, id="terms"
        )

    def chosen_people(self) -> Mapping[Seat, str]:
        two = self._company.value is Company.TWO_PLAYERS
        return {seat: f"Player {seat}" for seat in Seat} if two else {PERSON: "The player"}

    def on_picker_changed(self) -> None:
        self._deck_size.visible = self._company.value is not Company.NO_CARDS

    async def introduce(self) -> None:
        self.describe()

    def describe(self) -> None:
        how = "F5 plays the kiosk now, with a hand on screen. You need no cards."
        if self.options_open and self._cards.printed:
            how = "Choose with the arrow keys or the mouse, then F5."
        elif self.options_open:
            how = "This event has no printed deck, so you play the kiosk, with a hand on screen."
        self.tell(Notice(Tone.NEUTRAL, "PowerVerse Cross Play: match a card, and the two fight", how))

    def table_for(self, kept: KeptGame) -> PowerVerseScreen:
        return PowerVerseScreen(kept)

    def play_now(self) -> Setup:
        return self._cards.setup(Mode.NORMAL, Company.NO_CARDS, self._cards.deck_size, own_dice=False)

    def chosen(self) -> Setup:
        return self._cards.setup(
            self._mode.value, self._company.value, self._deck_size.value, own_dice=self._own_dice.value
        )

    def needs_no_cards(self, setup: Setup) -> bool:
        return setup.solo is not None and not setup.solo.printed


class PowerVerseNowScreen(PowerVerseSetupScreen):
    """Goes straight on into Play now."""

    STARTS_AT_ONCE = True
