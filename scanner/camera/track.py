"""One code, followed from frame to frame. It is reported only from a frame that shows it to be the same code."""

from collections import deque
from itertools import count

from scanner.camera import equaliser, grid
from scanner.camera.decoder import as_corners
from scanner.camera.libraries import Found, read_close_up
from scanner.camera.punch import is_punched
from scanner.camera.search import WORTH_READING
from scanner.camera.vision import Grey, Matrix, cv2, np
from scanner.scans import Sighting, Unread

# Degrees of grid.sameness. Codes that differ in one letter reach about 0.6, since their check bytes differ too.
SAME, PROBABLY_SAME, FUSIBLE = 0.8, 0.5, 0.35
FUSED_FRAMES = 8
DRIFT = 6  # pixels
KEEN_TRIES = 20  # after these, an unread code gets one try in every few frames
AGREEING, VOTERS = 3, 5  # frames that must show a hole, of the last few
KEEN_EXAMS = 6

_spots = count()


class Track:
    def __init__(self, frame: Grey, found: Found, at: float) -> None:
        self.text = found.text
        self.spot = next(_spots)
        self.tries = 0  # frames that showed it unread since it was last read
        self._votes: deque[bool | None] = deque(maxlen=VOTERS)
        self._exams = 0
        self.examined_at = float("-inf")
        self._place(frame, found)
        self._fused_frames = 0 if found.text else 1  # only frames since the last read
        self.seen_at, self.misses, self.sure = at, 0, bool(found.text)

    @property
    def found(self) -> Found:
        return Found(self.text, self.corners, self.on_grid)

    @property
    def sighting(self) -> Sighting:
        assert self.text
        return Sighting(self.text, as_corners(self.corners), self.punched, self.examining, self.spot)

    @property
    def unread(self) -> Unread:
        return Unread(as_corners(self.corners), self.spot, self.text)

    def follow(self, frame: Grey, at: float, shake: Matrix) -> None:
        """`shake` is how far the last code had moved, which is the best guess for this one."""
        self.sure = False
        there = self._follow_grid(frame, shake) if self.on_grid else self._follow_other(frame)
        self.seen_at, self.misses = (at, 0) if there else (self.seen_at, self.misses + 1)
        self.tries = 0 if self.sure else self.tries + there
        if self.sure:
            self._fused_frames = 0

    def relocate(self, frame: Grey, found: Found, at: float) -> None:
        """A search has located, but not read, a code where this one was lost."""
        if self.on_grid:
            self._move_to(grid.pose_of(found.corners))
            self.follow(frame, at, np.zeros(2))
        else:
            self._place(frame, found)
            self._name(None)
            self.seen_at, self.misses = at, 0

    def _place(self, frame: Grey, found: Found) -> None:
        self.on_grid, self.corners, self.pose = found.on_grid, found.corners, grid.pose_of(found.corners)
        if found.on_grid and found.text:
            self._move_to(grid.settle(frame, self.pose))
        self._fused = self._as_read = grid.cut(frame, self.pose)
        self._picture = _box(frame, self.corners, 0).copy()

    def _follow_other(self, frame: Grey) -> bool:
        """A code of another version has no grid to go by. It is read afresh, or else known by its picture."""
        if self._worth_a_try and (found := read_close_up(frame, self.corners)):
            self._place(frame, found)
            self._name(found.text)
            return True
        around = _box(frame, self.corners, DRIFT)
        if not self._picture.size or any(np.less(around.shape, self._picture.shape)):
            return False
        return bool(cv2.matchTemplate(around, self._picture, cv2.TM_CCOEFF_NORMED).max() > SAME)

    @property
    def _worth_a_try(self) -> bool:
        return self.tries < KEEN_TRIES or self.tries % 4 == 0

    def _follow_grid(self, frame: Grey, shake: Matrix) -> bool:
        pose = grid.shift(*shake) @ self.pose
        patch = grid.cut(frame, pose)
        if self._recognise(patch, pose):
            return True
        pose = grid.settle(frame, grid.slid(pose, patch, self._as_read))
        patch = grid.cut(frame, pose)
        if self._recognise(patch, pose):
            return True
        if grid.likeness(patch) < WORTH_READING:
            return False
        self._move_to(pose)
        self._fuse(patch)
        if self._worth_a_try:
            text = equaliser.read(frame, pose)[0]
            # Noise and smear differ from frame to frame, so their mean can be read when none of them can.
            if text := text or (equaliser.read_patch(self._fused) if self._fused_frames > 1 else None):
                self._name(text)
                self._as_read = patch
        if self.text and not self.sure and grid.sameness(patch, self._as_read) < PROBABLY_SAME:
            self._name(None)
        return True

    def _recognise(self, patch: Matrix, pose: Matrix) -> bool:
        if self.text and grid.sameness(patch, self._as_read) > SAME:
            self._move_to(pose)
            self.sure = True
        return self.sure

    def _fuse(self, patch: Matrix) -> None:
        if self._fused_frames and grid.sameness(patch, self._fused) < FUSIBLE:
            self.spot, self._fused_frames = next(_spots), 0
        self._fused_frames = min(self._fused_frames + 1, FUSED_FRAMES)
        self._fused = self._fused + (patch - self._fused) / self._fused_frames

    def _name(self, text: str | None) -> None:
        if self.text and text != self.text:  # another card has taken its place
            self.spot, self._exams, self.examined_at = next(_spots), 0, float("-inf")
            self._votes.clear()
        self.text, self.sure = text, bool(text)

    def _move_to(self, pose: Matrix) -> None:
        self.pose, self.corners = pose, grid.corners_of(pose)

    # The punch

    @property
    def punched(self) -> bool | None:
        if False in self._votes:
            return False
        return True if self._votes.count(True) >= AGREEING else None

    @property
    def examining(self) -> bool:
        if not self.on_grid or self.punched:
            return False
        return (self.punched is None and self._exams < KEEN_EXAMS) or self._votes[-1] is True

    def examine(self, frame: Grey, at: float) -> None:
        # Following by the shake alone leaves the pose a little out, and the target is a long way from the code.
        pose = grid.settle(frame, self.pose) if self._exams else self.pose
        self._votes.append(is_punched(frame, pose))
        self._exams, self.examined_at = self._exams + 1, at


def _box(frame: Grey, corners: Matrix, margin: int) -> Grey:
    (left, top), (right, bottom) = np.maximum([corners.min(0) - margin, corners.max(0) + margin], 0).astype(int)
    return frame[top:bottom, left:right]
