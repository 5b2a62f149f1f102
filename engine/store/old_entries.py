"""Entries of format 1 had no checksum in the database, so one may have changed before the upgrade gave it one.

Its sync file always had one, and was written while the entry was new. So the first such file that an upgraded laptop
reads has the last word.
"""

import json
import logging
from collections.abc import Mapping

from engine.store.entry_file import EntryFile, Unusable
from engine.store.entry_table import checksum
from engine.store.log import Log
from engine.store.second_copy import SecondCopy

logger = logging.getLogger(__name__)


def compare_with_files(log: Log, files: Mapping[str, EntryFile]) -> list[str]:
    """Repairs the log from the files, which are by entry id. Returns the ids of those that still differ from it."""
    if not files:
        return []
    agreed, repaired, differing = [], [], []
    for entry_id, noted, unproven in log.db.rows(
        "SELECT id, checksum, born_here IS NULL FROM entries WHERE number IS NULL"
    ):
        if (file := files.get(entry_id)) is None:
            continue
        try:
            same = checksum(log.event_id, file.text) == noted or file.entry() == log.entry(entry_id)
        except Unusable:
            continue
        if same and unproven:
            agreed.append(entry_id)
        elif unproven:
            repaired.append(file.entry())
        elif not same:
            differing.append(entry_id)
    if agreed or repaired:
        with log.writing():
            log.db.run(
                "UPDATE entries SET born_here = 0 WHERE id IN (SELECT value FROM json_each(?))", [json.dumps(agreed)]
            )
            for entry in repaired:
                logger.warning("Entry %s had changed before the upgrade, and is repaired from its file", entry.id)
                log.table.overwrite(entry)
            if repaired:
                log.rebuild()
        if repaired and log.folder:
            SecondCopy(log.folder).rewrite(log.table)
    return differing
