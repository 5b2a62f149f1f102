import random

import pytest

from engine.cards import Team
from engine.errors import BoothError
from kiosk.core import corrections
from kiosk.features.games.duel import AGAINST_KIOSK
from kiosk.features.games.duel.against_kiosk import HANDS, KioskDuel
from kiosk.features.games.duel.on_show import duel_on_show
from kiosk.features.passes.making import make_passes


def test_the_kiosks_cards_do_not_depend_on_the_players(booth, cards):
    def its_cards(card):
        table = KioskDuel(booth, random.Random(3))
        for _ in range(HANDS):
            table.show(card.code)
        return [hand.plays[1].design for hand in table.duel.hands]

    assert its_cards(cards[0]) == its_cards(cards[1]) == its_cards(cards[-1])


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
        shown = duel_on_show(booth)
        assert (shown.over, shown.players[0].name, shown.players[0].team) == (True, villain.name, Team.VILLAINS)
        await driver.press("f5", "f5")
        assert duel_on_show(booth).number == 1
        await driver.press("escape")
        await driver.until(lambda: duel_on_show(booth) is None)
    assert booth.log.length() == length
