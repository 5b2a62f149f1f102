"""Nothing that Cardbooth draws is a box in Windows 10's console. The tour of every screen checks this too."""

import ast
from pathlib import Path

from textual._border import BORDER_CHARS
from textual.renderables.bar import Bar
from textual.renderables.digits import DIGITS3X3, DIGITS3X3_BOLD
from textual.scrollbar import ScrollBarRender
from textual.widgets import Markdown

from kiosk.features.desk.rows import Why
from kiosk.features.desk.verdict_words import VERDICT_WORDS
from kiosk.ui.glyphs import REDRAWN
from tests.support.legibility import unsafe_glyphs

ROOT = Path(__file__).parents[3]
# Paper has its own fonts, the filter lists what it replaces, and the others name characters only to know them.
NOT_DRAWN = (
    "kiosk/printing/",
    "kiosk/ui/glyphs.py",
    "scanner/reader/",
    "engine/collection.py",
    "engine/catalog/rows.py",
)


def strings_in(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return text
    constants = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
    return "".join(value for value in constants if isinstance(value, str))


def test_our_own_strings_and_the_pages_that_quote_them_hold_only_safe_glyphs():
    patterns = ("kiosk/**/*.py", "kiosk/**/*.md", "engine/**/*.py", "scanner/**/*.py", "deploy/*.py", "docs/**/*.md")
    paths = {path.relative_to(ROOT).as_posix(): path for pattern in patterns for path in ROOT.glob(pattern)}
    found = {name: unsafe_glyphs(strings_in(path)) for name, path in paths.items() if not name.startswith(NOT_DRAWN)}
    assert "kiosk/features/desk/verdict_words.py" in found
    assert {name: glyphs for name, glyphs in found.items() if glyphs} == {}


def test_all_that_textual_draws_with_is_redrawn_in_safe_glyphs():
    scroll_bars = ScrollBarRender.VERTICAL_BARS, ScrollBarRender.HORIZONTAL_BARS
    progress_bar = Bar.HALF_BAR_LEFT, Bar.BAR, Bar.HALF_BAR_RIGHT
    drawn = str((BORDER_CHARS, scroll_bars, progress_bar, DIGITS3X3, DIGITS3X3_BOLD, Markdown.BULLETS))
    assert unsafe_glyphs(drawn) and not unsafe_glyphs(drawn.translate(REDRAWN))


def test_both_staff_guides_name_each_verdict_and_each_reason():
    words = {*VERDICT_WORDS.values(), *(why.value for why in Why)} - {"Misread"}  # only the `count` command says it
    for name in ("docs/volunteer.md", "kiosk/printing/templates/staff_guide.typ"):
        guide = (ROOT / name).read_text(encoding="utf-8").replace("`", "")
        assert [word for word in words if word.lower() not in guide.lower()] == [], name
