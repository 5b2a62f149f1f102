"""What belongs to this laptop and not to any event: its id and its settings."""

import hashlib
import os
import re
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, ClassVar, TypeVar

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, ValidationError

from engine.cells import line
from engine.store.database import StoreError
from engine.store.files import FileInUse, replacing, retry_if_locked
from engine.store.head_file import HeadFile
from engine.store.locks import locked
from engine.words import clean_line, shorten
from kiosk.core.logs import trace, traced

LONGEST_DESK_NAME = 40


class Preferences(BaseModel):
    """One topic of this laptop's settings, kept in a file of its own. Every field needs a default."""

    model_config = ConfigDict(defer_build=True)
    topic: ClassVar[str]


P = TypeVar("P", bound=Preferences)


class DeskName(Preferences):
    """What the desk was called in the kiosk, and who is on shift there."""

    topic = "desk-name"
    name: Annotated[str, line(LONGEST_DESK_NAME)] = ""
    on_shift: Annotated[str, line(LONGEST_DESK_NAME)] = ""
    instead_of: str = ""  # the --station that the kiosk had then

    @property
    def station(self) -> str:
        return f"{self.name} ({self.on_shift})" if self.on_shift else self.name


def home_folder() -> Path:
    return Path(os.environ.get("CARDBOOTH_HOME") or user_data_path("cardbooth", appauthor=False))


def recall(home: Path, kind: type[P]) -> P:
    """Settings are conveniences, so a missing or damaged file gives the defaults."""
    with traced(FileInUse):
        return recall_unless_in_use(home, kind)
    return kind()


def recall_unless_in_use(home: Path, kind: type[P]) -> P:
    """Raises `FileInUse` for a file that is only held just now, whose settings the defaults must not replace."""
    try:
        return kind.model_validate_json(retry_if_locked((home / f"{kind.topic}.json").read_bytes))
    except FileNotFoundError:
        pass
    except FileInUse:
        raise
    except (OSError, ValidationError) as error:
        trace(error)
    return kind()


@dataclass(frozen=True)
class Laptop:
    """This machine's id, name and data folder."""

    home: Path
    id: str
    station: str  # what its entries are signed with
    given: str = ""  # the name that it was started with, if any

    @classmethod
    def this(cls, station: str | None = None, home: Path | None = None) -> "Laptop":
        home = home or home_folder()
        laptop = cls(home, _laptop_id(home), "", shorten(clean_line(station or "")))
        return replace(laptop, station=laptop.desk_name().station)

    def desk_name(self) -> DeskName:
        """A launcher gives the same --station at each start, so a renaming outranks the name that it replaced."""
        named = self.recall(DeskName)
        if named.name and self.given in ("", named.instead_of, named.name):
            return named
        return DeskName(name=self.given or shorten(clean_line(socket.gethostname())))

    def head_file(self, event_id: str) -> HeadFile:
        name = hashlib.sha256(f"{self.id} {event_id}".encode()).hexdigest()[:32]
        return HeadFile(self.home / "series" / f"{name}.head", _inode(self.home))

    def recall(self, kind: type[P]) -> P:
        return recall(self.home, kind)

    def remember(self, preferences: Preferences) -> None:
        with replacing(self.home / f"{preferences.topic}.json") as draft:
            draft.write_text(preferences.model_dump_json(indent=2), encoding="utf-8")


def _laptop_id(home: Path) -> str:
    """Read the laptop's id. It is made anew if it is missing, damaged or another laptop's. No entry is lost by that."""
    path, record = home / "laptop-id", home / "machine"
    if (known := _read_id(path)) and _read_machine(record) == _machine(home):
        return known
    home.mkdir(parents=True, exist_ok=True)
    try:
        with locked(home / "laptop-id.lock", timeout_s=30):  # so that two first starts at once agree
            # A new hostname alone is a renamed laptop, and a new inode alone is a restored folder.
            before = _read_machine(record)
            copied = before is not None and all(old != new for old, new in zip(before, _machine(home), strict=True))
            if copied or not (known := _read_id(path)):
                with replacing(path) as draft:
                    draft.write_text(fresh := secrets.token_hex(16), encoding="ascii")
                known = fresh
            with replacing(record) as draft:
                draft.write_text(" ".join(_machine(home)), encoding="utf-8")
    except (OSError, StoreError):
        if not known:
            raise
    return known


def _machine(home: Path) -> tuple[str, str]:
    return _inode(home), clean_line(socket.gethostname())


def _read_machine(path: Path) -> tuple[str, str] | None:
    with traced(OSError, ValueError), suppress(FileNotFoundError):
        inode, hostname = path.read_text(encoding="utf-8").split(" ", 1)
        return inode, hostname
    return None


def _inode(home: Path) -> str:
    """A renamed data folder keeps it, and a copy of the folder has another."""
    with suppress(OSError):
        return str((home / "laptop-id").stat().st_ino)
    return "none"


def _read_id(path: Path) -> str | None:
    with suppress(FileNotFoundError):
        if found := re.search(rb"[0-9a-f]{32}", path.read_bytes()):
            return found[0].decode()
    return None


def event_settings(laptop: Laptop, event: Path) -> Laptop:
    """Returns this laptop's settings for one event, such as its backup folder.

    They are kept outside the event's folder, so that a copy of the event starts with none.
    """
    home = laptop.home / "events" / hashlib.sha256(os.fsencode(event.resolve())).hexdigest()[:16]
    with traced(OSError):  # on a full disk the kiosk must still open, and saving a setting will say why it cannot
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return replace(laptop, home=home)
