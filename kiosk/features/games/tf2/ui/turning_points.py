"""A finished match in brief: why it ended, the moments that decided it, and each side's figures."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.games.game import Seat
from engine.games.tf2 import events as e
from engine.games.tf2.board import SIDE, Mode
from engine.games.tf2.position import Position
from engine.games.tf2.rules import Tf2Step
from engine.words import plural
from kiosk.features.games.summary import MOST_TURNING_POINTS, Figure, Summary, TurningPoint
from kiosk.features.games.tf2.ui import story

# What a moment weighs. Those that weigh most are told.
FELLING, CRITICAL_HIT, FIRST, POINT, HALFWAY, CARRIER, CAPTURE, LAST = 2, 1, 2, 4, 5, 3, 6, 10


def summarise(steps: Sequence[Tf2Step], game: Position) -> Summary:
    moments = list(enumerate(_moments(steps)))
    weightiest = sorted(moments, key=lambda each: (each[1][0], each[0]))[-MOST_TURNING_POINTS:]
    points = [point for _, (_, point) in sorted(weightiest, key=lambda each: each[0])]
    return Summary(story.ending(game) if game.outcome else "", points, _figures(steps, game))


def _moments(steps: Sequence[Tf2Step]) -> Iterator[tuple[int, TurningPoint]]:
    turn, nobody_fell = 1, True
    for step in steps:
        for weight, what, seat in _in_step(step, first_fall=nobody_fell):
            yield weight + (LAST if step.state.outcome else 0), TurningPoint(f"Turn {turn}", what, seat)
        nobody_fell = nobody_fell and not any(_is_felling(event) for event in step.events)
        turn = step.state.turn.number


def _in_step(step: Tf2Step, *, first_fall: bool) -> Iterator[tuple[int, str, Seat]]:
    struck = next((event for event in step.events if isinstance(event, e.Struck)), None)
    hurt: e.Hurt | None = None
    attacker = step.state.board.attacker
    for event in step.events:
        match event:
            case e.Hurt():
                hurt = event
            case e.Fell(piece) if piece.is_teammate and hurt:
                weight = FELLING + (FIRST if first_fall else 0) + (CARRIER if piece.carrying else 0)
                victim = piece.title + (", who had the Intel," if piece.carrying else "")
                if struck and hurt.harm is e.Harm.ATTACK and struck.flourish:
                    how = "a backstab" if struck.flourish == "backstab" else "a critical hit"
                    yield weight + CRITICAL_HIT, f"{struck.piece.title} fells {victim} with {how}.", piece.seat.other
                elif struck and hurt.harm is e.Harm.ATTACK:
                    yield weight, f"{struck.piece.title} fells {victim.rstrip(',')}.", piece.seat.other
                else:
                    yield weight, f"{victim} falls to {story.HARMS[hurt.harm]}.", piece.seat.other
            case e.Struck(piece, target) if _is_critical(event) and target.health > event.amount:
                yield (
                    CRITICAL_HIT,
                    f"{piece.title} hits {target.title} for {event.amount}: {event.flourish}!",
                    piece.seat,
                )
            case e.Carried(piece, e.Errand.CAPTURED):
                yield CAPTURE, f"{piece.title} brings the Intel home.", piece.seat
            case e.Carried(piece, e.Errand.TOOK):
                yield FELLING, f"{piece.title} takes the Intel.", piece.seat
            case e.PointTaken(seat, number):
                yield POINT, f"{SIDE[seat]} takes point {number}.", seat
            case e.CartPushed(0):
                yield CAPTURE, f"{SIDE[attacker]} pushes the cart to {story.cart_goal(step.state)}.", attacker
            case e.CartPushed(left, moved) if left <= step.state.finish // 2 < left + moved:
                yield HALFWAY, f"The cart passes halfway, with {plural(left, 'square')} to go.", attacker


def _figures(steps: Sequence[Tf2Step], game: Position) -> list[Figure]:
    counts: dict[str, Counter[Seat]] = {name: Counter() for name in ("Enemies felled", "Damage dealt", "Critical hits")}
    fellings, damage, criticals = counts.values()
    for event in (event for step in steps for event in step.events):
        if isinstance(event, e.Fell) and event.piece.is_teammate:
            fellings[event.piece.seat.other] += 1
        elif isinstance(event, e.Struck) and not event.strike.heals:
            damage[event.piece.seat] += story.effect(event)
            criticals[event.piece.seat] += _is_critical(event)
    if game.board.mode is Mode.INTELLIGENCE:
        counts = {"Captures": Counter({seat: side.captures for seat, side in game.sides.items()})} | counts
    elif game.board.mode is Mode.CONTROL_POINT:
        counts = {"Points held": Counter(seat for seat in game.holders if seat)} | counts
    return [Figure(name, count[Seat.FIRST], count[Seat.SECOND]) for name, count in counts.items()]


def _is_felling(event: e.Event) -> bool:
    return isinstance(event, e.Fell) and event.piece.is_teammate


def _is_critical(struck: e.Struck) -> bool:
    return bool(struck.flourish and story.effect(struck)) and not struck.strike.heals
