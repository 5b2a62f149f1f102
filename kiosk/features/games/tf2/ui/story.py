"""What happened in a match, in words."""

from collections.abc import Mapping
from typing import assert_never

from engine.games.game import Holder, Seat
from engine.games.tf2 import events as e
from engine.games.tf2.board import FOE, SIDE, Mode
from engine.games.tf2.moves import CarryOn, EndTurn
from engine.games.tf2.position import Ending, Leap, Position
from engine.games.tf2.rules import Setup, Tf2Step
from engine.games.tf2.turns import progress
from engine.words import plural

WAYS = {e.Way.WALKED: "moves", e.Way.TELEPORTED: "teleports", e.Way.JUMPED: "jumps", e.Way.PUSHED: "is pushed"}
HARMS = {e.Harm.SPLASH: "splash", e.Harm.FIRE: "fire", e.Harm.RECOIL: "its own card", e.Harm.ABILITY: "a card"}
ERRANDS = {e.Errand.TOOK: "takes", e.Errand.DROPPED: "drops", e.Errand.CAPTURED: "captures"}
ENDINGS = {
    Ending.INTELLIGENCE: "{winner} brought the Intel home.",
    Ending.CONTROL_POINTS: "{winner} holds {points}.",
    Ending.PAYLOAD: "The cart reached {goal}.",
    Ending.DEFENDED: "{winner} held the cart off for long enough.",
    Ending.AHEAD: "After the last turn, {winner} {lead}.",
    Ending.LAST_STANDING: "{winner} is the last side standing.",
    Ending.STALEMATE: "Stalemate: nobody had won by the last turn.",
    Ending.DRAW: "Both sides fell together.",
}


def ending(game: Position) -> str:
    assert game.outcome
    winner = game.outcome.winner
    reason = Ending(game.outcome.reason)
    lead = _lead(game) if reason is Ending.AHEAD else ""
    held = game.holders.count(winner)
    points = "every point" if held == len(game.holders) else f"{held} of the {len(game.holders)} points"
    return ENDINGS[reason].format(winner=SIDE[winner] if winner else "", goal=cart_goal(game), lead=lead, points=points)


def _lead(game: Position) -> str:
    if progress(game, Seat.FIRST) == progress(game, Seat.SECOND):
        return "was level on the objective, and had more Health on the board"
    return "held more points" if game.board.mode is Mode.CONTROL_POINT else "had the Intel nearer home"


def cart_goal(game: Position) -> str:
    return "its goal" if game.has_checkpoint else f"{SIDE[game.board.attacker.other]}'s base"


def opening(setup: Setup, game: Position) -> str:
    return {
        Holder.PRINTED: f"{SIDE[game.turn.seat]} starts. {_first_draw(setup, game)}",
        Holder.SCREEN: "Pick from the list with ↑ ↓ and F5, or click. F1 explains the rest.",
        Holder.KIOSK: "The kiosk starts.",
    }[setup.holder(game.turn.seat)]


def _first_draw(setup: Setup, game: Position) -> str:
    """No card is needed before its player's first turn, so the whole hand is asked for then."""
    side = game.sides[game.turn.seat]
    teammates = f" and {plural(len(side.waiting), 'teammate')}" if side.waiting else ""
    aside = " Put aside any card that is not for your team." if setup.teams else ""
    return f"Shuffle, and draw until you hold {plural(side.hand, 'loadout card')}{teammates}.{aside}"


def _draw(drew: e.Drew, game: Position, setup: Setup) -> str:
    if setup.holder(drew.seat) is not Holder.PRINTED:
        return ""
    if game.turn.number == 1:
        return _first_draw(setup, game)
    cards = [card for card, is_so in (("a teammate", drew.teammate), ("a loadout card", drew.loadout)) if is_so]
    return f"Draw {' and '.join(cards)}." if cards else ""


def sentences(step: Tf2Step, setup: Setup, names: Mapping[Seat, str]) -> list[str]:
    """Tell one step. `names` holds the seats that have a name beside their colour."""
    said = [words for event in step.events if (words := _say(event, step.state, setup, names))]
    said += [words for event in step.events if isinstance(event, e.Drew) and (words := _draw(event, step.state, setup))]
    if step.state.outcome:
        said.append(ending(step.state))
    if isinstance(step.move, CarryOn):
        said.append("Play goes on.")
    return said or ([attempt(step.state)] if step.state.pending else [])


