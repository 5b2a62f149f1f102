"""Which row of a revised list is which design of its batch.

Rows carry no id, and any field may have changed, so they are paired by the surest evidence first.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from engine import codes
from engine.cards import LOOK_COLUMNS
from engine.catalog.rows import ListRow
from engine.store.queries.holdings import HeldDesign

NOT_TRAITS = ("name", "points", "text", "art", *LOOK_COLUMNS)
MOST_NAMES_COMPARED = 40_000  # pairs of them, which takes under a second


@dataclass(frozen=True)
class _Entrant:
    """A row or a design, as far as pairing looks at it."""

    fields: dict[str, Any]
    copies: int
    place: int

    @property
    def name(self) -> str:
        return str(self.fields["name"]).casefold()

    def without(self, *left_out: str) -> Hashable:
        return repr([item for item in self.fields.items() if item[0] not in left_out])


Clue = Callable[[_Entrant], Hashable]
BY_NAME: list[Clue] = [
    lambda each: (each.without(), each.copies),
    lambda each: each.without(),
    lambda each: (each.name, each.without(*NOT_TRAITS)),
    lambda each: each.name,
]
# A new name is a renaming only if much else has stayed. Otherwise one design has gone, and another has come.
RENAMED: list[Clue] = [
    lambda each: (each.without("name"), each.copies, each.place),
    lambda each: (each.without("name"), each.copies),
    lambda each: (each.without("name"), each.place),
    lambda each: (each.without(*NOT_TRAITS), each.copies, each.place),
]


def pair_up(rows: Sequence[ListRow], designs: Sequence[HeldDesign]) -> list[HeldDesign | None]:
    """Each row's design, or None for a new one."""
    pairing = _Pairing(rows, designs)
    pairing.by_own_code()
    for clue in BY_NAME:
        pairing.by(clue)
    pairing.by_corrected_name()
    pairing.forget_removed_designs()
    for field in ("art", "text"):
        pairing.by_unique(field)
    pairing.by_like_names()
    for clue in RENAMED:
        pairing.by(clue)
    return pairing.found


class _Pairing:
    """Holds the rows and designs that are still unpaired, by their places."""

    def __init__(self, rows: Sequence[ListRow], designs: Sequence[HeldDesign]) -> None:
        self.found: list[HeldDesign | None] = [None] * len(rows)
        self._all_rows = rows
        self._all_designs = sorted(designs, key=lambda design: not design.listed)
        self._rows = {at: _Entrant(row.design.model_dump(mode="json"), row.copies, at) for at, row in enumerate(rows)}
        self._designs = {
            at: _Entrant(design.as_listed, len(design.copies), at) for at, design in enumerate(self._all_designs)
        }

    def by_own_code(self) -> None:
        held = {
            codes.key(card.code): at
            for at, design in enumerate(self._all_designs)
            for card in design.cards
            if card.own_code
        }
        for at, row in enumerate(self._all_rows):
            if row.code and (design := held.get(codes.key(row.code))) in self._designs:
                self._pair(at, design)

    def by(self, clue: Clue, designs_clue: Clue | None = None) -> None:
        """Pairs those with the same clue, in order."""
        if not self._rows:
            return
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for at, design in self._designs.items():
            waiting[(designs_clue or clue)(design)].append(at)
        for at, row in list(self._rows.items()):
            if alike := waiting.get(clue(row)):
                self._pair(at, alike.popleft())

    def by_corrected_name(self) -> None:
        self.by(lambda row: row.name, lambda design: self._all_designs[design.place].now["name"].casefold())

    def forget_removed_designs(self) -> None:
        """A row that left the list earlier can come back, but under its own name only."""
        self._designs = {at: design for at, design in self._designs.items() if self._all_designs[at].listed}

    def by_unique(self, field: str) -> None:
        """A picture or a text tells a design, unless several have it."""
        uses = Counter(design.as_listed.get(field) for design in self._all_designs)
        held = {
            value: at for at, each in self._designs.items() if (value := each.fields.get(field)) and uses[value] == 1
        }
        for at, row in list(self._rows.items()):
            if (design := held.pop(row.fields[field], None)) is not None:
                self._pair(at, design)

    def by_like_names(self) -> None:
        """A mended spelling. 'Henchman 2' is not one of 'Henchman 1'."""
        if len(self._rows) * len(self._designs) > MOST_NAMES_COMPARED:
            return
        for at, row in list(self._rows.items()):
            digits = re.findall(r"\d+", row.name)
            names = {each.name: at for at, each in self._designs.items() if re.findall(r"\d+", each.name) == digits}
            for name in get_close_matches(row.name, names, n=1, cutoff=0.8):
                self._pair(at, names[name])

    def _pair(self, row: int, design: int) -> None:
        self.found[row] = self._all_designs[design]
        del self._rows[row], self._designs[design]
