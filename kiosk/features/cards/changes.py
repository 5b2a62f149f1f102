"""What a revised list changes in its batch, design by design."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine import codes
from engine.cards import Design, Team
from engine.catalog.rows import ListRow
from engine.store.queries.holdings import HeldCard, HeldDesign

CORRECTABLE = ("name", "points")  # by a lead


@dataclass(frozen=True)
class Change:
    """One design, before and after. With no `held` it is new, and with no `row` it has left the list."""

    held: HeldDesign | None
    row: ListRow | None
    listed: dict[str, Any]  # its fields, as the revised list has them
    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # those that change on its cards: (old, new)
    added: int = 0  # cards
    dropped: Sequence[HeldCard] = ()
    returned: Sequence[HeldCard] = ()  # cards with their own code, whose row is back
    kept_corrections: Sequence[str] = ()  # the fields where a lead's correction outlasts the list's old value

    @property
    def name(self) -> str:
        if "name" in self.fields:
            return str(self.fields["name"][1])
        return str((self.held.now if self.held else self.listed)["name"])

    @property
    def design(self) -> Design | None:
        """The design as its cards will show it, if it is in the list."""
        kept = {name: self.held.now[name] for name in self.kept_corrections} if self.held else {}
        return self.row.design.model_copy(update=kept) if self.row else None

    @property
    def is_new(self) -> bool:
        return self.row is not None and not (self.held and self.held.listed)

    @property
    def is_removed(self) -> bool:
        return self.row is None and self.held is not None and self.held.listed

    @property
    def matters(self) -> bool:
        """Whether any card is the different for it."""
        return bool(self.is_new or self.is_removed or self.fields or self.added or self.dropped or self.returned)

    @property
    def changes_id(self) -> bool:
        return self.held is not None and self.listed.get("id") != self.held.as_listed.get("id")

    @property
    def restates_design(self) -> bool:
        return self.held is None or self.is_new or self.is_removed or self.listed != self.held.as_listed

    @property
    def surplus(self) -> int:
        """Copies beyond the list's that stay, because they were counted."""
        used = sum(card.used for card in self.held.cards) if self.held else 0
        return max(0, used - (self.row.copies if self.row else 0))

    def gains(self) -> Counter[Team]:
        """A card is worth its design's latest value, in past counts too."""
        gains: Counter[Team] = Counter()
        if self.held and "points" in self.fields:
            old, new = self.fields["points"]
            for card in self.held.cards:
                if card.scores_for:
                    gains[card.scores_for] += new - old
        return gains

    def outdated_cards(self) -> list[HeldCard]:
        """The cards that show the design as it was."""
        return self.cards_in_play() if self.fields else []

    def cards_in_play(self) -> list[HeldCard]:
        """The existing cards that will still be to hand in."""
        if not self.held:
            return []
        dropped = set(self.dropped)
        cards = [card for card in self.held.cards if not (card.used or card.void or card in dropped)]
        return [*cards, *self.returned]


def compare(
    rows: Sequence[ListRow], paired: Sequence[HeldDesign | None], designs: Sequence[HeldDesign], struck: Collection[str]
) -> Iterator[Change]:
    """A change for each row, and then for each design that has none. `struck` cards never come back."""
    for row, held in zip(rows, paired, strict=True):
        listed = row.as_listed()
        yield _revise(held, row, listed, struck) if held else Change(None, row, listed, added=row.copies)
    kept = set(paired)
    for held in designs:
        if held not in kept:
            yield Change(held, None, held.as_listed, dropped=_droppable(held.copies))


def _revise(held: HeldDesign, row: ListRow, listed: dict[str, Any], struck: Collection[str]) -> Change:
    fields, kept_corrections = {}, []
    for name in [name for name in listed | held.now if name != "id"]:  # an id is not printed
        old, new = held.now.get(name), listed.get(name)
        if old != new and name in CORRECTABLE and new == held.as_listed.get(name):
            kept_corrections.append(name)  # the list has not changed here, so the lead's word is still the later one
        elif old != new:
            fields[name] = old, new
    if row.code:
        own = [card for card in held.cards if codes.key(card.code) == codes.key(row.code) and card.own_code]
        returned = [card for card in own if card.dropped and card.code not in struck]
        dropped = _droppable([card for card in held.copies if card not in own])
        return Change(held, row, listed, fields, 1 - len(own), dropped, returned, kept_corrections)
    copies = [card for card in held.copies if card.used or not card.own_code]
    dropped = _droppable([card for card in held.copies if card.own_code])
    # Cards that a lead has voided go first, and then the last to be printed.
    spare = sorted(_droppable(copies), key=lambda card: (not card.void, -card.position))
    dropped += spare[: max(0, len(copies) - row.copies)]
    return Change(held, row, listed, fields, max(0, row.copies - len(copies)), dropped, (), kept_corrections)


def _droppable(cards: Sequence[HeldCard]) -> list[HeldCard]:
    """A void card with its own code is left as the lead ruled it, or the return of its row would lift that ruling."""
    return [card for card in cards if not card.used and not (card.own_code and card.void)]
