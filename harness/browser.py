"""The system's Chromium, kept from any network traffic of its own, and the server that it is pointed at."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# For a page on which a moment must last and no panel turn, however busy the machine is.
SLOW_CLOCK = "performance.now = ((now) => () => now() / 100)(performance.now.bind(performance))"


@contextmanager
def television(chromium: str) -> Iterator[Page]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=OFFLINE) as browser:
        yield browser.new_page(viewport={"width": 1920, "height": 1080})


@contextmanager
def board(command: Sequence[str], environment: dict[str, str]) -> Iterator[tuple[str, int]]:
    """Runs a `cardbooth board --json`, and gives its address and its process's id."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"], server.pid
        finally:
            server.kill()
