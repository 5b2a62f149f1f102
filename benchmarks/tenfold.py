"""150,000 cards against 1,500, four in five of them counted and backed up: the desk must not feel the difference."""

import random
import time
from collections import defaultdict
from statistics import median

from engine.cards import Team
from engine.store.exchange import Exchange
from engine.store.sync_folder import SyncFolder
from engine.tally.entries import Visit
from harness.drill import Checks, at_the_desk, unused_cards
from harness.rig import Rig, rig
from kiosk.app.app import DESK_LOCK_TIMEOUT_S
from kiosk.core import lookup
from kiosk.features.lead import proposals
from kiosk.features.lead.effects import foresee

SMALL, USUAL, LARGE = 1_500, 15_000, 150_000
COPIES, LEFT = 10, 2  # of each design, and how many of those are not counted
CARDS_A_VISIT = 5
ROUNDS, VISITS_A_ROUND = 5, 11
MOST = 1.5


def count_most(bench: Rig) -> None:
    with bench.open() as booth:
        codes = [c for n, c in enumerate(lookup.codes_in(booth, booth.ledger.batches()[0])) if n % COPIES >= LEFT]
        (chance := random.Random(0)).shuffle(codes)
        piles = (tuple(codes[n : n + CARDS_A_VISIT]) for n in range(0, len(codes), CARDS_A_VISIT))
        with booth.log.writing():
            for pile in piles:
                booth.record(Visit(team=chance.choice([*Team]), codes=pile))
    bench.run("sync", bench.folder / "stick")


def one_round(bench: Rig, times: dict[str, list[float]]) -> None:
    """Time one round from a fresh start, so that the scans fall while the kiosk checks its database and its stick."""
    cards = unused_cards(bench)
    with at_the_desk(bench) as desk:
        times["Start-up"].append(time.perf_counter() - desk.kiosk.started)
        for visit in range(VISITS_A_ROUND):
            for card in cards[visit * CARDS_A_VISIT :][:CARDS_A_VISIT]:
                times["A scan"].append(desk.scan([card]))
                desk.kiosk.idle(0.05)
            times["A confirmation"].append(desk.confirm())
    times["score"] += [bench.run("score").seconds for _ in range(2)]


def backup_round(bench: Rig) -> float:
    """Seconds of processor that the backup takes after one more visit."""
    with bench.open() as booth:
        exchange, costs = Exchange(SyncFolder.of(bench.folder / "stick", booth.log.event_id)), []
        for card in unused_cards(bench)[:6]:
            booth.record(Visit(team=Team.HEROES, codes=(card.code,)))
            before = time.process_time()
            exchange.give(booth.log, exchange.read(booth.log.ids()))
            costs.append(time.process_time() - before)
    return median(costs)


def striking(bench: Rig) -> float:
    with bench.open() as booth:
        strike = proposals.rule_on_batch(booth, proposals.VoidAction.STRIKE, booth.ledger.batches()[0], None)
        before = time.perf_counter()
        foresee(booth, strike)
        return time.perf_counter() - before


def main() -> None:
    check = Checks()
    with rig() as small, rig() as usual, rig() as large:
        small.stock(SMALL, COPIES)
        tenth, whole = usual.stock(USUAL, COPIES), large.stock(LARGE, COPIES)
        words = f"Import: {tenth.seconds:.1f} s for {USUAL:,}; {whole.seconds:.1f} s for {LARGE:,}"
        check(whole.seconds <= tenth.seconds * LARGE / USUAL, f"{words}, in {whole.megabytes:.0f} MB")
        times: dict[Rig, dict[str, list[float]]] = {small: defaultdict(list), large: defaultdict(list)}
        for bench in times:
            count_most(bench)
        for bench in [*times] * ROUNDS:
            one_round(bench, times[bench])
        for name in times[small]:
            few, many = (1000 * median(each[name]) for each in times.values())
            check(many <= MOST * few, f"{name}: {few:.1f} ms, and {many:.1f} ms at {LARGE:,}: {many / few:.2f} times")
        print(f"The backup after a visit at {LARGE:,}: {1000 * backup_round(large):.0f} ms of processor")
        seconds = striking(large)
        check(seconds < DESK_LOCK_TIMEOUT_S, f"Striking all {LARGE:,} holds the lock for {seconds:.1f} s")
    check.finish()


if __name__ == "__main__":
    main()
