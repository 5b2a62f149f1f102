"""The real kiosk, the real server and a browser, together."""

import io
import json
import re
from base64 import b64decode
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import Error, async_playwright, expect

from engine.cards import Team
from harness.browser import OFFLINE, SLOW_CLOCK, board
from kiosk.core import corrections
from kiosk.features.closing import closing
from kiosk.features.desk.counting import count
from kiosk.features.passes.making import make_passes
from kiosk.features.tv.service import TvPreferences, TvService
from kiosk.features.tv.tv_score import Mode, show
from scanner.scans import Scan, Source
from tests.support.system import program

expect.set_options(timeout=30_000)
FETCHED = """async (path) => {
    const bytes = new Uint8Array(await (await fetch(path)).arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}"""
FACES_SHOWN = "(n) => document.querySelectorAll('.card [data-face]').length === n"


@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=program("chromium"), args=OFFLINE)
        page = await chromium.new_page(viewport={"width": 1280, "height": 720})
        await page.add_init_script(SLOW_CLOCK)
        yield page
        await chromium.close()


def overhear(page):
    """Every answer that the page is given, by path."""
    heard = []

    async def note(request):
        with suppress(Error):  # the browser closes in the middle of one
            heard.append((urlsplit(request.url).path, await (await request.response()).body()))

    page.on("requestfinished", note)
    return heard


def board_of(shell):
    return board(shell.command("board", "--port", 0, "--json"), shell.environment)


async def sent(page):
    return await page.evaluate("fetch('picture').then((answer) => answer.text())")


@pytest.mark.parametrize("server", ["kiosk", "board"])
async def test_a_pass_is_followed_through_a_visit_and_a_duel_to_the_tv(kiosk, booth, shell, cards, page, server):
    [hero], [villain] = (make_passes(booth, team, 1) for team in Team)
    best = max(cards, key=lambda card: card.design.points)
    rock, scissors = (next(c for c in cards if c.design.symbol == symbol) for symbol in ("rock", "scissors"))
    booth.laptop.remember(TvPreferences(on=server == "kiosk", port=0))
    heard = overhear(page)
    async with AsyncExitStack() as running:
        driver = await running.enter_async_context(kiosk())
        if server == "kiosk":
            await driver.until(lambda: driver.app.session.service(TvService).url)
            url = driver.app.session.service(TvService).url
        else:
            url, _ = running.enter_context(board_of(shell))
        await page.goto(url)
        await expect(page.locator("#headline")).to_have_text("Pick a side")

        await driver.scan(hero.code, cards[12].code, best.code)
        await driver.press("f5")
        await expect(page.locator("#visits li")).to_have_text(f"{hero.name} +30 for Heroes")
        await expect(page.locator("#moment")).to_contain_text(best.design.name)
        await page.wait_for_function(FACES_SHOWN, arg=1)
        await expect(page.locator("#collectors li")).to_have_text(f"1{hero.name} 30")

        await driver.open("Duel")
        await driver.scan(hero.code, villain.code)
        await driver.press("down", "down", *["left"] * 4, "f5")
        await expect(page.locator(".seat-2")).to_contain_text(villain.name)
        await driver.scan(rock.code)
        await expect(page.locator(".seat-1")).to_have_text(f"{hero.name}Face down")
        assert not any(rock.design.name.encode() in body for _, body in heard)
        assert json.loads(await sent(page))["duel"]["hand"] is None

        await driver.scan(scissors.code)
        await expect(page.locator(".verdict")).to_have_text(f"{hero.name} wins the duel!")
        await expect(page.locator(".steps .decided")).to_have_text("Symbol")
        await expect(page.locator(".tally")).to_have_text("1 – 0")
        await expect(page.locator(".seat-2")).to_contain_text(scissors.design.name)
        await page.wait_for_function(FACES_SHOWN.replace(".card", "#duel"), arg=2)
        await expect(page.locator("#duellists li").first).to_have_text(f"1{hero.name} 1 – 0")
        await expect(page.locator("#visits li")).to_be_visible()
        names = set(re.findall(r'"face":"(\w+)"', await sent(page)))
        faces = [Image.open(io.BytesIO(b64decode(await page.evaluate(FETCHED, f"images/{name}")))) for name in names]

    assert len(faces) == 3
    assert not any(zxingcpp.read_barcodes(face) for face in faces)
    letters = "".join(body.decode() for path, body in heard if path == "/picture").upper().replace(" ", "")
    assert not any(each.code[4:12] in letters for each in (hero, villain, best, rock, scissors, cards[12]))


@pytest.mark.parametrize("stage", ["bar", "frozen", "sealed"])
async def test_nothing_that_is_sent_depends_on_a_hidden_score(booth, shell, cards, page, stage):
    """A visit's points are changed behind the page's back, so any figure that came from them would change too."""
    [hero] = make_passes(booth, Team.HEROES, 1)
    best = max(cards, key=lambda card: card.design.points)
    with board_of(shell) as (url, _):
        await page.goto(url)
        await expect(page.locator("#heroes")).to_have_text("0")
        count(booth, Team.HEROES, [Scan(card.code, Source.TYPED) for card in (best, *cards[12:15])], hero)
        await page.wait_for_function(FACES_SHOWN, arg=1)
        face = "images/" + await page.locator(".card canvas").get_attribute("data-face")

        closing.seal(booth) if stage == "sealed" else show(booth, Mode(stage))
        await expect(page.locator("body")).to_have_attribute("data-stage", stage)
        heard, before = overhear(page), await sent(page)
        corrections.void(booth, [best.code], strike=True)
        assert booth.ledger.score().heroes == 15
        while len(heard) < 4:
            await page.wait_for_timeout(100)
        assert await sent(page) == before
        assert {body.decode() for path, body in heard if path == "/picture"} == {before}
        assert not any(path.startswith("/images/") for path, _ in heard)
        assert await page.evaluate("(face) => fetch(face).then((answer) => answer.status)", face) == 404

        picture = json.loads(before)
        assert picture["collectors"] == []
        assert [(each["name"], each["points"], each["best"]) for each in picture["visits"]] == (
            [] if stage == "sealed" else [(hero.name, None, None)]
        )
        assert picture["view"]["totals"] == ({"heroes": 40, "villains": 0} if stage == "frozen" else None)
        assert not re.search(rf"\+\d|{best.design.name}", await page.locator("main").text_content())
