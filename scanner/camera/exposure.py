"""Sets a webcam's exposure by the cards' paper. Left to itself, it exposes for the cloth or the window."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from scanner.camera.vision import cv2, np
from scanner.scans import Look

DARKEST, BRIGHTEST = 0.35, 0.96  # paper that is left alone, from 0 to 1; far wider than one step
SETTLE_S = 0.7  # how long the paper must be wrong. The camera takes some frames to follow a step, too
IDLE_S = 10.0  # with no code in view, after which the camera gets its exposure back
SHORTEST, LONGEST = -13, -5  # powers of two of a second; a longer one would slow the camera and smear a held card
SAME_BRIGHTNESS = 1.25  # the ratio within which two pictures count as equally bright; one step makes about 1.37


class Controls(Protocol):
    """The part of OpenCV's VideoCapture that sets a camera up."""

    def getBackendName(self) -> str: ...
    def get(self, name: int, /) -> float: ...
    def set(self, name: int, value: float, /) -> bool: ...


@dataclass(frozen=True)
class Driver:
    """One back end's numbers for exposure."""

    value: Callable[[int], float]  # for a power of two of a second
    manual: int | None = None  # None: setting a value is what switches to manual
    automatic: int | None = None  # None: it can say which mode it is in


# Windows does not say which mode it is in, so it is put back to automatic. OpenCV sets no exposure on macOS.
DRIVERS = {
    "V4L2": Driver(lambda power: round(10_000 * 2.0**power), manual=1),
    "MSMF": Driver(float, automatic=1),
    "DSHOW": Driver(float, manual=0, automatic=1),
}


class Exposure:
    """Keeps the camera's exposure right for the cards.

    A camera on automatic may not say what exposure it uses: Media Foundation always reports the default. So the first
    step can land far off, where no code is read. The whole picture's brightness then leads back to where one was.

    `meter` may be called from any thread, and the rest only from the one that grabs the frames.
    """

    def __init__(self) -> None:
        self._wrong_since: float | None = None
        self._seen_at = -math.inf
        self._wish: int | None = None  # a step up or down, or 0 to give the exposure back
        self._before: tuple[float, float] | None = None  # the camera's own mode and value, while we have taken over
        self._power: int | None = None  # kept when it is given back, for the next cards to begin from
        self._given_up = False
        self._readable_brightness: float | None = None  # of the last picture with a code, if the paper is wrong

    def meter(self, look: Look) -> None:
        if look.quality:
            self._seen_at = look.at
            step = _step_into(look.quality.light, DARKEST, BRIGHTEST)
            self._readable_brightness = _brightness(look) if step else None
        elif look.at - self._seen_at > IDLE_S:
            self._wish, self._wrong_since = 0, None
            return
        else:
            step = self._step_back_to_codes(look)
        if not step:
            self._wrong_since = None
        elif self._wrong_since is None:
            self._wrong_since = look.at
        elif look.at - self._wrong_since >= SETTLE_S:
            self._wish, self._wrong_since = step, None

    def _step_back_to_codes(self, look: Look) -> int:
        if self._before is None or self._power is None or self._readable_brightness is None:
            return 0
        target = self._readable_brightness
        step = _step_into(_brightness(look), target / SAME_BRIGHTNESS, target * SAME_BRIGHTNESS)
        return step if SHORTEST <= self._power + step <= LONGEST else 0  # the cards may just have gone

    def adjust(self, camera: Controls) -> None:
        wish, self._wish = self._wish, None
        if wish == 0:
            self.restore(camera)
        elif wish and not self._given_up and not self._step(camera, wish):
            self._given_up = True  # or the picture would flicker all day. The Light gauge says what to change
            self.restore(camera)

    def restore(self, camera: Controls) -> None:
        """A webcam keeps its settings for the next program that opens it."""
        if self._before:
            (mode, value), self._before = self._before, None
            camera.set(cv2.CAP_PROP_EXPOSURE, value)
            camera.set(cv2.CAP_PROP_AUTO_EXPOSURE, mode)

    def _step(self, camera: Controls, step: int) -> bool:
        """Halve or double the exposure, and return whether that could be done."""
        if (driver := DRIVERS.get(camera.getBackendName())) is None:
            return False
        if self._before and self._power is not None:
            self._power += step
        else:
            mode, value = driver.automatic or camera.get(cv2.CAP_PROP_AUTO_EXPOSURE), camera.get(cv2.CAP_PROP_EXPOSURE)
            if mode < 0:
                return False
            self._before = mode, value
            if driver.manual is not None and not camera.set(cv2.CAP_PROP_AUTO_EXPOSURE, driver.manual):
                return False
            if self._power is None:
                now = min(range(SHORTEST + 1, LONGEST), key=lambda power: abs(driver.value(power) - value))
                self._power = now + step
        return SHORTEST <= self._power <= LONGEST and camera.set(cv2.CAP_PROP_EXPOSURE, driver.value(self._power))


def _step_into(level: float, low: float, high: float) -> int:
    return 1 if level < low else -1 if level > high else 0


def _brightness(look: Look) -> float:
    return float(np.frombuffer(look.thumbnail.greys, np.uint8).mean())
