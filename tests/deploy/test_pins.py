"""What the pinned libraries mean for an install: on a new Python, when pip fails, and for the stick's licences."""

import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from deploy import run
from deploy.fetch_libraries import REQUIREMENTS, pins_for
from deploy.systems import SYSTEMS
from tests.support.shell import ROOT

DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
PINNED = REQUIREMENTS.read_text(encoding="utf-8").splitlines()


def test_textual_is_declared_at_exactly_the_pinned_version():
    assert [line for line in DECLARED if line.startswith("textual")] == [p for p in PINNED if p.startswith("textual")]


@pytest.mark.parametrize("lines", [DECLARED, PINNED], ids=["declared", "pinned"])
@pytest.mark.parametrize(("python", "asked"), [("3.14", True), ("3.15", False)])
def test_pi_heif_is_asked_for_only_where_it_has_a_wheel(lines, python, asked):
    [heif] = [each for each in map(Requirement, lines) if each.name == "pi-heif"]
    assert heif.marker.evaluate({"python_version": python, "python_full_version": f"{python}.0"}) is asked


def test_without_pi_heif_a_heic_photo_is_refused_with_what_to_do():
    start = "import sys; sys.modules['pi_heif'] = None; from kiosk.__main__ import main; main()"
    command = [sys.executable, "-c", start, "scan", ROOT / "tests/inputs/tiled.heic"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode and "Save it as JPEG" in done.stderr and "Traceback" not in done.stderr


@pytest.fixture
def failed_install(tmp_path, monkeypatch):
    """Runs the real pip against an index, and returns the last line that the user is shown."""
    (tmp_path / "deploy").mkdir()
    (tmp_path / "deploy/pins.txt").write_text("absent-library==1.0")
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": Path(sys.executable)}.items():
        monkeypatch.setattr(run, name, value)

    def install(index):
        settings = {"PIP_INDEX_URL": index, "PIP_EXTRA_INDEX_URL": index, "PIP_RETRIES": "1", "no_proxy": "127.0.0.1"}
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as stopped:
            run.install("pins.txt")
        return str(stopped.value).splitlines()[-1]

    return install


def test_a_library_with_no_build_is_named_and_the_network_is_not_blamed(failed_install, tmp_path):
    said = failed_install(tmp_path.as_uri())
    assert "absent-library==1.0 has no build for Python 3." in said and "internet" not in said


def test_an_index_that_cannot_be_reached_is_put_down_to_the_network(failed_install):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Connect to the internet" in failed_install(f"http://127.0.0.1:{deaf.getsockname()[1]}/")


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_licence_notice_is_for_the_versions_on_the_stick(name):
    """After a new pin, list the wheel's compiled libraries again, and correct the notice."""
    notice = (ROOT / "deploy/licences/NOTICE.txt").read_text(encoding="utf-8")
    titles = {"opencv-python": "OpenCV", "opencv-python-headless": "OpenCV"}
    pins = [pin.split("==") for p in SYSTEMS[name].processors.values() for pin in pins_for(SYSTEMS[name], p)]
    carriers = [f"{titles.get(n, n)} {version}" for n, version in pins if n in (*titles, "pi-heif", "pyzbar", "typst")]
    assert carriers and not [each for each in carriers if each not in notice]
    assert "libx264" in notice and (ROOT / "deploy/licences/GPL-3.txt").exists()
