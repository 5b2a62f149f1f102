"""The ten maneuvers: who may play each, at what, and what it does."""

from contextlib import suppress

from engine.games.game import IllegalMove
from engine.games.tf2 import reach
from engine.games.tf2.board import Area, Square, area_of, squares_of
from engine.games.tf2.designs import BUILDINGS, Effect, Feature, Maneuver, Replaces
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Harm, Placed, Way
from engine.games.tf2.position import Leap, Piece, Position

AIMED_AT = {
    Effect.STICK_GRENADE_JUMP: "its own teammate",
    Effect.CLOAK: "its own teammate",
    Effect.ROCKET_JUMP: "a free square within its reach",
    Effect.DOUBLE_JUMP: "a free square within its reach, past one obstacle at most",
    Effect.UBERCHARGE: "a teammate on the next square",
    Effect.COMPRESSION_BLAST: "an enemy teammate on the next square, outside a base, with room behind it",
    Effect.ROCKET_ON_THE_FEET: "an enemy that the weapon can hit",
} | dict.fromkeys(BUILDINGS, "a free square next to its teammate, off the bases, the track and the Intel")


def why_not(position: Position, by: Square, card: Maneuver) -> str | None:
    """What the card requires, or replaces, that this piece lacks."""
    piece = position.pieces[by]
    if piece.role is not card.role or not card.works_with(piece.weapon):
        return f"{card.name} requires: {card.requires}."
    if card.replaces is Replaces.MOVE and position.has_moved(by):
        return f"{card.name} replaces the move, and {piece.title} has moved."
    if card.replaces is Replaces.ATTACK and position.has_attacked(by):
        return f"{card.name} replaces the attack, and {piece.title} has attacked."
    return None


def targets(position: Position, by: Square, card: Maneuver) -> Area:
    board, pieces = position.board, position.pieces
    seat, beside = pieces[by].seat, board.spread(1 << by) & ~(1 << by)
    match card.effect:
        case Effect.STICK_GRENADE_JUMP | Effect.CLOAK:
            return 1 << by
        case Effect.ROCKET_JUMP:
            return reach.by_air(position, by, card.power)
        case Effect.DOUBLE_JUMP:
            return reach.on_foot(position, by, further=card.power, hop=True)
        case Effect.UBERCHARGE:
            return beside & area_of(at for at, piece in pieces.items() if piece.seat is seat and piece.is_teammate)
        case Effect.COMPRESSION_BLAST:
            enemies = [at for at in squares_of(beside) if at in pieces and pieces[at].seat is not seat]
            exposed = [at for at in enemies if pieces[at].is_teammate and at in board.ranges[by]]
            return area_of(at for at in exposed if reach.pushed_to(position, by, at, 1) != at)
        case Effect.ROCKET_ON_THE_FEET:
            hit = 0
            for at in pieces.keys() & board.ranges[by].keys() if Feature.HEALING not in pieces[by].features else ():
                with suppress(IllegalMove):
                    hit |= 1 << reach.aim(position, by, at, melee=False).to
            return hit
        case _:
            intel = area_of(side.intel for side in position.sides.values() if side.intel is not None)
            kept_clear = sum(board.bases.values()) | sum(board.intel.values()) | intel | area_of(board.track)
            return beside & reach.free(position, seat) & ~kept_clear


def perform(draft: Draft, by: Square, card: Maneuver, to: Square) -> None:
    position, pieces = draft.before, draft.pieces
    if to not in draft.board.signs or not targets(position, by, card) >> to & 1:
        if card.effect is Effect.ROCKET_ON_THE_FEET:
            reach.aim(position, by, to, melee=False)  # for its more exact reason
        raise IllegalMove(f"{card.name} needs {AIMED_AT[card.effect]}.")
    if card.effect not in BUILDINGS:
        draft.lose_card(draft.turn.seat)
    match card.effect:
        case Effect.STICK_GRENADE_JUMP:
            draft.pending = Leap(by, card)
            return
        case Effect.ROCKET_ON_THE_FEET:
            draft.pending = reach.aim(position, by, to, melee=False)._replace(card=card)
            return
        case Effect.ROCKET_JUMP | Effect.DOUBLE_JUMP:
            draft.shift(by, to, Way.JUMPED)
            by = to
        case Effect.UBERCHARGE:
            for square in (by, to):
                pieces[square] = pieces[square]._replace(charged=True)
        case Effect.CLOAK:
            pieces[by] = pieces[by]._replace(cloaked=True)
        case Effect.COMPRESSION_BLAST:
            draft.shift(to, reach.pushed_to(position, by, to, card.power), Way.PUSHED)
        case _:
            if (earlier := position.find(draft.turn.seat, card.effect)) is not None:
                draft.remove(earlier)
            pieces[to] = Piece(draft.turn.seat, card.effect, card.power, card.power, caps=card.damage)
            draft.events.append(Placed(pieces[to], to))
    recoil(draft, by, card)


def recoil(draft: Draft, by: Square, card: Maneuver) -> None:
    if card.recoil and by in draft.pieces:
        draft.hurt(by, card.recoil, Harm.RECOIL)
