"""Passes, as badge stickers on label sheets. They have no punch target, so the camera never calls one used."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from engine import codes
from engine.store.queries.ledger import Ledger
from engine.tally.ladder import Pass
from kiosk.printing.printer import Offset
from kiosk.printing.run import PAGES_AT_ONCE, Progress, in_groups, reporting
from kiosk.printing.stickers import LABELS, Labels

if TYPE_CHECKING:
    from kiosk.printing.press import Press


def print_passes(
    ledger: Ledger,
    passes: Sequence[Pass],
    out: Path,
    labels: Labels,
    *,
    proof: bool = False,
    start: int = 1,
    offset: Offset = (0, 0),
    progress: Progress | None = None,
) -> int:
    """Returns the number of pages. A proof is the first, with the labels' outlines, to hold against a real sheet."""
    from kiosk.printing.joined_pdf import joined_pdf
    from kiosk.printing.press import open_press

    pages = list(labels.pages(passes, start))[: 1 if proof else None]
    with joined_pdf(out) as document, open_press(ledger) as press:
        for some in in_groups(reporting(pages, progress), PAGES_AT_ONCE):
            stickers = [[player and _sticker(player) for player in page] for page in some]
            data = asdict(labels) | {"outlines": proof, "offset": offset, "pages": stickers}
            document.add_pages(press.pages("passes.typ", data))
    return len(document)


def pass_picture(press: "Press", player: Pass, dpi: float) -> bytes:
    """Returns a PNG of one sticker."""
    return press.pngs("passes.typ", asdict(LABELS["L7160"]) | {"alone": _sticker(player)}, dpi)[0]


def _sticker(player: Pass) -> dict[str, str]:
    from kiosk.printing.qr import qr_svg

    return {"qr": qr_svg(player.code), "code": codes.grouped(player.code), "name": player.name, "team": player.team}
