"""What comes before any game: showing passes and agreeing its terms, or resuming the match that was put aside."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from textual import on
from textual.content import Content
from textual.widgets import Static

from engine.cards import Card
from engine.games.game import E, M, Rules, S, Seat, U
from engine.games.levels import Level
from engine.games.match import Lineup, Match
from engine.tally.ladder import Pass
from kiosk.core.notices import Notice, Tone
from kiosk.core.samples import sample_passes
from kiosk.features.games.halves import Halves, Lying
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.seating import Seated, line_up, reseat, seat_pass
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import BACK, Key, KeyButton
from kiosk.ui.kiosk import kiosk_of
from kiosk.ui.palette import MUTED
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Picker
from scanner.scans import Look, Scan, Sighting

OWN_DICE = [Choice("The kiosk's", "it rolls everything", False), Choice("Our own", "enter each roll", True)]
LEVELS = [Choice("Novice", "for a first game", Level.NOVICE), Choice("Expert", "it thinks ahead", Level.EXPERT)]
HOW_TO_PLAY = Key("F1", "How to play", "help", id="how")
PASS_REFUSED = "That pass was not used"


class PassLines(Static):
    """Names the players whose passes were shown."""

    DEFAULT_CSS = """
    PassLines { width: 78; height: 2; margin-bottom: 1; padding-left: 2; display: none; text-wrap: nowrap; }
    """

    def show(self, people: Mapping[Seat, str], seated: Seated) -> None:
        lines = []
        for seat, label in people.items():
            name = "Show a pass, or play without", MUTED
            if player := seated.get(seat):
                name = player.name, f"bold {kiosk_of(self).teams[player.team].text}"
            lines.append(Content.assemble((label.ljust(Picker.LABEL_WIDTH - 1), "bold"), name))
        self.update(Content("\n").join(lines))


class TermsScreen(BoothScreen, Generic[U, S, M, E]):
    """Lets players start a match, or resume the one that was put aside. Its body has `PassLines`."""

    RULES: Rules[U, S, M, E]
    NOUN: ClassVar[str]  # what its players call one match
    WITHOUT_PASSES: ClassVar[str] = "The result will not be on the TV."
    KEYS = [HOW_TO_PLAY]
    DEFAULT_CSS = """
    TermsScreen #terms { height: 1fr; align: center middle; }
    TermsScreen Picker { width: 78; }
    """

    _put_aside: KeptMatch[U, S, M, E] | None = None
    _shown: Seated = {}

    def keys(self) -> list[Key]:
        no_passes = Key("F7", "No passes", "no_passes", id="no-passes")
        resume = Key("F6", "Resume", "resume", id="resume")
        return [
            BACK,
            *self.KEYS,
            no_passes,
            resume,
            Key("F5", f"Start the {self.NOUN}", "start", primary=True, id="start"),
        ]

    # What each game supplies

    async def introduce(self) -> None:
        """Each time that the screen comes to the front."""
        raise NotImplementedError

    def agreed(self) -> U:
        """The match's set-up. Raises the reason if these terms make no match."""
        raise NotImplementedError

    def table_for(self, kept: KeptMatch[U, S, M, E]) -> BoothScreen:
        raise NotImplementedError

    def people(self) -> Mapping[Seat, str]:
        """The seats that the kiosk does not play, by what they are called."""
        return {seat: f"Player {seat}" for seat in Seat}

    def lineup(self) -> Lineup:
        return Lineup()

    def asks_before_replacing(self, put_aside: Match[U, S, M, E]) -> bool:
        return True

    def pass_seated(self, seat: Seat, player: Pass) -> str:
        """Returns what to do next."""
        if len(self.seated) < len(self.people()):
            return f"F5 starts the {self.NOUN}. If a second person plays, show their pass first."
        return f"F5 starts the {self.NOUN}."

    # Passes

    @property
    def seated(self) -> Seated:
        return reseat(self._shown, list(self.people()))

    def scanned(self, scan: Scan) -> None:
        with self.explaining(PASS_REFUSED):
            if self.booth.passes.find(scan.text):
                self._welcome(scan.text, Seat.FIRST)
            else:
                headline = f"The {self.NOUN} has not started"
                self.tell(Notice(Tone.WARNING, headline, "Press F5, then scan that card again."))

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        for sighting in fresh:
            self.kiosk.presence.take(sighting.text)  # a card is news again to the table
            with self.explaining(PASS_REFUSED):
                if self.booth.passes.find(sighting.text):
                    halves = Halves[Lying](self.booth.laptop, self.kiosk.presence)
                    self._welcome(sighting.text, halves.seat_of(look, sighting))

    def sample_cards(self) -> Sequence[Card | Pass]:
        return sample_passes(self.booth, len(self.people()))

    def action_no_passes(self) -> None:
        self._shown = {}
        self.show_people()
        self.tell(Notice(Tone.NEUTRAL, "No passes", self.WITHOUT_PASSES))

    @on(Picker.Changed)
    def _terms_changed(self) -> None:
        self.show_people()

    def show_people(self) -> None:
        for lines in self.query(PassLines):
            lines.show(self.people(), self.seated)
            lines.display = self.booth.passes.count() > 0
        self.query_one("#no-passes").display = bool(self._shown)
        resume = "Resume" if self._shown else f"Resume the last {self.NOUN}"  # 80 columns do not hold both
        self.query_one("#resume", KeyButton).relabel(resume)

    def _welcome(self, text: str, side: Seat) -> None:
        player, people = self.booth.require_pass(text), self.people()
        self._shown = seat_pass(self.seated, player, side, list(people))
        self.show_people()
        seat = next(seat for seat, each in self._shown.items() if each == player)
        self.tell(Notice(Tone.GOOD, f"√ {people[seat]} is {player.name}", self.pass_seated(seat, player)))

    # Starting

    def on_screen_resume(self) -> None:
        self.call_next(self._take_stock)

    async def _take_stock(self) -> None:
        """Keys wait behind this, so F5 never meets half a form."""
        self._put_aside = None
        with self.explaining():
            await self.introduce()
        self.show_people()
        with self.explaining(f"The last {self.NOUN} cannot be resumed"):
            self._put_aside = KeptMatch.resume(self.booth, self.RULES)
        self.query_one("#resume").display = self._put_aside is not None

    def action_start(self) -> None:
        def begin(_: bool) -> None:
            self._open_table(KeptMatch(self.booth, match))

        with self.explaining(f"The {self.NOUN} cannot start"):
            match = Match(self.RULES, self.agreed(), lineup=self.lineup())
            if self._put_aside and self.asks_before_replacing(self._put_aside.match):
                detail = f"The {self.NOUN} that was put aside can then no longer be resumed."
                self.ask(Question(f"Start a new {self.NOUN}?", detail, "Start it", "Keep the old one"), begin)
            else:
                begin(True)

    def action_resume(self) -> None:
        if self._put_aside:
            self._open_table(self._put_aside)

    def _open_table(self, kept: KeptMatch[U, S, M, E]) -> None:
        self._shown = {}  # or the next players would play under these names
        self.app.push_screen(self.table_for(kept))


