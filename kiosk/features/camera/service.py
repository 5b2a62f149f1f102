"""Keeps the camera's deck in step with the event's cards."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.decks import event_deck
from kiosk.core.logs import traced
from kiosk.core.session import Service, Session

if TYPE_CHECKING:
    from scanner.camera.deck import Deck


class DeckService(Service):
    """This service tells the camera which codes may appear. With no camera, it does not even load the decoder."""

    in_practice = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._drawer = ThreadPoolExecutor(1, "deck")
        self._stale = True
        self._stopped = False
        self._cards_drawn: int | None = None  # the drawing thread's own
        self.tick()

    def log_changed(self) -> None:
        self._stale = True

    def tick(self) -> None:
        if self._stale and self.session.devices.camera != "off":
            self._stale = False
            self._drawer.submit(self._draw)

    def stop(self) -> None:
        self._stopped = True
        self._drawer.shutdown(wait=False, cancel_futures=True)
        self.session.devices.deck = None

    def _draw(self) -> None:
        """If this fails the camera still reads every legible code, and the log's next change tries again."""
        booth = self.session.booth
        with traced(BoothError, OSError), Booth.open(booth.folder, booth.laptop) as own:
            if (cards := own.ledger.card_count()) != self._cards_drawn:
                self.session.call_later(partial(self._hand_over, event_deck(own)))
                self._cards_drawn = cards

    def _hand_over(self, deck: "Deck") -> None:
        if not self._stopped:
            self.session.devices.deck = deck
