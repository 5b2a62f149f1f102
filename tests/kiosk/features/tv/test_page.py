"""The page in a real browser, from the real command, in both its forms."""

import re
import shutil
from contextlib import closing as closed
from contextlib import contextmanager
from datetime import datetime, timedelta
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from engine.cards import Team
from engine.games.duel.rules import Duel, Terms
from engine.store.log import Log
from engine.tally.entries import GameReopened, GameResult, PassBatch, Setting
from harness import browser
from harness.browser import StoppedClock, served, television
from kiosk.features.cards.styling import direct, restyle
from kiosk.features.closing import closing
from kiosk.features.games.duel.on_show import put_on_show
from kiosk.features.tv.director import COUNTDOWN_S, SLOW_FIGURES_LAG_S
from kiosk.features.tv.tv_score import TvMode, show
from tests.support.laptops import extra, joined, visit
from tests.support.system import posix_only, program

HEROES, VILLAINS = Team
expect.set_options(timeout=30_000)
NOTHING_CUT = """() => [...document.querySelectorAll(".fits, main")]
    .every((box) => box.scrollWidth <= box.clientWidth + 1 && box.scrollHeight <= box.clientHeight + 1)"""
# What the oldest TVs' browsers lack, as far as a script can take it away.
NEWER_FUNCTIONS = """
    for (const name of ["fetch", "AbortSignal", "AbortController", "createImageBitmap"]) delete window[name];
    for (const name of ["append", "replaceChildren", "replaceWith", "closest", "requestFullscreen"])
        delete Element.prototype[name];
    delete NodeList.prototype.forEach; delete Array.prototype.at; delete Array.prototype.flatMap;
    delete Document.prototype.fonts;
"""


@contextmanager
def board(shell, port=0):
    with browser.board(shell.command("board", "--port", port, "--json"), shell.environment) as (url, _):
        yield url


def open_live(page, url):
    page.goto(url)
    expect(page.locator("html")).to_have_class("live")


@pytest.fixture
def page():
    with television(program("chromium")) as page:
        yield page


