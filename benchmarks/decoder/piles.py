"""Videos of cards being dealt: what is read, what is said of targets, which unread cards are noticed, and the order.

They are played through the real camera at their own speed, or replayed on a clock that only processor time winds.
"""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path

from benchmarks.decoder import shared
from benchmarks.decoder.shared import Tally
from harness import piles, scenes
from harness.handling import Face
from harness.piles import Dealing, Dealt, PileVideo
from harness.rig import ROOT, percentile
from scanner.camera.camera import Camera, Pacing
from scanner.camera.deck import CodeDeck
from scanner.camera.feeds import VideoFile
from scanner.camera.tracker import Tracker
from scanner.scans import DeviceState, Health, Look

VIDEOS = ROOT / "build" / "piles"  # delete it when the cards' look or the harness changes
_LID = Dealing("lid", lid=True, module=3.5, blur=1.2, noise=5)
FAST = (
    Dealing("one pile"),
    Dealing("sleeves", sleeves=True),
    Dealing("source in view", source_in_view=True),
    Dealing("three piles", piles=3),
    Dealing("sloppy", sloppy=True),
    _LID,
)
WITH_UNREAD = tuple(replace(how, name=f"{how.name}, 3/s", rate=3, cards=30, used=4, unreadable=8) for how in FAST)
FULL_HD = Dealing("1080p, 30 fps", height=1080, fps=30, module=3.1, noise=3)
ONE_BY_ONE = tuple(
    replace(how, name=name, one_by_one=True, rate=1, cards=12, used=2)
    for name, how in (("over the table", FAST[0]), ("before the lid", _LID))
)
GROUPS = {
    "5 cards a second, 15 frames": FAST,
    "3 a second, some unreadable": WITH_UNREAD,
    "5 a second": (FULL_HD,),
    "Shown one by one": ONE_BY_ONE,
}


@dataclass(frozen=True)
class Recording:
    how: Dealing
    seed: int
    video: Path
    dealt: list[Dealt]
    dealt_at: float
    seconds: float


Timed = list[tuple[float, Look]]  # each look, and when it was ready, in seconds from the video's start
Player = Callable[[Recording, CodeDeck], tuple[Timed, float]]  # it gives the processor's seconds too


@cache
def _prints(seed: int) -> tuple[dict[str, Face], Face]:
    return scenes.colour_faces(shared.event(seed)[0][:50]), piles.printed_back()


def recording(how: Dealing, seed: int) -> Recording:
    """Make the video, unless it is there from an earlier run."""
    video = VIDEOS / f"{how.name.replace('/', ' a ')} {seed}.avi"
    truth = video.with_suffix(".json")
    if not truth.exists():
        VIDEOS.mkdir(parents=True, exist_ok=True)
        made = PileVideo(how, *_prints(seed), seed)
        made.record(video)
        truth.write_text(json.dumps([[asdict(card) for card in made.dealt], made.deal.dealt_at, made.deal.seconds]))
    dealt, dealt_at, seconds = json.loads(truth.read_text())
    return Recording(how, seed, video, [Dealt(**card) for card in dealt], dealt_at, seconds)


def replay(recorded: Recording, deck: CodeDeck) -> tuple[Timed, float]:
    """Drop the frames that the camera would, if one core did all the decoding. A busy machine changes little."""
    tracker, pacing, looks, began = Tracker(), Pacing(), Timed(), time.process_time()
    started: list[float] = []
    for frame, at in VideoFile(recorded.video).every_frame():
        if pacing.wants(at, waiting=sum(start > at for start in started)):
            started.append(max(at, looks[-1][0] if looks else 0))
            pacing.taken_at, before = at, time.process_time()
            look = tracker.look(frame, at, deck)
            looks.append((started[-1] + time.process_time() - before, look))
            pacing.follow(tracker, at)
    return looks, time.process_time() - began


def live(recorded: Recording, deck: CodeDeck) -> tuple[Timed, float]:
    looks, ended, began = Timed(), threading.Event(), time.process_time()

    def on_state(state: DeviceState) -> None:
        if state.health is not Health.GOOD:
            ended.set()

    camera = Camera(
        VideoFile(recorded.video), lambda look: looks.append((time.monotonic(), look)), on_state, lambda: deck
    )
    camera.start()
    ended.wait()
    camera.stop()
    start = looks[0][1].at
    return [(at - start, replace(look, at=look.at - start)) for at, look in looks], time.process_time() - began


def report_replayed(seeds: Sequence[int]) -> None:
    print_table(shared.on_two_cores(partial(_tally, replay), seeds))


def report_live(seeds: Sequence[int]) -> None:
    print_table(sum((_tally(live, seed) for seed in seeds), Counter()))


def _tally(play: Player, seed: int) -> Tally:
    """Return one seed's counts, each under the name of its way of dealing."""
    tally: Tally = Counter()
    for how in (how for group in GROUPS.values() for how in group):
        recorded = recording(how, seed)
        counts = score(recorded, *play(recorded, shared.event(seed)[1])) + _zxing(recorded)
        tally.update({(how.name, key): count for key, count in counts.items()})
    return tally


def _zxing(recorded: Recording) -> Tally:
    """On every frame, however long that takes."""
    read, began = set[str](), time.process_time()
    for frame, _ in VideoFile(recorded.video).every_frame():
        read |= shared.zxing(frame)
    whole = sum(card.kind == "whole" and card.text in read for card in recorded.dealt)
    return Counter({"zxing-cpp": whole, "zxing-cpp's cpu": round(1000 * (time.process_time() - began))})


