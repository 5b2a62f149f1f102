"""What comes before any game: agreeing its terms, or resuming the match that was put aside."""

from typing import ClassVar, Generic

from engine.games.game import E, M, Rules, S, U
from engine.games.match import Match
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.matches import KeptMatch
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import BACK, Key
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice
from scanner.scans import Scan

OWN_DICE = [Choice("The kiosk's", "it rolls everything", False), Choice("Our own", "enter each roll", True)]


class TermsScreen(BoothScreen, Generic[U, S, M, E]):
    """On a terms screen players start a match, or resume the one that was put aside."""

    RULES: Rules[U, S, M, E]
    NOUN: ClassVar[str]  # what its players call one match
    ASKS_BEFORE_REPLACING: ClassVar[bool] = True
    KEYS = [Key("F1", "How to play", "help")]
    DEFAULT_CSS = """
    TermsScreen #terms { height: 1fr; align: center middle; }
    TermsScreen Picker { width: 78; }
    """

    _put_aside: KeptMatch[U, S, M, E] | None = None

    def keys(self) -> list[Key]:
        resume = Key("F6", f"Resume the last {self.NOUN}", "resume", id="resume")
        return [BACK, *self.KEYS, resume, Key("F5", f"Start the {self.NOUN}", "start", primary=True)]

    async def introduce(self) -> None:
        """Each time that the screen comes to the front."""
        raise NotImplementedError

    def agreed(self) -> U:
        """The match's set-up. Raises the reason if these terms make no match."""
        raise NotImplementedError

    def table_for(self, kept: KeptMatch[U, S, M, E]) -> BoothScreen:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.call_next(self._take_stock)

    async def _take_stock(self) -> None:
        """Keys wait behind this, so F5 never meets half a form."""
        self._put_aside = None
        with self.explaining():
            await self.introduce()
        with self.explaining(f"The last {self.NOUN} cannot be resumed"):
            self._put_aside = KeptMatch.resume(self.booth, self.RULES)
        self.query_one("#resume").display = self._put_aside is not None

    def scanned(self, scan: Scan) -> None:
        self.tell(Notice(Tone.WARNING, f"The {self.NOUN} has not started", "Press F5, then scan that card again."))

    def action_start(self) -> None:
        def begin(yes: bool | None) -> None:
            if yes:
                self.app.push_screen(self.table_for(KeptMatch(self.booth, match)))

        with self.explaining(f"The {self.NOUN} cannot start"):
            match = Match(self.RULES, self.agreed())
            if self._put_aside and self.ASKS_BEFORE_REPLACING:
                detail = f"The {self.NOUN} that was put aside can then no longer be resumed."
                self.app.push_screen(Question(f"Start a new {self.NOUN}?", detail, "Start it", yes_key="F8"), begin)
            else:
                begin(True)

    def action_resume(self) -> None:
        if self._put_aside:
            self.app.push_screen(self.table_for(self._put_aside))
