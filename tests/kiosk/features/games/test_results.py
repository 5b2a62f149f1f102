"""Conceding, who plays, and a result that the TV tells once."""

import json
from contextlib import closing as closed

import pytest

from engine.errors import BoothError
from engine.games.game import CONCEDED, Outcome, Rolled, Seat
from engine.games.levels import Level
from engine.games.match import Lineup, Match
from engine.games.powerverse.rules import RULES
from engine.store.audit import audit
from engine.store.log import Log
from engine.store.queries.games import latest_games
from engine.tally.entries import GameReopened, GameResult
from engine.tally.standing import Score
from kiosk.features.closing import closing
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.powerverse.referee import KIOSK, PERSON, PowerVerseReferee
from kiosk.features.games.seating import line_up, reseat, seat_pass
from kiosk.features.passes.voiding import set_void
from kiosk.features.tv.picture import picture
from tests.support.laptops import visit
from tests.support.tables import play_on, solo_game


def feed(booth):
    return [f"{line.who} beat {line.against}" for line in picture(booth).games]


def conceded(booth, player=None, level=Level.NOVICE):
    referee = PowerVerseReferee(solo_game(booth, player, level))
    play_on(referee)
    referee.concede(PERSON)
    return referee


def test_a_concession_is_saved_and_nothing_follows_it(booth):
    referee = conceded(booth)
    assert Match.resume(RULES, booth.drafts.get("match:powerverse")).prompt() == Outcome(KIOSK, CONCEDED)
    assert KeptMatch.resume(booth, RULES) is None
    assert not (referee.kiosk_is_due or referee.dice_due or referee.may_undo)
    for attempt in (referee.undo, lambda: referee.concede(KIOSK), lambda: referee.move(Rolled((1, 1)))):
        with pytest.raises(BoothError):
            attempt()
    assert referee.outcome == Outcome(KIOSK, CONCEDED)


def test_a_resumed_game_keeps_its_players_level_and_hints(booth, passes):
    referee = PowerVerseReferee(solo_game(booth, passes[0], Level.EXPERT))
    play_on(referee)
    referee.switch_hints()
    resumed = PowerVerseReferee(KeptMatch.resume(booth, RULES))
    assert (resumed.name(PERSON), resumed.level, resumed.hints) == (passes[0].name, Level.EXPERT, False)
    resumed.concede(PERSON)
    assert feed(booth) == [f"The expert kiosk beat {passes[0].name}"]


def test_a_save_with_no_lineup_is_against_the_novice_with_no_names_or_hints(booth, passes):
    saved = json.loads(solo_game(booth, passes[0], Level.EXPERT).match.save())
    del saved["lineup"], saved["conceded"]
    assert Match.resume(RULES, json.dumps(saved)).lineup == Lineup({}, Level.NOVICE, hints=False)


def test_a_result_is_withdrawn_with_its_last_move_and_told_again_once(booth, passes):
    for seed in range(50):  # for a game that ends on a die of the player's
        referee = PowerVerseReferee(solo_game(booth, passes[0], seed=seed, own_dice=True))
        while not referee.outcome:
            play_on(referee)
        if referee.may_undo:
            break
    told = picture(booth).games
    last = referee.undo().move
    assert told[0].id not in [line.id for line in picture(booth).games]
    referee.move(last)
    assert feed(booth)[0] == f"{told[0].who} beat {told[0].against}"
    assert [line.id for line in picture(booth).games][1:] == [line.id for line in told][1:]
    assert booth.score() == Score() and not audit(booth.log)


def test_a_rematch_has_the_same_players_a_new_deal_and_its_own_result(booth, passes):
    first = conceded(booth, passes[0], Level.EXPERT)
    second = PowerVerseReferee(first.rematch())
    assert (second.name(PERSON), second.level, first.hints, second.hints) == (passes[0].name, Level.EXPERT, True, False)
    assert second.setup.solo.seed != first.setup.solo.seed and len(feed(booth)) == 1
    second.move_kiosk() if second.kiosk_is_due else play_on(second)
    second.concede(PERSON)
    assert len(feed(booth)) == 2


def test_a_game_with_no_pass_or_no_move_is_not_told(booth, passes):
    conceded(booth)
    PowerVerseReferee(solo_game(booth, passes[0])).concede(PERSON)
    assert feed(booth) == []


def test_games_take_their_place_among_the_visits_and_only_two_are_told(booth, cards, passes):
    for card in cards[:3]:
        conceded(booth, passes[0])
        visit(booth, passes[0].team, card)
    assert [line.row for line in picture(booth).games] == [1, 3]
    for card in cards[3:6]:
        visit(booth, passes[0].team, card)
    assert [line.row for line in picture(booth).games] == [4]


def test_the_name_of_a_void_pass_leaves_the_feed(booth, passes):
    conceded(booth, passes[0])
    set_void(booth, passes[0].code, void=True)
    assert feed(booth) == ["The novice kiosk beat a visitor"]


def test_a_game_after_the_seal_is_not_late_and_not_shown(booth, passes):
    closing.seal(booth)
    conceded(booth, passes[0])
    assert booth.closing.late_count(booth.closing.seal()) == 0 and feed(booth) == []


def test_hints_are_on_for_whoever_is_new(booth, passes):
    old, new = passes
    conceded(booth, old)

    def hints(seated, seats=(Seat.FIRST,), level=Level.NOVICE, game="powerverse"):
        return line_up(booth, game, dict(zip(Seat, seated, strict=False)), seats, level).hints

    assert hints([]) and hints([new], level=Level.EXPERT) and hints([old], game="tf2")
    assert hints([old], tuple(Seat)) and hints([old, new], tuple(Seat))
    assert not hints([old]) and not hints([], level=Level.EXPERT)


def test_a_pass_never_takes_the_kiosks_seat(passes):
    first, second = passes
    assert seat_pass({}, first, Seat.FIRST, [Seat.SECOND]) == {Seat.SECOND: first}
    assert seat_pass({Seat.SECOND: first}, second, Seat.FIRST, [Seat.SECOND]) == {Seat.SECOND: second}
    assert reseat({Seat.FIRST: first}, [Seat.SECOND]) == {Seat.SECOND: first}
    assert reseat({Seat.FIRST: first, Seat.SECOND: second}, [Seat.FIRST]) == {Seat.FIRST: first}


def test_a_reopening_that_arrives_before_its_game_still_withdraws_it(booth, passes):
    kept, withdrawn = (booth.record(GameResult(game="tf2", players=(passes[0].code, None), winner=n)) for n in (1, 2))
    booth.record(GameReopened(game=withdrawn.id))
    creation, *others = booth.log.entries()
    with closed(Log.create(None, [creation, *reversed(others)])) as backwards:
        assert [entry.id for entry in latest_games(backwards, 5)] == [kept.id]