def test_the_page_follows_the_event_to_its_reveal(page, shell, booth, cards):
    asked, errors = set(), []
    page.on("request", lambda request: asked.add(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    with board(shell) as url:
        page.goto(url)
        expect(page.locator("#heroes")).to_have_text("0")
        visit(booth, HEROES, cards[12])
        expect(page.locator("#heroes")).to_have_text("5")
        expect(page.locator("#headline")).to_have_text("Heroes lead by 5")
        page.wait_for_function("() => document.getElementById('knot').getBoundingClientRect().right < innerWidth / 4")

        visit(booth, HEROES, cards[0])
        expect(page.locator("#heroes")).to_have_text("6")
        show(booth, TvMode.FROZEN)
        extra(booth, VILLAINS, 7654)
        page.reload()
        expect(page.locator("#badge")).to_have_text("Frozen · cards still count")
        expect(page.locator("#headline")).to_have_text("The score is frozen")
        closing.close(booth)
        expect(page.locator("#badge")).to_have_text("Counting has closed")
        expect(page.locator("#how")).to_be_hidden()
        expect(page.locator("#villains")).to_have_text("0")

        show(booth, TvMode.BAR)
        expect(page.locator("#headline")).to_have_text("Villains are ahead")
        expect(page.locator("#badge")).to_have_text("Counting has closed")

        closing.seal(booth)
        expect(page.locator("#badge")).to_have_text("Sealed")

        closing.reveal(booth)
        expect(page.locator("#headline")).to_have_text("Villains win!")
        expect(page.locator("#villains")).to_have_text("7,654")
    assert all(address.startswith(url) for address in asked)
    assert not errors


@pytest.mark.parametrize("browser_kind", ["scripts off", "script is lost", "script cannot be parsed", "script fails"])
def test_where_the_script_cannot_run_the_page_holds_the_score_and_refreshes_itself(shell, booth, cards, browser_kind):
    visit(booth, HEROES, cards[12])
    with board(shell) as url, television(program("chromium"), scripts=browser_kind != "scripts off") as page:
        if browser_kind == "script is lost":
            page.route("**/tv.js*", lambda route: route.abort())
        elif browser_kind == "script cannot be parsed":
            page.route("**/tv.js*", lambda route: route.fulfill(body="?.", content_type="text/javascript"))
        elif browser_kind == "script fails":
            page.add_init_script("delete window.XMLHttpRequest")
        assert "Heroes lead by 5" in page.request.get(url).text()
        page.goto(url)
        expect(page.locator("#heroes")).to_have_text("5")
        visit(booth, VILLAINS, cards[6])
        expect(page.locator("#villains")).to_have_text("2")
        show(booth, TvMode.BAR)
        expect(page.locator("#headline")).to_have_text("Heroes are ahead")
        expect(page.locator(".total, html.live")).to_have_count(0)
        expect(page.locator("#stale")).to_be_hidden()


def test_without_newer_functions_the_script_still_takes_over_and_shows_cards(page, booth, cards):
    loads, errors = [], []
    page.add_init_script(NEWER_FUNCTIONS)
    page.on("load", loads.append)
    page.on("pageerror", lambda error: errors.append(error))
    with served(booth, StoppedClock()) as url:
        open_live(page, url)
        page.click("main")
        visit(booth, HEROES, cards[-1])
        expect(page.locator("#heroes")).to_have_text("25")
        page.wait_for_function("() => document.querySelector('#moment img')?.naturalWidth > 1000")
        page.wait_for_timeout(2500)  # longer than the plain page's refresh
    assert (len(loads), errors) == (1, [])


def test_a_script_that_fails_after_taking_over_goes_back_to_refreshing(page, shell, booth, cards):
    with board(shell) as url:
        open_live(page, url)
        page.evaluate("delete Node.prototype.isEqualNode")
        visit(booth, HEROES, cards[12])
        expect(page.locator("#heroes")).to_have_text("5")


def test_the_race_catches_up_with_the_totals(page, booth, cards):
    clock = StoppedClock()
    visit(booth, HEROES, cards[0])
    with served(booth, clock) as url:
        clock.turn_to(1, 2)
        open_live(page, url)
        before = page.locator("#race polyline.villains").get_attribute("points")
        visit(booth, VILLAINS, cards[12])
        expect(page.locator("#villains")).to_have_text("5")
        clock.now += SLOW_FIGURES_LAG_S + 1
        expect(page.locator("#race polyline.villains")).not_to_have_attribute("points", before)


def test_a_reveal_counts_down_and_one_that_is_taken_back_sends_no_winner(page, booth):
    extra(booth, HEROES, 7654)
    closing.seal(booth)
    clock = StoppedClock()
    with served(booth, clock) as url:
        open_live(page, url)
        expect(page.locator("#badge")).to_have_text("Sealed")
        closing.reveal(booth)
        expect(page.locator("#caption")).to_have_text("And the result is…")
        clock.now += COUNTDOWN_S - 1
        expect(page.locator("#headline")).to_have_text("1")
        assert not re.search(r'7,654|win!|(winner|leader)="heroes"', page.request.get(url).text())
        show(booth, TvMode.BAR)
        closing.reopen(booth, "A desk is missing")
        expect(page.locator("#headline")).to_have_text("Heroes are ahead")


def test_the_page_says_when_it_is_stale_and_comes_back_by_itself(page, shell, booth, cards):
    with board(shell) as url:
        open_live(page, url)
        expect(page.locator("#heroes")).to_have_text("0")
        expect(page.locator("#stale")).to_be_hidden()
    expect(page.get_by_text("Out of date since")).to_be_visible()
    visit(booth, HEROES, cards[0])
    with board(shell, urlsplit(url).port):
        expect(page.locator("#heroes")).to_have_text("1")
        expect(page.locator("#stale")).to_be_hidden()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (2160, 3840)])
def test_a_tie_of_large_totals_under_a_long_name_fits_the_screen_as_text(page, shell, booth, width, height):
    page.set_viewport_size({"width": width, "height": height})
    name = "<img src=x> & the " + "Very " * 19 + "Con"
    booth.record(Setting(name="name", value=name))
    for team in Team:
        extra(booth, team, 888_888_888)
    closing.seal(booth)
    closing.reveal(booth)
    page.emulate_media(reduced_motion="reduce")
    with board(shell) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text("It’s a tie!")
        expect(page.locator("#event")).to_have_text(name)
        page.evaluate("document.fonts.ready")
        page.wait_for_function(NOTHING_CUT)
        heroes, villains, race = (page.locator(part).bounding_box() for part in ("#heroes", "#villains", "#chart"))
    assert heroes["x"] + heroes["width"] < villains["x"] < width - villains["width"]
    assert race["y"] + race["height"] <= height


