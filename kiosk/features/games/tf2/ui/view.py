"""What a player's picks, or a moment of a move, put on the table: the lights, a face, and the hand."""

from collections import Counter
from dataclasses import replace
from functools import partial

from engine.games.game import Seat
from engine.games.tf2.events import Armed
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import Play, Spawn
from engine.games.tf2.orders import Order
from engine.games.tf2.position import Position
from engine.games.tf2.reach import danger
from kiosk.features.games.tf2.hints import target_of
from kiosk.features.games.tf2.picking import Awaited, Picking
from kiosk.features.games.tf2.ui import faces, frames, words
from kiosk.features.games.tf2.ui.frames import Frame
from kiosk.features.games.tf2.ui.painting import Lights
from kiosk.features.games.tf2.ui.panels import Drawing, InHand


def lights(picking: Picking) -> Lights:
    game = picking.referee.state
    if picking.awaited is Awaited.DIE:
        lit = frames.aiming(game)
    else:
        picked = picking.entry if isinstance(picking.entry, int) and not picking.order else picking.piece
        lit = Lights.of(picking.in_view(), picked, picking.cursor)
    if picking.advice and (to := target_of(picking.advice.move)) in lit.reach:
        lit = replace(lit, suggested=to)
    if picking.watched is None:
        return lit
    return replace(lit, danger=danger(game, picking.watched), watched=picking.watched)


def face(picking: Picking) -> Drawing | None:
    """Return the face of whatever the player is pointing at."""
    game = picking.referee.state
    entry, seat = picking.order or picking.entry, game.turn.seat
    if picking.awaited is Awaited.RULING:
        return partial(faces.ruling_face, game.rulings[0])
    if picking.watched is not None:
        return partial(faces.piece_face, game.pieces[picking.watched])
    if throw := frames.awaited_throw(game):
        return partial(faces.throw_face, throw)
    if picking.cursor is not None and picking.cursor in game.pieces:
        return partial(faces.piece_face, game.pieces[picking.cursor])
    if isinstance(entry, Held):
        return partial(faces.card_face, entry.card, seat, why_not=picking.why_not(entry))
    if isinstance(entry, Order) and isinstance(move := entry.at(entry.targets[0]), Spawn | Play):
        return partial(faces.card_face, move.card, seat)
    square = entry if isinstance(entry, int) else picking.piece
    return None if square is None else partial(faces.piece_face, game.pieces[square])


def face_in(frame: Frame) -> Drawing | None:
    if frame.throw:
        return partial(faces.throw_face, frame.throw)
    if frame.card:
        card = frame.card.weapon if isinstance(frame.card, Armed) else frame.card.card
        return partial(faces.card_face, card, frame.card.piece.seat)
    square, pieces = frame.lights.picked, frame.position.pieces
    return partial(faces.piece_face, pieces[square]) if square is not None and square in pieces else None


def hand(picking: Picking, game: Position) -> tuple[Seat, list[InHand], int | None]:
    """Return whose hand is shown, its cards, and which is pointed at. Against the kiosk it is always the person's."""
    referee = picking.referee
    seat = referee.kiosk_seat.other if referee.kiosk_seat else game.turn.seat
    dealt = referee.hand_of(seat, game)
    copies, choosing = Counter(held.card for held in dealt), game is referee.state and referee.person_is_due
    cards = []
    for held in {held.card: held for held in dealt}.values():
        playable = choosing and not game.pending and not game.rulings and not picking.why_not(held)
        cards.append(InHand(held, copies[held.card], words.VERBS[held.card.kind] if playable else "Not now", playable))
    cards.sort(key=lambda card: not card.playable)
    pointed = picking.entry.card if choosing and isinstance(picking.entry, Held) else None
    return seat, cards, next((number for number, card in enumerate(cards) if card.held.card == pointed), None)
