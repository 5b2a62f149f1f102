"""Picking a folder or a file: with the mouse, with the arrows, or by typing, pasting or dragging in its path."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from engine.errors import BoothError
from engine.words import clean_line, shorten
from kiosk.core import sticks
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import Key
from kiosk.ui.widgets.choices import Choice, Choices
from kiosk.ui.widgets.path_field import PathField

MOST_ROWS = 500
Row = Choice[tuple[Path, bool]]  # and whether it is a folder


def typed_path(text: str, within: Path) -> Path:
    """File managers paste a path in quotes, or as an address."""
    text = text.strip().strip("\"'")
    path = Path(url2pathname(urlsplit(text).path) if text.startswith("file://") else text)
    with suppress(RuntimeError):  # ~ before a name that is no user's
        path = path.expanduser()
    return within / path


class PathDialog(Dialog[Path]):
    """Asks for a folder; with `suffixes`, a file that exists; with `save_as`, a file to write, under that name at
    first.

    With no `start` it opens on a plugged-in stick, or else the home folder.
    """

    BINDINGS = [("up", "step(-1)"), ("down", "step(1)")]
    DEFAULT_CSS = """
    PathDialog Choices { height: 11; text-wrap: nowrap; text-overflow: ellipsis; }
    PathDialog.-tall Choices { height: 20; }
    PathDialog #said { height: 2; padding: 0 1; }
    """

    def __init__(
        self,
        title: str,
        verb: str = "Choose",
        *,
        start: Path | None = None,
        suffixes: Sequence[str] = (),
        save_as: str = "",
    ) -> None:
        super().__init__(caption=title)
        self._verb = verb
        self._start = start
        self._suffixes = tuple(suffixes)
        self._save_as = save_as
        self._folder = start or Path.home()
        self._turn = 0

    def keys(self) -> list[Key]:
        return [
            Key("Esc", "Cancel", "close"),
            Key("F4", "Look inside", "enter"),
            Key("F5", self._verb, "choose", primary=True),
        ]

    def body(self) -> ComposeResult:
        yield PathField(placeholder="Type, paste or drag in a path")
        yield Static(id="said", classes="muted")
        rows: Choices[tuple[Path, bool]] = Choices()
        rows.can_focus = False
        yield rows

    def on_mount(self) -> None:
        self._look(self._start)

    def action_step(self, by: int) -> None:
        rows = self.query_one(Choices)
        (rows.action_cursor_down if by > 0 else rows.action_cursor_up)()
        if rows.value:
            self._fill(*rows.value)

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        path, is_folder = chosen.value
        self._fill(path, is_folder)
        if is_folder:
            self._look(path)

    def action_enter(self) -> None:
        self._look(self._path.parent if self._save_as and self._path.suffix else self._path)

    def action_choose(self) -> None:
        if self.query_one(Input).value.strip():
            self.start_job(partial(self._checked, self._path), self._chosen, self._say)

    @property
    def _path(self) -> Path:
        return typed_path(self.query_one(Input).value, self._folder)

    def _checked(self, path: Path) -> tuple[Path, bool]:
        """And whether it is only a step on the way."""
        if self._suffixes or self._save_as:
            if not (path.parent.is_dir() if self._save_as else path.exists()):
                raise BoothError(
                    f"There is no {clean_line(str(path.parent if self._save_as else path))}. Check the path."
                )
            return path, path.is_dir()
        if path.is_file():
            raise BoothError("That is a file. Pick a folder.")
        return path, False

    def _chosen(self, checked: tuple[Path, bool]) -> None:
        path, on_the_way = checked
        (self._look if on_the_way else self.answer)(path)

    def _look(self, folder: Path | None) -> None:
        self._turn += 1
        self._say("Reading…")
        show = partial(self._show, self._turn, self.query_one(Input).value)
        self.start_job(partial(self._list, folder), show, self._say)

    def _list(self, folder: Path | None) -> tuple[Path, list[Row]]:
        plugged = sticks.plugged_in()
        folder = (folder or next(iter(plugged), Path.home())).resolve()
        folder = next((place for place in (folder, *folder.parents) if place.is_dir()), Path.home())
        places = []
        for disk in plugged:
            blurb = "on this laptop" if sticks.built_in(disk) else "USB stick or other disk"
            places.append((f"▬ {disk.name or disk}", blurb, disk))
        places += [("⌂ Home", "on this laptop", Path.home()), ("↑ Up", "the folder above", folder.parent)]
        inside = [(path, path.is_dir()) for path in folder.iterdir() if not path.name.startswith(".")]
        inside.sort(key=lambda each: (not each[1], each[0].name.casefold()))
        rows = [Choice(clean_line(title), blurb, (path, True)) for title, blurb, path in places]
        for path, is_folder in inside:
            if is_folder or path.suffix.lower() in self._suffixes:
                rows.append(
                    Choice(f"{'►' if is_folder else ' '} {shorten(clean_line(path.name))}", "", (path, is_folder))
                )
        return folder, rows[:MOST_ROWS]

    def _show(self, turn: int, typed_before: str, listing: tuple[Path, list[Row]]) -> None:
        if turn == self._turn:
            self._folder, rows = listing
            self.query_one(Choices).offer(rows)
            self.query_one(Choices).highlighted = None
            self._say("Pick with ↑ ↓ or the mouse, or type, paste or drag in a path.")
            if self.query_one(Input).value == typed_before:
                self._fill(self._folder, is_folder=True)

    def _fill(self, path: Path, is_folder: bool) -> None:
        field = self.query_one(Input)
        field.value = str(path / self._save_as if is_folder else path)
        field.select_all()  # so that typing or pasting starts afresh

    def _say(self, words: object) -> None:
        style = "$warning" if isinstance(words, Exception) else ""
        said = f"Cannot open that: {words.strerror}." if isinstance(words, OSError) else str(words)
        self.query_one("#said", Static).update(Content.styled(said, style))
