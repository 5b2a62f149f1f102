"""A desktop with no screen: Xvfb and Openbox, worked through XTEST as a keyboard, a reader and a mouse would."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

import numpy as np
import psutil
from PIL import Image, ImageColor, ImageGrab

from harness.xkb import PRESSES

SIZE = (1366, 768)
SHIFT_KEY, ENTER_KEY = "50", "36"  # X11's key codes
READER_GAP_MS = 4
TIMEOUT_S = 90  # it only stops a broken run from hanging
SAME_COLOUR = 48  # in each of red, green and blue. The nearest of 256 colours is within it, and of 16 is not
T = TypeVar("T")


class CheckFailed(Exception):
    pass


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def wait_for(condition: Callable[[], T | None], otherwise: str, seconds: float = TIMEOUT_S) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        expect(time.monotonic() < deadline, otherwise)
        time.sleep(0.2)
    return result


@contextmanager
def running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    """Start a program, and at the end stop it and all that it started."""
    with subprocess.Popen(command, text=True, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                parent = psutil.Process(process.pid)
                for each in [*parent.children(recursive=True), parent]:
                    with suppress(psutil.NoSuchProcess):
                        each.terminate()


class Desktop:
    def __init__(self, display: str) -> None:
        self.display = display

    def tool(self, *command: str) -> str:
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    def use_layout(self, name: str) -> None:
        layout, _, variant = name.rstrip(")").partition("(")
        self.tool("setxkbmap", "-layout", layout, "-variant", variant)
        expect(layout in self.tool("setxkbmap", "-query").split(), f"there is no layout {name}")

    def press(self, *keys: str) -> None:
        self.tool("xdotool", "key", "--delay", "60", *keys)

    def scan(self, text: str) -> None:
        """A reader sends the keys of a US keyboard, whatever the laptop's layout makes of them."""
        keys = [f"{SHIFT_KEY}+{code}" if shift else str(code) for code, shift in map(PRESSES.__getitem__, text)]
        self.tool("xdotool", "key", "--delay", str(READER_GAP_MS), *keys, ENTER_KEY)

    def click(self, x: int, y: int, button: int, holding: str = "") -> None:
        click = f"keydown {holding} click {button} keyup {holding}" if holding else f"click {button}"
        self.tool("xdotool", "mousemove", str(x), str(y), "sleep", "0.2", *click.split())

    def windows(self) -> list[str]:
        """Return the ids of programs' windows. Menus are not among them."""
        return [line.split()[0] for line in self.tool("wmctrl", "-l").splitlines()]

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.display).convert("RGB")

    def share_of(self, colour: str) -> float:
        """Return how much of the screen has this colour."""
        pixels = np.asarray(self.screenshot(), dtype=np.int16)
        return float((abs(pixels - ImageColor.getrgb(colour)).max(axis=2) <= SAME_COLOUR).mean())


@contextmanager
def desktop() -> Iterator[Desktop]:
    with ExitStack() as started:
        xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-dpi", "96", "-screen", "0", f"{SIZE[0]}x{SIZE[1]}x24"]
        server = started.enter_context(running(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        assert server.stdout
        made = Desktop(f":{server.stdout.readline().strip()}")
        manager = running(["openbox"], env=os.environ | {"DISPLAY": made.display}, stdout=subprocess.DEVNULL)
        started.enter_context(manager)
        wait_for(lambda: made.tool("wmctrl", "-m"), "Openbox did not start")
        made.press("shift")  # X gives XTEST's keyboard its layout at the first key, over any that was set before
        yield made
