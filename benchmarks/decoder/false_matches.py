"""Looks that must match no card, and how near they come beside what the bound allows."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from benchmarks.decoder import shared
from benchmarks.decoder.shared import Tally
from engine.codes import LETTERS
from harness import looks, scenes
from scanner.camera.deck import CodeDeck
from scanner.camera.vision import np

LOOKS = 100_000
BATCH = 2500
DECKS = (shared.TENFOLD, 10)  # cards; the tiny one has too few for any spread of scores to be measured
MARGINS = (0, 2, 4, 6, 8, 10, 12)  # by which a wrong card's evidence may pass ln(cards)
NEIGHBOURS = 5000


def report(seeds: Sequence[int]) -> None:
    jobs = [(kind, seeds[0], turn) for kind in looks.KINDS for turn in range(LOOKS // BATCH // len(looks.KINDS))]
    jobs += [(looks.NEIGHBOUR, seeds[0], turn) for turn in range(NEIGHBOURS // BATCH)]
    tally = shared.on_two_cores(_batch, jobs)
    for size, deck in zip(DECKS, _decks(seeds[0])[1], strict=True):
        print(f"\n{size:,} cards. Looks in which a wrong card's evidence passed ln(cards) by at least:")
        print(f"{'':28}  looks", *(f"{margin:6}" for margin in MARGINS), " wrong matches")
        for title, group in [*((kind, [kind]) for kind in looks.KINDS), ("All", list(looks.KINDS))]:
            _print_row(tally, size, title, group)
        total = sum(tally[size, kind, "looks"] for kind in looks.KINDS)
        print(f"{'The bound allows':35}", *(f"{total * math.exp(-margin):6.0f}" for margin in MARGINS))
        print(
            f"A first try must pass it by {deck.needed(1) - math.log(size):.1f}. Made to be near, so outside the bound:"
        )
        _print_row(tally, size, looks.NEIGHBOUR, [looks.NEIGHBOUR])


def _print_row(tally: Tally, size: int, title: str, kinds: Sequence[str]) -> None:
    print(
        f"{title:28}", *(f"{sum(tally[size, kind, each] for kind in kinds):6}" for each in ("looks", *MARGINS, "wrong"))
    )


@cache
def _decks(seed: int) -> tuple[list[str], list[CodeDeck]]:
    texts = scenes.seeded_codes(max(DECKS), seed)
    return texts, [CodeDeck(texts[:size], LETTERS) for size in DECKS]


def _batch(job: tuple[str, int, int]) -> Tally:
    """Each look is a first try, which has the lowest bar."""
    kind, seed, turn = job
    texts, decks = _decks(seed)
    tally: Tally = Counter()
    rng = np.random.default_rng([seed, turn, *kind.encode()])
    for modules, shown in looks.looks(kind, BATCH, texts[: min(DECKS)] + texts[-1000:], rng):
        for deck in decks:
            wrong = [match for match in deck.best(modules) if match.text not in shown]
            margin = wrong[0].evidence - math.log(len(deck)) if wrong else -math.inf
            tally.update((len(deck), kind, each) for each in ("looks", *(each for each in MARGINS if margin >= each)))
            if wrong and wrong[0].evidence >= deck.needed(1):
                tally[len(deck), kind, "wrong"] += deck.match(modules) == wrong[0].text
    return tally
