"""Players' mode: whether this laptop is left to players."""

from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.laptop import Preferences
from kiosk.features.access.pin import stored_pin


class PlayersMode(Preferences):
    topic = "players"
    events: frozenset[str] = frozenset()  # those for which it is on


def left_to_players(booth: Booth) -> bool:
    return booth.log.event_id in booth.laptop.recall(PlayersMode).events


def leave_to_players(booth: Booth, on: bool) -> None:
    if on and stored_pin(booth) is None:
        raise BoothError("Players' mode needs a PIN to get out of it. Set one first, with `cardbooth pin`.")
    events, this = booth.laptop.recall(PlayersMode).events, {booth.log.event_id}
    booth.laptop.remember(PlayersMode(events=events | this if on else events - this))
