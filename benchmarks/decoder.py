"""Our decoder beside pyzbar, OpenCV's detector and zxing-cpp's defaults, on the same frames.

python -m benchmarks.decoder [--seeds 0 1] [--photos FOLDER] [--best-mask]
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median

import zxingcpp

from harness import spreads
from harness.spreads import Card, Scene
from kiosk.printing import qr
from scanner.camera import grid
from scanner.camera.camera import REST
from scanner.camera.decoder import decode, find
from scanner.camera.files import open_photo
from scanner.camera.libraries import FORMATS, PLAIN, zbar
from scanner.camera.punch import is_punched
from scanner.camera.tracker import Tracker
from scanner.camera.vision import Grey, cv2, np
from scanner.scans import distinct

FRAMES, RATE = 15, 30
PUNCHED = 0.3


def _pyzbar(frame: Grey) -> set[str]:
    if not (pyzbar := zbar()):
        raise SystemExit("Times are given against pyzbar's. Install libzbar.")
    return {code.data.decode(errors="replace") for code in pyzbar.decode(frame, [pyzbar.ZBarSymbol.QRCODE])}


def _opencv(frame: Grey) -> set[str]:
    try:
        return set(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(frame)[1]) - {""}
    except (cv2.error, UnicodeDecodeError):
        return set()


def _zxing(frame: Grey) -> set[str]:
    return {code.text for code in zxingcpp.read_barcodes(frame, FORMATS, text_mode=PLAIN)}


def _ours(frame: Grey) -> set[str]:
    return {sighting.text for sighting in decode(frame)}


PEERS: dict[str, Callable[[Grey], set[str]]] = {"OpenCV": _opencv, "pyzbar": _pyzbar, "zxing-cpp": _zxing}


@dataclass
class Result:
    right: Counter[str] = field(default_factory=Counter)  # by condition
    total: Counter[str] = field(default_factory=Counter)
    wrong: int = 0
    wall: list[float] = field(default_factory=list)  # milliseconds a frame
    cpu: list[float] = field(default_factory=list)

    @contextmanager
    def timing(self) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.wall.append(1000 * (time.perf_counter() - wall))
        self.cpu.append(1000 * (time.process_time() - cpu))

    def mark(self, condition: str, read: set[str], truth: set[str]) -> None:
        self.right[condition] += len(read & truth)
        self.total[condition] += len(truth)
        self.wrong += len(read - truth)


class Trial:
    def __init__(self) -> None:
        self.results: defaultdict[str, Result] = defaultdict(Result)
        self.verdicts: defaultdict[str, Counter[bool | None]] = defaultdict(Counter)
        self.marks: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.punch = Result()

    def run(self, scene: Scene, deck: Sequence[Card]) -> None:
        cards = spreads.punch_some(deck[: scene.cards], PUNCHED, scene.own_seed)
        table = spreads.lay_out(cards, scene)
        frames = [spreads.expose(table, scene, shot) for shot in range(FRAMES)]
        kinds = {card.text: "punched" if card.punched else "whole" for card in cards}
        for name, read in PEERS.items():
            with self.results[name].timing():
                texts = read(frames[0])
            self.results[name].mark(scene.condition, texts, set(kinds))
        self._still(scene, frames[0], kinds)
        self._video(scene, frames, kinds)
        self._spoilt(scene, deck)

    def _still(self, scene: Scene, frame: Grey, kinds: dict[str, str]) -> None:
        with self.results["Cardbooth"].timing():
            codes = find(frame)
        texts = {code.text for code in codes if code.text}
        self.results["Cardbooth"].mark(scene.condition, texts, set(kinds))
        self._count_marks("One frame", len(kinds) - len(texts), sum(not code.text for code in codes))
        for code in codes:
            if code.text in kinds:
                with self.punch.timing():
                    verdict = is_punched(frame, grid.settle(frame, grid.pose_of(code.corners)))
                self.verdicts[f"{kinds[code.text]}, one frame"][verdict] += 1

    def _video(self, scene: Scene, frames: Sequence[Grey], kinds: dict[str, str]) -> None:
        theirs, ours, tracker = self.results["zxing-cpp, video"], self.results["Cardbooth, video"], Tracker()
        texts, looks = set(), []
        for number, frame in enumerate(frames):
            with theirs.timing():
                texts |= _zxing(frame)
            with ours.timing():
                looks.append(tracker.look(frame, number / RATE))
        sightings = distinct(sighting for look in looks for sighting in look.sightings)
        theirs.mark(scene.condition, texts, set(kinds))
        ours.mark(scene.condition, {sighting.text for sighting in sightings}, set(kinds))
        self._count_marks("Video", len(kinds) - len(sightings), sum(not u.probably for u in looks[-1].unread))
        for sighting in sightings:
            self.verdicts[f"{kinds.get(sighting.text)}, video"][sighting.punched] += 1

    def _spoilt(self, scene: Scene, deck: Sequence[Card]) -> None:
        """Whole cards with a glint or a thumb on the target; and cards with no code, for phantoms."""
        rng = np.random.default_rng([scene.own_seed, 6])
        ways = {"glint": spreads.glint, "thumb": spreads.cover, "no code": spreads.without_code}
        kinds = {card.text: list(ways)[number % len(ways)] for number, card in enumerate(deck[: scene.cards])}
        cards = [ways[kinds[card.text]](card, rng) for card in deck[: scene.cards]]
        for sighting in decode(spreads.expose(spreads.lay_out(cards, scene), scene)):
            if kinds.get(sighting.text, "no code") == "no code":
                self.results["Cardbooth"].wrong += 1
            else:
                self.verdicts[f"{kinds[sighting.text]}, one frame"][sighting.punched] += 1

    def _count_marks(self, name: str, missed: int, marked: int) -> None:
        self.marks[name].update(missed=missed, marked=min(missed, marked), phantom=max(0, marked - missed))

    def report(self) -> None:
        unit = median(self.results["pyzbar"].wall)
        print(f"{'':17} read wrong   ms  CPU mean /pyzbar", *(f"{name:>7}" for name in spreads.CONDITIONS))
        for name, result in self.results.items():
            recall, wall = result.right.total() / result.total.total(), median(result.wall)
            times = f"{wall:4.0f} {median(result.cpu):4.0f} {mean(result.wall):4.0f} {wall / unit:7.2f}"
            shares = (f"{result.right[each] / result.total[each]:7.1%}" for each in spreads.CONDITIONS)
            print(f"{name:16} {recall:5.1%} {result.wrong:5} {times}", *shares)
        ours, theirs = ((r.total - r.right).total() for r in (self.results["Cardbooth"], self.results["zxing-cpp"]))
        print(f"Misses in one frame: {ours}, which is {ours / max(1, theirs):.2f} times zxing-cpp's {theirs}")
        for name, marks in self.marks.items():
            print(f"{name}: {marks['marked']} of {marks['missed']} missed cards marked; {marks['phantom']} phantoms")
        print(f"\n{'The target':19} cards punched  whole cannot tell ({mean(self.punch.cpu):.1f} ms a card)")
        for name, said in sorted(self.verdicts.items()):
            print(
                f"{name:19} {said.total():5}", *(f"{said[each] / said.total():6.1%} " for each in (True, False, None))
            )


def at_rest(deck: Sequence[Card]) -> None:
    """The cost of a scene in which nothing happens, at the pace that the camera then keeps."""
    for name, cards in (("48 cards, all read", deck), ("An empty table", [])):
        scene, tracker, cost = Scene(48), Tracker(), Result()
        table = spreads.lay_out(cards, scene)
        frames = [spreads.expose(table, scene, shot) for shot in range(6)]
        for number in range(80):
            with cost.timing():
                tracker.look(frames[number % len(frames)], number * REST)
        share = mean(cost.cpu[20:]) / 1000 / REST
        print(f"{name}: {share:.1%} of a core, {'at rest' if tracker.at_rest else 'NOT at rest'}")


def without_codes(deck: Sequence[Card], seed: int) -> None:
    rng, reads, marks = np.random.default_rng([seed, 7]), 0, 0
    cards, scenes = [spreads.without_code(card, rng) for card in deck], spreads.hard_suite([seed])
    for scene in scenes:
        codes = find(spreads.expose(spreads.lay_out(cards[: scene.cards], scene), scene))
        reads, marks = reads + sum(bool(c.text) for c in codes), marks + sum(not c.text for c in codes)
    print(f"{len(scenes)} frames of cards with no code: {reads} reads, {marks} phantoms")


def photographs(folder: Path) -> None:
    """`manifest.json` lists each `file` and its `expected` texts. Without one, any read counts as right."""

    def tidy(texts: set[str]) -> set[str]:
        return {text.replace("\r\n", "\n").strip() for text in texts}

    photos: dict[Path, set[str] | None]
    if (manifest := folder / "manifest.json").exists():
        photos = {folder / each["file"]: tidy(set(each["expected"])) for each in json.loads(manifest.read_bytes())}
    else:
        photos = dict.fromkeys(p for p in folder.rglob("*") if p.suffix.lower() in (".jpg", ".jpeg", ".png", ".webp"))
    print(f"\n{len(photos)} photographs")
    for name, read in (PEERS | {"Cardbooth": _ours}).items() if photos else ():
        result = Result()
        for path, truth in photos.items():
            picture = open_photo(path)
            with result.timing():
                texts = tidy(read(picture))
            result.mark("", texts, texts if truth is None else truth)
        print(f"{name:10} {result.right['']} of {result.total['']}, {result.wrong} wrong, {median(result.wall):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--photos", type=Path, help="a folder of real photographs")
    parser.add_argument(
        "--best-mask", action="store_true", help="print each code with its best mask, not the fixed one"
    )
    options = parser.parse_args()
    if options.best_mask:
        qr.MASK = None
    decks, trial = {seed: spreads.deck(seed) for seed in options.seeds}, Trial()
    for scene in spreads.hard_suite(options.seeds):
        trial.run(scene, decks[scene.seed])
    trial.report()
    print()
    without_codes(decks[options.seeds[0]], options.seeds[0])
    at_rest(decks[options.seeds[0]])
    if options.photos:
        photographs(options.photos)


if __name__ == "__main__":
    main()
