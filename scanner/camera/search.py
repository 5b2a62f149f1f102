"""One search of a frame for codes, on two cores."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from scanner.camera import equaliser, grid
from scanner.camera.libraries import Found, read_all, read_close_up
from scanner.camera.locate import Sieve, patches
from scanner.camera.vision import Grey, Matrix, cv2

WORTH_READING = 0.45  # likenesses
SURELY_A_CODE = 0.6
SIZE_RANGE = 3  # on one table, a code's area is within this factor of the others'
MOST_TRIES = 400  # so that a tiled floor cannot hold a search up

_second_core = ThreadPoolExecutor(1, "camera")


def overlap(one: Matrix, other: Matrix) -> bool:
    return holds(one, other) or holds(other, one)


def holds(corners: Matrix, other: Matrix) -> bool:
    """Whether the other's middle lies inside."""
    return cv2.pointPolygonTest(corners, _middle(other), False) >= 0


def _middle(corners: Matrix) -> tuple[float, float]:
    (left, top), _, (right, bottom), _ = corners.tolist()
    return (left + right) / 2, (top + bottom) / 2


class Search:
    """It starts at once, in the background, so that the caller can do other work before `finish`."""

    def __init__(self, frame: Grey, sieves: Sequence[Sieve], *, general: bool) -> None:
        self._frame = frame
        self._general = _second_core.submit(read_all, frame) if general else None
        self._sifted = [_second_core.submit(patches, frame, sieve) for sieve in sieves]
        self._sieves = sieves
        self._read: list[Found] = []
        self._unread: list[Found] = []

    def finish(self, known: Sequence[Found] = ()) -> list[Found]:
        """The codes, read or not, that lie anywhere but at the `known` ones."""
        self._read = list(known)
        first = self._patches(0) if self._sieves else []
        general = self._general.result() if self._general else []
        for code in general:
            if code.text and self._is_clear(code.corners):
                self._read.append(code)
        for number in range(len(self._sieves)):
            self._try(self._patches(number) if number else first)
        for code in general:
            if not code.text and self._is_clear(code.corners):
                self._retry(code)
        return self._read[len(known) :] + [code for code in self._unread if self._is_clear(code.corners)]

    def _patches(self, number: int) -> list[Matrix]:
        """Work that the other core has not begun is done on this one."""
        job = self._sifted[number]
        return patches(self._frame, self._sieves[number]) if job.cancel() else job.result()

    def _is_clear(self, corners: Matrix) -> bool:
        middle = _middle(corners)
        return not any(cv2.pointPolygonTest(code.corners, middle, False) >= 0 for code in self._read)

    def _try(self, places: Iterable[Matrix]) -> None:
        if len(areas := [code.area for code in self._read]) >= 6:
            least, most = min(areas) / SIZE_RANGE, max(areas) * SIZE_RANGE
            places = [corners for corners in places if least < cv2.contourArea(corners) < most]
        # A code of another version has been read, so patches of its size may be more of them.
        others = [code.area for code in self._read if not code.on_grid]
        for corners in sorted(places, key=cv2.contourArea, reverse=True)[:MOST_TRIES]:
            like_others = any(0.6 < cv2.contourArea(corners) / max(area, 1) < 1.7 for area in others)
            if self._is_clear(corners) and not self._on_grid(corners) and like_others:
                self._close_up(corners)

    def _retry(self, code: Found) -> None:
        """zxing-cpp may have joined the finder patterns of neighbouring codes."""
        if any(cv2.intersectConvexConvex(code.corners, other.corners)[0] > 0 for other in self._read):
            return
        if not self._on_grid(code.corners) and not self._close_up(code.corners) and _is_squarish(code.corners):
            self._note_unread(code)

    def _on_grid(self, corners: Matrix) -> bool:
        """Whether it is a version 1 code, read or not."""
        pose, likeness = grid.fit(self._frame, corners)
        if likeness < WORTH_READING:
            return False
        text, better = equaliser.read(self._frame, pose)
        if text:
            self._read.append(Found(text, grid.corners_of(better), on_grid=True))
        elif likeness > SURELY_A_CODE:
            self._note_unread(Found(None, grid.corners_of(pose), on_grid=True))
        return bool(text) or likeness > grid.RIGHT_WAY_UP

    def _close_up(self, corners: Matrix) -> bool:
        if (code := read_close_up(self._frame, corners)) and self._is_clear(code.corners):
            self._read.append(code)
        return code is not None

    def _note_unread(self, code: Found) -> None:
        if not any(cv2.intersectConvexConvex(code.corners, other.corners)[0] > 0 for other in self._unread):
            self._unread.append(code)


def _is_squarish(corners: Matrix) -> bool:
    return cv2.isContourConvex(corners) and cv2.contourArea(corners) > 0.75 * (cv2.arcLength(corners, True) / 4) ** 2
