"""The results of PowerVerse and TF2, as lines of the TV's feed."""

from collections.abc import Sequence

from engine.card_sets import GAMES, card_set
from engine.games.game import Seat
from engine.store.queries.games import latest_games
from engine.store.queries.latest import ScoringVisit
from engine.tally.entries import Frozen, GameResult
from engine.words import capitalised
from kiosk.core.booth import Booth

MOST_GAMES = 2  # so that quick rematches cannot crowd the visits out


class GameLine(Frozen):
    """A game's result: `who` won or drew `against`. `row` is its place among the visits, from 0."""

    id: str
    row: int
    game: str
    who: str
    won: bool
    against: str


def game_lines(booth: Booth, visits: Sequence[ScoringVisit]) -> list[GameLine]:
    """Newest first."""
    lines: list[GameLine] = []
    for entry in latest_games(booth.log, MOST_GAMES):
        result = entry.payload
        assert isinstance(result, GameResult)
        if result.game in GAMES:
            winner = Seat(result.winner or Seat.FIRST)
            who, whom = _name(booth, result, winner), _name(booth, result, winner.other)
            row = len(lines) + sum(visit.stamp > entry.stamp for visit in visits)
            title = card_set(result.game).title
            who, won = capitalised(who), result.winner is not None
            lines.append(GameLine(id=entry.id[:8], row=row, game=title, who=who, won=won, against=whom))
    return lines


def _name(booth: Booth, result: GameResult, seat: Seat) -> str:
    if seat == result.kiosk:
        return f"the {result.level} kiosk" if result.level else "the kiosk"
    code = result.players[seat - 1]
    player = booth.passes.find(code) if code else None
    return player.name if player and not player.void else "a visitor"
