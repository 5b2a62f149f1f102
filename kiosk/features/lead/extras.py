"""Points that no scanned card stands behind: bonuses, and counts by value."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import MAX_POINTS, Team
from engine.cells import parse_whole
from engine.errors import BoothError
from engine.tally.entries import Extra
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth
from kiosk.core.corrections import checked_reason

MOST_POINTS, MOST_CARDS = 10**9, 10**6
_PILE = re.compile(r"(\d+) ?(?:cards? )?(?:[x×*]|of) ?(\d+)", re.IGNORECASE)


class ValuePile(NamedTuple):
    """A number of cards that have the same value."""

    cards: int
    value: int


def read_number(text: str, low: int, high: int) -> int:
    if not text.strip():
        raise BoothError(f"Give a whole number from {low:,} to {high:,}.")
    try:
        return parse_whole(text, low, high)
    except ValueError as error:
        raise BoothError(f"{error}.") from None


def read_piles(text: str) -> list[ValuePile]:
    """Parse piles such as '3x5, 2x10'."""
    text = clean_line(text)
    stray = _PILE.sub("", text).strip(" ,;+")
    if stray or not _PILE.search(text):
        cause = f"'{shorten(text)}' is not a list of piles. " if stray else ""
        raise BoothError(f"{cause}Write cards x value for each: 3x5 2x10 is three cards of 5 and two of 10.")
    return [
        ValuePile(read_number(n, 1, MOST_CARDS), read_number(value, 0, MAX_POINTS)) for n, value in _PILE.findall(text)
    ]


def give_bonus(booth: Booth, team: Team, points: int, reason: str) -> str:
    """Returns the id to undo or move it by."""
    if not 0 < points <= MOST_POINTS:
        raise BoothError(f"A bonus is from 1 to {MOST_POINTS:,} points.")
    return booth.record(Extra(source="bonus", team=team, points=points, reason=_needed(reason))).id


def count_by_value(booth: Booth, team: Team, piles: Sequence[ValuePile], reason: str) -> str:
    cards, points = sum(pile.cards for pile in piles), sum(pile.cards * pile.value for pile in piles)
    if not 0 < cards <= MOST_CARDS or points > MOST_POINTS:
        raise BoothError(
            f"One count holds 1 to {MOST_CARDS:,} cards and up to {MOST_POINTS:,} points. Check the piles."
        )
    payload = Extra(
        source="by_value", team=team, points=points, cards=cards, piles=tuple(piles), reason=_needed(reason)
    )
    return booth.record(payload).id


def _needed(reason: str) -> str:
    if not (text := checked_reason(reason)):
        raise BoothError("Give a reason: no scanned card stands behind these points.")
    return text
