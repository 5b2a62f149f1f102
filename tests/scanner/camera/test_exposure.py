"""On a simulated webcam: no real one was at hand."""

import time

import numpy as np
import pytest

from scanner.camera import exposure
from scanner.camera.camera import Camera
from scanner.camera.exposure import BRIGHTEST, DARKEST, IDLE_S, Exposure
from scanner.camera.feeds import Webcam
from scanner.camera.vision import cv2
from scanner.camera.webcams import ListedCamera
from scanner.identity import Identity
from scanner.scans import Look, Quality, Thumbnail
from tests.support.spreads import deck, shots

MODE, VALUE = cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_EXPOSURE


class Simulated:
    """Left to itself it takes `own` seconds. `lamp` is how many times too bright the paper then is."""

    def __init__(self, backend, lamp, obeys=True, own=1 / 64):
        self.backend, self.lamp, self.obeys, self.own = backend, lamp, obeys, own
        self.automatic, self.seconds, self.changes = True, 1 / 64, 0

    @property
    def gain(self):
        return (self.lamp * (self.seconds / self.own if self.obeys and not self.automatic else 1)) ** 0.45

    def getBackendName(self):
        return self.backend

    def get(self, name):
        if self.backend == "V4L2":
            return {MODE: 3 if self.automatic else 1, VALUE: round(self.seconds * 10_000)}[name]
        if self.backend == "MSMF":
            return {MODE: 0, VALUE: -6}[name]  # its default, whatever is in use
        return np.log2(self.seconds) if (self.backend, name) == ("DSHOW", VALUE) else -1

    def set(self, name, value):
        self.changes += name in (MODE, VALUE)
        if name == MODE:
            self.automatic = value == (3 if self.backend == "V4L2" else 1)
        elif name == VALUE and self.backend == "MSMF":
            self.automatic, self.seconds = False, 2.0**value
        elif name == VALUE and not self.automatic:
            self.seconds = 2.0**value if self.backend == "DSHOW" else value / 10_000
        return True


def watch(control, camera, start, end, cards=True, burnt_out=np.inf):
    """No code is read at a gain above `burnt_out`."""
    for at in np.arange(start, end, 0.2):
        quality = Quality(3, 0.5, min(1, 0.85 * camera.gain)) if cards and camera.gain < burnt_out else None
        cloth = bytes([min(255, round(70 * camera.gain))])
        control.meter(Look(at, (1, 1), (), Thumbnail(1, 1, cloth), quality=quality))
        control.adjust(camera)


@pytest.mark.parametrize("backend", ["V4L2", "MSMF", "DSHOW"])
@pytest.mark.parametrize("lamp", [3.5, 12, 0.1])
def test_the_paper_is_exposed_well_and_the_camera_gets_its_exposure_back_when_the_cards_go(backend, lamp):
    control, camera = Exposure(), Simulated(backend, lamp)
    watch(control, camera, 0, 6)
    assert DARKEST <= 0.85 * camera.gain <= BRIGHTEST
    changes = camera.changes
    watch(control, camera, 6, 30)
    assert camera.changes == changes
    watch(control, camera, 30, 31 + IDLE_S, cards=False)
    assert camera.automatic
    assert camera.seconds == pytest.approx(1 / 64, rel=0.01)


@pytest.mark.parametrize(("lamp", "own"), [(3.5, 2**-10), (0.1, 2**-12), (3.5, 2**-11)])
def test_a_first_step_from_media_foundations_default_finds_its_way_back_to_the_codes(lamp, own):
    camera = Simulated("MSMF", lamp, own=own)
    watch(Exposure(), camera, 0, 9, burnt_out=2)
    assert DARKEST <= 0.85 * camera.gain <= BRIGHTEST


@pytest.mark.parametrize(("backend", "lamp"), [("V4L2", 1), ("AVFOUNDATION", 3.5)])
def test_a_good_picture_or_an_unknown_driver_is_left_alone(backend, lamp):
    watch(Exposure(), camera := Simulated(backend, lamp), 0, 20)
    assert camera.changes == 0


def test_a_camera_that_does_not_follow_is_put_back_and_left_alone():
    control, camera = Exposure(), Simulated("V4L2", 3.5, obeys=False)
    watch(control, camera, 0, 20)
    changes = camera.changes
    watch(control, camera, 20, 60)
    assert (camera.automatic, camera.changes) == (True, changes)


def test_a_running_camera_is_corrected_and_is_put_back_when_it_stops(monkeypatch):
    [table] = shots(deck()[:2])

    class Capture(Simulated):
        def grab(self):
            time.sleep(0.02)
            return True

        def retrieve(self):
            return True, cv2.cvtColor(cv2.convertScaleAbs(table, alpha=self.gain), cv2.COLOR_GRAY2BGR)

        def release(self):
            self.released_automatic = self.automatic

    capture, lights = Capture("V4L2", 3.5), []
    monkeypatch.setattr(cv2, "VideoCapture", lambda index, backend: capture)
    listed = [ListedCamera(0, cv2.CAP_V4L2, Identity("Lid", "Lid"))]
    monkeypatch.setattr("scanner.camera.feeds.webcams", lambda: listed)
    monkeypatch.setattr(exposure, "SETTLE_S", 0.1)
    camera = Camera(Webcam(0), lambda look: lights.append(look.quality.light), lambda state: None)
    camera.start()
    deadline = time.monotonic() + 20
    while not (lights and lights[-1] < BRIGHTEST) and time.monotonic() < deadline:
        time.sleep(0.05)
    camera.stop()
    assert lights[0] > BRIGHTEST > lights[-1]
    assert capture.released_automatic
