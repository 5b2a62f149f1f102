"""Effects that act at once."""

from dataclasses import dataclass

from engine.games.tf2 import reach
from engine.games.tf2.abilities.lasting import Fireproof, LastingEffect
from engine.games.tf2.abilities.rule import THIS_TURN, CardRule, Icon, Occasion, PieceEffect
from engine.games.tf2.abilities.whom import SELF
from engine.games.tf2.board import Square, squares_of
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Affected, Harm, PlayersAsked, Way
from engine.games.tf2.position import Piece, Position, TimedRule
from engine.words import plural


@dataclass(frozen=True)
class Heal(PieceEffect):
    amount: int
    icon = Icon.HEART

    def words(self, who: str) -> str:
        return f"heal {who} by {self.amount}"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        return position.pieces[square].health < position.pieces[square].full_health

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.heal(square, self.amount)


@dataclass(frozen=True)
class DealDamage(PieceEffect):
    amount: int

    def words(self, who: str) -> str:
        return f"{who} takes {self.amount} damage"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        return square == occasion.at or not position.board.cover >> square & 1

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.hurt(square, self.amount, Harm.RECOIL if rule.whom == SELF else Harm.ABILITY)


@dataclass(frozen=True)
class Burn(PieceEffect):
    damage: int
    turns: int
    icon = Icon.FLAME

    def words(self, who: str) -> str:
        when = "its next turn" if self.turns == 1 else f"each of its next {self.turns} turns"
        return f"{who} burns for {self.damage} at the end of {when}"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        piece = position.pieces[square]
        fireproof = any(isinstance(rule.effect, Fireproof) and not rule.moment for rule in piece.rules)
        return piece.is_teammate and not piece.charged and not fireproof

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        piece = draft.pieces[square]
        if self.damage * self.turns >= piece.fire * piece.burning:  # a small fire does not put out a large one
            draft.pieces[square] = piece._replace(burning=self.turns, fire=self.damage)
            draft.events.append(Affected(piece, f"{piece.title} burns"))


@dataclass(frozen=True)
class Shove(PieceEffect):
    """A push, or with `squares` below 0 a pull."""

    squares: int
    icon = Icon.GUST

    def words(self, who: str) -> str:
        far = plural(abs(self.squares), "square")
        return f"push {who} up to {far} back" if self.squares > 0 else f"pull {who} up to {far} closer"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        moves = square != occasion.at and reach.pushed_to(position, occasion.at, square, self.squares) != square
        return moves and position.pieces[square].is_teammate

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.shift(square, reach.pushed_to(draft.position(), occasion.at, square, self.squares), Way.PUSHED)


@dataclass(frozen=True)
class SwapPlaces(PieceEffect):
    icon = Icon.EXIT

    def words(self, who: str) -> str:
        return f"swap places with {who}, unless either has the Intel"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        ours, other, open_to = position.pieces.get(occasion.at), position.pieces[square], position.board.open_to
        if not ours or ours is other or (ours.seat, ours.role) != (occasion.piece.seat, occasion.piece.role):
            return False
        free_to_go = all(piece.is_teammate and not piece.carrying for piece in (ours, other))
        return free_to_go and bool(open_to[ours.seat] >> square & open_to[other.seat] >> occasion.at & 1)

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.swap(occasion.at, square)


@dataclass(frozen=True)
class SendToBase(PieceEffect):
    icon = Icon.ENTRY

    def words(self, who: str) -> str:
        return f"send {who} to its base, unless it has the Intel"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        piece = position.pieces[square]
        base = position.board.bases[piece.seat]
        is_away = piece.is_teammate and not piece.carrying and not base >> square & 1
        return is_away and bool(base & reach.free(position, piece.seat))

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        seat = draft.pieces[square].seat
        room = squares_of(draft.board.bases[seat] & reach.free(draft.position(), seat))
        draft.shift(square, min(room, key=lambda at: draft.board.distance(at, square)), Way.TELEPORTED)


