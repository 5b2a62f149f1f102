"""The kiosk's side of the TV and the closing: the page's switch, and both their places on the status bar."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

from engine.errors import BoothError
from kiosk.core.desktop import open_on_desktop
from kiosk.core.laptop import Preferences
from kiosk.core.logs import note_failure, traced
from kiosk.core.session import Service, Session
from kiosk.features.tv.address import LOOPBACK, PORT
from scanner.scans import DeviceState, Health

if TYPE_CHECKING:
    from kiosk.features.tv.server import TvServer


class TvPreferences(Preferences):
    """Whether this laptop's kiosk serves the TV page, and on which port."""

    topic = "tv"

    on: bool = False  # so that the TV comes back with the kiosk after a power cut
    port: int = PORT


class TvService(Service):
    """Serves the TV page while it is switched on."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._booth = session.booth
        self._preferences = self._booth.laptop.recall(TvPreferences)
        self._switch = ThreadPoolExecutor(1, "tv-switch")  # one thread, so that on and off keep their order
        self._running: tuple[TvServer, Thread] | None = None
        self._stopped = False
        self.url: str | None = None
        self.trouble: str | None = None
        if self._preferences.on:
            self._switch.submit(self._start, browse=False)

    def switch(self, *, on: bool) -> None:
        """Switching on also opens the page in this laptop's browser."""
        self._booth.laptop.remember(self._preferences.model_copy(update={"on": on}))
        self._switch.submit(self._halt)
        if on:
            self._switch.submit(self._start, browse=True)

    def log_changed(self) -> None:
        state = None
        if self._booth.log.newer_format:
            state = DeviceState(Health.TROUBLE, "STOPPED, update Cardbooth")
        elif self._booth.counting_closed:
            state = DeviceState(Health.TROUBLE, "CLOSED")
        elif self._booth.closing.seal():
            state = DeviceState(Health.TROUBLE, "result sealed, call the lead")
        self.session.set_status("Counting", state)

    def stop(self) -> None:
        self._stopped = True
        self._switch.submit(self._halt)
        self._switch.shutdown(wait=False)
        for name in ("TV", "Counting"):
            self.session.set_status(name, None)

    def _start(self, *, browse: bool) -> None:
        from kiosk.features.tv.server import TvServer

        # Practice keeps off the usual port, where a real TV may be waiting.
        port = 0 if self.session.practising else self._preferences.port
        try:
            server = TvServer(self._booth.folder, self._booth.laptop, LOOPBACK, port)
        except Exception as error:  # an executor would drop it
            self.session.call_later(partial(self._report, None, note_failure(error)))
            return
        self._running = server, Thread(target=server.serve, name="tv", daemon=True)
        self._running[1].start()
        self.session.call_later(partial(self._report, server.url, None))
        if browse:
            with traced(BoothError):  # the screen shows the address
                open_on_desktop(server.url)

    def _halt(self) -> None:
        if self._running:
            server, thread = self._running
            server.stop()
            thread.join()
            self._running = None
        if not self._stopped:
            self.session.call_later(partial(self._report, None, None))

    def _report(self, url: str | None, trouble: str | None) -> None:
        if not self._stopped:
            self.url, self.trouble = url, trouble
            failed = DeviceState(Health.TROUBLE, "could not start") if trouble else None
            self.session.set_status("TV", DeviceState(Health.GOOD, "on") if url else failed)
