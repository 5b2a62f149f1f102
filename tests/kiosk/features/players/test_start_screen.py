import re
import time
from dataclasses import replace

import pytest

from engine import codes
from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.pass_names import LONGEST_PASS_NAME
from engine.tally.entries import DuelResult, PassVoid
from kiosk.core import corrections
from kiosk.features.access.pin import set_pin
from kiosk.features.cards.importing import import_cards
from kiosk.features.closing import closing
from kiosk.features.desk.counting import count
from kiosk.features.passes.making import make_passes
from kiosk.features.players import guessing
from kiosk.features.players.answers import answer
from kiosk.features.players.card_rules import card_rules
from kiosk.features.players.guessing import Guessing
from kiosk.features.players.mode import leave_to_players
from kiosk.features.players.ui import screen, words
from kiosk.features.tv.tv_score import TvMode, show
from scanner.scans import Fault, Garbled, Scan, Source
from tests.support.kiosk import sighting
from tests.support.laptops import visit
from tests.support.legibility import faint_text, unsafe_glyphs


@pytest.fixture
def kiosk(kiosk, booth):
    set_pin(booth, "4711", replacing=None)
    leave_to_players(booth)
    return kiosk


@pytest.fixture
def hero(booth, cards):
    """A player who has brought 27 points, and won a duel."""
    hero, rival = make_passes(booth, Team.HEROES, 2)
    count(booth, Team.HEROES, [Scan(card.code, Source.TYPED) for card in (cards[6], cards[-1])], hero)
    booth.record(DuelResult(players=(hero.code, rival.code), hands_won=(3, 0)))
    return hero


def test_a_card_is_worth_points_only_if_the_desk_would_count_it(booth, cards):
    def told(card, punched=None):
        said = answer(booth, Scan(card.code, Source.CAMERA, punched))
        return said.headline, said.points

    visit(booth, Team.HEROES, cards[0])
    corrections.void(booth, [cards[1].code], strike=False)
    corrections.undo(booth, visit(booth, Team.HEROES, cards[2]))
    assert told(cards[12]) == ("Still worth 5 points", 5)
    assert told(cards[12], punched=True) == ("It looks punched", 0)
    assert told(cards[2], punched=True) == ("Still worth 1 point", 1)
    assert told(cards[0]) == told(cards[1]) == ("No longer worth points", 0)
    closing.seal(booth)
    assert told(cards[12]) == ("No longer worth points", 0)


def test_a_void_pass_has_no_record(booth, hero):
    booth.record(PassVoid(code=hero.code))
    assert answer(booth, Scan(hero.code, Source.SERIAL)).lines == ("This pass is void. Ask at the desk for a new one.",)


async def test_it_invites_answers_for_a_card_and_comes_to_rest(kiosk, booth, cards, hero):
    length = booth.log.length()
    async with kiosk() as driver:
        await driver.shows("TOP COLLECTORS")
        assert all(text in driver.text for text in ("Show any card", hero.name, "TOP DUELLISTS"))
        assert re.search(r"\d pts?\b", driver.text)  # the card on show is drawn at random, and may be worth one
        assert "Backup" not in driver.text
        await driver.scan(cards[12].code)
        await driver.shows("Still worth 5 points")
        for _ in range(screen.ANSWER_STAYS + 1):
            driver.app.screen._take_turn()
        await driver.shows("Show any card")
    assert booth.log.length() == length


async def test_the_ladder_shows_the_longest_name_whole_beside_its_points(kiosk, booth, cards, monkeypatch):
    name = "W" * LONGEST_PASS_NAME
    monkeypatch.setattr("kiosk.features.passes.making.new_names", lambda *_: [name])
    [player] = make_passes(booth, Team.HEROES, 1)
    count(booth, Team.HEROES, [Scan(cards[-1].code, Source.TYPED)], player)
    async with kiosk() as driver:
        await driver.until(lambda: re.search(rf"│ +1 ☼ {name} +25 │", driver.text))


async def test_the_camera_waits_to_look_for_a_hole_and_a_late_one_changes_the_answer(kiosk, cards):
    async with kiosk() as driver:
        await driver.see(replace(sighting(cards[12].code), examining=True))
        assert "Still worth" not in driver.text
        await driver.see(sighting(cards[12].code, punched=False), sighting(cards[0].code, x=500, punched=False))
        await driver.shows("Still worth 5 points")
        await driver.shows("Still worth 1 point ")
        await driver.see(sighting(cards[12].code, punched=True), sighting(cards[0].code, x=500), "somebody's badge")
        await driver.shows("It looks punched")
        assert "1 of these 2 cards" in driver.text
        await driver.scan(cards[12].code)
        assert "Still worth 5" not in driver.text


