"""Undoes a lens's blur on one of our symbols.

More than half of the modules are known beforehand. They say how wide the blur is and how dark the ink, and their
share of the picture is taken away. The rest are the least-squares answer to what is left.
"""

from functools import cache

from scanner.camera import grid
from scanner.camera.symbols import SHARED
from scanner.camera.vision import Grey, Matrix, cv2, np

BLURS = (0.3, 0.45, 0.6, 0.75, 0.9, 1.05, 1.25)  # standard deviations, in modules
LEAST_NOISE = 0.001  # a variance, where ink and paper are 2 apart; no lens is quite as it is modelled
BOLDNESS = 0.7  # how hard a faint module is pushed towards ink or paper

_USED = np.s_[1:-1, 1:-1]  # the card's edge may blur into the outermost modules
_FREE = SHARED == 0
_LIGHT = np.array([np.ones(_FREE[_USED].shape), *np.indices(_FREE[_USED].shape)], np.float32).reshape(3, -1).T


def _spread(blur: float) -> Matrix:
    """Return how much of each module in a line falls on each of the others."""
    apart = np.arange(grid.SPAN)[:, None] - np.arange(grid.SPAN)
    share: Matrix = np.exp(-((apart[..., None] + np.linspace(-0.6, 0.6, 7)) ** 2) / (2 * blur**2)).sum(2)
    return np.asarray(share[1:-1] / share[grid.SPAN // 2].sum(), np.float32)


def _unlit(pictures: Matrix, light: Matrix) -> Matrix:
    """Take away whatever a slope of the light could explain. `light` has orthonormal columns."""
    rest: Matrix = pictures - light @ (light.T @ pictures)
    return rest


_KNOWN = np.array([(_spread(blur) @ (SHARED + 1) @ _spread(blur).T).ravel() for blur in BLURS]).T
_SURE = (cv2.dilate(_FREE.astype(np.uint8), np.ones((3, 3), np.uint8)) == 0)[_USED].ravel()  # away from the data
_ALL_LIGHT, _SURE_LIGHT = np.linalg.qr(_LIGHT)[0], np.linalg.qr(_LIGHT[_SURE])[0]
_SURE_KNOWN = _unlit(_KNOWN[_SURE], _SURE_LIGHT)
_SURE_POWER = (_SURE_KNOWN**2).sum(0)


@cache
def _modes(blur: int) -> tuple[Matrix, Matrix, Matrix]:
    """Return the mixes of free modules that the blur keeps apart, the picture of each, and that picture's power."""
    spread = _spread(BLURS[blur])
    pictures = _unlit(np.kron(spread, spread)[:, _FREE.ravel()], _ALL_LIGHT)
    power, mixes = np.linalg.eigh(pictures.T @ pictures)
    return mixes, np.ascontiguousarray((pictures @ mixes).T), power


def modules(frame: Grey, pose: Matrix) -> Matrix:
    """Return each module, from -1 for paper to 1 for ink."""
    patch = grid.square_on(frame, pose).astype(np.float32)
    seen = -cv2.resize(patch, (grid.SPAN, grid.SPAN), interpolation=cv2.INTER_AREA)[_USED].ravel()
    sure = _unlit(seen[_SURE], _SURE_LIGHT)
    overlaps = sure @ _SURE_KNOWN
    blur = int((overlaps * overlaps / _SURE_POWER).argmax())
    ink = max(overlaps[blur] / _SURE_POWER[blur], 0.1)
    noise = max(0, sure @ sure - ink * overlaps[blur]) / len(sure) / ink**2 + LEAST_NOISE
    mixes, pictures, power = _modes(blur)
    free = mixes @ (pictures @ (seen / ink - _KNOWN[:, blur]) / (power + noise))
    result = SHARED.copy()
    result[_FREE] = np.tanh(free * (BOLDNESS / (np.abs(free).mean() + 1e-6)))
    return result
