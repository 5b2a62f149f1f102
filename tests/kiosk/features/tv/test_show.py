"""The real kiosk, the real server and a browser, together."""

import io
import re
from contextlib import AsyncExitStack, suppress

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import Error, async_playwright, expect

from engine.cards import Team
from engine.tally.entries import DuelResult, Visit
from harness.browser import OFFLINE, StoppedClock, board, served
from kiosk.core import corrections
from kiosk.features.closing import closing
from kiosk.features.games.duel import AGAINST_KIOSK
from kiosk.features.games.duel.on_show import RESULT_STAYS_S, SHORTEST_VIEW_S
from kiosk.features.passes.making import make_passes
from kiosk.features.tv.director import TURN_S
from kiosk.features.tv.moments import MOMENT_S
from kiosk.features.tv.service import TvPreferences, TvService
from kiosk.features.tv.tv_score import TvMode, show
from tests.support.system import program

expect.set_options(timeout=30_000)


class Tv:
    """A browser on the page, whose time passes only in `wait`."""

    def __init__(self, page, url, clock):
        self.page, self.url, self.clock = page, url, clock

    async def sent(self):
        return await (await self.page.request.get(self.url)).text()

    async def wait(self, seconds):
        await self.sent()
        self.clock.now += seconds
        await self.sent()

    async def says(self, selector, text):
        await expect(self.page.locator(selector)).to_have_text(text)

    async def lacks(self, selector):
        await expect(self.page.locator(selector)).to_have_count(0)

    async def turn_to(self, panel):
        for _ in range(5):
            if f'id="{panel}"' in await self.sent():
                return
            await self.wait(TURN_S)
        pytest.fail(f"{panel} never had a turn")


@pytest.fixture
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program("chromium"), args=OFFLINE)
        yield browser
        await browser.close()


@pytest.fixture
async def tv(request, chromium, booth):
    scripted, clock = getattr(request, "param", "scripted") == "scripted", StoppedClock()
    page = await chromium.new_page(viewport={"width": 1280, "height": 720}, java_script_enabled=scripted)
    with served(booth, clock) as url:
        await page.goto(url)
        yield Tv(page, url, clock)


both_forms = pytest.mark.parametrize("tv", ["scripted", "plain"], indirect=True)


def bring(booth, player, *cards):
    team, code = (player.team, player.code) if player else (Team.HEROES, None)
    return booth.record(Visit(team=team, codes=tuple(card.code for card in cards), player=code)).id


def named(cards, *names):
    return [next(card.code for card in cards if card.design.name == name) for name in names]


async def start_duel(driver, hands):
    await driver.open("Duel")
    await driver.press("down", "down", *["left"] * (5 - hands), "f5")


@both_forms
async def test_every_hand_plays_out_with_its_reason_and_then_the_result(tv, kiosk, cards):
    async with kiosk() as driver:
        await start_duel(driver, 3)
        await driver.scan(*named(cards, "Cobble Kid", "Loose Thread", "Origami Scout", "Atlas Unfolded"))
        await driver.shows("Both paper, but only Player 1 played a card from their own team")
        await driver.scan(*named(cards, "Snip Sparrow", "Gravel Gremlin"))
        await driver.shows("PLAYER 1 WINS THE DUEL")
    for reason, winning_card in (
        ("Rock beats scissors", "Cobble Kid"),
        ("Both paper, but only Player 1 played a card from their own team", "Origami Scout"),
        ("Rock beats scissors", "Gravel Gremlin"),
    ):
        await tv.says(".won .words b", winning_card)
        await tv.says(".verdict", reason)
        await tv.wait(SHORTEST_VIEW_S)
    await tv.says(".verdict", "Player 1 wins the duel!")
    await tv.says(".won", "Player 12 hands")
    await tv.lacks("#duel .words")
    await tv.wait(RESULT_STAYS_S)
    await tv.lacks("#duel")


