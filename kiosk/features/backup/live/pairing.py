"""Pairing: each laptop shows a code, and a person tells each one the other's. A `Link` must be running."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from engine.errors import BoothError
from engine.store.log import Log, holds_event
from engine.store.shelf import Shelf
from engine.words import clean_line, shorten
from kiosk.core.laptop import Laptop
from kiosk.features.backup import syncing
from kiosk.features.backup.live.identity import code_of, device_at
from kiosk.features.backup.live.peers import Owner, Peer, Peers
from kiosk.features.backup.live.syncthing import Api, NotAnswering

T = TypeVar("T")

FAREWELL = 1.5  # seconds in which the other laptop gets this one's last note


def peers_of(event: Path, laptop: Laptop) -> Peers:
    if not holds_event(event):
        return Peers(laptop, event, "")
    with closing(Log.open(event)) as log:
        return Peers(laptop, event, log.event_id)


def strangers(circle: Peers, address: str = "") -> dict[str, str]:
    """Laptops in reach that are not paired, each with its address if it answered at `address`."""
    found: dict[str, str] = {}
    with suppress(NotAnswering):
        found = dict.fromkeys(sorted(circle.settings.recall(Api).nearby()), "")
    if address and (device := device_at(address)):
        found[device] = address
    paired, this = circle.paired, circle.device
    return {device: at for device, at in found.items() if device != this and (device not in paired or at)}


def join_when_whole(circle: Peers) -> bool:
    """Whether this laptop has an event now. A desk that opened on half of one would count cards twice."""
    for peer in circle.peers(time.time()):
        if not circle.event_id and peer.heard and peer.note and peer.note.event_id:
            shelf = Shelf.of(circle.folder, peer.note.event_id)
            if shelf.path.is_dir() and len({entry for _, entry in shelf.files()}) >= peer.note.entries:
                syncing.join_event(circle.event, syncing.pick_event(circle.folder, shelf.event_id))
                circle.settings.remember(Owner(event_id=shelf.event_id))
    return bool(circle.event_id)


def refuse_other_event(circle: Peers, peer: Peer) -> None:
    if peer.on_other_event(circle.event_id):
        circle.rule(peer.device, paired=False)
        raise BoothError(
            f"{peer.name} has a different event, so it was not paired. Start it on an empty --event folder."
        )


def own_code(circle: Peers, patience: float) -> str:
    if device := _wait(lambda: circle.device, time.monotonic() + patience):
        return code_of(device)
    raise BoothError(circle.trouble or "Syncthing did not start in time. Try again.")


def pair(circle: Peers, code: str, address: str, patience: float) -> Peer:
    """Waits until both laptops hear each other and hold the event. If they never meet, nothing changes."""
    deadline = time.monotonic() + patience
    if code == own_code(circle, patience):
        raise BoothError("That is this laptop's own code. Give the one that the other laptop shows.")

    def find() -> tuple[str, str] | None:
        return next(
            (each for each in (circle.paired | strangers(circle, address)).items() if code_of(each[0]) == code), None
        )

    def peer() -> Peer | None:
        return next((peer for peer in circle.peers(time.time()) if peer.code == code and peer.heard), None)

    def level() -> bool:
        other = peer()
        if not (other and other.note):
            return False
        refuse_other_event(circle, other)
        return join_when_whole(circle) and bool(other.note.event_id) and circle.device in other.note.hears

    if not (found := _wait(find, deadline)):
        raise BoothError(
            circle.trouble
            or f"No laptop with the code {code} is in reach. Keep `cardbooth pair` or its screen open there, "
            "check the cable or hotspot, or add --address and its IP address."
        )
    was_paired = found[0] in circle.paired
    circle.rule(found[0], paired=True, address=found[1])
    if not (other := _wait(peer, deadline)):
        if not was_paired:
            circle.rule(found[0], paired=False)
        raise BoothError(f"{code} did not answer. Give it this laptop's code too, while this command waits.")
    if not _wait(level, time.monotonic() + patience) and not circle.event_id:
        raise BoothError(f"Paired with {other.name}, but no whole event has come from it. Run this again to go on.")
    time.sleep(FAREWELL)
    return other


def unpair(circle: Peers, name_or_code: str) -> Peer:
    """The other laptops follow as soon as they hear this one."""
    typed = clean_line(name_or_code).casefold()
    meant = [peer for peer in circle.peers(time.time()) if typed in (peer.name.casefold(), peer.code.casefold())]
    if len(meant) != 1:
        raise BoothError(f"No one paired laptop is called '{shorten(typed)}'. Give a code from `cardbooth laptops`.")
    circle.rule(meant[0].device, paired=False)
    return meant[0]


def _wait(condition: Callable[[], T], deadline: float) -> T:
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.25)
    return result
