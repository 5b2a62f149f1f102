"""Making passes, and choosing which to print."""

from engine.cards import Team
from engine.errors import BoothError
from engine.pass_names import new_names
from engine.store.queries.ledger import SHORTEST_ID
from engine.tally.entries import PassBatch, short_id
from engine.tally.ladder import Pass
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth
from kiosk.core.fresh_codes import fresh_codes

MOST_AT_ONCE = 10_000


def make_passes(booth: Booth, team: Team, count: int) -> list[Pass]:
    """No name is one that this laptop knows of."""
    if not 1 <= count <= MOST_AT_ONCE:
        raise BoothError(f"Make 1 to {MOST_AT_ONCE:,} passes at a time.")
    with booth.log.writing():
        names = new_names(count, {player.name for player in booth.passes.all()})
        made = [Pass(code, team, name) for name, code in zip(names, fresh_codes(booth), strict=False)]
        booth.record(PassBatch(team=team, passes=tuple((player.code, player.name) for player in made)))
    return made


def passes_to_print(booth: Booth, batch: str | None = None, team: Team | None = None) -> list[Pass]:
    """`batch` is the start of a batch's id. Void passes are left out."""
    chosen = booth.passes.all() if batch is None else booth.passes.of_batch(_batch_id(booth, batch))
    if wanted := [player for player in chosen if not player.void and team in (None, player.team)]:
        return wanted
    raise BoothError("There are no such passes to print. Make some first, in 'Passes' or with `cardbooth passes add`.")


def _batch_id(booth: Booth, text: str) -> str:
    start, batches = clean_line(text).lower(), booth.passes.batches()
    found = [batch.id for batch in batches if len(start) >= SHORTEST_ID and batch.id.startswith(start)]
    if len(found) != 1:
        known = ", ".join(
            f"{short_id(batch.id)} ({batch.passes:,} {booth.ledger.teams[batch.team].name})" for batch in batches
        )
        raise BoothError(f"There is no batch of passes '{shorten(start)}'. The batches are: {known or 'none yet'}.")
    return found[0]
