"""The reader and the camera. The kiosk has their states already; a command has to try them."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue

from engine import codes
from engine.words import clean_line, shorten
from kiosk.core.device_choice import CameraChoice, ReaderChoice
from kiosk.core.devices import feed_of
from kiosk.core.known_codes import EventCodes
from kiosk.features.doctor.findings import WHERE_TO_CHOOSE, Finding, by_system
from scanner.camera.media_pack import ADD_MEDIA_FEATURE_PACK, lacks_media_feature_pack
from scanner.reader.decoder import read_text
from scanner.reader.pace import SILENCE
from scanner.reader.serial_reader import BAUDS, Connection, SerialReader
from scanner.scans import DeviceProblem, DeviceState, Health, Scan, Source

DEVICE_TIMEOUT_S = 40.0  # for a device to say anything at all
LONGEST_TRIAL = 200  # characters
KIOSK_HOLDS_IT = "If the kiosk is open, it may be the kiosk that holds it: see Devices in its menu. "


def reader_finding(state: DeviceState, baud: int, *, in_kiosk: bool) -> Finding:
    others = ", ".join(str(each) for each in BAUDS[:4] if each != baud)
    how = "Press F2 for the next rate" if in_kiosk else f"Try --baud with {others}"
    keep = "" if in_kiosk else f" Choose the one that works {WHERE_TO_CHOOSE}."
    if state.problem is DeviceProblem.GARBLED:
        fix = f"The baud rate is probably wrong. {how}, and scan again. The reader's manual gives its rate.{keep}"
        return _finding("Reader", state, f"sends garbage at {baud} baud", fix)
    if state.problem is DeviceProblem.SENDS_NO_CARD:
        fix = f"Choose your reader by name, or Off if it types like a keyboard, {WHERE_TO_CHOOSE}. "
        fix += f"If it still reads no card, the baud rate is wrong. {how}."
        return _finding("Reader", state, f"sends no card at {baud} baud", fix)
    if state.health is Health.GOOD:
        return _finding("Reader", state, f"{state.words} at {baud} baud")
    fix = _reader_fixes().get(state.problem, "Unplug the reader and plug it in again, or choose another port.")
    if state.problem is DeviceProblem.PORT_IN_USE and not in_kiosk:
        fix = KIOSK_HOLDS_IT + fix
    found = "no serial reader" if state.problem is DeviceProblem.NO_SERIAL_READER else state.words
    return _finding("Reader", state, found, fix)


def _finding(check: str, state: DeviceState, found: str, fix: str = "") -> Finding:
    return Finding(check, state.health, f"{found}: {state.device}" if state.device else found, fix)


def _reader_fixes() -> dict[DeviceProblem | None, str]:
    return {
        DeviceProblem.OFF: "Only serial readers are off. One that types like a keyboard still works.",
        DeviceProblem.NO_SERIAL_READER: "Most readers type like a keyboard, and need no set-up. "
        f"Scan a card in the kiosk to try. If yours is serial and was passed over, choose it {WHERE_TO_CHOOSE}.",
        DeviceProblem.NO_SCAN_YET: "This device may or may not be a reader. If it is, scan a card with it.",
        DeviceProblem.UNPLUGGED: "Plug the reader in, or try another socket or cable. It is picked up at once. "
        f"To use another, choose it {WHERE_TO_CHOOSE}.",
        DeviceProblem.NO_PERMISSION: by_system(
            linux="Run 'Allow serial readers' in Cardbooth's folder, and replug the reader. "
            "Or run `sudo usermod -aG dialout $USER`, and log in again.",
            macos="Allow the accessory in System Settings, Privacy & Security, and replug the reader.",
            windows="Replug the reader, and check its driver in Device Manager, under Ports.",
        ),
        DeviceProblem.PORT_IN_USE: "Close any other program that uses the reader, such as a second Cardbooth."
        + by_system(
            linux=" If it is ModemManager, run 'Allow serial readers' in Cardbooth's folder.", macos="", windows=""
        ),
    }


def try_reader(choice: ReaderChoice, listen: float) -> Finding:
    """Opens the ports as the kiosk would, and waits `listen` seconds for one scan."""
    if choice.port == "off":
        return reader_finding(DeviceState.of(DeviceProblem.OFF), choice.baud, in_kiosk=False)
    states: SimpleQueue[DeviceState] = SimpleQueue()
    texts: SimpleQueue[tuple[Connection, str]] = SimpleQueue()
    reader = SerialReader(choice.port, lambda *heard: texts.put(heard), states.put, choice.baud, choice.device)
    reader.start()
    try:
        state = states.get(timeout=DEVICE_TIMEOUT_S)
        scan = _first_scan(texts, listen) if reader.listening else ""
    finally:
        reader.stop()
    while not states.empty():
        state = states.get()
    finding = reader_finding(state, choice.baud, in_kiosk=False)
    if state.health is not Health.GOOD:
        return finding
    if scan:
        return replace(finding, private=f"read '{shorten(clean_line(scan))}'")
    fix = "No scan came, so the baud rate is untried. Run `cardbooth doctor --listen 20`, and scan a card."
    return replace(finding, health=Health.IDLE, fix=fix)


def _first_scan(texts: SimpleQueue[tuple[Connection, str]], listen: float) -> str:
    """Returns what a reader sent. Another device's chatter neither counts nor cuts the wait short."""
    sent: dict[Connection, str] = {}
    deadline = time.monotonic() + listen
    with suppress(Empty):
        while (left := deadline - time.monotonic()) > 0:
            connection, text = texts.get(timeout=left)
            sent[connection] = so_far = (sent.get(connection, "") + text)[-LONGEST_TRIAL:]
            if not connection.is_reader:
                readings = read_text(so_far, EventCodes(None), Source.SERIAL, layouts=False)
                connection.note(sent_card=any(isinstance(r, Scan) and codes.checks_out(r.text) for r in readings))
            if connection.is_reader:
                deadline = min(deadline, time.monotonic() + SILENCE)
    return next((text for connection, text in sent.items() if connection.is_reader), "")


