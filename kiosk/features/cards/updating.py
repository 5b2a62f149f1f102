"""Bringing batches in line with a revised list. Their cards keep their codes."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from types import MappingProxyType

from engine.cards import CARDS_A_SHEET, Team
from engine.catalog.card_list import CardList, catalogue_number
from engine.catalog.header import Header
from engine.errors import BoothError
from engine.store.queries.batches import Batches, SheetRecord
from engine.store.queries.history import History
from engine.store.queries.holdings import HeldCard, Holdings
from engine.store.queries.records import BatchRecord
from engine.tally.entries import Batch, Restore, RevisedRow, Revision
from engine.tally.standing import Score
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth
from kiosk.core.fresh_codes import fresh_codes
from kiosk.features.cards import importing
from kiosk.features.cards.changes import CORRECTABLE, Change, compare
from kiosk.features.cards.pairing import Answers, PairingDoubt, pair_up
from kiosk.features.cards.print_records import note_changed
from kiosk.features.cards.remembered import remember
from kiosk.features.cards.renumbering import Renumbering, renumbering

NO_ANSWERS: Answers = MappingProxyType({})


@dataclass(frozen=True)
class BatchUpdate:
    """What a list does to one batch.

    With no `batch`, the list names a new place, which gets a batch of its own.
    """

    batch: BatchRecord | None
    label: str
    cards: CardList
    changes: Sequence[Change]
    doubts: Sequence[PairingDoubt]  # until they are answered, `changes` has those designs as removed
    answered: set[str]
    sheets: Sequence[SheetRecord] = ()  # those that the batch has already
    added: Sequence[SheetRecord] = ()  # known once it is carried out, since their letters come from its entry

    @property
    def title(self) -> str:
        return self.label or (self.batch.title if self.batch else "A new batch")

    @property
    def relabelled(self) -> bool:
        return self.batch is not None and self.label != self.batch.label

    @property
    def outdated_cards(self) -> list[HeldCard]:
        return [card for change in self.changes for card in change.outdated_cards()]

    @property
    def outdated_sheets(self) -> list[int]:
        return sorted({card.sheet for card in self.outdated_cards})

    @property
    def new_sheets(self) -> range:
        first = self.batch.sheets + 1 if self.batch else 1
        return range(first, first - (-sum(change.added for change in self.changes) // CARDS_A_SHEET))


@dataclass(frozen=True)
class Update:
    """What a revised list would do, as of one moment in the log."""

    cards: CardList
    asked_for: tuple[str | None, str, Answers]  # the batch's id, the label and the answers
    batches: Sequence[BatchUpdate]
    renumbering: Renumbering
    before: Score
    late: bool  # the result is sealed, and stays as it is until a lead reopens it
    log_length: int

    @property
    def changes(self) -> list[Change]:
        """The changes that make a difference to a card."""
        return [change for batch in self.batches for change in batch.changes if change.matters]

    @property
    def doubts(self) -> list[PairingDoubt]:
        return [doubt for batch in self.batches for doubt in batch.doubts]

    @property
    def changes_ids(self) -> bool:
        return any(change.changes_id for batch in self.batches for change in batch.changes)

    @property
    def matters(self) -> bool:
        return bool(self.changes) or self.changes_ids or any(batch.relabelled for batch in self.batches)

    @property
    def gains(self) -> Counter[Team]:
        gains: Counter[Team] = Counter()
        for change in self.changes:
            gains.update(change.gains())
        return gains

    @property
    def after(self) -> Score:
        gains = self.gains
        return replace(self.before, **{team.value: self.before.of(team) + gains[team] for team in Team})

    @property
    def gist(self) -> object:
        """What the organiser agrees to. Desks go on counting meanwhile, so the totals are no part of it."""
        changes = [(change.name, change.fields, change.added, len(change.dropped)) for change in self.changes]
        return changes, self.gains, self.late, [(each.outdated_sheets, each.new_sheets) for each in self.batches]


class UpdateOutdated(BoothError):
    """The event has changed since the update was previewed."""


def codes_are_catalogue_numbers(booth: Booth, batch: BatchRecord | None, header: Header) -> bool:
    """A list's `code` column is read as it was at the import, unless the organiser says otherwise."""
    if "code" in header.headings.chosen or not catalogue_number(header):
        return False
    batches = [batch] if batch else importing.live_batches(booth, header.cards.game)
    return not any(Holdings(booth.log, each.id).own_codes() for each in batches)


