"""A face shows its design's place in the whole set. So a change to one row can alter the faces of others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.cards import CardSet, Design
from engine.catalog.card_list import CardList
from engine.collection import Collection
from engine.store.queries.batches import Batches, SheetRecord
from engine.store.queries.holdings import HeldCard, HeldDesign, Holdings
from engine.store.queries.records import BatchRecord
from kiosk.core.booth import Booth
from kiosk.features.cards.changes import Change
from kiosk.features.cards.importing import live_batches


class RenumberedSheets(NamedTuple):
    batch: BatchRecord
    numbers: list[int]
    records: list[SheetRecord]


@dataclass(frozen=True)
class Renumbering:
    """What an update does to the faces of designs whose own rows have not changed."""

    sizes: tuple[int, int] = (0, 0)  # of the set, before and after
    numbers: bool = False
    rarities: bool = False
    sheets: Sequence[RenumberedSheets] = ()  # beyond those that need reprinting anyway


class _Member(NamedTuple):
    before: Design | None
    after: Design | None
    cards: Sequence[HeldCard]


def renumbering(booth: Booth, cards: CardSet[Any], updates: Sequence[tuple[str, Sequence[Change]]]) -> Renumbering:
    """`updates` are each batch's id and changes. The id of one that is still to be made is blank."""
    if not any(change.matters for _, changes in updates for change in changes):
        return Renumbering()
    revised, batches = dict(updates), live_batches(booth, cards.game)
    members = [list(_members(cards, Holdings(booth.log, b.id).designs(), revised.get(b.id, ()))) for b in batches]
    members += [list(_members(cards, (), changes)) for batch, changes in updates if not batch]
    before = Collection(member.before for some in members for member in some if member.before)
    after = Collection(member.after for some in members for member in some if member.after)
    sheets, numbers, rarities = [], False, False
    for batch, some in zip(batches, members, strict=False):
        altered: dict[int, int] = {}  # each sheet's number, by its place
        for member in some:
            if member.after and member.before == member.after and member.cards:
                then, now = before.facts(member.after), after.facts(member.after)
                numbers |= (then["number"], then["set_size"]) != (now["number"], now["set_size"])
                rarities |= (then["tier"], then["rarity"]) != (now["tier"], now["rarity"])
                if then != now:
                    altered |= {card.sheet_index: card.sheet for card in member.cards}
        outdated = {card.sheet_index for change in revised.get(batch.id, ()) for card in change.outdated_cards()}
        if places := altered.keys() - outdated:
            records = [sheet for sheet in Batches(booth.log).sheets(batch.id) if sheet.place in places]
            sheets.append(RenumberedSheets(batch, sorted({altered[place] for place in places}), records))
    return Renumbering((len(before), len(after)), numbers, rarities, sheets)


def growth_notes(booth: Booth, cards: CardList) -> list[str]:
    """What importing `cards` does to the faces of the cards that there are already."""
    if not (earlier := booth.ledger.listed_designs(cards.card_set.game)):
        return []
    before, after = Collection(earlier), Collection([*earlier, *(row.design for row in cards.rows if row.copies)])
    if len(before) == len(after):
        return []
    rarities = any(before.facts(design)["tier"] != after.facts(design)["tier"] for design in earlier)
    return [
        f"Earlier cards now print as 'of {len(after):,}', not 'of {len(before):,}'"
        f"{', and some with a new rarity' if rarities else ''}. Old prints still score."
    ]


def _members(cards: CardSet[Any], designs: Sequence[HeldDesign], changes: Sequence[Change]) -> Iterator[_Member]:
    """A batch's part of the set, in the order of `Ledger.listed_designs`: by each design's first card."""
    changed = {change.held.id: change for change in changes if change.held and change.matters}
    for held in designs:
        if held.cards:
            before = cards.designs.validate_python(held.now) if held.listed else None
            change = changed.get(held.id)
            yield _Member(before, change.design if change else before, (change or held).cards_in_play())
    for change in changes:
        if change.added and not (change.held and change.held.cards):
            yield _Member(None, change.design, ())
