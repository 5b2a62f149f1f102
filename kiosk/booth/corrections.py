"""Putting the record right. Each returns what changed, and writes nothing when nothing would."""

from collections.abc import Iterable

from engine.cards import Card, Team
from engine.errors import BoothError
from engine.tally.entries import Flag, Move, Undo, Void
from engine.tally.standing import Status
from kiosk.booth.booth import Booth


def undo(booth: Booth, visit_id: str, reason: str = "") -> bool:
    with booth.log.writing():
        visit = booth.ledger.visit(visit_id)
        if not visit.undone:
            booth.record(Undo(visit=visit.id, reason=reason))
    return not visit.undone


def move(booth: Booth, visit_id: str, team: Team, reason: str = "") -> bool:
    with booth.log.writing():
        visit = booth.ledger.visit(visit_id)
        if visit.undone:
            raise BoothError("That visit was undone, so it has no points to move. Count its cards again.")
        if visit.team is not team:
            booth.record(Move(visit=visit.id, team=team, reason=reason))
    return visit.team is not team


def flag(booth: Booth, texts: Iterable[str]) -> list[Card]:
    """Only an unused card is flagged: a counted one is used already, and must be countable after an undo."""
    with booth.log.writing():
        cards = [card for card in _cards(booth, texts) if booth.ledger.standing(card.code).status is Status.UNUSED]
        for card in cards:
            if card.design.worth is None:
                raise BoothError(f"{card.design.name} belongs to another game and is never punched. Leave it out.")
        if cards:
            booth.record(Flag(codes=tuple(card.code for card in cards)))
    return cards


def void(booth: Booth, texts: Iterable[str], *, strike: bool = False, reason: str = "") -> list[Card]:
    with booth.log.writing():
        cards = [card for card in _cards(booth, texts) if strike or not booth.ledger.standing(card.code).void]
        if cards:
            booth.record(Void(codes=tuple(card.code for card in cards), strike=strike, reason=reason))
    return cards


def _cards(booth: Booth, texts: Iterable[str]) -> list[Card]:
    return list({card.code: card for card in map(booth.require_card, texts)}.values())
