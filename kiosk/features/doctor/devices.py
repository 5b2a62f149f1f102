"""The reader and the camera. The kiosk has their states already; a command has to try them."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from engine.words import clean_line, shorten
from kiosk.core.device_choice import ReaderChoice
from kiosk.features.doctor.findings import WHERE_TO_CHOOSE, Finding, by_system
from scanner.reader.pace import SILENCE
from scanner.reader.serial_reader import BAUDS, GARBLED, SerialReader
from scanner.scans import DeviceState, Health, Problem

PATIENCE = 40.0  # seconds for a device to say anything at all
LONGEST_TRIAL = 200  # characters
NODES = Path("/dev")
KIOSK_HOLDS_IT = "If the kiosk is open, it may be the kiosk that holds it: see Devices in its menu. "


def reader_finding(state: DeviceState, choice: ReaderChoice, *, in_kiosk: bool) -> Finding:
    port = "" if choice.port in (None, "off") else f" ({choice.port})"
    if state == GARBLED:
        others = ", ".join(str(baud) for baud in BAUDS[:4] if baud != choice.baud)
        how = "Press F2 for the next rate" if in_kiosk else f"Try --baud with {others}"
        mend = f"The baud rate is probably wrong. {how}, and scan again. The reader's manual gives its rate."
        keep = "" if in_kiosk else f" Choose the one that works {WHERE_TO_CHOOSE}."
        return Finding("Reader", state.health, f"sends garbage at {choice.baud} baud{port}", mend + keep)
    if state.health is Health.GOOD:
        return Finding("Reader", state.health, f"serial, {state.words} at {choice.baud} baud{port}")
    mend = _reader_mends().get(state.problem, "Unplug the reader and plug it in again, or choose another port.")
    if state.problem is Problem.PORT_IN_USE and not in_kiosk:
        mend = KIOSK_HOLDS_IT + mend
    found = "no serial reader" if state.problem is Problem.NO_SERIAL_READER else state.words
    return Finding("Reader", state.health, found + port, mend)


def _reader_mends() -> dict[Problem | None, str]:
    return {
        Problem.OFF: "Only serial readers are off. One that types like a keyboard still works.",
        Problem.NO_SERIAL_READER: "Most readers type like a keyboard, and need no set-up. "
        "Scan a card in the kiosk to try.",
        Problem.UNPLUGGED: "Plug the reader in, or try another socket or cable. It is picked up at once.",
        Problem.NO_PERMISSION: by_system(
            linux="Run 'Allow serial readers' in Cardbooth's folder, and replug the reader. "
            "Or run `sudo usermod -aG dialout $USER`, and log in again.",
            macos="Allow the accessory in System Settings, Privacy & Security, and replug the reader.",
            windows="Replug the reader, and check its driver in Device Manager, under Ports.",
        ),
        Problem.PORT_IN_USE: "Close any other program that uses the reader, such as a second Cardbooth."
        + by_system(
            linux=" If it is ModemManager, run 'Allow serial readers' in Cardbooth's folder.", macos="", windows=""
        ),
    }


def try_reader(choice: ReaderChoice, listen: float) -> Finding:
    """Opens the port, and waits `listen` seconds for one scan."""
    if choice.port == "off":
        return reader_finding(DeviceState.of(Problem.OFF), choice, in_kiosk=False)
    news: SimpleQueue[DeviceState | str] = SimpleQueue()
    reader = SerialReader(choice.port, news.put, news.put, choice.baud, choice.usb_id)
    reader.start()
    try:
        last, sent = news.get(timeout=PATIENCE), ""
        assert isinstance(last, DeviceState)  # no text comes before the port is open
        with suppress(Empty):
            while last.health is Health.GOOD and len(sent) < LONGEST_TRIAL:
                heard = news.get(timeout=SILENCE if sent else listen)
                last, sent = (last, sent + heard) if isinstance(heard, str) else (heard, sent)
    finally:
        reader.stop()
    if sent and last.health is Health.GOOD:
        read = DeviceState(Health.GOOD, f"read '{shorten(clean_line(sent))}'")
        return reader_finding(read, choice, in_kiosk=False)
    finding = reader_finding(last, choice, in_kiosk=False)
    if last.health is Health.GOOD:
        mend = "No scan came, so the baud rate is untried. Run `cardbooth doctor --listen 20`, and scan a card."
        return Finding(finding.check, Health.IDLE, finding.found, mend)
    return finding


def camera_finding(state: DeviceState, camera: str, *, in_kiosk: bool, nodes: Path = NODES) -> Finding:
    """`camera` is as in --camera."""
    if state.health is not Health.TROUBLE:
        return Finding("Camera", state.health, state.words)
    if not camera.isdecimal():
        return Finding("Camera", state.health, state.words, "Give --camera a video that plays, a number, or off.")
    close_others = ("" if in_kiosk else KIOSK_HOLDS_IT) + "Close any video call, browser or camera program."
    plug_in = f"Plug it in, or choose another camera, or Off, {WHERE_TO_CHOOSE}."
    if state.problem not in (Problem.NOT_FOUND, Problem.UNPLUGGED):
        return Finding("Camera", state.health, state.words, f"Unplug it and plug it in again. {close_others}")
    if sys.platform != "linux":  # OpenCV gives no reason, and only Linux has a file to ask
        allow = by_system(
            linux="",
            macos="Allow Terminal in System Settings, Privacy & Security, Camera.",
            windows="Allow desktop apps in Settings, Privacy & security, Camera.",
        )
        found = f"camera {camera} is missing, busy or not allowed"
        return Finding("Camera", state.health, found, f"{close_others} {allow} {plug_in}")
    node = nodes / f"video{int(camera)}"
    if not node.exists():
        return Finding("Camera", state.health, f"there is no camera {camera}", plug_in)
    if not os.access(node, os.R_OK | os.W_OK):
        mend = "Run `sudo usermod -aG video $USER`, and log in again."
        return Finding("Camera", state.health, f"no permission for {node}", mend)
    return Finding("Camera", state.health, f"camera {camera} is busy: it is there, but gives no picture", close_others)


def try_camera(camera: str) -> Finding:
    """Runs it as the kiosk would, up to its first picture."""
    state = DeviceState.of(Problem.OFF)
    if camera != "off":
        from scanner.camera.camera import Camera
        from scanner.camera.feeds import VideoFile, Webcam

        states: SimpleQueue[DeviceState] = SimpleQueue()
        device = Camera(Webcam(int(camera)) if camera.isdecimal() else VideoFile(Path(camera)), id, states.put)
        device.start()
        try:
            state = states.get(timeout=PATIENCE)
        finally:
            device.stop()
    return camera_finding(state, camera, in_kiosk=False)
