from engine.store.log import Log


def latest_time(log: Log) -> float:
    """In seconds: the latest that any laptop's clock has shown while it wrote an entry."""
    return float(log.db.value("SELECT max(stamp) FROM entries")) / 1000
