"""The real builder, installer and remover, on a Linux laptop that has no Python and no network."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import venv
from dataclasses import replace
from pathlib import PurePosixPath
from types import SimpleNamespace

import psutil
import pytest

from deploy import launchers
from deploy.fetch_libraries import pins_for, unpack_wheels
from deploy.fetch_python import fetch_python
from deploy.install import MARK, this_processor
from deploy.manifest import BundleError, Manifest, checksum
from deploy.saved_files import SAVED
from deploy.systems import SYSTEMS
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from tests.support.shell import ROOT
from tests.support.system import program, require, wait_until
from tests.support.terminal import Terminal

COPYLEFT = r"lib(av[cdfu]|sw|x26|postproc|heif|de265|gcc|gomp|gfortran|quadmath|stdc|atomic|itm|readline|gdbm|iconv)"
TOOLS = ("sh", "dirname", "gzip", "mkdir", "rm", "rmdir", "stty", "tar", "uname")


def test_markers_are_judged_for_the_laptop_and_not_for_this_machine():
    def some_names(system):
        pins = pins_for(system, system.processors["x86_64"])
        return [name for pin in pins if (name := pin.split("==")[0]) in ("colorama", "jeepney", "numpy")]

    assert {name: some_names(system) for name, system in SYSTEMS.items()} == {
        "linux": ["jeepney", "numpy"],
        "windows": ["colorama", "numpy"],
        "macos": ["numpy"],
    }


def test_a_library_that_cannot_be_fetched_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(BundleError, match=r"rich==15\.0\.0 for win-64\. It was not made for"):
        unpack_wheels(["rich==15.0.0"], SYSTEMS["windows"].processors["x86_64"], tmp_path)


@pytest.mark.parametrize(
    ("system", "needed"),
    [
        (
            "windows",
            {"python.exe", "vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll", "Library/bin/sqlite3.dll"},
        ),
        ("macos", {"bin/python", "lib/libsqlite3.dylib", "licenses/openssl/LICENSE.txt"}),
    ],
)
def test_another_systems_python_is_whole_on_a_disk_that_ignores_case(system, needed, tmp_path):
    try:
        fetch_python(SYSTEMS[system], SYSTEMS[system].processors["x86_64"], tmp_path / "python.tar.gz")
    except BundleError as error:
        require("Connect to the internet" not in str(error), "a network, to fetch Python")
        raise
    with tarfile.open(tmp_path / "python.tar.gz") as archive:
        members = archive.getmembers()
    names = {member.name for member in members}
    assert needed <= names and len({name.lower() for name in names}) == len(members)
    targets = {str(PurePosixPath(member.name).with_name(member.linkname)) for member in members if member.issym()}
    assert targets <= names and not (system == "windows" and targets)


class BareLaptop:
    """Its path has a few of the shell's tools and no Python, and each command runs in an empty network namespace."""

    def __init__(self, folder, stick):
        self.stick, self.user = stick, folder / "Zoë's home"
        self.home, self.data = self.user / "cardbooth-program", self.user / ".local/share/cardbooth"
        self.user.mkdir()
        (tools := folder / "tools").mkdir()
        for name in TOOLS:
            (tools / name).symlink_to(program(name))
        self.environment = {"HOME": str(self.user), "PATH": str(tools), "LANG": "C.UTF-8"}
        self._offline = [program("unshare"), "--map-root-user", "--net"]
        require(not subprocess.call([*self._offline, "true"]), "user namespaces")

    def run(self, *command, typed="", exits=0):
        done = subprocess.run(
            [*self._offline, *command], env=self.environment, input=typed, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == exits and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    def install(self, *options, exits=0):
        return self.run("sh", self.stick / "install.sh", *options, exits=exits)

    def json(self, *arguments):
        return json.loads(self.run(self.home / "cardbooth", *arguments, "--json"))

    def kiosk(self):
        def command(*options):
            return [*self._offline, str(self.home / "Start Cardbooth"), *options]

        launcher = SimpleNamespace(command=command, environment=self.environment)
        return Terminal(launcher, "--camera", "off", "--serial", "off")


@pytest.fixture
def bare(tmp_path):
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    (stick := tmp_path / "my stick").mkdir()
    build = [sys.executable, "-m", "deploy.bundle", "linux", stick, "--processor", this_processor()]
    done = subprocess.run(build, cwd=ROOT, capture_output=True, text=True)
    require("Connect to the internet" not in done.stderr, "a network, to fetch Python")
    assert done.returncode == 0, done.stderr
    (stick / "Cardbooth for Linux" / "install.sh").chmod(0o644)  # as on FAT
    assert not any(path.is_symlink() or (path.is_file() and path.stat().st_mode & 0o111) for path in stick.rglob("*"))
    yield BareLaptop(tmp_path, stick / "Cardbooth for Linux")
    shutil.rmtree(stick)  # pytest would keep it


def as_the_first_release_left_it(bare, booth, monkeypatch):
    """It had a venv where Python now goes."""
    venv.create(bare.home / "python", symlinks=True)
    (bare.home / MARK).touch()
    (bare.home / "desk-name.txt").write_text("Desk 7", encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setenv("HOME", str(bare.user))
        patch.delenv("XDG_CONFIG_HOME", raising=False)
        launchers.start_at_login(bare.home, "linux", True)
    booth.close()
    shutil.copytree(booth.folder, bare.data / "event")


def without_a_licence(bare):
    python = bare.home / "python"
    parts = {part.split("=")[0] for part in Manifest.read(bare.stick).versions[this_processor()] if "==" not in part}
    libraries = {
        info.name.split("-")[0]
        for info in python.glob("lib/*/site-packages/*.dist-info")
        if not any(info.rglob("LICEN[CS]E*"))
    }
    supplied = [*python.glob("licenses/*"), *python.glob("lib/*/site-packages/deploy/licences/*")]
    return (parts | libraries) - {path.stem for path in supplied}


def copyleft_without_a_notice(bare):
    notice = (bare.stick / "LICENCES.txt").read_text(encoding="utf-8")
    names = {re.match(r"[^-._]*", path.name)[0] for path in bare.home.rglob("lib*.so*")}
    return {name for name in names if re.match(COPYLEFT, name) and name not in notice}


def test_a_bare_laptop_updates_counts_outlives_bad_updates_and_is_left_clean(bare, booth, cards, monkeypatch):
    as_the_first_release_left_it(bare, booth, monkeypatch)
    on_stick = sorted(bare.stick.rglob("*"))
    with subprocess.Popen(["true"]) as ended:
        killed, in_use = (bare.user / f".cardbooth-setup.{pid}" for pid in (ended.pid, os.getpid()))
    killed.mkdir()
    in_use.mkdir()
    (bare.home / "python" / "cards.pdf").write_text("mine")
    assert str(bare.home / "manual" / "index.html") in bare.install()
    assert [path.name for path in (bare.home / SAVED).rglob("*")] == ["python", "cards.pdf"]
    shutil.rmtree(bare.home / SAVED)
    assert (bare.home / "manual" / "index.html").exists()
    assert list(bare.user.glob(".cardbooth-setup.*")) == [in_use]
    assert sorted(bare.stick.rglob("*")) == on_stick  # so it may be read-only
    assert not (bare.home / "python" / "pyvenv.cfg").exists() and any(bare.home.rglob("textual/__pycache__/app.*.pyc"))
    assert without_a_licence(bare) == {"libsqlite"}  # it is in the public domain
    assert not copyleft_without_a_notice(bare)
    assert bare.json("count", "--team", "heroes", cards[0].code)["points"] == 1
    assert "Desk 7" in bare.run(bare.home / "cardbooth", "visits")

    with bare.kiosk() as terminal, Booth.open(bare.data / "event", Laptop.this(home=bare.data)) as event:
        terminal.shows("Desk 7")
        terminal.burst(cards[1].code + "\r")
        terminal.shows(cards[1].design.name)
        wait_until(lambda: cards[1].code in (event.drafts.get("desk") or ""))
        assert "Cardbooth is open" in bare.run(bare.home / "Remove Cardbooth", typed="yes\n", exits=1)
        psutil.Process(terminal.pid).children()[0].send_signal(signal.SIGKILL)
        terminal.shows("It starts again")
        terminal.shows(cards[1].design.name)
        terminal.press("C-q")
        wait_until(lambda: not terminal.screen, lambda: terminal.screen)

    installed = sorted(bare.home.iterdir())
    (bare.stick / (name := "program/kiosk/app/app.py")).write_text("raise ImportError('a bad release')")
    assert f"{name} is missing or damaged" in bare.install(exits=1)
    manifest = Manifest.read(bare.stick)
    replace(manifest, files=manifest.files | {name: checksum(bare.stick / name)}).write(bare.stick)
    assert "a bad release" in bare.install(exits=1)
    for emptied in ("deploy/manifest.py", "__main__.py"):  # as FAT leaves them when the stick is pulled out early
        (bare.stick / "program" / emptied).write_bytes(b"")
        assert "is not whole" in bare.install(exits=1)
    assert sorted(bare.home.iterdir()) == installed and bare.json("score")["heroes"] == 1

    assert "Nothing was removed" in bare.run(bare.home / "Remove Cardbooth", exits=1)
    assert (bare.user / ".config/autostart/cardbooth.desktop").exists()
    assert "Test Con" in bare.run(bare.home / "Remove Cardbooth", typed="yes\ndelete\n")
    assert not bare.home.exists() and not [path for path in bare.user.rglob("*") if path.is_file()]