def plan_update(
    booth: Booth, cards: CardList, batch: str | None, label: str = "", answers: Answers = NO_ANSWERS
) -> Update:
    """Work out an update, and change nothing. With no `batch`, the list's `batch` column says which ones."""
    importing.check_label(label)
    with booth.log.reading():
        targets = _named_in(booth, cards, label) if batch is None else [_one_batch(booth, cards, batch, label)]
        batches = [_compare(booth, *target, answers) for target in targets]
        if unused := sorted(answers.keys() - set().union(*(each.answered for each in batches))):
            raise BoothError(
                f"Nothing was updated: the answer for '{shorten(unused[0])}' does not fit. It must name a design of "
                "the batch, and a row that no other answer names. Leave the answers out to see the questions."
            )
        others = renumbering(booth, cards.card_set, [(b.batch.id if b.batch else "", b.changes) for b in batches])
        sealed = booth.closing.seal() is not None
        return Update(cards, (batch, label, answers), batches, others, booth.ledger.score(), sealed, booth.log.length())


def plan_for(
    booth: Booth, cards: CardList, batch: BatchRecord, label: str = "", answers: Answers = NO_ANSWERS
) -> Update:
    """Plan the update of `batch`, and of all the others that the list names beside it."""
    labels = [named.casefold() for named in cards.by_batch()]
    with_others = len(labels) > 1 and batch.label.casefold() in labels
    return plan_update(booth, cards, None if with_others else batch.id, label, answers)


def carry_out(booth: Booth, previewed: Update) -> Update:
    """All or nothing. It is refused if counts made since the preview have changed its effect."""
    if previewed.doubts:
        raise BoothError("Nothing was updated: it is not certain which row is which design.")
    # Making the codes is the slow part, so it is done before a desk has to wait for the lock.
    update, payloads = previewed, list(_payloads(booth, previewed))
    with booth.log.writing():
        if booth.log.length() != previewed.log_length:
            update = plan_update(booth, previewed.cards, *previewed.asked_for)
            if update.doubts or update.gist != previewed.gist:
                raise UpdateOutdated("New entries changed the effect, so nothing was done. Check it again.")
            payloads = list(_payloads(booth, update))
        for digest in {change.listed["art"] for change in update.changes if change.row} & set(update.cards.pictures):
            importing.keep_picture(booth, update.cards.pictures[digest])
        made = [(payload, booth.record(payload).id) for payload in payloads]
        revised = [each.batch.id for each in update.batches if each.batch and made]
        for batch in (*revised, *(entry for payload, entry in made if isinstance(payload, Batch))):
            remember(booth, batch, update.cards.settings)
        for each in update.batches:
            if each.batch:
                note_changed(
                    booth, each.batch.id, {card.sheet_index for card in each.outdated_cards}, each.batch.sheets
                )
        for payload, entry in made:
            if isinstance(payload, Batch):
                note_changed(booth, entry, (), 0)
        return replace(update, batches=[_with_added_sheets(booth, each) for each in update.batches])


def _with_added_sheets(booth: Booth, done: BatchUpdate) -> BatchUpdate:
    return replace(done, added=Batches(booth.log).sheets(done.batch.id)[len(done.sheets) :]) if done.batch else done


Target = tuple[BatchRecord | None, str, CardList]  # a batch, its label from now on, and its rows


def _one_batch(booth: Booth, cards: CardList, batch_id: str, label: str) -> Target:
    batch = next(batch for batch in booth.ledger.batches() if batch.id == batch_id)
    if Holdings(booth.log, batch.id).discarded():
        raise BoothError(f"{batch.title} was discarded. Import the list as a new batch, or have a lead restore it.")
    if batch.game != cards.card_set.game:
        raise BoothError(f"{batch.title} is a batch for another game.")
    parts = {named.casefold(): (named, part) for named, part in cards.by_batch().items()}
    found = parts.get(batch.label.casefold()) or parts.get(clean_line(label).casefold()) or parts.get("")
    if not found:
        places = ", ".join(shorten(named) for named, _ in islice(parts.values(), 10))
        raise BoothError(
            f"No row of this list goes to {batch.title}: they go to {places}. To give the batch one of those names, "
            "add --label NAME. To use all the rows, say that the list has no column for the batch: --column batch="
        )
    return batch, clean_line(label) or found[0] or batch.label, found[1]


