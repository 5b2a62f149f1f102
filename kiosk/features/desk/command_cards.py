"""Heroes, Villains and Confirm: the only scans that act as commands, so that a desk can run from the reader alone."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine import codes
from kiosk.features.desk.counting import Receipt
from kiosk.features.desk.desk import AskAgain, Desk
from kiosk.features.desk.stack import Line
from scanner.camera.presence import Presence
from scanner.scans import Scan, Sighting, Source

LENGTH = 15  # one short of a card's code, so that neither is ever taken for the other


class Command(StrEnum):
    HEROES = "heroes"
    VILLAINS = "villains"
    CONFIRM = "confirm"


@dataclass(frozen=True)
class Withheld:
    """A command card that does nothing just now."""

    next_step: str


def command_code(event_id: str, command: Command) -> str:
    """From the event's random id, which its laptops share. Printed cards outlive releases, so this never changes."""
    digest = hashlib.sha256(f"cardbooth command 1 {event_id} {command}".encode()).digest()
    return "".join(codes.LETTERS[byte % len(codes.LETTERS)] for byte in digest[:LENGTH])


class CommandCards:
    def __init__(self, event_id: str, desk: Desk, presence: Presence) -> None:
        self._commands = {codes.key(command_code(event_id, command)): command for command in Command}
        self._desk = desk
        self._presence = presence
        self._questioned: list[Line] = []

    def read(self, scan: Scan) -> Command | Withheld | None:
        """None for any other scan."""
        if (command := self._commands.get(codes.key(scan.text))) is None:
            return None
        if scan.source not in (Source.SERIAL, Source.WEDGE):
            return Withheld("It works only from a reader. Use F2, F3 or F5.")
        if command is Command.CONFIRM and not self._desk.receipt and (warning := self._warning()):
            return Withheld(warning)
        return command

    def others(self, sightings: Iterable[Sighting]) -> list[Sighting]:
        """Command cards lie on the desk all day, and the camera passes over them."""
        seen = list(sightings)
        self._presence.set_aside(each.text for each in seen if codes.key(each.text) in self._commands)
        return [each for each in seen if codes.key(each.text) not in self._commands]

    def confirm(self) -> Receipt | AskAgain:
        """The desk's own, by key or by card. Once it has asked again about a stack, only the key counts that stack."""
        answer = self._desk.confirm()
        self._questioned = list(self._desk.stack.lines.values()) if isinstance(answer, AskAgain) else []
        return answer

    def _warning(self) -> str | None:
        stack = self._desk.stack
        if stack.suspects:
            return "Nothing is counted yet. Look at the card marked ◎, then press F6."
        if self._desk.unread:
            return "Nothing is counted yet. Move or scan each card marked ?, or press F5."
        if any(stack.lines.get(line.key) is line for line in self._questioned):
            return "Nothing is counted yet. Check the number against the pile, then press F5."
        return None
