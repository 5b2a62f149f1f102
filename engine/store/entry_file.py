"""One entry as a file that can be checked with nothing else at hand. docs/dev/formats.md has the format."""

import base64
import hashlib
import json
from dataclasses import dataclass

from engine.card_sets import card_set
from engine.errors import BoothError, NewerFormat
from engine.tally.entries import FORMAT, Artwork, Batch, Entry, EventCreated, Revision, Setting
from engine.tally.result import RESULT, Result
from engine.words import clean_line

MAX_ENTRY_BYTES = 250_000_000  # a list at the limits of an import, 500,000 rows and 1,000,000 cards, takes about 100 MB
LAST_WALL = 200 * 10**12  # past the year 8000, and near the last date that can be shown
LAST_FORMAT = 1000
LAST_STAMP = 2**61  # leaves room for the entries after it


class Broken(Exception):
    """The file was cut off, or changed since it was written."""


class TooLarge(Broken):
    """The file is larger than any that Cardbooth writes, so it was not read."""


class Unusable(Exception):
    """The file is whole, but not something that this release can take into the log."""


def encode(creation: Entry, entry: Entry) -> bytes:
    """An older entry keeps the file that its format gave it, so that every laptop writes the same bytes."""
    header = json.dumps({"format": entry.format, "event": creation.id, "entry": entry.id})
    return with_checksum(f"{header}\n{creation.text}\n{entry.text}\n".encode())


def with_checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode() + b"\n" + body


def checked(data: bytes) -> bytes:
    """The body of a file that starts with its checksum."""
    body = data.partition(b"\n")[2]
    if data != with_checksum(body):
        raise Broken
    return body


@dataclass(frozen=True)
class EntryFile:
    """The entries are parsed only when asked for, as most files hold nothing new."""

    event_id: str
    entry_id: str
    lines: bytes
    format: int

    @classmethod
    def decode(cls, data: bytes, name: str, event_id: str) -> "EntryFile":
        """Raises NewerFormat unless the file says that it is of another event than `event_id`."""
        first, _, lines = checked(data).partition(b"\n")
        try:
            header = json.loads(first.decode())
            if (found := header["format"]) not in range(1, LAST_FORMAT):
                raise Unusable
            if found > FORMAT and header.get("event", event_id) == event_id:
                raise NewerFormat(name, int(found), FORMAT)
            return cls(str(header["event"]), str(header["entry"]), lines, found)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise Unusable from error

    def creation(self) -> Entry:
        return usable(self.lines.partition(b"\n")[0], self.event_id, self.event_id)

    def entry(self) -> Entry:
        return usable(self.text, self.entry_id, self.event_id)

    @property
    def text(self) -> bytes:
        return self.lines.partition(b"\n")[2].removesuffix(b"\n")


def usable(text: bytes, entry_id: str, event_id: str) -> Entry:
    """Nothing leaves the log, so whatever would stop a screen or the next count must be kept out of it."""
    try:
        entry = Entry.parse(text.decode())
        if isinstance(entry.payload, Artwork):
            base64.b64decode(entry.payload.base64)
        if (
            isinstance(entry.payload, Setting)
            and entry.payload.name.startswith(RESULT)
            and not Result.read(entry.payload.value)
        ):
            raise Unusable
        if isinstance(entry.payload, Batch | Revision):
            designs = card_set(entry.payload.game).designs
            stated = [row.design for row in entry.payload.rows if row.design or isinstance(entry.payload, Batch)]
            if any(designs.validate_python(design).worth != design.get("points") for design in stated):
                raise Unusable
            if not all(
                code.isalnum() or clean_line(code) == code != "" for row in entry.payload.rows for code in row.codes
            ):
                raise Unusable
    except (ValueError, KeyError, TypeError, BoothError) as error:
        raise Unusable from error
    in_range = entry.wall < LAST_WALL and max(entry.stamp, entry.overrules) < LAST_STAMP
    if b"\n" in text or (entry.previous is None) != (entry.number in (None, 1)):
        raise Unusable
    if (entry.format == 1) != (entry.number is None):
        raise Unusable
    if not in_range or entry.id != entry_id or isinstance(entry.payload, EventCreated) != (entry.id == event_id):
        raise Unusable
    return entry
