"""Serial barcode readers, through unplugging and replugging. Nothing is ever written to a port."""

import codecs
import errno
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from scanner.identity import Identity
from scanner.reader.ports import Port, PortKind, find_port, ports
from scanner.scans import DeviceProblem, DeviceState, Health, failure

BAUD = 9600
BAUDS = (BAUD, 115200, 19200, 38400, 57600, 4800, 2400, 1200)  # the likeliest first
RETRY = 0.3  # seconds between looks for a port
PAUSE = 0.06  # ends a transmission
START_UP = 3.0  # seconds: opening its port restarts a board, which then speaks before anybody could scan
FASTEST = 20_000  # bytes a second: more than any baud rate gives, and a flood must leave the screen some time
LONGEST_ENDING = 4  # bytes
LONGEST_READ = 256


def is_garbled(text: str) -> bool:
    """At a wrong baud rate, bytes come that are no text at all. At far too high a rate, nothing but zeros."""
    return "\ufffd" in text or (len(text) > LONGEST_ENDING and not text.strip("\0"))


def has_words(text: str) -> bool:
    """Return whether there is more to it than the stray byte that plugging in can cause."""
    return any(map(str.isalnum, text))


def why_unopened(error: OSError | ValueError) -> DeviceProblem:
    match getattr(error, "errno", None):
        case errno.EACCES | errno.EPERM:
            return DeviceProblem.NO_PERMISSION
        case errno.EBUSY | errno.EAGAIN:
            return DeviceProblem.PORT_IN_USE
        case errno.ENOENT:
            return DeviceProblem.UNPLUGGED
    # On Windows pyserial keeps the cause only in its words, and a port that is taken is "access denied".
    if "PermissionError" in str(error):
        return DeviceProblem.PORT_IN_USE
    return DeviceProblem.UNPLUGGED if "FileNotFoundError" in str(error) else DeviceProblem.WILL_NOT_OPEN


class Connection:
    """One open port, for as long as its device stays plugged in."""

    def __init__(self, port: Port, changed: Callable[[], object], *, is_reader: bool, like_reader: bool) -> None:
        self.port = port
        self.is_reader = is_reader  # it was chosen, is a reader by its name, or has sent a card
        self.like_reader = like_reader  # it is just like the reader that was unplugged
        self.talks = False  # it spoke as soon as it was opened, or has sent words that were no card
        self.garbled = False
        self._strayed = False
        self._changed = changed

    def note(self, *, sent_card: bool) -> None:
        """Whoever knows the cards says what an unknown device has sent. It may be called from any thread."""
        self.is_reader = self.is_reader or sent_card
        self._strayed = True
        self._changed()

    @property
    def state(self) -> DeviceState:
        if not self.is_reader:
            return DeviceState.of(
                DeviceProblem.SENDS_NO_CARD if self._strayed else DeviceProblem.NO_SCAN_YET, self.port.title
            )
        if self.garbled:
            return DeviceState.of(DeviceProblem.GARBLED, self.port.title)
        return DeviceState(Health.GOOD, "ready", device=self.port.title)


