"""The standing log: a short line for each thing that happened."""

from collections.abc import Sequence

from textual.content import Content

from engine.games.tf2 import events as e
from engine.games.tf2.board import SIDE
from engine.games.tf2.position import Piece, Position
from engine.games.tf2.rules import Tf2Step
from kiosk.features.games.tf2.ui import story
from kiosk.features.games.tf2.ui.signs import EMBLEM, GOLD, SHORT, TEXT
from kiosk.ui.palette import MUTED

ROOMY = 40  # columns, from which there is room for whole words
NARROWEST = 25


def log_lines(steps: Sequence[Tf2Step], width: int) -> list[Content]:
    roomy = width >= ROOMY
    if steps and steps[-1].events and isinstance(steps[-1].events[-1], e.Drew):  # a turn's heading waits for its moves
        steps = [*steps[:-1], steps[-1]._replace(events=steps[-1].events[:-1])]
    return [line for step in steps for event in step.events if (line := _line(event, step.state, roomy=roomy))]


def _line(event: e.Event, game: Position, *, roomy: bool) -> Content | None:
    def who(piece: Piece, *, short: bool = False) -> tuple[str, str]:
        name = SHORT[piece.role] if short and not roomy else piece.role.label
        return f"{EMBLEM[piece.seat]}{' ' if roomy else ''}{name}", TEXT[piece.seat]

    label, say, loud = game.board.label, Content.assemble, f"bold {GOLD}"
    match event:
        case e.Drew(seat):
            return Content.styled(f"Turn {game.turn.number}, {SIDE[seat]}", MUTED)
        case e.Placed(piece, at):
            return say(who(piece), " spawns on " if piece.is_teammate else " on ", label(at))
        case e.Armed(piece, weapon):
            return say(who(piece, short=True), " takes the " if roomy else ": ", weapon.name)
        case e.Played(piece, card):
            return say(who(piece, short=True), " plays " if roomy else ": ", card.name)
        case e.Moved(piece, _, end, way):
            return say(who(piece), f" {story.WAYS[way]} to " if roomy else " to ", label(end))
        case e.Struck(piece, target, strike):
            amount, heals = story.effect(event), strike.heals
            line = say(who(piece, short=True), " heals " if heals else " hits ", who(target, short=True), " for ")
            if event.flourish and amount and not heals:
                return say(line, (f"{amount}: {event.flourish}!" if roomy else f"{amount}!", loud))
            return say(line, (str(amount), "bold"))
        case e.Hurt(piece, amount, harm) if amount and harm is not e.Harm.ATTACK:
            cause = f" from {story.HARMS[harm]}" if roomy else f": {harm.name.lower()}"
            return say(who(piece, short=True), f" takes {amount}{cause}")
        case e.Fell(piece):
            return say(who(piece), (" falls" if piece.is_teammate else " is gone", loud))
        case e.Carried(piece, errand):
            return say(who(piece, short=True), (f" {story.ERRANDS[errand]} the Intel", loud))
        case e.PointTaken(seat, number):
            return say((SIDE[seat], TEXT[seat]), (f" takes point {number}", loud))
        case e.Healed(piece, amount):
            return say(who(piece, short=True), f" heals {amount}")
        case e.Affected(piece, words):
            before, _, after = words.partition(piece.title)
            line = say(before, who(piece, short=True), after)
            return line if roomy or line.cell_length <= NARROWEST else None  # the card's own line says enough
        case e.DrewMore(seat, cards):
            return say((SIDE[seat], TEXT[seat]), f" draws {cards}")
        case e.CartPushed(left):
            return Content.styled(f"Cart rolls: {left} to go" if left else "The cart is home", loud)
    return None