def attempt(game: Position) -> str:
    """Tell the attack or jump that waits for its die."""
    assert game.pending
    piece = game.pieces[game.pending.by]
    if isinstance(game.pending, Leap):
        return f"{piece.title} jumps."
    verb = "tends" if game.pending.heals else "attacks"
    return f"{piece.title} {verb} {game.pieces[game.pending.to].title}."


def taken_back(step: Tf2Step, setup: Setup) -> str:
    if isinstance(step.move, EndTurn):
        return "The end of the turn."
    return next(iter(sentences(step, setup, {})), "")


def effect(struck: e.Struck) -> int:
    """Return the damage that was dealt, or the health that was restored."""
    target = struck.target
    if struck.strike.heals:
        return min(struck.amount, target.full_health - target.health)
    return 0 if target.charged else struck.amount


def _struck(struck: e.Struck) -> str:
    piece, target, amount = struck.piece.title, struck.target.title, effect(struck)
    if struck.strike.heals:
        return f"{piece} heals {target} for {amount}."
    if not amount:
        return f"{piece} hits {target}, but does no damage."
    return f"{piece} hits {target} for {amount}" + (f": {struck.flourish}!" if struck.flourish else ".")


def _say(event: e.Event, game: Position, setup: Setup, names: Mapping[Seat, str]) -> str:
    label, arena = game.board.label, game.board.mode is Mode.ARENA
    match event:
        case e.Drew(seat):
            return f"{names.get(seat, SIDE[seat])}'s turn."
        case e.Placed(piece, at):
            return f"{piece.title} {'spawns' if piece.is_teammate else 'is built'} on {label(at)}."
        case e.Armed(piece, weapon):
            return f"{piece.title} takes the {weapon.name}." + (
                f" {piece.weapon.name} is lost." if piece.weapon else ""
            )
        case e.Moved(piece, start, end, way):
            return f"{piece.title} {WAYS[way]} from {label(start)} to {label(end)}."
        case e.Played(piece, card):
            return f"{piece.title} plays {card.name}."
        case e.Struck():
            return _struck(event)
        case e.Launched(piece, die, cap):
            return f"{piece.title} rolls {die}, and flies up to {plural(min(die, cap), 'square')}."
        case e.Hurt(piece, amount, harm):
            if not amount:
                return f"{piece.title} is shielded." if piece.charged and harm is not e.Harm.ATTACK else ""
            if harm is not e.Harm.ATTACK:
                return f"{piece.title} takes {amount} from {HARMS[harm]}."
            left = piece.health - amount
            return f"{left} Health left." if left > 0 else ""
        case e.Fell(piece):
            if not piece.is_teammate:
                return f"{piece.title} is gone."
            if setup.holder(piece.seat) is not Holder.PRINTED:
                return f"{piece.title} falls."
            lost = f", and its {piece.weapon.name} is lost" if piece.weapon else ""
            return f"{piece.title} {'falls' if arena else 'falls to the bottom of its deck'}{lost}."
        case e.Carried(piece, errand):
            return f"{piece.title} {ERRANDS[errand]} {SIDE[FOE[piece.seat]]}'s Intel."
        case e.PointTaken(seat, number):
            return f"{SIDE[seat]} takes point {number}."
        case e.Healed(piece, amount):
            return f"{piece.title} heals {amount}."
        case e.Affected(_, words):
            return f"{words[0].upper()}{words[1:]}."
        case e.DrewMore(seat, cards):
            return f"{SIDE[seat]} draws {plural(cards, 'loadout card')}."
        case e.PlayersAsked(words):
            return words
        case e.CartPushed(left, moved) if moved < 0:
            return f"The cart rolls back: {plural(left, 'square')} to go."
        case e.CartPushed(left):
            return f"The cart rolls on: {plural(left, 'square')} to go." if left else "The cart rolls home."
        case _:
            assert_never(event)
