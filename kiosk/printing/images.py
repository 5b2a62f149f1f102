"""One picture a card, for a print shop."""

import re
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import BoothError
from engine.store.files import make_folder, put_in_place, require_writable
from engine.store.queries.ledger import Ledger
from engine.tally.entries import short_id
from engine.words import clean_line
from kiosk.printing.run import BLEEDS_MM, Layout, Pick, Progress, reporting, sheets_of
from kiosk.printing.sheets import back_data

DPI = 300
# Shops that ask for 1/8 inch mean round a poker card, which is a little larger than ours. The frame fills the rest.
POKER_INCHES, POKER_BLEED_MM = (2.75, 3.75), 3.7
PDFIUM = threading.Lock()  # it is not safe in two threads, and a job that was stopped may still be winding up


def save_images(
    ledger: Ledger,
    folder: Path,
    *,
    picks: Sequence[Pick] | None = None,
    proof: bool = False,
    bleed_mm: float = 0,
    backs: bool = False,
    layouts: Mapping[str, Layout] | None = None,
    dpi: int = DPI,
    progress: Progress | None = None,
) -> int:
    """Into a new or empty folder, which fills only when every picture is made. Returns the number of files."""
    from kiosk.printing.press import open_press

    sheets, folder = sheets_of(ledger, picks), folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):  # Finder leaves a .DS_Store
        raise BoothError(f"{clean_line(str(folder))} is in use. Name a new or empty folder.")
    if not folder.parent.is_dir():
        raise BoothError(f"There is no {clean_line(str(folder.parent))}. Check the path.")
    require_writable(folder)
    poker = bleed_mm == BLEEDS_MM["1/8in"]
    with (
        open_press(ledger, bleed=POKER_BLEED_MM if poker else bleed_mm, layouts=layouts) as press,
        TemporaryDirectory(prefix=".cardbooth-", dir=folder.parent, ignore_cleanup_errors=True) as scratch,
    ):
        draft = Path(scratch)
        for sheet in reporting(sheets[:1] if proof else sheets, progress):
            names = [
                f"{short_id(card.batch)}-{card.sheet:04}{card.sheet_mark}-{place + 1}-{_file_word(card.design.name)}"
                for place, card in sheet.cards.items()
            ]
            data = {"cards": [*map(press.card_data, sheet.cards.values())], "backs": []}
            for card in sheet.cards.values() if backs else ():
                name = "-".join(filter(None, ["back", card.game, card.design.back]))
                if name not in names and not (draft / f"{name}.png").exists():
                    data["backs"].append(back_data(card, press.teams))
                    names.append(name)
            # By way of a PDF, because only that refuses a missing glyph.
            _save_pages(press.pages("single.typ", data), [draft / f"{name}.png" for name in names], dpi, poker)
        # One by one, since Windows replaces no folder that is open in a window or a terminal.
        make_folder(folder)
        pictures = list(draft.iterdir())
        for picture in pictures:
            put_in_place(picture, folder / picture.name)
    return len(pictures)


def _file_word(name: str) -> str:
    return re.sub(r"\W+", "-", name)[:40].strip("-") or "card"


def _save_pages(pdf: bytes, paths: Sequence[Path], dpi: int, poker: bool) -> None:
    import pypdfium2

    with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        for page, path in zip(document, paths, strict=True):
            picture = page.render(scale=dpi / 72).to_pil()
            if poker:
                width, height = (round(inches * dpi) for inches in POKER_INCHES)
                left, top = (picture.width - width) // 2, (picture.height - height) // 2
                picture = picture.crop((left, top, left + width, top + height))
            picture.save(path, dpi=(dpi, dpi), compress_level=3)
