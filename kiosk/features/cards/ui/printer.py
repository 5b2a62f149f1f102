"""Measuring and correcting this laptop's printer."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical

from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.printing.printer import PrinterSetup, offset_text, print_calibration, read_offset
from kiosk.printing.run import Progress
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field


class PrinterScreen(FileScreen):
    """Prints the calibration page, and takes its readings."""

    HELP = CARDS_HELP
    HEADING = "Printer"
    AUTO_FOCUS = "Picker"
    KEYS = [BACK, SHOW_FILE, Key("F4", "Calibration page", "calibrate"), Key("F5", "Save", "keep", primary=True)]
    BINDINGS = [("up", "app.focus_previous"), ("down", "app.focus_next")]
    DEFAULT_CSS = "PrinterScreen #form { height: 1fr; margin-top: 1; }"

    def body(self) -> ComposeResult:
        now, hint = self.booth.laptop.recall(PrinterSetup), "mm right and down, such as 1.5, -2"
        self._paper = self.paper_picker()
        self._backs = Field("Move backs", offset_text(now.backs) if any(now.backs) else "", hint=hint)
        self._labels = Field("Move labels", offset_text(now.labels) if any(now.labels) else "", hint=hint)
        bars = [Choice("No", "the bar at the bottom printed", False), Choice("Yes", "the bar is missing", True)]
        self._short = Picker("Short page", bars, now.short_page)
        yield Vertical(self._paper, self._backs, self._labels, self._short, id="form")

    def on_mount(self) -> None:
        next_step = "F4 makes a page to measure it. Enter its readings here, and press F5."
        self.tell(Notice(Tone.NEUTRAL, "Does your printer put backs or labels off centre?", next_step), aloud=False)

    def action_calibrate(self) -> None:
        def write(_: Booth, out: Path, __: Progress) -> str:
            print_calibration(out, paper)
            return "Print it at 100%, on both sides, turning on the long edge."

        paper = self._paper.value
        self.remember(paper=paper)
        self.save("calibration.pdf", write)

    def action_keep(self) -> None:
        with self.explaining("Not saved"):
            backs, labels = read_offset(self._backs.value), read_offset(self._labels.value)
            self.booth.laptop.remember(PrinterSetup(backs=backs, labels=labels, short_page=self._short.value))
            self.tell(Notice(Tone.DONE, "√ Saved for this laptop", "Go back, and print a proof to check it."))
