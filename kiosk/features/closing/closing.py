"""The end of the event: each laptop closes, a lead seals the result and reveals it, and may reopen it."""

from dataclasses import dataclass

from engine.errors import BoothError
from engine.store.queries.closing import LaptopRecord, result_note, reveal_note
from engine.store.queries.result import running_result
from engine.tally.entries import Close, Entry, Reopen, Seal
from engine.tally.standing import Score
from engine.words import clean_line, plural
from kiosk.core.booth import Booth

LONGEST_REASON = 300


@dataclass(frozen=True)
class Sealed:
    entry: Entry
    without: tuple[str, ...]
    revealed: bool
    rivals: int  # other seals in force, made while laptops were apart
    missing: int  # entries that it covers, and that have not arrived
    late: int
    with_late: Score


@dataclass(frozen=True)
class Stage:
    score: Score  # official
    closed: bool  # this laptop
    laptops: list[LaptopRecord]
    sealed: Sealed | None


class NotReady(BoothError):
    def __init__(self, laptops: list[LaptopRecord]) -> None:
        super().__init__(
            f"Not sealed. {holdups(laptops)} Close each laptop and sync, or seal without them: add --anyway."
        )


def laptop_state(laptop: LaptopRecord) -> str:
    if not laptop.closed:
        return "has not closed"
    return f"closed, but {plural(laptop.missing, 'entry', 'entries')} missing" if laptop.missing else "closed"


def holdups(laptops: list[LaptopRecord]) -> str:
    return " ".join(f"{laptop.station} {laptop_state(laptop)}." for laptop in laptops)


def stage(booth: Booth) -> Stage:
    closing, sealed = booth.closing, None
    with booth.log.reading():
        if seals := closing.seals():
            entry = booth.log.entry(seals[0])
            assert isinstance(entry.deed, Seal)
            sealed = Sealed(
                entry,
                entry.deed.without,
                revealed=closing.revealed(entry.id),
                rivals=len(seals) - 1,
                missing=closing.missing(entry.id),
                late=closing.late_count(entry.id),
                with_late=booth.ledger.score(),
            )
        return Stage(booth.score(), booth.counting_closed, closing.laptops(), sealed)


def not_ready(booth: Booth) -> list[LaptopRecord]:
    """The other laptops that a seal would have to do without."""
    return [laptop for laptop in booth.closing.laptops() if not laptop.ready and laptop.id != booth.laptop.id]


def close(booth: Booth) -> bool:
    with booth.log.writing():
        if booth.counting_closed:
            return False
        booth.record(Close(entries=booth.closing.entry_ids(booth.laptop.id)))
    return True


def seal(booth: Booth, *, anyway: bool = False) -> bool:
    """Closes this laptop too. A second time changes nothing: only a reopening lets late entries in."""
    with booth.log.writing():
        if booth.closing.seal():
            return False
        if (waiting := not_ready(booth)) and not anyway:
            raise NotReady(waiting)
        close(booth)
        made = booth.record(Seal(entries=booth.closing.entry_ids(), without=tuple(each.station for each in waiting)))
        booth.record(result_note(made.id, running_result(booth.log)))
    return True


def reveal(booth: Booth) -> bool:
    with booth.log.writing():
        if (standing := booth.closing.seal()) is None:
            raise BoothError("There is no sealed result to reveal. Close each laptop, then seal.")
        if booth.closing.revealed(standing):
            return False
        booth.record(reveal_note(standing))
    return True


def reopen(booth: Booth, reason: str, *, all_laptops: bool = False) -> bool:
    """Lifts every seal known here, so that late entries score, and lets this laptop count again."""
    if not 0 < len(clean_line(reason)) <= LONGEST_REASON:
        raise BoothError(f"Give a reason for reopening, of 1 to {LONGEST_REASON} characters.")
    with booth.log.writing():
        lifted = (*booth.closing.seals(), *booth.closing.closes(None if all_laptops else booth.laptop.id))
        if lifted:
            booth.record(Reopen(entries=lifted, reason=reason))
    return bool(lifted)
