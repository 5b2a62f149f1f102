"""The table's colours and signs. Every colour has a sign too, so that the board reads without colour."""

from enum import Enum

from engine.games.tf2.abilities.lasting import Hide, Hinder, LastingEffect, Shield
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.position import Piece
from engine.games.tf2.roles import Building, Role
from kiosk.core.notices import Tone
from kiosk.ui.palette import TONE

EMBLEM = {RED: "▲", BLU: "●"}
FILL = {RED: "#c2182f", BLU: "#1f5fd6"}  # the game's own sides, whatever the event's teams are
TEXT = {RED: "#ff8585", BLU: "#7db4ff"}
DEEP = {RED: "#801626", BLU: "#162e8a"}
PALE = {RED: "#ffafaf", BLU: "#afd7ff"}  # for words on DEEP
WHITE, GOLD, GREEN = "#ffffff", TONE[Tone.WARNING], TONE[Tone.GOOD]

INTEL, CART, FIRE, CHARGE, CLOAK, ARMED, HEART = "¶", "■", "^", "*", "?", "†", "♥"
STOPPED, CHANGED, GUARD = "!", "±", "∩"
REACH, DANGER, TRAIL, SHOT, AIMED_AT, SUGGESTED = "•", "×", "◦", "*", "◄", "◊"
HOME = {RED: "∆", BLU: "○"}
BRICK, WAVE = "▒", "≈"

SHORT = {role: role.label[:3] for role in Role} | {
    Role.HEAVY: "Hvy",
    Building.SENTRY_GUN: "Gun",
    Building.TELEPORT_ENTRY: "In",
    Building.TELEPORT_EXIT: "Out",
    Building.DISPENSER: "Dis",
    Building.TRAP: "Trp",
    Building.BARRIER: "Bar",
    Building.MACHINE: "Mac",
}


class Ground(Enum):
    """An ink and two fills, for a chequer that lets squares be counted.

    No two grounds share a fill, even once a terminal has rounded them to its 256 colours.
    """

    FLOOR = "#9a9ca8", "#2d2e33", "#242529"
    WALL = "#8e9099", "#686a72", "#686a72"
    WATER = "#6cc4e8", "#175a80", "#175a80"
    RED = "#c96a6a", "#4a1f26", "#411b22"
    BLU = "#6a8fd0", "#1c2850", "#192446"
    POINT = GOLD, "#55491b", "#4b4118"
    REACH = "#b6f2c8", "#1f672e", "#1b5c29"
    DANGER = "#e9c2ff", "#55296a", "#4c245f"

    def __init__(self, ink: str, *fills: str) -> None:
        self.ink = ink
        self.fills = fills


BASE_GROUND = {RED: Ground.RED, BLU: Ground.BLU}


_STOPS = {(True, True): "stunned", (True, False): "cannot move", (False, True): "cannot attack", (False, False): ""}


def states(piece: Piece) -> dict[str, str]:
    """Return the sign and the word for each thing that is so of a piece, the most urgent first."""
    known = (
        (piece.carrying, INTEL, "has the Intel"),
        (piece.charged, CHARGE, "shielded"),
        (piece.cloaked, CLOAK, "cloaked" if piece.seen_from else "disguised"),
        (piece.rooted or piece.jammed, STOPPED, _STOPS[piece.rooted, piece.jammed]),
        (piece.burning, FIRE, "burning"),
        (lasting_effects(piece), CHANGED, ""),
    )
    return {sign: word for is_so, sign, word in known if is_so}


def lasting_effects(piece: Piece) -> list[str]:
    """Word what cards have put on the piece, apart from what has a sign of its own."""
    told = []
    for rule, _ in piece.statuses:
        if rule.moment:
            told.append(f"{rule.moment.value}, {rule.words('it')}")
        elif isinstance(rule.effect, LastingEffect) and not isinstance(rule.effect, Shield | Hide | Hinder):
            told.append(rule.words("it"))
    return told
