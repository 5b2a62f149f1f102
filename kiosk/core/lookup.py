"""Finding what a lead names: a card, a pass, a visit, a batch's sheets or a design."""

import re
from contextlib import suppress

from engine import codes
from engine.cards import Card
from engine.errors import BoothError
from engine.store.queries.batches import Batches
from engine.store.queries.history import History
from engine.store.queries.ledger import SHORTEST_ID
from engine.store.queries.records import BatchRecord, DesignRecord
from engine.tally.entries import Entry, Move, short_id
from engine.tally.ladder import Pass
from engine.tally.outlook import Outlook
from engine.tally.standing import ExtraRecord, VisitRecord
from engine.tally.verdicts import Unknown, identify
from engine.words import clean_line, plural, shorten
from kiosk.core.booth import Booth

Found = Card | Pass | VisitRecord | ExtraRecord


def look_up(booth: Booth, text: str) -> Found:
    if player := booth.passes.find(text):
        return player
    if not isinstance(identify(booth.ledger, text), Unknown):
        return booth.require_card(text)
    with suppress(BoothError):
        return booth.ledger.visit_or_extra(text)
    raise BoothError(
        f"'{shorten(clean_line(text))}' is no card or visit of this event. Give a card's code or a visit's id."
    )


def story_of(booth: Booth, found: Found) -> list[Entry]:
    history = History(booth.log)
    if isinstance(found, Pass):
        return history.story(booth.passes.visit_ids(found), [codes.key(found.code)])
    if not isinstance(found, Card):
        return history.story([found.id], [found.id])
    visits = [visit.id for visit in history.holders(found.code)]
    story = history.story(visits, [codes.key(found.code), found.design_id, *visits])
    return [entry for entry in story if not _moves_only_others(entry, found)]


def _moves_only_others(entry: Entry, card: Card) -> bool:
    moved = entry.payload.codes if isinstance(entry.payload, Move) else ()
    return bool(moved) and codes.key(card.code) not in map(codes.key, moved)


def claimants(booth: Booth, code: str) -> list[VisitRecord]:
    """The visits that a card could be awarded to."""
    return [visit for visit in History(booth.log).holders(code) if not visit.undone]


def outlook(booth: Booth) -> Outlook:
    return Outlook(booth.ledger.score(), History(booth.log).at_stake())


def batch_of(booth: Booth, card: Card) -> BatchRecord:
    return next(batch for batch in booth.ledger.batches() if batch.id == card.batch)


def find_batch(booth: Booth, text: str) -> BatchRecord:
    """By its label, or the start of its id."""
    name = clean_line(text).casefold()
    found = [
        batch
        for batch in booth.ledger.batches()
        if batch.title.casefold() == name or (len(name) >= SHORTEST_ID and batch.id.startswith(name))
    ]
    if len(found) > 1:
        ids = ", ".join(short_id(batch.id) for batch in found)
        raise BoothError(
            f"{len(found)} batches are called '{shorten(clean_line(text))}'. Give one of their ids: {ids}."
        )
    if not found:
        raise BoothError(f"There is no batch '{shorten(clean_line(text))}'. `cardbooth batches` lists them.")
    return found[0]


def codes_in(booth: Booth, batch: BatchRecord, sheets: str | None = None) -> list[str]:
    """`sheets` is such as '3, 7-9'. None is the whole batch."""
    spans = [range(1, batch.sheets + 1)] if sheets is None else _spans(sheets, batch)
    return list(dict.fromkeys(code for span in spans for code in Batches(booth.log).codes_on(batch.id, span)))


def _spans(sheets: str, batch: BatchRecord) -> list[range]:
    spans = []
    for part in re.split(r"[,; ]+", re.sub(r" ?[-–] ?", "-", clean_line(sheets)).strip(",; ")):
        match = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= batch.sheets:
            size = f"{batch.title} has {plural(batch.sheets, 'sheet')}"
            raise BoothError(f"{size}, and '{shorten(part)}' is not among them. Write them as 2 or 1, 3-5.")
        spans.append(range(first, last + 1))
    return spans


def find_design(booth: Booth, text: str) -> DesignRecord:
    """By the code of one of its cards, its id or its name."""
    card, name, designs = identify(booth.ledger, text), clean_line(text).casefold(), Batches(booth.log).designs()
    if isinstance(card, Card):
        return next(design for design in designs if card.design_id in design.ids)
    found = [design for design in designs if name in (design.name.casefold(), design.short_id)]
    if len(found) != 1:
        cause = f"{len(found)} designs are" if found else "No design is"
        raise BoothError(
            f"{cause} called '{shorten(clean_line(text))}'. Give an id from `cardbooth designs`, or a code."
        )
    return found[0]
