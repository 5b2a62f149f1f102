"""The hand-out screens' questions."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from engine.cards import LONGEST_NAME
from engine.errors import BoothError
from engine.store.queries.records import BatchRecord
from engine.words import plural, shorten
from kiosk.core.booth import Booth
from kiosk.core.notices import Tone
from kiosk.core.reports import Cell, Column, Tinted
from kiosk.features.handouts.handing_out import checked_place, sheets_in_range
from kiosk.features.handouts.sharing import Portion, Sharing
from kiosk.features.handouts.sheet_words import SheetNames
from kiosk.printing.stickers import LABELS, Labels
from kiosk.ui.dialog import Dialog
from kiosk.ui.form import Form, Line
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field
from kiosk.ui.widgets.listing import Listing


class TypedHandOut(NamedTuple):
    """A place, and its sheets as they were typed."""

    place: str
    batch: BatchRecord
    sheets: str


def _place_field() -> Field:
    return Field("Place", hint="such as Cosplay Panel", longest=LONGEST_NAME)


def place_form() -> Form[str]:
    return Form("Where do the sheets go?", [_place_field()], "Start scanning", checked_place)


def range_form(booth: Booth, batches: Sequence[BatchRecord]) -> Form[TypedHandOut]:
    def read(place: str, batch: BatchRecord, sheets: str) -> TypedHandOut:
        order = TypedHandOut(checked_place(place), batch, sheets)
        if not sheets.strip():
            raise BoothError("Type the sheets' numbers, as their footers have them.")
        sheets_in_range(booth, batch, sheets)  # so that a slip is corrected here, with the rest still typed
        return order

    room = 40 // min(len(batches), Picker.SHOWN_AT_ONCE)
    batch = Picker("Batch", [Choice(shorten(b.title, room), plural(b.sheets, "sheet"), b) for b in batches])
    lines: list[Line] = [_place_field(), batch, Field("Sheets", hint="such as 1-12, 15")]
    return Form("Hand out sheets", lines, "Hand out", read, "↑ ↓ move between the lines.")


def labels_form(usual: Labels, selected: str) -> Form[tuple[Labels, list[str], int]]:
    def read(labels: Labels, places: list[str], start: str) -> tuple[Labels, list[str], int]:
        return labels, places, labels.read_start(start)

    labels = Picker("Labels", [Choice(name, each.summary, each) for name, each in LABELS.items()], usual)
    only = [Choice(f"Only {shorten(selected, 30)}", "", [selected])] if selected else []
    places = Picker[list[str]]("Places", [Choice("All", "", []), *only])
    start = Field("Start at label", hint="if the sheet is part-used", longest=2)
    note = "With no label sheets, print on plain paper and cut the labels out."
    return Form("Envelope labels and a list to sign", [labels, places, start], "Make the file", read, note)


class SharingPreview(Dialog[bool]):
    """Shows what a list would give each place."""

    KEYS = [GO_BACK, Key("F5", "Hand out", "agree", primary=True)]
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)"), ("pageup", "step(-10)"), ("pagedown", "step(10)")]
    DEFAULT_CSS = "SharingPreview Listing { height: 12; margin-bottom: 1; }"
    COLUMNS = (
        Column("Place"),
        Column("Asked", 6, right=True),
        Column("Cards", 6, right=True),
        Column("New sheets", 20),
    )

    def __init__(self, sharing: Sharing, names: SheetNames) -> None:
        super().__init__(sharing.summary)
        self._rows = [_portion_row(portion, names) for portion in sharing.portions]

    def body(self) -> ComposeResult:
        yield Listing(picking=False)

    def on_mount(self) -> None:
        self.query_one(Listing).show(self.COLUMNS, self._rows, lambda row: row, "")

    def action_step(self, by: int) -> None:
        self.query_one(Listing).step(by)

    def action_agree(self) -> None:
        self.answer(True)


def _portion_row(portion: Portion, names: SheetNames) -> list[Cell]:
    cards = f"{portion.cards:,}"
    given = Tinted(cards, Tone.WARNING) if portion.cards < portion.wish.cards else cards
    return [portion.wish.place, f"{portion.wish.cards:,}", given, names.brief(portion.sheets)]
