"""The event's figures, which the report, its screen and the workbook's first sheet all show."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from engine.collection import Collection
from engine.errors import BoothError
from engine.store.log import Log
from engine.store.queries.handouts import HandOuts, Yield, place_key, total
from engine.store.queries.history import History
from engine.store.queries.ledger import Ledger
from engine.store.queries.passes import Passes
from engine.store.queries.result import running_result
from engine.store.queries.turnout import Turnout
from engine.tally.ladder import Ladder
from engine.tally.result import Result
from engine.teams import TEAMS_GAME, Teams
from engine.words import capitalised
from kiosk.core.booth import Booth
from kiosk.core.live_codes import LiveCodes
from kiosk.features.tv.tv_score import hides_totals

TOP_PLAYERS = 3


class CardGroup(NamedTuple):
    """The cards of one place, or of one rarity."""

    name: str
    outcome: Yield

    @property
    def comparable(self) -> bool:
        return not self.outcome.mostly_void


@dataclass(frozen=True)
class EventSummary:
    """It holds no code, and nothing of the score while the TV hides that."""

    event: str
    teams: Teams
    sealed: bool
    late: int  # entries that the sealed result leaves out
    result: Result | None  # None while it is hidden
    extra_points: int  # bonuses and counts by value
    ladder: Ladder
    by_value: int  # cards that were counted without a scan
    visits: int
    hours: Counter[datetime]  # visits
    passes: int
    players: int
    duels: int
    games: int
    places: list[CardGroup]  # the best return first
    unplaced: Yield  # the rest of the batches that were handed out in part
    rarities: list[CardGroup]  # the most common first

    @property
    def cards(self) -> Yield:
        return total([self.unplaced, *(place.outcome for place in self.places)])

    @property
    def place_average(self) -> float:
        return total(place.outcome for place in self.places if place.comparable).share

    @property
    def busiest(self) -> list[tuple[datetime, int]]:
        """Hours with their visits, the busiest first."""
        return sorted(self.hours.items(), key=lambda hour: (-hour[1], hour[0]))


def summarise(booth: Booth) -> EventSummary:
    """After the seal, it leaves out what came late."""
    with booth.log.reading():
        seal = booth.closing.seal()
        if seal and booth.closing.missing(seal):
            raise BoothError("This laptop lacks entries that the seal covers. Sync, or use the one that sealed.")
        with booth.closing.as_sealed(seal) as official:
            return summary_of(booth, official)


def summary_of(booth: Booth, official: Log) -> EventSummary:
    """For a caller that has the log as it was sealed already."""
    seal, hidden, safe = booth.closing.seal(), hides_totals(booth), LiveCodes(booth).text
    result = booth.closing.result(seal) if seal else running_result(official)
    turnout, passes = Turnout(official), Passes(official)
    extras = [extra for extra in History(official).extras() if not extra.undone]
    places, unplaced = _places(official, safe)
    return EventSummary(
        event=safe(booth.ledger.name),
        teams=booth.ledger.teams,
        sealed=seal is not None,
        late=booth.closing.late_count(seal) if seal else 0,
        result=None if hidden else result,
        extra_points=0 if hidden else sum(extra.points for extra in extras),
        ladder=Ladder([] if hidden else passes.collectors(TOP_PLAYERS), passes.duellists(TOP_PLAYERS)),
        by_value=sum(extra.cards for extra in extras),
        visits=turnout.visits(),
        # The race leaves out rehearsals and wrong clocks.
        hours=turnout.visits_by_hour(result.race.start, result.race.end) if result.race else Counter(),
        passes=passes.count(),
        players=turnout.players(),
        duels=turnout.duels(),
        games=turnout.games(),
        places=places,
        unplaced=unplaced,
        rarities=_rarities(official, safe),
    )


def _places(log: Log, safe: Callable[[str], str]) -> tuple[list[CardGroup], Yield]:
    """A batch that has no hand-out is a place itself, since its label says where it goes."""
    titles = {batch.id: batch.title for batch in Ledger(log).batches() if batch.game == TEAMS_GAME}
    sheets = [sheet for sheet in HandOuts(log).sheets() if sheet.batch in titles]
    split = {sheet.batch for sheet in sheets if sheet.place}
    names: dict[str, str] = {}
    outcomes: dict[str, list[Yield]] = defaultdict(list)
    for sheet in sheets:
        name = sheet.place if sheet.batch in split else titles[sheet.batch]
        names.setdefault(place_key(name), name)
        outcomes[place_key(name)].append(sheet.outcome)
    unplaced = total(outcomes.pop("", []))
    handed = {place_key(sheet.place) for sheet in sheets}
    places = [
        CardGroup(safe(names[key]), total(each))
        for key, each in outcomes.items()
        if key in handed or total(each).in_play
    ]  # a batch that was voided whole is a misprint, and no place
    return sorted(places, key=lambda place: (not place.comparable, -place.outcome.share, place.name)), unplaced


def _rarities(log: Log, safe: Callable[[str], str]) -> list[CardGroup]:
    collection = Collection(Ledger(log).listed_designs(TEAMS_GAME))
    designs = [each for each in Turnout(log).by_design(TEAMS_GAME) if each[1].in_play]
    found: dict[str, CardGroup] = {}
    for design, outcome in sorted(designs, key=lambda each: (collection.tier(each[0]), each[0].rarity)):
        name = capitalised(collection.rarity(design) or "No rarity")
        so_far = found.get(name.casefold()) or CardGroup(safe(name), Yield())
        found[name.casefold()] = CardGroup(so_far.name, total([so_far.outcome, outcome]))
    return list(found.values())
