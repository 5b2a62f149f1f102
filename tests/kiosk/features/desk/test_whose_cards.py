"""Where one player ends and the next begins."""

import pytest

from benchmarks.queue import account
from benchmarks.queue.players import Device
from benchmarks.queue.real_desk import RealDesk
from benchmarks.queue.running import run_queue
from engine.cards import Team
from engine.tally.standing import Score
from kiosk.features.desk.states import Ready
from kiosk.features.desk.whose import Asked, Shown, Silence, TeamGiven, whose
from tests.support.desk import Hall, holed
from tests.support.laptops import visit

H, V = Team.HEROES, Team.VILLAINS


def events(story):
    """F2 and F3; @H or ~H for a Hero's pass that is scanned or seen; seconds; and a letter for each card."""
    now, found = 0, []
    for word in story.split():
        if word.isdigit():
            now += int(word)
        elif word in ("F2", "F3"):
            found.append(TeamGiven(now, H if word == "F2" else V))
        elif word[0] in "@~":
            found.append(TeamGiven(now, H if word[1] == "H" else V, word[1:], seen=word[0] == "~"))
        elif word in ("silence", "asked", "unread"):
            found.append(Silence(now) if word == "silence" else Asked(now, unread=word == "unread"))
        else:
            found.append(Shown(now, word[0], among=word.endswith("*")))
    return found


@pytest.mark.parametrize(
    ("story", "team", "passes", "left", "doubted"),
    [
        ("F2 a 15 b", H, "", "", ""),
        ("a 10 F2 10 b", H, "", "", ""),
        ("F2 a 60 b", H, "", "", ""),  # a chat, with the cards in view
        ("F2 a silence b", None, "", "", ""),
        ("F2 a silence b F2", H, "", "", ""),
        ("F2 a silence F3 b", V, "", "a", ""),
        ("F2 a silence b F3", V, "", "a", ""),
        ("F2 a silence F3 F2", H, "", "", ""),
        ("F2 a 35 F3 b", V, "", "a", ""),  # the cards were left lying in view
        ("F2 a silence F3 b silence F2 c", H, "", "ab", ""),
        ("F2 a silence F3 a", V, "", "", ""),  # shown again
        ("a silence F3", V, "", "", ""),
        ("a silence F3 b", V, "", "", "a"),
        ("F2 a 2 F3", V, "", "", ""),  # a correction
        ("F2 a 2 F3 b", V, "", "", "a"),
        ("F2 a F3 b asked 3 F2 c", H, "", "", "ab"),  # another player came between
        ("F2 a 10 b F3 asked 3 F2 c", H, "", "", "ab"),
        ("F2 a silence b 6 @V c", V, "V", "a", "b"),
        ("F2 a F3 F2 b", H, "", "", ""),
        ("F2 a 10 b F3", V, "", "", "ab"),
        ("F2 a asked b", None, "", "", ""),
        ("F2 a unread 2 b", H, "", "", ""),
        ("F2 a unread 2 b c", None, "", "", ""),
        ("a asked F3", V, "", "", ""),
        ("a asked F3 b", V, "", "", "a"),
        ("F2 x 10 a", None, "", "", ""),  # x could not count
        ("F2 x 10 ~V a", V, "V", "x", ""),
        ("@H a @V b", V, "V", "a", ""),
        ("@H a @H2 b", H, "H2", "a", ""),
        ("@H a silence @H b", H, "H", "", ""),
        ("@H a silence F2", H, "H", "", ""),
        ("@H a silence F2 b", H, "", "", "a"),
        ("@H F3 a", V, "H", "", ""),
        ("@H 10 F3 a", V, "", "", ""),
        ("~H F3 a", V, "", "", ""),
        ("F3 @H a", H, "H", "", ""),
        ("@H a ~V b", None, "V", "", ""),
        ("@H a ~V b F2", H, "H", "", ""),  # it was a bystander's
        ("@H a ~V b F3", V, "V", "", "a"),
        ("F2 a silence ~V b", None, "V", "", ""),
        ("F2 a silence ~V b ~H c asked F2", H, "H", "", "ab"),
        ("~H a ~H2", H, "H H2", "", ""),
        ("a* F3 b", V, "", "", "a"),  # it first showed among the last visit's
        ("a* silence F3 b", V, "", "a", ""),
        ("a* F3 a", V, "", "", ""),
    ],
)
def test_the_signs_that_the_player_has_changed(story, team, passes, left, doubted):
    found = whose(events(story), could_count="abc")
    assert (found.team, found.passes) == (team, tuple(passes.split()))
    assert (found.left, found.doubted) == (set(left), set(doubted))


