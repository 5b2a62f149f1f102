"""Asking before a player gives up."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.widgets import Static

from engine.games.game import Seat
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key, KeyButton

SEAT_CAPS = ("F2", "F4")  # of two people. F6 would have to be one of them, and could concede for the wrong one


class ConcedeDialog(Dialog[Seat]):
    """Asks whether a player concedes and, of two people, which."""

    WIDE = False
    DEFAULT_CSS = "ConcedeDialog .dialog > KeyButton.-style-default { width: 1fr; margin: 1 1 0 0; }"

    def __init__(self, people: Mapping[Seat, str]) -> None:
        super().__init__("Concede the game?" if len(people) == 1 else "Who concedes?")
        self._people = people

    def keys(self) -> list[Key]:
        keys = [GO_BACK, Key("F5", "Play on", "close", primary=True)]
        for cap, (seat, name) in zip(SEAT_CAPS, self._people.items(), strict=False):
            if len(self._people) == 1:
                keys.append(Key("F6", "Concede", f"concede({seat.value})"))
            else:  # a pass's name is too long for the row
                keys.append(Key(cap, f"{name} concedes", f"concede({seat.value})", in_row=False))
        return keys

    def body(self) -> ComposeResult:
        winner = "The kiosk" if len(self._people) == 1 else "The other player"
        yield Static(f"{winner} wins at once. That cannot be undone.")
        yield from (KeyButton(key) for key in self.keys() if not key.in_row)

    def action_concede(self, seat: int) -> None:
        self.answer(Seat(seat))
