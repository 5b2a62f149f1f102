"""One code, followed from frame to frame. It is reported only from a frame that shows it to be the same code."""

from collections import deque
from itertools import count

from scanner import equaliser, grid
from scanner.decoder import as_corners
from scanner.libraries import Found, read_close_up
from scanner.punch import is_punched
from scanner.scans import Sighting, Unread
from scanner.search import WORTH_READING
from scanner.vision import Grey, Matrix, np

# Degrees of grid.sameness. Two codes reach 0.6 at most, since their check bytes must differ.
SAME, FUSIBLE, PROBABLY_SAME, OTHER = 0.8, 0.62, 0.5, 0.3
FUSED_FRAMES = 8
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
        self.on_grid = found.on_grid
        self.corners = found.corners
        self.pose = grid.pose_of(found.corners)
        if found.on_grid and found.text:
            self._move_to(grid.settle(frame, self.pose))
        self._fused = self._as_read = grid.cut(frame, self.pose)
        self._fused_frames = 1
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

    def relocate(self, frame: Grey, found: Found, at: float) -> None:
        """A search has located, but not read, a code where this one was lost."""
        if self.on_grid:
            self._move_to(grid.pose_of(found.corners))
            self.follow(frame, at, np.zeros(2))
        else:
            self.seen_at, self.misses, self.tries = at, 0, self.tries + 1

    def _follow_other(self, frame: Grey) -> bool:
        if found := read_close_up(frame, self.corners):
            self.corners = found.corners
            self._name(found.text)
        return found is not None

    def _follow_grid(self, frame: Grey, shake: Matrix) -> bool:
        pose = np.array([[1, 0, shake[0]], [0, 1, shake[1]], [0, 0, 1]]) @ self.pose
        if self._recognise(grid.cut(frame, pose), pose):
            return True
        pose = grid.settle(frame, pose)
        patch = grid.cut(frame, pose)
        if self._recognise(patch, pose):
            return True
        if grid.likeness(patch) < WORTH_READING:
            return False
        self._move_to(pose)
        self._fuse(patch)
        if self.tries < KEEN_TRIES or self.tries % 4 == 0:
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
        sameness = grid.sameness(patch, self._fused)
        if sameness < OTHER and not self.text:
            self.spot = next(_spots)
        self._fused_frames = min(self._fused_frames + 1, FUSED_FRAMES) if sameness > FUSIBLE else 1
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
