"""The ladder as a lead and the shell are given it."""

from engine.store.queries.passes import Passes
from engine.tally.ladder import Ladder
from kiosk.core.booth import Booth


def official_ladder(booth: Booth) -> Ladder:
    """After a seal the collectors keep to it, as the totals do. Duels go on."""
    with booth.log.reading(), booth.closing.as_sealed(booth.closing.seal()) as log:
        return Passes(log).ladder()
