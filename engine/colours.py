"""The shades of a team's colour, and whether two colours can be told apart. A colour is written #rrggbb."""

import colorsys
import math
from functools import lru_cache

Rgb = tuple[float, ...]  # linear light, from 0 to 1

# CIE lightness. A fill bears white text and stands out from the dark screen. It is never pale, because the verdicts'
# banners are, and a warning must not look like the order to punch.
FILL_LIGHTNESS = (33, 49)
TEXT_LIGHTNESS = (69, 88)
# By CIE76, in which about 2 can just be seen side by side.
LEAST_DISTANCE = 25
LEAST_DISTANCE_COLOUR_BLIND = 18
# Machado, Oliveira and Fernandes (2009), at full severity: protanopia, deuteranopia and tritanopia.
COLOUR_BLINDNESS = (
    ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.011820, 0.042940, 0.968881)),
    ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.303900)),
)
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # over the white of D65


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


@lru_cache
def shade(colour: str, lightness: tuple[int, int]) -> str:
    """Return the nearest colour of the same hue whose lightness is in that range, among 256 colours too."""
    hue, own, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in channels(colour)))

    def at(level: float) -> str:
        return "#" + bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, level, saturation)).hex()

    def outside(candidate: str) -> float:
        seen = [_lab(_linear(each))[0] for each in (candidate, _in_256(candidate))]
        return max(0, lightness[0] - min(seen), max(seen) - lightness[1])

    if not outside(colour):
        return colour
    levels = sorted((step / 100 for step in range(101)), key=lambda level: abs(level - own))
    return min(map(at, levels), key=outside)


def look_alike(first: str, second: str, *, colour_blind: bool) -> bool:
    """Whether they are too close on paper or as a screen's fill. `colour_blind` asks it of each of the three kinds."""
    fills = [shade(colour, FILL_LIGHTNESS) for colour in (first, second)]
    pairs = [[*map(_linear, pair)] for pair in ((first, second), fills, map(_in_256, fills))]
    seen = [[_apply(eye, colour) for colour in pair] for pair in pairs[:2] for eye in COLOUR_BLINDNESS]
    return _closest(pairs) < LEAST_DISTANCE or (colour_blind and _closest(seen) < LEAST_DISTANCE_COLOUR_BLIND)


def _closest(pairs: list[list[Rgb]]) -> float:
    return min(math.dist(*map(_lab, pair)) for pair in pairs)


def _in_256(colour: str) -> str:
    from rich.color import Color, ColorSystem

    return Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor().hex


def _linear(colour: str) -> Rgb:
    encoded = (channel / 255 for channel in channels(colour))
    return tuple(v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in encoded)


def _apply(matrix: tuple[Rgb, ...], rgb: Rgb) -> Rgb:
    return tuple(min(1, max(0, sum(weight * v for weight, v in zip(row, rgb, strict=True)))) for row in matrix)


def _lab(rgb: Rgb) -> Rgb:
    x, y, z = (math.cbrt(v) if v > 0.008856 else 7.787 * v + 16 / 116 for v in _apply(TO_XYZ, rgb))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
