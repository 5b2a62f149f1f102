import json
import shutil
from dataclasses import replace

import pytest

from engine import codes
from engine.cards import Team
from engine.errors import BoothError
from engine.store.database import StoreError
from engine.store.drafts import Drafts
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.features.closing import closing
from kiosk.features.desk import last_visit
from kiosk.features.desk import messages as words
from kiosk.features.desk.intake import MAX_STRANGERS
from kiosk.features.desk.rows import Why
from kiosk.features.desk.states import Gathering, Punching, Ready
from tests.support.desk import Hall, holed
from tests.support.laptops import exchange, joined, visit


def apart(hall):
    return [words.word_of(row) for row in hall.desk.state.count.apart.values()]


def test_points_go_to_the_declared_team_not_the_cards_colour(hall, booth, cards):
    villain = cards[-1]
    hall.visit(Team.HEROES, villain, villain)
    assert booth.ledger.score() == Score(heroes=25)
    assert hall.desk.stack.team is None


def test_nothing_is_counted_without_a_team(hall, booth, cards):
    hall.scan(cards[0])
    assert "which team?" in hall.f5()
    assert booth.ledger.score() == Score()


def test_a_card_counted_elsewhere_meanwhile_is_not_to_be_punched_for_points(hall, booth, cards):
    hall.scan(*cards[:2])
    visit(booth, Team.VILLAINS, cards[0])
    hall.visit(Team.HEROES)
    assert (hall.to_punch, apart(hall), booth.ledger.score()) == ([cards[1]], ["Already counted"], Score(1, 1))


@pytest.mark.parametrize("ending", ["confirm", "cancel"])
def test_the_last_players_cards_never_join_the_next_visit_but_a_reader_overrides(hall, cards, ending):
    hall.desk.pick_team(Team.HEROES)
    hall.see(cards[0])
    getattr(hall.desk, ending)()
    hall.desk.pick_team(Team.VILLAINS)
    hall.see(cards[0], cards[1])
    assert len(hall.desk.stack.rows) == 1
    hall.scan(cards[0])
    assert len(hall.desk.stack.rows) == 2


def test_a_double_read_or_press_after_confirming_leaves_the_order_to_punch(hall, cards):
    hall.visit(Team.HEROES, cards[0])
    hall.scan(cards[0])
    hall.desk.confirm()
    assert hall.to_punch == cards[:1] and "Counted just now" in hall.headline


@pytest.mark.parametrize(("size", "lasts"), [(1, 60), (43, 200)])
def test_the_order_to_punch_lasts_as_long_as_the_pile_needs(hall, booth, size, lasts):
    hall.visit(Team.HEROES, *[card for card, _ in booth.ledger.cards()][:size])
    hall.wait(lasts)
    assert len(hall.to_punch) == size
    hall.wait(60)
    assert hall.desk.state == Ready()


def test_it_ends_at_a_jump_of_the_clock_and_never_returns(hall, cards):
    hall.visit(Team.HEROES, cards[0])
    hall.wait(-3600)
    hall.wait(3601)
    assert hall.desk.state == Ready()


def test_a_count_that_another_desk_beat_to_every_card_orders_no_punch(hall, booth, cards):
    hall.scan(cards[0])
    visit(booth, Team.VILLAINS, cards[0])
    assert hall.visit(Team.HEROES) == "Nothing to count" and not hall.to_punch


def test_the_order_to_punch_follows_what_a_sync_brings(hall, booth, cards):
    other = joined(booth, "Desk 2", clock_error=-60)
    visit(other, Team.VILLAINS, cards[0])
    hall.visit(Team.HEROES, *cards[:2])
    closing.seal(sealer := joined(other, "Desk 3"), anyway=True)
    exchange(booth, other)
    hall.desk.follow_log()
    assert (hall.to_punch, apart(hall)) == ([cards[1]], ["Already counted"])
    exchange(booth, sealer)
    hall.desk.follow_log()
    assert hall.desk.state == Ready()


def test_last_years_card_is_a_row_that_does_not_count_and_one_f5_counts_the_rest(hall, cards):
    assert "Set 1 card apart" in hall.visit(Team.HEROES, *cards[:3], codes.new_code())
    assert (hall.to_punch, apart(hall)) == (cards[:3], ["Unknown"])


def test_a_reader_that_repeats_one_card_does_not_grow_the_stack(hall, cards):
    hall.scan(*cards[:2] * 50)
    assert len(hall.desk.stack.events) == 2


def test_a_flood_of_strange_codes_makes_only_so_many_rows(hall, cards):
    hall.scan(cards[0], *map(str, range(2 * MAX_STRANGERS)))
    for _ in range(2 * MAX_STRANGERS):
        hall.desk.miss()
    assert (len(hall.desk.stack.rows), hall.to_count) == (1 + MAX_STRANGERS, cards[:1])


def test_adding_a_late_card_is_all_or_nothing(hall, booth, cards):
    hall.visit(Team.HEROES, *cards[:2])
    hall.see(cards[2])
    corrections.void(booth, [cards[0].code])  # it keeps its points, and could not be counted again
    with pytest.raises(BoothError, match="has changed"):
        hall.f6()
    assert (hall.to_punch, booth.score()) == (cards[:2], Score(2))


def test_an_undo_is_refused_if_it_would_lose_more_than_staff_were_told(hall, booth, cards):
    hall.visit(Team.HEROES, *cards[:2])
    latest = last_visit.changeable(booth)
    corrections.void(booth, [cards[0].code])
    with pytest.raises(BoothError, match="just changed"):
        hall.desk.undo(latest, [])
    assert isinstance(hall.desk.state, Punching) and booth.score() == Score(2)
    assert Hall(booth).to_count == []


