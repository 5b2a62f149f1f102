import re
import time
from dataclasses import replace

import pytest

from engine import codes
from engine.cards import Team
from engine.tally.entries import DuelResult, PassVoid
from kiosk.core import corrections
from kiosk.features.access.pin import set_pin
from kiosk.features.closing import closing
from kiosk.features.desk.counting import count
from kiosk.features.passes.making import make_passes
from kiosk.features.players import guessing
from kiosk.features.players.answers import answer
from kiosk.features.players.guessing import Guessing
from kiosk.features.players.mode import leave_to_players
from kiosk.features.players.ui import screen
from kiosk.features.tv.tv_score import Mode, show
from scanner.scans import Fault, Garbled, Scan, Source
from tests.support.kiosk import sighting
from tests.support.laptops import visit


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
        assert all(words in driver.text for words in ("Show any card", hero.name, "TOP DUELLISTS"))
        assert re.search(r"\d pts?\b", driver.text)  # the card on show is drawn at random, and may be worth one
        assert "Backup" not in driver.text
        await driver.scan(cards[12].code)
        await driver.shows("Still worth 5 points")
        for _ in range(screen.ANSWER_STAYS + 1):
            driver.app.screen._take_turn()
        await driver.shows("Show any card")
    assert booth.log.length() == length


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
    "hide", [lambda booth: show(booth, Mode.BAR), lambda booth: show(booth, Mode.FROZEN), closing.seal]
)
async def test_a_pass_gives_its_record_but_no_points_once_the_score_is_hidden(kiosk, booth, hero, hide):
    async with kiosk() as driver:
        await driver.scan(hero.code)
        await driver.shows("27 points in 1 visit")
        hide(booth)
        await driver.shows("a secret until the reveal")
        assert "Duels: 1 won, 0 lost" in driver.text
        assert not any(words in driver.text for words in ("27", "collectors", hero.code[:4]))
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
        await driver.press("down", "f5")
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
