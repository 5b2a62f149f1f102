"""A correction in words: what it did, to which cards, and why. The lead's list and the export share them."""

from collections.abc import Sequence

from engine.store.queries.history import History
from engine.tally.entries import Amendment, Award, Entry, Flag, Lift, Move, PassVoid, Restore, Void
from kiosk.core.booth import Booth
from kiosk.core.entry_words import describe_entry

MOST_NAMED = 3


def describe_correction(booth: Booth, entry: Entry) -> str:
    """Cards go by their names, and never by their codes."""
    subject = None
    match payload := entry.payload:
        case Flag() | Lift() | Void() | Restore():
            subject = _cards(booth, payload.codes)
        case Move():
            subject = _names(booth, payload.codes[:MOST_NAMED]) + (", …" if len(payload.codes) > MOST_NAMED else "")
        case Award():
            subject = _cards(booth, [payload.code])
        case PassVoid() if player := booth.passes.find(payload.code):
            subject = player.name
        case Amendment():
            subject = History(booth.log).design_name(payload.design)
    return describe_entry(entry, booth.ledger.teams) + (f" ({subject})" if subject else "")


def reason_of(entry: Entry) -> str:
    return getattr(entry.payload, "reason", "")


def _cards(booth: Booth, codes: Sequence[str]) -> str:
    if len(codes) > MOST_NAMED and (first := booth.ledger.card(codes[0])):
        batch = next(batch for batch in booth.ledger.batches() if batch.id == first.batch)
        return f"starting on sheet {first.sheet_name} of {batch.title}"
    return _names(booth, codes[:MOST_NAMED])


def _names(booth: Booth, codes: Sequence[str]) -> str:
    return ", ".join(card.design.name for code in codes if (card := booth.ledger.card(code)))
