"""Keeps the desk, with its stack, for as long as the event is open."""

from kiosk.core.session import Service, Session
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.refusals import note_refusals
from kiosk.features.desk.states import Punching


class DeskService(Service):
    """This service holds the desk while other screens are in front."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.desk = Desk(session.booth, session.presence)

    @property
    def holds_screen(self) -> bool:
        return isinstance(self.desk.state, Punching)

    def log_changed(self) -> None:
        self.desk.follow_log()

    def tick(self) -> None:
        note_refusals(self.session.booth, self.desk.take_refusals())

    def stop(self) -> None:
        self.tick()
