"""PowerVerse cards and positions, written in a line."""

from itertools import count

from engine.games.game import Rolled, Seat
from engine.games.powerverse.cards import CARD_SET
from engine.games.powerverse.moves import Mode, Piece, Play
from engine.games.powerverse.rules import PowerVerse
from engine.games.powerverse.state import Phase, Pile, Side

ONE, TWO = Seat
_serial = count()


def card(traits="tech speed", attack=0, ability="", bonus=""):
    cells = dict(zip(("class", "attribute"), traits.split(), strict=False))
    cells |= {"name": traits.title(), "attack_bonus": str(attack), "ability": ability, "director_bonus": bonus}
    return Piece(f"card {next(_serial)}", CARD_SET.designs.validate_python({k: v for k, v in cells.items() if v}))


def position(one=None, two=None, mode=Mode.NORMAL, deck=42, spent=()):
    """Player 2 is to lead. `one` and `two` change what a side has just after the deal."""
    sides = tuple(Side(4, 4, card("defender will"))._replace(**(changes or {})) for changes in (one, two))
    return PowerVerse(mode, sides, (Pile(deck, spent),), Phase.LEAD, TWO)


def after(state, *moves):
    """A card stands for playing it, and a tuple for a roll."""
    for move in moves:
        state, _ = state.apply(_move(move))
    return state


def events_of(state, *moves):
    """Of the last move."""
    return after(state, *moves[:-1]).apply(_move(moves[-1]))[1]


def _move(move):
    return Play(move) if isinstance(move, Piece) else Rolled(move) if isinstance(move, tuple) else move


def codes_by_name(booth):
    """Imports the starter deck. A design's later copies are 'Name 2' and so on."""
    from engine.catalog.card_list import starter_list
    from kiosk.features.cards.importing import import_cards

    import_cards(booth, starter_list(CARD_SET))
    codes = {}
    for each, _ in booth.ledger.cards("powerverse"):
        codes[each.design.name + (" 2" if each.design.name in codes else "")] = each.code
    return codes
