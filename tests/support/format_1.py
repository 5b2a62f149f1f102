"""The files that the first release wrote. They are never changed or made again."""

from engine.store.exchange import Exchange
from engine.store.sync_folder import sync_folders_in
from tests.support.shell import INPUTS

FORMAT_1 = INPUTS / "format-1"


def fixture_entries():
    """One of every kind at least, in order."""
    [sync_folder] = sync_folders_in(FORMAT_1 / "stick")
    return sorted(Exchange(sync_folder).read(set()).new.values(), key=lambda entry: entry.rank)
