"""An event's log on disk: opening it, and adding entries with their effects in one transaction."""

import logging
import secrets
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from engine.errors import BoothError, NewerFormat
from engine.store import building
from engine.store.database import Damaged, Database, QueryFailed, StoreError, Values, damage_mark
from engine.store.derive import Outranked, Progress, derive, no_progress
from engine.store.entry_file import MAX_ENTRY_BYTES
from engine.store.entry_table import EntryTable
from engine.store.event_folder import COPY, FILE, JOURNAL, LOCK, LOCK_TIMEOUT_S, cut_short, size_of
from engine.store.expected import newer_format
from engine.store.head_file import HeadFile
from engine.store.locks import locked
from engine.store.repair import Repair, repair
from engine.store.second_copy import SecondCopy
from engine.tally.entries import FORMAT, Entry, EventCreated, Payload
from engine.tally.series import Head

logger = logging.getLogger(__name__)


class NoEvent(BoothError):
    """The folder holds no event."""

    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"There is no event in {folder}. Create one with `cardbooth init NAME`, or name its folder with --event."
        )


class Replaced(StoreError):
    """The event's folder was moved, deleted or replaced while this program had it open."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"The event in {folder} was moved or replaced while it was open. Open it again.")


def holds_event(folder: Path) -> bool:
    """Sound or not. A journal or a second copy may outlast the database."""
    return (folder / FILE).is_file() or size_of(folder / JOURNAL) > 0 or size_of(folder / COPY) > 0


@dataclass(frozen=True)
class Author:
    """The laptop that writes an entry, and its clock."""

    laptop: str
    station: str
    clock: Callable[[], float] = time.time

    def sign(self, payload: Payload, after: int = 0, head: Head | None = None, overrules: int = 0) -> Entry:
        """The entry follows `head` in the laptop's series. With none it has no place, as in format 1."""
        wall = max(0, round(self.clock() * 1000))
        return Entry(
            id=secrets.token_hex(16),
            stamp=max(wall, after + 1),
            wall=wall,
            laptop=self.laptop,
            station=self.station,
            deed=payload,
            number=head.number + 1 if head else None,
            previous=head.id if head else None,
            overrules=overrules,
            format=FORMAT if head else 1,
        )


