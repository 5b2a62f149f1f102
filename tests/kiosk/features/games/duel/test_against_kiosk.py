import random
import time

import pytest

from engine.cards import Team
from engine.errors import BoothError
from kiosk.core import corrections
from kiosk.features.games.duel import AGAINST_KIOSK
from kiosk.features.games.duel.against_kiosk import HANDS, KioskDuel
from kiosk.features.games.duel.on_show import duel_on_show
from kiosk.features.passes.making import make_passes


def test_the_kiosks_cards_do_not_depend_on_the_players(booth, cards):
    def its_cards(hand):
        random.seed(3)
        table = KioskDuel(booth)
        for card in hand[:HANDS]:
            table.show(card.code)
        return [hand.plays[1].design for hand in table.duel.hands]

    assert its_cards(cards) == its_cards(cards[1:]) == its_cards(cards[::-1])


def test_a_card_plays_once_in_a_duel_and_again_in_the_next(booth, cards):
    table = KioskDuel(booth)
    table.show(cards[0].code)
    with pytest.raises(BoothError, match="already played"):
        table.show(cards[0].code.lower())
    assert (len(table.duel.hands), table.duel.waiting) == (1, None)
    table.start(table.team)
    table.show(cards[0].code)
    assert len(table.duel.hands) == 1


def test_a_void_card_is_refused_and_costs_no_hand(booth, cards):
    corrections.void(booth, [cards[0].code], strike=False)
    table = KioskDuel(booth)
    with pytest.raises(BoothError, match="void"):
        table.show(cards[0].code)
    assert not table.duel.plays


async def test_a_lone_player_duels_under_their_name_on_the_tv_and_nothing_is_recorded(kiosk, booth, cards):
    [villain] = make_passes(booth, Team.VILLAINS, 1)
    length = booth.log.length()
    async with kiosk() as driver:
        await driver.app.guard.visit(AGAINST_KIOSK)
        await driver.shows("Face down")
        await driver.scan(villain.code, cards[0].code)
        await driver.see(cards[1].code, "the badge's own code")
        await driver.see(cards[1].code)  # it is still lying there
        await driver.shows("Hand 2 of 3")
        await driver.press("f5")
        await driver.shows("F5 starts another")
        player, _ = duel_on_show(booth, time.time()).players
        assert (player.name, player.team) == (villain.name, Team.VILLAINS)
        await driver.press("f5", "f5")
        assert duel_on_show(booth, time.time() + 30).number == 1
        await driver.press("escape")
        await driver.until(lambda: duel_on_show(booth, time.time() + 30) is None)
    assert booth.log.length() == length
