"""The table, its device and the clock. It knows where each card really is, and nothing of the desk's rules."""

from typing import Protocol

from benchmarks.queue.players import Device
from scanner.scans import Corners, Look, Sighting, Thumbnail, Unread

FRAME_S = 0.5
THUMBNAIL = Thumbnail(1, 1, b"\0")


class Controls(Protocol):
    """All that the volunteer and the devices can do to a desk, and all that they can see of it."""

    now: float

    def press(self, key: str) -> None: ...
    def scan(self, text: str) -> None: ...
    def misread(self) -> None: ...
    def look(self, look: Look) -> None: ...
    def tick(self) -> None: ...
    def headline(self) -> str: ...
    def listed_to_punch(self) -> set[str]: ...


class QueueTable:
    def __init__(self, desk: Controls, device: Device) -> None:
        self.desk = desk
        self.device = device
        self.in_view: dict[str, int] = {}  # each code's place
        self.holed: set[str] = set()
        self.thumbed: set[str] = set()  # their targets are covered
        self.in_glare: set[str] = set()
        self.ever_sensed: set[str] = set()
        self._places = 0
        self._next_frame = desk.now

    def wait(self, seconds: float) -> None:
        end = self.desk.now + seconds
        while self._next_frame <= end:
            self.desk.now = self._next_frame
            self._next_frame += FRAME_S
            if self.device is not Device.READER:
                self.desk.look(self._frame())
            self.desk.tick()
        self.desk.now = end

    def show(self, code: str, seconds: float) -> None:
        """Scan it, lay it down, or hold it up for so long."""
        if self.device is Device.READER:
            self.ever_sensed.add(code)
            if code in self.in_glare:
                self.desk.misread()
            else:
                self.desk.scan(code)
        else:
            self.lay(code)
        self.wait(seconds)
        if self.device is Device.LID:
            self.lift(code)

    def lay(self, code: str) -> None:
        self._places += 1
        self.in_view.setdefault(code, self._places)
        self.ever_sensed.add(code)

    def lift(self, *lifted: str) -> None:
        for code in lifted:
            self.in_view.pop(code, None)

    def _frame(self) -> Look:
        read, unread = [], []
        for code, place in self.in_view.items():
            x, y = 50 + place % 12 * 100, 50 + place // 12 % 6 * 100
            corners: Corners = (x, y), (x + 30, y), (x + 30, y + 30), (x, y + 30)
            if code in self.in_glare:
                unread.append(Unread(corners, place))
            else:
                read.append(Sighting(code, corners, None if code in self.thumbed else code in self.holed))
        return Look(self.desk.now, (1280, 720), tuple(read), THUMBNAIL, tuple(unread))
