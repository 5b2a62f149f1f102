"""Which cameras there are to choose from. None is opened to find out, since that can take many seconds."""

from contextlib import suppress
from pathlib import Path

LINUX_DEVICES = Path("/sys/class/video4linux")
GUESSES = 4


def webcams(devices: Path = LINUX_DEVICES) -> dict[int, str]:
    """Names by index. Where the system lists none, the first few indexes, with no name."""
    found = {}
    for device in devices.glob("video*"):
        with suppress(OSError, ValueError):  # it was unplugged just now
            # A webcam's later nodes carry metadata, not pictures.
            if int((device / "index").read_bytes()) == 0:
                name = (device / "name").read_text(encoding="utf-8", errors="replace")
                found[int(device.name.removeprefix("video"))] = name.strip()
    return dict(sorted(found.items())) or dict.fromkeys(range(GUESSES), "")
