"""Codes for new cards and passes."""

from collections.abc import Iterator

from engine import codes
from engine.store.queries.batches import Batches
from kiosk.core.booth import Booth

CODES_AT_ONCE = 500


def fresh_codes(booth: Booth) -> Iterator[str]:
    # Among a million 44-bit codes, a repeat is no longer rare enough to ignore.
    made: set[str] = set()
    while True:
        drawn = {codes.new_code() for _ in range(CODES_AT_ONCE)} - made
        made |= drawn
        yield from drawn - Batches(booth.log).taken(list(drawn))
