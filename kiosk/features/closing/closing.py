"""The end of the event: each laptop closes, a lead seals the result and reveals it, and may reopen it."""

from dataclasses import dataclass, replace

from engine.errors import BoothError
from engine.store.audit import audit
from engine.store.queries.closing import result_note, reveal_note
from engine.store.queries.laptops import LaptopRecord
from engine.store.queries.result import running_result
from engine.tally.entries import LONGEST_REASON, Close, Entry, Reopen, Seal, SealGivenUp, SealTaken, short_id
from engine.tally.outlook import Outlook
from engine.tally.standing import Score
from engine.teams import Teams
from engine.words import clean_line, plural
from kiosk.core import lookup
from kiosk.core.booth import Booth


@dataclass(frozen=True)
class Sealed:
    """The seal that stands, with whatever might be held against it."""

    entry: Entry
    without: tuple[str, ...]
    revealed: bool
    rivals: int  # other seals in force, made while laptops were apart
    missing: int  # entries that it covers, and that have not arrived
    late: int
    with_late: Score


@dataclass(frozen=True)
class ClosingState:
    """How far the end of the event has come."""

    score: Score  # official
    closed: bool  # this laptop
    laptops: list[LaptopRecord]
    sealed: Sealed | None
    outlook: Outlook | None  # of the open conflicts. None after late entries, which would distort it
    teams: Teams

    @property
    def holds_seal(self) -> bool:
        return any(laptop.own and laptop.holds_seal for laptop in self.laptops)

    @property
    def can_reopen(self) -> bool:
        return self.closed or self.sealed is not None or (self.holds_seal and self.others_closed)

    @property
    def others_closed(self) -> bool:
        return any(laptop.id and laptop.closed and not laptop.own for laptop in self.laptops)

    @property
    def could_change(self) -> bool:
        """Whether awarding the open conflicts could change the winner."""
        return bool(self.outlook and self.outlook.upsets)


class NotReady(BoothError):
    """The seal was refused, since it might miss entries of some laptops."""

    def __init__(self, laptops: list[LaptopRecord]) -> None:
        super().__init__(f"Not sealed. {holdups(laptops)} {next_steps(laptops)} Or seal without them: add --anyway.")


def laptop_name(laptop: LaptopRecord) -> str:
    """Borrowed laptops often share a host name."""
    return f"{laptop.station} (this laptop)" if laptop.own else laptop.station


def laptop_state(laptop: LaptopRecord) -> str:
    missing = f"{plural(laptop.missing, 'entry', 'entries')} missing"
    if not laptop.id:
        return f"has {missing}"
    if laptop.closed:
        state = f"closed, but {missing}" if laptop.missing else "closed"
    else:
        state = f"has not closed, and has {missing}" if laptop.missing else "has not closed"
    notes = {
        "holds the seal": laptop.holds_seal,
        "last seen on an older Cardbooth": laptop.outdated,
        "one data folder was copied, and is in use twice": laptop.cloned and not laptop.closed,
    }
    said = "; ".join(note for note, applies in notes.items() if applies)
    return f"{state} ({said})" if said else state


def holdups(laptops: list[LaptopRecord]) -> str:
    return " ".join(f"{laptop.station} {laptop_state(laptop)}." for laptop in laptops)


def next_steps(waiting: list[LaptopRecord]) -> str:
    steps = []
    if any(laptop.outdated for laptop in waiting):
        steps.append("Update Cardbooth on every laptop, and sync.")
    if any(laptop.missing or not laptop.closed for laptop in waiting):
        steps.append("Close each laptop and sync.")
    if any(laptop.holds_seal and not laptop.own for laptop in waiting):
        steps.append("The laptop with the seal can still take points: seal there, or hand the seal over and sync.")
    return " ".join(steps)


def stage(booth: Booth) -> ClosingState:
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
        return ClosingState(
            booth.score(), booth.counting_closed, booth.laptops.listed(), sealed, outlook, booth.ledger.teams
        )


def not_ready(booth: Booth) -> list[LaptopRecord]:
    """The laptops that a seal would have to do without, or without some of whose entries. It closes this one itself."""
    listed = (replace(each, closed=True) if each.own else each for each in booth.laptops.listed())
    return [laptop for laptop in listed if not laptop.ready]


def close(booth: Booth) -> bool:
    with booth.log.writing():
        if booth.counting_closed:
            return False
        booth.record(Close(entries=tuple(booth.laptops.own_ids())))
    return True


def take_seal(booth: Booth) -> bool:
    """A holder takes it anew only if a clone holds it too."""
    with booth.log.writing():
        if not booth.laptops.own_grants():
            require_open_to_take_seal(booth)
        elif not any(laptop.holds_seal and laptop.cloned for laptop in other_laptops(booth)):
            return False
        booth.record(SealTaken())
    return True


def require_open_to_take_seal(booth: Booth) -> None:
    """So that whoever hears of a laptop's close has also heard that it holds the seal."""
    if booth.counting_closed:
        raise BoothError(
            f"A closed laptop cannot take the seal. Hand it over on {booth.seal_holders()}, then sync. "
            "If that laptop is lost, reopen this one, which takes the seal."
        )


def give_seal(booth: Booth, to: LaptopRecord) -> None:
    with booth.log.writing():
        if not (grants := booth.laptops.own_grants()):
            raise BoothError(f"This laptop does not hold the seal. Hand it over on {booth.seal_holders()}.")
        booth.record(SealGivenUp(grants=tuple(grants), to=to.author))


def other_laptops(booth: Booth) -> list[LaptopRecord]:
    return [laptop for laptop in booth.laptops.listed() if laptop.id and not laptop.own]


def find_laptop(booth: Booth, text: str) -> LaptopRecord:
    """Another laptop, by its name or its id."""
    name, others = clean_line(text).casefold(), other_laptops(booth)
    found = [each for each in others if name in (each.station.casefold(), each.id, short_id(each.id))]
    if len(found) != 1:
        known = ", ".join(f"{each.station} ({short_id(each.id)})" for each in others) or "none yet, so sync first"
        raise BoothError(f"Give the name or id of one other laptop: {known}.")
    return found[0]


def seal(booth: Booth, *, anyway: bool = False) -> bool:
    """Closes this laptop too. A second time changes nothing: only a reopening lets late entries in."""
    booth.require_up_to_date()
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


def reopen(booth: Booth, reason: str, *, all_laptops: bool = False, taking_seal: bool = False) -> bool:
    """Lifts every seal known here, so that late entries score, and lets this laptop count again.

    Only a holder of the seal may, since the holder relies on each close that it has heard of. `taking_seal` is for when
    that laptop is lost.
    """
    if not 0 < len(clean_line(reason)) <= LONGEST_REASON:
        raise BoothError(f"Give a reason for reopening, of 1 to {LONGEST_REASON} characters.")
    with booth.log.writing():
        closes = booth.closing.closes() if all_laptops else booth.laptops.own_closes()
        if not (lifted := (*booth.closing.seals(), *closes)):
            return False
        if not booth.laptops.own_grants():
            if not taking_seal:
                raise BoothError(f"Not reopened. {reopen_elsewhere(booth)} If that laptop is lost, add --take-seal.")
            booth.record(SealTaken())  # first, so that whoever hears of the reopening hears of this
        booth.record(Reopen(entries=lifted, reason=reason))
    return True


def reopen_elsewhere(booth: Booth) -> str:
    return (
        f"The seal is held by {booth.seal_holders()}, whose result would miss what this laptop does next. "
        "Sync with it, reopen all laptops there, and sync back."
    )