class TableTermsScreen(TermsScreen[U, S, M, E]):
    """Opens on Play now: a short game against the kiosk, with cards on screen. Every other game is behind Options.

    Its body has a `#welcome` with `PassLines`, and the form in `#terms`, which also has a `level_picker`.
    """

    STARTS_AT_ONCE: ClassVar[bool] = False
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    TableTermsScreen {
        #welcome { height: 1fr; align: center middle; }
        #pitch { width: 100%; text-align: center; }
        #welcome PassLines { width: 100%; height: 1; margin: 0; padding: 0; text-align: center; }
        #terms, &.options #welcome, &.options #options { display: none; }
        &.options #terms { display: block; }
    }
    """

    _level: Picker[Level] | None = None
    _was_in_front = False

    def keys(self) -> list[Key]:
        *others, resume, start = super().keys()
        return [*others, Key("F2", "Options", "options", id="options"), resume, start]

    # What each game also supplies

    def play_now(self) -> U:
        """The set-up of a short game against the kiosk, with cards on screen."""
        raise NotImplementedError

    def chosen(self) -> U:
        """The set-up that the options give. Raises the reason if they make no match."""
        raise NotImplementedError

    def chosen_people(self) -> Mapping[Seat, str]:
        raise NotImplementedError

    def needs_no_cards(self, setup: U) -> bool:
        """Whether one person plays it against the kiosk, with no printed cards."""
        raise NotImplementedError

    def describe(self) -> None:
        """Say in the banner what F5 would start."""
        raise NotImplementedError

    # The options

    @property
    def options_open(self) -> bool:
        return self.has_class("options")

    def action_options(self) -> None:
        if not self.options_open:
            self._switch(options=True)

    def action_back(self) -> None:
        if self.options_open:
            self._switch(options=False)
        else:
            super().action_back()

    def _switch(self, *, options: bool) -> None:
        self.set_class(options, "options")
        self.show_people()
        self.set_focus(next(iter(self.query(Picker)), None) if options else None)
        self.describe()

    def level_picker(self) -> Picker[Level]:
        """A new one, for a form that is laid out afresh. What was picked stays picked."""
        self._level = Picker("Kiosk's level", LEVELS, self._level.value if self._level else None)
        return self._level

    def show_people(self) -> None:
        super().show_people()
        self.query_one("#terms").disabled = not self.options_open  # so that the arrow keys change nothing unseen
        self.query_one("#start", KeyButton).relabel(f"Start the {self.NOUN}" if self.options_open else "Play now")
        if self._level:
            self._level.visible = self._against_kiosk

    # Starting

    async def _take_stock(self) -> None:
        await super()._take_stock()
        first, self._was_in_front = not self._was_in_front, True
        if first and self.STARTS_AT_ONCE:
            self.action_start()

    def people(self) -> Mapping[Seat, str]:
        return self.chosen_people() if self.options_open else {Seat.FIRST: "The player"}

    def agreed(self) -> U:
        return self.chosen() if self.options_open else self.play_now()

    def lineup(self) -> Lineup:
        level = self._level.value if self._level and self.options_open and self._against_kiosk else Level.NOVICE
        return line_up(self.booth, self.RULES.game, self.seated, list(self.people()), level)

    def asks_before_replacing(self, put_aside: Match[U, S, M, E]) -> bool:
        """Passers-by leave games unfinished all day, and the next one must not be asked about each."""
        return self.options_open or bool(put_aside.lineup.players) or not self.needs_no_cards(put_aside.setup)

    def pass_seated(self, seat: Seat, player: Pass) -> str:
        if self.options_open:
            return super().pass_seated(seat, player)
        return "F5 plays the kiosk. For two players, press F2 and then show the other pass."

    @property
    def _against_kiosk(self) -> bool:
        return len(self.people()) < len(Seat)
