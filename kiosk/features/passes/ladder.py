"""The ladder as a lead and the shell are given it."""

from engine.store.queries.passes import Passes
from engine.tally.ladder import Ladder
from kiosk.core.booth import Booth


def official_ladder(booth: Booth) -> Ladder:
    """After a seal the collectors keep to it, as the totals do. Duels go on."""
    with booth.log.reading(), booth.closing.as_sealed(booth.closing.seal()) as log:
        return Passes(log).ladder()


def ladder_with_designs(booth: Booth) -> tuple[Ladder, dict[str, int]]:
    """Return the official ladder, and the number of designs in each collector's album, by their key."""
    with booth.log.reading(), booth.closing.as_sealed(booth.closing.seal()) as log:
        passes = Passes(log)
        return passes.ladder(), passes.albums.sizes()