@pytest.mark.parametrize("device", Device)
def test_a_queue_with_every_slip_scores_nothing_for_the_wrong_team(tmp_path, device):
    figures = run_queue(tmp_path, RealDesk, device, visits=120, seed=7)
    assert {name: figures[name] for name in account.FAULTS} == dict.fromkeys(account.FAULTS, 0)
    assert figures[account.CLEAN] > 40 and figures[account.SCORED] > 400


def test_the_queue_catches_a_desk_that_never_notices_a_change_of_player(tmp_path, monkeypatch):
    def last_team_takes_all(events, could_count):
        return whose([event for event in events if isinstance(event, TeamGiven)][-1:], could_count)

    monkeypatch.setattr("kiosk.features.desk.stack.whose", last_team_takes_all)
    assert run_queue(tmp_path, RealDesk, Device.READER, visits=120, seed=7)[account.WRONG_TEAM]


def test_cards_that_a_player_left_do_not_go_to_the_next(hall, booth, cards):
    hall.desk.pick_team(H)
    hall.scan(*cards[:3])
    hall.wait(35)
    assert "3 cards left behind" in hall.visit(V, *cards[3:5])
    assert (hall.to_punch, booth.score()) == (cards[3:5], Score(villains=2))


@pytest.mark.parametrize("seconds", [2, 10, 35])
@pytest.mark.parametrize("team", [H, None])
def test_nor_do_they_after_a_question_that_nobody_noticed(hall, booth, cards, seconds, team):
    if team:
        hall.desk.pick_team(team)
    hall.see(*cards[:2], holed(cards[2]))
    hall.f5()
    hall.see(seconds=seconds)
    hall.visit(V, *cards[3:5])
    while not hall.to_punch:
        hall.f5()
    assert (hall.to_punch, booth.score()) == (cards[3:5], Score(villains=2))


def test_a_card_that_shows_while_the_pile_is_gathered_up_is_added_to_that_visit_by_one_key(hall, booth, cards, passes):
    hall.see(passes[0], *cards[:6])
    hall.f5()
    hall.see(*cards[3:7])
    assert hall.to_punch == cards[:6] and "1 more card NOT COUNTED" in hall.headline
    hall.f6()
    assert (hall.to_punch, hall.credited, booth.score()) == (cards[:7], (passes[0], H), Score(heroes=8))
    assert len(booth.ledger.codes_of(booth.laptops.own_latest_visit().id)) == 7 and not hall.desk.stack.lines


def test_so_is_one_that_is_scanned_then(hall, booth, cards):
    hall.visit(H, *cards[:6])
    hall.wait(5)
    hall.scan(cards[6])
    assert hall.to_punch == cards[:6] and "1 more card NOT COUNTED" in hall.headline
    hall.f6()
    assert (hall.to_punch, booth.score()) == (cards[:7], Score(heroes=8))


def test_a_card_that_was_scanned_too_late_is_not_the_next_players(hall, booth, cards):
    hall.visit(H, *cards[:6])
    hall.scan(cards[6])
    hall.wait(12)
    assert "is it this player's?" in hall.visit(V, cards[12])
    hall.f5()
    assert booth.score() == Score(6, 5)


def test_a_quick_next_player_whose_cards_come_before_their_team_is_asked_nothing(hall, cards):
    hall.visit(H, *cards[:6])
    hall.scan(*cards[6:9])
    hall.visit(V)
    assert hall.to_punch == cards[6:9]


def test_a_card_that_was_set_apart_and_then_added_has_one_row(hall, cards):
    hall.scan(*cards[:2])
    hall.desk.take_out(cards[1].code.lower())
    hall.visit(H)
    hall.scan(cards[1])
    hall.f6()
    assert [row.good_card.card for row in hall.desk.state.count.rows] == cards[:2]


