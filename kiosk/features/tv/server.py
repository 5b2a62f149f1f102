"""Serves the page, its files and its images. It adds no entry."""

import asyncio
import errno
import ipaddress
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.core.logs import note_failure
from kiosk.features.tv.director import Director
from kiosk.features.tv.drawing.document import FOLDER, SCRIPT, STYLES, TIMER_HASH, page, waiting_page
from kiosk.features.tv.gallery import Gallery

FONTS = Path(__file__).parents[2] / "printing" / "fonts"
FILES = {
    **{f"/{name}": (FOLDER / name, "text/css") for name in STYLES},
    f"/{SCRIPT}": (FOLDER / SCRIPT, "text/javascript"),
    **{f"/{path.name}": (path, "font/ttf") for path in FONTS.glob("*.ttf")},
}
POLICY = f"default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; script-src 'self' '{TIMER_HASH}'"
HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff"}
# Files and images are named by their contents. Kept for a while, they do not flicker when the plain page refreshes.
FILE_HEADERS = HEADERS | {"Cache-Control": "private, max-age=86400"}
IMAGE_HEADERS = HEADERS | {"Cache-Control": "private, max-age=60"}


class TvServer:
    """The page's web server. It holds its port once made, and `serve` runs on any one thread until `stop`."""

    def __init__(
        self, folder: Path, laptop: Laptop, host: str, port: int, clock: Callable[[], float] = time.time
    ) -> None:
        Booth.open(folder, laptop).close()  # so that a missing event is refused here, in plain words
        self._clock = clock
        self._folder = folder
        self._laptop = laptop
        self._gallery = Gallery(folder, laptop)
        self._director: Director | None = None
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        name = f"[{address}]" if ":" in address else address
        listening = ipaddress.ip_address(address)
        self.url = f"http://{socket.gethostname() if listening.is_unspecified else name}:{port}/"
        # On loopback, any other name is a web page that has pointed its own at this laptop to read the score.
        hosts = [name, "localhost", host] if listening.is_loopback else ["*"]
        app = Starlette(
            routes=[
                Route("/", self._page),
                Route("/images/{name}", self._image),
                *(Route(path, _file) for path in FILES),
            ],
            middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
            lifespan=self._lifespan,
        )
        # It must print nothing: the kiosk may own the terminal.
        config = uvicorn.Config(app, log_config=None, log_level="critical", ws="none", timeout_graceful_shutdown=1)
        self._server = uvicorn.Server(config)

    def serve(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        yield
        self._gallery.close()
        self._close_booth()

    async def _page(self, _: Request) -> Response:
        """Async, to stay on the thread that opened the booth."""
        try:
            broadcast = self._open_director().broadcast(self._clock())
            self._gallery.show(broadcast.images())
            if (logo := broadcast.picture.logo) and not self._gallery.is_drawn(logo):  # it may hold a code
                broadcast = replace(broadcast, picture=broadcast.picture.model_copy(update={"logo": None}))
            return HTMLResponse(page(broadcast), headers=HEADERS)
        except Exception as error:  # the page says that it is out of date, and asks again
            note_failure(error)
            self._close_booth()
            return HTMLResponse(waiting_page(), 503, HEADERS)

    async def _image(self, request: Request) -> Response:
        """Serve an image. It may have to wait for the gallery, but the page never does."""
        drawing = self._gallery.on_show(request.path_params["name"])
        if drawing and (image := await asyncio.shield(asyncio.wrap_future(drawing))):
            return Response(image, headers=IMAGE_HEADERS, media_type="image/webp")
        return Response(status_code=404, headers=HEADERS)

    def _open_director(self) -> Director:
        # A file that has been replaced would look live for ever, and opening a damaged one repairs it.
        if self._director and ((log := self._director.booth.log).replaced or log.db.marked_damaged):
            self._close_booth()
        self._director = self._director or Director(Booth.open(self._folder, self._laptop))
        return self._director

    def _close_booth(self) -> None:
        if self._director:
            self._director.booth.close()
        self._director = None


async def _file(request: Request) -> Response:
    path, kind = FILES[request.scope["path"]]
    return Response(path.read_bytes(), headers=FILE_HEADERS, media_type=kind)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            step = "Stop the board or other program that has it, or run `cardbooth board --port N`."
            raise BoothError(f"Port {port} is in use. {step}") from error
        raise BoothError(f"Cannot serve on {host}, port {port}: {error.strerror}. Check --host and --port.") from error
