"""A TF2 match at the kiosk: whose cards are whose, the kiosk's own dice and play, and undo."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.errors import BoothError
from engine.games.bots import seeded
from engine.games.game import Holder, Roll, Seat
from engine.games.levels import Advice
from engine.games.tf2.advice import advise
from engine.games.tf2.board import FOE, SIDE, Mode, Square
from engine.games.tf2.designs import Maneuver, Teammate, Weapon
from engine.games.tf2.events import Drew, DrewMore, Event
from engine.games.tf2.hands import DealtDeck, Held
from engine.games.tf2.moves import Attach, Move, Play
from engine.games.tf2.position import Position
from engine.games.tf2.rules import Game, Setup
from kiosk.features.games.decks import card_to_play
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.referee import Referee

KeptGame = KeptMatch[Setup, Game, Move, Event]


class Tf2Referee(Referee[Setup, Game, Move, Event]):
    """A referee that also knows whose a printed card is, and deals the hands that are not printed."""

    def __init__(self, kept: KeptGame) -> None:
        setup = kept.match.setup
        super().__init__(kept, {seat: setup.holder(seat) for seat in Seat}, setup.seed, own_dice=setup.own_dice)
        self._dealt = {seat: DealtDeck(seat, setup.deck(seat), seeded(setup.seed, seat)) for seat in Seat}
        self._roll_if_ours()  # a crash may have come between an attack and its die

    @property
    def holder(self) -> Holder:
        """Who holds the cards of the side whose turn it is."""
        return self.setup.holder(self.state.turn.seat)

    def hand(self) -> list[Held]:
        """What the player whose turn it is holds on the screen."""
        return self.hand_of(self.state.turn.seat, self.state)

    def hand_of(self, seat: Seat, position: Position) -> list[Held]:
        """The kiosk's own hand is never shown, and a printed one is not known."""
        return self._dealt[seat].hand(position) if self.setup.holder(seat) is Holder.SCREEN else []

    def require_a_card(self) -> None:
        """Raises the reason why no card can be played just now."""
        self.require_a_person()
        if self.state.rulings:
            raise BoothError("Do what the last card says first, and then pick Carry on.")
        if self.state.pending:
            raise BoothError("Roll the die first." if isinstance(self.state.prompt(), Roll) else "Land the jump first.")

    def recognise(self, text: str) -> Held | Square:
        """A printed card as one to play, or the square of the teammate that it names. Raises a refusal's reason."""
        card = card_to_play(self.booth, "tf2", text)
        game, design, seat = self.state, card.design, self.state.turn.seat
        assert isinstance(design, Teammate | Weapon | Maneuver)
        if card.code in game.played:
            raise BoothError(f"This {design.name} was already played.")
        self.require_a_card()
        deck, other = self.setup.whole_deck(seat), self.setup.whole_deck(FOE[seat])
        if design not in (*deck.teammates, *deck.loadout):
            fault = f"This {design.name} is not in {SIDE[seat]}'s deck, {deck.name}."
            if design in (*other.teammates, *other.loadout):
                fault = f"{design.name} is from {SIDE[FOE[seat]]}'s deck, and it is {SIDE[seat]}'s turn."
            raise BoothError(fault + (" If the decks are set wrongly, Esc goes back." if game.turn.number == 1 else ""))
        if reason := self.setup.why_left_out(seat, design):
            is_drawn = not isinstance(design, Teammate) or game.board.mode is not Mode.ARENA
            draws_again = self.holder is Holder.PRINTED and is_drawn
            raise BoothError(f"{reason} Put it aside{' and draw another' if draws_again else ''}.")
        if isinstance(design, Teammate) and (square := game.find(seat, design.role)) is not None:
            return square
        if self.holder is not Holder.PRINTED:
            raise BoothError(f"{SIDE[seat]}'s hand is on the screen. Pick a card from the list.")
        spent = [s.move.card for s in self.steps if isinstance(s.move, Attach | Play) and s.state.turn.seat is seat]
        if not isinstance(design, Teammate) and spent.count(design) >= deck.loadout.count(design):
            raise BoothError(f"{SIDE[seat]} has played every {design.name} in its deck.")
        return Held(design, card.code)

    def was_played(self, text: str) -> bool:
        card = self.booth.ledger.card(text)
        return card is not None and card.code in self.state.played

    def side_name(self, seat: Seat) -> str:
        return SIDE[seat]

    def rematch_setup(self) -> Setup:
        return replace(self.setup, seed=secrets.randbits(48))

    def _search(self) -> Callable[[], Advice[Move]]:
        hand = self._dealt[self.state.turn.seat].hand(self.state)
        return partial(
            advise, self.setup, self.state, hand, self.level, seeded(self.setup.seed, "bot", len(self.steps))
        )

    def _drawers(self, events: Sequence[Event]) -> set[Seat]:
        usual = {event.seat for event in events if isinstance(event, Drew) and (event.teammate or event.loadout)}
        return usual | {event.seat for event in events if isinstance(event, DrewMore)}

    def _falls_to_kiosk(self, state: Game) -> bool:
        """The kiosk cannot read a `players:` card, so the person carries it out in either's turn."""
        return not state.rulings and super()._falls_to_kiosk(state)

    def _make(self, move: Move, *, by_kiosk: bool) -> None:
        super()._make(move, by_kiosk=by_kiosk)
        self._roll_if_ours()

    def _roll_if_ours(self) -> None:
        if isinstance(self.state.prompt(), Roll):
            self.move_kiosk()
