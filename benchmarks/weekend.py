"""Four days on four laptops, with splits, a lost laptop and wrong clocks; then joining, syncing and live sharing."""

import random
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from engine.cards import Team
from engine.tally.verdicts import AlreadyCounted, judge
from harness.paper_tally import PaperTally
from harness.rig import Rig, rig
from harness.staff import Staffed
from kiosk.core.laptop import Laptop
from kiosk.features.backup.live import pairing
from kiosk.features.backup.live.link import Link
from kiosk.features.backup.syncing import sync
from kiosk.features.closing import closing

CARDS, COPIES, VISITS = 15_000, 50, 3_000
CLOCK_ERRORS = (0, -3 * 3600, 86_400, -20 * 365 * 86_400, 420)  # seconds; the last is the spare's
SYNC_EVERY = 150  # visits
SPLITS = (range(600, 1200), range(2400, 2850))  # the visits during which the desks are in two islands
LOST_AT = 1_720
LIVE_TRIALS = 20


class Weekend:
    def __init__(self, bench: Rig) -> None:
        self._folder = bench.folder
        self._random = random.Random(0)
        self._now = time.time()
        bench.stock(CARDS, COPIES)
        with bench.open() as booth:
            # From the list that `stock` writes, not from the event.
            worth = {card.code: n // COPIES % 25 + 1 for n, (card, _) in enumerate(booth.ledger.cards())}
        self.paper = PaperTally(worth)
        self.unseen = self._random.sample(list(worth), len(worth))
        self.stick, self._island = ((bench.folder / name, set[str]()) for name in ("stick", "island"))
        bench.run("sync", self.stick[0])
        self.desks = [self._join(number) for number in range(3)]
        self.desks.append(self.desks[0].copied_to(*self._laptop(3)))

    def play(self) -> None:
        seen: list[str] = []
        for visit in range(VISITS):
            self._now += 4 * 86_400 / VISITS
            desk = self._random.choice(self.desks)
            stack = [self.unseen.pop() for _ in range(self._random.choice((2, 4, 5, 6, 7)))]
            again = self._random.sample(seen[-300:], 1) if seen and self._random.random() < 0.1 else []
            desk.count(self._random.choice(list(Team)), stack + again)
            seen += stack
            self._correct(desk, seen)
            if visit == LOST_AT:
                self._lose_a_laptop()
            if visit % SYNC_EVERY == 0:
                split = any(visit in each for each in SPLITS)
                for number, each in enumerate(self.desks):
                    each.sync(*(self._island if split and number >= 2 else self.stick))
        self._close()

    def _close(self) -> None:
        for desk in self.desks:
            closing.close(desk.booth)
            desk.sync(*self.stick)
        closing.seal(self.desks[-1].booth, anyway=True)  # without the lost laptop
        for desk in reversed(self.desks):
            desk.sync(*self.stick)

    def _correct(self, desk: Staffed, seen: list[str]) -> None:
        chance = self._random.random()
        if chance < 0.01:
            desk.undo(self._random.choice(desk.live_visits))
        elif chance < 0.02:
            desk.move(self._random.choice(desk.live_visits), self._random.choice(list(Team)))
        elif chance < 0.03:
            desk.void(self._random.sample(seen, 2), strike=chance < 0.025)

    def _lose_a_laptop(self) -> None:
        """Its own stick, which the kiosk writes after every visit, is all that is left of it."""
        own_stick, on_it = self._folder / "own-stick", set[str]()
        self.desks[1].sync(own_stick, on_it)
        self.desks[1].booth.close()
        self.desks[1] = self._join(4, own_stick)
        self.desks[1].knows |= on_it

    def _join(self, number: int, stick: Path | None = None) -> Staffed:
        event, laptop, clock = self._laptop(number)
        sync(event, laptop, stick or self.stick[0])
        return Staffed(event, laptop, clock, self.paper)

    def _laptop(self, number: int) -> tuple[Path, Laptop, Callable[[], float]]:
        laptop = Laptop.this(f"Desk {number + 1}", self._folder / f"home-{number}")
        return self._folder / f"event-{number}", laptop, lambda: self._now + CLOCK_ERRORS[number]


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 90
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the paired laptops do not hear each other")
        time.sleep(0.01)


def live_delays(here: Staffed, there: Staffed, cards: list[str]) -> list[float]:
    """From F5 at one desk to a refusal at the other, through two Syncthings on loopback."""
    both = [pairing.peers_of(desk.booth.folder, desk.booth.laptop) for desk in (here, there)]
    with ExitStack() as running:
        for peers in both:
            with socket.create_server(("127.0.0.1", 0)) as probe:
                peers.listen_on(f"127.0.0.1:{probe.getsockname()[1]}")
            running.callback(Link(peers, inviting=True).stop, 10)
        wait_until(lambda: all(peers.device for peers in both))
        for peers, other in (both, both[::-1]):
            peers.rule(str(other.device), paired=True, address=other.setup.listen)

        def trial(card: str) -> float:
            started = time.perf_counter()
            here.count(Team.HEROES, [card])
            wait_until(lambda: isinstance(judge(there.booth.ledger, card), AlreadyCounted))
            return time.perf_counter() - started

        print(f"From pairing to the first card across: {trial(cards.pop()):.1f} s")
        delays, pace = [], random.Random(0)
        for _ in range(LIVE_TRIALS):
            time.sleep(pace.uniform(0.2, 1))
            delays.append(trial(cards.pop()))
        return delays


def main() -> None:
    with rig() as bench:
        weekend = Weekend(bench)
        weekend.play()
        expected, stick = weekend.paper.score(), weekend.stick[0]
        visits = sum(act.verb == "count" for act in weekend.paper.acts)
        print(f"{CARDS:,} cards, {visits:,} visits, {len(weekend.paper.acts) - visits} corrections")
        print(f"The independent tally: {expected}")
        for desk in weekend.desks:
            print(f"{desk.booth.laptop.station}: {desk.score}")
        if any(desk.score != expected for desk in weekend.desks):
            sys.exit("A laptop disagrees with the tally.")

        (bench.folder / "new").mkdir()
        new = Rig(bench.folder / "new")
        print(f"Joining, the whole command: {new.run('sync', stick).seconds:.2f} s")
        laptop = Laptop.this(home=new.folder / "home")
        idle = median(timed(lambda: sync(new.event, laptop, stick)) for _ in range(7))
        command, start = (median(new.run(*words).seconds for _ in range(5)) for words in (("sync", stick), ("score",)))
        print(f"A sync with nothing new, every file checked: {idle:.3f} s")
        print(f"The same as a command: {command:.2f} s, where `score` takes {start:.2f} s")

        closing.reopen(weekend.desks[0].booth, "To time live sharing", all_laptops=True)
        delays = live_delays(weekend.desks[0], weekend.desks[1], weekend.unseen)
        usual, worst = median(delays), max(delays)
        print(f"Counted here to refused there, {len(delays)} cards: median {usual:.2f} s, slowest {worst:.2f} s")


if __name__ == "__main__":
    main()
