"""What the log lets the hall know. The page is drawn from nothing else of it, so what is hidden is left out here."""

import hashlib
from datetime import datetime

from engine.cards import Team
from engine.errors import BoothError
from engine.store.queries.latest import ScoringVisit, latest_visits
from engine.tally.entries import Frozen
from engine.tally.ladder import Collector, Duellist
from engine.tally.race import Race
from engine.teams import STANDARD_TEAMS, Teams
from kiosk.core.booth import Booth
from kiosk.core.logs import traced
from kiosk.features.tv.deadline import deadline
from kiosk.features.tv.game_lines import GameLine, game_lines
from kiosk.features.tv.tv_score import Counting, TvMode, TvScore, score_on_tv
from kiosk.printing import look
from kiosk.printing.directions import Directions, directions_of

ROWS = 5  # of each list
NO_PASS = "A visitor"


class VisitLine(Frozen):
    """One of the latest visits. It has no points while the score is hidden."""

    id: str
    name: str
    team: Team
    points: int | None


class Invitation(Frozen):
    """How to take part. `deadline` is `until` in seconds since 1970, if that reads as a time."""

    find: str
    bring: str
    until: str
    deadline: int | None


class TvSnapshot(TvScore):
    """The score, and the lists that go with it."""

    teams: Teams = STANDARD_TEAMS
    reopened: bool = False  # before its reveal, so the result is still a secret
    logo: str | None = None
    look: str = ""  # changes with the cards' look, and their images' names with it
    invitation: Invitation | None = None
    visits: list[VisitLine] = []
    games: list[GameLine] = []
    collectors: list[Collector] = []
    duellists: list[Duellist] = []


def picture(booth: Booth, race: Race | None = None) -> TvSnapshot:
    """A recent `race` saves drawing one."""
    with booth.log.reading():
        score = score_on_tv(booth, race)
        teams = booth.ledger.teams
        faces = digest(f"{booth.ledger.setting(look.SETTING)}{teams.model_dump_json()}")
        top = TvSnapshot(**dict(score), teams=teams, logo=_logo(booth), look=faces)
        seal = booth.closing.seal()
        if score.stage == "sealed":
            return top.model_copy(update={"reopened": seal is None})
        if seal:
            # Late entries are in the ladder and not in the result.
            collectors = [] if booth.closing.late_count(seal) else booth.passes.collectors(ROWS)
            return top.model_copy(update={"collectors": collectors, "duellists": booth.passes.duellists(ROWS)})
        exact = score.stage is TvMode.EXACT
        latest = latest_visits(booth.log, ROWS)
        lists = {
            "invitation": _invitation(booth) if score.counting is Counting.OPEN else None,
            "visits": [_line(booth, visit, exact=exact) for visit in latest],
            "games": [line for line in game_lines(booth, latest) if line.row < ROWS],
            "collectors": booth.passes.collectors(ROWS) if exact else [],
            "duellists": booth.passes.duellists(ROWS),
        }
        return top.model_copy(update=lists)


def visitor(booth: Booth, visit_id: str) -> str:
    player = booth.passes.player_of(visit_id)
    return player.name if player else NO_PASS


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _line(booth: Booth, visit: ScoringVisit, *, exact: bool) -> VisitLine:
    points = visit.points if exact else None
    return VisitLine(id=visit.id[:8], name=visitor(booth, visit.id), team=visit.team, points=points)


def _logo(booth: Booth) -> str | None:
    with traced(BoothError):  # a setting that cannot be read must not take the score off the TV
        logo = look.look_of(booth.ledger).logo
        return logo if booth.ledger.artwork(logo) else None  # it may come with a later sync
    return None


def _invitation(booth: Booth) -> Invitation:
    words = Directions()
    with traced(BoothError):
        words = directions_of(booth.ledger)
    ends = deadline(words.until, datetime.now())
    seconds = round(ends.timestamp()) if ends else None
    return Invitation(find=words.find, bring=words.bring, until=words.until, deadline=seconds)
