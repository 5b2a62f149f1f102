"""Which laptops hold the seal. Only a holder takes points and corrections once it has closed.

A laptop gets the seal by creating the event, by taking it before it closes, or from a holder. It keeps it until it
gives it up in an entry of its own. So whoever has all of a laptop's entries up to its close knows either that it will
add nothing to the result, or of some holder that still may. Laptops that are apart can both hold it.
"""

from collections.abc import Collection, Sequence

from engine.tally.entries import Entry, SealGivenUp

KINDS = ("founding", "seal_taken", "seal_given_up")


def grants_held(entries: Sequence[Entry], laptop: str, written: Collection[str]) -> list[str]:
    """The ids of the entries by which a laptop holds the seal. `written` tells its own entries from a clone's."""
    granted, given_up = [], set[str]()
    for entry in entries:
        match entry.payload, entry.id in written:
            case SealGivenUp(grants=grants), True:
                given_up.update(grants)
            case SealGivenUp(to=to), False if to == laptop:
                granted.append(entry.id)
            case _, True:
                granted.append(entry.id)
    return [grant for grant in granted if grant not in given_up]


def latest_grant(entries: Sequence[Entry]) -> str:
    """The grant whose laptop keeps the seal, where several hold it."""
    grants = (entry for entry in entries if not isinstance(entry.payload, SealGivenUp) or entry.payload.to)
    return max(grants, key=lambda entry: entry.rank).id


def recipients(entries: Sequence[Entry]) -> set[str]:
    return {entry.payload.to for entry in entries if isinstance(entry.payload, SealGivenUp) and entry.payload.to}
