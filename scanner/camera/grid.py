"""Fits the grid of a version 1 code to a frame.

It matches the whole symbol, where a general decoder needs three crisp finder patterns. A *pose* maps the samples of a
square-on *patch* to the frame's pixels.
"""

import math

from scanner.camera.vision import Grey, Matrix, cv2, np

MODULES = 21
MARGIN = 3  # modules of the quiet zone that a patch takes in
FINE = 2  # samples a module
SPAN = MODULES + 2 * MARGIN
SIDE = SPAN * FINE
SYMBOL = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP

WINDOW = 9  # samples over which light is taken to be even
WORTH_FITTING = 0.18  # likenesses, from -1 to 1
RIGHT_WAY_UP = 0.75

_OUTLINE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * MODULES * FINE + MARGIN * FINE - 0.5
_Y, _X = (np.mgrid[:SIDE, :SIDE].reshape(2, -1).astype(np.float32) - (SIDE - 1) / 2) / SIDE
_TO_UNIT = np.array([[1, 0, -(SIDE - 1) / 2], [0, 1, -(SIDE - 1) / 2], [0, 0, SIDE]]) / SIDE
_FROM_UNIT = np.linalg.inv(_TO_UNIT)
_STEADY = np.eye(9, dtype=np.float32)  # so that a blank patch is a pattern too
# Glare shrinks every level's distance from white by one factor. On this scale it only adds.
INKINESS = 100 * np.log(275 - np.arange(256, dtype=np.float32))

# For each module, how many steps it is from the middle of the nearest finder pattern.
RINGS = np.min(
    [np.abs(np.mgrid[:SPAN, :SPAN].T - MARGIN - middle).max(2) for middle in ((3, 3), (3, 17), (17, 3))], axis=0
)


def _fixed_modules() -> Matrix:
    """1 for ink, -1 for paper, and 0 where codes differ."""
    modules = np.full((SPAN, SPAN), -1, np.float32)
    modules[SYMBOL] = 0
    modules[SYMBOL][6, :] = modules[SYMBOL][:, 6] = 1 - 2 * (np.arange(MODULES) % 2)
    modules[RINGS <= 4] = -1
    modules[np.isin(RINGS, (0, 1, 3))] = 1
    return modules


def sampled(modules: Matrix) -> Matrix:
    return modules.repeat(FINE, 0).repeat(FINE, 1)


FIXED = _fixed_modules()
FREE = FIXED == 0


def levelled(picture: Matrix) -> Matrix:
    """Return the picture with its light and contrast made even."""
    detail = picture - cv2.blur(picture, (WINDOW, WINDOW), borderType=cv2.BORDER_REFLECT)
    power = cv2.blur(detail * detail, (WINDOW, WINDOW), borderType=cv2.BORDER_REFLECT)
    even: Matrix = detail / np.sqrt(power + 1e-3)
    return even


