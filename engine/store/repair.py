"""Putting a sound database in the place of a damaged one, which is kept."""

import logging
import shutil
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, NamedTuple, Protocol

from engine.store.building import build, installing
from engine.store.database import LENIENT, Busy, Damaged, Database, StoreError, damage_mark
from engine.store.entry_table import EntryTable
from engine.store.event_folder import FILE, JOURNAL, LOCK, LOCK_TIMEOUT_S, cut_short
from engine.store.files import flush_folder, replacing
from engine.store.locks import locked
from engine.store.second_copy import SecondCopy

if TYPE_CHECKING:
    from engine.store.salvage import Salvage

logger = logging.getLogger(__name__)

IN_PLACE = [*LENIENT, "synchronous=FULL", "fullfsync=ON"]


class Repair(NamedTuple):
    """What came of repairing an event."""

    kept_aside: Path  # the folder with the damaged file
    lost: int  # entries that only a backup or another laptop can bring back


class Backup(Protocol):
    """A source of entries for an event whose own folder has too little left."""

    def identify(self, entry_ids: set[str]) -> str:
        """The id of the event that these are entries of."""

    def complete(self, found: "Salvage") -> None:
        """Adds its entries of that event."""


def repair(folder: Path, lock_timeout_s: float = LOCK_TIMEOUT_S, backup: Backup | None = None) -> Repair | None:
    """Repairs a database that is marked as damaged. Returns None if another program has just done so."""
    from engine.store.salvage import salvage  # a sound event starts without it

    with locked(folder / LOCK, lock_timeout_s):
        if not (cut_short(folder) or damage_mark(folder / FILE).exists()):
            return None
        damage_mark(folder / FILE).touch()
        aside = Path(mkdtemp(prefix=time.strftime("damaged-%Y%m%d-%H%M-"), dir=folder))
        try:
            opens = _set_aside(folder, aside, lock_timeout_s)
            found = salvage(folder, aside, backup.identify if backup else lambda _: "")
            if backup and not found.enough:
                backup.complete(found)
            if not found.enough:
                raise BeyondRepair(folder / FILE)
            _put_in_place(folder, found, opens, lock_timeout_s)
        except BaseException:
            if damage_mark(folder / FILE).exists():  # the damaged file is still where it was
                shutil.rmtree(aside, ignore_errors=True)
            raise
    done = Repair(aside, len(found.expected.ids - set(found.entries)))
    logger.warning("Repaired the event in %s: %s", folder, done)
    return done


def last_repair(folder: Path) -> float:
    """When any program last set a damaged file aside, in seconds. It is 0 if none has."""
    with suppress(OSError):
        return max((aside.stat().st_mtime for aside in folder.glob("damaged-[0-9]*")), default=0)
    return 0


class BeyondRepair(Damaged):
    """Neither the database nor its second copy holds enough of the event."""

    ADVICE = "Keep the file: `cardbooth sync DIR` sets it aside and rebuilds the event from the backup in DIR."


def _set_aside(folder: Path, aside: Path, lock_timeout_s: float) -> bool:
    """Returns whether SQLite could open the file.

    If it can, it makes the copy too: on POSIX, a program that closes the file by other means loses its locks on it.
    """
    if not cut_short(folder):
        try:
            with closing(Database(folder / FILE, lock_timeout_s, IN_PLACE)) as db:
                db.run("BEGIN IMMEDIATE")  # waits for a writer that began before the mark was there
                db.run("ROLLBACK")
                with closing(Database(aside / FILE, 0, pragmas=[])) as kept:
                    db.copy_to(kept)
            return True
        except Busy:
            raise
        except StoreError as error:
            logger.info("Copying the damaged file as it is: %s", error)
    for name in (FILE, JOURNAL):
        if (folder / name).exists():
            with replacing(aside / name) as draft:
                shutil.copyfile(folder / name, draft)
    flush_folder(aside)
    return False


def _put_in_place(folder: Path, found: "Salvage", opens: bool, lock_timeout_s: float) -> None:
    with closing(Database(None, 0)) as sound:
        build(sound, found.event_id, found.entries.values(), found.born_here)
        found.expected.save(sound)
        SecondCopy(folder).rewrite(EntryTable(sound, found.event_id))
        if opens:  # page by page, in one transaction: programs that have the file open go on with it
            with suppress(StoreError):
                with closing(Database(folder / FILE, lock_timeout_s, IN_PLACE)) as db:
                    sound.copy_to(db)
                with closing(Database(folder / FILE, lock_timeout_s)) as db:
                    db.check()
                damage_mark(folder / FILE).unlink()
                return
        try:
            with installing(folder) as db:
                sound.copy_to(db)
        except PermissionError as error:  # Windows replaces no file that is open
            raise StoreError(f"{folder / FILE} is damaged, and in use. Quit the kiosk, then try again.") from error
