"""Keeps every code that could still be counted out of an export or a report."""

import re
from collections.abc import Iterator

from engine import codes
from engine.store.queries.export import longest_code, spent_keys
from kiosk.core.booth import Booth

WITHHELD = "(withheld)"
# One of our codes, in any grouping. Matches may overlap, since the word before a code can end in its letters.
OUR_CODE = re.compile(rf"(?=((?:[{codes.LETTERS}][\s-]*){{{codes.LENGTH - 1}}}[{codes.LETTERS}]))", re.IGNORECASE)
PIECE = re.compile(r"[^\W_]+|\S")


class LiveCodes:
    """Withholds the codes that a desk would count now. It asks the whole log, since a late undo frees a card."""

    def __init__(self, booth: Booth) -> None:
        self._ledger = booth.ledger
        self._spent = spent_keys(booth.log)
        self._longest = longest_code(booth.log)
        self._texts: dict[str, str] = {}

    def code(self, code: str) -> str:
        return code if codes.key(code) in self._spent else WITHHELD

    def text(self, text: str) -> str:
        """Hide the live codes in what a person typed, which may quote a card."""
        if text not in self._texts:
            safe = text
            for quoted in sorted(self._quoted(text), key=len, reverse=True):
                safe = safe.replace(quoted, WITHHELD)
            self._texts[text] = safe
        return self._texts[text]

    def _quoted(self, text: str) -> Iterator[str]:
        for written in OUR_CODE.findall(text):  # its batch need not have reached this laptop
            if codes.checks_out(written) and codes.key(codes.shaped(written) or "") not in self._spent:
                yield written
        # A card's own code can be any text, with spaces and marks, so every run of words is tried.
        pieces = list(PIECE.finditer(text))
        for number, first in enumerate(pieces):
            for last in pieces[number:]:
                written = text[first.start() : last.end()]
                if len(written) > self._longest:
                    break
                if codes.key(written) not in self._spent and self._ledger.card(written):
                    yield written
