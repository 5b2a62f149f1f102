"""What the decoder costs, beside pyzbar and zxing-cpp on the hard suite's frames. Run it on an idle machine."""

import time
import tracemalloc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import mean, median

from benchmarks.decoder import shared
from benchmarks.decoder.shared import FRAMES, RATE
from engine.codes import LETTERS
from harness import looks, scenes, spreads
from scanner.camera import deblur, decoder
from scanner.camera.camera import REST
from scanner.camera.deck import CodeDeck
from scanner.camera.tracker import Tracker
from scanner.camera.vision import np


@dataclass
class Times:
    """The milliseconds that each run of one job took."""

    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)

    @contextmanager
    def timing(self) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.wall.append(1000 * (time.perf_counter() - wall))
        self.cpu.append(1000 * (time.process_time() - cpu))


def report(seeds: Sequence[int]) -> None:
    _frames(seeds)
    _at_rest(seeds[0])
    for size in (shared.EVENT, shared.TENFOLD):
        _deck(size, seeds[0])


def _frames(seeds: Sequence[int]) -> None:
    """Time stills of every seed, and video of the first."""
    times: defaultdict[str, Times] = defaultdict(Times)
    for scene in spreads.hard_suite(seeds):
        deck, (_, table) = shared.event(scene.seed)[1], shared.hard_spread(scene)
        frames = [spreads.expose(table, scene, shot) for shot in range(FRAMES if scene.seed == seeds[0] else 1)]
        with times["pyzbar"].timing():
            shared.pyzbar(frames[0])
        with times["zxing-cpp"].timing():
            shared.zxing(frames[0])
        with times["Cardbooth, a still"].timing():
            codes = decoder.find(frames[0], deck)
        for code in codes[:6]:
            with times["Judging one target"].timing():
                decoder.punched(frames[0], code)
        tracker = Tracker()
        for number, frame in enumerate(frames if len(frames) > 1 else ()):
            with times["Cardbooth, a video frame"].timing():
                tracker.look(frame, number / RATE, deck)
    print(f"{'Milliseconds':25} median    CPU   mean  median/pyzbar's")
    for name, each in times.items():
        ratio = median(each.wall) / median(times["pyzbar"].wall)
        print(f"{name:25} {median(each.wall):6.1f} {median(each.cpu):6.1f} {mean(each.wall):6.1f} {ratio:6.3f}")


def _at_rest(seed: int) -> None:
    """Time a scene in which nothing happens, at the pace that the camera then keeps."""
    for name, cards in (("48 cards, all read", shared.grey_cards(seed)), ("An empty table", [])):
        scene, tracker, cost = spreads.Scene(48, seed=seed), Tracker(), Times()
        table = spreads.lay_out(cards, scene)
        frames = [spreads.expose(table, scene, shot) for shot in range(6)]
        for number in range(80):
            with cost.timing():
                tracker.look(frames[number % len(frames)], number * REST, shared.event(seed)[1])
        share = mean(cost.cpu[20:]) / 1000 / REST
        print(f"{name}: {share:.1%} of a core, {'at rest' if tracker.at_rest else 'NOT at rest'}")


def _deck(size: int, seed: int) -> None:
    texts, drawing, matching = scenes.seeded_codes(size, seed), Times(), Times()
    with drawing.timing():
        CodeDeck(texts, LETTERS)
    tracemalloc.start()
    deck = CodeDeck(texts, LETTERS)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    rng = np.random.default_rng(seed)
    for symbol in looks.symbols_of(texts[:200]):
        modules = deblur.modules(*looks.photographed(symbol, rng))
        with matching.timing():
            deck.match(modules)
    print(
        f"{size:,} cards: ready in {drawing.wall[0]:.0f} ms; {kept / 1e6:.1f} MB, and {peak / 1e6:.1f} MB at the peak;"
        f" a match takes {median(matching.wall):.2f} ms"
    )
