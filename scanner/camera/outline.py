"""A card's whole face in a frame, where the rest of the decoder looks only at its code. Lengths are in millimetres."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from scanner.camera import grid
from scanner.camera.vision import Grey, Matrix, cv2, np

CODE_SIDE = 24
CODE_TO_MIDDLE = 13.5, -26  # from the code's middle to the card's
WIDTH, HEIGHT = 62, 87
SLACK = 3  # of an edge, for sleeves, a tilted camera, and the border of a dark back on a dark cloth
ASTRAY = 28  # how far from the last card the next may lie
TURNS = range(-28, 29, 4)  # and by how many degrees it may be turned
FAINTEST_EDGE = 0.9  # levels a millimetre

_SIZE = WIDTH + 2 * ASTRAY + 12, HEIGHT + 2 * ASTRAY + 12


@dataclass(frozen=True)
class Footprint:
    """Where a card lies, in the frame's pixels. A code is too small to tell the perspective by, so there is none."""

    middle: complex
    right: complex  # a millimetre along its top edge
    down: complex

    @classmethod
    def of_code(cls, corners: Matrix) -> "Footprint":
        a, b, c, d = (complex(*corner) for corner in corners.tolist())
        right, down = (b - a + c - d) / (2 * CODE_SIDE), (d - a + c - b) / (2 * CODE_SIDE)
        return cls((a + b + c + d) / 4 + right * CODE_TO_MIDDLE[0] + down * CODE_TO_MIDDLE[1], right, down)

    @property
    def view(self) -> Matrix:
        """The map from millimetres off its middle to pixels."""
        columns = np.array([self.right, self.down, self.middle])
        return np.array([columns.real, columns.imag, [0, 0, 1]])

    def shifted(self, x: float, y: float) -> "Footprint":
        return Footprint(self.middle + self.right * x + self.down * y, self.right, self.down)

    def turned(self, degrees: float) -> "Footprint":
        turn = cmath.rect(1, math.radians(degrees))
        return Footprint(self.middle, self.right * turn, self.down * turn)

    def code_distance(self, other: "Footprint") -> float:
        """Between the codes' middles, which are known far better than the cards'."""
        off = (self.right - other.right) * CODE_TO_MIDDLE[0] + (self.down - other.down) * CODE_TO_MIDDLE[1]
        return abs(self.middle - other.middle - off) / (abs(self.right) + 1e-6)

    def distance(self, other: "Footprint") -> float:
        return abs(self.middle - other.middle) / (abs(self.right) + 1e-6)


@dataclass(frozen=True)
class SmallFrame:
    """A frame, shrunk."""

    small: Grey
    times: int

    def cut(self, place: Footprint, size: tuple[int, int]) -> Matrix:
        """Return the table around a place, square on, at a sample a millimetre."""
        shrink = np.diag([1 / self.times, 1 / self.times, 1]) @ grid.shift(*[(1 - self.times) / 2] * 2)
        onto = shrink @ place.view @ grid.shift((1 - size[0]) / 2, (1 - size[1]) / 2)
        patch = cv2.warpAffine(self.small, onto[:2], size, flags=grid.BACKWARDS, borderMode=cv2.BORDER_REPLICATE)
        return cv2.GaussianBlur(patch.astype(np.float32), (5, 5), 0.7)


def find_card(pictures: Sequence[SmallFrame], near: Footprint) -> tuple[Footprint, float]:
    """Return the likeliest outline of a card that all the pictures show, and how much of it they do, from 0 to 1."""
    patches = [picture.cut(near, _SIZE) for picture in pictures]
    middle = (_SIZE[0] - 1) / 2, (_SIZE[1] - 1) / 2
    best = near, 0.0
    for degrees in TURNS:
        turn = cv2.getRotationMatrix2D(middle, degrees, 1)
        turned = [cv2.warpAffine(patch, turn, _SIZE, borderMode=cv2.BORDER_REPLICATE) for patch in patches]
        _, most, _, (x, y) = cv2.minMaxLoc(_outlines(turned))
        if most > best[1]:
            back = grid.shift(-middle[0], -middle[1]) @ np.linalg.inv(np.vstack([turn, [0, 0, 1]]))
            view = near.view @ back @ grid.shift(middle[0] + x - ASTRAY, middle[1] + y - ASTRAY)
            right, down, centre = (complex(*column) for column in view[:2].T)
            best = Footprint(centre, right, down), most
    return best


def _outlines(patches: list[Matrix]) -> Matrix:
    """Score an upright card at each place. A hand hides one side, so the worst counts as much as all four."""
    upright = _lines(patches, HEIGHT)
    level = _lines([np.ascontiguousarray(patch.T) for patch in patches], WIDTH).T
    sides = [_around(upright, x, 0) for x in (-WIDTH, WIDTH)] + [_around(level, 0, y) for y in (-HEIGHT, HEIGHT)]
    return np.asarray(cv2.blur((np.min(sides, 0) + np.mean(sides, 0)) / 2, (3, 3)))


def _lines(patches: list[Matrix], side: int) -> Matrix:
    """Return, for each point, how much of an upright side through about there is an edge in all the patches."""
    edges: Matrix = np.ones(patches[0].shape, np.uint8)
    for patch in patches:
        # A line keeps its slope when it is smoothed along its length. Noise and print do not.
        across = np.abs(cv2.blur(cv2.Sobel(patch, -1, 1, 0, scale=1 / 8), (1, 7)))
        along = cv2.blur(np.abs(cv2.Sobel(patch, -1, 0, 1, scale=1 / 8)), (1, 7))
        soft = cv2.blur(across, (9, 1))  # a shadow's edge is wide
        edge = (across > FAINTEST_EDGE) & (across > 1.5 * along) & (across > 1.3 * soft)
        edges &= cv2.dilate(edge.view(np.uint8), np.ones((1, 2 * SLACK + 1), np.uint8))
    return cv2.blur(edges.astype(np.float32), (1, side - 8))


def _around(lines: Matrix, x: int, y: int) -> Matrix:
    """Return the values half this far from each place that the card's middle may have."""
    left, top = (_SIZE[0] + x) // 2 - ASTRAY, (_SIZE[1] + y) // 2 - ASTRAY
    return lines[top : top + 2 * ASTRAY + 1, left : left + 2 * ASTRAY + 1]
