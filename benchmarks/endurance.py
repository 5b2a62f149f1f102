"""20,000 scans through one running kiosk, with its backup on: memory and the time of a scan must stay flat."""

from dataclasses import dataclass
from statistics import median

from engine.cards import Card
from harness.drill import Checks, Counter, at_the_desk, unused_cards
from harness.rig import rig

SCANS, STRETCHES = 20_000, 10
CARDS_A_VISIT, TIMED = 25, 2  # the rest of a visit comes at once, or the run would wait on the screen's frames
MOST_SLOWDOWN, MOST_GROWTH = 1.3, 10  # times, and MB


@dataclass(frozen=True)
class Stretch:
    """What was measured over one run of scans."""

    wait: float  # milliseconds to a verdict
    processor: float  # milliseconds a scan, with its share of the confirmation and the backup
    megabytes: float


def work(desk: Counter, cards: list[Card]) -> Stretch:
    waits, before = [], desk.processor_seconds
    for start in range(0, len(cards), CARDS_A_VISIT):
        visit = cards[start : start + CARDS_A_VISIT]
        desk.scan(visit[TIMED:])
        waits += [desk.scan([card]) for card in visit[:TIMED]]
        desk.confirm()
    return Stretch(1000 * median(waits), 1000 * (desk.processor_seconds - before) / len(cards), desk.kiosk.megabytes)


def main(scans: int = SCANS) -> None:
    check, stretches, size = Checks(), [], scans // STRETCHES
    with rig() as bench:
        bench.stock(scans, copies=10)
        bench.run("sync", bench.folder / "stick")
        cards = unused_cards(bench)
        with at_the_desk(bench) as desk:
            for start in range(0, scans, size):
                stretches.append(now := work(desk, cards[start : start + size]))
                figures = f"{now.wait:.1f} ms to a verdict, {now.processor:.1f} ms of processor, {now.megabytes:.0f} MB"
                print(f"To scan {start + size:,}: {figures}", flush=True)
        with bench.open() as booth:
            check(booth.score().heroes == sum(card.design.worth or 0 for card in cards), "Every card scored once")
    early, late = stretches[1:4], stretches[-3:]  # the first fills the caches
    for name in ("wait", "processor"):
        slowdown = median(getattr(s, name) for s in late) / median(getattr(s, name) for s in early)
        check(slowdown <= MOST_SLOWDOWN, f"Late against early, {name}: {slowdown:.2f} times")
    growth = late[-1].megabytes - early[0].megabytes
    check(growth <= MOST_GROWTH, f"Memory, from the second stretch to the last: {growth:+.1f} MB")
    check.finish()


if __name__ == "__main__":
    main()
