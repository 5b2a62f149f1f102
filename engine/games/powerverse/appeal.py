"""The expert's first impression of a move. It plays by this when it looks ahead, so it must be quick.

The weights were fitted to simulated Normal games, against random play and against itself.
"""

from collections.abc import Sequence
from functools import cached_property

from engine.games.powerverse.abilities.battle_effects import Bonus
from engine.games.powerverse.abilities.conditions import Against
from engine.games.powerverse.abilities.corner import Who
from engine.games.powerverse.battle import face_off
from engine.games.powerverse.cards import Challenge, Character, Fighter, TeamCard, Wildcard
from engine.games.powerverse.moves import Choice, Direct, Done, PassTurn, Piece, Shed
from engine.games.powerverse.state import Board, Side
from engine.games.powerverse.tactics import advantage, as_director, strength, worth_keeping

WINS, PASSES = 100.0, -12.0


class Appeal:
    """Weighs the moves of the seat that must decide, which holds `hand`."""

    def __init__(self, board: Board, hand: Sequence[Piece]) -> None:
        self._board = board
        self._side: Side = board.side(board.player)
        self._other: Side = board.side(board.player.other)
        self._lead = board.lead
        self._kinds = [type(card.design) for card in hand]
        self._classes = [card.design.card_class for card in hand if type(card.design) is Character]

    def of(self, move: Choice) -> float:
        if isinstance(move, (PassTurn, Done)):
            return PASSES
        design = move.card.design
        if type(move) is Shed:
            return -worth_keeping(design)
        if type(design) is Wildcard:
            return self._wildcard(design)
        if type(design) is Character or type(design) is TeamCard:
            return (
                self._director(design) if type(move) is Direct and type(design) is Character else self._fighter(design)
            )
        return self._challenge()

    def _director(self, card: Character) -> float:
        """Weigh a card as Director.

        Its own battles count for more than its Director Bonus, since each Knockout lasts.
        """
        rival, bonus = self._other.directed_by, card.director_bonus
        seated = as_director(card, rival)
        attack = advantage(seated) + (rival.attack_bonus if rival else 0)
        backs_any_card = bonus.unlocks or bonus.other_gain > 0 or any(not when for _, when in bonus.in_battle)
        return 8 + 5.5 * attack + 3.5 * seated.rerolls_up_to + 4.7 * bool(backs_any_card)

    def _challenge(self) -> float:
        if self._other.director is None:
            return WINS
        appeal = 2.1 + 0.45 * self._side.hand - 2.3 * self._other.lockdown  # a penalty hurts most near the end
        if self._lead:
            appeal += 4.3
        if not self._classes:
            appeal -= 8.6  # nothing could replace the Director
        if self._kinds.count(Challenge) > 1:
            appeal += 2.8
        return appeal

    def _wildcard(self, card: Wildcard) -> float:
        """Unlock early, and keep what makes the other player draw until they are nearly out."""
        appeal = 3.3 + 0.25 * self._side.hand - 1.8 * self._other.lockdown
        cell = card.ability
        appeal += 3.4 * min(cell.unlocks, self._side.lockdown) + 3 * cell.draws - 1.8 * cell.opponent_draws
        appeal += 1.8 * cell.other_gain
        if self._lead:
            appeal += 2 * (self._lead_strength - self._side.knockouts - 2)
        return appeal

    @cached_property
    def _lead_strength(self) -> float:
        """The strength of the card that waits, before it knows its foe."""
        waiting = self._other.in_arena(self._lead, leads=True)
        face_off(waiting, self._side.in_arena(None, leads=False))
        return strength(waiting)

    def _fighter(self, card: Fighter) -> float:
        """Play the abilities that count now, and keep a plain attack bonus for the Director Seat."""
        side, lead = self._side, self._lead
        played = self._board.if_played(card)
        if lead:
            appeal = 3.0 * (advantage(played) - side.knockouts + lead.attack_bonus + self._other.knockouts)
        else:
            appeal = 1.3 * (advantage(played) - side.knockouts + self._other.knockouts)
        appeal -= 2.1 * card.attack_bonus + 0.8 * (side.knockouts - self._other.knockouts)
        for effect, conditions in card.ability.in_battle:
            if conditions and type(conditions[0]) is Against and type(effect) is Bonus and effect.who is Who.YOU:
                appeal -= 0.9 * effect.amount  # it may yet meet that foe
        appeal += 1.8 * (card.ability.unlocks if side.lockdown > 1 else 0) + card.ability.other_gain
        if not side.lockdown:
            appeal -= 2 * (card.attack_bonus - 2)  # a win would unlock nothing
        if type(card) is TeamCard:
            return appeal - 1.6
        if len(self._classes) == 1:
            return appeal - 2.7  # the last card that could direct
        return appeal + 1.5 if self._classes.count(card.card_class) > 1 else appeal
