"""The end of the event: each laptop closes, a lead seals the result and reveals it, and may reopen it."""

from dataclasses import dataclass, replace

from engine.errors import BoothError
from engine.store.audit import audit
from engine.store.queries.closing import result_note, reveal_note
from engine.store.queries.laptops import LaptopRecord
from engine.store.queries.result import running_result
from engine.tally.entries import LONGEST_REASON, Close, Entry, Reopen, Seal
from engine.tally.outlook import Outlook
from engine.tally.standing import Score
from engine.words import clean_line, plural
from kiosk.core import lookup
from kiosk.core.booth import Booth


@dataclass(frozen=True)
class Sealed:
    """This is the seal that stands, with whatever might be held against it."""

    entry: Entry
    without: tuple[str, ...]
    revealed: bool
    rivals: int  # other seals in force, made while laptops were apart
    missing: int  # entries that it covers, and that have not arrived
    late: int
    with_late: Score


@dataclass(frozen=True)
class Stage:
    """A stage is how far the end of the event has come."""

    score: Score  # official
    closed: bool  # this laptop
    laptops: list[LaptopRecord]
    sealed: Sealed | None
    outlook: Outlook | None  # of the open conflicts. None after late entries, which would distort it

    @property
    def could_change(self) -> bool:
        """Whether awarding the open conflicts could change the winner."""
        return bool(self.outlook and self.outlook.upsets)


class NotReady(BoothError):
    """The seal was refused, since some laptops have not closed or have entries missing."""

    def __init__(self, laptops: list[LaptopRecord]) -> None:
        super().__init__(
            f"Not sealed. {holdups(laptops)} Close each laptop and sync, or seal without them: add --anyway."
        )


def laptop_name(laptop: LaptopRecord, here: str) -> str:
    """Borrowed laptops often share a host name."""
    return f"{laptop.station} (this laptop)" if laptop.id == here else laptop.station


def laptop_state(laptop: LaptopRecord) -> str:
    missing = f"{plural(laptop.missing, 'entry', 'entries')} missing"
    if not laptop.id:
        return f"has {missing}"
    if laptop.closed:
        return f"closed, but {missing}" if laptop.missing else "closed"
    state = f"has not closed, and has {missing}" if laptop.missing else "has not closed"
    return f"{state} (one data folder was copied, and is in use twice)" if laptop.cloned else state


def holdups(laptops: list[LaptopRecord]) -> str:
    return " ".join(f"{laptop.station} {laptop_state(laptop)}." for laptop in laptops)


def stage(booth: Booth) -> Stage:
    closing, sealed = booth.closing, None
    with booth.log.reading():
        if seals := closing.seals():
            entry = booth.log.entry(seals[0])
            assert isinstance(entry.payload, Seal)
            sealed = Sealed(
                entry,
                entry.payload.without,
                revealed=closing.revealed(entry.id),
                rivals=len(seals) - 1,
                missing=closing.missing(entry.id),
                late=closing.late_count(entry.id),
                with_late=booth.ledger.score(),
            )
        outlook = None if sealed and (sealed.late or sealed.missing) else lookup.outlook(booth)
        return Stage(booth.score(), booth.counting_closed, booth.laptops.listed(), sealed, outlook)


def not_ready(booth: Booth) -> list[LaptopRecord]:
    """The laptops that a seal would have to do without, or without some of whose entries. It closes this one itself."""
    listed = (replace(each, closed=True) if each.id == booth.laptop.id else each for each in booth.laptops.listed())
    return [laptop for laptop in listed if not laptop.ready]


def close(booth: Booth) -> bool:
    with booth.log.writing():
        if booth.counting_closed:
            return False
        booth.record(Close(entries=tuple(booth.laptops.own_ids())))
    return True


def seal(booth: Booth, *, anyway: bool = False) -> bool:
    """Closes this laptop too. A second time changes nothing: only a reopening lets late entries in."""
    audit(booth.log)  # so the result is that of the entries, whatever has happened to the derived tables
    with booth.log.writing():
        if booth.closing.seal():
            return False
        if (waiting := not_ready(booth)) and not anyway:
            raise NotReady(waiting)
        close(booth)
        made = booth.record(
            Seal(entries=tuple(sorted(booth.log.ids())), without=tuple(each.station for each in waiting))
        )
        booth.record(result_note(made.id, running_result(booth.log)))
    return True


def reveal(booth: Booth) -> bool:
    audit(booth.log)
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
        closes = booth.closing.closes() if all_laptops else booth.laptops.own_closes()
        lifted = (*booth.closing.seals(), *closes)
        if lifted:
            booth.record(Reopen(entries=lifted, reason=reason))
    return bool(lifted)
