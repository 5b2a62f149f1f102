"""Where codes may be: dark quadrilaterals with paper all round them.

A quiet zone is four modules wide, so it outlasts the blur, noise and glare that wipe out the finder patterns.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scanner.camera.vision import Grey, Matrix, cv2, np

SPILL = 1.0  # pixels by which the sieve for glare overstates a patch
SMALLEST = 150  # square pixels, in the shrunken picture
LARGEST = 50_000  # a box; a coarser sieve takes the rest
SQUARENESS = 0.86  # of its quadrilateral that a patch fills; a disc fills 0.79
LEAST_FILL = 0.25  # of its upright box; a code that stands on its corner fills under half
SOLIDITY = 0.55
LONGEST = 3.5  # a side against the shortest, under a tilted camera
SPREAD = 6  # codes; with this many found, the others are taken to be of much their size
SMALL, LARGE = 20, 48  # a code's side in the shrunken picture, beyond which a sieve begins to let some through

# Stretches the levels near white, into which glare squeezes a code.
_FROM_WHITE = np.log(262 / (262 - np.arange(256)))
_UNVEILED = (_FROM_WHITE * 255 / _FROM_WHITE[-1]).round().astype(np.uint8)


@dataclass(frozen=True)
class Sieve:
    """How to prepare a picture before looking for codes in it."""

    pixels: int  # the picture is halved until it has no more than this many
    for_glare: bool = False


PLAIN, GLARE = Sieve(600_000), Sieve(600_000, for_glare=True)
COARSE = Sieve(150_000)
FINE = Sieve(3_500_000)
FINEST = Sieve(13_000_000)


def other_sieves(frame: Grey, sides: Sequence[float]) -> list[Sieve]:
    """Return the scales to try besides the plain one, given the sides in pixels of the codes that it found."""
    times = 2 ** max(0, math.ceil(math.log(max(1, frame.size) / PLAIN.pixels, 4)))
    plain = frame.size // times**2
    few, sieves = len(sides) < SPREAD, []
    finer = times
    while finer > 1 and (few or min(sides) < SMALL * finer):
        finer //= 2
        sieves.append(Sieve(frame.size // finer**2))
    if few or max(sides) > LARGE * times:
        sieves.append(Sieve(plain // 4))
    if few or max(sides) > 2 * LARGE * times:
        sieves.append(Sieve(plain // 16))
    return sieves


def shrunk(frame: Grey, pixels: int) -> tuple[Grey, int]:
    """The picture, and how many times smaller it is."""
    times = 1
    while frame.size > pixels and min(frame.shape) > 1:
        height, width = (side // 2 for side in frame.shape)
        frame = cv2.resize(frame[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        times *= 2
    return frame, times


def patches(frame: Grey, sieve: Sieve) -> list[Matrix]:
    """The corners of each, clockwise."""
    small, times = shrunk(frame, sieve.pixels)
    dark = _under_paper(small) if sieve.for_glare else _nearer_ink(small)
    found = map(_quadrilateral, _outlines(dark))
    spill = SPILL if sieve.for_glare else 0
    return [(_inset(corners, spill) + 0.5) * times - 0.5 for corners in found if corners is not None]


def _outlines(dark: Grey) -> Iterator[Matrix]:
    """Yield the outline of each dark patch whose box could be a code's. A table's grain makes thousands more."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(dark)
    width, height, area = stats[:, 2:].T
    likely = (area > SMALLEST * 0.7) & (area > LEAST_FILL * width * height)
    likely &= (width < LONGEST * height) & (height < LONGEST * width) & (width * height < LARGEST)
    for label in np.flatnonzero(likely[1:]) + 1:
        x, y, w, h, _ = stats[label].tolist()
        patch = (labels[y : y + h, x : x + w] == label).view(np.uint8)
        yield cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(x, y))[0][0]


def _inset(corners: Matrix, pixels: float) -> Matrix:
    inward = corners.sum(0) / 4 - corners
    inset: Matrix = corners + inward * (pixels * 2**0.5 / np.hypot(*inward.T))[:, None]
    return inset


def _nearer_ink(picture: Grey) -> Grey:
    """Where it is three tenths of the way from the brightest thing nearby to the darkest."""
    picture, near = cv2.GaussianBlur(picture, (5, 5), 1.0), np.ones((9, 9), np.uint8)
    edge = cv2.addWeighted(cv2.dilate(picture, near), 0.7, cv2.erode(picture, near), 0.3, -2)
    return cv2.compare(picture, edge, cv2.CMP_LT)


def _under_paper(picture: Grey) -> Grey:
    """Where it dips at all below the paper, whose brightness may slope steeply."""
    picture, near = cv2.GaussianBlur(cv2.LUT(picture, _UNVEILED), (5, 5), 0.7), np.ones((13, 13), np.uint8)
    depth = cv2.morphologyEx(picture, cv2.MORPH_BLACKHAT, near)
    return cv2.compare(depth, cv2.convertScaleAbs(cv2.dilate(depth, near), None, 0.05, 2), cv2.CMP_GT)


def _quadrilateral(outline: Matrix) -> Matrix | None:
    area = cv2.contourArea(outline)
    if area < SMALLEST:
        return None
    hull = cv2.convexHull(outline)
    hull_area = cv2.contourArea(hull)
    if area < SOLIDITY * hull_area or len(hull) < 4:
        return None
    corners: Matrix = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(corners) != 4 or hull_area < SQUARENESS * cv2.contourArea(corners):
        return None
    sides = np.hypot(*(corners - corners[[1, 2, 3, 0]]).T)
    if sides.max() > LONGEST * sides.min():
        return None
    return corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]
