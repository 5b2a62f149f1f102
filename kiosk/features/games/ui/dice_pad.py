"""Entering the players' own dice. No scan ever does."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message

from engine.games.bots import FACES
from engine.games.game import Roll, Rolled
from kiosk.ui.palette import INK, MUTED, PAPER
from kiosk.ui.widgets.digit_pad import DigitPad

LABEL_WIDTH, FACE_WIDTH = 12, 4


class DicePad(DigitPad, can_focus=True):
    """The pad takes the players' own dice: typed, clicked, or picked with ← → and F5."""

    DEFAULT_CSS = "DicePad { height: 1; width: 40; text-wrap: nowrap; display: none; }"
    BINDINGS = [("left", "step(-1)"), ("right", "step(1)"), ("f5", "enter")]

    @dataclass
    class Thrown(Message):
        """A player entered all the dice that were asked for."""

        move: Rolled

    def __init__(self) -> None:
        super().__init__()
        self._asked: Roll | None = None
        self._faces: list[int] = []
        self._face = FACES[0]

    def ask(self, asked: Roll | None) -> None:
        self._asked, self._faces = asked, []
        self.display = asked is not None
        if asked:
            self.focus()
        self.refresh()

    def take_back(self) -> bool:
        """Drops the last die of a roll that is half entered. False if there is none."""
        if not (self._asked and self._faces):
            return False
        self._faces.pop()
        self.refresh()
        return True

    def take_digits(self, typed: str) -> bool:
        faces = [int(digit) if digit.isdecimal() else 0 for digit in typed if digit not in " +,"]
        if not (self._asked and 0 < len(faces) <= self._asked.dice - len(self._faces) and set(faces) <= set(FACES)):
            return False
        for face in faces:
            self._face = face
            self.action_enter()
        return True

    def render(self) -> Content:
        so_far = " + ".join([*map(str, self._faces), "?"])
        faces = [(f" {face} ", f"bold {INK} on {PAPER if face == self._face else MUTED}") for face in FACES]
        return Content(f"Dice {so_far}".ljust(LABEL_WIDTH)) + Content(" ").join(Content.styled(*f) for f in faces)

    def action_step(self, by: int) -> None:
        self._face = FACES[(self._face - 1 + by) % len(FACES)]
        self.refresh()

    def action_enter(self) -> None:
        if self._asked:
            self._faces.append(self._face)
            self.refresh()
            if len(self._faces) == self._asked.dice:
                self._throw(Rolled(tuple(self._faces)))

    def on_click(self, click: events.Click) -> None:
        if (face := (click.x - LABEL_WIDTH) // FACE_WIDTH + 1) in FACES:
            self._face = face
            self.action_enter()

    def _throw(self, move: Rolled) -> None:
        self._asked = None
        self.post_message(self.Thrown(move))
