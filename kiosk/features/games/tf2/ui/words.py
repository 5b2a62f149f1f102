"""How a match stands, and what a player can do next, in words."""

from collections.abc import Mapping

from textual.content import Content

from engine.games.game import Holder, Seat
from engine.games.tf2.board import BLU, FAR, RED, SIDE, Mode
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import Attach, Attack, CarryOn, EndTurn, Land, Move, Play, Spawn, Walk
from engine.games.tf2.orders import Order
from engine.games.tf2.position import CRITICAL, Leap, Position
from engine.games.tf2.turns import leader, progress
from kiosk.features.games.tf2.hints import may_attach, may_spawn
from kiosk.features.games.tf2.picking import Awaited, Entry, Picking
from kiosk.features.games.tf2.ui import signs
from kiosk.features.games.tf2.ui.signs import DEEP, EMBLEM, FILL, GOLD, PALE, TEXT, WHITE, Ground
from kiosk.features.games.ui.hints import Hint
from kiosk.ui.palette import INK, MUTED

VERBS = {"teammate": "Spawn", "weapon": "Attach", "maneuver": "Play"}
OBJECTIVE_KEYS = {
    Mode.ARENA: [],
    Mode.INTELLIGENCE: [(signs.INTEL, "Intel"), (signs.GUARD, "on it")],
    Mode.CONTROL_POINT: [("1 2", "points")],
    Mode.PAYLOAD: [(signs.CART, "cart")],
}


def key(mode: Mode) -> Content:
    """Return two lines that explain the board's signs."""

    def swatch(sign: str, ground: Ground) -> Content:
        return Content.styled(f" {sign} ", f"{ground.ink} on {ground.fills[0]}")

    squares = [
        (swatch(signs.REACH, Ground.REACH), "can go"),
        (Content.styled(f" {signs.AIMED_AT} ", f"{INK} on {GOLD}"), "can hit"),
        (swatch(signs.DANGER, Ground.DANGER), "enemy's reach"),
        (swatch(signs.WAVE, Ground.WATER), "water"),
        (swatch(signs.HOME[RED], Ground.RED) + swatch(signs.HOME[BLU], Ground.BLU), "bases"),
    ]
    marks = [(signs.HEART, "health"), (signs.ARMED, "armed"), (signs.FIRE, "burning"), (signs.CHARGE, "shielded")]
    marks += [(signs.CLOAK, "hidden"), (signs.STOPPED, "stunned"), *OBJECTIVE_KEYS[mode]]
    return Content("\n").join(
        Content("  ").join(Content.assemble(sign, (f" {meaning}", MUTED)) for sign, meaning in line)
        for line in (squares, marks)
    )


# How the match stands


