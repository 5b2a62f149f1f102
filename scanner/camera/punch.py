"""Whether the target beside a code looks used: it has a hole in it, or a pen's or a stamp's mark on it.

The target is a chequered disc in a ring. It is compared with a whole one, drawn as this camera would show it. Ink only
darkens, and a hole breaks the chequer whatever shows through it. A thumb or another card changes it too, but has to
come in from outside, over an arc of the ring, so only the part beyond is judged.
Lengths are in millimetres from the target's centre.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto

from scanner.camera import grid
from scanner.camera.outline import CODE_SIDE
from scanner.camera.vision import Grey, Matrix, cv2, np

CODE_TO_TARGET = 31
DOTS = 2.5  # samples a millimetre
REACH = 9.2  # the paper just outside the ring is looked at too
ASTRAY = 4  # how far from where the code points the target may be found
FITS = 6

# Shades are shares of the contrast between paper and ink.
OUTLIER = 0.15  # a place that is this far from a whole target has little say in the fit
DARKER, FAINT_MARK = 0.17, 0.1  # a mark's least shade, and where something else is amiss too
NOISE = 2.5  # times the usual misfit, that a mark must exceed besides
NO_TARGET = 0.3  # the usual misfit. A target's is a third of this, even with a hole or a mark
NOT_PAPER = 0.25
NO_RING = 0.45  # of the ring's usual depth
PALE_RING = 0.3  # neither a hole nor ink makes it paler
RING_MISFIT = 0.105  # beyond a cover. More means that the cover has dragged the fit

# Of 48 rays from the centre, those in a row that miss the ring or the paper.
COVER_RAYS = 4  # fewer are a stroke or a rubbed spot
GRAZING_RAYS = 7  # in all. A cover or a dark template that spoils no more may leave the whole target in view
HALF_COVERED_RAYS = 13  # one this wide may reach the centre, and each ray more or less makes half a millimetre
CLEAR_TO = 3  # past the centre, under the narrowest
GAP_RAYS = 5  # a card's own print may pass for ring and paper on fewer

WHOLE = 0.78  # the least correlation with a whole target, wherever a hole could be
BROKEN = 0.6  # a correlation that no smear brings a whole target down to
HOLE = 3.0  # its radius
PALE_HOLE = 0.17  # the most that is left of the ink where it lies
FLAT = 0.2  # of the chequer's contrast
GLINT = 0.235  # brighter than the paper by this much, if it is as large as a hole
SMALL_GLINT = 0.4  # blur dims a smaller one, so the ink that it leaves counts towards that, at this rate
FAINTEST = 2  # between paper and ink, on the scale of grid.INKINESS

_HALF, _SLACK = round(REACH * DOTS), round(ASTRAY * DOTS)
_SIDE = 2 * _HALF + 1
_Y, _X = (np.mgrid[:_SIDE, :_SIDE].astype(np.float32) - _HALF) / np.float32(DOTS)
_RADIUS = np.hypot(_X, _Y)
_PRINT, _INSIDE = _RADIUS < 8.5, _RADIUS < 6.3


def _ink() -> Matrix:
    y, x = (np.mgrid[: 8 * _SIDE, : 8 * _SIDE] + 0.5 - 4 * _SIDE) / (8 * DOTS)
    radius = np.hypot(x, y)
    ink = (radius < 5) & ((x // 2.5 + y // 2.5) % 2 == 0) | (radius > 6) & (radius < 7)
    coarse: Matrix = ink.reshape(_SIDE, 8, _SIDE, 8).mean((1, 3), np.float32)
    return cv2.GaussianBlur(coarse, (0, 0), 0.45 * DOTS)


def _derivative(picture: Matrix, across: int, down: int) -> Matrix:
    return cv2.Sobel(picture, -1, across, down, ksize=7, scale=2.0 ** (across + down - 12))


_INK = _ink()
_WHITE = _INSIDE & (_INK < 0.35), _PRINT & (_RADIUS > 7.2)  # where a mark can show, inside the ring and outside
_SOUGHT = (_INK - cv2.GaussianBlur(_INK, (0, 0), 3)) * np.where(_RADIUS > 5, 1, 0.5).astype(np.float32)
_DY, _DX = np.gradient(_INK)
_MOVES = (_DX * _X, _DX * _Y, _DX, _DY * _X, _DY * _Y, _DY)
_BLUR = (*np.gradient(_DX), np.gradient(_DY)[0], *(_derivative(_INK, n, 4 - n) for n in range(5)))
_SPREAD = _INK * (1 - _INK)  # an inkjet fattens every edge, and overexposure thins it
_CONTRAST = (_INK, _INK * _X, _INK * _Y, _SPREAD, *_BLUR)
_LIGHT = (np.ones_like(_X), _X, _Y)
# Any whole target, slightly misplaced, is a mix of these pictures.
_MODEL = np.array([picture.ravel() for picture in (*_MOVES, *_CONTRAST, *_LIGHT)], np.float32)
_FIRST_WEIGHTS = (_PRINT * np.where(_RADIUS > 5, 1, 0.3)).astype(np.float32)
_STEADY = 1e-4 * np.eye(len(_MODEL))

_STEPS = np.arange(-3, 3.1, 0.75)
_HOLES = np.array([(x, y) for x in _STEPS for y in _STEPS if np.hypot(x, y) < 3.3])
_FROM_HOLE = np.array([np.hypot(_X - x, _Y - y)[_INSIDE] for x, y in _HOLES])
_DISCS = (_FROM_HOLE < 2.6).astype(np.float32)
_ANGLES = np.arange(48) * np.pi / 24


def _rays(*radii: float) -> tuple[Matrix, Matrix]:
    """Return the rows and columns of the samples at these radii, on 48 rays."""
    rows, columns = (_HALF + np.round(way(_ANGLES[:, None]) * radii * DOTS).astype(int) for way in (np.sin, np.cos))
    return rows, columns


_ON_RING, _ON_PAPER = _rays(6.1, 6.5, 6.9), _rays(8, 8.4, 8.8, 9.2)
_BEYOND_CARD = np.array(
    [[(19, -5), (19, 10), (19, 23), (0, 23), (-15, 23)]], np.float32
)  # past its right edge and its foot

_BRIGHTNESS = -grid.INKINESS
_SCALE = grid.MODULES * grid.FINE / CODE_SIDE
_MIDDLE = (grid.SIDE - 1) / 2
_TO_CODE = np.array([[_SCALE, 0, _MIDDLE + CODE_TO_TARGET * _SCALE], [0, _SCALE, _MIDDLE], [0, 0, 1]])


@dataclass(frozen=True)
class _Fit:
    """A target as it was seen and as a whole one would be, both from 0 for paper to 1 for ink."""

    view: Matrix  # maps millimetres to the frame's pixels
    seen: Matrix
    whole: Matrix
    paper: float  # brightnesses
    ink: float


class TargetSeen(Enum):
    """What one frame shows of a target."""

    WHOLE = auto()
    UNCLEAR = auto()  # or missing, or covered
    USED = auto()
    PLAINLY_USED = auto()  # no shadow, smear or passing finger could look like this

    @property
    def punched(self) -> bool | None:
        return None if self is TargetSeen.UNCLEAR else self is not TargetSeen.WHOLE


def examine(frame: Grey, pose: Matrix) -> TargetSeen:
    """Judge the target of the code at `pose`."""
    fit = _fitted(frame, _find(frame, pose @ _TO_CODE))
    if fit is None or _is_other_print(fit):
        return TargetSeen.UNCLEAR
    amiss, (match, contrast), shade = _amiss(fit), _compare(fit), _mark_shade(fit)
    rays, way = _longest_arc(amiss | _dark_rim(fit))
    intact = match.min() > WHOLE
    if rays >= COVER_RAYS:
        if _is_used_beyond_cover(fit, rays, way, match):
            return TargetSeen.USED
        grazed = np.count_nonzero(amiss) <= GRAZING_RAYS
        return TargetSeen.WHOLE if grazed and intact and shade <= DARKER else TargetSeen.UNCLEAR
    if amiss.mean() > 1 / 3:
        return TargetSeen.UNCLEAR
    # No glint darkens. A poor picture makes a mark faint, so less is asked where the chequer is broken too.
    if shade <= (DARKER if intact else FAINT_MARK):
        if intact:
            return TargetSeen.WHOLE
        if not _is_wiped_out(frame, fit, contrast):
            return TargetSeen.UNCLEAR
    return TargetSeen.PLAINLY_USED if shade > 2 * DARKER or match.min() < BROKEN else TargetSeen.USED


def _is_used_beyond_cover(fit: _Fit, rays: int, way: complex, match: Matrix) -> bool:
    """Judge only what a thumb or a card's corner cannot reach, if it comes in this way over so many rays."""
    reach = min(CLEAR_TO, (HALF_COVERED_RAYS - rays) / 2)
    clear = _X * way.real + _Y * way.imag <= reach
    if np.count_nonzero(clear & _WHITE[0]) < 3 * DOTS**2:
        return False
    if _median(np.abs(fit.seen - fit.whole)[clear & _PRINT & ~_INSIDE]) > RING_MISFIT:
        return False
    broken = match[_HOLES @ np.array([way.real, way.imag]) <= reach - 1].min(initial=1) < BROKEN
    return _mark_shade(fit, clear) > (FAINT_MARK / 3 if broken else FAINT_MARK)


