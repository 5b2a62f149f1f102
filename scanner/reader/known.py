"""What the decoder is told about an event's codes."""

from collections.abc import Collection
from typing import Protocol


class KnownCodes(Protocol):
    """The codes that a scan may be. Most have check letters, and a card's own code has none."""

    letters: str  # of checked codes and of commands, in capitals
    length: int  # of a checked code

    @property
    def commands(self) -> Collection[str]: ...
    @property
    def any_own(self) -> bool: ...

    def checks_out(self, code: str) -> bool: ...
    def has(self, code: str) -> bool: ...

    def own(self, text: str) -> str | None:
        """Return the own code that this is, in any letter case."""

    def own_starting(self, text: str) -> list[str]:
        """Return a few of the own codes that start so, or are it."""
