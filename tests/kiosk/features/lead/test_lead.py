from datetime import datetime
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.errors import BoothError
from engine.store.log import Author, Log
from engine.store.queries.history import History
from engine.store.queries.ledger import Ledger
from engine.store.queries.statistics import Trends
from engine.tally import entries as e
from engine.tally.outlook import Outlook
from engine.tally.standing import Score, Status
from kiosk.core import corrections, lookup
from kiosk.features.cards.importing import import_cards
from kiosk.features.lead import extras, proposals
from kiosk.features.lead.effects import EffectOutdated, carry_out, foresee
from kiosk.features.lead.messages import entry_words
from kiosk.features.lead.proposals import VoidAction
from tests.support.card_lists import read_card_list
from tests.support.lead import counted_elsewhere

HEROES, VILLAINS = Team


def story(booth, text):
    return [entry_words(entry, booth.ledger.teams) for entry in lookup.story_of(booth, lookup.look_up(booth, text))]


def test_an_undo_shows_freed_and_passed_cards_first_and_changes_nothing_until_agreed(booth, cards):
    one, five, void = cards[0], cards[12], cards[6]
    first = counted_elsewhere(booth, HEROES, one, five, void)
    second = counted_elsewhere(booth, VILLAINS, five)
    corrections.void(booth, [void.code])
    proposal, length = proposals.undo(booth, booth.ledger.visit(first)), booth.log.length()
    seen = foresee(booth, proposal)
    assert (seen.before, seen.after) == (Score(8, 0, 1), Score(0, 5, 0))
    assert (seen.freed, [(card, to.id) for card, to in seen.passed]) == ([one], [(five, second)])
    assert (booth.log.length(), booth.ledger.score()) == (length, seen.before)
    assert carry_out(booth, proposal, "Wrong pile", seen) == seen
    assert story(booth, first[:8])[-1] == f"Undid {first[:8]}: Wrong pile"


def test_a_correction_is_refused_only_if_new_counts_changed_its_effect(booth, cards):
    proposal = proposals.rule(VoidAction.STRIKE, "it", [cards[0].code])
    seen = foresee(booth, proposal)
    counted_elsewhere(booth, HEROES, cards[0])
    with pytest.raises(EffectOutdated):
        carry_out(booth, proposal, "Stolen", seen)
    assert not booth.ledger.standing(cards[0].code).void
    seen = foresee(booth, proposal)
    counted_elsewhere(booth, HEROES, cards[12])
    assert carry_out(booth, proposal, "Stolen", seen).after == Score(5, 0)


def test_sheets_and_batches_are_voided_struck_and_restored_alone(booth):
    box = import_cards(booth, starter_list(card_set("heroes")), again=True, label="Vendor Hall")
    batch, boxed = lookup.find_batch(booth, " vendor hall"), [card for card, _ in booth.ledger.cards_of(box)]
    counted_elsewhere(booth, HEROES, boxed[8], boxed[9], next(booth.ledger.cards())[0])

    def rule(measure, sheets=None):
        effect = carry_out(booth, proposals.rule_on_batch(booth, measure, batch, sheets), "Stolen")
        return len(effect.outcome), effect.after.heroes, effect.changed

    kept = boxed[8].design.worth + 1  # the last card of sheet 1, and the other batch's
    assert rule(VoidAction.STRIKE, "2, 4 - 5,2") == (27, kept, True)
    assert {card.sheet for card, now in booth.ledger.cards() if now.void} == {2, 4, 5}
    assert rule(VoidAction.STRIKE, "2") == (0, kept, False)
    assert rule(VoidAction.VOID) == (len(boxed) - 27, kept, True)
    assert rule(VoidAction.RESTORE) == (len(boxed), kept + boxed[9].design.worth, True)
    assert rule(VoidAction.RESTORE) == (0, kept + boxed[9].design.worth, False)


@pytest.mark.parametrize("sheets", ["0", "11", "3-2", "two", "", "1-", "9" * 5000])
def test_sheets_that_a_batch_lacks_are_refused(booth, sheets):
    with pytest.raises(BoothError, match="has 10 sheets"):
        lookup.codes_in(booth, booth.ledger.batches()[0], sheets)


def test_a_label_that_two_batches_share_names_neither(booth):
    ids = [import_cards(booth, starter_list(card_set("heroes")), again=True, label="Hall") for _ in range(2)]
    with pytest.raises(BoothError, match=ids[1][:8]):
        lookup.find_batch(booth, "Hall")
    assert lookup.find_batch(booth, ids[1][:8]).id == ids[1]


def test_an_award_goes_only_to_a_live_visit_that_counted_the_card(booth, cards):
    card = cards[12]
    first, second, undone = (counted_elsewhere(booth, team, card) for team in (HEROES, VILLAINS, VILLAINS))
    corrections.undo(booth, undone)
    for visit in (undone, counted_elsewhere(booth, HEROES, cards[0])):
        with pytest.raises(BoothError, match="no count of that card"):
            corrections.award(booth, card.code, visit)
    assert corrections.award(booth, card.code, first) and booth.ledger.score() == Score(6, 0, 0)
    assert not corrections.award(booth, card.code, first)
    assert corrections.award(booth, card.code, second) and booth.ledger.score() == Score(1, 5, 0)