def test_the_longest_words_fit_and_the_time_left_goes_by_the_laptops_clock(page, shell, booth):
    booth.record(Setting(name="name", value="Wide Words " * 10 + "Convention"))
    until = f"{datetime.now() + timedelta(hours=5, minutes=30):%A %H:%M}"
    direct(booth, until=until, bring="Where " * 10, find="<b>Everywhere</b> " * 11)
    page.clock.set_fixed_time(datetime(2001, 1, 1))
    with board(shell) as url:
        page.goto(url)
        expect(page.locator("#clock")).to_have_text(re.compile(r"5 h 2\d min left to bring cards"))
        expect(page.locator("#how")).to_contain_text("<b>Everywhere</b>")
        direct(booth, until="the closing ceremony begins, which is after the cosplay show")
        show(booth, TvMode.FROZEN)
        expect(page.locator("#clock")).to_contain_text("Bring cards until the closing ceremony")
        for width, height in ((1920, 1080), (720, 1280)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(NOTHING_CUT)


def test_a_long_event_name_keeps_every_line_when_the_deadline_changes(page, booth):
    booth.record(Setting(name="name", value="Wide Words " * 10 + "Convention"))
    with served(booth, StoppedClock()) as url:
        open_live(page, url)
        for until in ("the closing ceremony begins, which is after the cosplay show", "six", "the raffle is drawn"):
            direct(booth, until=until)
            expect(page.locator("#clock")).to_have_text(f"Bring cards until {until}")
            page.evaluate("document.fonts.ready")
            assert page.evaluate(NOTHING_CUT)


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (720, 1280)])
def test_long_words_fit_the_plain_page_too(booth, cards, width, height):
    booth.record(Setting(name="name", value="The Greater Harbour Comics and Games Convention, " * 2))
    direct(booth, until="the closing ceremony begins", bring="Booth 12, Hall B " * 3, find="At every panel. " * 12)
    extra(booth, VILLAINS, 1_234_567)
    clock = StoppedClock()
    clock.turn_to(0, 2)
    with served(booth, clock) as url, television(program("chromium")) as page:
        page.set_viewport_size({"width": width, "height": height})
        page.route(
            "**/tv.js*", lambda route: route.fulfill(body="clearTimeout(refreshTimer)", content_type="text/javascript")
        )
        page.goto(url)
        expect(page.locator("#how")).to_be_visible()
        page.evaluate("document.fonts.ready")
        assert page.evaluate(NOTHING_CUT)


def test_in_portrait_the_second_duellists_name_is_nearer_to_their_own_card(page, booth, cards):
    visit(booth, HEROES, cards[0])
    page.set_viewport_size({"width": 720, "height": 1280})
    with served(booth, StoppedClock()) as url:
        put_on_show(booth, Duel(Terms()))
        open_live(page, url)
        above, name, own = (
            page.locator(part).bounding_box() for part in (".seat-1 .card", ".seat-2 .who", ".seat-2 .card")
        )
        page.wait_for_function(NOTHING_CUT)
    assert name["y"] - above["y"] - above["height"] > own["y"] - name["y"] - name["height"]


def test_the_server_is_read_only_on_loopback_and_answers_to_no_other_name(shell, booth):
    with board(shell) as url:
        address = urlsplit(url)

        def status(method, path, **headers):
            with closed(HTTPConnection(address.hostname, address.port)) as connection:
                connection.request(method, path, headers=headers)
                return connection.getresponse().status

        assert address.hostname == "127.0.0.1"
        assert status("GET", "/", Host=f"localhost:{address.port}") == 200
        assert status("GET", "/", Host="elsewhere.example") == 400
        assert status("POST", "/") == 405
        assert status("GET", "/event.db") == 404


def test_the_page_follows_an_event_that_was_rebuilt_under_it(page, shell, booth, cards):
    posix_only("a system that can replace an open file")
    other = joined(booth, "Desk 2")
    visit(other, HEROES, cards[12])
    booth.close()
    with board(shell) as url:
        page.goto(url)
        expect(page.locator("#heroes")).to_have_text("0")
        shutil.rmtree(booth.folder)
        Log.create(booth.folder, other.log.entries()).close()
        expect(page.locator("#heroes")).to_have_text("5")


def test_the_feed_tells_a_game_among_the_visits_until_it_is_reopened(page, shell, booth, cards):
    name, code = "<b>" + "W" * 29, "C" * 16
    booth.record(PassBatch(team=HEROES, passes=((code, name),)))
    with board(shell) as url:
        open_live(page, url)
        game = booth.record(GameResult(game="tf2", players=(code, None), winner=1, kiosk=2, level="expert"))
        visit(booth, HEROES, cards[0])
        rows = page.locator("#visits li")
        expect(rows).to_have_text(["A visitor +1 for Heroes", f"{name} won at TF2", "against the expert kiosk"])
        assert page.evaluate(NOTHING_CUT)
        booth.record(GameReopened(game=game.id))
        expect(rows).to_have_text(["A visitor +1 for Heroes"])


def test_a_logo_that_holds_a_code_leaves_no_empty_box(page, booth, cards, tmp_path):
    Image.new("RGB", (200, 100), "purple").save(tmp_path / "logo.png")
    symbol = zxingcpp.create_barcode(cards[0].code, zxingcpp.BarcodeFormat.QRCode).to_image(scale=20)
    Image.fromarray(symbol).save(tmp_path / "code.png")
    restyle(booth, logo=tmp_path / "logo.png")
    with served(booth, StoppedClock()) as url:
        open_live(page, url)
        expect(page.locator("#logo")).to_have_js_property("naturalWidth", 200)
        refused = restyle(booth, logo=tmp_path / "code.png").logo
        expect(page.locator("#logo")).to_have_count(0)
        assert page.request.get(f"{url}images/{refused}").status == 404
        assert 'id="logo"' not in page.request.get(url).text()
