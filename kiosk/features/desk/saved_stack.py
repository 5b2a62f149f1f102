"""The stack on disk, so that it survives a crash."""

from pydantic import BaseModel, ConfigDict

from engine import codes
from engine.cards import Team
from engine.formats import read_versioned
from engine.tally.verdicts import Unknown
from kiosk.core.booth import Booth
from kiosk.features.desk.rows import Why
from kiosk.features.desk.stack import Line, Stack
from kiosk.features.desk.whose import DeskEvent, TeamGiven
from scanner.scans import Scan, Source

DRAFT = "desk"
FORMAT = 3


class SavedStack(BaseModel):
    """Verdicts are not saved: the log may have moved on by the time that it is read."""

    model_config = ConfigDict(defer_build=True)

    format: int = FORMAT
    events: list[DeskEvent] = []
    shown: dict[str, tuple[str | None, Source, bool]] = {}  # by key: its code, and whether its target was seen
    out: dict[str, str] = {}  # by key: the name of a `Why`
    suspects: list[str] = []  # keys, on the stack or not, in which the camera saw a hole
    overruled: list[str] = []  # keys
    # Formats 1 and 2 have these in place of the first three. Format 1 has its suspects in the scans.
    team: Team | None = None
    lines: list[tuple[Scan, int]] = []
    kept: list[tuple[Scan, int]] = []  # for the next visit
    passes: list[str] = []


def save_stack(booth: Booth, stack: Stack, holes: list[str]) -> None:
    saved = SavedStack.model_construct(
        format=FORMAT,
        events=stack.events,
        shown={key: (e.verdict.code if e.verdict else None, e.source, e.target_seen) for key, e in stack.lines.items()},
        out={key: why.name for key, why in stack.out.items()},
        suspects=holes,
        overruled=[key for key, line in stack.lines.items() if line.no_hole],
    )
    booth.drafts.put(DRAFT, saved.model_dump_json(exclude_unset=True))


def restore_stack(booth: Booth, text: str | None, now: float) -> tuple[Stack, list[str]]:
    """Return the stack, yet to be judged, and the holes. A damaged one is dropped: nothing on it is counted."""
    saved = read_versioned(SavedStack, text, "The desk's unconfirmed stack", FORMAT) or SavedStack()
    stack = Stack(saved.events, out={key: Why.__members__.get(name, Why.TAKEN_OUT) for key, name in saved.out.items()})
    for key, (code, source, target_seen) in saved.shown.items():
        stack.lines[key] = Line(None if code is None else Unknown(code), source, target_seen=target_seen)
    _add_old_format(booth, saved, stack, now)
    for key in stack.lines.keys() & saved.overruled:
        stack.lines[key].no_hole = True
    for key in [event.player for event in stack.events if isinstance(event, TeamGiven) and event.player]:
        if stack.lines and (player := booth.passes.find(key)):  # with no cards, its player may be long gone
            stack.passes[key] = player
        else:
            stack.remove([key])
    return stack, saved.suspects + [scan.text for scan, _ in saved.lines + saved.kept if scan.punched]


def _add_old_format(booth: Booth, saved: SavedStack, stack: Stack, now: float) -> None:
    players = [player for key in saved.passes if (player := booth.passes.find(key))]
    stack.events += [TeamGiven(now, each.team, codes.key(each.code), seen=len(players) > 1) for each in players]
    if saved.team:
        stack.events.append(TeamGiven(now, saved.team))
    for scan, _ in saved.lines + saved.kept:
        kept_for_next = bool(saved.lines) and any(scan is each for each, _ in saved.kept)
        if card := booth.ledger.card(scan.text):
            line = Line(Unknown(card.code), scan.source, target_seen=True)
            stack.add(codes.key(card.code), line, now, among=kept_for_next)
