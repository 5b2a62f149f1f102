"""Four days on four laptops, with every mishap that sharing must survive; then joining, syncing and live sharing.

Three laptops start on format 1, and upgrade together while out of touch. The fourth is a clone. There are splits, wrong
clocks, syncs that are cut off, and a laptop that is lost with the seal.
"""

import random
import shutil
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from engine import codes
from engine.cards import Team
from engine.tally.verdicts import AlreadyCounted, judge
from harness.drill import Checks
from harness.paper_tally import PaperTally
from harness.rig import Rig, rig
from harness.staff import OldStaffed, Staffed
from kiosk.core.laptop import Laptop
from kiosk.features.backup.live import pairing
from kiosk.features.backup.live.link import LiveLink
from kiosk.features.backup.syncing import sync
from kiosk.features.closing import closing

CARDS, COPIES, VISITS = 15_000, 50, 3_000
CLOCK_ERRORS = (0, -3 * 3600, 86_400, -20 * 365 * 86_400, 420)  # seconds; the last is the spare's
SYNC_EVERY = 150  # visits
SPLITS = (range(600, 1200), range(2400, 2850))  # the visits during which the desks are in two islands
UPGRADED_AT = 700
CLONED_AT = 1_300
CUT_OFF_AT = (1_500, 2_500)
LOST_AT = 1_720
LIVE_TRIALS = 20


class PulledOut(Exception):
    """The stick is pulled out in mid-sync."""


