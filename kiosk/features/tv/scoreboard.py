"""What the TV may know. A `Picture` is all that is ever sent to it, so what is hidden is left out here."""

from bisect import bisect_right
from contextlib import suppress
from enum import StrEnum
from typing import Literal

from engine.cards import Team
from engine.errors import NewerFormat
from engine.store.queries.result import running_result
from engine.tally.entries import Frozen, Setting
from engine.tally.race import Race
from engine.tally.result import Note, Result
from engine.tally.standing import Score
from kiosk.core.booth import Booth

SETTING = "tv"
# Without numbers the rope has nine places. Each of these leads, as a share of all points, pulls it one further.
LEADS = (0.02, 0.06, 0.12, 0.25)
PULL = 0.08


class Mode(StrEnum):
    EXACT = "exact"
    BAR = "bar"
    FROZEN = "frozen"


class View(Frozen):
    rope: float = 0.5  # the Heroes' part of it
    totals: dict[Team, int] | None = None
    race: Race | None = None


class Showing(Note):
    """The lead's choice. A frozen view is kept whole, so that no later entry can move it on any laptop."""

    mode: Mode = Mode.EXACT
    frozen: View | None = None


class Picture(Frozen):
    event: str
    stage: Mode | Literal["sealed", "revealed"]
    view: View = View()
    winner: Team | None = None


def showing(booth: Booth) -> Showing:
    text = booth.ledger.setting(SETTING)
    # A choice that cannot be read may have been to hide the totals.
    return Showing() if text is None else Showing.read(text) or Showing(mode=Mode.BAR)


def hides_totals(booth: Booth) -> bool:
    """Whether the lead is keeping the running totals from the hall."""
    if seal := booth.closing.seal():
        return not booth.closing.revealed(seal)
    try:
        return showing(booth).mode is not Mode.EXACT
    except NewerFormat:
        return True


def show(booth: Booth, mode: Mode) -> bool:
    """Freezing keeps what the TV shows now, so a bar stays a bar."""
    with booth.log.writing():
        with suppress(NewerFormat):  # a lead can always choose afresh
            if showing(booth).mode is mode:
                return False
        chosen = Showing(mode=mode, frozen=picture(booth).view if mode is Mode.FROZEN else None)
        booth.record(Setting(name=SETTING, value=chosen.model_dump_json()))
    return True


def picture(booth: Booth) -> Picture:
    with booth.log.reading():
        event = booth.ledger.name
        if seal := booth.closing.seal():
            if not booth.closing.revealed(seal):
                return Picture(event=event, stage="sealed")
            result = booth.closing.result(seal)
            return Picture(event=event, stage="revealed", view=_exact(result), winner=result.score.leader)
        chosen = showing(booth)
        if chosen.mode is Mode.EXACT:
            view = _exact(running_result(booth.log))
        else:
            view = chosen.frozen or _bar(booth.ledger.score())
        return Picture(event=event, stage=chosen.mode, view=view)


def _exact(result: Result) -> View:
    totals = {team: result.score.of(team) for team in Team}
    points = sum(totals.values())
    return View(rope=totals[Team.HEROES] / points if points else 0.5, totals=totals, race=result.race)


def _bar(score: Score) -> View:
    lead = (score.heroes - score.villains) / max(1, score.heroes + score.villains)
    places = bisect_right(LEADS, abs(lead))
    return View(rope=round(0.5 + PULL * (places if lead > 0 else -places), 2))