@dataclass(frozen=True)
class ActAgain(PieceEffect):
    """A second move or attack. Once a turn, so that no ability can repeat itself for ever."""

    attack: bool

    @property
    def icon(self) -> Icon:
        return Icon.SPLASH if self.attack else Icon.ARROWS

    def words(self, who: str) -> str:
        return f"{who} may {'attack' if self.attack else 'move'} a second time this turn"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        piece = position.pieces[square]
        if any(status.rule == CardRule(self, SELF) for status in piece.statuses):
            return False
        if self.attack:
            return position.has_attacked(square) and not piece.jammed
        return position.has_moved(square) and piece.is_teammate and not piece.rooted

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        mark = CardRule(self, SELF)
        draft.give_status(square, mark, CardRule(self, SELF, rounds=THIS_TURN), occasion.piece.seat)
        if self.attack:
            draft.attacked &= ~(1 << square)
        else:
            draft.moved &= ~(1 << square)
        draft.events.append(Affected(draft.pieces[square], self.words(draft.pieces[square].title)))


@dataclass(frozen=True)
class EndEffects(PieceEffect):
    """A cure ends fire and what hinders a piece. Its opposite ends what helps one."""

    helpful: bool

    @property
    def icon(self) -> Icon:
        return Icon.EYE if self.helpful else Icon.HEART

    def words(self, who: str) -> str:
        return f"{who} loses {'every cloak, shield and bonus' if self.helpful else 'its fire and every penalty'}"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        piece = position.pieces[square]
        return self._kept(piece) != piece.statuses or (piece.burning > 0 and not self.helpful)

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        piece = draft.pieces[square]
        burning = piece.burning if self.helpful else 0
        draft.pieces[square] = piece._replace(statuses=self._kept(piece), burning=burning).refitted()
        draft.events.append(Affected(piece, self.words(piece.title)))

    def _kept(self, piece: Piece) -> tuple[TimedRule, ...]:
        def ends(rule: CardRule) -> bool:
            if rule.moment:
                return self.helpful
            return isinstance(rule.effect, LastingEffect) and rule.effect.helps == self.helpful

        return tuple(status for status in piece.statuses if not ends(status.rule))


@dataclass(frozen=True)
class Disarm(PieceEffect):
    icon = Icon.BLADE

    def words(self, who: str) -> str:
        return f"{who} loses its weapon"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        return position.pieces[square].weapon is not None

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.disarm(square)


class SideEffect(PieceEffect):
    """An effect for the piece's whole side, which acts even if the piece has fallen."""

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        return True


@dataclass(frozen=True)
class DrawLoadout(SideEffect):
    cards: int
    icon = Icon.EXIT

    def words(self, who: str) -> str:
        return f"draw {plural(self.cards, 'loadout card')}"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        return position.sides[occasion.piece.seat].deck > 0

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.draw(occasion.piece.seat, self.cards)


@dataclass(frozen=True)
class ShoveCart(SideEffect):
    squares: int
    icon = Icon.GUST

    def words(self, who: str) -> str:
        return f"from beside the cart, move it {plural(self.squares, 'square')} your way"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        board = position.board
        if not board.track or position.outcome or board.distance(square, board.track[position.cart]) > 1:
            return False
        return not board.cover >> square & 1 and (position.cart > 0 or occasion.piece.seat is board.attacker)

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.move_cart(self.squares if occasion.piece.seat is draft.board.attacker else -self.squares)


@dataclass(frozen=True)
class AskPlayers(SideEffect):
    """The kiosk shows the text, and waits while the players correct the board."""

    text: str
    is_quoted = True

    def words(self, who: str) -> str:
        return self.text.rstrip(".")

    def act(self, draft: Draft, occasion: Occasion, square: Square, rule: CardRule) -> None:
        asked = f"{occasion.piece.title}: {self.text}"
        draft.rulings += (asked,)
        draft.events.append(PlayersAsked(asked))
