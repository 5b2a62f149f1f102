"""The system's Chromium, kept from any network traffic of its own, and the server that it is pointed at."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Thread
from types import SimpleNamespace
from unittest.mock import patch

from playwright.sync_api import Page, sync_playwright

from kiosk.core.booth import Booth
from kiosk.features.games.duel import on_show
from kiosk.features.tv.address import LOOPBACK
from kiosk.features.tv.director import TURN_S
from kiosk.features.tv.server import TvServer

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@dataclass
class StoppedClock:
    """The TV's time, which passes only when it is told to, so that a scene lasts however busy the machine is."""

    now: float = field(default_factory=time.time)

    def __call__(self) -> float:
        return self.now

    def turn_to(self, number: int, panels: int) -> None:
        """Go on to the start of that panel's turn."""
        turn = self.now // TURN_S + 1
        self.now = (turn + (number - turn) % panels) * TURN_S


@contextmanager
def served(booth: Booth, clock: Callable[[], float]) -> Iterator[str]:
    """Serve the page from this process, and give its address. The duel table keeps the same time."""
    server = TvServer(booth.folder, booth.laptop, LOOPBACK, 0, clock)
    thread = Thread(target=server.serve, daemon=True)
    thread.start()
    try:
        with patch.object(on_show, "time", SimpleNamespace(time=clock)):
            yield server.url
    finally:
        server.stop()
        thread.join()


@contextmanager
def television(chromium: str, *, scripts: bool = True) -> Iterator[Page]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=OFFLINE) as browser:
        yield browser.new_page(viewport={"width": 1920, "height": 1080}, java_script_enabled=scripts)


@contextmanager
def board(command: Sequence[str], environment: dict[str, str]) -> Iterator[tuple[str, int]]:
    """Runs a `cardbooth board --json`, and gives its address and its process's id."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"], server.pid
        finally:
            server.kill()
