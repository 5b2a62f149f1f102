"""Whether the target beside a code has a hole in it.

The target is a chequered disc in a ring. A hole breaks the chequer whatever shows through it, and the ring shows that
nothing lies over it. Lengths are in millimetres from the target's centre.
"""

from functools import cache

from scanner.camera import grid
from scanner.camera.vision import Grey, Matrix, cv2, np

CODE_SIDE, CODE_TO_TARGET = 24, 31
DOTS = 2.5  # samples a millimetre
REACH = 9  # the paper just outside the ring is looked at too
ASTRAY = 4  # how far from where the code points the target may be found

# Matches are correlations with a whole target, and contrasts are shares of its contrast.
RING_MATCH, RING_CONTRAST = 0.75, 0.5  # at least, all the way round
WHOLE = 0.78  # the least match, wherever a hole could be
HOLE_MATCH, HOLE_CONTRAST = 0.7, 0.5  # at most
DARKER = 0.22
PALE_HOLE_CONTRAST = 0.2  # a gap that only brightens may be a small glint, so more is asked of it
GLINT = 0.1  # brighter than the paper by this share of the contrast
BLOTCHY = 0.12  # paper that varies by this share of the contrast has something lying on it
FAINTEST = 2  # between paper and ink, on the scale of grid.INKINESS

_HALF, _SLACK = round(REACH * DOTS), round(ASTRAY * DOTS)
_SIDE = 2 * _HALF + 1
_Y, _X = (np.mgrid[:_SIDE, :_SIDE].astype(np.float32) - _HALF) / np.float32(DOTS)
_RADIUS = np.hypot(_X, _Y)
_PRINT, _PAPER = _RADIUS < 7.8, (_RADIUS > 8) & (_RADIUS < REACH)


