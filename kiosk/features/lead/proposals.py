"""Each of a lead's corrections, put into words and ready to be foreseen or carried out."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from engine.cards import Card, Team
from engine.store.queries.batches import Batches
from engine.store.queries.handouts import HandOuts
from engine.store.queries.history import History
from engine.store.queries.records import BatchRecord, DesignRecord
from engine.tally.entries import short_id
from engine.tally.standing import ExtraRecord, VisitRecord
from engine.words import clean_line, plural
from kiosk.core import corrections, lookup
from kiosk.core.booth import Booth
from kiosk.core.correction_words import MOST_NAMED, describe_correction
from kiosk.core.entry_words import word_piles
from kiosk.features.backup.choice import chosen_backup
from kiosk.features.lead import extras
from kiosk.features.lead.effects import Proposal


class VoidAction(StrEnum):
    """What a lead can do to cards that were lost, stolen or found again."""

    VOID = "void"
    STRIKE = "strike"
    RESTORE = "restore"


MEASURES = {
    VoidAction.VOID: "They can no longer be counted. Their points stay.",
    VoidAction.STRIKE: "They can no longer be counted, and their points are removed.",
    VoidAction.RESTORE: "They can be counted again, and removed points come back.",
}


def named(visit: VisitRecord | ExtraRecord) -> str:
    kind = "visit" if isinstance(visit, VisitRecord) else "bonus" if visit.source == "bonus" else "count by value"
    return f"{kind} {short_id(visit.id)}"


def undo(booth: Booth, visit: VisitRecord | ExtraRecord) -> Proposal:
    return Proposal(
        f"Undo {named(visit)}",
        "An undo is final.",
        lambda booth, reason: corrections.undo(booth, visit.id, reason),
        booth.ledger.codes_of(visit.id),
    )


def move(booth: Booth, visit: VisitRecord | ExtraRecord, team: Team, only: Sequence[Card] = ()) -> Proposal:
    part = f"{only[0].design.name if len(only) == 1 else plural(len(only), 'card')} of " if only else ""
    return Proposal(
        f"Move {part}{named(visit)} to {booth.ledger.teams[team].name}",
        "The rest of the visit stays where it is." if only else "All its points go to that team, and stay counted.",
        lambda booth, reason: corrections.move(booth, visit.id, team, reason, [card.code for card in only]),
    )


def lift(cards: Sequence[Card]) -> Proposal:
    return Proposal(
        f"Lift the flag on {cards[0].design.name if len(cards) == 1 else plural(len(cards), 'card')}",
        "A card with no flag can be counted again.",
        lambda booth, reason: [card.code for card in corrections.lift(booth, [c.code for c in cards], reason)],
        needs_reason=False,
    )


def rule(measure: VoidAction, what: str, card_codes: Sequence[str]) -> Proposal:
    def act(booth: Booth, reason: str) -> list[str]:
        if measure is VoidAction.RESTORE:
            return corrections.restore(booth, card_codes, reason)
        return corrections.withdraw(booth, card_codes, strike=measure is VoidAction.STRIKE, reason=reason)

    return Proposal(f"{measure.title()} {what}", MEASURES[measure], act)


def rule_on_batch(booth: Booth, measure: VoidAction, batch: BatchRecord, sheets: str | None) -> Proposal:
    card_codes = lookup.codes_in(booth, batch, sheets, need_letters=may_have_other_laptops(booth))
    part = "all" if sheets is None else _sheet_words(booth, batch, sheets)
    return _rule_on_many(booth, measure, f"{part} of {batch.title}", card_codes)


def _rule_on_many(booth: Booth, measure: VoidAction, what: str, card_codes: Sequence[str]) -> Proposal:
    proposal = rule(measure, what, card_codes)
    if measure is VoidAction.RESTORE and len(taken_back := History(booth.log).withdrawals(card_codes)) > 1:
        named_ones = "; ".join(describe_correction(booth, entry) for entry in taken_back[:MOST_NAMED])
        warning = f"That takes back {len(taken_back)} separate corrections, such as: {named_ones}."
        return replace(proposal, detail=f"{proposal.detail} {warning}")
    return proposal


def may_have_other_laptops(booth: Booth) -> bool:
    """One that has joined from the backup is unknown here until the next sync."""
    return chosen_backup(booth).folder is not None or any(not laptop.own for laptop in booth.laptops.listed())


def _sheet_words(booth: Booth, batch: BatchRecord, sheets: str) -> str:
    """The sheets that were found, as their footers name them, to hold against the paper."""
    places = set(lookup.find_sheets(booth, batch, sheets))
    names = lookup.name_sheets(sheet for sheet in Batches(booth.log).sheets(batch.id) if sheet.place in places)
    return f"{'sheet' if len(places) == 1 else 'sheets'} {names}"


def rule_on_place(booth: Booth, measure: VoidAction, name: str) -> Proposal:
    place = lookup.find_place(booth, name)
    return _rule_on_many(booth, measure, f"the cards that went to {place.name}", HandOuts(booth.log).codes_at(place))


def award(booth: Booth, card: Card, visit: VisitRecord) -> Proposal:
    return Proposal(
        f"Award {card.design.name} to {named(visit)}",
        f"It scores for {booth.ledger.teams[visit.team].name}. A later award can change that.",
        lambda booth, reason: corrections.award(booth, card.code, visit.id, reason),
        [card.code],
        needs_reason=False,
    )


def amend(design: DesignRecord, name: str | None, points: int | None) -> Proposal:
    def act(booth: Booth, reason: str) -> bool:
        return corrections.amend(booth, design, name, points, reason)

    changes = [f"is called {clean_line(name)}"] if name and clean_line(name) != design.name else []
    changes += [f"is worth {plural(points, 'point')}"] if points is not None and points != design.points else []
    detail = f"Each of its {plural(design.cards, 'card')} {' and '.join(changes)}, in past counts too."
    return Proposal(f"Correct {design.name}", detail if changes else "", act)


def bonus(booth: Booth, team: Team, points: int) -> Proposal:
    return Proposal(
        f"Give {booth.ledger.teams[team].name} a bonus of {plural(points, 'point')}",
        "Reports show it apart from the cards.",
        lambda booth, reason: extras.give_bonus(booth, team, points, reason),
    )


def by_value(booth: Booth, team: Team, piles: Sequence[extras.ValuePile]) -> Proposal:
    return Proposal(
        f"Count {plural(sum(pile.cards for pile in piles), 'card')} by value for {booth.ledger.teams[team].name}",
        f"{word_piles(piles)}. Only the hole stops a second count, so punch each card.",
        lambda booth, reason: extras.count_by_value(booth, team, piles, reason),
    )
