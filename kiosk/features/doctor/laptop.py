"""The checks that need no reader or camera. Any of them may be slow, so the kiosk runs them in the background."""

import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.clock import local_time
from engine.errors import BoothError
from engine.store.files import require_writable
from engine.store.log import holds_event
from engine.words import plural
from kiosk.core import sticks
from kiosk.core.awake import can_stay_awake
from kiosk.core.booth import Booth
from kiosk.core.device_choice import SoundChoice, Volume
from kiosk.core.laptop import Laptop
from kiosk.core.logs import ERRORS
from kiosk.features.access.pin import stored_pin
from kiosk.features.backup.choice import NoFolder, chosen_backup, find_backup
from kiosk.features.backup.live import syncthing
from kiosk.features.doctor.findings import WHERE_TO_CHOOSE, Check, Finding, by_system
from scanner.camera.backends import missing_backends
from scanner.camera.media_pack import ADD_MEDIA_FEATURE_PACK, lacks_media_feature_pack
from scanner.scans import Health

LOW_DISK_BYTES = 500_000_000
CLOCK_SLACK_S = 300  # by which laptops' clocks may differ
RECENT_S = 86_400
NOWHERE = ("Discard all samples", "Dummy Output")  # what ALSA and PulseAudio offer when there is no sound card
TRIAL_TEXT = "CARDBOOTH"


def laptop_checks(event: Path, laptop: Laptop) -> dict[str, Check]:
    return {
        "Camera driver": camera_driver,
        "Decoders": decoders,
        "Sound": lambda: sound(laptop.recall(SoundChoice), sound_outputs()),
        "Disk": partial(disk, event),
        "Clock": partial(_with_event, "Clock", clock, event, laptop),
        "Backup": partial(_with_event, "Backup", backup, event, laptop),
        "PIN": partial(_with_event, "PIN", pin, event, laptop),
        "Live sync": live_sync,
        "Staying awake": awake,
        "Errors": partial(errors, laptop),
    }


def _with_event(name: str, check: Callable[[Booth], Finding], event: Path, laptop: Laptop) -> Finding:
    if not holds_event(event):
        return Finding(name, Health.IDLE, "there is no event yet")
    with Booth.open(event, laptop) as booth:
        return check(booth)


def camera_driver() -> Finding:
    if lacks_media_feature_pack():
        return Finding("Camera driver", Health.TROUBLE, "Windows lacks Media Foundation", ADD_MEDIA_FEATURE_PACK)
    if missing := missing_backends():
        fix = "No webcam can open. Install Cardbooth again."
        return Finding("Camera driver", Health.TROUBLE, f"OpenCV lacks {', '.join(missing)}", fix)
    return Finding("Camera driver", Health.GOOD, "OpenCV can open webcams")


def decoders() -> Finding:
    """Each reads a code made on the spot."""
    if lacks_media_feature_pack():
        return Finding("Decoders", Health.IDLE, "not checked: see Camera driver")

    import qrcode

    from scanner.camera.libraries import read_all, zbar
    from scanner.camera.vision import np

    symbol = qrcode.QRCode()
    symbol.add_data(TRIAL_TEXT)
    picture = np.where(symbol.get_matrix(), 0, 255).astype(np.uint8).repeat(6, 0).repeat(6, 1)
    if [code.text for code in read_all(picture)] != [TRIAL_TEXT]:
        return Finding("Decoders", Health.TROUBLE, "zxing-cpp cannot read a clean code", "Install Cardbooth again.")
    if (pyzbar := zbar()) and pyzbar.decode(picture):
        return Finding("Decoders", Health.GOOD, "zxing-cpp and zbar both read")
    install = by_system(
        linux="install libzbar: `sudo apt install libzbar0`, or on Fedora `sudo dnf install zbar`.",
        macos="install libzbar: `brew install zbar`.",
        windows="install Microsoft's Visual C++ 2013 Redistributable (x64), which libzbar needs.",
    )
    fix = f"The camera works without it. To read a few more poor pictures, {install}"
    return Finding("Decoders", Health.IDLE, "zxing-cpp reads; no libzbar", fix)


def sound_outputs() -> list[str]:
    import miniaudio

    try:
        devices = miniaudio.Devices()
        names = [] if devices.backend == "Null" else [output["name"] for output in devices.get_playbacks()]
        return [name for name in names if not name.startswith(NOWHERE)]
    except miniaudio.MiniaudioError:
        return []


