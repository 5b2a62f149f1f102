import errno
import os
import sys
import threading
from types import SimpleNamespace

import pytest

from engine.store import files
from tests.support.system import posix_only, wait_until

F_FULLFSYNC = 51


def write(path, data):
    with files.replacing(path) as draft:
        draft.write_bytes(data)


def test_a_file_that_is_open_for_a_moment_is_replaced_after_it(windows, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "RETRY_TIMEOUT_S", 30)
    write(path := tmp_path / "roster.json", b"old")
    with windows.held(path):
        (writer := threading.Thread(target=write, args=(path, b"new"))).start()
        wait_until(lambda: windows.refusals)
    writer.join()
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_open_is_named_and_kept(windows, tmp_path):
    write(path := tmp_path / "roster.json", b"old")
    with windows.held(path), pytest.raises(files.FileInUse) as refusal:
        write(path, b"new")
    assert (refusal.value.filename, path.read_bytes(), list(tmp_path.glob("*.tmp"))) == (str(path), b"old", [])


def test_no_error_names_the_temporary_file(tmp_path):
    (folder := tmp_path / "taken").mkdir()
    for target in (folder, tmp_path / "missing" / "file"):
        with pytest.raises(OSError) as refusal:
            write(target, b"new")
        assert refusal.value.filename == str(target) and ".tmp" not in str(refusal.value)


@pytest.mark.parametrize(
    ("answer", "calls"), [(None, ["full"] * 3), (errno.ENOTSUP, ["full", "fsync"] * 3)], ids=["a stick", "a share"]
)
def test_macos_is_asked_to_empty_the_drives_own_cache(tmp_path, monkeypatch, answer, calls):
    posix_only("a folder that can be opened")
    asked = []

    def fcntl(_, command):
        asked.append({F_FULLFSYNC: "full"}[command])
        if answer:
            raise OSError(answer, os.strerror(answer))

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC))
    monkeypatch.setattr(os, "fsync", lambda _: asked.append("fsync"))
    write(tmp_path / "entry", b"counted")
    assert asked == calls
