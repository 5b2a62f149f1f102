"""The real builder and the real installer, for Linux and the running Python."""

import json
import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from deploy import bundle
from deploy.install import this_target
from tests.support.shell import ROOT
from tests.support.system import require, wait_until
from tests.support.terminal import Terminal

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def names(system, python):
    return [pin.split("==")[0] for pin in bundle.pins_for(bundle.SYSTEMS[system], python)]


def test_markers_are_judged_for_the_laptop_and_not_for_this_machine():
    only_some = {"colorama", "jeepney"}
    assert {system: only_some & set(names(system, "3.12")) for system in bundle.SYSTEMS} == {
        "linux": {"jeepney"},
        "windows": {"colorama"},
        "macos": set(),
    }
    numpy = [[pin for pin in bundle.pins_for(bundle.SYSTEMS["linux"], v) if "numpy" in pin] for v in ("3.11", "3.12")]
    assert [len(pins) for pins in numpy] == [1, 1] and numpy[0] != numpy[1]


@pytest.fixture
def index(tmp_path):
    try:
        bundle.fetch_pip(tmp_path / "wheels")
    except SystemExit:
        require(False, "a network, to fetch the libraries")


def test_a_library_with_no_wheel_for_a_target_is_named(index, tmp_path):
    pin = next(pin for pin in bundle.pins_for(bundle.SYSTEMS["macos"], "3.12") if pin.startswith("opencv"))
    with pytest.raises(bundle.NoWheel, match=pin):
        bundle.fetch(tmp_path / "wheels", [pin], ["macosx_10_9_x86_64"], "3.12")


def test_no_network_is_not_taken_for_a_missing_wheel(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(SystemExit, match="Connect to the internet"):
        bundle.fetch(tmp_path, ["rich==15.0.0"], ["win_amd64"], "3.12")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_laptop_installs_from_a_stick_offline_and_comes_back_after_a_crash(index, tmp_path, booth, cards):
    stick, user = tmp_path / "my stick", tmp_path / "Zoë's home"
    stick.mkdir()
    build = ["linux", stick, "--python", PYTHON, "--processor", this_target().split()[-1]]
    subprocess.run([sys.executable, "-m", "deploy.bundle", *build], cwd=ROOT, check=True)
    assert not any(path.is_symlink() or (path.is_file() and path.stat().st_mode & 0o111) for path in stick.rglob("*"))
    on_stick = sorted(stick.rglob("*"))

    laptop = {"HOME": str(user), "PATH": os.environ["PATH"], "PYTHON": sys.executable, "PIP_NO_INDEX": "1"}
    laptop |= {"CARDBOOTH_HOME": str(booth.laptop.home), "CARDBOOTH_EVENT": str(booth.folder), "LANG": "C.UTF-8"}
    installer = ["sh", stick / "Cardbooth for Linux" / "install.sh"]

    def install(*options):
        return subprocess.run([*installer, *options], env=laptop, input="", capture_output=True, text=True)

    assert "holds other files" in install("--into", booth.folder).stderr
    done = install("--at-login", "--station", "Desk 7")
    assert done.returncode == 0, done.stderr
    assert sorted(stick.rglob("*")) == on_stick  # so it may be read-only

    next(stick.rglob("annotated_doc*.whl")).write_bytes(b"a bad stick")
    assert "Could not install" in install().stderr  # and what follows shows that the old version stayed
    shutil.rmtree(stick)

    program = user / "cardbooth-program"
    count = [program / "cardbooth", "count", "--team", "heroes", cards[0].code, "--json"]
    assert json.loads(subprocess.check_output(count, env=laptop))["points"] == booth.score().heroes == 1
    assert (user / ".config/autostart/cardbooth.desktop").exists()
    subprocess.run([program / "Stop starting at log-in"], env=laptop, check=True)
    assert not [path for path in (user / ".config").rglob("*") if path.is_file()]

    start = SimpleNamespace(command=lambda *options: [str(program / "Start Cardbooth"), *options], environment=laptop)
    with Terminal(start, "--camera", "off", "--serial", "off") as terminal:
        terminal.shows("Desk 7")
        terminal.burst(cards[1].code + "\r")
        terminal.shows(cards[1].design.name)
        wait_until(lambda: cards[1].code in (booth.drafts.get("desk") or ""))
        psutil.Process(terminal.pid).children()[0].send_signal(signal.SIGKILL)
        terminal.shows("It starts again")
        terminal.shows(cards[1].design.name)
        terminal.press("C-q")
        wait_until(lambda: not terminal.screen, lambda: terminal.screen)
