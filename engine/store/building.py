"""Making an event's database: a new one, an older one upgraded, or its derived tables afresh."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from engine.store import schema
from engine.store.database import Database, QueryFailed, damage_mark
from engine.store.derive import RULES, Progress, derive, no_progress
from engine.store.entry_table import COLUMNS, EntryTable, checksum, columns_of
from engine.store.event_folder import FILE, JOURNAL, JOURNAL_INDEX
from engine.store.files import flush_folder, replacing
from engine.tally.entries import FORMAT, Entry

# It starts with the format, as a second witness beside the header.
CACHE = f"{FORMAT} " + hashlib.sha256(f"{RULES}{schema.DERIVED}".encode()).hexdigest()


def build(db: Database, event_id: str, entries: Iterable[Entry], born_here: Collection[str] = ()) -> None:
    """Fills an empty database."""
    table = EntryTable(db, event_id)
    with db.writing():
        for script in (*schema.STEPS, schema.DERIVED):
            db.run_script(script)
        db.set_format(FORMAT)
        derive(db, (entry for entry in entries if table.insert(entry, born_here=entry.id in born_here)))
        _note_schema(db)


@contextmanager
def installing(folder: Path) -> Iterator[Database]:
    """An empty database that becomes the event's if the block finishes. So one that is not whole is damaged."""
    with replacing(folder / FILE) as draft:
        with closing(Database(draft, 0, pragmas=["journal_mode=MEMORY", "synchronous=OFF"])) as db:
            yield db
            db.run("PRAGMA journal_mode=WAL")
        for name in (JOURNAL, JOURNAL_INDEX):  # SQLite would play an old journal into the new file
            (folder / name).unlink(missing_ok=True)
    damage_mark(folder / FILE).unlink(missing_ok=True)
    flush_folder(folder)


def bring_up_to_date(db: Database, progress: Progress = no_progress) -> None:
    """Migrate the database in one transaction, so that a kill leaves the file as it was."""
    if _up_to_date(db):
        return
    with db.writing():
        if _up_to_date(db):  # another program had the lock first
            return
        progress(0, 1)
        db.check()
        _migrate(db)
        rebuild(db, EntryTable.of(db), progress)
    progress(1, 1)


def rebuild(db: Database, table: EntryTable, progress: Progress = no_progress) -> None:
    """Derives every derived table afresh from the entries."""
    with db.writing():
        for kind, name in derived_objects(db):
            db.run(f"DROP {kind} {name}")
        db.run_script(schema.DERIVED)
        count = db.value("SELECT count(*) FROM entries")

        def entries() -> Iterator[Entry]:
            for done, entry in enumerate(table.select("ORDER BY seq")):
                if done % 500 == 0:
                    progress(done, 2 * count)
                yield entry

        derive(db, entries(), lambda done, cards: progress(count + count * done // cards, 2 * count))
        _note_schema(db)


def derived_objects(db: Database) -> list[tuple[str, str]]:
    """Each table and view, as (type, name)."""
    rows = db.rows("SELECT type, name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'")
    return [(kind, name) for kind, name in rows if name not in schema.KEPT]


def format_is_flipped(db: Database) -> bool:
    """Whether the header's format is one bit away from the format that the tables show. The header has no checksum."""
    with suppress(QueryFailed):  # a newer format may have other tables
        columns = " ".join(db.column("SELECT name FROM pragma_table_info('entries')"))
        shown = schema.OLD_COLUMNS.get(columns) or db.value("SELECT CAST(cache AS INTEGER) FROM fingerprints") or 0
        return 1 <= shown <= FORMAT and (db.format ^ shown).bit_count() == 1
    return False


def _up_to_date(db: Database) -> bool:
    with db.reading():
        if db.format < FORMAT:
            return False
        noted = db.row("SELECT cache, schema FROM fingerprints")
        if noted is None or noted["schema"] != _schema_fingerprint(db):
            raise db.damage()
        return bool(noted["cache"] == CACHE)


def _migrate(db: Database) -> None:
    """Each entry keeps its id and its text, so laptops that upgrade apart still hold the same entries."""
    found = db.format
    for script in schema.STEPS[found:]:
        db.run_script(script)
    if found == 1:
        _add_checksums(db)
    db.set_format(FORMAT)


def _add_checksums(db: Database) -> None:
    event_id = db.value("SELECT id FROM entries WHERE kind = 'founding'")
    rows = list(db.rows("SELECT seq, id, json FROM entries"))
    for seq, entry_id, text in rows:
        try:
            entry = Entry.parse(text)
        except ValidationError as error:
            raise db.damage() from error
        if entry.id != entry_id or not isinstance(event_id, str):
            raise db.damage()
        values = [*columns_of(entry), checksum(event_id, text.encode()), seq]
        db.run(f"UPDATE entries SET ({COLUMNS}, checksum) = (?{', ?' * 8}) WHERE seq = ?", values)


def _note_schema(db: Database) -> None:
    db.run("DELETE FROM fingerprints")
    db.run("INSERT INTO fingerprints VALUES (?, ?)", [CACHE, _schema_fingerprint(db)])


def _schema_fingerprint(db: Database) -> str:
    """A changed letter in a view's SQL can be valid, and give wrong answers."""
    statements = db.column("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name")
    return hashlib.sha256("".join(map(str, statements)).encode()).hexdigest()