def shift(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def pose_of(corners: Matrix) -> Matrix:
    return cv2.getPerspectiveTransform(_OUTLINE, np.asarray(corners, np.float32))


def corners_of(pose: Matrix) -> Matrix:
    corners: Matrix = cv2.perspectiveTransform(_OUTLINE[None], pose)[0]
    return corners


def square_on(frame: Grey, pose: Matrix, side: int = SIDE) -> Grey:
    return cv2.warpPerspective(frame, pose, (side, side), flags=BACKWARDS, borderMode=cv2.BORDER_REPLICATE)


def cut(frame: Grey, pose: Matrix, side: int = SIDE) -> Matrix:
    """The patch: levelled, with ink high."""
    return levelled(cv2.LUT(square_on(frame, pose, side), INKINESS))


class Pattern:
    """A patch to align a pose with, by inverse compositional Gauss-Newton steps."""

    def __init__(self, picture: Matrix) -> None:
        self.picture = picture
        dx, dy = (cv2.Sobel(picture, -1, x, 1 - x, ksize=1, scale=SIDE / 2).ravel() for x in (1, 0))
        out = -(dx * _X + dy * _Y)
        basis = np.array([dx * _X, dx * _Y, dx, dy * _X, dy * _Y, dy, out * _X, out * _Y, picture.ravel()])
        self._solver = np.linalg.inv(basis @ basis.T + _STEADY) @ basis

    @classmethod
    def of(cls, modules: Matrix, blur: float = 1.1) -> "Pattern":
        return cls(levelled(cv2.GaussianBlur(sampled(modules), (7, 7), blur)))

    def align(self, frame: Grey, pose: Matrix, steps: int) -> Matrix:
        for _ in range(steps):
            step = self._solver @ cut(frame, pose).ravel()
            if step[8] < 0.1:  # it looks nothing like the picture
                break
            step /= step[8]
            step[8] = 0
            pose = pose @ _FROM_UNIT @ (np.eye(3) - step.reshape(3, 3)) @ _TO_UNIT
            if np.abs(step[:6]).max() < 0.006:
                break
        return pose


_ROUGH, _ANY_CODE = Pattern.of(FIXED, blur=1.8), Pattern.of(FIXED)
_AT_FINDERS, _AT_DATA = sampled(RINGS <= 3), sampled(FREE & (RINGS > 5))
_FINDERS = _ANY_CODE.picture[_AT_FINDERS]
_ROUGH_FINDERS = _ROUGH.picture[_AT_FINDERS] - _ROUGH.picture[_AT_FINDERS].mean()
_ROUGH_FINDERS /= np.linalg.norm(_ROUGH_FINDERS)
_TURNED_FINDERS = np.array([np.rot90(np.arange(SIDE**2).reshape(SIDE, -1), turn)[_AT_FINDERS] for turn in range(4)])


def correlation(one: Matrix, other: Matrix) -> float:
    """0 if either is blank."""
    count, a, b = len(one), float(one.sum()), float(other.sum())
    spreads = (float(one @ one) - a * a / count) * (float(other @ other) - b * b / count)
    return (float(one @ other) - a * b / count) / math.sqrt(max(spreads, 1))


def _turned_likenesses(patch: Matrix) -> Matrix:
    """Return how well it roughly shows three finder patterns, after each of four quarter turns."""
    seen = patch.ravel()[_TURNED_FINDERS]
    likenesses: Matrix = seen @ _ROUGH_FINDERS / np.sqrt((seen * seen).sum(1) - seen.sum(1) ** 2 / seen.shape[1] + 1e-3)
    return likenesses


def likeness(patch: Matrix) -> float:
    """How well it shows three finder patterns."""
    return correlation(patch[_AT_FINDERS], _FINDERS)


def sameness(patch: Matrix, other: Matrix) -> float:
    """How alike their data is: near 1 for two looks at one code, and near 0.2 for two codes."""
    return correlation(patch[_AT_DATA], other[_AT_DATA])


def repetition(frame: Grey, corners: Matrix) -> float:
    """How well the symbol's picture fits again a little way off: a form's bubbles repeat, and a code does not."""
    twist = (corners[0] - corners[1] + corners[2] - corners[3]) / 4  # a wrong fit's perspective would hide the repeats
    pose = pose_of(corners - twist * np.array([[1], [-1], [1], [-1]]))
    edge, reach, own = MARGIN * FINE, 17 * FINE, 4 * FINE
    around = cut(frame, pose @ shift(edge - reach, edge - reach), MODULES * FINE + 2 * reach)
    fits = cv2.matchTemplate(around, around[reach:-reach, reach:-reach], cv2.TM_CCOEFF_NORMED)
    fits[reach - own : reach + own + 1, reach - own : reach + own + 1] = 0
    return float(fits.max())


def slid(pose: Matrix, patch: Matrix, earlier: Matrix) -> Matrix:
    """The pose of `patch`, moved by up to three modules to where it shows what an earlier patch did."""
    edge = MARGIN * FINE
    x, y = cv2.minMaxLoc(cv2.matchTemplate(patch, earlier[edge:-edge, edge:-edge], cv2.TM_CCORR))[3]
    moved: Matrix = pose @ shift(x - edge, y - edge)
    return moved


def settle(frame: Grey, pose: Matrix) -> Matrix:
    """The pose, from one that is up to about a module out."""
    return _ANY_CODE.align(frame, _ROUGH.align(frame, pose, 2), 6)


def fit(frame: Grey, corners: Matrix) -> tuple[Matrix, float]:
    """The pose of the code with roughly these corners, whichever way up it lies, and its likeness."""
    best = pose_of(corners), -1.0
    turns = sorted(zip(_turned_likenesses(cut(frame, best[0])).tolist(), range(4), strict=True), reverse=True)
    for rough, turn in turns[:3]:
        if rough < WORTH_FITTING or best[1] > RIGHT_WAY_UP:
            break
        pose = settle(frame, pose_of(np.roll(corners, -turn, 0)))
        if (score := likeness(cut(frame, pose))) > best[1]:
            best = pose, score
    return best
