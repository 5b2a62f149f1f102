"""Syncthing's whole configuration, written afresh before each start so that none of its defaults ever applies."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from kiosk.features.backup.live.identity import PRIVATE_NETWORKS

FOLDER_ID = "cardbooth"
VERSION = 35  # of Syncthing 1.18. Later ones read it too
DISCOVERY_PORT = 21417  # not Syncthing's own, so that only Cardbooth laptops are seen

NO_INTERNET = {
    "globalAnnounceEnabled": False,
    "relaysEnabled": False,
    "natEnabled": False,
    "stunKeepaliveStartS": 0,
    "crashReportingEnabled": False,
    "urAccepted": -1,
    "autoUpgradeIntervalH": 0,
    "releasesURL": "",
    "startBrowser": False,
}


@dataclass(frozen=True)
class SyncthingSetup:
    """What the kiosk's own Syncthing is configured with."""

    folder: Path
    listen: str  # HOST:PORT
    peers: Mapping[str, str]  # each device's HOST:PORT, or "" to discover it

    @property
    def on_network(self) -> bool:
        return not self.listen.startswith("127.")


def config_xml(setup: SyncthingSetup, api_port: int, api_key: str) -> bytes:
    root = Element("configuration", version=str(VERSION))
    # Only the kiosk writes here, and it says when, which is quicker than a watcher. A deletion never spreads.
    watching = {"fsWatcherEnabled": "false", "rescanIntervalS": "60", "ignorePerms": "true"}
    folder = SubElement(root, "folder", watching, id=FOLDER_ID, path=str(setup.folder), type="sendreceive")
    # The event's database is what must survive a power cut, and this folder is repaired from it.
    _fill(folder, {"ignoreDelete": True, "disableFsync": True, "pullerPauseS": 2, "pullerDelayS": 0, "minDiskFree": 0})
    for device, address in setup.peers.items():
        SubElement(folder, "device", id=device)
        addresses = ["dynamic", *([f"tcp://{address}"] if address else [])]
        _fill(SubElement(root, "device", id=device), {"address": addresses, "allowedNetwork": list(PRIVATE_NETWORKS)})
    # Shaped like a password's hash but of none, so that the key is the only way in.
    no_password = {"user": "cardbooth", "password": f"$2a$10${secrets.token_hex(27)[:53]}"}
    gui = SubElement(root, "gui", enabled="true", tls="false")
    _fill(gui, {"address": f"127.0.0.1:{api_port}", "apikey": api_key, **no_password})
    local = {
        "listenAddress": f"tcp://{setup.listen}",
        "localAnnounceEnabled": setup.on_network,
        "localAnnouncePort": DISCOVERY_PORT,
        "localAnnounceMCAddr": f"[ff12::8384]:{DISCOVERY_PORT}",
        "reconnectionIntervalS": 5,
        "setLowPriority": False,
    }
    _fill(SubElement(root, "options"), NO_INTERNET | local)
    written: bytes = tostring(root, encoding="utf-8")
    return written


def _fill(parent: Element, settings: Mapping[str, object]) -> None:
    for name, setting in settings.items():
        for value in setting if isinstance(setting, list) else [setting]:
            SubElement(parent, name).text = str(value).lower() if isinstance(value, bool) else str(value)
