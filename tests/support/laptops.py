"""Several laptops on one event, with a merge in place of a sync."""

import time

from engine.store.log import Author, Log
from engine.tally.entries import Extra
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.desk.counting import count
from scanner.scans import Scan, Source

YEAR = 365 * 86400


def joined(booth, station, clock_error=0):
    """Another laptop, in memory, that knows what `booth` knows now."""
    other = Booth(booth.folder, Laptop(booth.laptop.home, station, station), Log.create(None, booth.log.entries()))
    other.author = Author(station, station, lambda: time.time() + clock_error)
    return other


def exchange(*booths):
    entries = [entry for booth in booths for entry in booth.log.entries()]
    for booth in booths:
        booth.log.merge(entries)


def visit(booth, team, *cards):
    counted = count(booth, team, [Scan(card.code, Source.TYPED) for card in cards])
    time.sleep(0.002)  # in the same millisecond, another laptop's next visit could rank as the earlier
    return counted.visit


def extra(booth, team, points, source="bonus", reason="Costume contest"):
    return booth.record(Extra(source=source, team=team, points=points, reason=reason)).id
