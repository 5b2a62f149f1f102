"""Which column of a card list holds which field of its cards."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.cards import CardSet
from engine.catalog.grid import column_letters
from engine.cells import spelling
from engine.errors import BoothError
from engine.words import clean_line, shorten

COMMON_FIELDS = ("copies", "art", "text", "code", "batch", "id")
# These mean the field and nothing else, so two of them in one list are an error.
SAME_NAMES = {
    "name": ("card name",),
    "points": ("point", "pts"),
    "copies": ("copy", "count", "qty", "quantity", "number of copies"),
    "art": ("image", "picture", "artwork"),
    "code": ("qr", "qr code"),
}
# These often mean the field, and are taken for it only where no better name is there. The likeliest comes first.
USUAL_NAMES = {
    "name": ("title", "card title", "character", "character name"),
    "team": ("faction", "side", "allegiance", "alignment"),
    "symbol": ("rps", "rock paper scissors"),
    "points": ("point value", "value", "card value", "worth", "score"),
    "copies": ("amount", "card count", "print count", "print run", "number of cards", "how many"),
    "text": ("card text", "flavor text", "flavour text", "flavor", "flavour", "description"),
    "rarity": ("tier",),
    "artist": ("illustrator", "art by", "drawn by", "art credit"),
    "id": ("card id", "design id"),
    "batch": ("label", "where", "goes to", "handed out", "handed out at", "location", "destination"),
}

# The organiser's own word on a field: its column's heading, or "" where the list has none.
Chosen = Mapping[str, str]


def fields_of(cards: CardSet[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*cards.required, *COMMON_FIELDS, *cards.optional)))


def heading(cells: Sequence[str], place: int) -> str:
    """What a column is called, in a message and in `Chosen`."""
    return clean_line(cells[place]) or f"column {column_letters(place)}"


class Headings:
    """Knows which field a heading stands for, in one game's lists."""

    def __init__(self, cards: CardSet[Any], chosen: Chosen) -> None:
        fields = {spelling(field): field for field in fields_of(cards)}
        for name in chosen:
            if spelling(name) not in fields:
                known = ", ".join(fields.values())
                raise BoothError(f"{cards.title} has no field '{shorten(clean_line(name))}'. Choose from: {known}.")
        self.chosen = {fields[spelling(name)]: clean_line(text) for name, text in chosen.items()}
        self._meanings: dict[str, tuple[str, int]] = {}  # by spelling: the field, and how far down its names this is
        for field in fields.values():
            for rank, name in enumerate(USUAL_NAMES.get(field, ()), 1):
                self._meanings[spelling(name)] = field, rank
        for field in fields.values():
            for name in (field, *SAME_NAMES.get(field, ())):
                self._meanings[spelling(name)] = field, 0

    def meaning(self, cell: str) -> str | None:
        return self._meanings.get(spelling(cell), (None, 0))[0]

    def is_a_guess(self, cell: str, field: str) -> bool:
        """Whether the heading was taken for the field only because it usually means that."""
        return field not in self.chosen and self._meanings[spelling(cell)][1] > 0

    def match(self, cells: Sequence[str]) -> dict[int, str]:
        """The field at each place, if `cells` are the header. A field is there twice if two columns tie for it."""
        columns: dict[int, str] = {}
        for field, text in self.chosen.items():
            if text:
                columns |= dict.fromkeys(_places_called(cells, text), field)
        named = {
            place: found
            for place, cell in enumerate(cells)
            if cell and place not in columns and (found := self._meanings.get(spelling(cell)))
        }
        best: dict[str, int] = {}
        for field, rank in named.values():
            best[field] = min(rank, best.get(field, rank))
        for place, (field, rank) in named.items():
            if field not in self.chosen and rank == best[field]:
                columns[place] = field
        return dict(sorted(columns.items()))


def _places_called(cells: Sequence[str], text: str) -> list[int]:
    """Find columns by the exact heading, else by its letters and digits, else by a place such as 'column E'."""
    places = range(len(cells))
    return (
        [at for at in places if clean_line(cells[at]) == text]
        or [at for at in places if cells[at] and spelling(cells[at]) == spelling(text) != ""]
        or [at for at in places if f"column {column_letters(at)}".casefold() == text.casefold()]
    )
