"""The quirks of OpenCV's back ends, on stand-ins that follow its cap_dshow.cpp and cap_avfoundation_mac.mm."""

from itertools import islice
from types import SimpleNamespace

import pytest

from scanner.camera import feeds
from scanner.camera.vision import cv2, np
from scanner.camera.webcams import ListedCamera
from scanner.identity import Identity

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
PICTURE = np.full((4, 4, 3), 200, np.uint8)


class Capture:
    """`grabs` gives the seconds that each grab takes and its result. After them, grabs succeed at once."""

    def __init__(self, backend, grabs=(), retrieves=()):
        self.backend, self._grabs, self._retrieves = backend, iter(grabs), iter(retrieves)
        self.now, self.grabbed, self.codec, self.height = 0.0, 0, None, 480

    def wait(self, seconds):
        self.now += seconds

    def set(self, name, value):
        if name == cv2.CAP_PROP_FOURCC:
            self.codec = value
        elif name == cv2.CAP_PROP_FRAME_HEIGHT and self.backend == cv2.CAP_DSHOW:
            self.height, self.codec = value, None
        elif name == cv2.CAP_PROP_FRAME_HEIGHT and self.codec == MJPG:
            self.height = value

    def grab(self):
        seconds, result = next(self._grabs, (1e-5, True))
        self.wait(seconds)
        self.grabbed += 1
        return result

    def retrieve(self):
        return next(self._retrieves, (True, PICTURE))

    def release(self):
        pass


@pytest.fixture
def film(monkeypatch):
    """Returns a webcam's first frames, by the capture's own clock."""

    def film(capture, count=1, wanted=feeds.always):
        monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
        monkeypatch.setattr(feeds, "webcams", lambda: [ListedCamera(0, capture.backend, Identity("Lid", "Lid"))])
        monkeypatch.setattr(feeds, "time", SimpleNamespace(monotonic=lambda: capture.now, sleep=capture.wait))
        return list(islice(feeds.Webcam(0).frames(wanted), count))

    return film


@pytest.mark.parametrize("backend", [cv2.CAP_DSHOW, cv2.CAP_V4L2], ids=["DirectShow", "V4L2"])
def test_a_webcam_ends_up_at_1080p_in_mjpg(film, backend):
    film(capture := Capture(backend))
    assert (capture.height, capture.codec) == (1080, MJPG)


def test_directshow_is_not_polled_flat_out_while_no_frame_is_wanted(film):
    capture = Capture(cv2.CAP_DSHOW)
    assert film(capture, wanted=lambda: capture.now > 6) and capture.grabbed < 1000


def test_a_buffer_that_directshow_did_not_fill_is_no_frame_and_a_grey_one_is(film):
    [frame] = film(Capture(cv2.CAP_DSHOW, retrieves=[(False, PICTURE), (True, np.full((4, 4), 7, np.uint8))]))
    assert frame.tolist() == [[7] * 4] * 4


def test_late_frames_do_not_close_a_macs_camera(film):
    twice_late = [(1, False), (1, False), (0.03, True)]
    assert len(film(Capture(cv2.CAP_AVFOUNDATION, twice_late * 6), count=6)) == 6


@pytest.mark.parametrize(("seconds", "closed_by"), [(0, 0.1), (1, 5.1), (10, 10.1)])
def test_a_camera_that_has_stopped_is_closed(film, seconds, closed_by):
    capture = Capture(cv2.CAP_V4L2, [(seconds, False)] * 100)
    assert film(capture) == [] and capture.now < closed_by
