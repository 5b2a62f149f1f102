"""Making passes."""

from engine import codes
from engine.cards import Team
from engine.errors import BoothError
from engine.pass_names import new_names
from engine.tally.entries import PassBatch
from engine.tally.ladder import Pass
from kiosk.core.booth import Booth

MOST_AT_ONCE = 10_000


def make_passes(booth: Booth, team: Team, count: int) -> list[Pass]:
    """No name is one that this laptop knows of."""
    if not 1 <= count <= MOST_AT_ONCE:
        raise BoothError(f"Make 1 to {MOST_AT_ONCE:,} passes at a time.")
    with booth.log.writing():
        names = new_names(team, count, {player.name for player in booth.passes.all()})
        made = [Pass(codes.new_code(), team, name) for name in names]
        booth.record(PassBatch(team=team, passes=tuple((player.code, player.name) for player in made)))
    return made