def _ink() -> Matrix:
    y, x = (np.mgrid[: 8 * _SIDE, : 8 * _SIDE] + 0.5 - 4 * _SIDE) / (8 * DOTS)
    radius = np.hypot(x, y)
    ink = (radius < 5) & ((x // 2.5 + y // 2.5) % 2 == 0) | (radius > 6) & (radius < 7)
    coarse: Matrix = ink.reshape(_SIDE, 8, _SIDE, 8).mean((1, 3), np.float32)
    return cv2.GaussianBlur(coarse, (0, 0), 0.45 * DOTS)


def _derivative(picture: Matrix, across: int, down: int) -> Matrix:
    return cv2.Sobel(picture, -1, across, down, ksize=7, scale=2.0 ** (across + down - 12))


_INK = _ink()
_SOUGHT = (_INK - cv2.GaussianBlur(_INK, (0, 0), 3)) * np.where(_RADIUS > 5, 1, 0.5).astype(np.float32)
_DY, _DX = np.gradient(_INK)
_MOVES = (_DX * _X, _DX * _Y, _DX, _DY * _X, _DY * _Y, _DY)
_BLUR = (*np.gradient(_DX), np.gradient(_DY)[0])
_SMEAR = tuple(_derivative(_INK, n, 4 - n) for n in range(5))
_CONTRAST = (_INK, _INK * _X, _INK * _Y, *_BLUR, *_SMEAR)  # uneven, and blurred any way
_LIGHT = (np.ones_like(_X), _X, _Y, _X * _X, _X * _Y, _Y * _Y)
# Any whole target, slightly misplaced, is a mix of these pictures.
_MODEL = np.array([picture[_PRINT] for picture in (*_MOVES, *_CONTRAST, *_LIGHT)], np.float32)
_PLANE = np.array(_LIGHT[:3])
_PAPER_FITTER = np.linalg.pinv(_PLANE[:, _PAPER].T)

_HOLES = [(x, y) for x in np.arange(-3, 3.1, 0.75) for y in np.arange(-3, 3.1, 0.75) if np.hypot(x, y) < 3.3]
_FROM_HOLE = np.array([np.hypot(_X - x, _Y - y)[_PRINT] for x, y in _HOLES])
_DISCS = (_FROM_HOLE < 2.6).astype(np.float32)
_SECTORS = np.array([((np.arctan2(_Y, _X) * 4 / np.pi // 1 % 8 == n) & (_RADIUS > 5.2))[_PRINT] for n in range(8)])


@cache
def _fitter(hole: int | None) -> Matrix:
    """What finds the mix of the model that is nearest to a picture, paying no heed to a hole."""
    heeded = _MODEL * (np.where(_RADIUS[_PRINT] > 5, 1, 0.3) if hole is None else _FROM_HOLE[hole] > 3.7)
    return np.linalg.solve(heeded @ _MODEL.T, heeded).astype(np.float32)


_BRIGHTNESS = -grid.INKINESS
_SCALE = grid.MODULES * grid.FINE / CODE_SIDE
_MIDDLE = (grid.SIDE - 1) / 2
_TO_CODE = np.array([[_SCALE, 0, _MIDDLE + CODE_TO_TARGET * _SCALE], [0, _SCALE, _MIDDLE], [0, 0, 1]])


def is_punched(frame: Grey, pose: Matrix) -> bool | None:
    """For the code at `pose`. None if its target is missing, covered or unclear."""
    hole = None
    view, seen = _align(frame, _find(frame, pose @ _TO_CODE), hole)
    match, contrast = _compare(seen, hole, _DISCS)
    for _ in range(2):  # a hole drags the fit towards itself, so fit again around it
        if match.min() > WHOLE or hole == contrast.argmin():
            break
        hole = int(contrast.argmin())
        view, seen = _align(frame, view, hole)
        match, contrast = _compare(seen, hole, _DISCS)
    sectors = _SECTORS if hole is None else _SECTORS & (_FROM_HOLE[hole] > 3.5)
    ring_match, ring_contrast = _compare(seen, hole, sectors.astype(np.float32))
    ink = -(_fitter(hole) @ seen[_PRINT])[len(_MOVES)]
    if ink < FAINTEST or ring_match.min() < RING_MATCH or ring_contrast.min() < RING_CONTRAST:
        return None
    if match.min() > WHOLE:
        return False
    if hole is None or match.min() > HOLE_MATCH or contrast.min() > HOLE_CONTRAST:
        return None
    above_paper = (seen - np.tensordot(_PAPER_FITTER @ seen[_PAPER], _PLANE, 1)) / ink
    if cv2.blur(above_paper, (3, 3))[_PAPER].std() > BLOTCHY:
        return None
    if _darkens(seen, hole, ink):  # which no glint does
        return True
    # A white table is lit as the card is. A lamp's reflection outshines the paper, by more than noise.
    shine = cv2.blur(above_paper, (5, 5))[_PRINT][_FROM_HOLE[hole] < 2].max() - above_paper[_PAPER].std() / 2
    return True if shine < GLINT and contrast.min() < PALE_HOLE_CONTRAST else None


def _darkens(seen: Matrix, hole: int, ink: float) -> bool:
    """Whether some of the hole is darker than a whole target would be there."""
    change = np.zeros_like(seen)
    change[_PRINT] = seen[_PRINT] - _fitter(hole) @ seen[_PRINT] @ _MODEL
    return bool(cv2.blur(change, (3, 3))[_PRINT][_DISCS[hole] > 0].min() < -DARKER * ink)


def _cut(frame: Grey, view: Matrix, half: int) -> Matrix:
    onto = view @ np.array([[1, 0, -half], [0, 1, -half], [0, 0, DOTS]])
    return cv2.LUT(cv2.warpPerspective(frame, onto, (2 * half + 1, 2 * half + 1), flags=grid.BACKWARDS), _BRIGHTNESS)


def _find(frame: Grey, view: Matrix) -> Matrix:
    around = grid.levelled(_cut(frame, view, _HALF + _SLACK))
    x, y = cv2.minMaxLoc(cv2.matchTemplate(around, _SOUGHT, cv2.TM_CCORR))[2]
    return view @ grid.shift((x - _SLACK) / DOTS, (y - _SLACK) / DOTS)


def _align(frame: Grey, view: Matrix, hole: int | None) -> tuple[Matrix, Matrix]:
    """A better view, and the target as it shows there."""
    seen = _cut(frame, view, _HALF)
    for _ in range(5):
        *moves, ink = (_fitter(hole) @ seen[_PRINT])[: len(_MOVES) + 1]
        if ink > -1:
            break
        step = np.array([*moves, 0, 0, 0]).reshape(3, 3) / (ink * DOTS)
        if (move := np.abs(step * [7, 7, 1]).max()) < 0.08:  # of the ring
            break
        view = view @ (np.eye(3) - step * min(1, 0.7 / move))
        seen = _cut(frame, view, _HALF)
    return view, seen


def _compare(seen: Matrix, hole: int | None, parts: Matrix) -> tuple[Matrix, Matrix]:
    """For each part, its correlation with a whole target, and its contrast as a share of that target's."""
    mix, light = _fitter(hole) @ seen[_PRINT], -len(_LIGHT)
    real, whole = seen[_PRINT] - mix[light:] @ _MODEL[light:], mix[:light] @ _MODEL[:light]
    sums = np.array([np.ones_like(real), real, whole, real * real, whole * whole, real * whole]) @ parts.T
    a, b, aa, bb, ab = sums[1:] / sums[0]
    aa, bb, ab = np.maximum(aa - a * a, 1e-3), np.maximum(bb - b * b, 1e-3), ab - a * b
    return ab / np.sqrt(aa * bb), ab / bb
