"""Setting a game up with the event's cards."""

import secrets
from enum import Enum, auto

from engine.errors import BoothError
from engine.games.powerverse.hands import one_deck
from engine.games.powerverse.moves import Mode, Setup, Solo
from engine.games.powerverse.rules import RULES
from engine.games.powerverse.state import TURN_LIMIT
from kiosk.core.booth import Booth
from kiosk.features.games.decks import designs_in_play


class Company(Enum):
    """Who plays, and with which cards."""

    TWO_PLAYERS = auto()
    KIOSK = auto()
    NO_CARDS = auto()  # against the kiosk, which deals the person's hand too


class EventDeck:
    """The deck that the event's PowerVerse cards make, or else the starter deck."""

    def __init__(self, booth: Booth) -> None:
        self.printed = any(not now.void for _, now in booth.ledger.cards(RULES.game))
        try:
            self.deck = one_deck(designs_in_play(booth, RULES.game))
        except BoothError:  # too few to play with, as the import said
            self.printed, self.deck = False, one_deck(designs_in_play(None, RULES.game))

    @property
    def deck_size(self) -> int:
        return sum(copies for _, copies in self.deck)

    def setup(self, mode: Mode, company: Company, deck_size: int, *, own_dice: bool) -> Setup:
        """`deck_size` is of the printed deck on the table."""
        if company is Company.TWO_PLAYERS:
            return Setup(mode, deck_size, None, own_dice, TURN_LIMIT)
        solo = Solo(secrets.randbits(48), self.deck, printed=company is Company.KIOSK, one_deck=True)
        return Setup(mode, deck_size if solo.printed else self.deck_size, solo, own_dice, TURN_LIMIT)
