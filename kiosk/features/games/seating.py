"""Passes before a game: which seat each takes, and who is new to it."""

from collections.abc import Mapping, Sequence

from engine.games.game import Seat
from engine.games.levels import Level
from engine.games.match import Lineup, Player
from engine.store.queries.games import has_played
from engine.tally.ladder import Pass
from kiosk.core.booth import Booth

Seated = Mapping[Seat, Pass]


def seat_pass(seated: Seated, player: Pass, side: Seat = Seat.FIRST, seats: Sequence[Seat] = tuple(Seat)) -> Seated:
    """Seat a pass on its `side` if that is free, and else on the other. With no seat free, seating begins afresh.

    `seats` are those that the kiosk does not play.
    """
    if player in seated.values():
        return seated
    preferred = [seat for seat in (side, side.other) if seat in seats]
    free = next((seat for seat in preferred if seat not in seated), None)
    return {**seated, free: player} if free else {preferred[0]: player}


def reseat(seated: Seated, seats: Sequence[Seat]) -> Seated:
    """A pass whose seat the kiosk has taken moves to the other, if that is free."""
    moved = {seat.other: player for seat, player in seated.items() if seat not in seats}
    return moved | {seat: player for seat, player in seated.items() if seat in seats}


def line_up(booth: Booth, game: str, seated: Seated, seats: Sequence[Seat], level: Level) -> Lineup:
    """Hints are on if anybody is new. With no pass that is not known, so only whoever chose the expert is not."""

    def is_new(seat: Seat) -> bool:
        player = seated.get(seat)
        return not has_played(booth.log, game, player) if player else level is not Level.EXPERT

    players = {seat: Player(player.code, player.team, player.name) for seat, player in seated.items()}
    return Lineup(players, level, hints=any(map(is_new, seats)))
