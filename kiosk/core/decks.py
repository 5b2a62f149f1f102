"""The codes that the camera may expect."""

from typing import TYPE_CHECKING

from engine import codes
from kiosk.core.booth import Booth

if TYPE_CHECKING:
    from scanner.camera.deck import Deck


def event_deck(booth: Booth) -> "Deck":
    """Return the codes that Cardbooth drew for this event, used and void ones too, so that those are refused by name.

    A card's own code is left out: the bound on false matches holds only for codes that were drawn at random.
    """
    from scanner.camera.deck import Deck

    return Deck(booth.ledger.drawn_codes(), codes.LETTERS)
