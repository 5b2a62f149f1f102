"""A move played out: the pictures that lead from one position to the next."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from engine.games.tf2 import events as e
from engine.games.tf2.board import Board, Square, area_of, squares_of
from engine.games.tf2.position import Leap, Piece, Position, Strike
from engine.games.tf2.rules import Tf2Step
from kiosk.features.games.tf2.ui import story
from kiosk.features.games.tf2.ui.painting import Lights

# Seconds
STRIDE, TUMBLE, GLANCE, READ = 0.08, 0.09, 0.45, 1.2
TUMBLING = (2, 5, 1, 4, 6, 3)  # the faces that flash by, whatever the roll


@dataclass(frozen=True)
class ShownRoll:
    """An attack, a healing or a jump, as far as it has been shown."""

    piece: Piece
    target: Piece | None
    cap: int
    face: int | None = None
    settled: bool = False  # the die has stopped
    verdict: str = ""
    left: int | None = None  # the target's health afterwards
    flourish: str = ""


@dataclass(frozen=True)
class Frame:
    """One picture of the table, and how long it stays up."""

    position: Position
    lights: Lights
    seconds: float
    said: list[str] = field(default_factory=list)
    throw: ShownRoll | None = None
    card: e.Played | e.Armed | None = None  # whose face is shown


def awaited_throw(position: Position) -> ShownRoll | None:
    match None if position.rulings else position.pending:
        case Strike(by=by, to=to, cap=cap):
            return ShownRoll(position.pieces[by], position.pieces[to], cap)
        case Leap(by=by, cap=cap, distance=0):
            return ShownRoll(position.pieces[by], None, cap)
    return None


def aiming(position: Position) -> Lights:
    """Return the lights for the attack or jump that waits for its die."""
    if isinstance(strike := position.pending, Strike):
        line = _between(position.board, strike.by, strike.to)
        return Lights(frozenset({strike.to}), {strike.to: strike.cap}, picked=strike.by, shot=line)
    return Lights(picked=position.pending.by if position.pending else None)


def lead_up(before: Position, step: Tf2Step, *, by_kiosk: bool, own_die: bool) -> Iterator[Frame]:
    """Yield what comes before a step's outcome. People need not watch their own walk, or the die that they threw."""
    for event in step.events:
        if isinstance(event, e.Moved) and event.way is e.Way.WALKED and by_kiosk:
            yield from _walking(before, event)
        elif isinstance(event, e.Struck | e.Launched):
            yield from _rolling(before, event.die, tumbles=not own_die)


def outcome(before: Position, step: Tf2Step, said: list[str]) -> Frame:
    after = step.state
    lights, throw, card = aiming(after), awaited_throw(after), None
    blows: dict[Square, int] = {}
    for event in step.events:
        match event:
            case e.Moved(start=start, end=end, way=way):
                came_by = _path(before, start, end) if way is e.Way.WALKED else [start]
                lights = replace(lights, picked=end, trail=frozenset(came_by))
            case e.Placed(at=at):
                lights = replace(lights, picked=at)
            case e.Armed(piece=piece) | e.Played(piece=piece):
                lights, card = replace(lights, picked=after.find(piece.seat, piece.role)), event
            case e.Struck(strike=strike):
                lights, throw = replace(aiming(before), reach=frozenset(), caps={}), _resolved(event)
                if strike.heals:
                    blows[strike.to] = story.effect(event)
            case e.Launched(piece=piece, die=die, cap=cap):
                throw = ShownRoll(piece, None, cap, die, True, f"Flies up to {min(die, cap)}")
            case e.Healed(piece=piece, amount=amount) if (healed := after.find(piece.seat, piece.role)) is not None:
                blows[healed] = blows.get(healed, 0) + amount
            case e.Hurt(piece=piece, amount=amount):
                now = after.find(piece.seat, piece.role)
                if (square := before.find(piece.seat, piece.role) if now is None else now) is not None:
                    blows[square] = blows.get(square, 0) - amount
    lights = replace(lights, blows={square: f"{change:+}" if change else "0" for square, change in blows.items()})
    quiet = after.pending or all(isinstance(event, e.Moved | e.Drew) for event in step.events)
    return Frame(after, lights, GLANCE if quiet else READ, said, throw, card)


def _walking(before: Position, moved: e.Moved) -> Iterator[Frame]:
    said = [f"{moved.piece.title} moves."]
    yield Frame(before, Lights(picked=moved.start), GLANCE / 2, said)
    others = {at: piece for at, piece in before.pieces.items() if at != moved.start}
    path = _path(before, moved.start, moved.end)
    for number, square in enumerate(path[1:-1], 1):
        position = before._replace(pieces=others | {square: moved.piece})
        yield Frame(position, Lights(picked=square, trail=frozenset(path[:number])), STRIDE, said)


def _rolling(before: Position, die: int, *, tumbles: bool) -> Iterator[Frame]:
    throw, lights, said = awaited_throw(before), aiming(before), [story.attempt(before)]
    assert throw
    for face in TUMBLING if tumbles else ():
        yield Frame(before, lights, TUMBLE, said, replace(throw, face=face))
    yield Frame(before, lights, GLANCE, [*said, f"The die shows {die}."], replace(throw, face=die, settled=True))


def _resolved(struck: e.Struck) -> ShownRoll:
    target, strike, amount = struck.target, struck.strike, story.effect(struck)
    if strike.heals:
        return ShownRoll(struck.piece, target, strike.cap, struck.die, True, f"Heals {amount}", target.health + amount)
    flourish = struck.flourish if amount else ""
    verdict = f"Hits for {amount}" if amount else "No damage"
    return ShownRoll(
        struck.piece, target, strike.cap, struck.die, True, verdict, max(0, target.health - amount), flourish
    )


def _path(position: Position, start: Square, end: Square) -> list[Square]:
    """Return a shortest way on foot, with both its ends."""
    board, seat = position.board, position.pieces[start].seat
    clear = board.open_to[seat] & ~area_of(at for at, piece in position.pieces.items() if piece.seat is not seat)
    within = [1 << end]
    while not within[-1] >> start & 1:
        within.append(board.flood(within[-1], clear, 1))
    path = [start]
    for nearer in reversed(within[:-1]):
        path.append(squares_of(board.spread(1 << path[-1]) & nearer)[0])
    return path


def _between(board: Board, a: Square, b: Square) -> frozenset[Square]:
    (ax, ay), (bx, by) = board.place(a), board.place(b)
    steps = max(abs(bx - ax), abs(by - ay))
    along = (n / steps for n in range(1, steps))
    return frozenset(board.square(round(ax + (bx - ax) * part), round(ay + (by - ay) * part)) for part in along)
