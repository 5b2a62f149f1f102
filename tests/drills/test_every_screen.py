"""Markup, control characters and formulas in all that users supply, and a terminal that shrinks to nothing.

The same tour sees that each screen is legible in the poorest terminals.
"""

import csv
import io
import re
import signal
import struct
import zipfile
from threading import Thread

import pypdfium2
import pytest
from playwright.sync_api import expect

from engine.card_sets import card_set
from engine.cards import Team
from engine.store.queries.batches import Batches
from harness.browser import television
from harness.drill import F5, F9, at_the_desk, unused_cards
from harness.rig import Rig
from kiosk.app.app import SMALLEST
from kiosk.app.registry import DESTINATIONS
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup import syncing
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.ui.list_screen import ListSource
from kiosk.features.cards.ui.preview import PreviewScreen
from kiosk.features.cards.ui.update import UpdateScreen
from kiosk.features.lead import extras
from kiosk.features.tv.server import TvServer
from kiosk.ui.keys import KeyButton
from tests.support.card_lists import read_card_list
from tests.support.faults import linux_only
from tests.support.handouts import give
from tests.support.kiosk import running
from tests.support.laptops import visit
from tests.support.lead import counted_elsewhere
from tests.support.legibility import faint_text, unsafe_glyphs
from tests.support.system import program
from tests.support.tf2 import map_text
from tests.support.tour import Tour

# Textual's and Rich's markup, a spreadsheet's formula, HTML, Typst and SQL. Then what drives a terminal.
SHOWN = "=1+1[/][b]<b>#panic()$'\"\\"
CONTROLS = "\x1b\x07\x9b\u202e"
IN_A_FILE_NAME = "=[b]#$\x1b\x07"
UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
PLACES = ["Counting desk", *(place.title for place in DESTINATIONS)]
MUST_REACH = {
    "Counting desk": {"HelpDialog", "Question", "Menu"},
    "Duel": {"DuelScreen"},
    "TF2": {"Tf2Screen"},
    "Lead's desk": {"VisitsPage", "ConflictsPage", "DesignsPage", "ChartsPage", "Confirm"},
    "Cards": {"SheetsScreen", "LookScreen", "PapersScreen", "PreviewScreen", "UpdateScreen"},
    "Backup": {"PathDialog"},
}


def hostile(text):
    return f"{SHOWN}{CONTROLS}{text}"


def hostile_list(game, path):
    """The starter list, with every name and text turned against us."""
    rows = list(csv.DictReader(io.StringIO(card_set(game).starter())))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, dict.fromkeys([*rows[0], "text"]))
        writer.writeheader()
        for row in rows[: 2 if game == "heroes" else None]:
            deck = {"deck": f"=1+1[/][b]{CONTROLS}{row['deck']}"} if row.get("deck") else {}
            writer.writerow(row | deck | {"name": hostile(row["name"]), "text": hostile("")})
    return read_card_list(path, card_set(game))


@pytest.fixture
def booth(tmp_path):
    laptop = Laptop.this(hostile("Desk"))
    with Booth.found(tmp_path / f"{IN_A_FILE_NAME}event", laptop, hostile("Con")) as booth:
        for game in ("heroes", "powerverse", "tf2"):
            import_cards(booth, hostile_list(game, tmp_path / f"{IN_A_FILE_NAME}.csv"), label=hostile(game))
        cards = [card for card, _ in booth.ledger.cards("heroes")]
        corrections.move(booth, visit(booth, Team.HEROES, *cards[:2]), Team.VILLAINS, hostile("move"))
        counted_elsewhere(booth, Team.HEROES, cards[0])
        give(booth, hostile("Panel"), "1")
        corrections.void(booth, [cards[1].code], reason=hostile("void"))
        design = next(design for design in Batches(booth.log).designs() if design.points)
        corrections.amend(booth, design, hostile("Renamed"), None, hostile("amend"))
        extras.give_bonus(booth, Team.HEROES, 5, hostile("bonus"))
        (maps := booth.folder / "tf2-maps").mkdir()
        (maps / "map.txt").write_text(f"name: {hostile('')}\n{map_text('arena')}", encoding="utf-8")
        (maps / f"{IN_A_FILE_NAME}.txt").write_text(hostile("no map"), encoding="utf-8")
        syncing.sync(booth.folder, laptop, tmp_path / f"{IN_A_FILE_NAME}stick")
        yield booth


@pytest.fixture
def shell(shell, booth):
    shell.event = booth.folder
    return shell


