"""Where a piece can go and whom it can hit. The rules, the bot and the board's highlights all ask here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.games.game import IllegalMove, Seat
from engine.games.tf2.abilities.lasting import SureCritical
from engine.games.tf2.abilities.rule import CardRule, Occasion
from engine.games.tf2.board import FOE, SIDE, Area, Square, area_of, squares_of
from engine.games.tf2.position import Position, Strike
from engine.games.tf2.roles import Building

if TYPE_CHECKING:
    from engine.games.tf2.designs import Maneuver


def free(position: Position, seat: Seat) -> Area:
    """Where a piece of this side could stand."""
    return position.board.open_to[seat] & ~area_of(position.pieces)


def spawn_squares(position: Position) -> Area:
    return position.board.bases[position.turn.seat] & ~area_of(position.pieces)


def on_foot(position: Position, square: Square, *, further: int = 0, hop: bool = False) -> Area:
    """Friends can be passed, and with `hop`, one obstacle."""
    board, piece = position.board, position.pieces[square]
    seat = piece.seat
    taken = enemies = 0
    for at, other in position.pieces.items():
        taken |= 1 << at
        if other.seat is not seat:
            enemies |= 1 << at
    clear = board.open_to[seat] & ~enemies
    if not hop:
        return board.flood(1 << square, clear, piece.speed + further) & ~taken
    obstacles = (board.whole & ~board.ground | enemies) & ~(board.cover & board.bases[FOE[seat]])
    before, after = 1 << square, 0
    for _ in range(piece.speed + further):
        before, after = board.spread(before) & clear, board.spread(after) & clear | board.spread(before) & obstacles
    return (before | after) & clear & ~taken


def by_teleport(position: Position, square: Square) -> Area:
    piece = position.pieces[square]
    entry = position.find(piece.seat, Building.TELEPORT_ENTRY)
    if entry is None or piece.carrying or not piece.is_teammate or position.board.distance(square, entry) != 1:
        return 0
    way_out = position.find(piece.seat, Building.TELEPORT_EXIT)
    return 0 if way_out is None else position.board.spread(1 << way_out) & free(position, piece.seat)


def by_air(position: Position, square: Square, distance: int) -> Area:
    board = position.board
    return board.flood(1 << square, board.whole, distance) & free(position, position.pieces[square].seat)


def destinations(position: Position, square: Square) -> Area:
    return on_foot(position, square) | by_teleport(position, square)


def why_not_there(position: Position, square: Square, too_far: str) -> IllegalMove:
    board, seat = position.board, position.turn.seat
    if square not in board.signs:
        return IllegalMove("That is off the board.")
    if other := position.pieces.get(square):
        return IllegalMove(f"{other.title} is on {board.label(square)}.")
    if not board.ground >> square & 1:
        return IllegalMove(f"Nobody can stand on {board.label(square)}.")
    if not board.open_to[seat] >> square & 1:
        return IllegalMove(f"{SIDE[seat]} cannot enter {SIDE[FOE[seat]]}'s base.")
    return IllegalMove(too_far)


def aim(
    position: Position,
    by: Square,
    to: Square,
    *,
    melee: bool,
    caps: tuple[int, ...] = (),
    card: "Maneuver | None" = None,
) -> Strike:
    """Raises the reason why there is no such attack. A maneuver may bring its own `caps`, in place of the weapon."""
    board, piece = position.board, position.pieces[by]
    rules, heals = piece.rules + card.script.attack if card else piece.rules, False
    if melee:
        caps = (piece.melee,) if piece.melee else ()
    elif not caps:
        caps, rules, heals = piece.caps, piece.weapon_rules + rules, piece.heals
    if not caps:
        raise IllegalMove(f"{piece.title} has no {'melee attack' if melee else 'weapon'}.")
    if (target := position.pieces.get(to)) is None:
        raise IllegalMove("There is nobody on that square.")
    if heals:
        if target.seat is not piece.seat or not target.is_teammate or to == by:
            raise IllegalMove("This weapon only heals other teammates.")
        if target.health == target.full_health:
            raise IllegalMove(f"{target.title} is not hurt.")
    elif target.seat is piece.seat:
        raise IllegalMove(f"{target.title} is on your side.")
    if board.cover & (1 << by | 1 << to):
        raise IllegalMove("A base cannot be attacked into or out of.")
    if (distance := board.distance(by, to)) > len(caps):
        raise IllegalMove(f"{target.title} is at range {distance}, and this attack reaches {len(caps)}.")
    if to not in board.ranges[by]:
        raise IllegalMove(f"A wall hides {target.title}.")
    if distance > target.seen_from and target.seat is not piece.seat:
        how = "cloaked: attack it from the next square" if target.seen_from else "disguised, and cannot be attacked"
        raise IllegalMove(f"{target.title} is {how}.")
    sure = bool(rules and sure_critical(position, rules, Occasion(piece, by, target, to)))
    return Strike(by, to, caps[distance - 1], heals, rules, sure, card)


def sure_critical(position: Position, rules: Sequence[CardRule], occasion: Occasion) -> str:
    """Return the name of the effect that makes this attack critical, if one does."""
    for rule in rules:
        effect = rule.effect
        if (
            isinstance(effect, SureCritical)
            and not rule.moment
            and effect.applies(position, occasion)
            and rule.holds(position, occasion)
        ):
            return effect.name
    return ""


def pushed_to(position: Position, by: Square, target: Square, squares: int) -> Square:
    """Straight away from `by`, along the longer axis (the row, if they are equal), until something is in the way.

    With `squares` below 0 it comes towards `by`, and no further than level with it.
    """
    board = position.board
    (x, y), (tx, ty) = board.place(by), board.place(target)
    step = (1 if tx > x else -1) if abs(tx - x) >= abs(ty - y) else (board.stride if ty > y else -board.stride)
    if squares < 0:
        step, squares = -step, min(-squares, max(abs(tx - x), abs(ty - y)))
    room = free(position, position.pieces[target].seat)
    for _ in range(squares):
        if target + step < 0 or not room >> (target + step) & 1:
            break
        target += step
    return target


def danger(position: Position, square: Square) -> frozenset[Square]:
    """Return the squares that this piece could attack, from here or after one move. Cards in hand are not counted."""
    board, piece = position.board, position.pieces[square]
    if piece.jammed:
        return frozenset()
    weapon_range = 0 if piece.heals else len(piece.caps)
    furthest = max(weapon_range, 1 if piece.melee else 0)
    stands = [square, *squares_of(0 if piece.rooted else destinations(position, square))]
    hit = {to for stand in stands for to, distance in board.ranges[stand].items() if distance <= furthest}
    return frozenset(hit - {at for at, other in position.pieces.items() if other.seat is piece.seat})
