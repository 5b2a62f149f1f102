"""Proves that everything in an event's database follows from sound entries, and repairs what does not."""

import logging
import os
import sys
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

from engine.errors import BoothError
from engine.store import building
from engine.store.database import Damaged, Database, QueryFailed
from engine.store.log import Log

logger = logging.getLogger(__name__)


def audit(log: Log) -> bool:
    """Returns whether it repaired the database. It replays the whole log, which takes as long as a join."""
    try:
        log.check()
        log.reconcile()
        if _agrees_with_replay(log):
            return False
        logger.warning("The derived tables in %s differed from the entries, and are rebuilt", log.folder)
        log.rebuild()
    except (Damaged, QueryFailed) as error:
        if log.folder is None:
            raise
        logger.warning("The audit found damage: %s", error)
        log.db.damage()
        log.repair()
    return True


def _agrees_with_replay(log: Log) -> bool:
    with log.reading(), closing(Database(None, 0)) as replay:
        building.build(replay, log.event_id, log.table.select("ORDER BY seq"))
        for kind, name in building.derived_objects(replay):
            if kind == "table":
                columns = replay.value("SELECT count(*) FROM pragma_table_info(?)", [name])
                query = f"SELECT * FROM {name} ORDER BY {', '.join(str(n + 1) for n in range(columns))}"
                with closing(log.db.rows(query)) as ours, closing(replay.rows(query)) as replayed:
                    if any(one != other for one, other in zip_longest(ours, replayed)):
                        return False
    return True


if __name__ == "__main__":  # the kiosk runs it apart, where it cannot keep the interpreter from the desk
    logging.basicConfig(format="%(message)s")
    try:
        with closing(Log.open(Path(sys.argv[1]))) as opened:
            if sys.platform != "win32":
                os.nice(10)  # only now: a desk may have been waiting for a repair
            audit(opened)
    except (BoothError, OSError) as failure:
        sys.exit(str(failure))
