"""What the organiser is asked about a list: its columns, its encoding, its codes and its changed rows."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.catalog.columns import fields_of
from engine.catalog.grid import MAX_BYTES, column_letters
from engine.catalog.header import Header
from engine.catalog.questions import ColumnQuestion, examples
from engine.teams import Teams
from engine.words import clean_line, shorten
from kiosk.features.cards.messages import codes_question, doubt_words
from kiosk.features.cards.pairing import Answers, PairingDoubt
from kiosk.ui.dialog import Dialog
from kiosk.ui.dialogs import Which
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker

MOST_COLUMNS = 60
ENCODINGS = {
    "utf-8": "UTF-8",
    "windows-1252": "Western, Windows",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}


class ColumnsDialog(Dialog[dict[str, str]]):
    """Shows each column with its first values, and answers with the fields that were settled."""

    KEYS = [GO_BACK, Key("F5", "Use these", "keep", primary=True)]
    DEFAULT_CSS = """
    ColumnsDialog .dialog #columns { max-height: 10; margin: 1 0 0 0; scrollbar-size-vertical: 1; }
    ColumnsDialog Picker { margin-bottom: 0; text-overflow: ellipsis; }
    ColumnsDialog #causes { max-height: 5; }
    """

    def __init__(self, header: Header, asked: Sequence[ColumnQuestion]) -> None:
        super().__init__("Which column is which?")
        # Those that nothing is preset for come first, since only they need an answer.
        self._header, self._asked = (
            header,
            sorted(asked, key=lambda each: each.likely is not None and not each.doubtful),
        )
        offered = {each.likely: each for each in reversed(self._asked) if each.likely is not None}
        preset = header.columns | {at: None if each.doubtful else each.field for at, each in offered.items()}
        places = sorted(sorted(header.places, key=lambda place: place not in header.columns)[:MOST_COLUMNS])
        self._pickers = {place: self._picker(place, preset.get(place)) for place in places}
        self._first = next((self._pickers[each.likely] for each in self._asked if each.likely in self._pickers), None)

    def _picker(self, place: int, field: str | None) -> Picker[str | None]:
        fields, values = fields_of(self._header.cards), examples(self._header, place)
        width = max(map(len, (*fields, "not used")))
        choices = [Choice((each or "not used").ljust(width), values, each) for each in (None, *fields)]
        return Picker(shorten(self._header.heading(place), Picker.LABEL_WIDTH - 3), choices, field)

    def body(self) -> ComposeResult:
        if self._asked:
            yield Static(Content("\n".join(each.cause for each in self._asked)), id="causes")
        yield Static("↑ ↓ pick a column, and ← → say what it holds.", classes="muted")
        yield VerticalScroll(*self._pickers.values(), id="columns", can_focus=False)
        yield Static(classes="trouble")

    def on_mount(self) -> None:
        if self._first:
            self._first.focus()

    def action_keep(self) -> None:
        columns = {place: picker.value for place, picker in self._pickers.items() if picker.value}
        uses = Counter(columns.values())
        if twice := [field for field, count in uses.items() if count > 1]:
            self.complain(f"Only one column can be '{twice[0]}'.")
        elif missing := [field for field in self._header.cards.required if field not in uses]:
            self.complain(f"Say which column is '{missing[0]}'. If none is, go back and add it to the list.")
        else:
            self.answer(self._settled({field: place for place, field in columns.items()}))

    def _settled(self, places: dict[str, int]) -> dict[str, str]:
        """The answers by each column's letter, since two may have one heading."""
        asked = {each.field for each in self._asked}
        return {
            field: f"column {column_letters(places[field])}" if field in places else ""
            for field in fields_of(self._header.cards)
            if field in asked or places.get(field) != self._header.place_of(field)
        }


class CodesDialog(Dialog[bool]):
    """Asks whether the cards already carry the codes in the list."""

    KEYS = [
        GO_BACK,
        Key("F5", "No: make the codes", "say(False)", primary=True),
        Key("F6", "Yes, they do", "say(True)"),
    ]

    def __init__(self, example: str) -> None:
        question, self._detail = codes_question(example)
        super().__init__(question)

    def body(self) -> ComposeResult:
        yield Static(Content(self._detail))

    def action_say(self, carried: bool) -> None:
        self.answer(carried)


class WhatBecame(Which[Answers]):
    """Asks which row a design has become. It starts on no answer, so that F5 alone decides nothing."""

    DEFAULT_CSS = "WhatBecame .dialog Choices { max-height: 9; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, doubt: PairingDoubt, teams: Teams) -> None:
        self._doubt, design = doubt, doubt.design.id
        choices = [
            Choice[Answers]("Not sure yet", "", {}),
            Choice[Answers]("It is gone", "Its uncounted cards become void", {design: None}),
        ]
        for label, row in doubt.rows.items():
            choices.append(
                Choice(f"Row {row.number}: {shorten(label, 24)}", teams.summary(row.design), {design: label})
            )
        super().__init__("What became of this design?", choices)

    def body(self) -> ComposeResult:
        yield Static(Content(doubt_words(self._doubt)), classes="heading")
        yield Static("If you pick a row, its printed cards take that row's value, in past counts too.\n")
        yield from super().body()


def encoding_choices(path: Path) -> list[Choice[str]]:
    """Each encoding that can read the file, with some words as they would come out."""
    with path.open("rb") as file:
        lines = [line for line in file.read(MAX_BYTES).splitlines() if not line.isascii()][:20]
    choices = []
    for encoding, title in ENCODINGS.items():
        with suppress(UnicodeError):
            text = b" ".join(lines).decode(encoding).translate(str.maketrans(',;|"', "    "))
            words = clean_line(" ".join(word for word in text.split() if not word.isascii()))
            choices.append(Choice(title, shorten(words, 44), encoding))
    return choices
