"""A serial barcode reader, on its own thread, through unplugging and replugging."""

import codecs
import errno
import threading
from collections.abc import Callable

import serial
from serial.tools import list_ports

from scanner.scans import DeviceState, Health, Problem, failure

BAUD = 9600
BAUDS = (BAUD, 115200, 19200, 38400, 57600, 4800, 2400, 1200)  # the likeliest first
RETRY = 0.3  # seconds between looks for a port
PAUSE = 0.06  # ends a transmission
FASTEST = 20_000  # bytes a second: more than any baud rate gives, and a flood must leave the screen some time
LONGEST_ENDING = 4  # bytes
LONGEST_READ = 256
READY = DeviceState(Health.GOOD, "ready")
GARBLED = DeviceState(Health.TROUBLE, "garbled")

UsbId = tuple[int | None, int | None]


def all_ports() -> dict[str, str]:
    """With what the system calls each. A Bluetooth reader's port is here, though it is no USB one."""
    return {port.device: port.product or "" for port in sorted(list_ports.comports())}


def is_garbled(text: str) -> bool:
    """At a wrong baud rate, bytes come that are no text at all. At far too high a rate, nothing but zeros."""
    return "\ufffd" in text or (len(text) > LONGEST_ENDING and not text.strip("\0"))


def usb_ports() -> dict[str, UsbId]:
    """Each USB serial port, with its vendor and product. Built-in ports have no vendor."""
    return {port.device: (port.vid, port.pid) for port in list_ports.comports() if port.vid is not None}


def why_unopened(error: OSError | ValueError) -> Problem:
    match getattr(error, "errno", None):
        case errno.EACCES | errno.EPERM:
            return Problem.NO_PERMISSION
        case errno.EBUSY | errno.EAGAIN:
            return Problem.PORT_IN_USE
        case errno.ENOENT:
            return Problem.UNPLUGGED
    # On Windows pyserial keeps the cause only in its words, and a port that is taken is "access denied".
    if "PermissionError" in str(error):
        return Problem.PORT_IN_USE
    return Problem.UNPLUGGED if "FileNotFoundError" in str(error) else Problem.WILL_NOT_OPEN


class SerialReader:
    """This reads a serial barcode reader on a thread of its own.

    With no `port` it takes the first USB one that opens. Callbacks come on the reader's thread.
    """

    def __init__(
        self,
        port: str | None,
        on_text: Callable[[str], object],
        on_state: Callable[[DeviceState], object],
        baud: int = BAUD,
        usb_id: UsbId | None = None,
    ) -> None:
        self._port = port
        self._baud = baud
        self._on_text = on_text
        self._on_state = on_state
        self._usb_id = usb_id
        self._was_open = False
        self._state: DeviceState | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="serial reader", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                if link := self._open():
                    self._was_open = True
                    self._report(READY)
                    with link:
                        self._listen(link)
            except OSError:
                self._report(DeviceState.of(Problem.UNPLUGGED))
            except Exception as error:  # a driver can raise anything, and the next try may work
                self._report(failure(error))
            self._stopping.wait(RETRY)

    def _open(self) -> serial.Serial | None:
        usb = usb_ports()
        # A reader can come back under another name, so it is known by its USB id.
        same = [name for name, usb_id in usb.items() if usb_id == self._usb_id]
        reasons = []
        for name in dict.fromkeys([self._port, *same] if self._port else [*same, *usb]):
            try:
                link: serial.Serial = serial.serial_for_url(name, self._baud, timeout=PAUSE, exclusive=True)
            except (OSError, ValueError) as error:
                reasons.append(why_unopened(error))
            else:
                self._usb_id = usb.get(name, self._usb_id)
                return link
        if reasons or self._was_open:
            self._report(DeviceState.of(reasons[-1] if reasons else Problem.UNPLUGGED))
        else:
            self._report(DeviceState.of(Problem.NO_SERIAL_READER))
        return None

    def _listen(self, link: serial.Serial) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        recent = ""  # the end of this transmission
        while not self._stopping.is_set():
            if data := link.read(min(link.in_waiting, LONGEST_READ) or 1):
                text = decoder.decode(data)
                recent = (recent + text)[-LONGEST_READ:]
                if is_garbled(recent):
                    self._report(GARBLED)
                self._on_text(text)
                self._stopping.wait((len(data) - 1) / FASTEST)
            elif recent:
                self._report(GARBLED if is_garbled(recent) else READY)
                recent = ""

    def _report(self, state: DeviceState) -> None:
        if state != self._state:
            self._state = state
            self._on_state(state)