def scoreboard(game: Position, names: Mapping[Seat, str], width: int) -> list[Content]:
    """Return one line: a player at each end, and between them the objective. Card counts give way to names."""
    middle = Content.assemble(_objective(game), (f"  Turn {game.turn.number}/{_last(game)}", MUTED))
    room = width - middle.cell_length - 2
    # What one player's name does not need of its half is left to the other's.
    blu_needs = _player(game, BLU, names.get(BLU, ""), room // 2).cell_length
    left = _player(game, RED, names.get(RED, ""), room - blu_needs)
    right = _player(game, BLU, names.get(BLU, ""), room - left.cell_length)
    spare = width - left.cell_length - right.cell_length - middle.cell_length
    before = min(spare - 1, max(1, (width - middle.cell_length) // 2 - left.cell_length))
    return [Content.assemble(left, " " * before, middle, " " * (spare - before), right)]


def _player(game: Position, seat: Seat, name: str, room: int) -> Content:
    side, due = game.sides[seat], seat is game.turn.seat and not game.outcome
    words = Content(f" {EMBLEM[seat]} {SIDE[seat]} {name}".rstrip())
    colours = f"bold {WHITE} on {FILL[seat]}" if due else f"{PALE[seat]} on {DEEP[seat]}"
    badge = (words.truncate(max(1, room - 1), ellipsis=True) + Content(" ")).stylize(colours)
    cards = Content.styled(f" deck {side.deck} hand {side.hand} ", MUTED)
    if badge.cell_length + cards.cell_length > room:
        return badge
    return badge + cards if seat is RED else cards + badge


def _last(game: Position) -> int:
    """Return the turn after which the match ends undecided."""
    if game.numbers.last_turn:
        return game.numbers.last_turn
    first = game.board.starter
    second_draws_yet = 1 if game.turn.seat is first else 0
    return game.turn.number + max(game.sides[first].deck, game.sides[first.other].deck - second_draws_yet)


def _objective(game: Position) -> Content:
    words = Content.styled(_score(game), f"bold {GOLD}")
    for seat in Seat:
        words = words.highlight_regex(EMBLEM[seat], style=TEXT[seat])
    return words


def _score(game: Position) -> str:
    match game.board.mode:
        case Mode.INTELLIGENCE if game.numbers.last_turn:
            return _intel_race(game)
        case Mode.INTELLIGENCE:
            captures = " ".join(f"{EMBLEM[seat]}{side.captures}" for seat, side in game.sides.items())
            return f"Intel {captures} of {game.numbers.captures}"
        case Mode.CONTROL_POINT:
            return "Points " + " ".join(EMBLEM[seat] if seat else str(n) for n, seat in enumerate(game.holders, 1))
        case Mode.PAYLOAD:
            return f"Cart: {game.finish - game.cart} to go"
        case Mode.ARENA:
            seats = [piece.seat for piece in game.pieces.values() if piece.is_teammate]
            return " v ".join(f"{EMBLEM[seat]}{seats.count(seat)}" for seat in Seat)


def _intel_race(game: Position) -> str:
    """Give each side's steps from home with the Intel. Until one has been moved, Health would decide."""
    steps = {seat: -progress(game, seat)[-1] for seat in Seat}
    if set(steps.values()) != {FAR} or any(side.captures for side in game.sides.values()):
        shown = {seat: "0" if game.sides[seat].captures else "-" if n == FAR else str(n) for seat, n in steps.items()}
        return "Steps home " + " ".join(EMBLEM[seat] + figure for seat, figure in shown.items())
    return f"{EMBLEM[ahead]} has more Health" if (ahead := leader(game)) else "Tied"


# What to do next


def next_step(picking: Picking) -> str:
    game, order = picking.referee.state, picking.order
    if picking.awaited is Awaited.OVER:
        return "The match is over."
    if picking.awaited is Awaited.KIOSK:
        return "The kiosk is playing. Any key hurries it."
    if picking.awaited is Awaited.DIE:
        return "Roll a die, then type it or click its face. F2 rolls for you."
    if picking.awaited is Awaited.RULING:
        return "Do what the card says: correct the board, then pick Carry on."
    if picking.choosing_player:
        return "Pick which teammate plays it. Esc keeps the card."
    if picking.watched is not None:
        watched = game.pieces[picking.watched].title
        return f"{watched} could hit any {signs.DANGER} next turn. F4 shows the next enemy, Esc hides it."
    if order and picking.cursor is not None:
        target = game.pieces.get(picking.cursor)
        where = target.title if target else game.board.label(picking.cursor)
        worth = f", {_worth(order.caps[picking.cursor])}" if order.caps else ""
        return f"{order.name} → {where}{worth}? Arrows choose, F5 does it."
    if picking.piece is not None:
        return f"Pick the {game.pieces[picking.piece].role.label}'s action, or click a lit square."
    if picking.referee.holder is not Holder.PRINTED:
        return "Pick a card or a teammate (↑ ↓, F5), or end the turn."
    if cards := _to_scan(game):
        has_teammates = any(isinstance(entry, int) for entry in picking.entries)
        return f"Scan {cards} first, or pick who acts." if has_teammates else f"Scan {cards}, or end the turn."
    return "Pick a teammate, scan a maneuver, or end the turn."


def _to_scan(game: Position) -> str:
    return " or ".join(card for card, may in (("a teammate", may_spawn), ("a weapon", may_attach)) if may(game))


def _worth(cap: int) -> str:
    return "a sure 6" if cap == CRITICAL else f"up to {cap}"


def listed(picking: Picking, entry: Entry) -> Content:
    game = picking.referee.state
    if isinstance(entry, EndTurn):
        return Content("End the turn")
    if isinstance(entry, CarryOn):
        return Content("Carry on")
    if isinstance(entry, Order):
        return Content(f"{entry.name}, {_worth(max(entry.caps.values()))}" if entry.caps else entry.name)
    if isinstance(entry, Held):
        if picking.why_not(entry):
            return Content(f"· {entry.card.name}").stylize("dim")
        return Content(f"{VERBS[entry.card.kind]} {entry.card.name}")
    piece = game.pieces[entry]
    return Content(f"{EMBLEM[piece.seat]} {piece.role.label} {game.board.label(entry)} {signs.HEART}{piece.health}")


def hint(picking: Picking) -> Hint | None:
    game, advice = picking.referee.state, picking.advice
    if picking.awaited is Awaited.DIE and game.pending:
        if isinstance(game.pending, Leap):
            return Hint("Roll one die.", f"The jump goes as far as it shows, up to {game.pending.cap}.")
        return Hint("Roll one die.", f"It counts as it shows, up to {game.pending.cap}. A 6 always counts 6.")
    if advice is None:
        return None
    step = _advised(game, advice.move)
    if picking.referee.holder is Holder.PRINTED:
        if picking.order and picking.piece is None:
            if isinstance(picking.order.at(picking.order.targets[0]), Spawn):
                return Hint("Pick a green square in your base.", "The teammate starts there, and can move at once.")
            return Hint("Pick who takes the weapon.", "It replaces any that the teammate holds.")
        if may_spawn(game):
            return Hint("Scan a teammate card from your hand.", "One can spawn each turn, but only before you move.")
        if may_attach(game) and picking.piece is None:
            step = f"Scan a weapon if you hold one, then {step[0].lower()}{step[1:]}"
            return Hint(step, "After your first move it is too late to attach one.")
    return Hint(step, advice.why)


def _advised(game: Position, move: Move) -> str:
    label, pieces = game.board.label, game.pieces
    match move:
        case Spawn(card, to):
            return f"Spawn the {card.role.label} on {label(to)}."
        case Attach(card, _, to):
            return f"Give the {pieces[to].role.label} the {card.name}."
        case Walk(by, to):
            return f"Move the {pieces[by].role.label} to {label(to)}."
        case Attack(by, to, melee):
            verb = "Heal" if pieces[by].heals and not melee else "Attack"
            return f"{verb} {pieces[to].title} with the {pieces[by].role.label}{', in melee' if melee else ''}."
        case Play(card, _, by, to):
            aim = "" if to == by else f" on {pieces[to].title if to in pieces else label(to)}"
            return f"Play {card.name}{aim}" + (f" with the {pieces[by].role.label}." if len(card.roles) > 1 else ".")
        case Land(to):
            return f"Land on {label(to)}."
    return "End the turn with F6."
