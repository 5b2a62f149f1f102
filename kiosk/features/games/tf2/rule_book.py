"""The numbers, example cards, maps and diagrams in TF2's rule book. All come from the rules' own code."""

from dataclasses import asdict
from typing import Any

from engine.games.tf2 import reach
from engine.games.tf2.board import BLU, RED, Board, Mode, Square, squares_of
from engine.games.tf2.cards import CARD_SET
from engine.games.tf2.decks import MOST_LOADOUT
from engine.games.tf2.map_text import built_in_maps
from engine.games.tf2.position import MOST_HEALTH, Figures, Numbers, Piece, Position, Turn
from engine.games.tf2.roles import Role
from engine.games.tf2.variants import VARIANTS
from kiosk.features.games.tf2.maps import map_data
from kiosk.printing.rule_books import example_card

EXAMPLES: dict[str, dict[str, object]] = {
    "teammate": {"name": "Soldier", "class": "soldier", "speed": 3, "health": 8, "melee": 3},
    "weapon": {"name": "Flamethrower", "class": "pyro", "damage": "5 3", "ability": "burn 1 for 2 turns"},
    "maneuver": {"name": "Double Jump", "class": "scout", "ability": "vault 2", "replaces": "move"},
}
YARD = Board("Yard", Mode.ARENA, (".......", "...#...", ".......", "...~...", "......."))
SPEED, CAPS = 3, (4, 3, 2, 1)  # of the Soldier in the diagrams


def contents() -> dict[str, Any]:
    cards = {kind: CARD_SET.designs.validate_python(row | {"kind": kind}) for kind, row in EXAMPLES.items()}
    return {
        "full": asdict(Numbers()),
        "short": {variant.mode: asdict(variant.numbers) for variant in VARIANTS.values() if variant.short},
        "most_loadout": MOST_LOADOUT,
        "most_health": MOST_HEALTH,
        "cards": {kind: example_card(card) for kind, card in cards.items()},
        "maps": {board.mode: map_data(board) for board in reversed(built_in_maps())},
        "yard": map_data(YARD),
        "speed": SPEED,
        "caps": CAPS,
        **_diagrams(),
    }


def _diagrams() -> dict[str, object]:
    figures, soldier = Figures(1, SPEED, 1, (), ()), YARD.square(2, 2)
    pieces = {
        soldier: Piece.of(RED, Role.SOLDIER, figures),
        YARD.square(1, 2): Piece.of(RED, Role.MEDIC, figures),
        YARD.square(3, 2): Piece.of(BLU, Role.HEAVY, figures),
    }
    stands = reach.on_foot(Position(YARD, Numbers(), Turn(RED, 1), pieces, {}), soldier)
    in_range = {at: CAPS[distance - 1] for at, distance in YARD.ranges[soldier].items() if distance <= len(CAPS)}

    def placed(square: Square, *facts: object) -> list[object]:
        return [*YARD.place(square), *facts]

    return {
        "pieces": [placed(at, piece.seat - 1, piece.role) for at, piece in pieces.items()],
        "stands": [placed(at) for at in squares_of(stands)],
        "hits": [placed(at, cap) for at, cap in in_range.items()],
    }
