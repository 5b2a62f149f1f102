"""A TF2 match at the kiosk: whose cards are whose, the kiosk's own dice and play, and undo."""

from collections.abc import Sequence

from engine.errors import BoothError
from engine.games.bots import roll, seeded
from engine.games.game import Decide, Roll, Rolled, Seat
from engine.games.match import Step
from engine.games.tf2.board import FOE, SIDE, Square
from engine.games.tf2.bot import Bot
from engine.games.tf2.designs import Maneuver, Teammate, Weapon
from engine.games.tf2.hands import DealtDeck, Held
from engine.games.tf2.moves import Attach, Move, Play
from engine.games.tf2.rules import Game, Holder, Setup
from kiosk.features.games.decks import card_to_play
from kiosk.features.games.matches import KeptMatch


class Tf2Match:
    def __init__(self, kept: KeptMatch[Game]) -> None:
        self._kept = kept
        self.booth = kept.booth
        self.setup: Setup = kept.match.setup
        self._dealt = {seat: DealtDeck(seat, self.setup.deck(seat), seeded(self.setup.seed, seat)) for seat in Seat}
        self._bot: Bot | None = None
        self._roll_if_ours()  # a crash may have come between an attack and its die

    @property
    def game(self) -> Game:
        return self._kept.state

    @property
    def steps(self) -> Sequence[Step[Game]]:
        return self._kept.match.steps

    @property
    def holder(self) -> Holder:
        """Of the side whose turn it is."""
        return self.setup.holder(self.game.turn.seat)

    @property
    def kiosk_is_next(self) -> bool:
        return self.holder is Holder.KIOSK and not self.game.outcome

    def hand(self) -> list[Held]:
        """What the player whose turn it is holds on the screen."""
        return self._dealt[self.game.turn.seat].hand(self.game) if self.holder is Holder.SCREEN else []

    def play(self, move: Move) -> None:
        self.require_a_person()
        self._play(move)

    def play_for_kiosk(self) -> None:
        """One move, so that a person can follow."""
        if self.kiosk_is_next and isinstance(self.game.prompt(), Decide):
            self._bot = self._bot or Bot(
                self._dealt[self.game.turn.seat], seeded(self.setup.seed, "bot", len(self.steps))
            )
            self._play(self._bot.choose(self.game))

    def undo(self) -> list[Step[Game]]:
        """Back to before the last thing that a person did. Returns the steps taken back, in the order played."""
        last = next((n for n in reversed(range(len(self.steps))) if self._by_a_person(n)), len(self.steps))
        undone = list(self.steps[last:])
        del self._kept.match.steps[last + 1 :]  # so that one save holds the whole undo
        if undone:
            self._kept.undo()
            self._bot = None
        return undone

    def require_a_person(self) -> None:
        if self.game.outcome:
            raise BoothError("The match is over.")
        if self.kiosk_is_next:
            raise BoothError("It is the kiosk's turn.")

    def recognise(self, text: str) -> Held | Square:
        """A printed card as one to play, or the square of the teammate that it names. Raises a refusal's reason."""
        card = card_to_play(self.booth, "tf2", text)
        game, design, seat = self.game, card.design, self.game.turn.seat
        assert isinstance(design, Teammate | Weapon | Maneuver)
        if card.code in game.played:
            raise BoothError(f"This {design.name} was already played.")
        self.require_a_person()
        if game.pending:
            raise BoothError("Roll the die first." if isinstance(game.prompt(), Roll) else "Land the jump first.")
        deck, other = self.setup.deck(seat), self.setup.deck(FOE[seat])
        if design not in (*deck.teammates, *deck.loadout):
            if design in (*other.teammates, *other.loadout):
                raise BoothError(f"{design.name} is from {SIDE[FOE[seat]]}'s deck, and it is {SIDE[seat]}'s turn.")
            raise BoothError(f"This {design.name} is not in {SIDE[seat]}'s deck, {deck.name}.")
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
        return card is not None and card.code in self.game.played

    def _play(self, move: Move) -> None:
        self._kept.play(move)
        self._roll_if_ours()

    def _roll_if_ours(self) -> None:
        if isinstance(asked := self.game.prompt(), Roll) and (self.kiosk_is_next or not self.setup.own_dice):
            # The nth die is fixed by the seed, so undoing a bad roll gains nothing.
            thrown = sum(isinstance(step.move, Rolled) for step in self.steps)
            self._kept.play(roll(asked, seeded(self.setup.seed, "die", thrown)))

    def _by_a_person(self, number: int) -> bool:
        before = self.steps[number - 1].state if number else self._kept.match.opening
        kiosks_die = isinstance(self.steps[number].move, Rolled) and not self.setup.own_dice
        return self.setup.holder(before.turn.seat) is not Holder.KIOSK and not kiosks_die