async def test_a_rematch_stays_on_the_tv_after_the_last_duels_result(tv, kiosk, cards):
    async with kiosk() as driver:
        await start_duel(driver, 1)
        await driver.scan(*named(cards, "Cobble Kid", "Loose Thread"))
        await driver.press("f5")
        await driver.shows("Both shuffle")
        for verdict in ("Rock beats scissors", "Player 1 wins the duel!", "Show your cards"):
            await tv.says(".verdict", verdict)
            await tv.wait(SHORTEST_VIEW_S)
        await tv.wait(RESULT_STAYS_S)
        assert "Show your cards" in await tv.sent()
        await driver.press("escape")
        await tv.lacks("#duel")


async def test_a_rematch_against_the_kiosk_stays_too(tv, kiosk):
    async with kiosk() as driver:
        await driver.app.guard.visit(AGAINST_KIOSK)
        await driver.shows("Show any card")
        assert 'id="duel"' not in await tv.sent()
        await driver.press("f5", "f5", "f5", "f5")
        await tv.wait(4 * SHORTEST_VIEW_S + RESULT_STAYS_S)
        await tv.says(".seat-2", "The kioskFace down")


@both_forms
async def test_a_moment_plays_once_and_no_undo_or_reopening_brings_it_back(tv, booth, cards):
    bring(booth, None, *cards[12:15])
    await tv.says("#moment .story", "Big haul!A visitor+15for Heroes")
    await tv.wait(MOMENT_S)
    await tv.lacks("#moment")
    *_, last = (bring(booth, None, card) for card in cards[:5])
    await tv.says("#heroes", "20")
    corrections.undo(booth, last)
    await tv.says("#heroes", "19")
    await tv.lacks("#moment")
    closing.seal(booth)
    await tv.says("#badge", "Sealed")
    closing.reopen(booth, "A desk is missing")
    await tv.says("#badge", "Hidden")
    show(booth, TvMode.EXACT)
    await tv.says("#heroes", "19")
    await tv.lacks("#moment")


async def test_a_moment_that_waits_behind_a_duel_gets_its_whole_time(tv, kiosk, booth, cards):
    async with kiosk() as driver:
        await start_duel(driver, 1)
        await tv.says(".verdict", "Show your cards")
        bring(booth, None, *cards[12:15])
        await tv.wait(3 * MOMENT_S)
        await tv.says("#heroes", "15")
        await tv.lacks("#moment")
        await driver.press("escape")
    await tv.says("#moment .amount", "+15")
    await tv.wait(MOMENT_S - 0.1)
    assert "Big haul!" in await tv.sent()
    await tv.wait(0.2)
    await tv.lacks("#moment")


async def test_a_first_legendary_card_and_a_full_set_are_told_and_the_album_is_listed(tv, booth, cards, passes):
    hero, _ = passes
    bring(booth, hero, cards[-1])
    bring(booth, hero, *cards[:-1])
    await tv.says("#moment .story", f"First legendary card!{hero.name}+25for Heroes")
    await tv.says("#moment .words b", cards[-1].design.name)
    await tv.wait(MOMENT_S)
    await tv.says("#moment .story", f"Full set!{hero.name}30 of 30+233 for Heroes")
    await tv.wait(MOMENT_S)
    await tv.turn_to("albums")
    await tv.says("#albums li", [f"1 {hero.name} 30 of 30"])


async def test_level_collectors_share_a_place_in_the_order_that_they_got_there(tv, booth):
    players = sorted(make_passes(booth, Team.HEROES, 7), key=lambda player: player.name, reverse=True)
    tens = [card for card, _ in booth.ledger.cards() if card.design.points == 10]
    for player, card in zip(players, tens, strict=False):
        bring(booth, player, card)
    await tv.turn_to("collectors")
    await tv.says("#collectors li", [f"1 {player.name} 10" for player in players[:5]])


async def test_the_duellists_show_the_figures_that_they_are_sorted_by(tv, booth):
    farmer, friend, rival, first, second = make_passes(booth, Team.HEROES, 5)
    duels = [(farmer, friend)] * 7 + [(rival, first), (rival, second), (first, rival), (first, rival), (second, rival)]
    for winner, loser in duels:
        booth.record(DuelResult(players=(winner.code, loser.code), hands_won=(1, 0)))
    await tv.turn_to("duellists")
    await tv.says(
        "#duellists li:nth-child(-n+2)", [f"1 {rival.name} beat 2 lost to 2", f"2 {farmer.name} beat 1 lost to 0"]
    )


