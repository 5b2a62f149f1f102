import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import Team
from engine.errors import BoothError
from engine.store.log import Log
from engine.store.queries.ledger import Ledger
from engine.tally.entries import Amendment, Seal, Undo
from engine.tally.standing import Score
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.closing import closing
from kiosk.features.tv import tv_score
from kiosk.features.tv.tv_score import TvMode
from tests.support.laptops import YEAR, exchange, extra, joined, visit

HEROES, VILLAINS = Team


def test_a_close_stops_cards_on_that_laptop_alone_and_only_the_seal_stops_a_leads_points(booth, cards):
    other = joined(booth, "Desk 2")
    assert closing.close(booth)
    assert not closing.close(booth)
    exchange(booth, other)
    for source in ("bonus", "by_value"):
        extra(booth, HEROES, 5, source)
    with pytest.raises(BoothError, match="closed"):
        visit(booth, HEROES, cards[0])
    assert booth.score() == Score(heroes=10)
    exchange(booth, other)
    assert [laptop.holds_seal for laptop in closing.not_ready(other)] == [True]
    assert visit(other, HEROES, cards[0])
    closing.reopen(booth, "One more player")
    assert visit(booth, HEROES, cards[1])
    closing.seal(booth, anyway=True)
    exchange(booth, other)
    with pytest.raises(BoothError, match="sealed"):
        extra(other, HEROES, 5)


def test_the_seal_waits_for_a_bonus_that_a_later_entry_gives_away(booth):
    other = joined(booth, "Desk 2")
    closing.take_seal(other)
    closing.close(other)
    lost = extra(other, HEROES, 5)
    closing.give_seal(other, closing.find_laptop(other, "Desk 1"))
    booth.log.merge(entry for entry in other.log.entries() if entry.id != lost)
    with pytest.raises(BoothError, match="Desk 2 closed, but 1 entry missing"):
        closing.seal(booth)


def test_the_seal_names_laptops_that_are_open_or_whose_entries_are_missing(booth, cards):
    still_open, patchy, ready = (joined(booth, name) for name in ("Open", "Patchy", "Ready"))
    visit(still_open, HEROES, cards[0])
    lost = visit(patchy, HEROES, cards[1])
    closing.close(patchy)
    closing.close(ready)
    booth.log.merge(e for other in (still_open, patchy, ready) for e in other.log.entries() if e.id != lost)
    before = booth.log.length()
    with pytest.raises(BoothError, match=r"Open has not closed\. Patchy closed, but 1 entry missing\. Close "):
        closing.seal(booth)
    assert booth.log.length() == before
    closing.seal(booth, anyway=True)
    assert closing.stage(booth).sealed.without == ("Open", "Patchy")
    assert booth.counting_closed


def test_a_laptop_that_counted_after_its_close_is_not_taken_for_closed(booth, cards):
    other = joined(booth, "Desk 2")
    closing.close(other)
    closing.reopen(other, "Too soon", taking_seal=True)
    visit(other, HEROES, cards[0])
    booth.log.merge(entry for entry in other.log.entries() if entry.payload.kind != "reopen")
    assert [laptop.station for laptop in closing.not_ready(booth)] == ["Desk 2"]


def test_late_entries_change_the_result_only_after_a_reopening_whatever_their_stamps(booth, cards):
    slow = joined(booth, "Slow", -9 * YEAR)
    visit(slow, VILLAINS, cards[0], cards[12])
    visit(booth, HEROES, cards[0])
    closing.seal(booth)
    exchange(booth, slow)
    booth.record(Amendment(design=cards[0].design_id, points=100))
    assert not closing.seal(booth, anyway=True)
    sealed = closing.stage(booth).sealed
    assert booth.score() == slow.score() == Score(heroes=1)
    assert (sealed.late, sealed.with_late) == (2, Score(villains=105, conflicts=1))
    closing.reopen(booth, "Slow turned up")
    assert booth.score() == sealed.with_late


def test_a_seal_that_arrives_without_its_note_gives_the_same_result(booth, cards):
    other = joined(booth, "Desk 2")
    visit(other, VILLAINS, cards[12])
    visit(booth, HEROES, cards[0])
    closing.seal(booth)
    other.log.merge(entry for entry in booth.log.entries() if entry.payload.kind != "setting")
    assert other.score() == Score(heroes=1)


