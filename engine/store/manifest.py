"""How many of each laptop's entries a sync folder should hold. It is written first, so a sync that is cut off shows."""

from typing import Annotated

from pydantic import Field

from engine.cards import Name
from engine.errors import NewerFormat
from engine.formats import read_versioned
from engine.store.entry_file import Broken, checked, with_checksum
from engine.store.expected import Written
from engine.tally.entries import Frozen

FORMAT = 2


class _Manifest(Frozen):
    format: int = FORMAT
    event: str
    laptops: dict[str, tuple[Annotated[int, Field(ge=1, lt=2**31)], Name]]


def encode(event_id: str, laptops: dict[str, Written]) -> bytes:
    counts = {laptop: (written.entries, written.station) for laptop, written in sorted(laptops.items())}
    return with_checksum(_Manifest(event=event_id, laptops=counts).model_dump_json().encode() + b"\n")


def decode(event_id: str, data: bytes) -> dict[str, Written]:
    """One that cannot be read says nothing. A newer Cardbooth's entries are refused by their own files."""
    try:
        manifest = read_versioned(_Manifest, checked(data).decode(), "A manifest", FORMAT)
    except (Broken, UnicodeDecodeError, NewerFormat):
        return {}
    if manifest is None or manifest.event != event_id:
        return {}
    return {laptop: Written(*written) for laptop, written in manifest.laptops.items()}
