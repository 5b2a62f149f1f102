"""The codes that the camera may expect."""

from itertools import chain
from typing import TYPE_CHECKING

from engine import codes
from kiosk.core.booth import Booth

if TYPE_CHECKING:
    from scanner.camera.deck import CodeDeck


def event_deck(booth: Booth) -> "CodeDeck":
    """Return the codes of the event's cards and passes, used and void ones too, so that those are refused by name.

    A card's own code is left out: the bound on false matches holds only for codes that were drawn at random.
    """
    from scanner.camera.deck import CodeDeck

    return CodeDeck(chain(booth.ledger.drawn_codes(), (player.code for player in booth.passes.all())), codes.LETTERS)


def deck_size(booth: Booth) -> int:
    """Return a number that grows whenever the deck does."""
    return booth.ledger.card_count() + booth.passes.count()
