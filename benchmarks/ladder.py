"""The ladder and an album, with 3,000 passes, 30,000 visits and 5,000 duels. Each should take under 50 ms."""

import random
import statistics
import time
from collections.abc import Callable

from engine.cards import Team
from engine.store.log import Author
from engine.store.queries.albums import Albums
from engine.tally.entries import DuelResult, Payload, Visit
from harness.rig import rig
from kiosk.core import lookup
from kiosk.features.passes.ladder import official_ladder
from kiosk.features.passes.making import make_passes

PASSES, VISITS, CARDS_A_VISIT, DUELS = 3_000, 30_000, 5, 5_000
RUNS = 21


def timed(label: str, job: Callable[[], object]) -> None:
    walls, began = [], time.process_time()
    for _ in range(RUNS):
        start = time.perf_counter()
        job()
        walls.append(1000 * (time.perf_counter() - start))
    processor = 1000 * (time.process_time() - began) / RUNS
    print(
        f"{label}: median {statistics.median(walls):.1f} ms, worst {max(walls):.1f}, {processor:.1f} on the processor"
    )


def main() -> None:
    chance, author = random.Random(0), Author("other", "Desk 2")
    with rig() as bench:
        bench.stock(VISITS * CARDS_A_VISIT)
        with bench.open() as booth:
            players = [player for team in Team for player in make_passes(booth, team, PASSES // len(Team))]
            codes = lookup.codes_in(booth, booth.ledger.batches()[0])
            payloads: list[Payload] = []
            for n in range(VISITS):
                player, cards = players[n % PASSES], codes[n * CARDS_A_VISIT : (n + 1) * CARDS_A_VISIT]
                payloads.append(Visit(team=player.team, codes=tuple(cards), player=player.code))
            for _ in range(DUELS):
                (first, second), won = chance.sample(players, 2), chance.randint(0, 4)
                payloads.append(DuelResult(players=(first.code, second.code), hands_won=(won, 4 - won)))
            booth.log.merge(map(author.sign, payloads))

            ladder, score = official_ladder(booth), booth.score()
            assert sum(each.points for each in ladder.collectors) == score.heroes + score.villains
            print(f"{len(ladder.collectors):,} collectors and {len(ladder.duellists):,} duellists")
            timed("The whole ladder", lambda: official_ladder(booth))
            timed("Its top ten", lambda: booth.passes.ladder(10))
            timed("One player's record", lambda: booth.passes.record(players[0]))
            timed("Reading the set, once after the cards change", lambda: Albums(booth.log).prepare())
            booth.passes.albums.prepare()
            timed("One player's album", lambda: booth.passes.albums.of(players[0]))
            latest = booth.passes.visit_ids(players[0])[-1]
            timed("A visit's milestones", lambda: booth.passes.albums.milestones(latest))


if __name__ == "__main__":
    main()
