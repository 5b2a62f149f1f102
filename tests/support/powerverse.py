"""PowerVerse cards and positions, written in a line."""

from contextlib import suppress
from itertools import count

from pydantic import ValidationError

from engine.games.game import Rolled, Seat
from engine.games.powerverse.abilities.vocabulary import GRAMMAR
from engine.games.powerverse.cards import CARD_SET
from engine.games.powerverse.moves import Mode, Piece, Play
from engine.games.powerverse.rules import PowerVerse
from engine.games.powerverse.state import Phase, Pile, Side
from engine.games.powerverse.traits import CHARACTER_ATTRIBUTES, FIGHTING_CLASSES
from tests.support.abilities import random_cell

ONE, TWO = Seat
_serial = count()


def card(traits="tech speed", attack=0, ability="", bonus="", alignment=""):
    cells = dict(zip(("class", "attribute"), traits.split(), strict=False))
    cells |= {"name": traits.title(), "attack_bonus": str(attack), "ability": ability, "director_bonus": bonus}
    cells["alignment"] = alignment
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


def random_deck(chance):
    """Twenty-four designs of every kind, each with whatever random cells that kind of card takes."""
    kinds = ["character"] * 15 + ["team"] * 2 + ["wildcard"] * 4 + ["challenge"] * 3
    return tuple((_random_design(kind, f"Card {n}", chance), chance.randint(1, 2)) for n, kind in enumerate(kinds))


def _random_design(kind, name, chance):
    cells = {"name": name, "class": kind}
    if kind in ("character", "team"):
        cells |= {
            "class": chance.choice(FIGHTING_CLASSES),
            "attribute": "team" if kind == "team" else chance.choice(CHARACTER_ATTRIBUTES),
            "attack_bonus": chance.randint(0, 4),
            "alignment": chance.choice(["hero", "villain"]),
        }
    for column in ("ability", "director_bonus")[: 1 + (kind == "character")]:
        while column not in cells:
            with suppress(ValidationError):
                cell = {column: random_cell(GRAMMAR, chance)}
                CARD_SET.designs.validate_python(cells | cell)
                cells |= cell
    return CARD_SET.designs.validate_python(cells)


def import_rows(booth, rows):
    """Returns the cards' codes, in the rows' order."""
    from kiosk.features.cards.importing import import_cards
    from tests.support.card_lists import read_card_list

    (path := booth.folder.parent / "powerverse.csv").write_text(
        "\n".join(["name,class,attribute,attack bonus,ability,director bonus", *rows])
    )
    import_cards(booth, read_card_list(path, CARD_SET))
    return [each.code for each, _ in booth.ledger.cards("powerverse")]
