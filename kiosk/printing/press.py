"""Runs the Typst templates. Users' text reaches them only as JSON, so it is never markup."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from engine import codes
from engine.cards import Card
from engine.errors import BoothError
from engine.store.ledger import Ledger
from engine.words import plain
from kiosk.printing.qr import qr_svg

TEMPLATES = Path(__file__).with_name("templates")
FONTS = Path(__file__).with_name("fonts")


class Press:
    def __init__(self, root: Path, ledger: Ledger | None) -> None:
        self._root = root
        self._ledger = ledger
        self._fonts = typst.Fonts(font_paths=[str(FONTS)])

    def pdf(self, template: str, data: dict[str, Any]) -> bytes:
        # PDF/A makes a glyph that no font has an error. Otherwise it would silently be left out.
        pdf: bytes = self._compile(template, data, format="pdf", pdf_standards=["a-2b"])
        return pdf

    def pngs(self, template: str, data: dict[str, Any], dpi: float) -> list[bytes]:
        pages = self._compile(template, data, format="png", ppi=dpi)
        return pages if isinstance(pages, list) else [pages]

    def card_data(self, card: Card) -> dict[str, Any]:
        """What `card` in card.typ draws."""
        return {
            "game": card.game,
            "face": card.design.face() | {"art": self._art(card.design.art)},
            "qr": qr_svg(card.code),
            "code": card.code if card.own_code else codes.grouped(card.code),
            "target": card.design.worth is not None,
        }

    def card_pictures(self, cards: Sequence[Card], dpi: float) -> list[bytes]:
        return self.pngs("single.typ", {"cards": [self.card_data(card) for card in cards]}, dpi)

    def _art(self, digest: str) -> str | None:
        if not digest.isalnum() or self._ledger is None:
            return None
        path = self._root / f"art-{digest}"
        if not path.exists():
            if (picture := self._ledger.artwork(digest)) is None:
                raise BoothError("A card's picture has not reached this laptop yet. Sync, then print again.")
            path.write_bytes(picture)
        return f"/{path.name}"

    def _compile(self, template: str, data: dict[str, Any], **options: Any) -> Any:
        try:
            return typst.compile(
                str(self._root / template),
                root=str(self._root),
                font_paths=self._fonts,
                sys_inputs={"data": json.dumps(data)},
                **options,
            )
        except typst.TypstError as error:
            raise BoothError(f"Could not lay out the pages: {plain(error.message)}") from error


@contextmanager
def open_press(ledger: Ledger | None = None) -> Iterator[Press]:
    """Typst reads only below one root, so the templates and the cards' art meet in a scratch folder."""
    with TemporaryDirectory(prefix="cardbooth-press-") as root:
        shutil.copytree(TEMPLATES, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        yield Press(Path(root), ledger)
