"""No screen, page, paper or command of a renamed event says Hero or Villain, and the names stay text.

PowerVerse has heroes and villains of its own, so its cards here have none, and its help and rule book are left out.
"""

import re
import zipfile

import pypdfium2
import pytest
from playwright.sync_api import expect

from engine.card_sets import card_set, card_set_for
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.colours import channels
from engine.emblems import Emblem
from engine.tally.entries import Setting
from harness.browser import StoppedClock, served, television
from harness.tv_pictures import BATCHES, stages
from kiosk.app.registry import DESTINATIONS
from kiosk.core import corrections
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.print_run import BoothPaper
from kiosk.features.cards.ui.list_screen import ListSource
from kiosk.features.cards.ui.preview import PreviewScreen
from kiosk.features.cards.ui.update import UpdateScreen
from kiosk.features.games.duel import AGAINST_KIOSK
from kiosk.features.lead import extras
from kiosk.features.teams.changing import change_teams
from tests.support.card_lists import read_card_list
from tests.support.laptops import visit
from tests.support.lead import counted_elsewhere, give_pin
from tests.support.legibility import faint_text, unsafe_glyphs
from tests.support.shell import INPUTS
from tests.support.system import program
from tests.support.tour import Tour

# Both are as long as a name can be. The first is a formula, and markup for Textual, HTML and Typst.
NAMES = {Team.HEROES: "=Cat[/][b]<b>#$*", Team.VILLAINS: "Собаки и волки Ю"}
OLD = re.compile(r"\bhero(es)?\b|villain", re.IGNORECASE)
OBEYED = re.compile(r"=Cat(\[/\])?(<b>|#|\\)|\[b\]#", re.IGNORECASE)  # markup that was obeyed, or escaped
LIST = "name,team,symbol,points,copies\nAnt,{},rock,1,4\nBee,{},paper,5,4\n"


def check(text, where):
    assert not OLD.search(text) and not OBEYED.search(text), f"{where}\n{text}"


@pytest.fixture
def booth(empty_booth, tmp_path):
    booth, colours = empty_booth, dict(zip(Team, ("gold", "purple"), strict=True))
    teams = change_teams(booth, NAMES, colours, dict(zip(Team, (Emblem.CAT, Emblem.PAW), strict=True)))
    (tmp_path / "list.csv").write_text(LIST.format(*NAMES.values()), encoding="utf-8")
    (tmp_path / "revised.csv").write_text(LIST.format(*[NAMES[Team.HEROES]] * 2), encoding="utf-8")
    import_cards(booth, read_card_list(tmp_path / "list.csv", card_set_for("heroes", teams)))
    return booth


@pytest.fixture
def played(booth, passes):
    """Something for every report: a split visit, a conflict and a bonus. Returns two unused cards."""
    cards = [card for card, _ in booth.ledger.cards()]
    counted = visit(booth, Team.HEROES, *cards[:2])
    corrections.move(booth, counted, Team.VILLAINS, "Asked", [cards[1].code])
    counted_elsewhere(booth, Team.VILLAINS, cards[0])
    extras.give_bonus(booth, Team.HEROES, 50, "Quiz")
    return cards


@pytest.mark.parametrize("title", ["Counting desk", "Players", *(place.title for place in DESTINATIONS)])
async def test_every_screen(kiosk, booth, played, passes, title, tmp_path):
    if title in ("PowerVerse", "TF2"):
        import_cards(booth, starter_list(card_set(title.lower())))

    def is_themed(name):
        if title != "PowerVerse" or name == "PowerVerseSetupScreen":
            check(driver.text, name)
        assert not unsafe_glyphs(driver.text), name

    async def look(name):
        screen = driver.app.screen
        is_themed(name)
        assert not faint_text(driver.app), name
        for code in () if name in ("CardPage", "PassPage") else (passes[0].code, played[0].code, played[-1].code):
            await driver.scan(code)
            is_themed(name)
            if driver.app.screen is not screen:
                await tour.explore()
                await driver.app.pop_screen()

    if title == "Players":
        give_pin(booth)
    async with kiosk(size=(100, 30)) as driver:
        tour = Tour(driver, look)
        await driver.shows(NAMES[Team.HEROES])
        if title == "Players":
            driver.app.guard.leave_to_players()
            await driver.until(lambda: type(driver.app.screen).__name__ == "PlayersScreen")
            await tour.explore(deeper=False)
            await driver.app.guard.visit(AGAINST_KIOSK)
            await tour.explore()
            return
        await tour.visit(title)
        if title == "Counting desk":
            await driver.scan(played[-2].code)
            await driver.press("f2", "f5")
            await driver.shows("PUNCH")
            await driver.shows(f"for {NAMES[Team.HEROES]}")
            is_themed("Punching")
            await driver.press("f9")
            is_themed("Menu")
        if title == "Cards":
            cards, [batch] = card_set_for("heroes", booth.ledger.teams), booth.ledger.batches()
            revised = ListSource(cards, tmp_path / "revised.csv")
            for screen in (PreviewScreen(ListSource(cards, None), print), UpdateScreen(revised, batch, print)):
                await driver.app.push_screen(screen)
                await driver.until(lambda screen=screen: screen.is_active and screen.reading.preview)
                await driver.shows(NAMES[Team.HEROES])
                is_themed(type(screen).__name__)