@pytest.mark.parametrize(("seconds", "stays"), [(1, True), (3, False)])
def test_f5_ends_the_order_to_punch_only_once_staff_can_have_seen_it(hall, cards, seconds, stays):
    hall.visit(H, cards[0])
    hall.wait(seconds)
    hall.f5()
    assert bool(hall.to_punch) is stays


@pytest.mark.parametrize("answer", ["f5", "f6"])
def test_without_that_key_it_scores_for_the_next_player_only_if_staff_say_so(hall, booth, cards, answer):
    hall.see(*cards[:6])
    hall.visit(H)
    hall.see(cards[6], seconds=40)
    hall.see(seconds=4)  # a hand covers it
    hall.desk.pick_team(V)
    hall.see(cards[6], cards[12])
    assert "is it this player's?" in hall.f5()
    getattr(hall, answer)()
    assert booth.score() == Score(6, 5 if answer == "f5" else 7)


@pytest.mark.parametrize("how", ["scan", "see"])
def test_a_visit_in_which_nothing_counted_does_not_lend_its_team(hall, booth, cards, passes, how):
    visit(booth, V, cards[0])
    assert hall.visit(H, cards[0]) == "Nothing to count"
    getattr(hall, how)(passes[1], cards[1])
    hall.f5()
    assert (hall.credited, hall.desk.state.count.apart) == ((passes[1], V), {})


def test_nor_does_one_in_which_nothing_was_read(hall, cards):
    assert hall.visit(H) == "Nothing to count"
    hall.scan(cards[0])
    assert "which team?" in hall.f5()


def test_a_team_lapses_in_a_silence_and_the_same_one_goes_on_with_the_visit(hall, cards):
    hall.desk.pick_team(H)
    hall.scan(cards[0])
    hall.wait(60)
    hall.scan(cards[1])
    assert "which team?" in hall.f5()
    hall.visit(H)
    assert hall.to_punch == cards[:2]


def test_a_chat_over_cards_that_are_in_view_is_no_silence(hall, cards):
    hall.desk.pick_team(H)
    hall.see(cards[0], seconds=90)
    hall.see(*cards[:2])
    hall.f5()
    assert hall.to_punch == cards[:2]


def test_a_late_correction_of_the_team_takes_one_answer(hall, booth, cards):
    hall.desk.pick_team(H)
    hall.scan(*cards[:2])
    hall.wait(60)
    assert "are they this player's?" in hall.visit(V)
    hall.f6()
    assert booth.score() == Score(villains=2)


def test_a_pass_is_credited_with_the_cards_that_staff_say_are_its_players(hall, cards, passes):
    hall.scan(passes[0], cards[0])
    hall.wait(60)
    hall.visit(H, cards[1])
    hall.f6()
    assert (hall.to_punch, hall.credited) == (cards[:2], (passes[0], H))


def test_a_team_with_only_counted_cards_is_forgotten_in_a_silence(hall, cards):
    hall.visit(V, cards[0])
    hall.wait(60)
    hall.desk.pick_team(H)
    hall.scan(cards[0])
    hall.wait(30)
    assert (hall.desk.state, hall.desk.stack.rows) == (Ready(), {})


@pytest.mark.parametrize(("team", "warned"), [(H, True), (V, False)])
def test_a_card_that_must_not_be_punched_outlasts_a_chat_but_not_its_player(hall, cards, team, warned):
    hall.desk.pick_team(H)
    hall.scan("last year's")
    hall.wait(60)
    assert ("Set 1 card apart" in hall.visit(team, cards[0])) is warned
    assert hall.to_punch == cards[:1]


@pytest.mark.parametrize(("seconds", "team"), [(5, V), (600, None), (-600, None)])
def test_the_time_that_a_kiosk_was_down_is_a_silence_too(hall, booth, cards, seconds, team):
    hall.desk.pick_team(V)
    hall.scan(cards[0])
    later = Hall(booth, now=seconds)
    assert (later.desk.stack.team, later.to_count) == (team, cards[:1])
