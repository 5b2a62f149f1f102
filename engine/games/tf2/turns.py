"""Between two turns: fire, the objectives, stalemate, and the next player's draw."""

from engine.games.game import Seat
from engine.games.tf2.abilities.rule import Occasion, Tf2Trigger
from engine.games.tf2.abilities.running import react, trigger
from engine.games.tf2.board import BLU, FAR, FOE, RED, Area, Mode
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Drew, Harm, PointTaken
from engine.games.tf2.position import Ending, Piece, Position, Turn


def end_turn(draft: Draft) -> None:
    seat = draft.turn.seat
    for square, piece in list(draft.pieces.items()):
        if piece.burning and piece.seat is seat:
            draft.pieces[square] = piece._replace(burning=piece.burning - 1)
            draft.hurt(square, piece.fire, Harm.FIRE)
    react(draft)
    _trigger_all(draft, Tf2Trigger.TURN_END, _with_rules(draft))
    if draft.board.mode is Mode.CONTROL_POINT:
        _take_points(draft, seat)
    elif draft.board.mode is Mode.PAYLOAD and seat is draft.board.attacker:
        _push_cart(draft)
    count_survivors(draft)
    went_second = seat is not draft.board.starter
    if went_second and _time_is_up(draft):
        _call_time(draft)
    if not draft.outcome:
        begin_turn(draft, Turn(FOE[seat], draft.turn.number + went_second))


def begin_turn(draft: Draft, turn: Turn) -> None:
    draft.turn, draft.moved, draft.attacked = turn, 0, 0
    starters = _with_rules(draft)  # before their statuses end, so that one that lasts a round still has its turn
    for square, piece in draft.pieces.items():
        if piece.statuses:
            left = tuple([each._replace(turns=each.turns - 1) for each in piece.statuses if each.turns > 1])
            aged = piece._replace(statuses=left)
            draft.pieces[square] = aged if len(left) == len(piece.statuses) else aged.refitted()
            draft.hold_back(square)
    side = draft.sides[turn.seat]
    cards, teammates = min(1, side.deck), 0 if draft.board.mode is Mode.ARENA else min(1, len(side.queue))
    queue, waiting = side.queue[teammates:], side.waiting + side.queue[:teammates]
    draft.set_side(
        turn.seat, side._replace(deck=side.deck - cards, hand=side.hand + cards, queue=queue, waiting=waiting)
    )
    draft.events.append(Drew(turn.seat, bool(teammates), bool(cards)))
    if starters:
        _trigger_all(draft, Tf2Trigger.TURN_START, starters)
        count_survivors(draft)


def _with_rules(draft: Draft) -> list[Piece]:
    return [piece for piece in draft.pieces.values() if piece.rules and piece.seat is draft.turn.seat]


def _trigger_all(draft: Draft, moment: Tf2Trigger, pieces: list[Piece]) -> None:
    for piece in pieces:
        if (square := draft.position().find(piece.seat, piece.role)) is not None:
            trigger(draft, moment, Occasion(draft.pieces[square]._replace(rules=piece.rules), square))


def count_survivors(draft: Draft) -> None:
    if draft.board.mode is Mode.ARENA:
        standing = {piece.seat for piece in draft.pieces.values() if piece.speed}
        if len(standing) < 2:
            draft.end(*((standing.pop(), Ending.LAST_STANDING) if standing else (None, Ending.DRAW)))


def _time_is_up(draft: Draft) -> bool:
    """A team's share of a deck can be a handful of cards, so a match between teams counts turns instead."""
    if draft.numbers.last_turn is None:
        return not any(side.deck for side in draft.sides.values())
    turns_left = draft.numbers.last_turn - draft.turn.number
    if draft.board.mode is Mode.PAYLOAD:  # nobody plays on for a cart that can no longer arrive
        return draft.cart + turns_left * draft.numbers.cart_speed < draft.before.finish
    return turns_left == 0


def _call_time(draft: Draft) -> None:
    if draft.board.mode is Mode.PAYLOAD:
        draft.end(draft.board.attacker.other, Ending.DEFENDED)
    elif draft.numbers.last_turn and (seat := leader(draft.position())):
        draft.end(seat, Ending.AHEAD)
    else:
        draft.end(None, Ending.STALEMATE)


def leader(position: Position) -> Seat | None:
    """Who is ahead in Intelligence or Control Point: by the objective, and then by Health on the board."""
    if position.board.mode not in (Mode.INTELLIGENCE, Mode.CONTROL_POINT):
        return None
    red, blu = ((*progress(position, seat), _health(position, seat)) for seat in (RED, BLU))
    if red == blu:
        return None
    return RED if red > blu else BLU


def progress(position: Position, seat: Seat) -> tuple[int, ...]:
    """The points that a side holds, or its captures and how near to home it has brought the Intel. More is better."""
    board = position.board
    if board.mode is Mode.CONTROL_POINT:
        return (position.holders.count(seat),)
    intel = position.sides[FOE[seat]].intel
    is_lifted = intel is None and position.numbers.lifting_leads
    if intel is None:
        intel = next(at for at, piece in position.pieces.items() if piece.carrying and piece.seat is seat)
    # An Intel that was never moved counts for nothing, or the side with the shorter run could win by sitting still.
    unmoved = board.intel[FOE[seat]] >> intel & 1 and not is_lifted
    return position.sides[seat].captures, -(FAR if unmoved else board.steps_to(seat, board.bases[seat])[intel])


def _health(position: Position, seat: Seat) -> int:
    return sum(piece.health for piece in position.pieces.values() if piece.seat is seat and piece.is_teammate)


def _alone_in(draft: Draft, area: Area, seat: Seat) -> bool:
    """Buildings hold nothing, and nor does a teammate that cannot be attacked for its base."""
    area &= ~draft.board.cover
    return {piece.seat for square, piece in draft.pieces.items() if area >> square & 1 and piece.speed} == {seat}


def _take_points(draft: Draft, seat: Seat) -> None:
    chain = (RED, *draft.holders, BLU)
    holders = list(draft.holders)
    for number, area in enumerate(draft.board.points, 1):
        if (
            chain[number] is not seat
            and seat in (chain[number - 1], chain[number + 1])
            and _alone_in(draft, area, seat)
        ):
            holders[number - 1] = seat
            draft.events.append(PointTaken(seat, number))
    draft.holders = tuple(holders)
    if holders.count(seat) >= draft.numbers.points_to_win(len(holders)):
        draft.end(seat, Ending.CONTROL_POINTS)


def _push_cart(draft: Draft) -> None:
    board = draft.board
    if not draft.outcome and _alone_in(draft, board.spread(1 << board.track[draft.cart]), board.attacker):
        draft.move_cart(draft.numbers.cart_speed)
