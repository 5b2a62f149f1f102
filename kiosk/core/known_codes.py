"""The codes that the reader's decoder looks for."""

from collections.abc import Collection

from engine import codes
from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.logs import traced


class EventCodes:
    """An event's cards, passes and command cards.

    If the disk fails, no card is known. The screen that is handed the scan then says what is wrong.
    """

    letters = codes.LETTERS
    length = codes.LENGTH

    def __init__(self, booth: Booth | None, commands: Collection[str] = ()) -> None:
        self.commands = commands
        self._booth = booth
        self._any_own = False
        self._asked_at = -1  # the log's length

    @property
    def any_own(self) -> bool:
        """Most events have none, and finding that out reads every card."""
        with traced(BoothError):
            if self._booth and not self._any_own and (length := self._booth.log.length()) != self._asked_at:
                self._any_own, self._asked_at = bool(self._booth.ledger.own_codes_starting("", 1)), length
        return self._any_own

    def checks_out(self, code: str) -> bool:
        return code[0] == codes.LETTERS[codes.FORMAT] and codes.checks_out(code)

    def has(self, code: str) -> bool:
        with traced(BoothError):
            return self._booth is not None and bool(self._booth.ledger.card(code) or self._booth.passes.find(code))
        return False

    def own(self, text: str) -> str | None:
        with traced(BoothError):
            card = self._booth.ledger.card(text) if self._booth else None
            return card.code if card and card.own_code else None
        return None

    def own_starting(self, text: str) -> list[str]:
        with traced(BoothError):
            return self._booth.ledger.own_codes_starting(text, 5) if self._booth else []
        return []
