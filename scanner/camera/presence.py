"""Which codes in the camera's view are news.

A code that was dealt with stays old news until the camera has watched it be absent for a while. So a card held
in view is one scan, and the last player's cards never join the next visit.
"""

from collections.abc import Iterable

from scanner.scans import Look, Sighting, Unread

FORGET_AFTER = 3.0  # seconds out of view
MOST = 1000  # codes remembered. With no camera none is ever seen to leave, and a reader goes on adding them
LONGEST_STEP = 0.5  # a camera that stalled or was unplugged has not watched anything leave


class Presence:
    """Presence remembers which codes were dealt with, until they have left the view."""

    def __init__(self) -> None:
        self._absent_for: dict[str, float] = {}
        self._set_aside: set[str] = set()
        self._spots_aside: dict[int, float] = {}  # unread codes that are done with, and how long each has been absent
        self._last_look: float | None = None
        self._watcher: object = None

    def observe(self, look: Look) -> list[Sighting]:
        """The sightings that are neither taken nor set aside."""
        step = min(look.at - self._last_look, LONGEST_STEP) if self._last_look is not None else 0.0
        self._last_look = look.at
        in_view = {_key(sighting.text): sighting for sighting in look.sightings}
        there = in_view.keys() | {_key(code.probably) for code in look.unread if code.probably}
        self._follow_spots(look, step)
        for key in list(self._absent_for):
            self._absent_for[key] = 0.0 if key in there else self._absent_for[key] + step
            if self._absent_for[key] >= FORGET_AFTER:
                self._forget(key)
        return [sighting for key, sighting in in_view.items() if key not in self._absent_for]

    def take(self, text: str) -> None:
        """A screen has this code, and needs no second report of it."""
        self._note(_key(text))
        self._set_aside.discard(_key(text))

    def set_aside(self, texts: Iterable[str]) -> None:
        """These are done with, on every screen."""
        for key in map(_key, texts):
            self._note(key)
            self._set_aside.add(key)

    def set_aside_unread(self, codes: Iterable[Unread]) -> None:
        """These are done with too, even if the camera manages to read them where they lie."""
        for code in codes:
            self._spots_aside[code.spot] = 0.0

    def release(self, text: str) -> None:
        """This is news again."""
        if _key(text) in self._absent_for:
            self._forget(_key(text))

    def is_missed(self, code: Unread) -> bool:
        """Whether it may be a card that nobody has dealt with."""
        return code.spot not in self._spots_aside and not (code.probably and _key(code.probably) in self._absent_for)

    def is_set_aside(self, text: str) -> bool:
        return _key(text) in self._set_aside

    def offer_to(self, watcher: object) -> None:
        """What another watcher merely took is news to this one."""
        if watcher is not self._watcher:
            self._watcher = watcher
            for key in self._absent_for.keys() - self._set_aside:
                self._forget(key)

    def _follow_spots(self, look: Look, step: float) -> None:
        self.set_aside(sighting.text for sighting in look.sightings if sighting.spot in self._spots_aside)
        unread, read = {code.spot for code in look.unread}, {sighting.spot for sighting in look.sightings}
        absences = {spot: 0.0 if spot in unread else absent + step for spot, absent in self._spots_aside.items()}
        self._spots_aside = {spot: t for spot, t in absences.items() if t < FORGET_AFTER and spot not in read}

    def _note(self, key: str) -> None:
        self._absent_for[key] = 0.0
        if len(self._absent_for) > MOST:
            self._forget(max(self._absent_for, key=self._absent_for.__getitem__))

    def _forget(self, key: str) -> None:
        del self._absent_for[key]
        self._set_aside.discard(key)


def _key(text: str) -> str:
    return "".join(text.split()).casefold()
