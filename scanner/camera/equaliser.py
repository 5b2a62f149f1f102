"""Reads a version 1 code whose modules have run together.

As a modem does, it learns a filter that undoes this code's own blur: first from the modules that all codes share,
then from those that the filter reveals. zxing-cpp corrects and checks the result, so nothing here can invent a text.
"""

from scanner.camera import grid
from scanner.camera.libraries import read_modules
from scanner.camera.vision import Grey, Matrix, cv2, np

TAPS = 8  # the filter's width, in samples
ROUNDS = 3  # of aligning and learning
PASSES = 8  # of learning, in a round
BOLDNESS = 4.0  # how hard a faint module is pushed towards ink or paper
RIDGE = 3 * np.eye(TAPS * TAPS + 1, dtype=np.float32)  # keeps the filter from learning the noise

_LEARNT = np.s_[2:-2, 2:-2]
_SAMPLES = np.pad(np.arange(grid.SIDE**2).reshape(grid.SIDE, -1), (TAPS - grid.FINE) // 2, "edge")
_WINDOWS = np.lib.stride_tricks.sliding_window_view(_SAMPLES, (TAPS, TAPS))
_AROUND = _WINDOWS[:: grid.FINE, :: grid.FINE][_LEARNT].reshape(-1, TAPS * TAPS)


def read(frame: Grey, pose: Matrix) -> tuple[str | None, Matrix]:
    """The text if it can be had, and a better pose."""
    modules = _first_guess(grid.cut(frame, pose))
    for attempt in range(ROUNDS):
        if text := read_modules(modules):
            return text, pose
        # The fourth corner has no finder pattern. Only the data can say where it is.
        pose = grid.Pattern.of(modules).align(frame, pose, 2)
        patch = grid.cut(frame, pose)
        modules = _equalised(patch, modules if attempt else _first_guess(patch))
    return read_modules(modules), pose


def sharpened(frame: Grey, pose: Matrix) -> Matrix:
    """Return a first guess at each module, from its own surroundings alone."""
    return _first_guess(grid.cut(frame, pose))


def aligned(frame: Grey, pose: Matrix) -> Matrix:
    """Return a closer pose, by whatever modules show."""
    return grid.Pattern.of(sharpened(frame, pose)).align(frame, pose, 2)


def _first_guess(patch: Matrix) -> Matrix:
    sharp = patch - 0.6 * cv2.GaussianBlur(patch, (9, 9), 2.0)
    soft: Matrix = cv2.resize(sharp, (grid.SPAN, grid.SPAN), interpolation=cv2.INTER_AREA)
    return np.where(grid.FREE, np.tanh(soft * (1.5 / (soft[grid.FREE].std() + 1e-6))), grid.FIXED)


def _equalised(patch: Matrix, guess: Matrix) -> Matrix:
    """Each module from -1 to 1, by the filter that best gives `guess`, and then its own answer."""
    around = np.ones((len(_AROUND), len(RIDGE)), np.float32)
    around[:, :-1] = patch.ravel()[_AROUND]
    inverse = cv2.invert(around.T @ around + RIDGE, flags=cv2.DECOMP_CHOLESKY)[1]
    modules = guess.copy()
    learnt = modules[_LEARNT]
    for _ in range(PASSES):
        soft = around @ (inverse @ (learnt.ravel() @ around))
        np.copyto(learnt, np.tanh(BOLDNESS * soft).reshape(learnt.shape), where=grid.FREE[_LEARNT])
    return modules
