"""Finds the codes that players must not see."""

import re
from collections import deque
from collections.abc import Iterator

from engine.codes import LETTERS
from engine.errors import BoothError
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth

REMEMBERED = 100  # scans that a message might still quote
# Half of a grouped code is enough, since a line may end in the middle of one.
_OURS = re.compile(rf"[{LETTERS}]{{12,}}|\b[{LETTERS}]{{4}}(?:[ -][{LETTERS}]{{4}})+\b", re.IGNORECASE)
SHORTEST_OWN = 5  # characters. A card's own code can be anything, and a shorter one could as well be a score.
_WORD = re.compile(rf"\w[^\s'\"]{{{SHORTEST_OWN - 2},}}\w")


class CodeFinder:
    """Finds the codes in a line of text. With no event open, it knows them only by their shape."""

    def __init__(self, booth: Booth | None) -> None:
        self._booth = booth
        self._heard: deque[str] = deque(maxlen=REMEMBERED)

    def hear(self, scan: str) -> None:
        """A refusal may quote it, and it may be a card of a batch that has not reached this laptop."""
        text = shorten(clean_line(scan))
        quotable = text if len(text) >= SHORTEST_OWN and self._is_card(scan) else f"'{text}'"
        if quotable not in self._heard:
            self._heard.append(quotable)

    def spans(self, line: str) -> Iterator[range]:
        yield from (range(*found.span()) for found in _OURS.finditer(line))
        yield from (range(*word.span()) for word in _WORD.finditer(line) if self._is_card(word[0]))
        for text in self._heard:
            if text in line:
                yield from (range(*found.span()) for found in re.finditer(re.escape(text), line))

    def _is_card(self, word: str) -> bool:
        try:
            return self._booth is not None and self._booth.ledger.card(word) is not None
        except BoothError:  # drawing must go on when the disk fails
            return False
