import os
import shutil
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
import wakepy

from engine import codes
from engine.store.log import Author
from engine.tally.entries import Void
from kiosk.core.awake import staying_awake
from kiosk.core.device_choice import CameraChoice, ReaderChoice, SoundChoice, Volume
from kiosk.features.backup import syncing
from kiosk.features.doctor import devices, laptop
from kiosk.features.doctor.findings import Finding, attempt
from kiosk.features.doctor.report import save_report
from scanner.camera import feeds, libraries
from scanner.reader.serial_reader import why_unopened
from scanner.scans import DeviceProblem, DeviceState, Health
from tests.support.system import wait_until
from tests.support.terminal import SerialPort
from tests.support.usb import ADAPTOR, LID

# The start of a code sent at 9600 baud, as it might arrive at other rates.
GARBAGE = [b"\x80\xf8\x00\x80\x78\xfe\x80\x00\xf8", bytes(40)]


@pytest.fixture
def port(tmp_path):
    with SerialPort(tmp_path / "port") as port:
        yield port


def reader_that_sends(port, data, choice=None, listen=30):
    """pyserial empties the port as it opens it, so the reader repeats itself."""
    done = threading.Event()

    def send():
        while not done.wait(0.2 if data.endswith(b"\r") else 1.5):
            os.write(port._ends[0], data)

    (sender := threading.Thread(target=send)).start()
    try:
        return devices.try_reader(choice or ReaderChoice(port=str(port.path), baud=19200), listen)
    finally:
        done.set()
        sender.join()


@pytest.mark.parametrize("data", GARBAGE, ids=["high bytes", "zeros"])
def test_garbage_is_put_down_to_the_baud_rate(port, data):
    finding = reader_that_sends(port, data)
    assert (finding.health, "19200" in finding.found, "--baud" in finding.fix) == (Health.TROUBLE, True, True)


def test_a_reader_is_well_only_once_it_has_scanned(port):
    assert devices.try_reader(ReaderChoice(port=str(port.path)), listen=0).health is Health.IDLE
    finding = reader_that_sends(port, b"HELLO\r")
    assert finding.health is Health.GOOD and "HELLO" in finding.in_full


def test_a_port_in_use_may_be_the_kiosks(port):
    with serial.Serial(str(port.path), exclusive=True):
        finding = devices.try_reader(ReaderChoice(port=str(port.path)), listen=0)
    assert finding.found.startswith("port in use") and "may be the kiosk" in finding.fix


def test_windows_words_for_a_taken_port_are_understood():
    error = serial.SerialException("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)")
    assert why_unopened(error) is DeviceProblem.PORT_IN_USE


@pytest.mark.parametrize(("platform", "word"), [("linux", "dialout"), ("darwin", "Privacy"), ("win32", "Device Man")])
def test_no_permission_has_a_fix_for_each_system(monkeypatch, platform, word):
    monkeypatch.setattr(sys, "platform", platform)
    state = DeviceState.of(why_unopened(PermissionError(13, "denied")))
    assert word in devices.reader_finding(state, 9600, in_kiosk=True).fix


def test_a_missing_a_busy_and_a_forbidden_camera_are_told_apart(cameras, tmp_path, monkeypatch):
    monkeypatch.setattr(feeds, "NODES", tmp_path)
    assert devices.try_camera(CameraChoice()).found == "not found: Camera 0"
    cameras.plugged, cameras.busy = [LID], True
    finding = devices.try_camera(CameraChoice())
    assert finding.found == f"busy or not allowed: {LID.name}" and "may be the kiosk" in finding.fix
    (tmp_path / "video0").touch()
    monkeypatch.setattr(os, "access", lambda *_: False)  # root, in CI, may open anything
    assert devices.try_camera(CameraChoice()).found.startswith("no permission")


@pytest.mark.parametrize(("sends", "found"), [(b"21.5 C\r", "sends no card"), (None, "ready")])
def test_an_unknown_device_is_a_reader_only_if_it_sends_a_card(usb_ports, sends, found):
    port = usb_ports.plug("COM3", ADAPTOR)
    finding = reader_that_sends(port, sends or f"{codes.new_code()}\r".encode(), ReaderChoice(), listen=2)
    assert finding.found.startswith(found)


def test_homebrews_zbar_is_looked_for_on_a_mac(tmp_path, monkeypatch):
    from ctypes.macholib import dyld

    (library := tmp_path / "libzbar.dylib").touch()
    monkeypatch.setattr(dyld, "DEFAULT_LIBRARY_FALLBACK", [])
    monkeypatch.setattr(libraries, "HOMEBREW", str(tmp_path))
    libraries.zbar()
    monkeypatch.setattr(sys, "platform", "darwin")
    libraries.zbar.__wrapped__()
    assert dyld.dyld_find("libzbar.dylib") == str(library)  # as pyzbar's find_library asks


