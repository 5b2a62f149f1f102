"""The games on offer: each mode in full, and its short form for a visit to the booth."""

from dataclasses import dataclass, field

from engine.games.tf2.board import Mode
from engine.games.tf2.position import Numbers


@dataclass(frozen=True)
class Variant:
    """A mode, with the numbers that it is played by."""

    mode: Mode
    short: bool = False  # a house rule: each player picks a team of three
    numbers: Numbers = field(default_factory=Numbers)


# By the names that `simulate --mode` takes.
VARIANTS = {mode.value: Variant(mode) for mode in Mode} | {
    "three-a-side": Variant(Mode.ARENA, short=True, numbers=Numbers(last_turn=24)),
    "short-intelligence": Variant(
        Mode.INTELLIGENCE, short=True, numbers=Numbers(last_turn=5, captures=1, lifting_leads=True)
    ),
    "short-control-point": Variant(
        Mode.CONTROL_POINT, short=True, numbers=Numbers(last_turn=6, points_ready=1, points_spared=1)
    ),
    "short-payload": Variant(
        Mode.PAYLOAD,
        short=True,
        numbers=Numbers(last_turn=5, cart_speed=3, checkpoint=9, defenders_ready=True, opening_loadout=5),
    ),
}
