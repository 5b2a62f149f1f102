"""The files that the first release wrote. They are never changed or made again."""

from engine.store.exchange import Exchange
from engine.store.shelf import shelves_in
from tests.support.shell import INPUTS

FORMAT_1 = INPUTS / "format-1"


def fixture_entries():
    """One of every kind at least, in order."""
    [shelf] = shelves_in(FORMAT_1 / "stick")
    return sorted(Exchange(shelf).read(set()).new.values(), key=lambda entry: entry.rank)
