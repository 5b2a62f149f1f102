"""The page's images: printed faces and the logo, drawn on a thread of their own and kept within a bound."""

import io
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from engine.games.duel.cards import CARD_SET, DuelDesign
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.core.logs import note_failure
from kiosk.printing.screen_images import face_image, logo_image

KEPT = 100  # images, of some 50 kB each


@dataclass(frozen=True)
class Logo:
    """The organiser's logo, by its digest."""

    digest: str


Subject = DuelDesign | Logo


class Gallery:
    """Gives out only the images of the latest picture, so a hidden card cannot be asked for by name."""

    def __init__(self, folder: Path, laptop: Laptop) -> None:
        self._folder = folder
        self._laptop = laptop
        self._painter = ThreadPoolExecutor(1, "tv-images")
        self._images: OrderedDict[str, Future[bytes | None]] = OrderedDict()  # the longest out of use first
        self._on_show: set[str] = set()

    def show(self, subjects: dict[str, Subject]) -> None:
        """Starts on those that it lacks, and never waits."""
        for name in self._on_show - subjects.keys():
            image = self._images[name]
            if image.cancel() or (image.done() and image.result() is None):
                del self._images[name]  # so that nobody waits behind it, and one that failed is tried again
        for name, subject in subjects.items():
            if name not in self._images:
                self._images[name] = self._painter.submit(self._draw, subject)
            self._images.move_to_end(name)
        self._on_show = set(subjects)
        while len(self._images) > KEPT:
            self._images.popitem(last=False)

    def on_show(self, name: str) -> Future[bytes | None] | None:
        """The future holds None if it could not be drawn."""
        return self._images[name] if name in self._on_show else None

    def is_drawn(self, name: str) -> bool:
        image = self.on_show(name)
        return bool(image and image.done() and image.result())

    def close(self) -> None:
        self._painter.shutdown(cancel_futures=True)

    def _draw(self, subject: Subject) -> bytes | None:
        try:
            with Booth.open(self._folder, self._laptop) as booth:
                if isinstance(subject, Logo):
                    image = logo_image(booth, subject.digest)
                else:
                    image = face_image(booth, CARD_SET.game, subject)
            image.save(webp := io.BytesIO(), "WEBP", quality=85, method=0)
        except Exception as error:  # the page shows the card in words
            note_failure(error)
            return None
        return webp.getvalue()
