"""What the camera has seen of each card: where and when, its target, and whether it is still news.

A code that was dealt with stays old news until the camera has watched it be absent for a while. So a card held
in view is one scan, and the last player's cards never join the next visit.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from scanner.scans import Look, Sighting, Unread

FORGET_AFTER = 3.0  # seconds out of view
MAX_CODES = 1000  # remembered. With no camera none is ever seen to leave, and a reader goes on adding them
LONGEST_STEP_S = 0.5  # a camera that stalled or was unplugged has not watched anything leave


@dataclass
class _DealtWith:
    set_aside: bool  # on every screen. Otherwise one screen took it
    absent_s: float = 0.0


class Presence:
    """The camera's memory, which the desk and the games' tables share."""

    def __init__(self) -> None:
        self.look: Look | None = None  # the latest
        self._in_view: set[str] = set()  # keys, with those that were read there before and are unread now
        self._dealt_with: dict[str, _DealtWith] = {}
        self._holes: dict[str, bool] = {}  # by key, oldest first: whether a screen has been told
        self._spots_aside: dict[int, float] = {}  # unread codes that are done with, and how long each has been absent
        self._watcher: object = None

    def observe(self, look: Look) -> list[Sighting]:
        """Take in a frame, and return the sightings that are neither taken nor set aside."""
        step = min(look.at - self.look.at, LONGEST_STEP_S) if self.look else 0.0
        read = {_key(sighting.text): sighting for sighting in look.sightings}
        self.look = look
        self._in_view = read.keys() | {_key(code.probably) for code in look.unread if code.probably}
        self._follow_spots(look, step)
        for key, card in list(self._dealt_with.items()):
            card.absent_s = 0.0 if key in self._in_view else card.absent_s + step
            if card.absent_s >= FORGET_AFTER:
                del self._dealt_with[key]
        self.note_holes(key for key, sighting in read.items() if sighting.punched)
        return [sighting for key, sighting in read.items() if key not in self._dealt_with]

    def in_view(self, text: str) -> bool:
        return _key(text) in self._in_view

    # Targets

    @property
    def holes(self) -> list[str]:
        return list(self._holes)

    def has_hole(self, text: str) -> bool:
        """Whether a hole or mark was ever seen in its target. It outlasts the card's stay, since holes do."""
        return _key(text) in self._holes

    def note_holes(self, texts: Iterable[str]) -> None:
        for key in map(_key, texts):
            self._holes.setdefault(key, False)
        while len(self._holes) > MAX_CODES:
            del self._holes[next(iter(self._holes))]

    def take_new_holes(self) -> list[Sighting]:
        """Return the cards in view whose hole no screen has been told of. A hole often shows frames after the code."""
        new = [each for each in self.look.sightings if self._holes.get(_key(each.text)) is False] if self.look else []
        self._holes.update((_key(each.text), True) for each in new)
        return new

    # What is news

    def take(self, text: str) -> None:
        """A screen has this code, and needs no second report of it."""
        self._deal_with(text, set_aside=False)

    def set_aside(self, texts: Iterable[str]) -> None:
        """Mark these codes as dealt with, on every screen."""
        for text in texts:
            self._deal_with(text, set_aside=True)

    def set_aside_unread(self, spots: Iterable[int]) -> None:
        """The codes at these spots are done with too, even if the camera manages to read them where they lie."""
        self._spots_aside.update(dict.fromkeys(spots, 0.0))

    def release(self, text: str) -> None:
        """Make a code news again."""
        self._dealt_with.pop(_key(text), None)

    def is_missed(self, code: Unread) -> bool:
        """Whether it may be a card that nobody has dealt with."""
        return code.spot not in self._spots_aside and not (code.probably and _key(code.probably) in self._dealt_with)

    def is_set_aside(self, text: str) -> bool:
        card = self._dealt_with.get(_key(text))
        return card is not None and card.set_aside

    def offer_to(self, watcher: object) -> None:
        """What another watcher merely took is news to this one."""
        if watcher is not self._watcher:
            self._watcher = watcher
            self._dealt_with = {key: card for key, card in self._dealt_with.items() if card.set_aside}

    def _follow_spots(self, look: Look, step: float) -> None:
        self.set_aside(sighting.text for sighting in look.sightings if sighting.spot in self._spots_aside)
        unread, read = {code.spot for code in look.unread}, {sighting.spot for sighting in look.sightings}
        absences = {spot: 0.0 if spot in unread else absent + step for spot, absent in self._spots_aside.items()}
        self._spots_aside = {spot: t for spot, t in absences.items() if t < FORGET_AFTER and spot not in read}

    def _deal_with(self, text: str, *, set_aside: bool) -> None:
        self._dealt_with[_key(text)] = _DealtWith(set_aside)
        if len(self._dealt_with) > MAX_CODES:
            del self._dealt_with[max(self._dealt_with, key=lambda key: self._dealt_with[key].absent_s)]


def _key(text: str) -> str:
    return "".join(text.split()).casefold()
