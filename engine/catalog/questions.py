"""What a header leaves open, for the organiser to answer before any card is made."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import ValidationError

from engine.cards import LOOK_COLUMNS
from engine.catalog.columns import fields_of
from engine.catalog.grid import shown
from engine.catalog.header import Header
from engine.cells import spelling
from engine.words import clean_line, shorten

COLUMNS_TRIED = 50
USUAL_BATCHES = 5
QUANTITY = re.compile(r"[x×]? ?\d{1,3}([ ,.']?\d{3})?([.,]0+)? ?([x×]|copies|cards|pcs)?", re.IGNORECASE)
NUMBERING = ("", "id", "no", "nr", "cardid", "cardno", "cardnumber", "index", "row")  # headings, as `spelling` has them


@dataclass(frozen=True)
class ColumnQuestion:
    """Asks which column holds a field. `likely` is the place of one that may."""

    field: str
    cause: str
    likely: int | None = None
    doubtful: bool = False  # many a column would suit as well, so it is asked about and never assumed


def questions(header: Header) -> list[ColumnQuestion]:
    found = (_question(header, field) for field in fields_of(header.cards))
    return [question for question in found if question]


def examples(header: Header, place: int, most: int = 3) -> str:
    return ", ".join(shorten(clean_line(shown(value)), 20) for value in header.first_values(place)[:most])


def _question(header: Header, field: str) -> ColumnQuestion | None:
    places = [place for place, held in header.columns.items() if held == field]
    chosen = header.headings.chosen.get(field)
    if field == "id" and not chosen:  # a list reads the same without one
        return None
    if len(places) > 1:
        twice = " and ".join(f"'{shorten(header.heading(place))}'" for place in places[:2])
        return ColumnQuestion(field, f"The column '{field}' is there twice, as {twice}.")
    if places and field == "batch" and _may_be_no_destination(header, places[0]):
        holds = f"'{shorten(header.heading(places[0]))}' holds {examples(header, places[0])}"
        return ColumnQuestion(
            field, f"{holds}. Is that where the cards go, each as a batch of its own?", places[0], doubtful=True
        )
    if places:
        return None
    if chosen:
        return ColumnQuestion(field, f"There is no column '{shorten(chosen)}' left to use for '{field}'.")
    required = field in header.cards.required
    if chosen == "" and not required:
        return None
    for place in _spare_columns(header):
        if _misspells(header.heading(place), field):
            return ColumnQuestion(field, f"'{shorten(header.heading(place))}' looks like '{field}'.", place)
    if required:
        for place in _spare_columns(header):
            if _suits(header, place, field):
                holds = f"'{shorten(header.heading(place))}' holds {examples(header, place)}"
                numbers = all(QUANTITY.fullmatch(value.strip()) for value in header.first_values(place))
                return ColumnQuestion(
                    field, f"The column '{field}' is missing. {holds}, so it may be that.", place, numbers
                )
        return ColumnQuestion(field, f"The column '{field}' is missing.")
    # A card with a code of its own has one copy.
    if field == "copies" and header.place_of("code") is None:
        for place in _spare_columns(header):
            if _holds_quantities(header, place):
                holds = f"'{shorten(header.heading(place))}' holds {examples(header, place)}"
                return ColumnQuestion(
                    field, f"There is no column 'copies', and {holds}. Are those the copies?", place, doubtful=True
                )
    return None


def _may_be_no_destination(header: Header, place: int) -> bool:
    """A 'Location' that differs from row to row is more likely where the character lives."""
    values = header.first_values(place)
    many = len(set(values)) > max(USUAL_BATCHES, len(values) // 2)
    return many and header.headings.is_a_guess(header.cells[place], "batch")


def _spare_columns(header: Header) -> Iterator[int]:
    """The unused ones, but for those whose heading already says what they are."""
    return (place for place in header.unused[:COLUMNS_TRIED] if not header.headings.meaning(header.cells[place]))


def _misspells(heading: str, field: str) -> bool:
    """A misspelt column would otherwise be dropped, and 'copeis' would print one of each card."""
    if field in (*LOOK_COLUMNS, "batch"):  # 'Match' and 'Patch' are words of their own
        return False
    return bool(difflib.get_close_matches(spelling(heading)[:100], [field], cutoff=0.8))


def _suits(header: Header, place: int, field: str) -> bool:
    """Whether the game would take each of the column's first values for the field."""
    values = header.first_values(place)
    if field == "name":
        return bool(values) and not any(QUANTITY.fullmatch(value.strip()) for value in values)
    for row in header.first_rows:
        cells = {held: row[at] for at, held in (header.columns | {place: field}).items() if at < len(row) and row[at]}
        try:
            header.cards.designs.validate_python(cells)
        except ValidationError as failed:
            if field in cells and any(field in error["loc"] for error in failed.errors()):
                return False
    return bool(values)


def _holds_quantities(header: Header, place: int) -> bool:
    values = [clean_line(value) for value in header.first_values(place)]
    quantities = [value for value in values if QUANTITY.fullmatch(value)]
    if 2 * len(quantities) < len(values) or set(quantities) <= {"1"}:
        return False
    if header.cells[place] and spelling(header.cells[place]) in NUMBERING:
        return len(set(values)) < len(values)
    return len(values) < 4 or values != [str(number) for number in range(1, len(values) + 1)]