def camera_finding(state: DeviceState, *, in_kiosk: bool) -> Finding:
    if state.health is not Health.TROUBLE:
        return _finding("Camera", state, state.words)
    if lacks_media_feature_pack():
        return _finding("Camera", state, "cannot work on this Windows yet", ADD_MEDIA_FEATURE_PACK)
    if not state.device:
        return _finding("Camera", state, state.words, "Give --camera a video that plays, a number, or off.")
    close_others = ("" if in_kiosk else KIOSK_HOLDS_IT) + "Close any video call, browser or camera program."
    match state.problem:
        case DeviceProblem.NOT_FOUND | DeviceProblem.UNPLUGGED:
            fix = f"Plug it in, or choose another camera, or Off, {WHERE_TO_CHOOSE}."
            return _finding("Camera", state, state.words, fix)
        case DeviceProblem.NO_PERMISSION:
            return _finding("Camera", state, state.words, "Run `sudo usermod -aG video $USER`, and log in again.")
        case DeviceProblem.WILL_NOT_OPEN:
            allow = by_system(
                linux="",
                macos=" Allow Terminal in System Settings, Privacy & Security, Camera.",
                windows=" Allow desktop apps in Settings, Privacy & security, Camera.",
            )
            return _finding("Camera", state, "busy or not allowed", close_others + allow)
    return _finding("Camera", state, state.words, f"Unplug it and plug it in again. {close_others}")


def try_camera(choice: CameraChoice | Path) -> Finding:
    """Runs it as the kiosk would, up to its first picture."""
    state = DeviceState.of(DeviceProblem.OFF)
    if isinstance(choice, Path) or choice.on:
        from scanner.camera.camera import Camera

        states: SimpleQueue[DeviceState] = SimpleQueue()
        device = Camera(feed_of(choice), id, states.put)
        device.start()
        try:
            state = states.get(timeout=DEVICE_TIMEOUT_S)
        finally:
            device.stop()
    return camera_finding(state, in_kiosk=False)