def _is_wiped_out(frame: Grey, fit: _Fit, contrast: Matrix) -> bool:
    """Whether a pale hole or a faint stamp hides the chequer. A glint is mostly smaller than a hole, and brighter."""
    likeliest = _FROM_HOLE[np.argsort(contrast)[:6]] < HOLE
    whole = fit.whole[_INSIDE]
    inked = likeliest * np.maximum(whole - 0.5, 0)
    ink_left = (inked @ fit.seen[_INSIDE] / (inked @ whole + 1e-6)).min()
    shine = cv2.blur(_cut(frame, fit.view, _HALF), (3, 3))[_INSIDE][likeliest.any(0)].max() - fit.paper
    if contrast.min() < FLAT and shine / fit.ink + SMALL_GLINT * ink_left < GLINT:
        return True
    # A hole shows what is behind the card, which may be a white table or a window.
    return bool(ink_left < PALE_HOLE and shine < 1.25 * (_behind(frame, fit.view) - fit.paper))


def _is_other_print(fit: _Fit) -> bool:
    """Lines of words, as on a sticker, can pass for a ring. But most of their area fits no target."""
    return bool(_median(np.abs(fit.seen - fit.whole)[_PRINT]) > NO_TARGET)


def _amiss(fit: _Fit) -> Matrix:
    """Return, for each ray, whether it misses the ring or the paper outside it."""
    misfit, ring = fit.seen - fit.whole, fit.seen[_ON_RING].max(1)
    paper, usual = misfit[_ON_PAPER].min(1), _median(ring - fit.seen[_ON_PAPER].min(1))
    faded = (ring < NO_RING * usual) | (misfit[_ON_RING].mean(1) < -PALE_RING) | (usual < 0.1)
    return np.asarray((paper > NOT_PAPER) | (paper < -2 * NOT_PAPER) | faded)


