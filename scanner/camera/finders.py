"""Where codes may be that have no clear outline, as under a thumb or another card: one finder pattern is enough.

A finder pattern gives a code's size and slant. The modules that all our symbols share then say which corner it is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scanner.camera import grid, locate
from scanner.camera.symbols import SHARED
from scanner.camera.vision import Grey, Matrix, cv2, np

STEP = 1.4  # one search covers modules whose sizes differ by this factor
SIZES = tuple(2.2 * STEP**n for n in range(6))  # pixels a module
SMALLEST = 1.6  # pixels a module, below which a finder pattern is a blot
DOTS = 2  # pixels a module, in the picture that is searched
FAINTEST = 3  # levels by which the pale ring outshines the middle
MOST_SPOTS = 250  # a finder pattern gives one or two
ROUGHLY, CLOSELY = 0.55, 0.8  # correlations with a finder pattern, before and after it is aligned
WORTH_READING, SURELY_A_CODE = 0.2, 0.28  # correlations with the modules that all our symbols share

_REACH = 4.25  # modules from a finder pattern's middle to its last sample
_Y, _X = np.mgrid[-_REACH:_REACH:18j, -_REACH:_REACH:18j].reshape(2, -1).astype(np.float32)
_POINTS = np.array([_X, _Y, np.ones_like(_X)])
_EDGE = 9  # pixels at the picture's edge in which no finder pattern fits


def _drawn(x: Matrix, y: Matrix) -> Matrix:
    """Return a slightly blurred finder pattern at these points, with ink high."""
    edges = ((1.5, 1), (2.5, -1), (3.5, 1))
    squares = (sign / (1 + np.exp(4.5 * (np.abs([x, y]) - edge))).prod(0) for edge, sign in edges)
    return np.asarray(sum(squares), np.float32)


def _standard(rows: Matrix) -> Matrix:
    centred = rows - rows.mean(-1, keepdims=True)
    standard: Matrix = centred / (np.sqrt((centred * centred).sum(-1, keepdims=True)) + np.float32(1e-3))
    return standard


def _turn(degrees: float, scale: float) -> Matrix:
    return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, scale), [0, 0, 1]]).astype(np.float32)


_TURNS = np.array([_turn(degrees, scale) for degrees in range(0, 90, 15) for scale in (0.84, 0.92, 1, 1.09, 1.19)])
_TURNED = _standard(np.array([_drawn(*(np.linalg.inv(turn) @ _POINTS)[:2]) for turn in _TURNS]))
_UPRIGHT = _drawn(_X, _Y)
_DX, _DY = ((_drawn(_X + x, _Y + y) - _drawn(_X - x, _Y - y)) / 0.1 for x, y in ((0.05, 0), (0, 0.05)))
_SOLVER = np.linalg.pinv([_DX * _X, _DX * _Y, _DX, _DY * _X, _DY * _Y, _DY, _UPRIGHT, *_POINTS]).astype(np.float32)

# A finder pattern is any of three corners of a code that lies any of four ways. Each maps a patch into a wider one.
_WIDE = 2 * (grid.SIDE - (grid.MARGIN * 2 + 7))
_FROM_WIDE = np.diag([1 / grid.FINE, 1 / grid.FINE, 1]) @ grid.shift(-(_WIDE - 1) / 2, -(_WIDE - 1) / 2)
_MIDDLES = (np.array([(3.5, 3.5), (17.5, 3.5), (3.5, 17.5)]) + grid.MARGIN) * grid.FINE - 0.5
_WAYS = [
    grid.shift((_WIDE - 1) / 2, (_WIDE - 1) / 2) @ _turn(degrees, 1) @ grid.shift(-x, -y)
    for degrees in range(0, 360, 90)
    for x, y in _MIDDLES
]
_SYMBOL = grid.Pattern.of(SHARED, blur=1.5).picture
_SYMBOLS = _standard(np.array([cv2.warpPerspective(_SYMBOL, way, (_WIDE, _WIDE)).ravel() for way in _WAYS]))


@dataclass(frozen=True)
class Finder:
    """One of the three square patterns at a code's corners."""

    view: Matrix  # maps modules from its middle to the frame's pixels

    @property
    def middle(self) -> tuple[float, float]:
        return float(self.view[0, 2]), float(self.view[1, 2])

    def code(self, frame: Grey) -> tuple[Matrix, float]:
        """Return the pose of the code that it most likely belongs to, and how like a code that place is."""
        wide = self.view @ _FROM_WIDE
        likenesses = _SYMBOLS @ grid.cut(frame, wide, _WIDE).ravel() / grid.SIDE
        return wide @ _WAYS[int(likenesses.argmax())], float(likenesses.max())


