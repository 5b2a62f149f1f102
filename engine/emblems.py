"""The emblems that a team can have. Each is a drawing for paper and the TV, and a sign for the terminal."""

from enum import StrEnum, auto


class Emblem(StrEnum):
    SHIELD = auto()
    MASK = auto()
    SKULL = auto()
    SHURIKEN = auto()
    SWORD = auto()
    CROWN = auto()
    CAT = auto()
    PAW = auto()
    ROBOT = auto()
    MOON = auto()
    BOLT = auto()
    HEART = auto()
    GEM = auto()
    NOTE = auto()

    @property
    def sign(self) -> str:
        """The nearest shape that Windows 10's console has."""
        return _SHAPES[self][0]

    @property
    def path(self) -> str:
        """An SVG path on a square of 100, to be filled by the even-odd rule."""
        return _SHAPES[self][1]


def _oval(x: int, y: int, across: int, down: int) -> str:
    return f"M{x - across} {y}a{across} {down} 0 1 0 {2 * across} 0a{across} {down} 0 1 0 {-2 * across} 0Z"


_SHAPES = {
    Emblem.SHIELD: (
        "☼",
        "M50 4 90 16V50C90 74 72 89 50 97 28 89 10 74 10 50V16Z"
        "M50 20 58 40 79 41 63 55 68 76 50 64 32 76 37 55 21 41 42 40Z",
    ),
    Emblem.MASK: (
        "▼",
        "M8 3 32 26Q50 19 68 26L92 3Q98 36 85 56 76 84 50 98 24 84 15 56 2 36 8 3Z"
        "M22 42 45 55 30 61ZM78 42 55 55 70 61ZM34 72 50 77 66 72 50 87Z",
    ),
    Emblem.SKULL: (
        "☻",
        "M50 4C76 4 91 21 91 44 91 60 84 69 73 73V95H62V83H56V95H44V83H38V95H27V73C16 69 9 60 9 44 9 21 24 4 50 4Z"
        + _oval(32, 46, 11, 12)
        + _oval(68, 46, 11, 12)
        + "M50 58 57 72H43Z",
    ),
    Emblem.SHURIKEN: ("¤", "M6 6 50 28 94 6 72 50 94 94 50 72 6 94 28 50Z" + _oval(50, 50, 10, 10)),
    Emblem.SWORD: ("†", "M50 1 62 16V62H80V73H56V87H61V98H39V87H44V73H20V62H38V16ZM48 20V60H52V20Z"),
    Emblem.CROWN: ("♠", "M3 22 29 46 50 10 71 46 97 22 86 74H14ZM14 80H86V92H14Z"),
    Emblem.CAT: (
        "▲",
        "M10 4 36 24Q50 20 64 24L90 4 92 52Q92 94 50 94T8 52Z"
        "M20 50Q34 42 42 58 26 62 20 50ZM80 50Q66 42 58 58 74 62 80 50ZM42 70H58L50 80Z",
    ),
    Emblem.PAW: (
        "♣",
        "M50 48Q62 48 70 62 84 74 80 86 76 96 62 93 50 89 38 93 24 96 20 86 16 74 30 62 38 48 50 48Z"
        + _oval(13, 46, 10, 14)
        + _oval(36, 22, 11, 16)
        + _oval(64, 22, 11, 16)
        + _oval(87, 46, 10, 14),
    ),
    Emblem.ROBOT: (
        "■",
        "M42 3H58V15H54V26H86V46H97V72H86V94H14V72H3V46H14V26H46V15H42ZM30 72H70V82H30Z"
        + _oval(34, 50, 9, 9)
        + _oval(66, 50, 9, 9),
    ),
    Emblem.MOON: ("○", "M48 4A46 46 0 1 0 95 62 38 38 0 0 1 48 4Z"),
    Emblem.BOLT: ("►", "M44 2H78L58 38H86L30 98 42 56H16Z"),
    Emblem.HEART: ("♥", "M50 94C20 70 4 54 4 33 4 6 40 0 50 26 60 0 96 6 96 33 96 54 80 70 50 94Z"),
    Emblem.GEM: ("♦", "M24 12H76L97 36H3ZM3 42H30L44 88ZM36 42H64L50 92ZM70 42H97L56 88Z"),
    Emblem.NOTE: (
        "♪",
        "M32 14 90 3V72C90 92 56 94 56 77 56 66 70 61 80 64V28L42 35V82C42 102 8 102 8 87 8 76 22 71 32 74Z",
    ),
}
