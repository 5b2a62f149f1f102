"""Keeps the desk, with its stack, for as long as the event is open."""

from engine.store.queries.history import History
from kiosk.core.session import Service, Session
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.refusals import note_refusals
from kiosk.features.desk.states import Punching


class DeskService(Service):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._elsewhere: tuple[set[str], bool] | None = None
        self.desk = Desk(session.booth, session.presence)
        self.desk.log_may_lag = self._log_may_lag

    @property
    def holds_screen(self) -> bool:
        return isinstance(self.desk.state, Punching)

    def log_changed(self) -> None:
        self._elsewhere = None
        self.desk.follow_log()

    def tick(self) -> None:
        refusals, self.desk.refusals = self.desk.refusals, []
        note_refusals(self.session.booth, refusals)

    def stop(self) -> None:
        self.tick()

    def _log_may_lag(self) -> bool:
        """Whether a card may have been punched with no count here: by value, or at a laptop that is out of touch."""
        if self._elsewhere is None:
            booth = self.session.booth
            others = {each.station for each in booth.laptops.listed() if not (each.own or each.ready)}
            by_value = any(each.source == "by_value" and not each.undone for each in History(booth.log).extras())
            self._elsewhere = others, by_value
        others, by_value = self._elsewhere
        return by_value or not others <= self.session.stations_in_touch
