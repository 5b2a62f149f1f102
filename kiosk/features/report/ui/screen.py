"""The report's main points, and the way to its PDF."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Tinted
from kiosk.features.report import words
from kiosk.features.report.next_year import plan_next_year
from kiosk.features.report.paper import print_report
from kiosk.features.report.summary import EventSummary, summarise
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.jobs import with_own_booth
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Picker
from kiosk.ui.widgets.listing import lines_of


class ReportScreen(FileScreen):
    """Its figures are those of when it was opened. The file's are read afresh."""

    HEADING = "Report"
    KEYS = [BACK, SHOW_FILE, Key("F5", "Make the file", "print", primary=True)]
    BINDINGS = [("up", "scroll(-1)"), ("down", "scroll(1)"), ("left", "paper(-1)"), ("right", "paper(1)")]
    DEFAULT_CSS = """
    ReportScreen #points { height: 1fr; margin: 1 0; padding: 0 2; scrollbar-size-vertical: 1; }
    """

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static("Adding up…", id="lines"), id="points", can_focus=False)
        picker = self.paper_picker()
        picker.can_focus = False
        yield picker

    def on_mount(self) -> None:
        step = "F5 saves it as a PDF with charts. ← → choose the paper."
        self.tell(Notice(Tone.NEUTRAL, "How the game went, and what to print next year", step), aloud=False)
        self.start_job(with_own_booth(self.booth, summarise), self._show, self.refuse)

    def _show(self, summary: EventSummary) -> None:
        lines: list[str | Tinted] = [f"{words.headline(summary)}."]
        lines += [
            f"{each.label}: {each.number:,} ({each.detail})".removesuffix(" ()") for each in words.figures(summary)
        ]
        lines += [words.busiest(summary), "", Tinted("Next year", Tone.GOOD)]
        for advice in plan_next_year(summary).advice:
            lines += [advice.headline, Tinted(advice.reason, None)]
        self.query_one("#lines", Static).update(lines_of(lines))

    def action_scroll(self, by: int) -> None:
        self.query_one("#points").scroll_relative(y=by, animate=False)

    def action_paper(self, by: int) -> None:
        self.query_one(Picker).action_step(by)

    def action_print(self) -> None:
        paper = self.query_one(Picker).value
        self.remember(paper=paper)
        self.save("report.pdf", lambda booth, out, _: words.what_it_holds(print_report(booth, out, paper)))