def sound(choice: SoundChoice, outputs: list[str]) -> Finding:
    if choice.volume is Volume.OFF:
        return Finding("Sound", Health.IDLE, "off", f"Turn it on {WHERE_TO_CHOOSE}.")
    if not outputs:
        fix = "Plug in a speaker, and check the system's sound settings. Until then, watch the screen for refusals."
        return Finding("Sound", Health.TROUBLE, "no sound output", fix)
    if choice.output and choice.output not in outputs:
        fix = f"The system's own output plays instead. Plug it in, or choose another {WHERE_TO_CHOOSE}."
        return Finding("Sound", Health.TROUBLE, f"{choice.output} is missing", fix)
    fix = "If you hear nothing, turn the laptop's volume up. A TV's cable may have taken the sound."
    return Finding("Sound", Health.GOOD, f"{choice.volume}, on {choice.output or 'the usual output'}", fix)


def disk(event: Path) -> Finding:
    folder = next(place for place in (event.resolve(), *event.resolve().parents) if place.is_dir())
    free = shutil.disk_usage(folder).free
    if free < LOW_DISK_BYTES:
        fix = "Empty the trash and Downloads until 1 GB is free. On a full disk nothing can be counted."
        return Finding("Disk", Health.TROUBLE, f"only {free / 1e6:,.0f} MB free", fix)
    try:
        require_writable(folder / "trial")
    except OSError as error:
        fix = f"Make {folder} writable for this user, or name another folder with --event."
        return Finding("Disk", Health.TROUBLE, f"cannot write: {error.strerror}", fix)
    return Finding("Disk", Health.GOOD, f"{free / 1e9:,.1f} GB free")


def clock(booth: Booth) -> Finding:
    now, latest = time.time(), booth.ledger.latest_time()
    if latest - now <= CLOCK_SLACK_S:
        return Finding("Clock", Health.GOOD, _date(now), "Check that against a phone.")
    where = by_system(
        linux="Settings, Date & Time",
        macos="System Settings, General, Date & Time",
        windows="Settings, Time & language",
    )
    fix = (
        f"It says {_date(now)}. Set it in {where}. If that is right, some laptop's clock was ahead: check the others. "
        "Counts are safe either way."
    )
    return Finding("Clock", Health.TROUBLE, f"behind the log, which reaches {_date(latest)}", fix)


def backup(booth: Booth) -> Finding:
    choice = chosen_backup(booth)
    choose = "Plug in a USB stick, and choose it under Backup in the kiosk's menu, or run `cardbooth sync FOLDER`."
    if not choice.folder:
        return Finding("Backup", Health.TROUBLE, "no backup", choose)
    try:
        sync_folder = find_backup(booth, choice)
        held = {entry_id for _, entry_id in sync_folder.files()}
    except (NoFolder, FileNotFoundError):
        return Finding("Backup", Health.TROUBLE, f"not found in {choice.folder}", "Plug the backup's stick in again.")
    folder = sync_folder.path.parent
    if lacking := len(booth.log.ids() - held):
        fix = "An open kiosk catches up by itself, unless the stick is full or locked. Or run `cardbooth sync FOLDER`."
        return Finding("Backup", Health.TROUBLE, f"{folder} lacks {plural(lacking, 'entry', 'entries')}", fix)
    if sticks.on_own_disk(folder, booth.folder):
        return Finding("Backup", Health.TROUBLE, "only on this laptop's own disk", choose)
    return Finding("Backup", Health.GOOD, f"up to date in {folder}")


def pin(booth: Booth) -> Finding:
    if stored_pin(booth):
        return Finding("PIN", Health.GOOD, "set")
    fix = "Anybody at the kiosk can copy every card's code. Open Lead's desk in its menu, or run `cardbooth pin`."
    return Finding("PIN", Health.TROUBLE, "this event has none", fix)


def live_sync() -> Finding:
    try:
        syncthing.program()
    except BoothError:
        install = by_system(
            linux="`sudo apt install syncthing`", macos="`brew install syncthing`", windows="`winget install syncthing`"
        )
        fix = f"Only laptops that share an event live need it. With a network, run {install}."
        return Finding("Live sync", Health.IDLE, "Syncthing is not installed", fix)
    return Finding("Live sync", Health.GOOD, "Syncthing is installed")


def awake() -> Finding:
    if can_stay_awake():
        return Finding("Staying awake", Health.GOOD, "while the kiosk is open", "Shutting the lid still suspends it.")
    fix = "Turn off sleep and the screen lock in the system's power settings."
    return Finding("Staying awake", Health.TROUBLE, "the kiosk cannot prevent sleep", fix)


def errors(laptop: Laptop) -> Finding:
    log = laptop.home / ERRORS
    if not log.exists():
        return Finding("Errors", Health.GOOD, "none logged")
    last = log.stat().st_mtime
    health = Health.TROUBLE if time.time() - last < RECENT_S else Health.IDLE
    return Finding("Errors", health, f"the last was on {_date(last)}", f"Send {log} to whoever looks after Cardbooth.")


def _date(seconds: float) -> str:
    return f"{local_time(seconds):%a %d %b %Y, %H:%M}"
