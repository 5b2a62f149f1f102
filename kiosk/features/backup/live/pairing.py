"""Pairing: each laptop shows a code, and a person tells each one the other's. A `LiveLink` must be running."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from engine.errors import BoothError
from engine.store.log import Log, holds_event
from engine.store.sync_folder import SyncFolder
from engine.words import clean_line, shorten
from kiosk.core.laptop import Laptop
from kiosk.core.logs import traced
from kiosk.features.backup import syncing
from kiosk.features.backup.live.identity import code_of, device_at
from kiosk.features.backup.live.peers import Owner, Peer, Peers
from kiosk.features.backup.live.syncthing import Api, NotAnswering

T = TypeVar("T")

FAREWELL = 1.5  # seconds in which the other laptop gets this one's last heartbeat


def peers_of(event: Path, laptop: Laptop) -> Peers:
    if not holds_event(event):
        return Peers(laptop, event, "")
    with closing(Log.open(event)) as log:
        return Peers(laptop, event, log.event_id)


def strangers(peers: Peers, address: str = "") -> dict[str, str]:
    """Laptops in reach that are not paired, each with its address if it answered at `address`."""
    found: dict[str, str] = {}
    with traced(NotAnswering):
        found = dict.fromkeys(sorted(peers.settings.recall(Api).nearby()), "")
    if address and (device := device_at(address)):
        found[device] = address
    paired, this = peers.paired, peers.device
    return {device: at for device, at in found.items() if device != this and (device not in paired or at)}


def join_when_whole(peers: Peers) -> bool:
    """Whether this laptop has an event now. A desk that opened on half of one would count cards twice."""
    for peer in peers.listed(time.time()):
        if not peers.event_id and peer.heard and peer.heartbeat and peer.heartbeat.event_id:
            sync_folder = SyncFolder.of(peers.folder, peer.heartbeat.event_id)
            if sync_folder.path.is_dir() and len({entry for _, entry in sync_folder.files()}) >= peer.heartbeat.entries:
                syncing.join_event(peers.event, peers.laptop, syncing.pick_event(peers.folder, sync_folder.event_id))
                peers.settings.remember(Owner(event_id=sync_folder.event_id))
    return bool(peers.event_id)


def refuse_other_event(peers: Peers, peer: Peer) -> None:
    if peer.on_other_event(peers.event_id):
        peers.rule(peer.device, paired=False)
        raise BoothError(
            f"{peer.name} has a different event, so it was not paired. Join it from a stick first, under Events."
        )


def own_code(peers: Peers, timeout_s: float) -> str:
    if device := _wait(lambda: peers.device, time.monotonic() + timeout_s):
        return code_of(device)
    raise BoothError(peers.trouble or "Syncthing did not start in time. Try again.")


def pair(peers: Peers, code: str, address: str, timeout_s: float) -> Peer:
    """Waits until both laptops hear each other and hold the event. If they never meet, nothing changes."""
    deadline = time.monotonic() + timeout_s
    if code == own_code(peers, timeout_s):
        raise BoothError("That is this laptop's own code. Give the one that the other laptop shows.")

    def find() -> tuple[str, str] | None:
        return next(
            (each for each in (peers.paired | strangers(peers, address)).items() if code_of(each[0]) == code), None
        )

    def peer() -> Peer | None:
        return next((peer for peer in peers.listed(time.time()) if peer.code == code and peer.heard), None)

    def level() -> bool:
        other = peer()
        if not (other and other.heartbeat):
            return False
        refuse_other_event(peers, other)
        return join_when_whole(peers) and bool(other.heartbeat.event_id) and peers.device in other.heartbeat.hears

    if not (found := _wait(find, deadline)):
        raise BoothError(
            peers.trouble
            or f"No laptop with the code {code} is in reach. Keep `cardbooth pair` or its screen open there, "
            "check the cable or hotspot, or add --address and its IP address."
        )
    was_paired = found[0] in peers.paired
    peers.rule(found[0], paired=True, address=found[1])
    if not (other := _wait(peer, deadline)):
        if not was_paired:
            peers.rule(found[0], paired=False)
        raise BoothError(f"{code} did not answer. Give it this laptop's code too, while this command waits.")
    if not _wait(level, time.monotonic() + timeout_s) and not peers.event_id:
        raise BoothError(f"Paired with {other.name}, but no whole event has come from it. Run this again to go on.")
    time.sleep(FAREWELL)
    return other


def unpair(peers: Peers, name_or_code: str) -> Peer:
    """The other laptops follow as soon as they hear this one."""
    typed = clean_line(name_or_code).casefold()
    meant = [peer for peer in peers.listed(time.time()) if typed in (peer.name.casefold(), peer.code.casefold())]
    if len(meant) != 1:
        raise BoothError(f"No one paired laptop is called '{shorten(typed)}'. Give a code from `cardbooth laptops`.")
    peers.rule(meant[0].device, paired=False)
    return meant[0]


def _wait(condition: Callable[[], T], deadline: float) -> T:
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.25)
    return result