def _dark_rim(fit: _Fit) -> Matrix:
    """Return, for each ray, whether it ends on something dark. A poor lens blurs the card's panel into all of them."""
    rim = (fit.seen - fit.whole)[_ON_PAPER][:, -1]
    return np.asarray(rim - max(0, _median(rim)) > NOT_PAPER)


def _longest_arc(rays: Matrix) -> tuple[int, complex]:
    """Return the length of the longest run of these rays, and which way it lies. Print may break a run briefly."""
    ends = np.flatnonzero(rays)
    if not len(ends):
        return 0, 0j
    gaps = np.flatnonzero(np.diff(ends, append=ends[0] + len(rays)) > GAP_RAYS)
    if not len(gaps):
        return len(rays), 1 + 0j
    firsts = ends[(np.roll(gaps, 1) + 1) % len(ends)]
    lengths = (ends[gaps] - firsts) % len(rays)
    longest = lengths.argmax()
    return int(lengths[longest]) + 1, np.exp(1j * (firsts[longest] + lengths[longest] / 2) * _ANGLES[1])


def _median(values: Matrix) -> float:
    """numpy's own takes several times as long, on so few."""
    ordered = np.sort(values)
    return float(ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2


def _mark_shade(fit: _Fit, within: Matrix = _PRINT) -> float:
    """Return how much too dark, beyond noise, the darkest square millimetre of the target's paper is."""
    # Back in levels of grey: the scale that evens out glare would make the dirt in a crease look as dark as a pen.
    seen, whole = (np.exp(shade * (fit.ink / 100)) / math.expm1(fit.ink / 100) for shade in (fit.seen, fit.whole))
    darker = cv2.GaussianBlur(seen - whole, (3, 3), 0)
    # Where the paper is burnt out it shows no noise, but one level of grey is still a large step.
    noise = max(_median(np.abs(darker[_PRINT])), math.exp(fit.paper / 100) / math.expm1(fit.ink / 100))
    inside, outside = (np.sort(darker * (part & within), None)[-round(DOTS**2)] - NOISE * noise for part in _WHITE)
    return float(inside + np.clip(outside, 0, max(inside, 0)) / 2)  # outside the ring alone, it may be a card's corner


def _compare(fit: _Fit) -> tuple[Matrix, Matrix]:
    """Return, for each place of a hole, its correlation with a whole target and its share of that one's contrast."""
    real, whole = fit.seen[_INSIDE], fit.whole[_INSIDE]
    sums = np.array([np.ones_like(real), real, whole, real * real, whole * whole, real * whole]) @ _DISCS.T
    a, b, aa, bb, ab = sums[1:] / sums[0]
    aa, bb, ab = np.maximum(aa - a * a, 1e-6), np.maximum(bb - b * b, 1e-6), ab - a * b
    return ab / np.sqrt(aa * bb), ab / bb


def _behind(frame: Grey, view: Matrix) -> float:
    """Return the brightness of the card's surroundings. A hand or another card may hide some of them."""
    x, y = cv2.perspectiveTransform(_BEYOND_CARD, view)[0].T.astype(int)
    around = frame[y.clip(0, frame.shape[0] - 1), x.clip(0, frame.shape[1] - 1)]
    return float(np.sort(_BRIGHTNESS[around])[-2])


def _cut(frame: Grey, view: Matrix, half: int) -> Matrix:
    onto = view @ np.array([[1, 0, -half], [0, 1, -half], [0, 0, DOTS]])
    return cv2.LUT(cv2.warpPerspective(frame, onto, (2 * half + 1, 2 * half + 1), flags=grid.BACKWARDS), _BRIGHTNESS)


def _find(frame: Grey, view: Matrix) -> Matrix:
    around = _cut(frame, view, _HALF + _SLACK)
    around = grid.levelled(np.minimum(around, around[_SLACK:, _SLACK:][_ON_PAPER].max()))
    x, y = cv2.minMaxLoc(cv2.matchTemplate(around, _SOUGHT, cv2.TM_CCORR))[2]
    return view @ grid.shift((x - _SLACK) / DOTS, (y - _SLACK) / DOTS)


def _fitted(frame: Grey, view: Matrix) -> _Fit | None:
    """Align a whole target with the picture. A hole or a mark drags the fit, so each round heeds it less."""
    weights = _FIRST_WEIGHTS
    for round_ in range(FITS):
        seen = _cut(frame, view, _HALF)
        # A window behind a hole would outweigh all the print.
        palest = seen[_ON_PAPER].max()
        dazzled = cv2.blur(seen, (5, 5)) > palest + 2 * seen[_ON_PAPER].std()
        seen = np.minimum(seen, palest)
        heeded = _MODEL * (weights * ~dazzled).ravel()
        mix = np.linalg.solve(heeded @ _MODEL.T + _STEADY, heeded @ (seen - seen.mean()).ravel()).astype(np.float32)
        paper = (mix[-len(_LIGHT) :] @ _MODEL[-len(_LIGHT) :]).reshape(seen.shape) + seen.mean()
        whole = -(mix[: -len(_LIGHT)] @ _MODEL[: -len(_LIGHT)]).reshape(seen.shape)
        ink = float(whole[_INK > 0.8].mean())
        if ink < FAINTEST:
            return None
        fit = _Fit(view, (paper - seen) / ink, whole / ink, float(paper[_HALF, _HALF]), ink)
        astray = cv2.blur((fit.seen - fit.whole) ** 2, (3, 3)) / OUTLIER**2
        weights = _PRINT / (1 + astray) ** 2
        step = np.array([*mix[: len(_MOVES)], 0, 0, 0]).reshape(3, 3) / (-ink * DOTS)
        move = np.abs(step * [7, 7, 1]).max()  # of the ring
        if move < 0.12 and (round_ > 1 or astray[_PRINT].max() < 2):
            break
        view = view @ (np.eye(3) - step * min(1, 0.7 / (move + 1e-6)))
    return fit
