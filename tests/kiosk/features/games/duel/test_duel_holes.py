from dataclasses import replace

import pytest

from engine.games.duel.rules import RULES, Allowed, Terms
from engine.games.game import IllegalMove, Seat
from engine.games.match import Match
from kiosk.features.games.duel.duelling import DuelTable
from kiosk.features.games.matches import KeptMatch
from scanner.camera.presence import Presence
from scanner.scans import Scan, Source
from tests.support.kiosk import look, sighting

EXAMINING = {"examining": True}
HOLED = {"punched": True}


@pytest.fixture
def start(booth, cards):
    def start(allowed):
        presence = Presence()
        table = DuelTable(KeptMatch(booth, Match(RULES, Terms(cards=allowed))), presence)

        def lay(*states):
            seen = (replace(sighting(cards[n].code, 200 + 600 * n), **state) for n, state in enumerate(states))
            frame = look(0, *seen)
            return [str(refusal) for refusal in table.see(frame, presence.observe(frame))]

        return table, lay

    return start


def test_a_hand_waits_for_the_hole_and_the_players_can_overrule_it(start):
    table, lay = start(Allowed.UNUSED)
    assert lay(EXAMINING, {}) == []
    assert "looks used" in lay(HOLED, {})[0]
    assert (lay(HOLED, {}), table.duel.hands) == ([], ())
    table.overrule()
    assert lay(HOLED, {}) == []
    assert [play.used for play in table.duel.plays] == [False, False]


def test_a_punched_card_plays_as_used_even_if_its_hole_showed_late(start):
    table, lay = start(Allowed.USED)
    assert "is unused" in lay({}, EXAMINING)[0]
    assert lay(HOLED, HOLED) == []
    assert [play.used for play in table.duel.plays] == [True, True]


def test_a_reader_does_not_get_a_punched_card_past_the_camera(start, cards):
    table, lay = start(Allowed.UNUSED)
    table.scan(Scan(cards[0].code, Source.WEDGE))
    assert "looks used" in lay(HOLED)[0]
    assert table.shown(Seat.FIRST) is None
    with pytest.raises(IllegalMove, match="looks used"):
        table.scan(Scan(cards[0].code, Source.WEDGE))
