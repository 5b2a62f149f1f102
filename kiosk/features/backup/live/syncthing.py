"""The kiosk's own Syncthing process, and its API."""

import http.client
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from engine.errors import BoothError
from engine.store.files import replacing
from kiosk.core.laptop import Laptop, Preferences
from kiosk.features.backup.live.config import FOLDER_ID, SyncthingSetup, config_xml
from kiosk.features.backup.live.identity import device_from_api

MOST_NAMED = 20  # files to name in a scan, beyond which the whole folder is quicker


class NotAnswering(Exception):
    """Syncthing is starting, stopping or busy."""


class Api(Preferences):
    """How to reach Syncthing. It is on disk while Syncthing runs, for commands beside the kiosk."""

    topic = "api"

    port: int = 0
    key: str = ""

    def call(self, method: str, path: str, query: Sequence[tuple[str, str]] = ()) -> Any:
        if not self.port:
            raise NotAnswering
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=5)) as connection:
                connection.request(method, f"/rest/{path}?{urlencode(query)}", headers={"X-API-Key": self.key})
                response = connection.getresponse()
                if response.status != http.client.OK:
                    raise NotAnswering
                return json.loads(response.read() or "null")
        except (OSError, http.client.HTTPException, ValueError) as error:
            raise NotAnswering from error

    def scan(self, names: Sequence[str]) -> None:
        subs = [("sub", name) for name in names] if len(names) <= MOST_NAMED else []
        self.call("POST", "db/scan", [("folder", FOLDER_ID), *subs])

    def nearby(self) -> set[str]:
        """Devices that announced themselves on the network, or called and were turned away."""
        lists = (self.call("GET", path) or () for path in ("system/discovery", "cluster/pending/devices"))
        return {device_from_api(device) for devices in lists for device in devices}

    def bytes_received(self) -> dict[str, int]:
        """The bytes received from each device that Syncthing believes is connected."""
        connections = self.call("GET", "system/connections")["connections"]
        return {device: each["inBytesTotal"] for device, each in connections.items() if each["connected"]}


def program() -> str:
    if found := shutil.which("syncthing"):
        return found
    raise BoothError("Syncthing is not installed. Install the `syncthing` package, or carry a USB stick between desks.")


class Syncthing:
    """The event's own Syncthing process.

    It is only for the holder of the live lock, so that any other on this home is a left-over.
    """

    def __init__(self, settings: Laptop, setup: SyncthingSetup) -> None:
        self.setup = setup
        self._settings = settings
        home = settings.home / "syncthing"
        command = [program(), "serve", "--home", str(home), "--no-browser", "--no-restart"]
        self._left_over = settings.recall(Api)
        self.api = Api(port=_free_port(), key=secrets.token_hex(16))
        for folder in (home, setup.folder / ".stfolder"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(setup.folder / ".stignore") as draft:  # Syncthing hides it, and Windows then refuses a rewrite
            draft.write_bytes(b"*.tmp\n")
        with replacing(home / "config.xml") as draft:
            draft.write_bytes(config_xml(setup, self.api.port, self.api.key))
        settings.remember(self.api)
        with (settings.home / "syncthing.log").open("wb") as log:
            self._watchdog = subprocess.Popen(
                [sys.executable, "-I", str(Path(__file__).with_name("watchdog.py")), *command],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=_environment(),
                start_new_session=True,  # a closed terminal must not end the watchdog before its charge
            )

    @property
    def running(self) -> bool:
        return self._watchdog.poll() is None

    def stop(self) -> None:
        if not self.running:  # perhaps kept out of its database by one whose watchdog was killed too
            with suppress(NotAnswering):
                self._left_over.call("POST", "system/shutdown")
        self._watchdog.communicate()
        self._settings.remember(Api())


def _environment() -> dict[str, str]:
    """The user's own Syncthing variables and proxies would override the configuration."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("ST") and not k.lower().endswith("_proxy")}
    # STMONITORED keeps it to one process, with no monitor to restart it or upload its crashes.
    return kept | {"STNOUPGRADE": "1", "STMONITORED": "1", "STHASHING": "standard"}


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
