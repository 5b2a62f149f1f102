"""The log's entries. They are stored and exchanged as JSON, so a change here is a change of format."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from engine.cards import Name, Points, Team
from engine.cells import line

LONGEST_REASON = 300
Reason = Annotated[str, line(LONGEST_REASON)]
Milliseconds = Annotated[int, Field(ge=0, lt=2**62)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Founding(Frozen):
    """The first entry. Its id is the event's."""

    kind: Literal["founding"] = "founding"
    name: Name


class BatchRow(Frozen):
    design: dict[str, JsonValue]
    codes: tuple[str, ...]
    own_code: bool = False


class Batch(Frozen):
    kind: Literal["batch"] = "batch"
    game: str
    label: Name = ""
    digest: str  # of the rows, to notice the same list coming twice
    rows: tuple[BatchRow, ...]


class Artwork(Frozen):
    """A picture travels in the log, so that any laptop can reprint a card."""

    kind: Literal["artwork"] = "artwork"
    digest: str
    base64: str


class Visit(Frozen):
    kind: Literal["visit"] = "visit"
    team: Team
    codes: tuple[str, ...]


class Flag(Frozen):
    kind: Literal["flag"] = "flag"
    codes: tuple[str, ...]


class Lift(Frozen):
    kind: Literal["lift"] = "lift"
    codes: tuple[str, ...]
    reason: Reason = ""


class Undo(Frozen):
    kind: Literal["undo"] = "undo"
    visit: str
    reason: Reason = ""


class Move(Frozen):
    kind: Literal["move"] = "move"
    visit: str
    team: Team
    reason: Reason = ""


class Void(Frozen):
    kind: Literal["void"] = "void"
    codes: tuple[str, ...]
    strike: bool = False
    reason: Reason = ""


class Restore(Frozen):
    kind: Literal["restore"] = "restore"
    codes: tuple[str, ...]
    reason: Reason = ""


class Award(Frozen):
    kind: Literal["award"] = "award"
    code: str
    visit: str
    reason: Reason = ""


class Amendment(Frozen):
    """A design's name or value, corrected. It holds for past counts too."""

    kind: Literal["amendment"] = "amendment"
    design: str
    name: Name | None = None
    points: Points | None = None
    reason: Reason = ""


class Setting(Frozen):
    """One of the event's settings, which all laptops share."""

    kind: Literal["setting"] = "setting"
    name: str
    value: str


class Extra(Frozen):
    """Points that no scanned card stands behind. Like a visit, it can be undone or moved."""

    kind: Literal["extra"] = "extra"
    source: Literal["bonus", "by_value"]  # by value: cards with no QR code, or a paper tally
    team: Team
    points: Annotated[int, Field(ge=0, le=10**9)]
    cards: Annotated[int, Field(ge=0, le=10**6)] = 0
    piles: tuple[tuple[int, int], ...] = ()  # (cards, each one's value)
    reason: Reason


class Close(Frozen):
    """Its laptop counts no more. It lists what that laptop wrote, so that others can tell what they lack."""

    kind: Literal["close"] = "close"
    entries: tuple[str, ...]


class Seal(Frozen):
    """The result is that of the entries listed. Any other is late, whatever its stamp."""

    kind: Literal["seal"] = "seal"
    entries: tuple[str, ...]
    without: tuple[Name, ...] = ()  # the stations that had not closed, or whose entries were missing


class Reopen(Frozen):
    """Lifts the closes and seals that it lists."""

    kind: Literal["reopen"] = "reopen"
    entries: tuple[str, ...]
    reason: Reason = ""


Deed = (
    Founding | Batch | Artwork | Amendment | Setting
    | Visit | Extra | Flag | Lift | Undo | Move | Void | Restore | Award
    | Close | Seal | Reopen
)  # fmt: skip


class Entry(Frozen):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    stamp: Milliseconds  # orders the log, whatever the clocks say
    wall: Milliseconds  # what the laptop's clock said, for people
    laptop: str
    station: Name
    deed: Annotated[Deed, Field(discriminator="kind")]

    @property
    def rank(self) -> str:
        """(stamp, id) as one text that sorts the same way."""
        return f"{self.stamp:019}{self.id}"


def short_id(entry_id: str) -> str:
    """Enough of an id for a person to read out or type."""
    return entry_id[:8]
