"""The few things that a screen may ask of whatever shows it."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Protocol, cast

from textual.widget import Widget

from engine.cards import Card
from engine.tally.ladder import Pass
from kiosk.core.devices import Devices
from kiosk.core.feature import Destination
from kiosk.core.session import Launch, Session
from kiosk.core.sound import Speaker
from scanner.camera.presence import Presence
from scanner.scans import DeviceState


class Access(Protocol):
    """Access decides who may open which screen."""

    async def visit(self, destination: Destination, *, unlocked: bool = False) -> None: ...
    def with_pin(self, purpose: str, then: Callable[[], Awaitable[None]]) -> None: ...
    def leave_to_players(self) -> None: ...
    def note_activity(self) -> None: ...


class Kiosk(Protocol):
    """The kiosk has the devices, the lines round every screen, and the session of the open event."""

    launch: Launch
    presence: Presence
    speaker: Speaker
    devices: Devices

    @property
    def session(self) -> Session: ...
    @property
    def guard(self) -> Access: ...
    @property
    def has_booth(self) -> bool: ...
    @property
    def practising(self) -> bool: ...
    @property
    def players_only(self) -> bool: ...
    @property
    def statuses(self) -> dict[str, DeviceState]: ...
    @property
    def code_line(self) -> str: ...
    @property
    def hint_line(self) -> str: ...

    def hint(self, text: str, seconds: float = 4) -> None: ...
    def set_status(self, name: str, state: DeviceState | None) -> None: ...
    def follow_log(self) -> None: ...
    def open_menu(self) -> None: ...
    def lay_samples(self, cards: Sequence[Card | Pass]) -> None: ...
    async def open_event(self, folder: Path | None = None) -> None: ...


def kiosk_of(widget: Widget) -> Kiosk:
    return cast(Kiosk, widget.app)
