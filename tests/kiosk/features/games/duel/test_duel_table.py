import pytest

from engine.games.duel.rules import RULES, Terms
from engine.games.game import Seat
from engine.games.match import Match
from kiosk.features.games.duel.duelling import DuelTable
from kiosk.features.games.matches import KeptMatch
from scanner.camera.presence import Presence
from scanner.scans import Scan, Source
from tests.support.kiosk import look, sighting


class Players:
    def __init__(self, booth):
        self.presence = Presence()
        self.table = DuelTable(KeptMatch(booth, Match(RULES, Terms())), self.presence)
        self.now = 0

    def lay(self, left=(), right=(), after=0.1):
        self.now += after
        frame = look(self.now, *(sighting(c.code, 200) for c in left), *(sighting(c.code, 800) for c in right))
        return self.table.see(frame, self.presence.observe(frame))

    @property
    def hands(self):
        return [[play.code for play in hand.plays] for hand in self.table.duel.hands]


@pytest.fixture
def players(booth):
    return Players(booth)


def test_the_side_says_whose_card_it_is_and_played_cards_are_ignored(players, cards):
    a, b, c, d = cards[:4]
    players.lay(right=[b])
    assert (players.hands, players.table.next_seat) == ([], Seat.FIRST)
    players.lay([a], [b])
    players.lay([a, c], [b, d])
    assert players.hands == [[a.code, b.code], [c.code, d.code]]


def test_a_hand_waits_until_each_side_holds_exactly_one_new_card(players, cards):
    players.lay(cards[:2], [cards[2]])
    assert players.hands == []
    players.lay([cards[1]], [cards[2]], after=2)
    assert players.hands == [[cards[1].code, cards[2].code]]


def test_a_card_slid_across_belongs_to_the_side_where_it_ends(players, cards):
    players.lay([cards[0]])
    players.lay(right=[cards[0]])
    players.lay([cards[1]], [cards[0]])
    assert players.hands == [[cards[1].code, cards[0].code]]


def test_swapped_sides_are_remembered(players, booth, cards):
    players.table.halves.swap()
    later = Players(booth)
    later.lay([cards[0]], [cards[1]])
    assert later.hands == [[cards[1].code, cards[0].code]]


def test_a_reader_answers_a_card_under_the_camera(players, cards):
    players.lay([cards[0]])
    players.table.scan(Scan(cards[1].code, Source.WEDGE))
    assert players.hands == [[cards[0].code, cards[1].code]]


def test_an_undone_card_still_in_view_is_not_played_again(players, cards):
    players.lay([cards[0]], [cards[1]])
    players.table.take_back_hand()
    players.lay([cards[0]], [cards[1]])
    assert (players.hands, players.table.next_seat) == ([], Seat.FIRST)