def test_every_command(shell, booth, played, passes, tmp_path):
    name, unused = NAMES[Team.VILLAINS], [card.code for card in played[2:]]
    for command in (
        *(["teams"], ["score"], ["cards", "list"], ["cards", "look"]),
        ["cards", "update", tmp_path / "revised.csv", "--dry-run"],
        ["cards", "import", tmp_path / "list.csv", "--dry-run", "--again"],
        ["count", "--team", name, "--pass", passes[0].code, unused[0], played[0].code],
        ["bonus", "5", "--team", name, "--reason", "Quiz"],
        ["by-value", "2x5", "--team", name, "--reason", "Torn"],
        ["move", booth.ledger.standing(played[0].code).owner, "--team", name, "--reason", "Asked"],
        ["passes", "add", "--count", "1", "--team", name],
        ["duel", "--teams", f"{name},hero", *unused[1:3]],
        *(["passes", "list"], ["look-up", played[0].code], ["look-up", passes[1].code], ["events", "games"]),
        *([each] for each in ["visits", "extras", "corrections", "conflicts", "charts", "ladder", "result"]),
    ):
        said = shell.run(*command).stdout
        check(said, command)
        assert any(each in said for each in NAMES.values()), (command, said)


def test_every_paper_and_export(shell, booth, played, tmp_path):
    papers = [["print", each] for each in BoothPaper if each is not BoothPaper.POWERVERSE_RULES]
    named = [["cards", "print", "--backs"], ["cards", "stickers"], ["passes", "print"], ["report"]]
    named += [["print", each] for each in ("staff-guide", "attendee-poster", "command-cards")]

    def printed(command):
        shell.run(*command, out := tmp_path / "out.pdf")
        with pypdfium2.PdfDocument(out) as document:
            text = " ".join(page.get_textpage().get_text_range() for page in document)
        check(text, command)
        return re.sub(r"[\s\u200b]", "", text).casefold()

    for command in named:
        text = printed(command)
        assert all(name.replace(" ", "").casefold() in text for name in NAMES.values()), command
    shell.run("handouts", "add", "Panel", played[0].code)
    for command in (["handouts", "print"], *(each for each in papers if each not in named)):
        printed(command)
    for release in ("0.1.0", "0.2.0"):
        look = (INPUTS / "stored-templates" / release / "look.json").read_text(encoding="utf-8")
        booth.record(Setting(name="look", value=look))
        assert NAMES[Team.HEROES].casefold() in printed(["cards", "print"])

    shell.run("export", tmp_path / "out.csv")
    check(text := (tmp_path / "out.csv").read_text(encoding="utf-8-sig"), "CSV")
    assert f",'{NAMES[Team.HEROES]}," in text
    shell.run("export", tmp_path / "out.xlsx")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        sheets = "".join(book.read(name).decode() for name in book.namelist())
    assert NAMES[Team.VILLAINS] in sheets and not OLD.search(sheets)


def test_every_stage_of_the_tv(empty_booth):
    booth, clock = empty_booth, StoppedClock()
    for _ in range(BATCHES):
        import_cards(booth, starter_list(card_set("heroes")), again=True)
    with served(booth, clock) as url, television(program("chromium")) as page:
        page.goto(url)
        expect(page.locator("html.live")).to_have_count(1, timeout=30_000)
        teams = change_teams(booth, NAMES, {Team.HEROES: "gold", Team.VILLAINS: "purple"})
        colour = "rgb({}, {}, {})".format(*channels(teams.villains.text))
        expect(page.locator(".team.villains")).to_have_css("color", colour, timeout=30_000)
        for stage in stages(booth, clock):
            page.goto(url)
            check(text := page.inner_text("body"), stage)
            assert all(name in page.text_content("#score") for name in NAMES.values()), f"{stage}\n{text}"
