"""Correcting the counts of printed cards."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.widgets import Static

from engine.games.game import Seat
from engine.games.powerverse.moves import Recount
from engine.games.powerverse.state import LOCKDOWN, Board
from engine.words import shorten
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker

NAME_WIDTH = 24


class RecountDialog(Dialog[Recount]):
    """Asks how many cards one player really has in hand and in Lockdown."""

    KEYS = [GO_BACK, Key("F5", "Correct it", "correct", primary=True)]

    def __init__(self, board: Board, names: Mapping[Seat, str]) -> None:
        """`names` are of the seats that may be recounted."""
        super().__init__("Does the winner still hold cards?" if board.outcome else "Count the cards on the table")
        self._board, self._names = board, names

    def body(self) -> ComposeResult:
        board = self._board
        players = [Choice(shorten(name, NAME_WIDTH), "", seat) for seat, name in self._names.items()]
        most = max(board.side(seat).cards + board.pile(seat).deck for seat in self._names)
        self._player = Picker("Whose cards", players, board.player)
        self._seat = self._player.value
        self._hand = Picker("In hand", _numbers(most), board.side(self._seat).hand)
        self._lockdown = Picker("In Lockdown", _numbers(LOCKDOWN), board.side(self._seat).lockdown)
        if len(players) > 1:
            yield self._player
        yield from (self._hand, self._lockdown)
        yield Static("Leave out the Director and a card in the arena. Use the arrow keys.", classes="muted")
        yield Static(classes="trouble")

    def on_picker_changed(self) -> None:
        if self._player.value is not self._seat:
            self._seat = self._player.value
            self._hand.pick(self._board.side(self._seat).hand)
            self._lockdown.pick(self._board.side(self._seat).lockdown)
        out = not (self._hand.value or self._lockdown.value or self._board.outcome)
        self.complain("A player with no cards left goes out, and wins." if out else "")

    def action_correct(self) -> None:
        side, hand, lockdown = self._board.side(self._seat), self._hand.value, self._lockdown.value
        self.answer(None if (hand, lockdown) == (side.hand, side.lockdown) else Recount(self._seat, hand, lockdown))


def _numbers(most: int) -> list[Choice[int]]:
    return [Choice(str(number), "", number) for number in range(most + 1)]
