"""The installer's and the remover's rules, each with its fault injected."""

import io
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from deploy import install, launchers, remove, saved_files
from deploy.manifest import FORMAT, MANIFEST, BundleError, Manifest
from deploy.running import refuse_if_open
from deploy.saved_files import FILE_LIST, SAVED
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, home_folder
from tests.support.system import posix_only

EMPTY = Manifest(sys.platform, "any system", {}, {})


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != FILE_LIST]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def installed(folder, files):
    write(folder, files)
    for part in folder.iterdir():
        if part.is_dir():
            saved_files.list_as_installed(part)
    return folder


@pytest.mark.parametrize("failing", range(5))
@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt])
def test_a_swap_that_fails_at_any_move_leaves_the_old_version(tmp_path, monkeypatch, failing, fault):
    before = {"python/a": "old", "start": "old", "cards.pdf": "mine"}
    home = installed(tmp_path / "program", before)
    new = write(tmp_path / "new", {"python/b": "new", "start": "new", "remove": "new"})
    rename, moves = Path.rename, iter(range(100))

    def failing_rename(source, target):
        if next(moves) == failing:
            raise fault
        rename(source, target)

    monkeypatch.setattr(Path, "rename", failing_rename)
    with pytest.raises(fault):
        install.swap_in(new, home)
    assert read(home) == before
    install.swap_in(new, home)
    assert read(home) == {"python/b": "new", "start": "new", "remove": "new", "cards.pdf": "mine"}


NEW_VERSION = {"python/lib/new.py": "new", "manual/index.html": "new", "cardbooth": "new"}


def update(home):
    saved_files.list_old_install(home)
    install.swap_in(installed(home / install.NEW, NEW_VERSION), home)


def as_saved(files, folder=SAVED):
    return {f"{folder}/{name}": text for name, text in files.items()}


def test_an_update_keeps_what_was_saved_or_changed_among_the_installed_files(tmp_path, capsys):
    home = installed(tmp_path, {"python/lib/old.py": "old", "manual/index.html": "old", "cardbooth": "old"})
    mine = {"python/lib/event/event.db": "counts", "manual/cards.pdf": "cards", "manual/index.html": "my notes"}
    beside = {"docs/rota.txt": "rota", f"{SAVED}/manual/cards.pdf": "last year's"}
    write(home, mine | beside | {"python/lib/__pycache__/old.pyc": "", "manual/.DS_Store": ""})
    update(home)
    assert read(home) == NEW_VERSION | beside | as_saved(mine, f"{SAVED} 2")
    assert f"{SAVED} 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    "release",
    [
        {"python/pyvenv.cfg": "", "python/bin/activate": "", "docs/images/desk.png": "", "cardbooth": ""},
        {"python/python.exe": "", "python/python313.dll": "", "python/Lib/os.py": "", "cardbooth.cmd": ""},
    ],
    ids=["0.1.0 on Linux", "0.2.0 on Windows"],
)
def test_an_update_of_a_release_keeps_what_was_saved_in_it(tmp_path, release):
    # A file that is moved in may keep its dates.
    moved_in = {
        "docs/cards.pdf": "cards",
        "python/backup/a.entry": "counts",
        "manual/rules.txt": "rules",
    }
    later = {"docs/staff-guide.md": "our own words", "python/Lib/score.csv": "1,2"}
    home = write(tmp_path, moved_in | later | {"docs/lead.md": ""} | release)
    launcher = home / list(release)[-1]
    installed_at = launcher.stat().st_mtime + 60
    os.utime(launcher, (installed_at, installed_at))
    for name in later:
        os.utime(home / name, (installed_at + 1, installed_at + 1))
    update(home)
    assert read(home) == {launcher.name: ""} | NEW_VERSION | as_saved(moved_in | later)


def test_files_that_an_interrupted_update_set_aside_are_kept(tmp_path):
    write(installed(tmp_path / install.OLD, {"python/old.py": "old"}), {"python/cards.pdf": "cards"})
    update(tmp_path)
    assert read(tmp_path) == NEW_VERSION | as_saved({"python/cards.pdf": "cards"})


def test_a_folder_with_other_files_is_not_installed_into(tmp_path):
    with pytest.raises(BundleError, match="holds other files"):
        install.install(write(tmp_path, {"docs/thesis.txt": "mine"}), EMPTY)


def test_a_second_installer_is_turned_away(tmp_path):
    with install._only_installer(tmp_path / install.MARK), pytest.raises(BundleError, match="another window"):
        install.install(tmp_path, EMPTY)


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "not whole"), ("[]", "not whole"), (json.dumps({"format": FORMAT + 1}), "another version")],
)
def test_a_bad_manifest_is_refused(tmp_path, text, words):
    with pytest.raises(BundleError, match=words):
        Manifest.read(write(tmp_path, {MANIFEST: text}))


def test_an_open_kiosk_of_the_first_release_is_noticed(tmp_path):
    posix_only("a venv of links")
    venv.create(tmp_path / "python", symlinks=True)
    waiting = [tmp_path / "python/bin/python", "-c", "print(flush=True); input()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as kiosk:
        kiosk.stdout.readline()
        with pytest.raises(SystemExit, match="Cardbooth is open"):
            refuse_if_open(tmp_path)
        kiosk.communicate(b"\n")
    refuse_if_open(tmp_path)


def test_events_that_the_stores_python_hid_are_brought_out_but_replace_none(tmp_path):
    hidden = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/cardbooth/event/event.db"
    assert install.bring_events_from_store_python(tmp_path) is None
    assert "moved" in install.bring_events_from_store_python(write(tmp_path, {hidden: "first"}))
    assert "--event" in install.bring_events_from_store_python(write(tmp_path, {hidden: "second"}))
    assert read(tmp_path) == {"cardbooth/event/event.db": "first", hidden: "second"}


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The usual data folder, under a scratch home."""
    if sys.platform == "win32":
        pytest.skip("needs a data folder that a variable can move")
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("CARDBOOTH_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert home_folder().is_relative_to(tmp_path)
    with Booth.found(home_folder() / "event", Laptop.this(), "Kept Con"):
        return home_folder()


@pytest.mark.parametrize(("typed", "kept"), [("", True), ("\n", True), ("yes\n\n", True), ("y\nDelete\n", False)])
def test_events_go_only_when_delete_is_typed(data, monkeypatch, capsys, typed, kept):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    remove.offer_to_delete_events(data)
    assert data.exists() == kept and "Kept Con" in capsys.readouterr().out


def test_a_data_folder_that_the_user_named_is_never_deleted(data, monkeypatch):
    monkeypatch.setenv("CARDBOOTH_HOME", str(data))
    monkeypatch.setattr(sys, "stdin", io.StringIO("delete\n"))
    remove.offer_to_delete_events(data)
    assert (data / "event" / "event.db").exists()


def test_removing_spares_the_users_files_and_allows_another_install(data, tmp_path, capsys):
    home = installed(tmp_path / "program", {install.MARK: "", "manual/index.html": "", "python/os.py": ""})
    inside, beside = {"manual/a.pdf": "mine", "python/b.pdf": "mine"}, {"cards.pdf": "mine", "docs/c.pdf": "mine"}
    write(home, inside | beside)
    launchers.write_launchers(home, sys.platform)
    remove.remove_program(home)
    left = {name for name in read(home) if not name.startswith("Remove")}
    assert left == {*beside, *as_saved(inside), install.MARK, "python/os.py"}  # the launcher deletes Python
    assert "cards.pdf" in capsys.readouterr().out
