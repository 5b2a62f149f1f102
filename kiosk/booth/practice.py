"""A throwaway event, on a throwaway laptop, so that practice can touch nothing real."""

import random
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.card_sets import MODULES, card_set
from engine.cards import Card
from engine.catalog.card_list import starter_list
from kiosk.booth.booth import Booth
from kiosk.booth.importing import import_cards
from kiosk.booth.laptop import Laptop


@contextmanager
def practice_booth() -> Iterator[Booth]:
    with TemporaryDirectory(prefix="cardbooth-practice-", ignore_cleanup_errors=True) as name:
        laptop = Laptop.this("Practice desk", Path(name) / "laptop")
        with Booth.found(Path(name) / "event", laptop, "Practice") as booth:
            for game in MODULES:
                import_cards(booth, starter_list(card_set(game)))
            yield booth


def sample_cards(booth: Booth, number: int, *, used: bool = False, but: Container[str] = ()) -> list[Card]:
    """Up to `number` Heroes vs Villains cards at random, none with a code in `but`."""
    pool = [card for card, now in booth.ledger.cards("heroes") if now.used == used and card.code not in but]
    return random.sample(pool, min(number, len(pool)))