class SerialReader:
    """Listens to the chosen device, or with no `path` to every USB one that may be a reader.

    One thread looks for ports, and each open port has another. Callbacks come on those threads.
    """

    def __init__(
        self,
        path: str | None,
        on_text: Callable[[Connection, str], object],
        on_state: Callable[[DeviceState], object],
        baud: int = BAUD,
        identity: Identity | None = None,
        on_close: Callable[[Connection], object] = lambda connection: None,
    ) -> None:
        self._path = path
        self._baud = baud
        self._on_text = on_text
        self._on_state = on_state
        self._on_close = on_close
        self._identity = identity  # of the chosen device, or else of the last one that was a reader
        self._open: dict[Connection, threading.Thread] = {}
        self._refusals: list[DeviceState] = []  # of the ports that would not open at the last look
        self._state: DeviceState | None = None
        self._lock = threading.RLock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="serial ports", daemon=True)

    @property
    def listening(self) -> bool:
        return bool(self._open)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=1)
        for thread in list(self._open.values()):
            thread.join(timeout=1)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                if not (self._path and self._readers()):
                    self._look()
            except OSError:  # a device was pulled out while the system was listing it
                pass
            except Exception as error:  # a driver can raise anything, and the next try may work
                self._report(failure(error))
            self._stopping.wait(RETRY)

    def _look(self) -> None:
        present, refusals = ports(), []
        if self._path:
            wanted = [chosen] if (chosen := find_port(present, self._path, self._identity)) else []
        else:  # opening a port restarts an Arduino, and takes a modem from the system
            wanted = [port for port in present if port.kind in (PortKind.READER, PortKind.UNKNOWN)]
        taken = {connection.port.path for connection in list(self._open)}
        for port in wanted:
            if port.path not in taken:
                try:
                    self._connect(port)
                except (OSError, ValueError) as error:
                    refusals.append(DeviceState.of(why_unopened(error), port.title))
        self._refusals = refusals
        self._update()

    def _is_like_reader(self, port: Port) -> bool:
        return self._identity is not None and self._identity.find([port.identity]) is not None

    def _is_reader(self, port: Port) -> bool:
        """Readers and boards share adaptor chips, so one that has moved to another socket must send a card again."""
        if port.kind is PortKind.READER:
            return True
        if not (known := self._identity):
            return bool(self._path)
        same_place = known.socket == port.identity.socket if known.socket else self._path == port.path
        return same_place and self._is_like_reader(port)

    def _connect(self, port: Port) -> None:
        link = serial.serial_for_url(port.path, self._baud, timeout=PAUSE, exclusive=True)
        like_reader = self._is_like_reader(port) and not (port.identity.has_twin or self._readers())
        connection = Connection(port, self._update, is_reader=self._is_reader(port), like_reader=like_reader)
        with self._lock:
            self._open[connection] = threading.Thread(
                target=self._serve, args=(connection, link), name="serial reader", daemon=True
            )
            self._open[connection].start()

    def _serve(self, connection: Connection, link: serial.Serial) -> None:
        try:
            with suppress(OSError), link:  # it was unplugged
                self._listen(connection, link)
        except Exception as error:
            self._report(failure(error))
        self._on_close(connection)
        with self._lock:
            del self._open[connection]
        self._update()

    def _listen(self, connection: Connection, link: serial.Serial) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        recent = ""  # the end of this transmission
        started_up = time.monotonic() + START_UP
        while not self._stopping.is_set():
            if data := link.read(min(link.in_waiting, LONGEST_READ) or 1):
                text = decoder.decode(data)
                if time.monotonic() < started_up and has_words(text):
                    connection.talks = True
                recent = (recent + text)[-LONGEST_READ:]
                if is_garbled(recent) and not connection.garbled:
                    connection.garbled = True
                    self._update()
                self._on_text(connection, text)
                self._stopping.wait((len(data) - 1) / FASTEST)
            elif recent:
                connection.garbled, recent = is_garbled(recent), ""
                self._update()

    def _readers(self) -> list[Connection]:
        return [connection for connection in list(self._open) if connection.is_reader]

    def _update(self) -> None:
        """One state stands for all the ports: a reader's if there is one, or else whatever most needs attention."""
        with self._lock:
            if readers := self._readers():
                if (port := readers[0].port).kind is not PortKind.NOT_USB:
                    self._identity = (self._identity or port.identity).seen_as(port.identity)
                states = [each.state for each in readers]
            else:
                likely = [each for each in self._open if each.like_reader]
                unknown = [each.state for each in likely or self._open]
                states = [*self._refusals, *self._missing(), *unknown, DeviceState.of(DeviceProblem.NO_SERIAL_READER)]
            self._report(next((state for state in states if state.health is Health.TROUBLE), states[0]))

    def _missing(self) -> list[DeviceState]:
        if self._identity and self._identity.find([each.port.identity for each in self._open]) is None:
            return [DeviceState.of(DeviceProblem.UNPLUGGED, self._identity.name)]
        return [DeviceState.of(DeviceProblem.UNPLUGGED, self._path)] if self._path and not self._open else []

    def _report(self, state: DeviceState) -> None:
        with self._lock:
            if state != self._state and not self._stopping.is_set():
                self._state = state
                self._on_state(state)
