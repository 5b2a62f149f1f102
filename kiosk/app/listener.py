"""Runs a reader's decoder on the app's clock."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from textual.message import Message
from textual.message_pump import MessagePump

from scanner.reader.decoder import Decoded, Decoder
from scanner.reader.known import KnownCodes
from scanner.reader.noise import RateLimiter
from scanner.reader.pace import PACE
from scanner.scans import Source


@dataclass
class IdleTimeout(Message):
    """Says that the reader fell silent.

    It queues behind waiting keys, so that a busy screen is not taken for silence.
    """

    listener: "Listener"


class Listener:
    """Feeds one reader's characters to a decoder, and tells it of the silences between them."""

    def __init__(
        self, app: MessagePump, source: Source, known: KnownCodes, route: Callable[[list[Decoded]], None]
    ) -> None:
        self._app = app
        self._source = source
        self._route = route
        self._timeout_due = False
        self.use(known)

    def use(self, known: KnownCodes) -> None:
        keys = self._source is Source.WEDGE
        self.decoder = Decoder(known, self._source, layouts=keys, people=keys, limiter=RateLimiter())

    def feed(self, text: str, at: float) -> None:
        self._pass_on(self.decoder.feed(text, at))

    def take_timeout(self, timeout: IdleTimeout) -> None:
        self._timeout_due = False
        self._pass_on(self.decoder.idle(timeout.time))

    def _pass_on(self, decoded: list[Decoded]) -> None:
        if self.decoder.waiting and not self._timeout_due:
            self._timeout_due = True
            asyncio.get_running_loop().call_later(PACE / 2, self._post_timeout)
        self._route(decoded)

    def _post_timeout(self) -> None:
        """A key takes two turns of the loop to get from the input thread to the queue, and must not be overtaken."""
        loop = asyncio.get_running_loop()
        loop.call_soon(loop.call_soon, self._app.post_message, IdleTimeout(self))
