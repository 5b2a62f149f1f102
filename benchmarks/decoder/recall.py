"""How many cards are read, and what is said of their targets."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from benchmarks.decoder import shared
from benchmarks.decoder.shared import FRAMES, RATE, Tally, share
from harness import scenes, spreads
from harness.handling import Face
from scanner.camera import decoder
from scanner.camera.deck import CodeDeck
from scanner.camera.tracker import Tracker
from scanner.camera.vision import Grey, np
from scanner.scans import distinct

LEAST_CARDS = 24  # of a set-up and a seed; one that holds fewer is laid out several times
READERS = ("zxing-cpp", "no deck", "one frame", "video")
COVERED = replace(scenes.TARGET_HIDDEN, cards=12, height=720, uses=("",))  # small scenes, since it takes many
COVERED_SCENES = 15
Verdicts = dict[str, bool | None]  # what was read, and whether it looked used


def report_scenes(seeds: Sequence[int]) -> None:
    setups = (*scenes.SETUPS, *scenes.QUARTER_HIDDEN)
    tally = shared.on_two_cores(_scene, [(setup, seed) for seed in seeds for setup in setups])
    names = [setup.name for setup in scenes.SETUPS]
    print(f"Wholly visible codes, in an event of {shared.EVENT:,} cards")
    _print_reads(tally, names)
    print("\nCodes with a quarter hidden")
    _print_reads(tally, [setup.name for setup in scenes.QUARTER_HIDDEN])
    print(f"\nRead as another card: {tally['wrong']}. Marks where there is no code: {tally['phantoms']}")
    sharp = [setup.name for setup in scenes.SETUPS if setup.height == 1080]
    for title, group in (("1080p", sharp), ("720p", [name for name in names if name not in sharp])):
        _print_targets(tally, f"Targets at {title}", group, ("hole", "pen", "stamp", "whole"))
    covered = shared.on_two_cores(_covered_targets, seeds)
    _print_targets(covered, "Under a thumb or card", [COVERED.name], ("whole",))


def report_hard_suite(seeds: Sequence[int]) -> None:
    tally = shared.on_two_cores(_hard_scene, spreads.hard_suite(seeds))
    _print_reads(tally, spreads.CONDITIONS)
    print(f"\nRead as another card: {tally['wrong']}. Marks on squares of random modules: {tally['phantoms']}")
    _print_targets(tally, "Targets", spreads.CONDITIONS, ("hole", "whole", "thumb", "glint"))


@cache
def _faces(seed: int) -> dict[str, Face]:
    return scenes.colour_faces(shared.event(seed)[0][: max(setup.cards for setup in scenes.SETUPS)])


def _scene(job: tuple[scenes.Setup, int]) -> Tally:
    setup, seed = job
    tally: Tally = Counter()
    for turn in range(math.ceil(LEAST_CARDS / setup.cards)):
        scene = scenes.Scene(setup, _faces(seed), seed, turn)
        visible = [card for card in scene.laid if card.shown == 1]
        kinds = {card.text: card.used or "whole" for card in visible if card.target_shown}
        reads, marks = _read(scene.shot, shared.event(seed)[1])
        _count(tally, setup.name, reads, {card.text for card in visible}, kinds, {card.text for card in scene.laid})
        reach = 10 * setup.module  # half a code
        for card in visible:
            marked = any(math.dist(card.centre, mark) < reach for mark in marks)
            tally[setup.name, "unmarked"] += card.text not in reads["one frame"] and not marked
        tally["phantoms"] += sum(all(math.dist(card.centre, mark) > reach for card in scene.laid) for mark in marks)
    return tally


def _covered_targets(seed: int) -> Tally:
    frames = (scenes.Scene(COVERED, _faces(seed), seed, turn).shot() for turn in range(COVERED_SCENES))
    seen = (sighting for frame in frames for sighting in decoder.decode(frame, shared.event(seed)[1]))
    return Counter((COVERED.name, "one frame", "whole", sighting.punched) for sighting in seen)


def _hard_scene(scene: spreads.Scene) -> Tally:
    tally: Tally = Counter()
    deck, (cards, table) = shared.event(scene.seed)[1], shared.hard_spread(scene)
    kinds = {card.text: "hole" if card.punched else "whole" for card in cards}
    reads, marks = _read(lambda shot: spreads.expose(table, scene, shot), deck)
    _count(tally, scene.condition, reads, set(kinds), kinds, set(kinds))
    tally[scene.condition, "unmarked"] += max(0, len(kinds) - len(reads["one frame"]) - len(marks))

    # Whole cards with a glint or a thumb on the target, and cards with a square of noise for a code.
    rng, whole = np.random.default_rng([scene.own_seed, 6]), shared.grey_cards(scene.seed)[: scene.cards]
    ways = {"glint": spreads.glint, "thumb": spreads.cover, "no code": spreads.without_code}
    kinds = {card.text: list(ways)[number % len(ways)] for number, card in enumerate(whole)}
    spoilt = [ways[kinds[card.text]](card, rng) for card in whole]
    found = decoder.survey(spreads.expose(spreads.lay_out(spoilt, scene), scene), deck)
    coded = {text for text, kind in kinds.items() if kind != "no code"}
    _count(tally, scene.condition, {"one frame": {s.text: s.punched for s in found.sightings}}, set(), kinds, coded)
    tally["phantoms"] += max(0, len(found.sightings) + found.unread - len(coded))
    return tally


def _read(shot: Callable[[int], Grey], deck: CodeDeck) -> tuple[dict[str, Verdicts], list[list[float]]]:
    """Return what each reader made of a scene, and where the first frame has a mark for an unread code."""
    first, tracker = shot(0), Tracker()
    codes = decoder.find(first, deck)
    looks = [tracker.look(shot(number) if number else first, number / RATE, deck) for number in range(FRAMES)]
    reads = {
        "zxing-cpp": dict.fromkeys(shared.zxing(first)),
        "no deck": dict.fromkeys(code.text for code in decoder.find(first) if code.text),
        "one frame": {code.text: decoder.punched(first, code) for code in codes if code.text},
        "video": {each.text: each.punched for each in distinct(seen for look in looks for seen in look.sightings)},
    }
    return reads, [code.corners.mean(0).tolist() for code in codes if not code.text]


def _count(
    tally: Tally, name: str, reads: dict[str, Verdicts], wanted: set[str], kinds: dict[str, str], there: set[str]
) -> None:
    tally[name, "cards"] += len(wanted)
    for reader, verdicts in reads.items():
        tally[name, reader] += len(wanted & set(verdicts))
        tally["wrong"] += len(set(verdicts) - there) if reader != "zxing-cpp" else 0
        tally.update((name, reader, kinds[text], said) for text, said in verdicts.items() if text in kinds)


def _print_reads(tally: Tally, names: Sequence[str]) -> None:
    print(f"{'':14} cards", *(f"{reader:>9}" for reader in READERS), " missed and unmarked")
    for title, group in [*((name, [name]) for name in names), ("All", list(names))]:
        cards = sum(tally[name, "cards"] for name in group)
        shares = (share(sum(tally[name, column] for name in group), cards) for column in (*READERS, "unmarked"))
        print(f"{title:14} {cards:5}", *(f"{each:>9}" for each in shares))


def _print_targets(tally: Tally, title: str, names: Sequence[str], kinds: Iterable[str]) -> None:
    print(f"\n{title:22} cards     used    whole  cannot tell")
    for kind in kinds:
        for reader in ("one frame", "video"):
            said = [sum(tally[name, reader, kind, verdict] for name in names) for verdict in (True, False, None)]
            if cards := sum(said):
                print(f"{kind + ', ' + reader:22} {cards:5}", *(f"{share(each, cards):>8}" for each in said))
