"""Choosing which cards to print, and how."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical

from engine.words import plural, shorten
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.cards.importing import live_batches
from kiosk.features.cards.print_run import pick
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.printing.images import DPI, save_images
from kiosk.printing.run import BLEED, Pick, Progress
from kiosk.printing.sheets import print_sheets
from kiosk.printing.stickers import LABELS, print_stickers
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field


class OrderScreen(FileScreen):
    """Asks for a batch and its sheets, then its own `options`, which `write` is given by name."""

    HELP = CARDS_HELP
    GUIDE: ClassVar[str]
    FILE: ClassVar[str]
    AUTO_FOCUS = "Picker"
    KEYS = [BACK, SHOW_FILE, Key("F4", "Proof", "make(True)"), Key("F5", "Make the file", "make(False)", primary=True)]
    BINDINGS = [("up", "app.focus_previous"), ("down", "app.focus_next")]
    DEFAULT_CSS = "OrderScreen #form { height: 1fr; margin-top: 1; }"

    def options(self) -> dict[str, Picker[Any]]:
        raise NotImplementedError

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        """Called on another thread. Returns what to do next."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        batches = live_batches(self.booth)
        choices: list[Choice[str | None]] = [Choice("All", plural(sum(b.sheets for b in batches), "sheet"), None)]
        choices += [Choice(shorten(b.title, 14), plural(b.sheets, "sheet"), b.id) for b in batches]
        self._batch, self._options = Picker("Batch", choices), self.options()
        with Vertical(id="form"):
            yield self._batch
            yield Field("Sheets", hint="all of them, or such as 3, 7-9")
            yield from self._options.values()

    def on_mount(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, self.GUIDE, "↑ ↓ pick a line, and ← → change it."), aloud=False)

    def action_make(self, proof: bool) -> None:
        options = {name: picker.value for name, picker in self._options.items()}
        if "paper" in options:
            self.remember(paper=options["paper"])
        with self.explaining():
            picks = pick(self.booth, self._batch.value, self.query_one(Field).value.strip() or None)
            start = "sample-" if options.get("each_design") else "proof-" if proof else ""
            self.save(start + self.FILE, partial(self._write, picks, proof, options))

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


def _switch(label: str, without: str, with_it: str) -> Picker[bool]:
    return Picker(label, [Choice("No", without, False), Choice("Yes", with_it, True)])


class SheetsScreen(OrderScreen):
    """Makes a PDF of card sheets."""

    HEADING = "Print cards"
    GUIDE = "Print a proof first: F4 makes one sheet"
    FILE = "cards.pdf"

    def options(self) -> dict[str, Picker[Any]]:
        return {
            "paper": self.paper_picker(),
            "bleed": _switch("Bleed", "nine to a page, edge to edge", f"{BLEED} mm past each cut, six to a page"),
            "backs": _switch("Backs", "faces only", "for printing on both sides"),
            "each_design": _switch("Samples", "the real cards", "one of each design, with no code"),
        }

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        sheets = plural(print_sheets(booth.ledger, out, **options), "sheet")
        sides = ", on both sides, turning on the long edge" if options["backs"] else ""
        if options["each_design"]:
            return f"{sheets} of samples. They have no codes, so the file is safe to share."
        return f"{sheets}. Print at 100%{sides}."


class ImagesScreen(OrderScreen):
    """Makes a picture of each card, for a print shop."""

    HEADING = "Card images"
    GUIDE = "One PNG a card, in a new folder"
    FILE = "card-images"

    def options(self) -> dict[str, Picker[Any]]:
        return {
            "bleed": _switch("Bleed", "63 x 88 mm", f"{BLEED} mm more on every side"),
            "backs": _switch("Backs", "faces only", "one more image for each game"),
            "dpi": Picker("Dots an inch", [Choice(str(dpi), "", dpi) for dpi in (DPI, 600)]),
        }

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        images = plural(save_images(booth.ledger, out, **options), "image")
        return f"{images}. Each card has its own code: ask for one copy of each."


class StickersScreen(OrderScreen):
    """Makes a PDF of QR stickers."""

    HEADING = "QR stickers"
    GUIDE = "Hold the proof (F4) against a label sheet first"
    FILE = "stickers.pdf"

    def options(self) -> dict[str, Picker[Any]]:
        usual = next(labels for labels in LABELS.values() if labels.paper is self.preferences.paper)
        choices = [Choice(name, labels.summary, labels) for name, labels in LABELS.items()]
        return {"labels": Picker("Avery number", choices, usual)}

    def write(self, booth: Booth, out: Path, **options: Any) -> str:
        return f"{plural(print_stickers(booth.ledger, out, **options), 'page')}. Print at 100%."
