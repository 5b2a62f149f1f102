"""Keeps the desk, with its stack, for as long as the event is open."""

from kiosk.core.session import Service, Session
from kiosk.features.desk.refusals import NotingDesk


class DeskService(Service):
    """This service holds the desk while other screens are in front."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.desk = NotingDesk(session.booth, session.presence)

    @property
    def holds_screen(self) -> bool:
        return self.desk.receipt is not None

    def tick(self) -> None:
        self.desk.write_refusals()

    def stop(self) -> None:
        self.desk.write_refusals()