def score(recorded: Recording, looks: Timed, cpu: float) -> Tally:
    tally: Tally = Counter({"cpu": round(1000 * cpu), "ms": round(1000 * recorded.seconds)})
    tally["lag", round(max(ready - look.at for ready, look in looks), 2)] += 1
    read_at: dict[str, float] = {}
    used_at: dict[str, float] = {}
    for ready, look in looks:
        for sighting in look.sightings:
            read_at.setdefault(sighting.text, ready)
            if sighting.punched:
                used_at.setdefault(sighting.text, ready)
    tally["wrong"] = len(read_at.keys() - {card.text for card in recorded.dealt})
    for card in recorded.dealt:
        if card.kind == "whole":
            tally.update({"whole": 1, "read": card.text in read_at, "called used": card.text in used_at})
        elif card.kind in piles.MARKS:
            tally.update({"used": 1, "seen": card.text in used_at})
        elif card.kind == "hasty":
            tally.update({"hasty": 1, "hasty read": card.text in read_at})
        for name, times in (("read", read_at), ("used", used_at)):
            if card.text in times:
                tally[name, round(max(0, times[card.text] - card.shown_at), 2)] += 1
    return tally + _score_piles(recorded, looks, [card for card in recorded.dealt if card.text not in read_at])


def _score_piles(recorded: Recording, looks: Timed, unread: list[Dealt]) -> Tally:
    """An unread card is noticed if, when all is dealt, a layer stands between the right two cards of its pile."""
    tally: Tally = Counter()
    dealt = [look for _, look in looks if look.at <= recorded.dealt_at][-1]
    first_at: dict[int, float] = {}
    for ready, look in looks:
        for layer in (layer for pile in look.piles for layer in pile if isinstance(layer, int)):
            first_at.setdefault(layer, ready)
    depths = {layer: depth for pile in dealt.piles for depth, layer in enumerate(pile)}
    left = {layer for layer in first_at if layer in depths or any(layer in pile for pile in looks[-1][1].piles)}
    tally["taken back"] = len(first_at) - len(left)
    for card in sorted(unread, key=lambda card: card.kind == "hasty"):  # of two in a row, it is the likelier miss
        truth = [each.text for each in reversed(recorded.dealt) if each.pile == card.pile]
        found = max(dealt.piles, key=lambda pile: len({*pile} & {*truth}), default=())
        both = {*found} & {*truth}
        place = _beneath(card.text, truth, both)
        spots = [spot for spot in reversed(found) if spot in left and _beneath(spot, found, both) == place][:1]
        left -= {*spots}
        tally.update({"unread": 1, "noticed": len(spots), (card.kind, bool(spots)): 1})
        tally.update(("noticed", round(max(0, first_at[int(spot)] - card.shown_at), 2)) for spot in spots)
    tally.update({"false": len(left), "piles": 1, "piles with a false": bool(left)})
    for number, card in enumerate(recorded.dealt):
        if card not in unread:
            above = sum(each.pile == card.pile for each in recorded.dealt[number + 1 :])
            tally.update({"placed": 1, "in place": depths.get(card.text, 0) == above})
    return tally


def _beneath(layer: str | int, pile: Sequence[str | int], among: Container[str | int]) -> str | int | None:
    return next((each for each in pile[pile.index(layer) :] if each in among), None)


def print_table(counts: Tally) -> None:
    columns = {
        "whole read": ("read", "whole"),
        "by zxing-cpp": ("zxing-cpp", "whole"),
        "used seen": ("seen", "used"),
        "called used": ("called used", "whole"),
        "noticed": ("noticed", "unread"),
        "false piles": ("piles with a false", "piles"),
        "in place": ("in place", "placed"),
    }
    print(f"{'':22}", *(f"{title:>12}" for title in columns), "  wrong   core zxing-cpp's")
    for title, group in GROUPS.items():
        rows = {how.name: Counter({key: n for (name, key), n in counts.items() if name == how.name}) for how in group}
        total: Tally = sum(rows.values(), Counter())
        print(title)
        for name, tally in (rows | {"All": total}).items():
            cores = (tally[cpu] / tally["ms"] for cpu in ("cpu", "zxing-cpp's cpu"))
            cells = (f"{tally[part]}/{tally[whole]}" for part, whole in columns.values())
            print(
                f"  {name:20}", *(f"{cell:>12}" for cell in cells), f"{tally['wrong']:7}", *(f"{c:6.0%}" for c in cores)
            )
        kinds = dict.fromkeys(("whole", *piles.MARKS, *piles.UNREADABLE))
        found = [(kind, total[kind, True], total[kind, True] + total[kind, False]) for kind in kinds]
        print(
            "  Noticed:", ", ".join(f"{kind} {part}/{whole}" for kind, part, whole in found if whole) or "-", end=". "
        )
        print(f"False: {total['false']}, and {total['taken back']} taken back")
        print(f"  The longest from a frame to its look: {max(_waits(total, 'lag'))} s")
        if total["hasty"]:
            print(f"  Read, of those that were covered at once: {total['hasty read']}/{total['hasty']}")
        for name in ("read", "used", "noticed"):
            if waits := _waits(total, name):
                print(
                    f"  From landing to {name}: median {percentile(waits, 0.5)} s, 95% in {percentile(waits, 0.95)} s"
                )


def _waits(tally: Tally, name: str) -> list[float]:
    return [key[1] for key, count in tally.items() if isinstance(key, tuple) and key[0] == name for _ in range(count)]
