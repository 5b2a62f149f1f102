"""The base of screens that open or save files, and show the progress of long jobs."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, TypeVar

from engine.words import clean_line
from kiosk.core.booth import Booth
from kiosk.core.desktop import open_on_desktop
from kiosk.core.laptop import Preferences
from kiosk.core.notices import Notice, Tone
from kiosk.core.saving import saving
from kiosk.printing.run import Progress
from kiosk.printing.sheets import Paper
from kiosk.ui.dialogs import Question
from kiosk.ui.jobs import with_own_booth
from kiosk.ui.keys import Key
from kiosk.ui.path_dialog import PathDialog
from kiosk.ui.progress import ProgressDialog
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Picker

T = TypeVar("T")
Job = Callable[[Booth, Progress], T]
Writer = Callable[[Booth, Path, Progress], str]  # returns what to do next
SHOW_FILE = Key("F6", "Open file", "show_file", id="show-file")


class PrintPreferences(Preferences):
    """The paper and the folder that this laptop used last."""

    topic: ClassVar[str] = "printing"
    paper: Paper = Paper.A4
    folder: Path | None = None


class FileScreen(BoothScreen):
    USUAL_KEYS = [*BoothScreen.USUAL_KEYS, SHOW_FILE]

    _saved: Path | None = None

    def on_mount(self) -> None:
        self.query("#show-file").set(disabled=True)

    def with_progress(
        self, words: str, job: Job[T], done: Callable[[T], object], failed: Callable[[Exception], object] | None = None
    ) -> None:
        """Starts a job, with a booth of its own, behind a dialog that shows its progress and can stop it."""
        working = ProgressDialog(words)
        work = with_own_booth(self.booth, lambda booth: job(booth, working.report))

        def run() -> T:
            try:
                return work()
            finally:
                self.call_later(working.answer, None)

        async def start() -> None:
            await shown
            self.start_job(run, done, failed or self.refuse)

        shown = self.app.push_screen(working)
        self.call_later(start)

    @property
    def preferences(self) -> PrintPreferences:
        return self.booth.laptop.recall(PrintPreferences)

    def remember(self, **changes: object) -> None:
        with self.explaining("Not remembered"):
            self.booth.laptop.remember(self.preferences.model_copy(update=changes))

    def paper_picker(self) -> Picker[Paper]:
        return Picker("Paper", [Choice(paper.title(), "", paper) for paper in Paper], self.preferences.paper)

    def choose_file(self, title: str, suffixes: list[str], then: Callable[[Path], object]) -> None:
        def chosen(path: Path) -> None:
            self.remember(folder=path.parent)
            then(path)

        self.ask(PathDialog(title, "Open", start=self.preferences.folder, suffixes=suffixes), chosen)

    def save(self, name: str, write: Writer, then: Callable[[Path], object] | None = None) -> None:
        """Asks where, offering `name`, and asks again before it replaces a file."""
        suffix = Path(name).suffix

        def chosen(path: Path) -> None:
            if suffix and path.suffix.lower() != suffix:  # so that a slip cannot replace the card list or the event
                path = path.with_name(path.name + suffix)
            self.start_job(path.is_file, lambda taken: (replace if taken and suffix else go)(path), self.refuse)

        def replace(path: Path) -> None:
            detail = f"There is one in {clean_line(str(path.parent))} already."
            self.ask(Question(f"Replace {clean_line(path.name)}?", detail, "Replace", "Keep it"), lambda _: go(path))

        def go(path: Path) -> None:
            def saved(next_step: str) -> None:
                self._saved = path
                self.remember(folder=path.parent)
                self.query("#show-file").set(disabled=False)
                self.tell(Notice(Tone.DONE, f"√ Saved {clean_line(path.name)}: F6 opens it", next_step))
                if then:
                    then(path)

            self.with_progress(
                f"Making {clean_line(path.name)}…", lambda booth, progress: write(booth, path, progress), saved
            )

        self.ask(PathDialog("Save as", "Save", start=self.preferences.folder, save_as=name), chosen)

    def save_text(self, name: str, text: str, next_step: str, then: Callable[[Path], object] | None = None) -> None:
        def write(_: Booth, path: Path, __: Progress) -> str:
            with saving(path) as draft:
                draft.write_bytes(text.encode())
            return next_step

        self.save(name, write, then)

    def action_show_file(self) -> None:
        if self._saved:
            with self.explaining("Not opened"):
                open_on_desktop(self._saved.absolute())
