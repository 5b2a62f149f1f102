"""A lone player's duel against the kiosk. It is for fun: no card changes hands, and nothing is recorded."""

import random

from engine.cards import Team
from engine.games.duel.cards import CARD_SET, DuelDesign
from engine.games.duel.rules import Allowed, Duel, Play, Stakes, Terms
from engine.games.game import IllegalMove, Seat
from kiosk.core.booth import Booth
from kiosk.features.games.decks import card_to_play, designs_in_play

HANDS = 3
PLAYER, KIOSK = Seat


class KioskDuel:
    """A lone player's three hands against the kiosk.

    The kiosk draws from the event's cards, as often as each was printed, and before it has seen the player's.
    """

    def __init__(self, booth: Booth) -> None:
        self._booth = booth
        self._designs, self._copies = zip(*designs_in_play(booth, CARD_SET.game), strict=True)
        self._name = "Challenger"
        self.start(Team.HEROES)

    @property
    def team(self) -> Team:
        return self.duel.terms.team(PLAYER)

    def start(self, team: Team) -> None:
        self.duel = Duel(Terms((team, team.other), HANDS, Allowed.MIXED, Stakes.FUN, (self._name, "the kiosk")))
        self._deck = [self._draw() for _ in range(HANDS)]

    def show(self, text: str) -> None:
        """A pass gives the player's name and team, and a card plays a hand. Raises the reason for a refusal."""
        if not self._booth.passes.find(text):
            card = card_to_play(self._booth, CARD_SET.game, text)
            assert isinstance(card.design, DuelDesign)
            self._play(card.design, card.code)
            return
        player = self._booth.require_pass(text)
        if self.duel.hands and not self.duel.over:
            raise IllegalMove("Show your pass before the first hand.")
        self._name = player.name
        self.start(player.team)

    def borrow(self) -> None:
        """Plays a hand for somebody who has no card yet."""
        self._play(self._draw(), f"borrowed {len(self.duel.hands)}")

    def _draw(self) -> DuelDesign:
        [design] = random.choices(self._designs, self._copies)
        assert isinstance(design, DuelDesign)
        return design

    def _play(self, design: DuelDesign, code: str) -> None:
        if self.duel.over:
            raise IllegalMove("This duel is over. Press F5 for another.")
        if any(play.code == code for play in self.duel.plays):
            raise IllegalMove(f"{design.name} was already played in this duel. Show another card, or F5 lends you one.")
        number = len(self.duel.hands)
        for play in (Play(KIOSK, f"kiosk {number}", self._deck[number]), Play(PLAYER, code, design)):
            self.duel, _ = self.duel.apply(play)
