"""The log's entries. They are stored and exchanged as JSON, so a change here is a change of format.

A stored entry keeps its text for ever, so a new field needs a default. Once FORMAT is released, a new field or kind
needs the next one: an older release would take an entry that it cannot parse for a bad file.
"""

from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator

from engine import codes
from engine.cards import Name, Points, Team
from engine.cells import line

FORMAT = 3  # of new entries, their sync files and the database
UPGRADE_FIRST = "upgrade first"  # all that a close lists if it only stops an older release
LONGEST_REASON = 300
Reason = Annotated[str, line(LONGEST_REASON)]
EntryId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
PassCode = Annotated[str, Field(pattern=f"^[{codes.LETTERS}]{{{codes.LENGTH}}}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
SeatNumber = Annotated[int, Field(ge=1, le=2)]
Milliseconds = Annotated[int, Field(ge=0, lt=2**62)]


class Frozen(BaseModel):
    """The base of the models in an entry, which never change and take no unknown field."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, serialize_by_alias=True)


class EventCreated(Frozen):
    """The first entry. Its id is the event's."""

    kind: Literal["founding"] = "founding"
    name: Name


class Join(Frozen):
    """A laptop has the event, and may count. So a seal waits for it, even if nothing else of it has arrived."""

    kind: Literal["join"] = "join"
    copied: bool = False  # its data folder is a copy, so the visits before this may be another laptop's


class BatchRow(Frozen):
    """A design, and its cards."""

    design: dict[str, JsonValue]
    codes: tuple[str, ...]
    own_code: bool = False
    # Where each card lies on its entry's sheets, from 0. With none, the cards lie in the order of the list.
    places: tuple[Annotated[int, Field(ge=0, lt=2**31)], ...] = ()

    @model_validator(mode="after")
    def _places_every_card_or_none(self) -> Self:
        if self.places and len(self.places) != len(self.codes):
            raise ValueError("each code needs a place")
        return self


class Batch(Frozen):
    """Adds the cards of one imported list."""

    kind: Literal["batch"] = "batch"
    game: str
    label: Name = ""
    digest: str  # of the rows, to notice the same list coming twice
    rows: tuple[BatchRow, ...]


class RevisedRow(BatchRow):
    """A design as the revised list has it, and the cards that it gains.

    An empty `design` leaves it as it is.
    """

    id: str
    listed: bool = True  # False once its row has left the list
    # Each is given only where the list changed it. It then ranks with a lead's amendments: the latest holds.
    name: Name | None = None
    points: Points | None = None


class Revision(Frozen):
    """A batch, brought in line with its revised list.

    It holds only what changed, so revisions made apart add up.
    """

    kind: Literal["revision"] = "revision"
    batch: str
    game: str  # the batch's, so that its designs can be checked before the batch has arrived
    digest: str
    label: Name | None = None
    rows: tuple[RevisedRow, ...] = ()
    first_sheet: Annotated[int, Field(ge=1, lt=2**31)] | None = None  # of its new cards. Format 2 did not fix it
    dropped: tuple[str, ...] = ()  # codes. They become void, so a count that was made meanwhile still scores


class Artwork(Frozen):
    """Stores a picture in the log, so that any laptop can reprint a card."""

    kind: Literal["artwork"] = "artwork"
    digest: str
    base64: str


class HandOut(Frozen):
    """Says where the cards of some sheets went. Of the hand-outs that name a card, the latest holds."""

    kind: Literal["handout"] = "handout"
    place: Name  # blank takes them back
    codes: tuple[str, ...]


class Visit(Frozen):
    """Counts one player's cards for a team."""

    kind: Literal["visit"] = "visit"
    team: Team
    codes: tuple[str, ...]
    player: PassCode | None = None  # the pass that it credits


class Flag(Frozen):
    """Marks cards as used, for no points."""

    kind: Literal["flag"] = "flag"
    codes: tuple[str, ...]


class Lift(Frozen):
    """Takes the flag off cards."""

    kind: Literal["lift"] = "lift"
    codes: tuple[str, ...]
    reason: Reason = ""


class Undo(Frozen):
    """Takes back a visit, a bonus or a count by value, for good."""

    kind: Literal["undo"] = "undo"
    visit: str
    reason: Reason = ""


class Move(Frozen):
    """Gives a visit, a bonus or a count by value to a team. Of the moves that reach a card, the latest holds."""

    kind: Literal["move"] = "move"
    visit: str
    team: Team
    codes: tuple[str, ...] = ()  # only these cards of the visit. With none, all of it
    reason: Reason = ""


class Void(Frozen):
    """Stops cards from being counted. A strike also removes the points that they scored."""

    kind: Literal["void"] = "void"
    codes: tuple[str, ...]
    strike: bool = False
    reason: Reason = ""


class Restore(Frozen):
    """Takes back the voids and strikes on cards."""

    kind: Literal["restore"] = "restore"
    codes: tuple[str, ...]
    reason: Reason = ""


class Award(Frozen):
    """Settles a conflict by naming the visit that keeps the card."""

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
    """Gives points that no scanned card stands behind. Like a visit, it can be undone or moved."""

    kind: Literal["extra"] = "extra"
    source: Literal["bonus", "by_value"]  # by value: cards with no QR code, or a paper tally
    team: Team
    points: Annotated[int, Field(ge=0, le=10**9)]
    cards: Annotated[int, Field(ge=0, le=10**6)] = 0
    piles: tuple[tuple[int, int], ...] = ()  # (cards, each one's value)
    reason: Reason


class PassBatch(Frozen):
    """Makes passes for one team. Their names are kept, so that a change to the word lists renames nobody."""

    kind: Literal["passes"] = "passes"
    team: Team
    passes: tuple[tuple[PassCode, Name], ...]


class PassVoid(Frozen):
    """Takes a pass out of use and off the ladder, or puts it back. Its visits score as before."""

    kind: Literal["pass_void"] = "pass_void"
    code: PassCode
    void: bool = True
    reason: Reason = ""


class DuelResult(Frozen):
    """A finished duel between two passes. Whoever won more hands won it."""

    kind: Literal["duel"] = "duel"
    players: tuple[PassCode, PassCode]
    hands_won: tuple[Count, Count]
    taken_back: Count = 0  # hands

    @model_validator(mode="after")
    def _has_two_players(self) -> Self:
        if self.players[0] == self.players[1]:
            raise ValueError("a pass cannot duel itself")
        return self


class DuelReopened(Frozen):
    """The players took back a duel's last hand, so its result no longer holds."""

    kind: Literal["duel_reopened"] = "duel_reopened"
    duel: EntryId


class GameResult(Frozen):
    """A finished game of PowerVerse or TF2, with a pass in at least one seat. It is only news for the TV."""

    kind: Literal["game"] = "game"
    game: Name
    players: tuple[PassCode | None, PassCode | None]
    winner: SeatNumber | None
    kiosk: SeatNumber | None = None  # the seat that it played
    level: Name | None = None  # the kiosk's
    conceded: bool = False


class GameReopened(Frozen):
    """The players took back a game's last move, so its result no longer holds."""

    kind: Literal["game_reopened"] = "game_reopened"
    game: EntryId


class Close(Frozen):
    """Closes a laptop.

    It lists what that laptop wrote, so that others can tell what they lack.
    """

    kind: Literal["close"] = "close"
    entries: tuple[str, ...]


class SealTaken(Frozen):
    """A laptop that has not closed holds the seal from now on. Any other holder gives it up on hearing of this."""

    kind: Literal["seal_taken"] = "seal_taken"


class SealGivenUp(Frozen):
    """A laptop no longer holds the seal, and may hand it to another."""

    kind: Literal["seal_given_up"] = "seal_given_up"
    grants: tuple[EntryId, ...]  # the entries by which it held the seal
    to: str | None = None  # a laptop's id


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


Payload = (
    EventCreated | Join | Batch | Revision | Artwork | HandOut | Amendment | Setting
    | Visit | Extra | Flag | Lift | Undo | Move | Void | Restore | Award
    | PassBatch | PassVoid | DuelResult | DuelReopened | GameResult | GameReopened
    | Close | SealTaken | SealGivenUp | Seal | Reopen
)  # fmt: skip

# These kinds change no total. So they are never late, and a closed laptop still takes them.
UNSEALED_KINDS = ("handout", "passes", "pass_void", "duel", "duel_reopened", "game", "game_reopened")
SCORELESS_KINDS = (
    "join", "close", "seal_taken", "seal_given_up", "seal", "reopen", "setting", "artwork", *UNSEALED_KINDS
)  # fmt: skip

# What somebody changed by hand: whatever takes a reason, a flag, and a list's revision.
CORRECTIONS = tuple(
    payload.model_fields["kind"].default
    for payload in get_args(Payload)
    if "reason" in payload.model_fields or payload in (Flag, Revision)
)


_ADDED_SINCE = {1: {"number", "previous", "overrules", "format"}, 2: {"format"}}


class Entry(Frozen):
    """One payload, with who did it and when. It never changes."""

    id: EntryId
    stamp: Milliseconds  # orders the log, whatever the clocks say
    wall: Milliseconds  # what the laptop's clock said, for people
    laptop: str
    station: Name
    payload: Payload = Field(discriminator="kind", alias="deed")
    # Its place in its laptop's series. An entry of format 1 has none.
    number: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    previous: EntryId | None = None
    overrules: Milliseconds = 0  # the latest time of the rulings that it replaces, if its own clock is behind that
    # Formats 1 and 2 did not state it.
    format: int = Field(default_factory=lambda fields: 2 if fields.get("number") else 1, ge=1, le=FORMAT)

    @classmethod
    def parse(cls, text: str) -> "Entry":
        entry = cls.model_validate_json(text)
        entry.__dict__["text"] = text
        return entry

    @cached_property
    def text(self) -> str:
        """The JSON that it was born with. Checksums are of this, so it is passed on and never written anew."""
        return self.model_dump_json(exclude=_ADDED_SINCE.get(self.format))

    @property
    def precedence(self) -> str:
        """The rank among rivals. Of two visits with one card, the lower scores. Of two rulings, the higher holds.

        Where neither laptop knew of the other's entry, only the clocks can say which came first. Stamps cannot: after
        one entry from a clock that is ahead, they only count entries. Format 1 went by stamps, and keeps its results.
        """
        return f"{max(self.wall, self.overrules + 1):019}{self.id}" if self.number else self.rank

    @property
    def rank(self) -> str:
        """(stamp, id) as one text that sorts the same way."""
        return f"{self.stamp:019}{self.id}"


def short_id(entry_id: str) -> str:
    """Enough of an id for a person to read out or type."""
    return entry_id[:8]
