"""Which codes in the camera's view are news.

A code that was dealt with stays old news until the camera has watched it be absent for a while. So a card held
in view is one scan, and the last player's cards never join the next visit.
"""

from collections.abc import Iterable

from scanner.scans import Look, Sighting

FORGET_AFTER = 3.0  # seconds out of view
LONGEST_STEP = 0.5  # a camera that stalled or was unplugged has not watched anything leave


class Presence:
    def __init__(self) -> None:
        self._absent_for: dict[str, float] = {}
        self._set_aside: set[str] = set()
        self._last_look: float | None = None
        self._watcher: object = None

    def observe(self, look: Look) -> list[Sighting]:
        """The sightings that are neither taken nor set aside."""
        step = min(look.at - self._last_look, LONGEST_STEP) if self._last_look is not None else 0.0
        self._last_look = look.at
        in_view = {_key(sighting.text): sighting for sighting in look.sightings}
        for key in list(self._absent_for):
            self._absent_for[key] = 0.0 if key in in_view else self._absent_for[key] + step
            if self._absent_for[key] >= FORGET_AFTER:
                self._forget(key)
        return [sighting for key, sighting in in_view.items() if key not in self._absent_for]

    def take(self, text: str) -> None:
        """A screen has this code, and needs no second report of it."""
        self._absent_for[_key(text)] = 0.0
        self._set_aside.discard(_key(text))

    def set_aside(self, texts: Iterable[str]) -> None:
        """These are done with, on every screen."""
        for key in map(_key, texts):
            self._absent_for[key] = 0.0
            self._set_aside.add(key)

    def is_set_aside(self, text: str) -> bool:
        return _key(text) in self._set_aside

    def offer_to(self, watcher: object) -> None:
        """What another watcher merely took is news to this one."""
        if watcher is not self._watcher:
            self._watcher = watcher
            for key in self._absent_for.keys() - self._set_aside:
                self._forget(key)

    def _forget(self, key: str) -> None:
        del self._absent_for[key]
        self._set_aside.discard(key)


def _key(text: str) -> str:
    return "".join(text.split()).casefold()
