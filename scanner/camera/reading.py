"""Reads the version 1 code at a pose: by decoding it if it is legible, and otherwise by the deck."""

import math

from scanner.camera import deblur, equaliser, grid
from scanner.camera.deck import RISK, CodeDeck
from scanner.camera.libraries import read_modules
from scanner.camera.symbols import SHARED
from scanner.camera.vision import Grey, Matrix

SUMMED_FRAMES = 8  # older ones fade
SUMMABLE = 0.25  # the least correlation between two looks at one code
CRISP = 0.85  # a likeness
STILL_THERE = 8.0  # evidence that the latest frame must give by itself, before a sum of frames is believed

_OURS, _OURS_BLURRED = grid.Pattern.of(SHARED), grid.Pattern.of(SHARED, blur=1.8)
_FREE = SHARED == 0


class Reading:
    """The work done on one code so far. Each try at the deck raises the bar for the next."""

    def __init__(self) -> None:
        self._tries = 0
        self._sum: Matrix = 0 * SHARED
        self._frames = 0

    def once(self, frame: Grey, pose: Matrix, deck: CodeDeck) -> tuple[str | None, Matrix]:
        """Return the text if this frame gives it, and a better pose."""
        if text := self._at(frame, pose, deck):
            return text, pose
        pose = equaliser.aligned(frame, pose)
        if text := self._at(frame, pose, deck):
            return text, pose
        return equaliser.read(frame, pose)

    def add(self, frame: Grey, pose: Matrix, deck: CodeDeck) -> str | None:
        """Add a frame of video, and return the text if the frames so far give it. Noise and smear cancel in a sum."""
        modules = deblur.modules(frame, pose)
        if grid.correlation(modules[_FREE], self._sum[_FREE]) < SUMMABLE:  # another card has taken its place
            self._frames = 0
        self._frames = min(self._frames + 1, SUMMED_FRAMES)
        self._sum = self._sum + (modules - self._sum) / self._frames
        if text := read_modules(modules):
            return text
        text = self._text(self._sum, deck)
        if text and text in deck and deck.evidence(modules, text) < STILL_THERE:
            return None
        return text

    def _at(self, frame: Grey, pose: Matrix, deck: CodeDeck) -> str | None:
        """Glare or a cover upsets the model of the blur, and then each module is better judged by itself."""
        return self._text(deblur.modules(frame, pose), deck) or self._text(equaliser.sharpened(frame, pose), deck)

    def _text(self, modules: Matrix, deck: CodeDeck) -> str | None:
        """Decoding comes first, so that a legible code is never taken for one that is like it."""
        self._tries += 1
        return read_modules(modules) or deck.match(modules, self._tries)


def refined(frame: Grey, pose: Matrix, likeness: float) -> Matrix:
    """Return a closer pose. The modules that all our symbols share pin the corner that has no finder pattern."""
    return _OURS.align(frame, pose, 2) if likeness > CRISP else _OURS_BLURRED.align(frame, pose, 4)


def shows(frame: Grey, pose: Matrix, deck: CodeDeck, text: str) -> bool:
    """Return whether this frame shows a text that was read here before. One text needs less evidence than a deck."""
    return text in deck and deck.evidence(deblur.modules(frame, pose), text) > -math.log(RISK)
