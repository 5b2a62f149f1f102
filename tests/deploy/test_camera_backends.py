"""A stick's OpenCV must be able to open its system's webcams, and a laptop where it cannot must say so."""

import ctypes
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from deploy import self_check
from deploy.fetch_libraries import pins_for
from deploy.systems import SYSTEMS
from kiosk.features.doctor.devices import camera_finding
from kiosk.features.doctor.laptop import camera_driver, decoders
from scanner.camera.vision import cv2
from scanner.scans import Health, failure
from tests.support.shell import ROOT


@pytest.mark.parametrize("name", SYSTEMS)
def test_only_windows_gets_the_opencv_that_is_not_headless(name):
    system = SYSTEMS[name]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = [r for r in map(Requirement, project["dependencies"]) if r.name.startswith("opencv")]
    pinned = [pin.split("==")[0] for pin in pins_for(system, system.processors["x86_64"]) if pin.startswith("opencv")]
    expected = ["opencv-python" if name == "windows" else "opencv-python-headless"]
    assert [r.name for r in declared if r.marker.evaluate(system.markers)] == pinned == expected


def test_this_systems_opencv_has_its_back_ends():
    self_check.check_opencv()
    assert camera_driver().health is Health.GOOD


@pytest.fixture
def windows(monkeypatch):
    """Gives the DLLs that can be loaded."""
    import cv2_enumerate_cameras  # noqa: F401  (while it still sees the real system)

    libraries = {"mfplat.dll"}

    def load(name):
        if name not in libraries:
            raise FileNotFoundError(name)

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(sys, "platform", "win32")
    return libraries


def test_an_opencv_without_media_foundation_is_refused_and_reported(windows, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend == cv2.CAP_DSHOW)
    with pytest.raises(SystemExit, match="lacks MSMF"):
        self_check.check_opencv()
    assert (camera_driver().health, camera_driver().found) == (Health.TROUBLE, "OpenCV lacks MSMF")


def test_an_n_edition_installs_for_readers_and_is_told_what_to_add(windows, monkeypatch, capsys):
    windows.clear()
    monkeypatch.setitem(sys.modules, "cv2", None)
    self_check.check_opencv()
    assert "Media Feature Pack" in capsys.readouterr().out and "Media Feature Pack" in camera_driver().fix
    assert decoders().health is Health.IDLE
    assert "Media Feature Pack" in camera_finding(failure(ImportError()), in_kiosk=True).fix


def test_on_an_n_edition_a_command_that_reads_photos_says_what_to_add():
    start = (
        "import sys; from scanner.camera import media_pack; from kiosk.__main__ import main; "
        "media_pack.lacks_media_feature_pack = lambda: True; sys.modules['cv2'] = None; main()"
    )
    command = [sys.executable, "-c", start, "scan", "docs/images/card.png"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("This edition of Windows needs the Media Feature Pack")


async def test_practice_works_without_opencv(kiosk, monkeypatch):
    monkeypatch.setitem(sys.modules, "kiosk.features.practice.sample_table", None)
    async with kiosk() as driver:
        await driver.app.start_practice()
        await driver.shows("Camera: off")
        await driver.press("f12")
        await driver.until(lambda: driver.desk.stack.lines)
