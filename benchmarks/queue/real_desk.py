"""The real desk on a clock that the queue winds. Its screen only forwards to it, so the screen is left out."""

from engine.cards import Team
from kiosk.core.booth import Booth
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.messages import order_to_punch
from kiosk.features.desk.states import Punching
from scanner.camera.presence import Presence
from scanner.scans import Look, Scan, Source


class RealDesk:
    def __init__(self, booth: Booth) -> None:
        self.now = 0.0
        self._presence = Presence()
        self._desk = Desk(booth, self._presence, lambda: self.now)

    def press(self, key: str) -> None:
        if key == "F5":
            self._desk.confirm()
            self._desk.follow_log()
        else:
            self._desk.pick_team({"F2": Team.HEROES, "F3": Team.VILLAINS}[key])

    def scan(self, text: str) -> None:
        self._desk.scan(Scan(text, Source.SERIAL))

    def misread(self) -> None:
        self._desk.miss()

    def look(self, look: Look) -> None:
        self._desk.see(self._presence.observe(look))

    def tick(self) -> None:
        self._desk.tick()

    def headline(self) -> str:
        state = self._desk.state
        return f"{order_to_punch(state) if isinstance(state, Punching) else ''} {self._desk.notice.headline}"

    def listed_to_punch(self) -> set[str]:
        assert isinstance(self._desk.state, Punching)
        return {card.code for card in self._desk.state.count.scored.values()}
