"""Which row of a revised list is which design of its batch.

A pairing decides what printed cards are worth, and whether they still count. So a row is paired only by what is
certain, or where no card's value changes. Anything else is a `PairingDoubt`, for the organiser to answer.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine import codes
from engine.cards import LOOK_COLUMNS
from engine.catalog.rows import ListRow
from engine.store.queries.holdings import HeldDesign

NOT_IN_PLAY = ("name", "text", "art", *LOOK_COLUMNS)

# What became of a design, by its id or its label in lower case: the label of its row, or None if it was replaced.
Answers = Mapping[str, str | None]


@dataclass(frozen=True)
class PairingDoubt:
    """A design that may have become one of these rows, or none of them."""

    design: HeldDesign
    label: str
    rows: Mapping[str, ListRow]  # by label


@dataclass(frozen=True)
class RowPairing:
    designs: list[HeldDesign | None]  # for each row; None if it is new, or in doubt
    doubts: list[PairingDoubt]
    answered: set[str]  # the keys of the answers that held for this batch


def pair_up(rows: Sequence[ListRow], designs: Sequence[HeldDesign], answers: Answers) -> RowPairing:
    pool = _Pool(rows, designs)
    pool.by_own_code()
    answered = pool.by_answers(answers)
    pool.by_id()
    pool.by(lambda each: (each.content, each.copies), in_order=True)
    pool.by(lambda each: each.content, in_order=True)
    pool.set_new_own_codes_aside()
    pool.by(lambda each: (each.name, each.in_play))
    pool.by(lambda each: (each.name, each.without(*NOT_IN_PLAY, "points")))
    pool.by(lambda each: each.name)
    pool.by(lambda each: each.corrected_name)
    if not pool.undo_shifted_names():
        # Renamed, and the same in play.
        pool.by(lambda each: (each.without("name"), each.copies), in_order=True)
        pool.by(lambda each: (each.in_play, each.copies), in_order=True)
        pool.by(lambda each: each.in_play)
    if not (doubts := pool.doubts()):
        pool.bring_back_removed()
    return RowPairing(pool.design_of_each_row(), doubts, answered)


@dataclass(eq=False)
class _Side:
    """A row or a design, as far as pairing looks at it."""

    fields: dict[str, Any]  # as its list has them
    copies: int
    corrected_name: str  # in lower case
    label: str = ""  # its name, with a number if several have that name
    id: str = ""  # its cell in the column `id`, if no other has the same

    @cached_property
    def name(self) -> str:
        return str(self.fields["name"]).casefold()

    @cached_property
    def content(self) -> str:
        return self.without()

    @cached_property
    def in_play(self) -> str:
        return self.without(*NOT_IN_PLAY)

    def without(self, *left_out: str) -> str:
        return repr(sorted(item for item in self.fields.items() if item[0] not in ("id", *left_out)))


class _Pool:
    """Takes pairs out of the rows and designs that are still loose."""

    def __init__(self, rows: Sequence[ListRow], designs: Sequence[HeldDesign]) -> None:
        self._row = {_Side(row.as_listed(), row.copies, row.design.name.casefold()): row for row in rows}
        self._design = {_Side(each.as_listed, len(each.copies), each.now["name"].casefold()): each for each in designs}
        self._rows = dict.fromkeys(self._row)  # dictionaries, since a set has no order
        self._designs = dict.fromkeys(side for side, design in self._design.items() if design.listed)
        self._pairs: dict[_Side, _Side] = {}  # each row's design
        self._revalued: dict[_Side, _Side] = {}  # those of them that a name paired, and that differ in points
        self._names_in_doubt = False  # names and ids disagree, so neither may change a card's value
        for sides in (self._rows, self._designs):
            _give_labels_and_ids(sides)

    def design_of_each_row(self) -> list[HeldDesign | None]:
        return [self._design[self._pairs[row]] if row in self._pairs else None for row in self._row]

    def by_own_code(self) -> None:
        holders = {codes.key(c.code): side for side, each in self._design.items() for c in each.cards if c.own_code}
        taken = set()
        for side, row in self._row.items():
            if row.code and (design := holders.get(codes.key(row.code))) and design not in taken:
                taken.add(design)
                self._pair(side, design)

    def by_answers(self, answers: Answers) -> set[str]:
        rows, answered = {row.label.casefold(): row for row in self._rows}, set()
        for design in list(self._designs):
            key = self._design[design].id if self._design[design].id in answers else design.label.casefold()
            if key in answers and (label := answers[key]) is None:
                del self._designs[design]
                answered.add(key)
            elif key in answers and (row := rows.pop(str(label).casefold(), None)):
                self._pair(row, design)
                answered.add(key)
        return answered

    def by_id(self) -> None:
        """Ids are set aside if they seem only to number the rows, as =ROW() does.

        A row with another id than the design whose name and play it has shows that. So may a name that has moved from
        an id that is gone to one in use, or from one in use to a new one. But renaming can do that too.
        """
        namesakes = self._matches(lambda each: (each.content, each.copies)) + self._matches(lambda each: each.name)
        moved = [(row, design) for row, design in namesakes if _ids_differ(row, design)]
        listed, held = ({side.id for side in sides} for sides in (self._rows, self._designs))
        row_numbers = any(row.in_play == design.in_play for row, design in moved)
        self._names_in_doubt = not row_numbers and any((r.id in held) != (d.id in listed) for r, d in moved)
        if row_numbers or self._names_in_doubt:
            for side in self._designs:
                side.id = ""
        for row, design in self._matches(lambda each: each.id):
            if row.id:
                self._pair(row, design)

    def by(self, clue: Callable[[_Side], Hashable], *, in_order: bool = False) -> None:
        """Pair those that alone share a clue. Several that share one are left, unless any order will do."""
        for row, design in self._matches(clue, in_order=in_order):
            if not _ids_differ(row, design):
                self._pair(row, design)
                if row.fields.get("points") != design.fields.get("points"):
                    self._revalued[row] = design

    def set_new_own_codes_aside(self) -> None:
        """A card that brings its own code is told by that code, so one with a new code is a new card."""
        self._rows = {side: None for side in self._rows if not self._row[side].code}

    def undo_shifted_names(self) -> bool:
        """When 'Henchman 1' and 2 become 0 and 1, the name that both lists have is another design's.

        The sign is a loose row that plays as a revalued design did, or a loose design that played as its row does.
        That pair is then loose too, and may show up the next.
        """
        shifted = set(self._revalued if self._names_in_doubt else ())
        for seeds, of_rows in ((self._rows, True), (self._designs, False)):
            suspects = defaultdict(list)
            for row, design in self._revalued.items():
                suspects[(design if of_rows else row).in_play].append(row)
            loose = list(seeds)
            while loose:
                for row in suspects.pop(loose.pop().in_play, []):
                    shifted.add(row)
                    loose.append(row if of_rows else self._revalued[row])
        for row in shifted:
            self._rows[row] = self._designs[self._pairs.pop(row)] = None
        return bool(shifted)

    def doubts(self) -> list[PairingDoubt]:
        """Any loose design may be any loose row. It may also be the row that a revalued namesake has taken."""
        offered = [row for row in self._row if row in self._rows or row in self._revalued]
        any_row = {row.label: self._row[row] for row in offered}
        without_id = {row.label: self._row[row] for row in offered if not row.id}
        lacks_id = any(not row.id for row in self._rows)
        return [
            PairingDoubt(design, side.label, without_id if side.id else any_row)
            for side, design in self._design.items()
            if side in self._designs and (lacks_id if side.id else self._rows) and _has_cards_at_stake(design)
        ]

    def bring_back_removed(self) -> None:
        """A row that left the list earlier comes back as itself, if it has its old name and value."""
        self._designs = dict.fromkeys(side for side, design in self._design.items() if not design.listed)
        for design in self._pairs.values():
            self._designs.pop(design, None)
        self.by(lambda each: (each.name, each.in_play), in_order=True)

    def _matches(self, clue: Callable[[_Side], Hashable], *, in_order: bool = False) -> list[tuple[_Side, _Side]]:
        if not (self._rows and self._designs):
            return []
        designs, matches = _grouped(self._designs, clue), list[tuple[_Side, _Side]]()
        for shared, rows in _grouped(self._rows, clue).items():
            if in_order or len(rows) == len(designs[shared]) == 1:
                matches += zip(rows, designs[shared], strict=False)
        return matches

    def _pair(self, row: _Side, design: _Side) -> None:
        self._pairs[row] = design
        del self._rows[row]
        self._designs.pop(design, None)


def _grouped(sides: Iterable[_Side], clue: Callable[[_Side], Hashable]) -> defaultdict[Hashable, list[_Side]]:
    groups = defaultdict(list)
    for side in sides:
        groups[clue(side)].append(side)
    return groups


def _give_labels_and_ids(sides: Iterable[_Side]) -> None:
    uses = Counter(side.fields.get("id") for side in sides)
    for namesakes in _grouped(sides, lambda each: each.name).values():
        for number, side in enumerate(namesakes, 1):
            name = side.fields["name"].replace("=", ":")  # an answer is written OLD=NEW
            side.label = f"{name} #{number}" if len(namesakes) > 1 else name
            side.id = side.fields["id"] if "id" in side.fields and uses[side.fields["id"]] == 1 else ""


def _ids_differ(row: _Side, design: _Side) -> bool:
    return bool(row.id and design.id and row.id != design.id)


def _has_cards_at_stake(design: HeldDesign) -> bool:
    return any(not card.own_code and (card.used or not card.void) for card in design.cards)
