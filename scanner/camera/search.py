"""One search of a frame for codes, on two cores."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Generic, TypeVar

from scanner.camera import finders, grid, locate
from scanner.camera.deck import CodeDeck
from scanner.camera.libraries import FoundQr, read_all, read_close_up
from scanner.camera.reading import Reading, refined
from scanner.camera.vision import Grey, Matrix, cv2, np

WORTH_READING = 0.45  # likenesses
SURELY_A_CODE = 0.6
SIZE_RANGE = 3  # on one table, a code's area is within this factor of the others'
ECHO = 0.2  # of a code's area; a finder pattern is a ninth
REPEATS = 0.44  # codes stay under 0.35, and forms over 0.5
MOST_TRIES = 400  # so that a tiled floor cannot hold a search up
CELL = 2  # pixels; how finely the places of codes are noted

T = TypeVar("T")
_second_core = ThreadPoolExecutor(1, "camera")


def overlap(one: Matrix, other: Matrix) -> bool:
    return _holds(one, _middle(other)) or _holds(other, _middle(one))


def is_echo(corners: Matrix, read: Iterable[FoundQr]) -> bool:
    """Return whether an unread code is only a wrong fit to part of one that was read."""
    return any(cv2.intersectConvexConvex(corners, code.corners)[0] > ECHO * code.area for code in read)


def _holds(corners: Matrix, point: tuple[float, float]) -> bool:
    return cv2.pointPolygonTest(corners, point, False) >= 0


def _middle(corners: Matrix) -> tuple[float, float]:
    (left, top), _, (right, bottom), _ = corners.tolist()
    return (left + right) / 2, (top + bottom) / 2


class Ahead(Generic[T]):
    """Work begun on the second core. If that core has not got to it when it is needed, this one does it."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._job = _second_core.submit(work)

    def result(self) -> T:
        return self._work() if self._job.cancel() else self._job.result()


