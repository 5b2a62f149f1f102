"""What the screen of every game with dice and a bot does: pace the kiosk, take dice, and undo."""

from typing import Any

from textual.timer import Timer

from kiosk.features.games.referee import Referee
from kiosk.features.games.ui.dice_pad import DicePad
from kiosk.ui.dialogs import Question
from kiosk.ui.screen import BoothScreen


class TableScreen(BoothScreen):
    """A table screen shows a refereed match. Its body has one `DicePad`."""

    AUTO_FOCUS = ""

    referee: Referee[Any, Any, Any, Any]  # each game's screen narrows it
    _kiosk_timer: Timer | None = None

    def moved(self) -> None:
        """Shows the match after a roll, or a move of the kiosk's."""
        raise NotImplementedError

    def take_back(self) -> None:
        """Undoes the last move and says so. Raises the reason why it stands."""
        raise NotImplementedError

    def await_kiosk(self, seconds: float) -> None:
        """If the kiosk is next, it moves after this pause, so that a person can follow."""
        if self._kiosk_timer:
            self._kiosk_timer.stop()
        if self.referee.kiosk_is_due:
            # It repeats, because the kiosk holds its move while a dialog is in front.
            self._kiosk_timer = self.set_interval(seconds, self.action_move_kiosk)

    def action_move_kiosk(self) -> None:
        if self.is_active and self.referee.kiosk_is_due:
            self.referee.move_kiosk()
            self.moved()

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

        if self.query_one(DicePad).take_back():
            return
        if self.referee.undo_needs_word:
            detail = "That move had a card drawn. Once anybody has looked at the card, the move stands."
            question = Question("Is the new card still unseen?", detail, "Unseen: undo", "It was seen", yes_key="F8")
            self.app.push_screen(question, undo)
        else:
            undo(True)
