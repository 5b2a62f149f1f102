"""How much of the score the TV may know: its modes, the freeze, the seal and the reveal."""

import time
from bisect import bisect_right
from contextlib import closing, suppress
from enum import StrEnum
from itertools import takewhile
from typing import Literal

from pydantic import Field

from engine.cards import Team
from engine.errors import NewerFormat
from engine.store.log import Log
from engine.store.queries.history import History
from engine.store.queries.result import running_result
from engine.tally.entries import Entry, Frozen, Setting
from engine.tally.race import Race
from engine.tally.result import Result, VersionedSetting
from engine.tally.standing import Score
from kiosk.core.booth import Booth
from kiosk.core.laptop import Preferences, event_settings
from kiosk.core.logs import traced

SETTING = "tv"
# Without numbers the rope has nine places. Each of these leads, as a share of all points, pulls it one further.
LEADS = (0.02, 0.06, 0.12, 0.25)
PULL = 0.08
SWITCHED_OFF = 900  # seconds without a picture, after which a TV is no longer showing the last one


class TvMode(StrEnum):
    """How much of the running score the TVs show."""

    EXACT = "exact"
    BAR = "bar"
    FROZEN = "frozen"


class Counting(StrEnum):
    """How far the desks have closed, as far as this laptop has heard."""

    OPEN = "open"
    CLOSING = "closing"  # so the TV promises neither
    CLOSED = "closed"


class View(Frozen):
    """The score as a TV draws it."""

    rope: float = 0.5  # the Heroes' part of it
    totals: dict[Team, int] | None = None
    race: Race | None = None


class TvSetting(VersionedSetting):
    """The lead's choice for every TV. It travels in the log."""

    mode: TvMode = TvMode.EXACT
    frozen: View | None = None  # the first release stored here what the freezing laptop showed


class LastView(Preferences):
    """The last view of this laptop's TV. Laptops differ until they sync, so each keeps its own for a freeze."""

    topic = "tv-shown"
    event_id: str = ""
    view: View = Field(default_factory=View)
    at: float = 0
    freeze: str | None = None  # the entry that froze it


class TvScore(Frozen):
    """The score at the top of the TV page."""

    event: str
    stage: TvMode | Literal["sealed", "revealed"]
    counting: Counting = Counting.CLOSED
    view: View = Field(default_factory=View)
    winner: Team | None = None


def showing(booth: Booth) -> TvSetting:
    text = booth.ledger.setting(SETTING)
    return TvSetting() if text is None else _read(text)


def awaits_reveal(booth: Booth) -> bool:
    """Whether the TVs show no figures. After an unrevealed seal is lifted, that lasts until a mode is chosen."""
    if seal := booth.closing.seal():
        return not booth.closing.revealed(seal)
    return booth.closing.unrevealed_since(SETTING)


def hides_totals(booth: Booth) -> bool:
    """Whether the lead is keeping the running totals from the hall."""
    if awaits_reveal(booth):
        return True
    try:
        return not booth.closing.seal() and showing(booth).mode is not TvMode.EXACT
    except NewerFormat:
        return True


def show(booth: Booth, mode: TvMode) -> bool:
    """Freezing keeps what each TV shows now, so a bar stays a bar, and a secret result becomes one."""
    with booth.log.writing():
        before, secret = TvMode.BAR, booth.closing.unrevealed_since(SETTING)
        with suppress(NewerFormat):  # a lead can always choose afresh
            before = showing(booth).mode
        if before is mode and not secret:
            return False
        if secret and mode is TvMode.FROZEN:
            _choose(booth, before := TvMode.BAR)
        entry = _choose(booth, mode)
        if mode is TvMode.FROZEN:
            _keep(booth, _running_view(booth, before), entry.id)
    return True


def _choose(booth: Booth, mode: TvMode) -> Entry:
    return booth.record(Setting(name=SETTING, value=TvSetting(mode=mode).model_dump_json()))


def score_on_tv(booth: Booth, race: Race | None = None) -> TvScore:
    """The score for this laptop's TV, which is then taken to be on show. A recent `race` saves drawing one."""
    with booth.log.reading():
        event = booth.ledger.name
        if awaits_reveal(booth):
            return TvScore(event=event, stage="sealed")
        if seal := booth.closing.seal():
            result = booth.closing.result(seal)
            return TvScore(event=event, stage="revealed", view=_exact(result), winner=result.score.leader)
        mode = showing(booth).mode
        view, freeze = _frozen_view(booth) if mode is TvMode.FROZEN else (_running_view(booth, mode, race), None)
        _keep(booth, view, freeze)
        return TvScore(event=event, stage=mode, counting=counting(booth), view=view)


def _read(text: str) -> TvSetting:
    return TvSetting.read(text) or TvSetting(
        mode=TvMode.BAR
    )  # a choice that cannot be read may have been to hide the totals


def counting(booth: Booth) -> Counting:
    if not booth.closing.closes():
        return Counting.OPEN
    return Counting.CLOSED if all(laptop.closed for laptop in booth.laptops.listed()) else Counting.CLOSING


def _keep(booth: Booth, view: View, freeze: str | None) -> None:
    shown = LastView(event_id=booth.log.event_id, view=view, at=time.time(), freeze=freeze)
    with traced(OSError):  # on a full disk, a freeze goes by the log
        event_settings(booth.laptop, booth.folder).remember(shown)


def _frozen_view(booth: Booth) -> tuple[View, str]:
    """The view to hold, and the entry that froze it. A TV that was off shows the score at the time of that entry."""
    freezes, before = _freezes_in_force(booth)
    first, chosen = freezes[0]
    shown = event_settings(booth.laptop, booth.folder).recall(LastView)
    held = any(entry.id == shown.freeze for entry, _ in freezes)
    if shown.event_id == booth.log.event_id and (held or abs(time.time() - shown.at) < SWITCHED_OFF):
        view = shown.view
    elif chosen.frozen:
        view = chosen.frozen
    else:
        with closing(Log.create(None, takewhile(lambda entry: entry.id != first.id, booth.log.entries()))) as then:
            view = _exact(running_result(then))
    if before is not TvMode.EXACT and view.totals:
        view = _bar(Score(view.totals[Team.HEROES], view.totals[Team.VILLAINS]))
    return view, first.id


def _freezes_in_force(booth: Booth) -> tuple[list[tuple[Entry, TvSetting]], TvMode]:
    """Laptops that were apart may each have frozen. Returns those choices, earliest first, and the mode before them."""
    freezes: list[tuple[Entry, TvSetting]] = []
    before = TvMode.EXACT
    for entry, text in History(booth.log).values_of(SETTING):
        chosen = TvSetting(mode=TvMode.BAR)
        with suppress(NewerFormat):
            chosen = _read(text)
        if chosen.mode is TvMode.FROZEN:
            freezes.append((entry, chosen))
        else:
            freezes, before = [], chosen.mode
    return freezes, before


def _running_view(booth: Booth, mode: TvMode, race: Race | None = None) -> View:
    if mode is not TvMode.EXACT:
        return _bar(booth.ledger.score())
    return _exact(Result(score=booth.ledger.score(), race=race) if race else running_result(booth.log))


def _exact(result: Result) -> View:
    totals = {team: result.score.of(team) for team in Team}
    points = sum(totals.values())
    return View(rope=totals[Team.HEROES] / points if points else 0.5, totals=totals, race=result.race)


def _bar(score: Score) -> View:
    lead = (score.heroes - score.villains) / max(1, score.heroes + score.villains)
    places = bisect_right(LEADS, abs(lead))
    return View(rope=round(0.5 + PULL * (places if lead > 0 else -places), 2))