@linux_only
@pytest.mark.parametrize("title", PLACES)
async def test_every_screen_keeps_text_as_text_and_survives_having_no_room(booth, title, tmp_path):
    cards = [next(booth.ledger.cards(game))[0].code for game in ("heroes", "powerverse", "tf2")]

    def is_text(name):
        text = driver.text
        assert not UNSAFE.search(text) and not unsafe_glyphs(text), f"{name}\n{text!r}"
        # Markup that was obeyed, or escaped, would leave the formula without what follows it.
        assert not re.search(r"=1\+1(\[/\])?(<b>|\\)|=#\$", text), f"{name}\n{text}"

    async def look(name):
        screen = driver.app.screen
        is_text(name)
        assert not faint_text(driver.app), name
        for size in ((0, 0), (1, 1), (80, 24), (160, 45)):
            await driver.pilot.resize_terminal(*size)
            await driver.until(lambda size=size: screen.size == tuple(map(max, size, SMALLEST)))
            if size == (80, 24):
                await driver.pilot.pause()
                assert not [key.label for key in screen.query(KeyButton) if key.region.right > 80], name
        for scan in (hostile("scan"), *(() if name == "CardPage" else cards)):  # it would give way to another
            await driver.scan(scan)
            is_text(name)
            if driver.app.screen is not screen:
                await tour.explore()
                await driver.app.pop_screen()

    async with running(booth.folder, booth.laptop, size=(160, 45)) as driver:
        await driver.shows(f"{SHOWN}Con")
        await (tour := Tour(driver, look)).visit(title)
        if title == "Counting desk":
            await driver.scan(next(card.code for card, now in booth.ledger.cards("heroes") if now.status == "unused"))
            await driver.more("Flag")
            await tour.explore(deeper=False)
            await driver.press("escape", "f9")
            await tour.explore(deeper=False)
        if title == "Cards":
            path = tmp_path / f"{IN_A_FILE_NAME}.csv"
            source, batch = ListSource(card_set("tf2"), path), booth.ledger.batches()[-1]
            path.write_text(path.read_text(encoding="utf-8").replace("Scout", "Scouts", 1), encoding="utf-8")
            for screen in (PreviewScreen(source, lambda _: None), UpdateScreen(source, batch, lambda _: None)):
                await driver.app.push_screen(screen)
                await driver.until(lambda screen=screen: screen.is_active and screen.reading.preview)
                await tour.explore(deeper=False)
        assert tour.seen >= MUST_REACH.get(title, set()) and driver.app.is_running


async def test_the_menu_survives_every_narrow_width(kiosk):
    async with kiosk() as driver:
        await driver.press("f9")
        for width in (*range(16), 80):
            await driver.pilot.resize_terminal(width, 24)
        await driver.shows("Nothing is lost")


@linux_only
def test_a_real_terminal_shrinks_to_nothing_and_back_and_loses_no_scan(tmp_path):
    import fcntl
    import termios

    (bench := Rig(tmp_path)).stock(100, copies=10)
    cards = unused_cards(bench)
    with at_the_desk(bench) as desk:

        def shrink_and_grow(meanwhile=""):
            for columns, lines in ((0, 0), (1, 1), (160, 45)):
                fcntl.ioctl(desk.kiosk._terminal, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))
                desk.process.send_signal(signal.SIGWINCH)
                desk.kiosk.send(meanwhile and f"{cards.pop().code}\r")
                desk.kiosk.idle(0.15)

        shrink_and_grow(meanwhile="scan")
        for key, then in ((F9, "Nothing is lost"), (F5, "Switch to this camera"), ("\x1b", "Count 3 cards")):
            desk.kiosk.send(key)
            desk.kiosk.wait_for(then)
            shrink_and_grow()
        desk.confirm()
    assert not list(tmp_path.glob("home/error*"))


@linux_only
def test_no_command_passes_a_control_character_to_the_terminal(shell, booth, tmp_path):
    code = next(booth.ledger.cards())[0].code
    for command in ("cards list", "visits", "extras", "conflicts", "batches", "designs", "tf2 maps", f"look-up {code}"):
        said = shell.run(*command.split()).stdout
        assert SHOWN in said and not UNSAFE.search(said), command
    for command, exits in (
        (("count", "--team", "heroes", hostile("scan")), 0),
        (("sync", tmp_path / f"{IN_A_FILE_NAME}stick"), 0),
        (("export", tmp_path / f"{IN_A_FILE_NAME}.xlsx"), 0),
        (("cards", "import", tmp_path / f"{IN_A_FILE_NAME}.csv"), 1),
        (("scan", tmp_path / f"{IN_A_FILE_NAME}.png"), 1),
        (("cards", "import", tmp_path / f"{IN_A_FILE_NAME}.ods"), 1),
        (("init", "Again"), 1),
    ):
        done = shell.run(*command, exits=exits)
        assert not UNSAFE.search(done.stdout + done.stderr), command


@linux_only
@pytest.mark.parametrize("command", ["cards print --backs", "print command-cards", "print staff-guide", "tf2 print"])
def test_a_pdf_prints_users_text_as_it_is(shell, tmp_path, command):
    shell.run(*command.split(), tmp_path / "out.pdf")
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as document:
        text = re.sub(r"[\s\u200b]", "", "".join(page.get_textpage().get_text_range() for page in document))
    assert SHOWN.casefold() in text.casefold()


@linux_only
def test_no_export_holds_a_formula_or_a_control_character(shell, tmp_path):
    for name in ("out.csv", "out.xlsx"):
        shell.run("export", tmp_path / name)
    cells = [cell for row in csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert f"'{SHOWN}Renamed" in cells and not any(cell.startswith("=") or UNSAFE.search(cell) for cell in cells)
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        sheets = "".join(book.read(name).decode() for name in book.namelist())
    assert "=1+1[/]" in sheets and not re.search("<f[ >]|_x001B_", sheets)


@linux_only
def test_the_tv_shows_the_events_name_as_text(booth):
    server = TvServer(booth.folder, booth.laptop, "127.0.0.1", 0)
    Thread(target=server.serve, daemon=True).start()
    try:
        with television(program("chromium")) as page:
            page.goto(server.url)
            expect(page.get_by_text(f"{SHOWN}Con")).to_have_count(1, timeout=30_000)
    finally:
        server.stop()
