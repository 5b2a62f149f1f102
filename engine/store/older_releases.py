"""Stops the laptops that still run an older release, which would otherwise accept cards that are counted or void.

Releases 0.1.0 and 0.2.0 skip newer files and go on counting. But their kiosks still read format 1, and obey a close in
their own laptop's name. So each gets one. This release knows such a close by its mark, and it is never in force here.
"""

from engine.store.log import Author, Log
from engine.store.queries.closing import IN_FORCE
from engine.tally.entries import FORMAT, UPGRADE_FIRST, Close

STOPPED = f"""
SELECT 1 FROM entries INDEXED BY entries_by_kind
WHERE kind = 'close' AND laptop = ? AND ({IN_FORCE} OR json_extract(json, '$.deed.entries[0]') = ?)
"""


def stop_older_releases(log: Log) -> None:
    if _still_counting(log):
        with log.writing():
            for laptop in _still_counting(log):
                [last] = log.select("WHERE laptop = ? ORDER BY stamp DESC LIMIT 1", [laptop])
                log.merge([Author(laptop, last.station).sign(Close(entries=(UPGRADE_FIRST,)), after=last.stamp)])


def _still_counting(log: Log) -> list[str]:
    formats = dict(map(tuple, log.db.rows("SELECT laptop, max(format) FROM entries GROUP BY laptop")))
    if FORMAT not in formats.values():  # so they have missed nothing yet
        return []
    older = (laptop for laptop, newest in formats.items() if newest < FORMAT)
    return [laptop for laptop in older if not log.db.value(STOPPED, [laptop, UPGRADE_FIRST])]