def sizes(modules: Sequence[float], done: Sequence[float] = ()) -> list[float]:
    """Return the sizes of module to search for, given those of the codes found so far and the searches done."""

    def is_done(module: float) -> bool:
        return any(abs(math.log(module / size)) < 0.6 * math.log(STEP) for size in done)

    if len(modules) < locate.SPREAD:
        return [size for size in SIZES if size not in done]
    if not (left := [module for module in modules if module > SMALLEST and not is_done(module)]):
        return []
    least, most = min(left), max(left)
    searches = max(1, math.ceil(math.log(most / least, STEP)))
    return [least * (most / least) ** ((n + 0.5) / searches) for n in range(searches)]


def find(frame: Grey, module: float, taken: Sequence[Matrix]) -> list[Finder]:
    """Return the finder patterns outside the `taken` corners whose modules are about this many pixels."""
    small, times = locate.shrunk(frame, round(frame.size * (2 * DOTS / module) ** 2))
    scale = DOTS * times / module
    if min(small.shape) * scale < 4 * _EDGE:
        return []
    small = cv2.resize(small, None, fx=scale, fy=scale)
    size = times / scale
    to_frame = np.array([[size, 0, (size - 1) / 2], [0, size, (size - 1) / 2], [0, 0, 1]])
    return [Finder(to_frame @ view) for view in _aligned(small, _spots(small, [corners / size for corners in taken]))]


def _spots(picture: Grey, taken: Sequence[Matrix]) -> Matrix:
    """Return the points that are dark, with a paler ring round them and a darker one round that, the clearest first."""
    height, width = picture.shape

    def at(source: Grey, radius: float, eighth: int) -> Grey:
        x, y = (_EDGE + round(radius * DOTS * way(eighth * math.pi / 4)) for way in (math.cos, math.sin))
        return source[y : y + height - 2 * _EDGE, x : x + width - 2 * _EDGE]

    three = np.ones((3, 3), np.uint8)
    palest, darkest = cv2.dilate(picture, three), cv2.erode(picture, three)
    ring, rim = at(palest, 2.2, 0).copy(), at(darkest, 3.3, 0).copy()
    for eighth in range(1, 8):
        cv2.min(ring, at(palest, 2.2, eighth), ring)
        cv2.max(rim, at(darkest, 3.3, eighth), rim)
    clearness = cv2.subtract(ring, cv2.max(rim, at(palest, 0, 0), rim), ring)
    for corners in taken:
        cv2.fillConvexPoly(clearness, np.round(corners - _EDGE).astype(np.int32), 0)
    peaks = clearness >= cv2.dilate(clearness, np.ones((5, 5), np.uint8), rim)
    places = np.flatnonzero(peaks & (clearness >= FAINTEST))
    places = places[np.argsort(255 - clearness.ravel()[places], kind="stable")[:MOST_SPOTS]]
    return np.array(np.unravel_index(places, clearness.shape)[::-1]).T + _EDGE


def _aligned(picture: Grey, spots: Matrix) -> Matrix:
    """Return a map from modules to pixels for each spot that is a finder pattern, the best first."""
    views = np.tile(np.diag(np.array([DOTS, DOTS, 1], np.float32)), (len(spots), 1, 1))
    views[:, :2, 2] = spots
    matches = _sampled(picture, views) @ _TURNED.T
    views = (views @ _TURNS[matches.argmax(1)])[matches.max(1) > ROUGHLY]
    for _ in range(4):
        mix = _sampled(picture, views) @ _SOLVER
        views[:, :2] -= views[:, :2, :2] @ (mix[:, :6] / np.maximum(mix[:, 6:7], 0.03)).reshape(-1, 2, 3)
    match = _sampled(picture, views) @ _standard(_UPRIGHT)
    best: Matrix = views[np.argsort(-match)[: np.count_nonzero(match > CLOSELY)]]
    return best


def _sampled(picture: Grey, views: Matrix) -> Matrix:
    if not len(views):
        return np.zeros((0, len(_X)), np.float32)
    samples = cv2.remap(picture, views[:, 0] @ _POINTS, views[:, 1] @ _POINTS, cv2.INTER_LINEAR)
    return _standard(-samples.astype(np.float32))
