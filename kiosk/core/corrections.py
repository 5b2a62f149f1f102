"""Putting the record right. Each returns what changed, and writes nothing when nothing would."""

from collections.abc import Iterable, Sequence

from engine import codes
from engine.cards import MAX_POINTS, Card, Team
from engine.errors import BoothError
from engine.store.queries.history import History
from engine.store.queries.records import DesignRecord
from engine.tally.entries import LONGEST_REASON, Amendment, Award, Flag, Lift, Move, Restore, Undo, Void, short_id
from engine.tally.standing import Status
from engine.words import clean_line
from kiosk.core.booth import LONGEST_NAME, Booth


def checked_reason(reason: str) -> str:
    if len(text := clean_line(reason)) > LONGEST_REASON:
        raise BoothError(f"Keep the reason to {LONGEST_REASON} characters.")
    return text


def undo(booth: Booth, visit_id: str, reason: str = "") -> bool:
    """A visit, a bonus or a count by value."""
    with booth.log.writing():
        visit = booth.ledger.visit_or_extra(visit_id)
        if not visit.undone:
            booth.record(Undo(visit=visit.id, reason=checked_reason(reason)))
    return not visit.undone


def move(booth: Booth, visit_id: str, team: Team, reason: str = "", only: Iterable[str] = ()) -> bool:
    """A bonus, a count by value or a visit. `only` are the codes of some of a visit's cards."""
    with booth.log.writing():
        visit = booth.ledger.visit_or_extra(visit_id)
        if visit.undone:
            raise BoothError("That visit was undone, so it has no points to move. Count its cards again.")
        teams, cards = History(booth.log).teams_in(visit.id), _cards(booth, only)
        for card in cards:
            if codes.key(card.code) not in teams:
                raise BoothError(
                    f"That {card.design.name} is not in visit {short_id(visit.id)}. Look the card up for its visit."
                )
        some = tuple(card.code for card in cards if teams[codes.key(card.code)] is not team)
        if changes := bool(some) if cards else {visit.team, *teams.values()} != {team}:
            booth.record(Move(visit=visit.id, team=team, codes=some, reason=checked_reason(reason)))
    return changes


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


def lift(booth: Booth, texts: Iterable[str], reason: str = "") -> list[Card]:
    with booth.log.writing():
        cards = [card for card in _cards(booth, texts) if booth.ledger.standing(card.code).flagged]
        if cards:
            booth.record(Lift(codes=tuple(card.code for card in cards), reason=checked_reason(reason)))
    return cards


def void(booth: Booth, texts: Iterable[str], *, strike: bool = False, reason: str = "") -> list[Card]:
    cards = {card.code: card for card in _cards(booth, texts)}
    return [cards[code] for code in withdraw(booth, list(cards), strike=strike, reason=reason)]


def withdraw(booth: Booth, card_codes: Sequence[str], *, strike: bool = False, reason: str = "") -> list[str]:
    """Voids codes that are known to be cards, such as a whole batch's."""
    with booth.log.writing():
        done = History(booth.log).ruled("struck" if strike else "void", card_codes)
        if rest := [code for code in card_codes if code not in done]:
            booth.record(Void(codes=tuple(rest), strike=strike, reason=checked_reason(reason)))
    return rest


def restore(booth: Booth, card_codes: Sequence[str], reason: str = "") -> list[str]:
    with booth.log.writing():
        withdrawn = History(booth.log).ruled("void", card_codes)
        if back := [code for code in card_codes if code in withdrawn]:
            booth.record(Restore(codes=tuple(back), reason=checked_reason(reason)))
    return back


def award(booth: Booth, text: str, visit_id: str, reason: str = "") -> bool:
    """Awarding a card to the visit that has it already still settles its conflict."""
    with booth.log.writing():
        card, visit = booth.require_card(text), booth.ledger.visit(visit_id)
        now = booth.ledger.standing(card.code)
        if visit.undone or codes.key(card.code) not in History(booth.log).teams_in(visit.id):
            raise BoothError(f"Visit {short_id(visit.id)} has no count of that card. Look the card up for its visits.")
        if now.owner is None:
            raise BoothError("That card is struck, so it scores for nobody. Restore it first.")
        if changes := now.conflict or now.owner != visit.id:
            booth.record(Award(code=card.code, visit=visit.id, reason=checked_reason(reason)))
    return changes


def amend(booth: Booth, design: DesignRecord, name: str | None, points: int | None, reason: str = "") -> bool:
    """None leaves the name or the value as it is."""
    if name is not None and not 0 < len(name := clean_line(name)) <= LONGEST_NAME:
        raise BoothError(f"Give the design a name of 1 to {LONGEST_NAME} characters.")
    if points is not None and design.points is None:
        raise BoothError(f"{design.name} is only played with, so it has no value to correct.")
    if points is not None and not 0 <= points <= MAX_POINTS:
        raise BoothError(f"A card is worth from 0 to {MAX_POINTS:,} points.")
    name, points = None if name == design.name else name, None if points == design.points else points
    if changes := name is not None or points is not None:
        with booth.log.writing():
            for each in design.ids:
                booth.record(Amendment(design=each, name=name, points=points, reason=checked_reason(reason)))
    return changes


def _cards(booth: Booth, texts: Iterable[str]) -> list[Card]:
    return list({card.code: card for card in map(booth.require_card, texts)}.values())
