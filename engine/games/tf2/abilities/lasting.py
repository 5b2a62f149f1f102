"""Effects that stay on a piece: for as long as it holds the card, or for some rounds."""

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from engine.games.tf2.abilities.rule import CardRule, Icon, Occasion, PieceEffect
from engine.games.tf2.abilities.whom import SELF
from engine.games.tf2.board import Square, squares_of
from engine.games.tf2.events import Affected
from engine.games.tf2.position import LONGEST_RANGE, Piece, Position

if TYPE_CHECKING:
    from engine.games.tf2.draft import Draft


class LastingEffect(PieceEffect):
    lasts = True

    @property
    def helps(self) -> bool:
        return True

    @property
    def comes_with_the_card(self) -> bool:
        """Whether a weapon or a teammate that names no trigger simply has it."""
        return False

    @property
    def checked_in_attacks(self) -> bool:
        """Whether its conditions can wait for each attack."""
        return self.shapes_own_attacks

    def act(self, draft: "Draft", occasion: Occasion, square: Square, rule: CardRule) -> None:
        waiting = rule.conditions if self.keeps_conditions(rule) else ()
        kept = CardRule(self, SELF, None, waiting)
        draft.give_status(square, kept, rule, occasion.piece.seat)
        told = " ".join([kept.words(draft.pieces[square].title), rule.how_long])
        draft.events.append(Affected(draft.pieces[square], told))

    def keeps_conditions(self, rule: CardRule) -> bool:
        """'damage +2 against spy' on a maneuver asks about each later target, and not about now."""
        return self.checked_in_attacks and rule.whom == SELF and not rule.covers_next_turn


class Stat(Enum):
    SPEED = "Speed"
    HEALTH = "Health"
    MELEE = "Melee"
    RANGE = "range"
    DAMAGE = "damage"
    ARMOR = "armor"


@dataclass(frozen=True)
class StatChange(LastingEffect):
    stat: Stat
    amount: int

    @property
    def helps(self) -> bool:
        return self.amount > 0

    @property
    def comes_with_the_card(self) -> bool:
        return True

    @property
    def shapes_own_attacks(self) -> bool:
        return self.stat is Stat.DAMAGE

    @property
    def checked_in_attacks(self) -> bool:
        return self.stat in (Stat.DAMAGE, Stat.ARMOR)

    @property
    def icon(self) -> Icon:
        return {Stat.SPEED: Icon.ARROWS, Stat.HEALTH: Icon.HEART, Stat.ARMOR: Icon.SHIELD}.get(self.stat, Icon.SPLASH)

    def words(self, who: str) -> str:
        size = abs(self.amount)
        if self.stat is Stat.DAMAGE:
            return f"{who} deals {size} {'more' if self.helps else 'less'} damage"
        if self.stat is Stat.ARMOR:
            return f"{who} takes {size} {'less' if self.helps else 'more'} damage from attacks"
        return f"{who} has {self.stat.value} {self.amount:+}"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        return position.pieces[square].is_teammate or self.stat not in (Stat.SPEED, Stat.MELEE)

    def fit(self, piece: Piece) -> Piece:
        match self.stat:
            case Stat.SPEED:
                return piece._replace(speed=piece.speed + self.amount)
            case Stat.HEALTH:
                return piece._replace(full_health=piece.full_health + self.amount)
            case Stat.MELEE:
                return piece._replace(melee=piece.melee + self.amount)
            case Stat.RANGE:
                longer = piece.caps + piece.caps[-1:] * LONGEST_RANGE
                return piece._replace(caps=longer[: min(LONGEST_RANGE, max(1, len(piece.caps) + self.amount))])
        return piece


@dataclass(frozen=True)
class Shield(LastingEffect):
    icon = Icon.SHIELD

    def words(self, who: str) -> str:
        return f"{who} takes no damage"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        return True

    def fit(self, piece: Piece) -> Piece:
        return piece._replace(charged=True)