def test_a_card_that_was_taken_out_is_set_apart_until_it_is_put_back_or_scanned(hall, cards):
    hall.see(*cards[:4])
    for card in (*cards[1:4], cards[1]):
        hall.desk.take_out(codes.key(card.code))
    hall.see(seconds=4)
    hall.see(*cards[:4])
    hall.visit(Team.HEROES, cards[2])
    assert (hall.to_punch, apart(hall)) == (cards[:3], ["Taken out"])


def test_undo_puts_the_cards_back_and_sets_apart_the_next_players(hall, booth, cards):
    hall.visit(Team.HEROES, cards[0])
    hall.visit(Team.HEROES, *cards[6:8])
    hall.scan(cards[12])
    hall.undo()
    assert (hall.to_count, hall.desk.stack.subtotal, booth.ledger.score()) == (cards[6:8], 4, Score(1))
    assert hall.desk.stack.rows[codes.key(cards[12].code)].why is Why.LEFT_BEHIND
    with pytest.raises(BoothError, match="no last visit"):
        hall.undo()


def test_an_undo_is_written_only_after_its_cards_are_flushed_to_the_stack(hall, booth, cards, monkeypatch, tmp_path):
    """A power cut between the two would otherwise lose track of cards that are punched."""
    hall.visit(Team.HEROES, cards[0])
    undo, after_cut = last_visit.undo, tmp_path / "after-power-cut"

    def cut_power_and_undo(*arguments):
        after_cut.mkdir()
        shutil.copy(booth.folder / "drafts.db", after_cut)  # without its WAL, which is not flushed
        undo(*arguments)

    monkeypatch.setattr(last_visit, "undo", cut_power_and_undo)
    hall.undo()
    survived = Drafts(after_cut, booth.laptop.id)
    saved = survived.get("desk")
    survived.close()
    assert cards[0].code in (saved or "") and booth.score() == Score()


def test_a_closed_laptop_keeps_its_last_visit_since_it_could_not_count_it_again(hall, booth, cards):
    hall.visit(Team.HEROES, cards[0])
    closing.close(booth)
    with pytest.raises(BoothError, match="closed"):
        hall.undo()
    assert booth.ledger.score() == Score(1)


def test_the_latest_visit_moves_to_the_other_team(hall, booth, cards):
    hall.visit(Team.HEROES, cards[6])
    last_visit.move(booth, last_visit.changeable(booth))
    hall.desk.follow_log()
    assert (hall.desk.state.count.team, booth.ledger.score()) == (Team.VILLAINS, Score(0, 2))


def test_an_unconfirmed_stack_survives_a_crash_on_its_own_laptop_only(hall, booth, cards):
    hall.desk.pick_team(Team.VILLAINS)
    hall.scan(*cards[:3], "hello")
    hall.desk.miss()
    hall.desk.take_out(codes.key(cards[2].code))
    with Booth.open(booth.folder, booth.laptop) as restarted:
        assert Hall(restarted).desk.stack == hall.desk.stack
    with Booth.open(booth.folder, replace(booth.laptop, id="another")) as elsewhere:
        assert Hall(elsewhere).to_count == []


def test_a_count_that_cannot_commit_keeps_the_stack_and_orders_no_punch(booth, cards):
    with Booth.open(booth.folder, booth.laptop, lock_timeout_s=0) as other, booth.log.writing():
        hall = Hall(other)
        with pytest.raises(StoreError, match="Another program"):
            hall.visit(Team.HEROES, cards[0])
        assert (type(hall.desk.state), hall.to_count) == (Gathering, [cards[0]])


def test_a_void_keeps_points_a_strike_removes_them_and_a_later_void_leaves_them_removed(hall, booth, cards):
    hall.visit(Team.HEROES, cards[0])
    for strike, heroes, status in ((False, 1, "counted"), (True, 0, "void"), (False, 0, "void")):
        corrections.void(booth, [cards[0].code], strike=strike)
        assert (booth.ledger.score().heroes, booth.ledger.standing(cards[0].code).status) == (heroes, status)


def test_a_stack_in_format_1_keeps_its_holes_and_drops_what_is_no_card(booth, cards):
    def line(text, punched):
        return [{"text": text, "source": "camera", "punched": punched}, 1]

    lines = [line(cards[0].code, True), line(cards[1].code, False), line("hello", False)]
    saved = {"format": 1, "team": "heroes", "lines": lines, "kept": [], "overruled": [cards[1].code.lower()]}
    booth.drafts.put("desk", json.dumps(saved))
    hall = Hall(booth)
    hall.see(holed(cards[1]))
    assert [row.why for row in hall.desk.stack.rows.values()] == [Why.LOOKS_USED, None]


def test_a_stack_in_format_2_keeps_its_pass_its_holes_and_the_cards_for_the_next_visit(booth, cards, passes):
    a, b, c = ([{"text": card.code, "source": "camera", "punched": None}, 1] for card in cards[:3])
    saved = {"format": 2, "team": None, "lines": [a, b], "kept": [c], "suspects": [cards[1].code.lower()]}
    saved |= {"overruled": [], "passes": [passes[1].code.lower()], "with_targets": [cards[0].batch]}
    booth.drafts.put("desk", json.dumps(saved))
    stack = Hall(booth).desk.stack
    assert (stack.team, stack.player) == (Team.VILLAINS, passes[1])
    assert [row.why for row in stack.rows.values()] == [None, None, Why.LOOKS_USED, Why.WHOSE_CARD]
