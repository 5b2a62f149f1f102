"""What the screen of every game with dice and a bot does, between the first move and the result."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual import events

from engine.errors import BoothError
from engine.games.game import Seat
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.referee import Referee
from kiosk.features.games.summary import Summary
from kiosk.features.games.ui.concede import ConcedeDialog
from kiosk.features.games.ui.dice_pad import DicePad
from kiosk.features.games.ui.hints import Hint, HintLine
from kiosk.features.games.ui.result import ResultScreen
from kiosk.features.games.ui.stages import Hurry, Stage, StagePlayer
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import Key
from kiosk.ui.screen import BoothScreen
from scanner.scans import Look, Scan, Sighting

CONCEDE = Key("F8", "Concede", "concede")
HINTS = Key("Del", "Hints", "hints", in_row=False)
HINTS_ON, HINTS_OFF = "Hints are on. Del hides them.", "Hints are off. Del brings them back."
# These play nothing, so they do their usual job during a wait. Any other key only skips it.
ALWAYS_ACT = {"escape", "f1", "f7", "f8", "f9", "f12", "delete", "backspace", "ctrl+q"}
PLAY = "f5"  # the key that a player's finger is on, so the one that gets drummed
AFTER_DIALOG = 0.8  # seconds before the game goes on
ONE_PRESS = 0.2  # seconds within which characters are taken for a reader's, and skip only one wait between them


class TableScreen(BoothScreen):
    """A table screen shows a refereed match. Its body has one `DicePad`, and may have a `HintLine`.

    A game calls `present` after every change to the match. The table then moves the kiosk, hints, or shows the result.
    """

    AUTO_FOCUS = ""
    USUAL_KEYS = [*BoothScreen.USUAL_KEYS, CONCEDE, HINTS]

    referee: Referee[Any, Any, Any, Any]  # each game's screen narrows it

    def __init__(self, kept: KeptMatch[Any, Any, Any, Any] | None = None) -> None:
        super().__init__()
        self._stages = StagePlayer(self, self._go_on)
        self._hurry = Hurry()
        self._pondered: object = None  # the state that the kiosk last began to think about
        self._thought: tuple[object, object] | None = None  # a state, and the kiosk's move in it
        self._result_shown = False
        self._typed_at = float("-inf")
        self._typed_in_wait = False

    # What each game supplies

    def moved(self) -> None:
        """Presents the match after a roll, or a move of the kiosk's."""
        raise NotImplementedError

    def take_back(self) -> None:
        """Undoes the last move and says so. Raises the reason why it stands."""
        raise NotImplementedError

    def card_scanned(self, scan: Scan) -> None:
        raise NotImplementedError

    def summary(self) -> Summary:
        """Sum up a match that has ended, by its rules or by a concession."""
        raise NotImplementedError

    def hint(self) -> Hint | None:
        """Advise the person who is due, from nothing but what that person can see."""
        return None

    def hints_switched(self) -> None:
        """A game that also marks the suggested card or square draws it again here."""

    @property
    def may_recount(self) -> bool:
        """Whether a count of printed cards can be corrected now. A wrong one may have ended the match."""
        return False

    def recount(self) -> None:
        raise NotImplementedError

    # Stages

    @property
    def presenting(self) -> bool:
        """Whether stages are still to come, so that the picture is behind the referee."""
        return self._stages.has_more

    def present(self, *stages: Stage) -> None:
        """The last stage's wait comes before the kiosk's move or the result. A person is not kept waiting."""
        self._result_shown = False
        self._stages.play(stages, wait_after_last=not self.referee.person_is_due)
        self._think()
        if self._stages.playing:
            self.capture_mouse()  # so that a click skips the wait, and presses nothing
            self.show_hint()

    def finish_stages(self) -> None:
        self._stages.finish()

    def on_key(self, key: events.Key) -> None:
        if key.key in ALWAYS_ACT:
            self._stages.finish()
        elif self._stages.playing or self.referee.kiosk_is_due:
            key.stop()
            if key.key == PLAY:
                self._hurry.begin()
            self._stages.skip()
        elif key.key == PLAY and self._hurry.takes_press():
            key.stop()
            self.kiosk.hint("The wait is over. Stop for a moment, and F5 will play.")

    def character_came(self, character: str, at: float) -> bool:
        """Any other than Space or Enter may begin a scan or a die, so the decoder must still get it."""
        alone, self._typed_at = at - self._typed_at > ONE_PRESS, at
        self._typed_in_wait = waiting = self._stages.playing or self.referee.kiosk_is_due
        if alone:
            self._stages.skip()
        return alone and (character == " " or (character == "\r" and waiting))

    def ignores_line(self) -> bool:
        return self._typed_in_wait

    def on_click(self, click: events.Click) -> None:
        if self.app.mouse_captured is self:
            self._stages.skip()

    def scanned(self, scan: Scan) -> None:
        self._stages.finish()
        with self.explaining("That pass was not used"):
            if self.booth.passes.find(scan.text):
                raise BoothError("Passes are shown before the game, with its terms.")
            self.card_scanned(scan)

    def look(self, look: Look, fresh: Sequence[Sighting]) -> None:
        """Players wear their passes, so one in view is no card to refuse."""
        passes = [sighting for sighting in fresh if self.booth.passes.find(sighting.text)]
        for sighting in passes:
            self.kiosk.presence.take(sighting.text)
        super().look(look, [sighting for sighting in fresh if sighting not in passes])

    def on_screen_resume(self) -> None:
        if self._stages.playing:
            self.capture_mouse()
            self._stages.go_on_after(AFTER_DIALOG)
        elif self._pondered is self.referee.state or (self.referee.outcome and not self._result_shown):
            self._stages.play([Stage(self.capture_mouse, AFTER_DIALOG)], wait_after_last=True)

    def _go_on(self) -> None:
        """After the last stage, and again when the kiosk has found its move."""
        referee = self.referee
        if self._stages.playing or self._result_shown or not self.is_active:
            return
        if self.app.mouse_captured is self:
            self.release_mouse()
        if referee.outcome:
            self._show_result()
        elif not referee.kiosk_is_due:
            self.show_hint()
        elif self._thought and self._thought[0] is referee.state:
            referee.play_for_kiosk(self._thought[1])
            self.moved()

    # The kiosk's move

    def _think(self) -> None:
        """The kiosk thinks while the stages play. After an undo its move is for another state, and is never made."""
        state = self.referee.state

        def found(move: object) -> None:
            if state is self._pondered:
                self._thought = state, move
                self._go_on()

        if self.referee.kiosk_is_due and self._pondered is not state:
            self._pondered = state
            self.start_job(self.referee.thinker(), found, partial(self.refuse, headline="The kiosk cannot move"))

    # Hints

    @property
    def hints_on(self) -> bool:
        return self.referee.hints

    def show_hint(self) -> None:
        due = self.hints_on and self.referee.person_is_due and not self.presenting
        for line in self.query(HintLine):
            line.display = self.hints_on
            line.show(self.hint() if due else None)

    def action_hints(self) -> None:
        if self.query_one(DicePad).take_back():  # the same key rubs out a mistyped die
            return
        self.referee.switch_hints()
        self.kiosk.hint(HINTS_ON if self.hints_on else HINTS_OFF)
        self.show_hint()
        self.hints_switched()

    # Dice and undo

    def on_dice_pad_thrown(self, thrown: DicePad.Thrown) -> None:
        with self.explaining():
            self.referee.move(thrown.move)
            self.moved()

    def action_roll(self) -> None:
        if self.referee.dice_due:
            with self.explaining("No second roll"):
                self.referee.roll_for_person()
                self.moved()

    def action_undo(self) -> None:
        def undo(yes: bool | None) -> None:
            if yes:
                with self.explaining("Not taken back"):
                    self.take_back()

        self._stages.finish()
        if self.query_one(DicePad).take_back():
            return
        if self.referee.undo_needs_confirmation:
            detail = "That move had a card drawn. Once anybody has looked at the card, the move stands."
            question = Question("Is the new card still unseen?", detail, "Unseen: undo", "It was seen")
            self.app.push_screen(question, undo)
        else:
            undo(True)

    # The end

    def action_concede(self) -> None:
        def concede(seat: Seat | None) -> None:
            if seat:
                with self.explaining():
                    self.referee.concede(seat)
                    self._stages.play((), wait_after_last=False)

        referee = self.referee
        if not referee.outcome:
            people = {seat: referee.name(seat) for seat in Seat if seat is not referee.kiosk_seat}
            self.app.push_screen(ConcedeDialog(people), concede)

    def _show_result(self) -> None:
        self._result_shown = True
        result = ResultScreen(
            self.HEADING,
            self.referee,
            self.summary(),
            rematch=self._rematch,
            undo=partial(self._reopen, self.action_undo),
            recount=partial(self._reopen, self.recount) if self.may_recount else None,
        )
        self.app.push_screen(result)

    def _reopen(self, correct: Callable[[], None]) -> None:
        """If the result stands after all, it comes back when the table is next in front."""
        self._result_shown = False
        correct()

    def _rematch(self) -> None:
        if self.hints_on:
            self.kiosk.hint(HINTS_OFF)
        self.app.switch_screen(type(self)(self.referee.rematch()))