@dataclass(frozen=True)
class Hide(LastingEffect):
    """A cloak or a disguise. The piece's own attack ends it."""

    seen_from: int
    icon = Icon.EYE

    def words(self, who: str) -> str:
        how = "can be targeted only from range 1" if self.seen_from else "cannot be targeted"
        return f"unless it attacks, {who} {how}"

    def fit(self, piece: Piece) -> Piece:
        return piece._replace(seen_from=min(piece.seen_from, self.seen_from))


@dataclass(frozen=True)
class Hinder(LastingEffect):
    """A stun stops both moving and attacking, and then maneuvers too."""

    moving: bool
    attacking: bool
    helps = False

    def words(self, who: str) -> str:
        return f"{who} cannot {'act' if self.moving and self.attacking else 'move' if self.moving else 'attack'}"

    def suits(self, position: Position, occasion: Occasion, square: Square) -> bool:
        piece = position.pieces[square]
        return piece.is_teammate or (self.attacking and bool(piece.caps))

    def fit(self, piece: Piece) -> Piece:
        return piece._replace(rooted=piece.rooted or self.moving, jammed=piece.jammed or self.attacking)


@dataclass(frozen=True)
class Fireproof(LastingEffect):
    icon = Icon.FLAME
    comes_with_the_card = True

    def words(self, who: str) -> str:
        return f"{who} cannot be set on fire"


@dataclass(frozen=True)
class Endure(LastingEffect):
    """It is used up by the damage that it saves the piece from."""

    icon = Icon.HEART

    def words(self, who: str) -> str:
        return f"{who} has one extra life of 1 Health"


class AttackEffect(LastingEffect):
    """An effect that changes what the piece's own attacks do."""

    comes_with_the_card = True
    shapes_own_attacks = True


@dataclass(frozen=True)
class Splash(AttackEffect):
    """Damage to the pieces beside the target. Of several on one attack, the largest counts."""

    damage: int
    icon = Icon.SPLASH

    def words(self, who: str) -> str:
        return f"{who} also deals {self.damage} to all beside the target, friend or enemy"


@dataclass(frozen=True)
class SureCritical(AttackEffect):
    icon = Icon.BLADE
    name = "critical"

    def words(self, who: str) -> str:
        return f"{who} hits for a critical 6"

    def applies(self, position: Position, occasion: Occasion) -> bool:
        return True


@dataclass(frozen=True)
class Backstab(SureCritical):
    name = "backstab"

    def words(self, who: str) -> str:
        return f"{who} hits for a critical 6 at range 1, when hidden or with a friend beside the target"

    def applies(self, position: Position, occasion: Occasion) -> bool:
        board, piece, target = position.board, occasion.piece, occasion.target
        if not target or not target.is_teammate or board.distance(occasion.at, occasion.to) != 1:
            return False
        flanks = squares_of(board.beside(occasion.to) & ~(1 << occasion.at) & ~board.cover)
        others = (position.pieces.get(at) for at in flanks)
        return piece.cloaked or any(other and other.seat is piece.seat and other.is_teammate for other in others)


@dataclass(frozen=True)
class HealingWeapon(AttackEffect):
    icon = Icon.HEART

    def words(self, who: str) -> str:
        return "it heals a friend by the roll and puts out fire, instead of hurting an enemy"

    def fit(self, piece: Piece) -> Piece:
        return piece._replace(heals=True)


@dataclass(frozen=True)
class LendRule(LastingEffect):
    """A maneuver's effect that has a trigger: the teammate has it for a while."""

    lent: CardRule

    @property
    def icon(self) -> Icon:
        return self.lent.effect.icon

    def words(self, who: str) -> str:
        assert self.lent.moment
        return f"{self.lent.moment.value}: {self.lent.words(who)}"

    def act(self, draft: "Draft", occasion: Occasion, square: Square, rule: CardRule) -> None:
        draft.give_status(square, self.lent, rule, occasion.piece.seat)
