"""Turns what serial devices send into scans, and tells a reader from any other device."""

import math
import re
from collections.abc import Callable
from functools import partial

from textual.message_pump import MessagePump

from kiosk.app.listener import Listener
from scanner.reader.decoder import Decoded, Reading
from scanner.reader.known import KnownCodes
from scanner.reader.serial_reader import Connection, has_words
from scanner.scans import Ambiguous, Scan, Source

# An own code has no check letters, so a board that prints numbers or "OK" would hit on a code as plain as these.
PLAIN = re.compile(r".{,3}|[\d\W]{,7}")


class SerialListener:
    """Gives each connection a decoder of its own, so that one device's chatter cannot break another's code.

    Nothing from an unknown device reaches a screen until it has sent a card.
    """

    def __init__(self, app: MessagePump, known: KnownCodes, deliver: Callable[[Reading], None]) -> None:
        self._app = app
        self._known = known
        self._deliver = deliver
        self._listeners: dict[Connection, Listener] = {}

    def use(self, known: KnownCodes) -> None:
        self._known = known
        for listener in self._listeners.values():
            listener.use(known)

    def clear(self) -> None:
        for listener in self._listeners.values():
            listener.decoder.clear()

    def feed(self, connection: Connection, text: str, at: float) -> None:
        if connection not in self._listeners:
            route = partial(self._route, connection)
            self._listeners[connection] = Listener(self._app, Source.SERIAL, self._known, route)
        self._listeners[connection].feed(text, at)

    def closed(self, connection: Connection) -> None:
        if listener := self._listeners.pop(connection, None):
            self._route(connection, listener.decoder.idle(math.inf))  # no more can come, so half a code is NOT READ
            listener.decoder.clear()

    def _route(self, connection: Connection, decoded: list[Decoded]) -> None:
        for reading in (each for each in decoded if isinstance(each, Reading)):
            if not connection.is_reader:
                connection.note(sent_card=self._is_card(connection, reading))
            if connection.is_reader:
                self._deliver(reading)
            elif has_words(reading.text):
                connection.talks = True

    def _is_card(self, connection: Connection, reading: Reading) -> bool:
        known = self._known
        if isinstance(reading, Scan) and (reading.text in known.commands or known.checks_out(reading.text)):
            return True
        own = isinstance(reading, Scan) and known.own(reading.text) is not None
        if own and not PLAIN.fullmatch(reading.text):
            return True
        return (own or isinstance(reading, Ambiguous)) and (connection.like_reader or not connection.talks)
