"""Choosing which cards to print, and how."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical

from engine.words import plural, shorten
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.cards.card_orders import order_images, order_sheets, pick_changed, sheets_in
from kiosk.features.cards.importing import live_batches
from kiosk.features.cards.print_records import changed_sheets, record_of
from kiosk.features.cards.print_run import pick
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.printing.images import DPI
from kiosk.printing.printer import PrinterSetup, offset_note
from kiosk.printing.run import BLEEDS_MM, Pick, Progress
from kiosk.printing.sheets import Paper
from kiosk.printing.stickers import LABELS, print_stickers
from kiosk.ui.file_screen import SHOW_FILE, FileScreen, PrintPreferences
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field

CHANGED = "changed"  # in place of a batch


def changes_name(file: str) -> str:
    """A name with the time in it, so that a few changed sheets never replace the whole run's file."""
    return f"changed-{datetime.now():%Y-%m-%d-%H%M%S}-{file}"


class OrderScreen(FileScreen):
    """Asks for a batch and its sheets, then its own `options`, which `write` is given by name."""

    HELP = CARDS_HELP
    GUIDE: ClassVar[str]
    FILE: ClassVar[str]
    OFFERS_CHANGES: ClassVar[bool] = True
    AUTO_FOCUS = "Picker"
    KEYS = [BACK, SHOW_FILE, Key("F4", "Proof", "make(True)"), Key("F5", "Make the file", "make(False)", primary=True)]
    BINDINGS = [("up", "app.focus_previous"), ("down", "app.focus_next")]
    DEFAULT_CSS = "OrderScreen #form { height: 1fr; margin-top: 1; }"

    def __init__(self, batch: str | None = None) -> None:
        super().__init__()
        self._first_choice = batch

    def options(self) -> dict[str, Picker[Any] | Field]:
        raise NotImplementedError

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        """Called on another thread. Returns what to do next."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        batches = live_batches(self.booth)
        choices: list[Choice[str | None]] = [Choice("All", plural(sum(b.sheets for b in batches), "sheet"), None)]
        choices += [Choice(shorten(b.title, 14), plural(b.sheets, "sheet"), b.id) for b in batches]
        if self.OFFERS_CHANGES and (changed := changed_sheets(self.booth, batches)):
            choices.append(Choice("Changed", f"{sheets_in(changed)}, since an update", CHANGED))
        self._printed_before = any(record_of(self.booth, batch) for batch in batches)
        self._batch, self._options = Picker("Batch", choices, self._first_choice), self.options()
        self._sheets = Field("Sheets", hint="blank for all, or numbers such as 3, 7-9")
        with Vertical(id="form"):
            yield self._batch
            yield self._sheets
            yield from self._options.values()

    def _or_as_before(self, label: str, choices: Sequence[Choice[Any]], first: object = None) -> Picker[Any]:
        if self._printed_before:
            return Picker(label, [Choice("As before", "as the batch was printed", None), *choices])
        return Picker(label, choices, first)

    def on_mount(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, self.GUIDE, "↑ ↓ pick a line, and ← → change it."), aloud=False)

    def action_make(self, proof: bool) -> None:
        options = {name: picker.value for name, picker in self._options.items()}
        if options.get("paper"):
            self.remember(paper=options["paper"])
        with self.explaining():
            batch, sheets, file = self._batch.value, self._sheets.value.strip() or None, self.FILE
            picks = pick(self.booth, None if batch == CHANGED else batch, sheets)
            if batch == CHANGED:
                picks, file = pick_changed(self.booth, picks), changes_name(file)
            start = "sample-" if options.get("each_design") else "proof-" if proof else ""
            self.save(start + file, partial(self._write, picks, proof, options))

    def _write(
        self,
        picks: Sequence[Pick] | None,
        proof: bool,
        options: dict[str, Any],
        booth: Booth,
        out: Path,
        progress: Progress,
    ) -> str:
        return self.write(booth, out, picks=picks, proof=proof, progress=progress, **options)


def _no_or_yes(without: str, with_it: str) -> list[Choice[bool]]:
    return [Choice("No", without, False), Choice("Yes", with_it, True)]


def _bleeds(*blurbs: str) -> list[Choice[float]]:
    sizes = {"No": 0, "3 mm": BLEEDS_MM["3mm"], "1/8 inch": BLEEDS_MM["1/8in"]}
    return [Choice(title, blurb, mm) for (title, mm), blurb in zip(sizes.items(), blurbs, strict=True)]


def write_sheets(booth: Booth, out: Path, **options: Any) -> str:
    """Make the PDF, and return what to do next."""
    sheets, how = order_sheets(booth, out, usual_paper=booth.laptop.recall(PrintPreferences).paper, **options)
    if options.get("each_design"):
        return f"{plural(sheets, 'sheet')} of samples. They have no codes, so the file is safe to share."
    return f"{plural(sheets, 'sheet')}. {how}"


class SheetsScreen(OrderScreen):
    """Makes a PDF of card sheets."""

    HEADING = "Print cards"
    GUIDE = "Print a proof first: F4 makes one sheet"
    FILE = "cards.pdf"

    def options(self) -> dict[str, Picker[Any] | Field]:
        papers = [Choice(paper.title(), "", paper) for paper in Paper]
        return {
            "paper": self._or_as_before("Paper", papers, self.preferences.paper),
            "bleed_mm": self._or_as_before("Bleed", _bleeds("nine to a page", "six to a page", "six to a page")),
            "backs": self._or_as_before("Backs", _no_or_yes("faces only", "for printing on both sides")),
            "each_design": Picker("Samples", _no_or_yes("the real cards", "one of each design, with no code")),
        }

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        return write_sheets(booth, out, **options)


class ImagesScreen(OrderScreen):
    """Makes a picture of each card, for a print shop."""

    HEADING = "Card images"
    GUIDE = "One PNG a card, in a new folder"
    FILE = "card-images"

    def options(self) -> dict[str, Picker[Any] | Field]:
        return {
            "bleed_mm": Picker("Bleed", _bleeds("63 x 88 mm", "69 x 94 mm", "2.75 x 3.75 inches")),
            "backs": self._or_as_before("Backs", _no_or_yes("faces only", "one more image for each game")),
            "dpi": Picker("Dots an inch", [Choice(str(dpi), "", dpi) for dpi in (DPI, 600)]),
        }

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        images = plural(order_images(booth, out, **options), "image")
        return f"{images}. Each card has its own code: ask for one copy of each."


class StickersScreen(OrderScreen):
    """Makes a PDF of QR stickers."""

    HEADING = "QR stickers"
    GUIDE = "Hold the proof (F4) against a label sheet first"
    FILE = "stickers.pdf"
    OFFERS_CHANGES = False

    def options(self) -> dict[str, Picker[Any] | Field]:
        usual = next(labels for labels in LABELS.values() if labels.paper is self.preferences.paper)
        choices = [Choice(name, labels.summary, labels) for name, labels in LABELS.items()]
        return {
            "labels": Picker("Avery number", choices, usual),
            "start": Field("Start at label", hint="on a part-used sheet, counting along the rows", longest=2),
        }

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        offset, start = booth.laptop.recall(PrinterSetup).labels, options["labels"].read_start(options.pop("start"))
        pages = print_stickers(booth.ledger, out, start=start, offset=offset, **options)
        return f"{plural(pages, 'page')}. Print at 100%.{offset_note('labels', offset)}"
