"""The laptops that this one is paired with. It is all on disk, so that a command can work beside the kiosk."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from engine.cards import Name
from engine.errors import BoothError
from engine.store.files import retry_if_locked
from engine.store.locks import locked
from kiosk.core.laptop import Laptop, Preferences, event_settings, recall_unless_in_use
from kiosk.features.backup.live.config import SyncthingSetup
from kiosk.features.backup.live.identity import PORT, Device, code_of, device_of, parse_address

HEARTBEAT_FORMAT = 1
SILENT_AFTER = 20.0  # seconds


def _address_or_none(address: str) -> str:
    try:
        return address and parse_address(address)
    except BoothError as error:
        raise ValueError(str(error)) from error


class Shared(BaseModel):
    """The base of what laptops tell each other through the shared folder."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Pairing(Shared):
    """The latest word on a laptop. It spreads, so pairing with one laptop is pairing with all."""

    turn: int
    paired: bool
    address: Annotated[str, AfterValidator(_address_or_none)] = ""

    @property
    def rank(self) -> tuple[int, bool, str]:
        return self.turn, not self.paired, self.address


class Heartbeat(Shared):
    """What each laptop keeps up to date in the shared folder. A new beat shows that its files get through."""

    format: int = HEARTBEAT_FORMAT
    beat: str
    station: Name
    event_id: str  # empty until it has joined
    entries: int
    hears: list[Device]
    roster: dict[Device, Pairing]


class Roster(Preferences):
    """The latest word on each laptop's pairing."""

    topic = "roster"

    laptops: dict[str, Pairing] = {}


class LastSeen(Preferences):
    """What was last heard from each paired laptop, and when."""

    topic = "hearing"

    notes: dict[str, Heartbeat] = {}  # the latest heartbeat of each
    at: dict[str, float] = {}  # by this laptop's clock, as the other's may be wrong
    trouble: str = ""


class Network(Preferences):
    """The address that Syncthing listens on."""

    topic = "network"

    listen: str = f"0.0.0.0:{PORT}"


class Owner(Preferences):
    """The event that the pairings belong to."""

    topic = "owner"

    event_id: str = ""


@dataclass(frozen=True)
class Peer:
    """A paired laptop, with what was last heard from it."""

    device: str
    heartbeat: Heartbeat | None
    silence: float | None  # seconds since it was heard, if it ever was

    @property
    def code(self) -> str:
        return code_of(self.device)

    @property
    def name(self) -> str:
        return self.heartbeat.station if self.heartbeat else self.code

    @property
    def heard(self) -> bool:
        return self.silence is not None and self.silence < SILENT_AFTER

    def on_other_event(self, event_id: str) -> bool:
        return bool(event_id and self.heartbeat and self.heartbeat.event_id not in ("", event_id))


def shared_folder(laptop: Laptop, event: Path) -> Path:
    return event_settings(laptop, event).home / "live" / "shared"


class Peers:
    """The laptops paired for one event folder. `event_id` is empty on a laptop that is yet to join."""

    def __init__(self, laptop: Laptop, event: Path, event_id: str) -> None:
        self.event = event
        self.laptop = laptop
        self.folder = shared_folder(laptop, event)
        self.settings = replace(laptop, home=self.folder.parent)
        self._own = event_settings(laptop, event)
        with locked(self._own.home / "roster.lock", 10):
            owner = self.settings.recall(Owner).event_id
            if owner not in ("", event_id):  # the event that was in this folder before
                aside = self._own.home / f"live-{owner}-{self.settings.home.stat().st_mtime_ns}"
                retry_if_locked(lambda: self.settings.home.rename(aside))
            self.folder.mkdir(parents=True, exist_ok=True)
            if owner != event_id:
                self.settings.remember(Owner(event_id=event_id))

    @property
    def event_id(self) -> str:
        return self.settings.recall(Owner).event_id

    @property
    def device(self) -> str | None:
        """Syncthing makes it at its first start."""
        try:
            return device_of((self.settings.home / "syncthing" / "cert.pem").read_text(encoding="ascii"))
        except (FileNotFoundError, ValueError):
            return None

    @property
    def roster(self) -> dict[str, Pairing]:
        return recall_unless_in_use(self.settings.home, Roster).laptops

    @property
    def paired(self) -> dict[str, str]:
        """Each other laptop, with its address if one was given."""
        this = self.device
        return {device: word.address for device, word in self.roster.items() if word.paired and device != this}

    @property
    def setup(self) -> SyncthingSetup:
        return SyncthingSetup(self.folder, recall_unless_in_use(self._own.home, Network).listen, self.paired)

    @property
    def trouble(self) -> str:
        return self.settings.recall(LastSeen).trouble

    def listed(self, now: float) -> list[Peer]:
        last_seen = self.settings.recall(LastSeen)
        silences = {device: abs(now - at) for device, at in last_seen.at.items()}  # the clock may have been set back
        found = [Peer(device, last_seen.notes.get(device), silences.get(device)) for device in self.paired]
        return sorted(found, key=lambda peer: peer.name)

    def listen_on(self, address: str) -> None:
        self._own.remember(Network(listen=parse_address(address)))

    def rule(self, device: str, *, paired: bool, address: str = "") -> None:
        turn = max((word.turn for word in self.roster.values()), default=0) + 1
        self.learn({device: Pairing(turn=turn, paired=paired, address=address)})

    def learn(self, words: Mapping[str, Pairing]) -> None:
        with locked(self._own.home / "roster.lock", 10):
            known = self.roster
            if news := {d: word for d, word in words.items() if d not in known or word.rank > known[d].rank}:
                self.settings.remember(Roster(laptops=known | news))