@given(st.lists(st.tuples(st.integers(0, 3), st.lists(st.sampled_from(Team), min_size=1, max_size=3)), max_size=4))
def test_the_outlook_agrees_with_trying_every_award(claims):
    author, design = Author("x", "x"), {"name": "Card", "team": "heroes", "symbol": "rock"}
    rows = [e.BatchRow(design=design | {"points": points}, codes=(f"c{n}",)) for n, (points, _) in enumerate(claims)]
    log = Log.create(None, [author.sign(e.Batch(game="heroes", digest="", rows=tuple(rows)))])
    for n, (_, teams) in enumerate(claims):
        log.append(author, e.Undo(visit=log.append(author, e.Visit(team=teams[0].other, codes=(f"c{n}",))).id))
        for team in teams:
            log.append(author, e.Visit(team=team, codes=(f"c{n}",)))
    ends = [
        Score(*(sum(points for (points, _), to in zip(claims, awards, strict=True) if to is team) for team in Team))
        for awards in product(*(teams for _, teams in claims))
    ]
    outlook = Outlook(Ledger(log).score(), History(log).at_stake())
    assert bool(outlook.upsets) == (len({end.leader for end in ends}) > 1)
    assert [outlook.best_for(team) for team in Team] == [max(ends, key=lambda end: end.of(team)) for team in Team]


def test_a_cards_history_holds_all_that_touched_it_and_survives_a_rebuild(booth, cards):
    card = cards[0]
    corrections.flag(booth, [card.code, cards[1].code])
    corrections.lift(booth, [card.code], "No hole")
    assert booth.ledger.standing(card.code).status is Status.UNUSED
    visit = counted_elsewhere(booth, HEROES, card)
    corrections.move(booth, visit, VILLAINS, "Misheard")
    corrections.void(booth, [cards[1].code])
    corrections.amend(booth, lookup.find_design(booth, card.code), None, 3, "Misprint")
    booth.log.rebuild()
    assert story(booth, card.code.lower()) == [
        "Flagged as used, 2 cards",
        "Flag lifted: No hole",
        f"Counted for Heroes in visit {visit[:8]}, 1 card",
        f"Moved {visit[:8]} to Villains: Misheard",
        "Design corrected to 3 points: Misprint",
    ]


def test_correcting_a_design_reaches_every_row_that_says_the_same(empty_booth, tmp_path):
    booth, rows = empty_booth, ["Comet,hero,rock,50,A1", "Comet,hero,rock,50,A2", "Dusk,hero,rock,50,B1"]
    (tmp_path / "own.csv").write_text("\n".join(["name,team,symbol,points,code", *rows]))
    import_cards(booth, read_card_list(tmp_path / "own.csv", card_set("heroes"), None))
    counted_elsewhere(booth, HEROES, *map(booth.require_card, ["A1", "A2", "B1"]))
    proposal = proposals.amend(lookup.find_design(booth, "comet"), "Captain Comet", 5)
    assert (foresee(booth, proposal).after, booth.require_card("A2").design.name) == (Score(60, 0), "Comet")
    carry_out(booth, proposal, "Typo")
    assert (booth.ledger.score(), booth.require_card("A2").design.name) == (Score(60, 0), "Captain Comet")
    for name, points in ((" ", None), ("x" * 121, None), (None, -1), (None, 10**6 + 1)):
        with pytest.raises(BoothError):
            corrections.amend(booth, lookup.find_design(booth, "A1"), name, points)


@pytest.mark.parametrize("text", ["3x5 2x10", "3 X 5, 2×10", "3 cards of 5; 2 of 10", "3*5+2*10"])
def test_piles_are_read_as_people_write_them(text):
    assert extras.read_piles(text) == [(3, 5), (2, 10)]


@pytest.mark.parametrize("text", ["", "35", "3x", "3x5 2", "-3x5", "3x1.5", "3x1,000", "1,000x5", "0x5", "3x5x2"])
def test_unclear_piles_are_refused(text):
    with pytest.raises(BoothError):
        extras.read_piles(text)


def test_extras_need_a_reason_are_reported_apart_and_can_be_moved_or_undone(booth, cards):
    counted_elsewhere(booth, HEROES, cards[0])
    for reason in (" ", "x" * 301):
        with pytest.raises(BoothError, match="reason"):
            extras.give_bonus(booth, HEROES, 7, reason)
    bonus = extras.give_bonus(booth, HEROES, 7, "Cosplay")
    tally = extras.count_by_value(booth, HEROES, extras.read_piles("3x5 2x10"), "Power cut")
    corrections.move(booth, tally[:8], VILLAINS)
    assert +Trends(booth.log).by_source() == {("cards", HEROES): 1, ("bonus", HEROES): 7, ("by_value", VILLAINS): 35}
    corrections.undo(booth, bonus)
    assert booth.ledger.score() == Score(1, 35)
    assert story(booth, tally)[0] == "Counted for Heroes, 35 points on 3 cards of 5, 2 cards of 10: Power cut"


def test_the_charts_add_up_to_what_scores_now(booth, cards):
    def at(hour, minute):
        return datetime(2030, 5, 3, hour, minute).timestamp()

    counted_elsewhere(booth, HEROES, cards[0], at=at(14, 0))
    corrections.move(booth, counted_elsewhere(booth, HEROES, cards[0], cards[6], at=at(14, 59)), VILLAINS)
    counted_elsewhere(booth, HEROES, cards[12], at=at(15, 0))
    corrections.undo(booth, counted_elsewhere(booth, HEROES, cards[1], at=at(16, 0)))
    corrections.flag(booth, [cards[2].code])
    corrections.void(booth, [cards[3].code])
    assert {hour.hour: dict(points) for hour, points in Trends(booth.log).by_hour().items()} == {
        14: {("cards", HEROES): 1, ("cards", VILLAINS): 2},
        15: {("cards", HEROES): 5},
    }
    [returns] = Trends(booth.log).by_batch()
    assert (returns.back, returns.void, returns.points, returns.share) == (4, 1, 8, 4 / returns.batch.cards)
