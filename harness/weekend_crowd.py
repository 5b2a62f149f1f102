"""A weekend's visits and duels by players with passes, written straight into the log."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace

from engine.cards import Team
from engine.tally.entries import DuelResult, Visit
from engine.tally.ladder import Pass
from kiosk.core.booth import Booth
from kiosk.features.passes.making import make_passes

DAY, OPEN = 86_400, 10 * 3600  # seconds


def crowd(booth: Booth, passes: int) -> list[Pass]:
    return [player for team in Team for player in make_passes(booth, team, passes // 2)]


def play_weekend(booth: Booth, players: Sequence[Pass], stacks: Sequence[tuple[str, ...]], duels: int) -> None:
    """Counts the stacks over four days of ten hours, the last of which ends now."""
    chance = random.Random(0)
    opening = time.time() - 3 * DAY - OPEN
    times = sorted(opening + chance.randrange(4) * DAY + chance.uniform(0, OPEN) for _ in stacks)
    author = replace(booth.author, clock=iter(times).__next__)
    bringers = chance.choices(players, k=len(stacks))
    visits = (Visit(team=by.team, codes=stack, player=by.code) for by, stack in zip(bringers, stacks, strict=True))
    booth.log.merge(map(author.sign, visits))
    author = replace(booth.author, clock=lambda: opening)
    pairs = (chance.sample(players, 2) for _ in range(duels))
    results = (DuelResult(players=(a.code, b.code), hands_won=(chance.randrange(4), 1)) for a, b in pairs)
    booth.log.merge(map(author.sign, results))
