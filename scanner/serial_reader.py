"""A serial barcode reader, on its own thread, through unplugging and replugging."""

import codecs
import errno
import threading
import time
from collections.abc import Callable

import serial
from serial.tools import list_ports

from scanner.framing import Framer, IsWhole
from scanner.scans import DeviceState, Health, Scan, Source

BAUD = 9600
RETRY = 0.3  # seconds between looks for a port
PAUSE = 0.06  # ends a scan that is known to be whole
SILENCE = 1.0  # ends any other; a Bluetooth link can stall in mid-code


def usb_ports() -> dict[str, tuple[int | None, int | None]]:
    """Each USB serial port, with its vendor and product. Built-in ports have no vendor."""
    return {port.device: (port.vid, port.pid) for port in list_ports.comports() if port.vid is not None}


def why_unopened(error: OSError | ValueError) -> str:
    match getattr(error, "errno", None):
        case errno.EACCES | errno.EPERM:
            return "no permission"
        case errno.EBUSY | errno.EAGAIN:
            return "port in use"
        case errno.ENOENT:
            return "unplugged"
    return "will not open"


class SerialReader:
    """With no `port` it takes the first USB one that opens. Callbacks come on the reader's thread."""

    def __init__(
        self,
        port: str | None,
        on_scan: Callable[[Scan], object],
        on_state: Callable[[DeviceState], object],
        is_whole: IsWhole,
        baud: int = BAUD,
    ) -> None:
        self._port = port
        self._baud = baud
        self._on_scan = on_scan
        self._on_state = on_state
        self._is_whole = is_whole
        self._usb_id: tuple[int | None, int | None] | None = None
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
            if link := self._open():
                self._was_open = True
                self._report(Health.GOOD, "ready")
                try:
                    with link:
                        self._listen(link)
                except OSError:
                    self._report(Health.TROUBLE, "unplugged")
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
            self._report(Health.TROUBLE, reasons[-1] if reasons else "unplugged")
        else:
            self._report(Health.IDLE, "keyboard type only")
        return None

    def _listen(self, link: serial.Serial) -> None:
        """Half a code dies with its connection."""
        framer = Framer()
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        heard = time.monotonic()
        while not self._stopping.is_set():
            scans = []
            if data := link.read(link.in_waiting or 1):
                heard = time.monotonic()
                scans = framer.feed(decoder.decode(data))
            elif self._is_whole(framer.held) or time.monotonic() - heard > SILENCE:
                scans = framer.flush()
                decoder.reset()
            for text in scans:
                self._on_scan(Scan(text, Source.SERIAL))

    def _report(self, health: Health, words: str) -> None:
        if (state := DeviceState(health, words)) != self._state:
            self._state = state
            self._on_state(state)