def test_no_libzbar_is_a_note_with_a_fix(monkeypatch):
    monkeypatch.setattr(libraries, "zbar", lambda: None)
    finding = laptop.decoders()
    assert (finding.health, finding.found) == (Health.IDLE, "zxing-cpp reads; no libzbar") and "libzbar" in finding.fix


def test_little_disk_is_measured_where_the_event_will_be(tmp_path, monkeypatch):
    free = {tmp_path: 20_000_000}
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free[folder]))
    assert laptop.disk(tmp_path / "not" / "yet").found == "only 20 MB free"
    free[tmp_path] *= 100
    assert laptop.disk(tmp_path / "not" / "yet").health is Health.GOOD


def test_sound_that_cannot_be_heard_is_a_problem_unless_it_was_turned_off():
    cases = [(SoundChoice(), []), (SoundChoice(output="TV"), ["Speakers"]), (SoundChoice(volume=Volume.OFF), [])]
    assert [laptop.sound(*case).health for case in cases] == [Health.TROUBLE, Health.TROUBLE, Health.IDLE]


def void(booth, card, clock=time.time):
    booth.log.append(Author("other", "Desk 2", clock), Void(codes=(card.code,)))


def test_a_clock_behind_the_log_is_found(booth, cards):
    assert laptop.clock(booth).health is Health.GOOD
    void(booth, cards[0], lambda: time.time() + 3600)
    assert laptop.clock(booth).found.startswith("behind the log")


def test_the_backup_is_judged_by_what_it_holds(booth, cards, tmp_path):
    assert laptop.backup(booth).found == "no backup"
    (stick := tmp_path / "stick").mkdir()
    syncing.sync(booth.folder, booth.laptop, stick, choose=True)
    assert "own disk" in laptop.backup(booth).found
    void(booth, cards[0])
    assert laptop.backup(booth).found.endswith("lacks 1 entry")
    shutil.rmtree(stick)
    assert laptop.backup(booth).found.startswith("not found")


def test_a_damaged_event_is_reported_and_hides_no_other_check(tmp_path, booth):
    (event := tmp_path / "damaged").mkdir()
    (event / "event.db").write_bytes(b"rubbish")
    checks = laptop.laptop_checks(event, booth.laptop)
    assert "damaged" in attempt("Clock", checks["Clock"]).fix


def test_the_command_needs_no_event_and_exits_0_whatever_it_finds(shell, tmp_path):
    (video := tmp_path / "video.avi").write_bytes(b"no video")
    report = shell.json("doctor", "--serial", tmp_path / "absent", "--camera", video)
    checks = {check["check"]: check for check in report["checks"]}
    assert {"reader", "camera", "decoders", "sound", "disk", "clock", "backup"} <= checks.keys()
    assert [checks[name]["status"] for name in ("reader", "camera", "clock")] == ["problem", "problem", "note"]
    assert report["problems"] == sum(check["status"] == "problem" and bool(check["mend"]) for check in checks.values())
    assert not shell.event.exists()


def test_the_laptop_is_kept_awake_for_as_long_as_the_kiosk_runs(monkeypatch):
    steps = []

    @contextmanager
    def presenting(**_):
        steps.append("held")
        yield
        steps.append("released")

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    with staying_awake(delay=0):
        wait_until(lambda: steps == ["held"])
    wait_until(lambda: steps == ["held", "released"])


def test_a_desktop_that_never_answers_holds_nothing_up(monkeypatch):
    asked, answer = threading.Event(), threading.Event()
    monkeypatch.setattr(wakepy.keep, "presenting", lambda **_: (asked.set(), answer.wait()))
    with staying_awake(delay=0):
        assert asked.wait(30)
    answer.set()


def test_a_report_quotes_no_scan_no_broken_check_and_no_users_name(booth, port, tmp_path, monkeypatch):
    own_code = "YETI-55"
    monkeypatch.setattr(Path, "home", lambda: Path("/home/annika"))
    findings = [
        reader_that_sends(port, f"{own_code}\r".encode()),
        attempt("Clock", lambda: {}[own_code]),
        Finding("Backup", Health.GOOD, "up to date in /media/annika/STICK"),
    ]
    assert all(own_code in finding.in_full for finding in findings[:2])
    save_report(out := tmp_path / "report.txt", findings, booth.laptop)
    report = out.read_text(encoding="utf-8")
    assert own_code not in report and "annika" not in report and "/media/USER/STICK" in report
