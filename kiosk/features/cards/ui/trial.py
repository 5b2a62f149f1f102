"""How each card of a list fared in games between bots."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.games.card_tally import CardTally
from engine.words import plural
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Column
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.features.games.simulating import CARD_HEADER, card_row, card_verdicts
from kiosk.ui.keys import BACK
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.listing import Listing

NAME, *FIGURES, VERDICT = CARD_HEADER
COLUMNS = (Column(NAME), *(Column(title, len(title), right=True) for title in FIGURES), Column(VERDICT, 12))


class TrialScreen(BoothScreen):
    HELP = CARDS_HELP
    HEADING = "Test games"
    KEYS = [BACK]
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)"), ("pageup", "step(-10)"), ("pagedown", "step(10)")]
    DEFAULT_CSS = "TrialScreen #verdicts { height: auto; max-height: 7; margin-bottom: 1; scrollbar-size-vertical: 1; }"

    def __init__(self, tally: CardTally, games: int) -> None:
        super().__init__()
        self._tally, self._games = tally, games

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(Content("\n".join(card_verdicts(self._tally)))), id="verdicts", can_focus=False)
        yield Listing(picking=False)

    def on_mount(self) -> None:
        results = self._tally.results()
        self.query_one(Listing).show(COLUMNS, results, card_row, "")
        named = sum(card.verdict is not None for card in results)
        headline = f"{plural(self._games, 'game')} between bots: {plural(named, 'card')} to look at"
        self.tell(Notice(Tone.WARNING if named else Tone.NEUTRAL, headline, "↑ ↓ scroll. Nothing was imported."))

    def action_step(self, by: int) -> None:
        self.query_one(Listing).step(by)
        self.query_one("#verdicts").scroll_relative(y=by, animate=False)
