"""A TF2 player's way to a move, by arrows, mouse or cards: a teammate, then an action, then a target."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from engine.errors import BoothError
from engine.games.game import IllegalMove, Roll
from engine.games.levels import Advice
from engine.games.tf2.board import Square
from engine.games.tf2.designs import Teammate, Weapon
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import Attach, Attack, CarryOn, EndTurn, Move, Play, Spawn, Walk
from engine.games.tf2.orders import Order, card_orders, corrections, landing, piece_orders
from engine.games.tf2.rules import Tf2Step
from kiosk.features.games.tf2.hints import leads_to, may_spawn, suggestion, target_of
from kiosk.features.games.tf2.referee import Tf2Referee
from scanner.camera.presence import Presence
from scanner.scans import Sighting

Entry = Square | Held | Order | EndTurn | CarryOn


class Awaited(Enum):
    """What the table is waiting for."""

    PIECE = auto()  # or a card
    ACTION = auto()
    RULING = auto()  # a correction, or the end of a `players:` card
    TARGET = auto()
    DIE = auto()
    KIOSK = auto()
    OVER = auto()


class Picking:
    """Holds what a player has picked so far. A refusal raises its reason, and changes nothing."""

    def __init__(self, referee: Tf2Referee, presence: Presence) -> None:
        self.referee = referee
        self._presence = presence
        self.piece: Square | None = None
        self.order: Order | None = None
        self.cursor: Square | None = None
        self.entries: list[Entry] = []
        self.index = 0
        self.choosing_player = False  # among the teammates that could play a maneuver
        self.watched: Square | None = None  # a piece whose reach is shown
        self.advice: Advice[Move] | None = None  # while hints are on
        self._start_over()

    @property
    def awaited(self) -> Awaited:
        if self.referee.state.outcome:
            return Awaited.OVER
        if self.referee.kiosk_is_due:
            return Awaited.KIOSK
        if isinstance(self.referee.state.prompt(), Roll):
            return Awaited.DIE
        if self.referee.state.rulings and not self.order:
            return Awaited.RULING
        return Awaited.TARGET if self.order else Awaited.PIECE if self.piece is None else Awaited.ACTION

    @property
    def entry(self) -> Entry | None:
        return self.entries[self.index] if self.entries else None

    @property
    def wastes_the_turn(self) -> bool:
        """Whether to end the turn now would leave everybody unmoved, though somebody could move or spawn."""
        game = self.referee.state
        if self.awaited in (Awaited.KIOSK, Awaited.OVER) or game.turn.mission or game.rulings:
            return False
        ours = [at for at, piece in game.pieces.items() if piece.seat is game.turn.seat]
        return may_spawn(game) or any(piece_orders(game, at) for at in ours)

    def in_view(self) -> list[Order]:
        """The orders whose targets the board should light."""
        if self.order:
            return [self.order]
        entry, game = self.entry, self.referee.state
        if game.rulings:
            return []
        if isinstance(entry, Held):
            # A click on a teammate picks it, so a weapon's bearers must not be lit as if it armed them.
            return [] if isinstance(entry.card, Weapon) or self.why_not(entry) else card_orders(game, entry)[:1]
        if isinstance(entry, Order) and isinstance(entry.at(entry.targets[0]), Play):
            return [entry]
        square = entry if isinstance(entry, int) else self.piece
        return [] if square is None else piece_orders(game, square)

    def why_not(self, held: Held) -> str | None:
        try:
            card_orders(self.referee.state, held)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    # Keys and clicks

    def step(self, dx: int, dy: int) -> None:
        """An arrow key. Left and right visit every target in turn; up and down go to the nearest in that direction."""
        if self.order and self.cursor is not None:
            targets, board, here = self.order.targets, self.referee.state.board, self.cursor
            ahead = [at for at in targets if (board.place(at)[1] - board.place(here)[1]) * dy > 0]
            if ahead:
                self.cursor = min(ahead, key=lambda at: (board.distance(at, here), abs(at - here - dy * board.stride)))
            elif dx or self.order.caps:
                self.cursor = targets[(targets.index(here) + dx + dy) % len(targets)]
        elif self.entries:
            self.watched = None
            self.index = (self.index + dx + dy) % len(self.entries)

    def confirm(self) -> None:
        if self.order and self.cursor is not None:
            self.play(self.order.at(self.cursor))
        elif self.entries:
            self.choose(self.index)

    def choose(self, index: int) -> None:
        self.index, entry = index, self.entries[index]
        if isinstance(entry, EndTurn | CarryOn):
            self.play(entry)
        elif isinstance(entry, Held):
            self._hold(entry)
        elif isinstance(entry, Order):
            self._aim(entry)
        else:
            self._select(entry)

    def point(self, square: Square) -> None:
        """A click on the board. A lit square does what it is lit for. With nobody picked, an enemy shows its reach."""
        self.referee.require_a_person()
        game = self.referee.state
        if self.awaited is Awaited.DIE:
            raise BoothError("Roll the die first.")
        if self.awaited is Awaited.RULING:
            raise BoothError("Pick a correction from the list first.")
        other = game.pieces.get(square)
        ours = other is not None and other.seat is game.turn.seat
        if self.order and (square in self.order.targets or not ours or game.pending or game.rulings):
            self.play(self.order.at(square))
        elif ours:
            self._select(square)
        elif lit := [order for order in self.in_view() if square in order.targets]:
            best = max(lit, key=lambda order: order.caps.get(square, 0))
            self.piece = best.by
            self.play(best.at(square))
        elif self.piece is None and other:
            self.watched = None if square == self.watched else square
        elif self.piece is None:
            raise BoothError("Pick one of your teammates first.")
        elif other is None:
            self.play(Walk(self.piece, square))
        elif attacks := [order for order in piece_orders(game, self.piece) if square in order.caps]:
            self.play(max(attacks, key=lambda order: order.caps[square]).at(square))
        else:
            self.play(Attack(self.piece, square, melee=not game.pieces[self.piece].caps))

    def watch_next(self) -> None:
        """Show the next enemy's reach, or after the last, nobody's."""
        self.referee.require_a_person()
        game = self.referee.state
        if not (enemies := sorted(at for at, piece in game.pieces.items() if piece.seat is not game.turn.seat)):
            raise BoothError("No enemy is on the board yet.")
        self.watched = next((at for at in enemies if self.watched is None or at > self.watched), None)

    def back(self) -> bool:
        """Whether there was a pick to drop."""
        if self.watched is not None:
            self.watched = None
            return True
        if self.choosing_player:
            self._start_over()
            return True
        is_landing = self.referee.state.pending and not self.referee.state.rulings
        if is_landing or (self.order is None and self.piece is None):
            return False
        if self.order and self.piece is not None:
            self.order = self.cursor = None
        else:
            self._start_over()
        return True

    # Moves

    def play(self, move: Move) -> None:
        self.referee.move(move)
        self.follow()

    def follow(self) -> None:
        """Catches up with a move. The teammate that made it stays picked."""
        game = self.referee.state
        if game is not self._game:
            acting = self._game.pieces.get(self.piece) if self.piece is not None else None
            self._start_over(game.find(acting.seat, acting.role) if acting and game.turn.seat is acting.seat else None)
            if self.advice and self.awaited is Awaited.ACTION and self._advised_entry() is None:
                self._start_over()  # the hint has moved on to another teammate

    def undo(self) -> Tf2Step:
        step = self.referee.undo()
        if isinstance(step.move, Attach | Play):
            self._presence.set_aside([step.move.code])  # or it would play itself again from under the camera
        self._start_over()
        return step

    # Cards

    def scan(self, text: str) -> None:
        self._presence.set_aside([text])  # played or refused, the camera has nothing more to say of it
        found = self.referee.recognise(text)
        if isinstance(found, Held):
            self._hold(found)
        else:
            self._select(found)

    def take_up(self, held: Held) -> None:
        """A click on a card of the hand."""
        self.referee.require_a_card()
        self._hold(held)

    def see(self, fresh: Sequence[Sighting]) -> bool:
        """Whether a card was taken up. Cards that were played may lie in view."""
        self._presence.set_aside(sighting.text for sighting in fresh)
        new = [sighting.text for sighting in fresh if not self.referee.was_played(sighting.text)]
        if not new or self.awaited is Awaited.OVER:
            return False
        if len(new) > 1:
            raise BoothError(f"{len(new)} cards came into view together. Take them away, then show one.")
        self.scan(new[0])
        return True

    def _hold(self, held: Held) -> None:
        orders = card_orders(self.referee.state, held)
        order, *others = [each for each in orders if each.by == self.piece] or orders
        if others:
            self._start_over()
            pieces = self.referee.state.pieces
            self.entries = [
                replace(each, name=f"{pieces[each.by].role.label} plays it") for each in orders if each.by is not None
            ]
            self.index, self.choosing_player = self._advised_entry() or 0, True
        elif isinstance(held.card, Weapon) and len(order.targets) == 1:
            self.piece = None
            self.play(order.at(order.targets[0]))
        else:
            self._start_over(None if isinstance(held.card, Teammate | Weapon) else order.by)
            self._aim(order)

    def _select(self, square: Square) -> None:
        game = self.referee.state
        if not piece_orders(game, square, self.referee.hand()):
            raise BoothError(f"{game.pieces[square].title} has nothing that it can do now.")
        self._start_over(square)

    def _aim(self, order: Order) -> None:
        if order.targets == [order.by] and not self.referee.state.pending:
            self.play(order.at(order.targets[0]))
            return
        board, seat = self.referee.state.board, self.referee.state.turn.seat
        onward = board.steps_to(seat, board.bases[seat.other])
        self.order = order
        self.choosing_player = False
        self.cursor = min(order.targets, key=lambda at: (-order.caps.get(at, 0), onward[at]))
        if self.advice and leads_to(order, self.advice.move):
            self.cursor = target_of(self.advice.move)

    def _start_over(self, piece: Square | None = None) -> None:
        """At the actions of `piece` if it has any left, or else at the list of teammates and cards."""
        game, hand = self.referee.state, self.referee.hand()
        self._game = game
        self.piece = self.order = self.cursor = self.watched = None
        self.entries, self.index, self.choosing_player = [], 0, False
        if self.awaited is Awaited.RULING:
            self.entries = [CarryOn(), *corrections(game)]
        elif self.awaited is not Awaited.PIECE:
            self.piece = piece if self.awaited is Awaited.DIE else None
        elif order := landing(game):
            self.piece = order.by
        elif piece is not None and (orders := piece_orders(game, piece, hand)):
            self.piece, self.entries = piece, [*orders]
        else:
            ours = [at for at, each in game.pieces.items() if each.seat is game.turn.seat]
            ready = [at for at in sorted(ours) if piece_orders(game, at, hand)]
            hand = list({held.card: held for held in hand}.values())  # one line for all copies of a card
            playable = [held for held in hand if not self.why_not(held)]
            # Spawning and attaching come first, because the first move ends the Setup phase.
            first = [held for held in playable if isinstance(held.card, Teammate | Weapon)]
            later = [held for held in playable if held not in first]
            self.entries = [*first, *ready, *later, EndTurn(), *(held for held in hand if held not in playable)]
        self.advise()
        self.index = self._advised_entry() or 0
        if self.awaited is Awaited.ACTION and (order := landing(game)):
            self._aim(order)

    # Hints

    def advise(self) -> None:
        referee = self.referee
        wanted = referee.hints and self.awaited in (Awaited.PIECE, Awaited.ACTION, Awaited.TARGET)
        wanted = wanted and not referee.state.rulings
        self.advice = suggestion(referee.state, referee.hand(), self.piece) if wanted else None

    def _advised_entry(self) -> int | None:
        """Return the place in the list that leads to the suggested move."""
        if self.advice is None:
            return None
        move = self.advice.move
        for index, entry in enumerate(self.entries):
            if isinstance(entry, Order):
                leads = leads_to(entry, move)
            elif isinstance(entry, Held):
                leads = isinstance(move, Spawn | Attach) and move.card == entry.card
            else:
                leads = entry == (move.by if isinstance(move, Walk | Attack | Play) else move)
            if leads:
                return index
        return None
