"""One code, followed from frame to frame. It is reported only from a frame that shows it to be the same code."""

from collections import deque
from itertools import count

from scanner.camera import equaliser, grid
from scanner.camera.deck import CodeDeck
from scanner.camera.decoder import as_corners
from scanner.camera.libraries import FoundQr, read_close_up
from scanner.camera.punch import TargetSeen, examine
from scanner.camera.reading import Reading, refined, shows
from scanner.camera.search import SURELY_A_CODE, WORTH_READING
from scanner.camera.vision import Grey, Matrix, cv2, np
from scanner.scans import Sighting, Unread

# Degrees of grid.sameness. Codes that differ in one letter reach about 0.6, since their check bytes differ too.
SAME, PROBABLY_SAME, RELATED = 0.8, 0.5, 0.35
DRIFT = 6  # pixels
KEEN_TRIES = 20  # after these, an unread code gets one try in every few frames
VOTERS = 5  # the last few frames. One that shows a target plainly used is enough, or two, if none shows it whole
KEEN_EXAMS = 6

new_spot = count().__next__


class Track:
    """One code's place, its text once that is read, and what its target has shown."""

    def __init__(self, frame: Grey, found: FoundQr, at: float, reading: Reading) -> None:
        self.text = found.text
        self.spot = new_spot()
        self.reading = Reading() if found.text else reading
        self.tries = 0  # frames that showed it unread since it was last read
        self._votes: deque[TargetSeen] = deque(maxlen=VOTERS)
        self._exams = 0
        self.examined_at = float("-inf")
        self._place(frame, found)
        self.seen_at, self.misses, self.sure = at, 0, bool(found.text)

    @property
    def found(self) -> FoundQr:
        return FoundQr(self.text, self.corners, self.on_grid)

    @property
    def sighting(self) -> Sighting:
        assert self.text
        return Sighting(self.text, as_corners(self.corners), self.punched, self.examining, self.spot)

    @property
    def unread(self) -> Unread:
        return Unread(as_corners(self.corners), self.spot, self.text)

    def follow(self, frame: Grey, at: float, shake: Matrix, deck: CodeDeck) -> None:
        """`shake` is how far the last code had moved, which is the best guess for this one."""
        self.sure = False
        there = self._follow_grid(frame, shake, deck) if self.on_grid else self._follow_other(frame)
        self.seen_at, self.misses = (at, 0) if there else (self.seen_at, self.misses + 1)
        self.tries = 0 if self.sure else self.tries + there

    def relocate(self, frame: Grey, found: FoundQr, at: float) -> None:
        """A search has located, but not read, a code where this one was lost."""
        as_read = self._as_read
        self._place(frame, found)
        if self.text and self.on_grid and grid.sameness(self._as_read, as_read) >= PROBABLY_SAME:
            self._remember(as_read)
        else:
            self._name(None)
        self.seen_at, self.misses = at, 0

    def inherit(self, lost: "Track") -> None:
        """Take over what the same card's target showed before it moved, so that a card in a hand is judged too."""
        self._votes, self._exams = lost._votes, lost._exams

    def _place(self, frame: Grey, found: FoundQr) -> None:
        self.on_grid, self.corners, self.pose = found.on_grid, found.corners, grid.pose_of(found.corners)
        if found.on_grid and found.text:
            self._move_to(equaliser.aligned(frame, self.pose))
        self._remember(grid.cut(frame, self.pose))
        self._last = self._as_read
        self._picture = _box(frame, self.corners, 0).copy()

    def _remember(self, patch: Matrix) -> None:
        self._as_read = patch
        self._is_clear = grid.likeness(patch) > grid.RIGHT_WAY_UP
        self._pattern: grid.Pattern | None = None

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

    def _follow_grid(self, frame: Grey, shake: Matrix, deck: CodeDeck) -> bool:
        pose = grid.shift(*shake) @ self.pose
        patch = grid.cut(frame, pose)
        if self._recognise(frame, patch, pose, deck):
            return True
        # Its own picture aligns a code however it is blurred or covered.
        self._pattern = self._pattern or grid.Pattern(self._as_read)
        pose = self._pattern.align(frame, grid.slid(pose, patch, self._as_read), 5)
        patch = grid.cut(frame, pose)
        if self._recognise(frame, patch, pose, deck):
            return True
        likeness, sameness = grid.likeness(patch), grid.sameness(patch, self._as_read)
        if likeness < WORTH_READING and sameness < PROBABLY_SAME:
            return False
        self._move_to(refined(frame, pose, likeness) if likeness > SURELY_A_CODE else pose)
        if self.tries and grid.sameness(patch, self._last) < RELATED:
            self.spot = new_spot()
        self._last = patch
        if self._worth_a_try and (text := self._read(frame, deck)):
            self._name(text)
            self.reading = Reading()  # or this card's frames would speak for the next to lie here
            self._remember(grid.cut(frame, self.pose))
        elif self.text and sameness < PROBABLY_SAME:
            self._name(None)
            self._remember(patch)
        return True

    def _read(self, frame: Grey, deck: CodeDeck) -> str | None:
        if self.text and shows(frame, self.pose, deck, self.text):
            return self.text
        return self.reading.add(frame, self.pose, deck) or equaliser.read(frame, self.pose)[0]

    def _recognise(self, frame: Grey, patch: Matrix, pose: Matrix, deck: CodeDeck) -> bool:
        if not self.text or grid.sameness(patch, self._as_read) <= SAME:
            return False
        # Two codes can look alike through a heavy blur, or under one cover.
        if self._is_clear or self.text not in deck or shows(frame, pose, deck, self.text):
            self._move_to(pose)
            self.sure = True
        return self.sure

    def _name(self, text: str | None) -> None:
        if self.text and text != self.text:  # another card has taken its place
            self.spot, self._exams, self.examined_at = new_spot(), 0, float("-inf")
            self._votes.clear()
        self.text, self.sure = text, bool(text)

    def _move_to(self, pose: Matrix) -> None:
        self.pose, self.corners = pose, grid.corners_of(pose)

    # The punch

    @property
    def punched(self) -> bool | None:
        if TargetSeen.WHOLE in self._votes:
            return False
        return True if TargetSeen.PLAINLY_USED in self._votes or self._votes.count(TargetSeen.USED) > 1 else None

    @property
    def examining(self) -> bool:
        if not self.on_grid or self.punched:
            return False
        return (self.punched is None and self._exams < KEEN_EXAMS) or self._votes[-1].punched is True

    def examine(self, frame: Grey, at: float) -> None:
        self._votes.append(examine(frame, self.pose))
        self._exams, self.examined_at = self._exams + 1, at


def _box(frame: Grey, corners: Matrix, margin: int) -> Grey:
    (left, top), (right, bottom) = np.maximum([corners.min(0) - margin, corners.max(0) + margin], 0).astype(int)
    return frame[top:bottom, left:right]
