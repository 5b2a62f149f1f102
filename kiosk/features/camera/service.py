"""Keeps the camera's deck in step with the event's cards and passes."""

import asyncio

from engine.errors import BoothError
from kiosk.core.decks import deck_size, event_deck
from kiosk.core.logs import traced
from kiosk.core.session import Service, Session
from kiosk.ui.jobs import run_job, with_own_booth


class DeckService(Service):
    """Tells the camera which codes may appear. With no camera, it does not even load the decoder."""

    in_practice = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stale = True
        self._size: int | None = None  # when the deck was last drawn
        self._drawing: asyncio.Task[None] | None = None
        self.tick()

    def log_changed(self) -> None:
        self._stale = True

    def tick(self) -> None:
        if self._stale and self.session.devices.camera_on and (not self._drawing or self._drawing.done()):
            self._stale = False
            self._drawing = asyncio.create_task(self._draw())

    def stop(self) -> None:
        if self._drawing:
            self._drawing.cancel()
        self.session.devices.deck = None

    async def _draw(self) -> None:
        """If this fails the camera still reads every legible code, and the log's next change tries again."""
        with traced(BoothError, OSError, ImportError):  # the camera says so itself if OpenCV will not load
            if (size := deck_size(self.session.booth)) != self._size:
                self.session.devices.deck = await run_job(with_own_booth(self.session.booth, event_deck))
                self._size = size