def _named_in(booth: Booth, cards: CardList, label: str) -> list[Target]:
    batches, parts = importing.live_batches(booth, cards.card_set.game), cards.by_batch(label)
    named_ones = {named.casefold() for named in parts if named}
    targets: list[Target] = []
    for named, part in parts.items():
        if named:
            alike = [batch for batch in batches if batch.label.casefold() == named.casefold()]
        else:
            alike = [batch for batch in batches if batch.label.casefold() not in named_ones]
        exact = [batch for batch in alike if named or not batch.label]
        batch = importing.nearest_batch(booth, part, alike)
        if not batch and len(exact) == 1 and (named or len(parts) > 1):
            batch = exact[0]
        if not batch and len(exact) > 1:
            raise BoothError(f"Several batches could be that of row {part.rows[0].number}. Name one with --batch.")
        if batch or part.cards:
            targets.append((batch, named or (batch.label if batch else ""), part))
    if not any(batch for batch, _, _ in targets):
        raise BoothError("No batch is like this list. Name one with --batch, or import the list.")
    return targets


def _compare(booth: Booth, batch: BatchRecord | None, label: str, cards: CardList, answers: Answers) -> BatchUpdate:
    designs = Holdings(booth.log, batch.id).designs() if batch else []
    own_codes = any(card.own_code and not card.void for design in designs for card in design.cards)
    if batch and own_codes and not cards.says_whether_coded:
        raise BoothError(
            f"The cards of {batch.title} have codes of their own, and this list has no column 'code'. Put it back. "
            "Or, to void those cards and make new ones with Cardbooth's codes, say that there is none: --column code="
        )
    withdrawn = [card.code for design in designs for card in design.cards if card.own_code and card.dropped]
    pairing = pair_up(cards.rows, designs, answers)
    changes = list(compare(cards.rows, pairing.designs, designs, History(booth.log).ruled("struck", withdrawn)))
    importing.check_codes_are_free(booth, (change.row for change in changes if change.row and change.added))
    sheets = Batches(booth.log).sheets(batch.id) if batch else ()
    return BatchUpdate(batch, label, cards, changes, pairing.doubts, pairing.answered, sheets)


def _payloads(booth: Booth, update: Update) -> Iterator[Batch | Revision | Restore]:
    fresh = fresh_codes(booth)
    for each in update.batches:
        if each.batch is None:
            yield importing.new_batch(each.cards, each.label, fresh)
            continue
        revision = _revision(each.batch, each, fresh)
        if revision.rows or revision.dropped or each.relabelled:
            yield revision
        if returned := [card.code for change in each.changes for card in change.returned]:
            yield Restore(codes=tuple(returned), reason="Back in the revised list")


def _revision(batch: BatchRecord, update: BatchUpdate, fresh: Iterator[str]) -> Revision:
    changes = [change for change in update.changes if change.restates_design or change.added]
    places = importing.places_on_sheets(update.cards, [change.added for change in changes])
    series, rows = secrets.token_hex(3), []  # so that no design made on another laptop gets the same id
    for number, change in enumerate(changes):
        own_code = change.row.code if change.row else None
        corrected = {field: change.fields[field][1] for field in CORRECTABLE if field in change.fields}
        rows.append(
            RevisedRow(
                id=change.held.id if change.held else f"{batch.id}:{series}-{number}",
                design=change.listed if change.restates_design else {},
                listed=change.row is not None,
                codes=(own_code,) if own_code and change.added else tuple(islice(fresh, change.added)),
                own_code=own_code is not None,
                places=places[number],
                **corrected,
            )
        )
    return Revision(
        batch=batch.id,
        game=batch.game,
        digest=update.cards.digest,
        label=update.label if update.relabelled else None,
        rows=tuple(rows),
        first_sheet=update.new_sheets.start,
        dropped=tuple(card.code for change in update.changes for card in change.dropped),
    )
