"""Each team and Confirm: the only scans that act as commands, so that a desk can run from the reader alone."""

import hashlib
from enum import StrEnum

from engine import codes

LENGTH = 15  # one short of a card's code, so that neither is ever taken for the other


class Command(StrEnum):
    """The key that a command card stands in for."""

    HEROES = "heroes"
    VILLAINS = "villains"
    CONFIRM = "confirm"


def command_code(event_id: str, command: Command) -> str:
    """Derive a command's code from the event's random id. Printed cards outlive releases, so this never changes."""
    digest = hashlib.sha256(f"cardbooth command 1 {event_id} {command}".encode()).digest()
    return "".join(codes.LETTERS[byte % len(codes.LETTERS)] for byte in digest[:LENGTH])


def command_codes(event_id: str) -> list[str]:
    return [command_code(event_id, command) for command in Command]
