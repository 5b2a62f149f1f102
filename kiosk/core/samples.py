"""Cards and passes for practice to lay before its simulated camera."""

import random
from collections.abc import Container

from engine.cards import Card
from engine.tally.ladder import Pass
from kiosk.core.booth import Booth


def sample_cards(booth: Booth, number: int, *, used: bool = False, but: Container[str] = ()) -> list[Card]:
    """Up to `number` of the teams' cards at random, none with a code in `but`."""
    pool = [card for card, now in booth.ledger.cards("heroes") if now.used == used and card.code not in but]
    return random.sample(pool, min(number, len(pool)))


def sample_passes(booth: Booth, number: int) -> list[Pass]:
    """The passes with the fewest visits, since the desk ignores the pass of the player that it has just served."""
    pool = [player for player in booth.passes.all() if not player.void]
    random.shuffle(pool)
    return sorted(pool, key=lambda player: len(booth.passes.visit_ids(player)))[:number]


def sample_visit(booth: Booth, holes: set[str], *, awkward: bool) -> list[Card | Pass]:
    """Return one player's cards, and add the punched ones to `holes`.

    An `awkward` player also brings a pass, and a card that some other laptop has punched.
    """
    unused, used = sample_cards(booth, 6 if awkward else 5, but=holes), sample_cards(booth, 1, used=True)
    holes.update(card.code for card in unused[5:] + used)
    return [*unused, *used, *sample_passes(booth, int(awkward))]