class Log:
    """One event's entries, with the tables that are derived from them and their second copy."""

    def __init__(self, table: EntryTable, folder: Path | None = None, lock_timeout_s: float = LOCK_TIMEOUT_S) -> None:
        self.db = table.db
        self.table = table
        self.event_id = table.event_id
        self.folder = folder
        self.repaired: Repair | None = None  # the latest repair that this object made
        self._lock_timeout_s = lock_timeout_s
        self._until_commit: ExitStack | None = None
        self._heads: dict[HeadFile, Head] = {}  # written in the open transaction

    @classmethod
    def create(
        cls,
        folder: Path | None,
        entries: Iterable[Entry],
        lock_timeout_s: float = LOCK_TIMEOUT_S,
        born_here: Collection[str] = (),
    ) -> "Log":
        """A new log that starts with `entries`, the creation among them. With no folder it lives in memory."""
        entries = list(entries)
        event_id = next((entry.id for entry in entries if isinstance(entry.payload, EventCreated)), "")
        if folder is None:
            db = Database(None, lock_timeout_s)
            building.build(db, event_id, entries, born_here)
            return cls(EntryTable(db, event_id))
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / LOCK, lock_timeout_s):
            if not (taken := holds_event(folder)):
                with building.installing(folder) as db:
                    building.build(db, event_id, entries, born_here)
        log = cls.open(folder, lock_timeout_s)  # says so if what was there is beyond repair
        if taken:
            log.close()
            raise BoothError(f"{folder} already holds an event. Start another with `cardbooth events new NAME`.")
        return log

    @classmethod
    def open(cls, folder: Path, lock_timeout_s: float = LOCK_TIMEOUT_S, progress: Progress = no_progress) -> "Log":
        """An older format is upgraded, which `progress` follows, and damage that is known or met is repaired."""
        if not holds_event(folder):
            raise NoEvent(folder)
        with suppress(Damaged):
            return cls._open(folder, lock_timeout_s, progress)
        repaired = repair(folder, lock_timeout_s)
        log = cls._open(folder, lock_timeout_s, progress)
        log.repaired = repaired
        return log

    @classmethod
    def _open(cls, folder: Path, lock_timeout_s: float, progress: Progress) -> "Log":
        if cut_short(folder) or damage_mark(folder / FILE).exists():
            raise Damaged(folder / FILE)
        in_use = size_of(folder / JOURNAL) > 0
        with ExitStack() as on_failure:
            try:
                db = Database(folder / FILE, lock_timeout_s)
                on_failure.callback(db.close)
                if db.format > FORMAT and not building.format_is_flipped(db):
                    raise NewerFormat(f"The event in {folder}", db.format, FORMAT)
                if not 1 <= db.format <= FORMAT:
                    raise db.damage()
                building.bring_up_to_date(db, progress)
                log = cls(EntryTable.of(db), folder, lock_timeout_s)
                if in_use and log.replaced:  # the journal is of the event that was here before
                    raise db.damage()
                if not log._copy_news():
                    log.reconcile()
            except QueryFailed as error:
                raise Damaged.marked(folder / FILE) from error
            on_failure.pop_all()
        return log

    def close(self) -> None:
        if self.replaced and not self.db.moved:  # our journal is about to be folded into the file that was copied in
            self.db.damage()
        self.db.close()

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing. The lock is taken first, so what is read inside still holds at the commit."""
        if self.db.in_transaction:
            yield
            return
        self._require_in_place()
        if self.db.marked_damaged:
            self.repair()
        try:
            with ExitStack() as self._until_commit:
                with self.db.writing():
                    yield
                    self._require_in_place()
                for file, head in self._heads.items():
                    file.write(head)
        finally:
            self._until_commit, self._heads = None, {}
        try:
            self._copy_news()
        except StoreError as error:  # the commit stands. Damage is marked, and is repaired before the next one
            logger.warning("The second copy is behind: %s", type(error).__name__)

    def append(self, author: Author, payload: Payload, head_file: HeadFile | None = None) -> Entry:
        """Writes the next entry of the author's series."""
        with self.writing():
            if head_file and self._until_commit and head_file not in self._heads:
                self._until_commit.enter_context(head_file.held())
            entry = self._write(author, payload, self.head(author.laptop, head_file))
            if head_file:
                self._heads[head_file] = Head(entry.number or 0, entry.id)
        return entry

    def _write(self, author: Author, payload: Payload, head: Head) -> Entry:
        """A ruling always replaces those that its laptop knew of, whatever the clocks say."""
        after, overrules = self.db.value("SELECT max(stamp) FROM entries") or 0, 0
        while True:
            entry = author.sign(payload, after, head, overrules)
            if len(entry.text.encode()) > MAX_ENTRY_BYTES:
                raise BoothError("That is too much to sync as one entry. Split the list into smaller ones.")
            try:
                # Only a laptop whose clock is behind the log pays for a way back.
                with self.db.attempt() if entry.stamp > entry.wall else nullcontext():
                    self.table.insert(entry, born_here=True)
                    derive(self.db, [entry], new=True)
                return entry
            except Outranked as ruling:
                overrules = ruling.time

    def merge(self, entries: Iterable[Entry]) -> int:
        """Adds the entries that are new here, and returns how many those were."""
        with self.writing():
            before = self.length()
            derive(self.db, filter(self._admit, entries))
            return self.length() - before

    def _admit(self, entry: Entry) -> bool:
        if isinstance(entry.payload, EventCreated) and entry.id != self.event_id:
            raise BoothError("Those entries are another event's. Two events are never mixed.")
        return self.table.insert(entry)

    # Reading

    def reading(self) -> AbstractContextManager[None]:
        return self.db.reading()

    def length(self) -> int:
        """Grows with every entry."""
        return int(self.db.value("SELECT max(seq) FROM entries") or 0)

    def revision(self) -> tuple[int, int]:
        """Differs whenever what was drawn from the log is out of date. The second number differs if it may all be."""
        return self.length(), self.db.value("PRAGMA schema_version") + (self.newer_format or 0)

    @property
    def newer_format(self) -> int | None:
        """Set once a sync has met an entry of this event that only a later release can read."""
        return newer_format(self.db)

    def ids(self) -> set[str]:
        # As one row: a thread that fetched thousands would keep the interpreter from the desk.
        return set((self.db.value("SELECT group_concat(id, ' ') FROM entries") or "").split())

    def entry(self, entry_id: str) -> Entry:
        """The id must have come from this log."""
        if not (found := self.select("WHERE id = ?", [entry_id])):
            raise self.db.damage()
        return found[0]

    def entries(self) -> Iterator[Entry]:
        return self.table.select("ORDER BY stamp, id")

    def select(self, clauses: str, values: Values = ()) -> list[Entry]:
        """The entries that the SQL after `FROM entries` picks, each checked against its checksum."""
        return list(self.table.select(clauses, values))

    def head(self, laptop: str, head_file: HeadFile | None = None) -> Head:
        """The last entry that this laptop wrote. One that a clone of it wrote is never taken for that."""
        query = "SELECT number, id FROM entries WHERE laptop = ? AND number > 0 AND born_here ORDER BY number DESC"
        row = self.db.row(f"{query} LIMIT 1", [laptop])
        here = Head(*row) if row else Head()
        noted = head_file.read()[0] if head_file else Head()
        return noted if noted.number > here.number and noted.id != here.id else here

    # Staying sound

    @property
    def replaced(self) -> bool:
        """Whether the folder now holds some other file or event than the one that is open."""
        if self.folder is None:
            return False
        with suppress(OSError):
            if (last := SecondCopy(self.folder).last()) and last.event_id != self.event_id:
                return True  # files that are copied over ours keep their inodes
        return self.db.moved

    def check(self) -> None:
        """Every page, and every entry's checksum. It takes as long as the event is big."""
        self.db.check()
        self.table.check()

    def rebuild(self) -> None:
        """Derives every other table afresh from the entries."""
        with self.writing():
            building.rebuild(self.db, self.table)

    def repair(self) -> None:
        """Repairs the damage that was marked, and goes on with the same connection if it can."""
        if self.folder:
            self.repaired = repair(self.folder, self._lock_timeout_s) or self.repaired
            self._require_in_place()

    def reconcile(self) -> None:
        """Reads the whole second copy. It and the database each get what they lack, as after a lost journal."""
        if self.folder is None:
            return
        copy, known = SecondCopy(self.folder), self.ids()
        try:
            lines = list(copy.lines())
            ours = {line.entry_id: line for line in lines if line and line.event_id == self.event_id}
            if not ours and any(lines):  # the database alone was replaced, and this may be all that is left
                self.check()
                copy.path.replace(copy.path.with_name(f"replaced-{time.time_ns()}.copy"))
            if lacking := [line for entry_id, line in ours.items() if entry_id not in known]:
                with self.db.writing():
                    derive(self.db, filter(self._admit, (Entry.parse(line.text.decode()) for line in lacking)))
            if len(ours) < len(lines) or not known <= set(ours) or not self._copy_news():
                copy.rewrite(self.table)
        except OSError as error:
            logger.warning("Could not use the second copy %s: %s", copy.path, error)

    def _copy_news(self) -> bool:
        """Returns False if the second copy does not end with an entry of this log."""
        if self.folder is None:
            return True
        try:
            return not self.replaced and SecondCopy(self.folder).catch_up(self.table)
        except OSError as error:
            logger.warning("Could not add to the second copy in %s: %s", self.folder, error)
            return True

    def _require_in_place(self) -> None:
        if self.folder and self.replaced:
            raise Replaced(self.folder)
