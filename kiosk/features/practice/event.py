"""A throwaway event, on a throwaway laptop, so that practice can touch nothing real."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.card_sets import GAMES, card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.cards.importing import import_cards
from kiosk.features.passes.making import make_passes

PASSES_A_TEAM = 6


@contextmanager
def practice_booth() -> Iterator[Booth]:
    with TemporaryDirectory(prefix="cardbooth-practice-", ignore_cleanup_errors=True) as name:
        laptop = Laptop.this("Practice desk", Path(name) / "laptop")
        with Booth.found(Path(name) / "event", laptop, "Practice") as booth:
            for game in GAMES:
                import_cards(booth, starter_list(card_set(game)))
            for team in Team:
                make_passes(booth, team, PASSES_A_TEAM)
            yield booth