@both_forms
@pytest.mark.parametrize("stage", ["bar", "frozen", "sealed"])
async def test_nothing_that_is_sent_depends_on_a_hidden_score(tv, booth, cards, passes, stage):
    """A visit's points are changed behind the page's back, so any figure that came from them would change too."""
    hero, best, start = passes[0], cards[-1], tv.clock.now
    bring(booth, None, cards[0])
    bring(booth, hero, best, *cards[12:15])
    await tv.says("#moment .words b", best.design.name)
    face = tv.url + re.search(r"images/\w+", await tv.sent()).group()
    assert (await tv.page.request.get(face)).ok

    async def every_turn():
        pages = []
        for turn in range(3):
            tv.clock.now = start + turn * TURN_S
            pages.append(await tv.sent())
        return pages

    closing.seal(booth) if stage == "sealed" else show(booth, TvMode(stage))
    await expect(tv.page.locator("body")).to_have_attribute("data-stage", stage)
    await tv.says("#visits li", [] if stage == "sealed" else [f"{hero.name} for Heroes", "A visitor for Heroes"])
    await tv.says(".total", ["41", "0"] if stage == "frozen" else [])
    before = await every_turn()
    corrections.void(booth, [best.code], strike=True)
    assert booth.ledger.score().heroes == 16
    assert await every_turn() == before
    assert not re.search(rf"\+\d|{best.design.name[:6]}|collectors|albums|images/", "".join(before))
    assert (await tv.page.request.get(face)).status == 404


@pytest.mark.parametrize("server", ["kiosk", "board"])
async def test_a_pass_is_followed_through_a_visit_and_a_duel_to_the_tv(kiosk, booth, shell, cards, chromium, server):
    [hero], [villain] = (make_passes(booth, team, 1) for team in Team)
    rock, scissors = named(cards, "Cobble Kid", "Loose Thread")
    booth.laptop.remember(TvPreferences(on=server == "kiosk", port=0))
    page, pages, faces = await chromium.new_page(viewport={"width": 1280, "height": 720}), [], []

    async def overhear(request):
        with suppress(Error):  # the browser closes in the middle of one
            answer = await request.response()
            if answer.ok and "/images/" in request.url:
                faces.append(Image.open(io.BytesIO(await answer.body())))
            elif request.url.endswith("/"):
                pages.append(await answer.text())

    page.on("requestfinished", overhear)
    async with AsyncExitStack() as running:
        driver = await running.enter_async_context(kiosk())
        if server == "kiosk":
            await driver.until(lambda: driver.app.session.service(TvService).url)
            url = driver.app.session.service(TvService).url
        else:
            url, _ = running.enter_context(board(shell.command("board", "--port", 0, "--json"), shell.environment))
        await page.goto(url)
        await expect(page.locator("#headline")).to_have_text("Pick a side")

        await driver.scan(hero.code, cards[12].code)
        await driver.press("f5")
        await expect(page.locator("#visits li")).to_have_text(f"{hero.name} +5 for Heroes")

        await driver.open("Duel")
        await driver.scan(hero.code, villain.code)
        await driver.press("f5")
        await driver.scan(rock)
        await expect(page.locator(".seat-1")).to_have_text(f"{hero.name}Face down")
        assert not any("Cobble Kid" in each for each in pages)

        await driver.scan(scissors)
        await expect(page.locator(".steps .decided")).to_have_text("Symbol")
        await expect(page.locator(".tally")).to_have_text("1 – 0")
        await expect(page.locator(".seat-2")).to_contain_text(villain.name)
        await expect(page.locator("#duel canvas[data-painted]")).to_have_count(2)
        await driver.until(lambda: len(faces) >= 2)

    assert not any(zxingcpp.read_barcodes(face) for face in faces)
    letters = "".join(pages).upper().replace(" ", "")
    assert not any(code[4:12] in letters for code in (hero.code, villain.code, rock, scissors, cards[12].code))
