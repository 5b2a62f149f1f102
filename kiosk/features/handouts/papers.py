"""A label for each place's envelope, and the list that whoever takes one signs. Neither holds a code."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from engine.errors import BoothError
from engine.store.queries.handouts import HandOuts, PlaceRecord
from engine.words import plural
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.features.handouts.sheet_words import SheetId, SheetNames
from kiosk.printing.printer import PrinterSetup
from kiosk.printing.sheets import Paper
from kiosk.printing.stickers import LABELS, Labels


def usual_labels(paper: Paper) -> Labels:
    return next(labels for labels in LABELS.values() if labels.paper is paper)


def print_envelopes(booth: Booth, out: Path, labels: Labels, only: Sequence[str] = (), start: int = 1) -> str:
    """Return which pages go on which paper. With no names in `only`, every place is printed."""
    from kiosk.printing.joined_pdf import joined_pdf
    from kiosk.printing.press import open_press

    with booth.log.reading():
        places = [lookup.find_place(booth, name) for name in only] or HandOuts(booth.log).places()
        names = SheetNames(booth)
        envelopes = [_envelope(place, names) for place in places if place.outcome.in_play]
    if not envelopes:
        raise BoothError("There is no envelope to label. First say which sheets go where. Void ones are left out.")
    pages = list(labels.pages(envelopes, start))
    sheet = asdict(labels) | {"outlines": False, "offset": booth.laptop.recall(PrinterSetup).labels}
    rows = sorted(envelopes, key=lambda envelope: envelope["place"].casefold())  # the labels keep the sheets' order
    totals = f"{plural(len(envelopes), 'envelope')}, {plural(sum(place.outcome.in_play for place in places), 'card')}"
    with joined_pdf(out) as document, open_press(booth.ledger) as press:
        document.add_pages(press.pages("envelopes.typ", sheet | {"pages": pages}))
        document.add_pages(press.pages("signing_list.typ", {"paper": labels.paper, "rows": rows, "totals": totals}))
    first = "Page 1 has" if len(pages) == 1 else f"Pages 1-{len(pages)} have"
    return f"{first} the labels. Print the rest, the list to sign, on plain paper."


def _envelope(place: PlaceRecord, names: SheetNames) -> dict[str, str]:
    """A void sheet is left out, so that a lost envelope's replacement lists only what it holds."""
    sheets = [SheetId(sheet.batch, sheet.sheet_index) for sheet in place.sheets if sheet.outcome.in_play]
    return {
        "place": place.name,
        "sheets": names.brief(sheets),
        "noun": "Sheet" if len(sheets) == 1 else "Sheets",
        "cards": f"{place.outcome.in_play:,}",
        "amount": f"{plural(place.outcome.in_play, 'card')} on {plural(len(sheets), 'sheet')}",
    }
