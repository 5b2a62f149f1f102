"""Serves the page's files, and the one `Picture` that it asks for a few times a second. It adds no entry."""

import asyncio
import errno
import ipaddress
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.core.logs import note_failure
from kiosk.features.tv.gallery import Gallery
from kiosk.features.tv.picture import Picture, picture, with_duel

PAGE = Path(__file__).with_name("page")
FONTS = Path(__file__).parents[2] / "printing" / "fonts"
FILES = {
    "/": (PAGE / "index.html", "text/html"),
    **{f"/{path.name}": (path, "text/css") for path in PAGE.glob("*.css")},
    **{f"/{path.name}": (path, "text/javascript") for path in PAGE.glob("*.js")},
    **{f"/{path.name}": (path, "font/ttf") for path in FONTS.glob("*.ttf")},
}
REDRAW = 60.0  # seconds. Drawing is also what tells a freeze that this TV is on.
RACE_LAGS = 5.0  # seconds, at most. It reads every visit, so the totals do not wait for it.
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
    "X-Content-Type-Options": "nosniff",
}


class TvServer:
    """This is the page's web server. It holds its port once made, and `serve` runs on any one thread until `stop`."""

    def __init__(self, folder: Path, laptop: Laptop, host: str, port: int) -> None:
        Booth.open(folder, laptop).close()  # so that a missing event is refused here, in plain words
        self._gallery = Gallery(folder, laptop)
        self._feed = _Feed(folder, laptop, self._gallery)
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        name = f"[{address}]" if ":" in address else address
        listening = ipaddress.ip_address(address)
        self.url = f"http://{socket.gethostname() if listening.is_unspecified else name}:{port}/"
        # On loopback, any other name is a web page that has pointed its own at this laptop to read the score.
        hosts = [name, "localhost", host] if listening.is_loopback else ["*"]
        app = Starlette(
            routes=[
                Route("/picture", self._picture),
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
        self._feed.close()

    async def _picture(self, _: Request) -> Response:
        """Async, to stay on the thread that opened the booth."""
        try:
            text = self._feed.latest()
            clock = {"X-Clock": str(round(time.time() * 1000))}  # for the time left
            return Response(text, headers=HEADERS | clock, media_type="application/json")
        except Exception as error:  # the page says that it is out of date, and asks again
            note_failure(error)
            self._feed.close()
            return PlainTextResponse("The laptop cannot read the event. Run `cardbooth tv` on it.", 503, HEADERS)

    async def _image(self, request: Request) -> Response:
        """It may have to wait for the gallery, but the picture never does."""
        drawing = self._gallery.on_show(request.path_params["name"])
        if drawing and (image := await asyncio.shield(asyncio.wrap_future(drawing))):
            return Response(image, headers=HEADERS, media_type="image/webp")
        return Response(status_code=404, headers=HEADERS)


class _Feed:
    """The feed is the picture as JSON, drawn again when the log has grown or the duel has moved on."""

    def __init__(self, folder: Path, laptop: Laptop, gallery: Gallery) -> None:
        self._gallery = gallery
        self._folder = folder
        self._laptop = laptop
        self._booth: Booth | None = None
        self._revision: object = None
        self._drawn: Picture | None = None
        self._redraw_at = 0.0  # when all of it is next drawn, the race too

    def latest(self) -> str:
        # A file that has been replaced would look live for ever, and opening a damaged one repairs it.
        if self._booth is None or self._booth.log.replaced or self._booth.log.db.marked_damaged:
            self.close()
            self._booth, self._drawn = Booth.open(self._folder, self._laptop), None
        revision, now = self._booth.log.revision(), time.monotonic()
        if self._drawn is None or now > self._redraw_at:
            self._drawn, self._redraw_at = picture(self._booth), now + REDRAW
        elif revision != self._revision:
            self._drawn = picture(self._booth, self._drawn.view.race)
            self._redraw_at = min(self._redraw_at, now + RACE_LAGS)
        self._revision = revision
        whole = with_duel(self._booth, self._drawn)
        self._gallery.show(whole.images())
        return whole.model_dump_json()

    def close(self) -> None:
        if self._booth:
            self._booth.close()
        self._booth = None


async def _file(request: Request) -> Response:
    path, kind = FILES[request.scope["path"]]
    return Response(path.read_bytes(), headers=HEADERS, media_type=kind)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            step = "Stop the board or other program that has it, or run `cardbooth board --port N`."
            raise BoothError(f"Port {port} is in use. {step}") from error
        raise BoothError(f"Cannot serve on {host}, port {port}: {error.strerror}. Check --host and --port.") from error
