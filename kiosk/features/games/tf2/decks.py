"""TF2 decks: the ready ones in the card list, and those that players build by scanning or pick on the screen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from engine.cards import Card, Design
from engine.errors import BoothError
from engine.formats import read_versioned
from engine.games.tf2.decks import MOST_LOADOUT, Deck, ready_decks
from engine.games.tf2.designs import Maneuver, Teammate, Weapon
from kiosk.core.booth import Booth
from kiosk.features.games.decks import card_to_play, designs_in_play

DRAFT = "tf2:decks"
FORMAT = 1
KEPT = 12  # built decks; a newer one takes the oldest one's place


class _BuiltDecks(BaseModel):
    """Codes, not designs, so that a card voided later drops out of its deck."""

    format: int = FORMAT
    made: int = 0
    decks: dict[str, list[str]] = {}
    unfinished: list[str] = []


def _built_decks(booth: Booth) -> _BuiltDecks:
    """A damaged one is dropped: the cards themselves are the deck, and can be scanned again."""
    return read_versioned(_BuiltDecks, booth.drafts.get(DRAFT), "The list of built decks", FORMAT) or _BuiltDecks()


def _cards(booth: Booth, codes: Sequence[str]) -> list[Card]:
    return [card for code in codes if (card := booth.ledger.card(code)) and not booth.ledger.standing(code).void]


@dataclass(frozen=True)
class DeckChoice:
    """The decks that players can pick from, and why any other is left out."""

    printed: list[Deck]  # sound decks that this event has cards for, the ready ones first
    unprinted: list[Deck]  # the starter list's, if the event has no ready deck
    notes: list[str]
    pool: Mapping[Weapon | Maneuver, int]  # the cards that a loadout can be picked from, with their copies


def decks_on_offer(booth: Booth) -> DeckChoice:
    has_cards = any(batch.game == "tf2" for batch in booth.ledger.batches())
    in_print = has_cards and any(not now.void for _, now in booth.ledger.cards("tf2"))
    listed = designs_in_play(booth, "tf2") if in_print else []
    ready = ready_decks(listed)
    starter = [] if any(not deck.faults() for deck in ready) else designs_in_play(None, "tf2")
    built = [
        Deck.of(name, [c.design for c in _cards(booth, codes)]) for name, codes in _built_decks(booth).decks.items()
    ]
    return DeckChoice(
        [deck for deck in (*ready, *built) if not deck.faults()],
        ready_decks(starter),
        [f"The deck {deck.name} is left out. {deck.faults()[0]}" for deck in (*ready, *built) if deck.faults()],
        _loadout_copies([*listed, *starter]),
    )


def _loadout_copies(copies: Sequence[tuple[Design, int]]) -> Counter[Weapon | Maneuver]:
    """The same card in two ready decks counts as one."""
    pool: Counter[Weapon | Maneuver] = Counter()
    for design, number in copies:
        if isinstance(design, Weapon | Maneuver) and number:
            pool[design.model_copy(update={"deck": ""})] += number
    return pool


class LoadoutPicks:
    """A loadout that a player picks on the screen, starting from another deck."""

    def __init__(self, name: str, start: Deck, pool: Mapping[Weapon | Maneuver, int]) -> None:
        self._name, self._teammates = name, start.teammates
        self.copies = _loadout_copies([(card, 1) for card in start.loadout])
        self._pool = self.copies | Counter(pool)
        self.cards = sorted(self._pool, key=lambda card: (isinstance(card, Maneuver), card.name))

    @property
    def deck(self) -> Deck:
        return Deck(self._name, self._teammates, tuple(self.copies.elements()))

    def change(self, card: Weapon | Maneuver, by: int) -> None:
        if by > 0 and self.copies[card] == self._pool[card]:
            raise BoothError(f"There is no other {card.name} in the card list.")
        if by > 0 and self.copies.total() == MOST_LOADOUT:
            raise BoothError(f"The deck is full at {MOST_LOADOUT} weapons and maneuvers. Take one out first.")
        self.copies[card] = max(0, self.copies[card] + by)

    def keep(self) -> Deck:
        if faults := self.deck.faults():
            raise BoothError(" ".join(faults))
        return self.deck


class DeckBuilder:
    """The builder makes a deck from scans. The cards scanned so far survive a crash."""

    def __init__(self, booth: Booth) -> None:
        self._booth = booth
        self._built = _built_decks(booth)
        self.cards = _cards(booth, self._built.unfinished)

    @property
    def deck(self) -> Deck:
        return Deck.of(f"Built {self._built.made + 1}", [card.design for card in self.cards])

    def holds(self, text: str) -> bool:
        card = self._booth.ledger.card(text)
        return card is not None and any(each.code == card.code for each in self.cards)

    def add(self, text: str) -> Card:
        card, deck = card_to_play(self._booth, "tf2", text), self.deck
        if self.holds(text):
            raise BoothError(f"This {card.design.name} is already in the deck.")
        if isinstance(card.design, Teammate):
            if any(each.role is card.design.role for each in deck.teammates):
                raise BoothError(f"The deck already has its {card.design.role.label}. Put this one aside.")
        elif len(deck.loadout) == MOST_LOADOUT:
            raise BoothError(f"The deck is full at {MOST_LOADOUT} weapons and maneuvers. Put this one aside.")
        self._store([*self.cards, card])
        return card

    def remove(self, index: int = -1) -> Card | None:
        if not self.cards:
            return None
        cards = list(self.cards)
        card = cards.pop(index)
        self._store(cards)
        return card

    def clear(self) -> None:
        self._store([])

    def keep(self) -> Deck:
        """Adds the deck to those on offer."""
        deck = self.deck
        if faults := deck.faults():
            raise BoothError(" ".join(faults))
        decks = [*self._built.decks.items(), (deck.name, [card.code for card in self.cards])]
        self._store([], _BuiltDecks(made=self._built.made + 1, decks=dict(decks[-KEPT:])))
        return deck

    def _store(self, cards: list[Card], built: _BuiltDecks | None = None) -> None:
        built = (built or self._built).model_copy(update={"unfinished": [card.code for card in cards]})
        self._booth.drafts.put(DRAFT, built.model_dump_json())
        self._built, self.cards = built, cards
