import pytest

from engine import codes
from engine.cards import Team
from engine.store.audit import audit
from engine.store.queries.passes import Passes
from engine.tally.entries import Award, DuelResult, PassVoid, Seal, Visit
from engine.tally.ladder import Duellist
from kiosk.core import corrections
from kiosk.features.passes.making import make_passes


@pytest.fixture
def players(booth):
    return make_passes(booth, Team.HEROES, 4)


def visit(booth, player, *cards):
    return booth.record(Visit(team=player.team, codes=tuple(card.code for card in cards), player=player.code)).id


def beat(booth, winner, loser):
    booth.record(DuelResult(players=(winner.code, loser.code), hands_won=(3, 1)))


def collected(booth, *most):
    return [(each.place, each.name, each.team, each.points) for each in booth.passes.collectors(*most)]


def test_a_pass_is_found_as_it_is_scanned_or_typed(booth, players, cards):
    assert booth.passes.all() == players
    assert booth.passes.find(codes.grouped(players[1].code).lower()) == players[1]
    assert booth.passes.find(cards[0].code) is None


def test_a_conflict_an_award_a_move_and_an_undo_each_reach_the_ladder(booth, players, cards):
    first, second, five = *players[:2], cards[12]
    visit(booth, first, five)
    later = visit(booth, second, five)
    assert collected(booth) == [(1, first.name, Team.HEROES, 5)]
    booth.record(Award(code=five.code, visit=later))
    corrections.move(booth, later, Team.VILLAINS)
    assert collected(booth) == [(1, second.name, Team.VILLAINS, 5)]
    corrections.undo(booth, later)
    assert collected(booth) == [(1, first.name, Team.HEROES, 5)]
    assert not audit(booth.log)


def test_beating_one_friend_all_day_ranks_below_beating_two_players(booth, players):
    farmer, friend, rival, other = players
    for _ in range(20):
        beat(booth, farmer, friend)
    beat(booth, rival, friend)
    beat(booth, rival, other)
    beat(booth, other, rival)
    assert booth.passes.duellists(2) == [
        Duellist(1, rival.name, Team.HEROES, wins=2, losses=1, beaten=2, lost_to=1),
        Duellist(2, farmer.name, Team.HEROES, wins=20, beaten=1),
    ]


def test_a_void_pass_leaves_the_ladder_but_its_points_and_its_defeats_stay(booth, players, cards):
    counted = visit(booth, players[0], cards[12])
    beat(booth, players[1], players[0])
    assert booth.passes.player_of(counted) == players[0]
    booth.record(PassVoid(code=players[0].code))
    ladder = booth.passes.ladder()
    assert (ladder.collectors, [(each.name, each.wins) for each in ladder.duellists]) == ([], [(players[1].name, 1)])
    assert (booth.score().heroes, booth.passes.player_of(counted)) == (5, None)


def test_a_record_has_the_players_places(booth, players, cards):
    visit(booth, players[0], cards[12])
    visit(booth, players[1], cards[0])
    corrections.undo(booth, visit(booth, players[1], cards[1]))
    beat(booth, players[1], players[0])
    record = booth.passes.record(players[1])
    assert (record.visits, record.points, record.collector_place) == (1, 1, 2)
    assert (record.duels.wins, record.duels.place) == (1, 1)
    idle = booth.passes.record(players[3])
    assert (idle.points, idle.collector_place, idle.duels.place) == (0, None, 0)


def test_passes_and_duels_go_on_after_the_seal_and_are_never_late(booth, players, cards):
    seal = booth.record(Seal(entries=tuple(booth.log.ids()))).id
    [newcomer] = make_passes(booth, Team.VILLAINS, 1)
    beat(booth, newcomer, players[0])
    booth.record(PassVoid(code=players[1].code))
    assert booth.closing.late_count(seal) == 0
    late = Visit(team=Team.HEROES, codes=(cards[0].code,), player=players[0].code)
    booth.log.append(booth.author, late)
    with booth.closing.as_sealed(seal) as sealed:
        ladder = Passes(sealed).ladder()
    assert (ladder.collectors, ladder.duellists[0].name) == ([], newcomer.name)


def test_level_collectors_share_a_place_and_the_first_to_get_there_is_listed_first(booth, players, cards):
    last, first, leader, second = sorted(players, key=lambda player: player.name)
    visit(booth, second, cards[0])
    visit(booth, first, cards[6])
    visit(booth, second, cards[1])
    visit(booth, last, cards[2])
    visit(booth, leader, cards[12])
    corrections.undo(booth, visit(booth, first, cards[3]))  # a visit that scores nothing is not when they got there
    places = [(1, leader.name), (2, first.name), (2, second.name), (4, last.name)]
    assert [line[:2] for line in collected(booth)] == places
    assert [line[:2] for line in collected(booth, 2)] == places[:2]
    assert [booth.passes.record(player).collector_place for player in (leader, first, second, last)] == [1, 2, 2, 4]


def test_level_duellists_share_a_place_and_the_first_to_get_there_is_listed_first(booth, players):
    second, first, other, loser = sorted(players, key=lambda player: player.name)
    beat(booth, first, loser)
    beat(booth, second, other)
    booth.record(DuelResult(players=(first.code, loser.code), hands_won=(1, 1)))  # so second won a greater share
    beat(booth, first, loser)
    places = [(1, first.name), (1, second.name), (3, loser.name), (3, other.name)]
    assert [(each.place, each.name) for each in booth.passes.duellists()] == places
    assert [booth.passes.record(player).duels.place for player in (second, loser, other)] == [1, 3, 3]
