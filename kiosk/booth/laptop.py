"""What belongs to this laptop and not to any event: its id and its settings."""

import os
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, TypeVar

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, ValidationError

from engine.store.files import replacing
from engine.words import plain, shorten


class Preferences(BaseModel):
    """One topic of this laptop's settings, kept in a file of its own. Every field needs a default."""

    model_config = ConfigDict(defer_build=True)
    topic: ClassVar[str]


P = TypeVar("P", bound=Preferences)


def home_folder() -> Path:
    return Path(os.environ.get("CARDBOOTH_HOME") or user_data_path("cardbooth", appauthor=False))


def default_event_folder() -> Path:
    return home_folder() / "event"


@dataclass(frozen=True)
class Laptop:
    home: Path
    id: str
    station: str

    @classmethod
    def this(cls, station: str | None = None, home: Path | None = None) -> "Laptop":
        home = home or home_folder()
        return cls(home, _laptop_id(home), shorten(plain(station or "") or plain(socket.gethostname())))

    def recall(self, kind: type[P]) -> P:
        """Settings are conveniences, so a missing or damaged file gives the defaults."""
        with suppress(FileNotFoundError, ValidationError):
            return kind.model_validate_json((self.home / f"{kind.topic}.json").read_bytes())
        return kind()

    def remember(self, preferences: Preferences) -> None:
        with replacing(self.home / f"{preferences.topic}.json") as draft:
            draft.write_text(preferences.model_dump_json(indent=2), encoding="utf-8")


def _laptop_id(home: Path) -> str:
    path = home / "laptop-id"
    if not path.exists():
        home.mkdir(parents=True, exist_ok=True)
        draft = home / f".{secrets.token_hex(8)}"
        with replacing(draft) as writing:
            writing.write_text(secrets.token_hex(16), encoding="ascii")
        # A link never replaces a file, so two first starts at once agree on one id.
        with suppress(FileExistsError):
            os.link(draft, path)
        draft.unlink()
    return path.read_text(encoding="ascii").strip()