class Search:
    """A search gathers the codes of one frame from the places that each way of locating them suggests."""

    def __init__(self, frame: Grey, deck: CodeDeck) -> None:
        self._frame = frame
        self._deck = deck
        self.read: list[FoundQr] = []
        self._taken = np.zeros([side // CELL + 1 for side in frame.shape], np.uint8)  # by the codes that were read
        self._outlines: dict[locate.Sieve, Ahead[list[Matrix]]] = {}
        self._unread: list[FoundQr] = []
        self._readings: list[tuple[Matrix, Reading]] = []

    @property
    def unread(self) -> list[FoundQr]:
        return [code for code in self._unread if not is_echo(code.corners, self.read)]

    @property
    def codes(self) -> list[FoundQr]:
        return self.read + self.unread

    @property
    def modules(self) -> list[float]:
        """The size in pixels of each version 1 code's modules."""
        return [code.side / grid.MODULES for code in self.codes if code.on_grid]

    def go_on_with(self, corners: Matrix, reading: Reading) -> None:
        """Count any try at these corners as one more of a reading that earlier frames began."""
        self._readings.append((corners, reading))

    def general(self) -> Ahead[list[FoundQr]]:
        return Ahead(partial(read_all, self._frame))

    def general_quickly(self) -> Ahead[list[FoundQr]]:
        return Ahead(partial(read_all, self._frame, quick=True))

    def negatives(self) -> Ahead[list[FoundQr]]:
        """Look for light codes on dark. None of ours is one, so the rest of the search need not wait for this."""
        return Ahead(lambda: read_all(cv2.bitwise_not(self._frame), quick=True))

    def outlines(self, sieve: locate.Sieve) -> Ahead[list[Matrix]]:
        """The first call begins the work, so a sieve can be asked for before it is needed."""
        if sieve not in self._outlines:
            self._outlines[sieve] = Ahead(partial(locate.patches, self._frame, sieve))
        return self._outlines[sieve]

    def take(self, found: Iterable[FoundQr]) -> None:
        """Keep the codes that a general decoder or an earlier search read."""
        for code in found:
            if code.text and self._is_clear(_middle(code.corners)):
                self._keep(code)

    def retry(self, found: Iterable[FoundQr]) -> None:
        """Try the codes that a general decoder could not read. It may have joined the finder patterns of neighbours."""
        for code in found:
            if code.text or not self._is_clear(_middle(code.corners)) or _touches(code, self.read):
                continue
            if not self._on_grid(code.corners) and not self._close_up(code.corners) and _is_squarish(code.corners):
                self._note_unread(code)

    def try_outlines(self, places: Sequence[Matrix], until: float = math.inf) -> list[Matrix]:
        """Try the largest first, until this many codes are read. Return the places that are left."""
        if len(areas := [code.area for code in self.read]) >= locate.SPREAD:
            least, most = min(areas) / SIZE_RANGE, max(areas) * SIZE_RANGE
            places = [corners for corners in places if least < cv2.contourArea(corners) < most]
        # A code of another version has been read, so patches of its size may be more of them.
        others = [code.area for code in self.read if not code.on_grid]
        left = sorted(places, key=cv2.contourArea)[-MOST_TRIES:]
        while left and len(self.read) < until:
            corners = left.pop()
            like_others = any(0.6 < cv2.contourArea(corners) / max(area, 1) < 1.7 for area in others)
            if self._is_clear(_middle(corners)) and not self._on_grid(corners) and like_others:
                self._close_up(corners)
        return left

    def try_finders(self, module: float) -> None:
        """Try the finder patterns whose modules are about this many pixels."""
        for finder in finders.find(self._frame, module, [code.corners for code in self.read]):
            if self._is_clear(finder.middle):
                pose, likeness = finder.code(self._frame)
                if likeness > finders.WORTH_READING and self._is_clear(_middle(grid.corners_of(pose))):
                    self._read_at(pose, likeness > finders.SURELY_A_CODE)

    def _is_clear(self, point: tuple[float, float]) -> bool:
        row, column = int(point[1] / CELL), int(point[0] / CELL)
        return 0 <= row < len(self._taken) and 0 <= column < self._taken.shape[1] and not self._taken[row, column]

    def _keep(self, code: FoundQr) -> None:
        self.read.append(code)
        cv2.fillConvexPoly(self._taken, (code.corners / CELL).astype(np.int32), 1)

    def _on_grid(self, corners: Matrix) -> bool:
        """Return whether it is a version 1 code, read or not."""
        pose, likeness = grid.fit(self._frame, corners)
        if likeness < WORTH_READING:
            return False
        return (
            self._read_at(refined(self._frame, pose, likeness), likeness > SURELY_A_CODE)
            or likeness > grid.RIGHT_WAY_UP
        )

    def _read_at(self, pose: Matrix, surely_a_code: bool) -> bool:
        corners = grid.corners_of(pose)
        reading = self.reading_at(corners)
        text, better = reading.once(self._frame, pose, self._deck)
        if text:
            self._keep(FoundQr(text, grid.corners_of(better), on_grid=True))
            return True
        self.go_on_with(corners, reading)
        if surely_a_code:
            self._note_unread(FoundQr(None, corners, on_grid=True))
        return False

    def reading_at(self, corners: Matrix) -> Reading:
        """Return the work done so far on the code at these corners."""
        return next((reading for place, reading in self._readings if overlap(place, corners)), Reading())

    def _close_up(self, corners: Matrix) -> bool:
        if code := read_close_up(self._frame, corners):
            self.take([code])
        return code is not None

    def _note_unread(self, code: FoundQr) -> None:
        if not _touches(code, self._unread) and grid.repetition(self._frame, code.corners) < REPEATS:
            self._unread.append(code)


def _touches(code: FoundQr, others: Iterable[FoundQr]) -> bool:
    return any(cv2.intersectConvexConvex(code.corners, other.corners)[0] > 0 for other in others)


def _is_squarish(corners: Matrix) -> bool:
    return cv2.isContourConvex(corners) and cv2.contourArea(corners) > 0.75 * (cv2.arcLength(corners, True) / 4) ** 2