@pytest.mark.parametrize(
    "hide", [lambda booth: show(booth, TvMode.BAR), lambda booth: show(booth, TvMode.FROZEN), closing.seal]
)
async def test_a_pass_gives_its_record_but_no_points_once_the_score_is_hidden(kiosk, booth, hero, hide):
    async with kiosk() as driver:
        await driver.scan(hero.code)
        await driver.shows("27 points in 1 visit")
        hide(booth)
        await driver.shows("Your points are a secret")
        assert "Duels: 1 won, 0 lost" in driver.text
        assert not any(text in driver.text for text in ("27 points", "collectors", hero.code[:4]))
        await driver.press("escape")
        await driver.shows("TOP DUELLISTS")
        assert "COLLECTORS" not in driver.text


def test_a_guesser_gets_two_tries_a_minute_even_with_a_real_card_in_between(booth, cards):
    run, tries = Guessing(booth), 0
    for tenth in range(36_000):
        run.admits(cards[0].code, tenth / 10)
        tries += run.admits(f"guess {tenth}", tenth / 10)
    assert 120 <= tries <= 130
    later = 3600 + guessing.RUN_ENDS
    assert all(run.admits("the same badge", later) and run.admits(card.code, later) for card in cards)


async def test_a_run_of_unknown_codes_makes_every_screen_and_device_wait(kiosk, cards):
    async with kiosk() as driver:
        now = time.time()
        driver.app.guard.clock = lambda: now
        await driver.see(*(codes.new_code() for _ in range(20)))
        await driver.scan(cards[12].code)
        await driver.shows("Wait 2 seconds")
        await driver.press("down", "down", "f5")
        await driver.shows("Challenger")
        await driver.see(cards[12].code)
        await driver.shows("Wait 2 seconds")
        now += 2
        await driver.see(cards[12].code)
        await driver.shows("Show your next card")


async def test_a_scan_that_is_not_read_takes_the_last_answer_away_and_is_said_for_as_long(kiosk, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.shows("Still worth")
        for _ in range(screen.ANSWER_STAYS):
            driver.app.screen._take_turn()
        driver.app.deliver(Garbled("CXVD", Source.WEDGE, Fault.LETTERS_LOST))
        driver.app.screen._take_turn()
        await driver.pilot.pause()
        assert "NOT READ" in driver.text and "Still worth" not in driver.text


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_pass_opens_its_album_with_the_gaps_by_rarity(kiosk, booth, cards, hero, size):
    async with kiosk(size=size) as driver:
        await driver.scan(hero.code)
        await driver.shows(f"{hero.name}'s album: 2 of 30")
        assert re.search(r"LEGENDARY ♦+ +5 missing", driver.text) and re.search(r"Common +■+ +0 of 6", driver.text)
        assert ("√ Sergeant Slate" in driver.text and "· Mount Valiant" in driver.text) or size != (80, 24)
        assert not faint_text(driver.app) and not unsafe_glyphs(driver.text)
        count(booth, Team.HEROES, [Scan(card.code, Source.TYPED) for card in cards], hero)
        await driver.shows("A full set!")
        await driver.press("down")
        await driver.shows("Loose Thread")
        await driver.press("f5")  # it starts no game that cannot be seen
        await driver.shows("TOP COLLECTORS")
        await driver.press("down", "f5")
        await driver.shows("Agree the terms")


@pytest.mark.parametrize(("game", "title"), [("powerverse", "PowerVerse"), ("tf2", "TF2")])
async def test_a_card_of_another_game_shows_its_face_and_rules_and_offers_its_game(kiosk, booth, game, title):
    import_cards(booth, starter_list(card_set(game)))
    one_of_each = {card.design.name: card for card, _ in booth.ledger.cards(game)}.values()
    wordiest = max(one_of_each, key=lambda card: len(words.rules(card.design).plain))
    async with kiosk() as driver:
        await driver.press("down", "down")
        await driver.scan(wordiest.code)
        await driver.shows(f"A {title} card")
        await driver.shows("▀" * 20)
        assert set(words.rules(wordiest.design).plain.split()) <= set(driver.text.replace("│", " ").split())
        await driver.press("f5")
        await driver.shows("Put aside")
        assert title == driver.app.screen.HEADING


def test_every_starter_card_of_the_other_games_has_rules_to_show():
    for game in ("powerverse", "tf2"):
        assert all(card_rules(design)[1] for design, _ in starter_list(card_set(game)).copies)