def test_of_two_seals_made_apart_the_one_that_was_announced_stands(booth, cards):
    fast = joined(booth, "Fast", 5 * YEAR)
    for laptop, team in ((booth, HEROES), (fast, VILLAINS)):
        extra(laptop, team, 3)
        closing.seal(laptop, anyway=True)
    closing.reveal(fast)
    exchange(booth, fast)
    assert booth.score() == fast.score() == Score(villains=3)
    closing.reopen(booth, "Both halves")
    exchange(booth, fast)
    assert fast.score() == Score(3, 3)
    assert fast.counting_closed


def test_nothing_is_revealed_unsealed_or_reopened_without_a_reason(booth):
    with pytest.raises(BoothError, match="no sealed result"):
        closing.reveal(booth)
    closing.seal(booth)
    for reason in (" ", "x" * 301):
        with pytest.raises(BoothError, match="reason"):
            closing.reopen(booth, reason)


STEPS = ["count", "count", "bonus", "undo", "close", "seal", "seal", "reveal", "reopen", "freeze", "hear", "hear"]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 2), st.integers(0, 17)), min_size=12), st.randoms())
def test_closes_seals_and_reopenings_merge_in_any_order_to_one_result(booth, cards, steps, shuffler):
    laptops = [joined(booth, f"L{n}", error * YEAR) for n, error in enumerate((0, -9, 5))]
    for step, who, n in steps:
        try:
            play(step, laptops[who], laptops[n % 3], cards[n], list(Team)[n % 2])
        except BoothError as error:
            assert any(
                cause in str(error) for cause in ("counts no more", "is sealed", "no sealed result", "is closed")
            )
    entries = list({entry.id: entry for laptop in laptops for entry in laptop.log.entries()}.values())
    for laptop in laptops:
        shuffler.shuffle(entries)
        for entry in entries:
            laptop.log.merge([entry])
    watchers = [Booth(booth.folder, Laptop(booth.laptop.home, "watcher", "Watcher"), laptop.log) for laptop in laptops]
    first, *others = [(closing.stage(each), tv_score.score_on_tv(each)) for each in watchers]
    assert others == [first, first]
    lifted = {lifted for entry in entries if entry.payload.kind == "reopen" for lifted in entry.payload.entries}
    seals = {entry.id: entry.payload for entry in entries if isinstance(entry.payload, Seal) and entry.id not in lifted}
    assert bool(first[0].sealed) == bool(seals)
    covered = [entry for entry in entries if not seals or entry.id in seals[first[0].sealed.entry.id].entries]
    assert first[0].score == Ledger(Log.create(None, covered)).score()


def play(step, laptop, other, card, team):
    match step:
        case "count":
            visit(laptop, team, card)
        case "bonus":
            extra(laptop, team, card.position)
        case "undo" if latest := other.laptops.own_latest_visit():
            laptop.record(Undo(visit=latest.id))
        case "close":
            closing.close(laptop)
        case "seal":
            closing.seal(laptop, anyway=True)
        case "reveal":
            closing.reveal(laptop)
        case "reopen":
            closing.reopen(laptop, "Why not", all_laptops=team is HEROES, taking_seal=True)
        case "freeze":
            tv_score.show(laptop, TvMode.FROZEN)
        case "hear":
            laptop.log.merge(other.log.entries())


def test_totals_stay_secret_after_reopening_an_unrevealed_seal_until_a_lead_chooses_a_mode(booth, cards):
    other = joined(booth, "Slow", -YEAR)
    for mode in (TvMode.BAR, TvMode.EXACT):
        tv_score.show(booth, mode)
    visit(booth, HEROES, cards[0])
    closing.seal(booth)
    closing.reopen(booth, "A bonus was forgotten")
    exchange(booth, other)
    for laptop in (booth, other):
        assert tv_score.hides_totals(laptop) and tv_score.score_on_tv(laptop).view == tv_score.View()
    assert tv_score.show(other, TvMode.EXACT)
    exchange(booth, other)
    assert not tv_score.hides_totals(booth) and tv_score.score_on_tv(booth).view.totals == {HEROES: 1, VILLAINS: 0}


def test_freezing_a_secret_result_shows_no_totals_and_a_revealed_one_is_no_secret(booth, cards):
    visit(booth, HEROES, cards[0])
    closing.seal(booth)
    closing.reveal(booth)
    closing.reopen(booth, "One more")
    assert tv_score.score_on_tv(booth).view.totals
    closing.seal(booth)
    closing.reopen(booth, "And another")
    tv_score.show(booth, TvMode.FROZEN)
    assert (tv_score.score_on_tv(booth).stage, tv_score.score_on_tv(booth).view.totals) == (TvMode.FROZEN, None)