class Weekend:
    """Plays four laptops' days, and keeps a paper tally beside them."""

    def __init__(self, folder: Path, check: Checks) -> None:
        self._folder, self._check = folder, check
        self._random = random.Random(0)
        self._now = time.time()
        self.paper = PaperTally({codes.new_code(): n // COPIES % 25 + 1 for n in range(CARDS)})
        self.unseen = self._random.sample(list(self.paper.worth), CARDS)
        self.stick, self._island = ((folder / name, set[str]()) for name in ("stick", "island"))
        self._old = {number: OldStaffed(*self._laptop(number), self.paper) for number in range(3)}
        self.desks: dict[int, Staffed] = {}  # those on this release
        self._old[0].log.found(self._now, self.paper.worth, COPIES)
        for desk in self._old.values():
            desk.sync(*self.stick)

    def play(self) -> None:
        seen: list[str] = []
        for visit in range(VISITS):
            self._now += 4 * 86_400 / VISITS
            desks: dict[int, Staffed | OldStaffed] = {**self.desks, **self._old}
            desk = desks[self._random.choice(sorted(desks))]
            stack = [self.unseen.pop() for _ in range(self._random.choice((2, 4, 5, 6, 7)))]
            again = self._random.sample(seen[-300:], 1) if seen and self._random.random() < 0.1 else []
            desk.count(self._random.choice(list(Team)), stack + again)
            seen += stack
            if isinstance(desk, Staffed):
                self._correct(desk, seen)
            if visit % SYNC_EVERY == 0:
                split = any(visit in each for each in SPLITS)
                for number, each in sorted(desks.items()):
                    each.sync(*(self._island if split and number >= 2 else self.stick))
            if visit == UPGRADED_AT:
                self.desks, self._old = {number: desk.upgraded() for number, desk in self._old.items()}, {}
                closing.take_seal(self.desks[1].booth)
            elif visit == CLONED_AT:
                shutil.copytree(self.desks[0].booth.laptop.home, self._folder / "home-3")
                self.desks[3] = self.desks[0].copied_to(*self._laptop(3))
            elif visit in CUT_OFF_AT:
                self._cut_off(self.desks[2], self._folder / f"new-stick-{visit}")
                sync(self.desks[0].booth.folder, self.desks[0].booth.laptop, self._folder / f"new-stick-{visit}")
            elif visit == LOST_AT:
                self._lose_a_laptop()
        self._close()

    def _close(self) -> None:
        """The clone closes last, so the seal must wait for it although its original has closed."""
        sealer, clone = self.desks[2], self.desks[3]
        closing.take_seal(sealer.booth)
        for closes, waited_for in ((self.desks[0], self.desks[1]), ["Desk 2", "Desk 4"]), ((clone,), ["Desk 2"]):
            for desk in closes:
                closing.close(desk.booth)
            for desk in (*self.desks.values(), sealer):
                desk.sync(*self.stick)
            waiting = closing.not_ready(sealer.booth)
            holds = [(laptop.station, laptop.missing) for laptop in waiting] == [(name, 0) for name in waited_for]
            self._check(holds, f"The seal asks: {closing.holdups(waiting)}")
        closing.seal(sealer.booth, anyway=True)  # without the lost laptop
        for desk in (sealer, *self.desks.values()):
            desk.sync(*self.stick)

    def _correct(self, desk: Staffed, seen: list[str]) -> None:
        chance = self._random.random()
        if chance < 0.01:
            desk.undo(self._random.choice(desk.live_visits))
        elif chance < 0.02:
            desk.move(self._random.choice(desk.live_visits), self._random.choice(list(Team)))
        elif chance < 0.03:
            desk.void(self._random.sample(seen, 2), strike=chance < 0.025)
        elif chance < 0.05:
            desk.move_cards(self._random.choice(desk.live_visits[-20:]), self._random.choice(list(Team)), every=2)

    def _cut_off(self, desk: Staffed, stick: Path) -> None:
        def pull_out(done: int, total: int) -> None:
            if done > total // 2:
                raise PulledOut

        with suppress(PulledOut):
            sync(desk.booth.folder, desk.booth.laptop, stick, progress=pull_out)

    def _lose_a_laptop(self) -> None:
        """Replace a laptop of which only its stick is left.

        The spare first joins from one whose only sync was cut off.
        """
        lost, own_stick = self.desks[1], (self._folder / "own-stick", set[str]())
        lost.sync(*own_stick)
        self._cut_off(lost, self._folder / "half-stick")
        event, laptop, clock = self._laptop(4)
        joined = sync(event, laptop, self._folder / "half-stick")
        named, absent = sum(each.missing for each in joined.missing), lost.booth.log.length() - joined.received
        self._check(named >= absent > 0, f"A join from half a stick lacks {absent:,} entries, and names {named:,}")
        lost.booth.close()
        self.desks[1] = Staffed(event, laptop, clock, self.paper)
        self.desks[1].sync(*own_stick)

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
    """Time from F5 at one desk to a refusal at the other, through two Syncthings on loopback."""
    both = [pairing.peers_of(desk.booth.folder, desk.booth.laptop) for desk in (here, there)]
    with ExitStack() as running:
        for peers in both:
            with socket.create_server(("127.0.0.1", 0)) as probe:
                peers.listen_on(f"127.0.0.1:{probe.getsockname()[1]}")
            running.callback(LiveLink(peers, inviting=True).stop, 10)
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
    check = Checks()
    with rig() as bench:
        weekend = Weekend(bench.folder, check)
        weekend.play()
        expected, stick = weekend.paper.score(), weekend.stick[0]
        visits = sum(act.verb == "count" for act in weekend.paper.acts)
        print(f"{CARDS:,} cards, {visits:,} visits, {len(weekend.paper.acts) - visits} corrections")
        print(f"The independent tally: {expected}")
        for desk in weekend.desks.values():
            check(desk.score == expected, f"{desk.booth.laptop.station}: {desk.score}")

        (bench.folder / "new").mkdir()
        new = Rig(bench.folder / "new")
        print(f"Joining, the whole command: {new.run('sync', stick).seconds:.2f} s")
        laptop = Laptop.this(home=new.folder / "home")
        idle = median(timed(lambda: sync(new.event, laptop, stick)) for _ in range(7))
        command, start = (median(new.run(*words).seconds for _ in range(5)) for words in (("sync", stick), ("score",)))
        print(f"A sync with nothing new, every file checked: {idle:.3f} s")
        print(f"The same as a command: {command:.2f} s, where `score` takes {start:.2f} s")

        closing.reopen(weekend.desks[0].booth, "To time live sharing", all_laptops=True, taking_seal=True)
        delays = live_delays(weekend.desks[0], weekend.desks[1], weekend.unseen)
        usual, worst = median(delays), max(delays)
        print(f"Counted here to refused there, {len(delays)} cards: median {usual:.2f} s, slowest {worst:.2f} s")
    check.finish()


if __name__ == "__main__":
    main()
