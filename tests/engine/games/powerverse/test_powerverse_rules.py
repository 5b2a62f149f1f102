"""In the order of the rule book. Player 2 leads, and so rolls first."""

import pytest

from engine.games.game import Decide, IllegalMove, Outcome, Roll, Rolled
from engine.games.powerverse import events as e
from engine.games.powerverse.battle import Attack
from engine.games.powerverse.moves import Direct, Mode, Recount, Setup
from engine.games.powerverse.rules import PASS, start
from engine.games.powerverse.state import Phase, Pile
from engine.games.powerverse.traits import CHARACTER_ATTRIBUTES, FIGHTING_CLASSES
from tests.support.powerverse import ONE, TWO, after, card, events_of, position

HIGH, LOW = (6, 6), (2, 2)
LAST_CARD = {"hand": 1, "lockdown": 0}


def counts(state):
    return [(side.hand, side.lockdown) for side in state.sides]


def turn(state):
    return state.phase, state.player


def battle(state, *moves):
    return next(event for event in events_of(state, *moves) if isinstance(event, e.Fought))


def refused(state, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(state, move)


# How to start


def test_dealing_gives_five_cards_each_and_one_becomes_director():
    dealt = start(Setup(Mode.NORMAL, 60))
    assert counts(dealt) == [(5, 0), (5, 0)] and dealt.piles == (Pile(50),)
    refused(dealt, card(), "Seat a Director first")
    seated = after(dealt, Direct(director := card()))
    assert seated.side(ONE).director == director and seated.side(ONE).hand == 4


def test_four_cards_each_go_to_lockdown_and_the_rest_are_the_action_deck():
    state = after(start(Setup(Mode.NORMAL, 60)), Direct(card()), Direct(card()))
    assert counts(state) == [(4, 4), (4, 4)] and state.piles == (Pile(42),)


def test_a_hand_with_no_character_is_dealt_again():
    dealt = start(Setup(Mode.NORMAL, 60))
    assert dealt.apply(PASS) == (dealt, [e.Redealt(ONE)])


def test_player_two_makes_the_first_move():
    assert after(start(Setup(Mode.NORMAL, 60)), Direct(card()), Direct(card())).prompt() == Decide(TWO)


def test_a_player_who_cannot_answer_draws_one_and_may_answer_with_it():
    state = after(position(), card(), PASS)
    assert state.side(ONE).hand == 5 and state.pile(ONE).deck == 41
    assert after(state, card()).phase is Phase.BATTLE


def test_an_unanswered_lead_wins_unopposed_and_unlocks():
    state = after(position(), card(), PASS, PASS)
    assert counts(state) == [(5, 4), (4, 3)] and turn(state) == (Phase.LEAD, TWO)


def test_a_leader_who_can_play_must():
    refused(position(), PASS, "must play")


@pytest.mark.parametrize("leader", [{"hand": 0}, {"director": None}])
def test_a_leader_with_no_legal_card_draws_one_and_may_lead_it_or_the_lead_passes(leader):
    drawn = after(position(two=leader), PASS)
    assert turn(after(drawn, card())) == (Phase.ANSWER, ONE)
    assert turn(after(drawn, PASS)) == (Phase.LEAD, ONE)


def test_an_empty_hand_plays_nothing():
    refused(position(two={"hand": 0}), card(), "hand is empty")


# Matching


@pytest.mark.parametrize("card_class", FIGHTING_CLASSES)
@pytest.mark.parametrize("attribute", CHARACTER_ATTRIBUTES)
def test_cards_match_only_by_class_or_attribute(card_class, attribute):
    led, answer = after(position(), card("tech speed")), card(f"{card_class} {attribute}")
    if card_class == "tech" or attribute == "speed":
        assert after(led, answer).phase is Phase.BATTLE
    else:
        refused(led, answer, "Needs Tech or Speed")


def test_a_card_on_the_table_or_spent_is_refused_but_another_copy_is_not():
    lead, state = card(), position()
    refused(state, state.side(ONE).director, "already seated")
    refused(after(state, lead), lead, "already in the arena")
    settled = after(state, lead, card(), HIGH, LOW)
    refused(settled, lead, "already spent")
    assert after(settled, card()).side(TWO).arena.design == lead.design


# Character card battles


def test_matched_cards_battle_with_two_dice_each():
    state = after(position(), card(), card())
    assert state.prompt() == Roll(TWO, 2) and after(state, HIGH).prompt() == Roll(ONE, 2)
    refused(state, (6,), "2 dice")
    refused(state, (7, 1), "from 1 to 6")
    refused(state, card(), "dice come first")
    refused(position(), Rolled(HIGH), "No dice")


def test_the_total_is_dice_attack_bonus_ability_director_bonus_and_knockouts():
    state = position(two={"director": card(bonus="bonus 3"), "knockouts": 1})
    fought = battle(state, card(attack=4, ability="bonus 2"), card(), (1, 2), HIGH)
    assert fought.attacks == (Attack(HIGH, 0, 0, 0, 0), Attack((1, 2), 4, 2, 3, 1))
    assert [attack.total for attack in fought.attacks] == [12, 13] and fought.winner is TWO


@pytest.mark.parametrize(
    ("ability", "bonus"),
    [
        ("bonus 2 against tech", 2),
        ("bonus 2 against halo", 2),
        ("bonus 2 against speed", 0),
        ("bonus 2 with defender", 2),
        ("bonus 2 with will", 2),
        ("bonus 2 with tech", 0),
        ("bonus 1 and bonus 3 against tech", 4),
    ],
)
def test_special_abilities_look_at_the_opposing_card_or_ones_own_director(ability, bonus):
    fought = battle(position(), card("tech speed", ability=ability), card("tech halo"), HIGH, LOW)
    assert fought.attacks[1].ability == bonus


def test_a_reroll_throws_each_low_die_again_once():
    state = after(position(), card(ability="reroll 2"), card())
    assert after(state, (1, 2)).prompt() == Roll(TWO, 2)
    assert after(state, (2, 3)).prompt() == Roll(TWO, 1)
    assert battle(state, (2, 5), (1,), (1, 1)).attacks[1].dice == (5, 1)


def test_an_ability_that_moves_cards_acts_only_when_its_card_wins():
    state = after(position(), card(ability="unlock 1 and opponent draws 2"), card(ability="draw 1"))
    assert counts(after(state, HIGH, LOW)) == [(5, 4), (5, 2)]
    assert counts(after(state, LOW, HIGH)) == [(5, 3), (3, 4)]


def test_a_tie_is_rolled_again():
    state = after(position(), card(), card())
    assert after(state, (3, 4), (5, 2)) == state


def test_the_losing_card_and_the_winning_card_are_both_spent():
    lead, answer = card(), card()
    state = after(position(), lead, answer, HIGH, LOW)
    assert set(state.piles[0].spent) == {lead.code, answer.code} and not any(side.arena for side in state.sides)


def test_the_winner_unlocks_one_card_and_leads_any_card():
    state = after(position(), card(), card(), LOW, HIGH)
    assert counts(state) == [(4, 3), (3, 4)]
    assert turn(after(state, card("cosmic halo"))) == (Phase.ANSWER, TWO)


def test_an_empty_lockdown_unlocks_nothing():
    assert counts(after(position(two={"lockdown": 0}), card(), card(), HIGH, LOW))[1] == (3, 0)


# Director battles


def test_a_challenge_as_lead_or_answer_starts_a_director_battle():
    assert turn(after(position(), card("challenge"))) == (Phase.DIRECTOR_BATTLE, TWO)
    answered = after(position(), lead := card(), card("challenge"))
    assert turn(answered) == (Phase.DIRECTOR_BATTLE, ONE) and answered.piles[0].spent == (lead.code,)


def test_in_a_director_battle_nothing_counts_but_the_two_directors():
    director = card(attack=2, ability="bonus 1 against defender and bonus 5 with tech", bonus="bonus 3")
    fought = battle(position(two={"director": director, "knockouts": 2}), card("challenge"), HIGH, LOW)
    assert fought.directors and fought.attacks[1] == Attack(HIGH, 2, 1, 0, 0)


def test_the_loser_of_a_director_battle_draws_four_and_nobody_unlocks():
    state = after(position(two={"director": card(ability="unlock 1")}), card("challenge"), HIGH, LOW)
    assert counts(state) == [(8, 4), (3, 4)]


def test_both_directors_are_replaced_by_any_character_and_the_winner_leads():
    state = after(position(), card("challenge"), HIGH, LOW)
    assert len(state.piles[0].spent) == 3 and turn(state) == (Phase.REPLACING, ONE)
    state = after(state, Direct(first := card("cosmic halo")), Direct(second := card("tech wits")))
    assert [side.director for side in state.sides] == [first, second] and turn(state) == (Phase.LEAD, TWO)
    assert after(state, card(), card()).phase is Phase.BATTLE


@pytest.mark.parametrize("traits", ["tech team", "wildcard", "challenge"])
def test_only_a_character_can_be_a_director(traits):
    refused(start(Setup(Mode.NORMAL, 60)), Direct(card(traits)), "Only a character")


@pytest.mark.parametrize(("bonus", "added"), [("bonus 2 with speed", 2), ("bonus 2 with will", 0), ("", 0)])
def test_a_director_bonus_extends_to_battle_cards_and_a_directors_ability_does_not(bonus, added):
    state = position(two={"director": card("cosmic will", ability="bonus 5", bonus=bonus)})
    assert battle(state, card("tech speed"), card(), HIGH, LOW).attacks[1] == Attack(HIGH, 0, 0, added, 0)


def test_a_director_bonus_does_nothing_for_a_card_in_the_arena():
    assert battle(position(), card(bonus="bonus 3"), card(), HIGH, LOW).attacks[1].total == 12


def test_each_director_win_adds_a_lasting_one_to_battle_cards():
    state = after(position(), card("challenge"), HIGH, LOW, Direct(card()), Direct(card()))
    assert [attack.knockouts for attack in battle(state, card(), card(), LOW, LOW).attacks] == [0, 1]


def test_four_director_wins_are_a_knockout():
    moves = card("challenge"), HIGH, LOW
    assert after(position(two={"knockouts": 2}), *moves).outcome is None
    assert after(position(two={"knockouts": 3}), *moves).prompt() == Outcome(TWO, "knockout")


def test_a_player_with_no_character_plays_on_director_less():
    state = after(position(), card("challenge"), HIGH, LOW, PASS, Direct(card()))
    assert state.side(ONE).director is None and after(state, card(), card(), HIGH, LOW).outcome is None


def test_an_empty_hand_is_not_asked_for_a_director():
    state = after(position(two={"hand": 1}), card("challenge"), HIGH, LOW, Direct(card()))
    assert turn(state) == (Phase.LEAD, TWO) and state.side(TWO).director is None


def test_a_challenge_to_an_empty_seat_is_a_director_less_loss():
    assert after(position(one={"director": None}), card("challenge")).prompt() == Outcome(TWO, "directorless")


def test_a_player_with_no_director_cannot_challenge():
    refused(position(two={"director": None}), card("challenge"), "needs a Director")


def test_an_empty_seat_is_filled_free_before_ones_own_lead_or_answer():
    state = after(position({"director": None}, {"director": None}), Direct(card()), card(), Direct(card()))
    assert turn(state) == (Phase.ANSWER, ONE)
    refused(state, Direct(card()), "Seat is taken")


# Team cards and wildcards


def test_a_team_card_needs_no_match_and_fights():
    assert battle(position(), card("tech speed"), card("cosmic team", 4), LOW, LOW).winner is ONE


def test_any_fighting_card_answers_a_team_card():
    assert after(position(), card("cosmic team"), card("tech speed")).phase is Phase.BATTLE


def test_a_wildcard_needs_no_match_spends_the_lead_and_the_other_player_leads():
    state = after(position(), card(), card("wildcard", ability="unlock 2 and opponent draws 1"))
    assert counts(state) == [(5, 2), (4, 4)] and len(state.piles[0].spent) == 2 and turn(state) == (Phase.LEAD, TWO)


def test_a_wildcard_may_be_led():
    assert turn(after(position(), card("wildcard"))) == (Phase.LEAD, ONE)


# The Action Deck


def test_an_empty_action_deck_is_refilled_and_spent_cards_are_legal_again():
    spent = [card() for _ in range(3)]
    state = position(deck=1, spent=tuple(each.code for each in spent))
    draw = card("wildcard", ability="opponent draws 3")
    assert events_of(state, draw)[2:5] == [e.Drew(ONE, 1), e.Reshuffled(ONE, state.piles[0].spent), e.Drew(ONE, 2)]
    assert after(state, draw, spent[0]).piles == (Pile(1, (draw.code,)),)


def test_with_nothing_to_shuffle_a_draw_gives_what_there_is():
    assert after(position(deck=1), card("wildcard", ability="opponent draws 3")).side(ONE).hand == 5


# How to win


def test_the_first_to_empty_hand_and_lockdown_wins_once_the_battle_is_over():
    led = after(position(two=LAST_CARD), card())
    assert led.outcome is None
    over = after(led, card(), LOW, HIGH)
    assert over.prompt() == Outcome(TWO, "went_out")
    refused(over, card(), "game is over")


def test_an_empty_hand_does_not_win_while_lockdown_holds_a_card():
    assert after(position(two={"hand": 1, "lockdown": 1}), card(), card(), LOW, HIGH).outcome is None


def test_if_both_are_out_the_battles_winner_wins():
    assert after(position(LAST_CARD, LAST_CARD), card(), card(), LOW, HIGH).outcome.winner is ONE


def test_if_both_are_out_with_no_battle_whoever_emptied_first_wins():
    assert after(position(LAST_CARD, LAST_CARD), card(), card("wildcard")).outcome.winner is TWO


def test_a_forced_draw_keeps_a_player_from_going_out():
    forcing = card("wildcard", ability="opponent draws 1")
    assert after(position(two=LAST_CARD), card(), forcing).outcome is None
    assert after(position(LAST_CARD, LAST_CARD), card(), forcing).outcome.winner is ONE


def test_a_last_card_challenge_goes_out_only_by_winning():
    state = after(position(two=LAST_CARD), card("challenge"))
    assert after(state, HIGH, LOW).outcome == Outcome(TWO, "went_out") and after(state, LOW, HIGH).outcome is None


def test_seating_ones_last_card_goes_out():
    assert after(position(two=LAST_CARD | {"director": None}), Direct(card())).outcome == Outcome(TWO, "went_out")


# Types of play


def test_in_easy_mode_a_match_wins_with_no_dice_unlocks_and_becomes_the_top_card():
    state = after(position(mode=Mode.EASY), card("tech speed"), card("tech halo", ability="unlock 2"))
    assert counts(state) == [(4, 3), (3, 4)] and turn(state) == (Phase.ANSWER, TWO)
    refused(state, card("cosmic speed"), "Needs Tech or Halo")


def test_in_easy_mode_an_unmatched_card_unlocks_nothing_and_its_player_leads_afresh():
    state = after(position(mode=Mode.EASY), card(), PASS, PASS)
    assert counts(state) == [(5, 4), (3, 4)] and turn(state) == (Phase.LEAD, TWO)


def test_in_easy_mode_directors_still_battle_with_dice():
    assert after(position(mode=Mode.EASY), card("challenge")).prompt() == Roll(TWO, 2)


def test_in_hard_mode_a_card_of_ones_own_directors_class_is_wild_and_still_fights():
    state = after(position(two={"director": card("cosmic wits")}, mode=Mode.HARD), card("tech speed"))
    assert after(state, card("defender halo")).phase is Phase.BATTLE
    refused(state, card("cosmic will"), "Needs Tech, Speed or Defender")


def test_in_normal_mode_the_directors_class_is_not_wild():
    refused(after(position(), card("tech speed")), card("defender halo"), "Needs Tech or Speed")


# Correcting a count


def test_a_recount_uses_no_turn_and_the_action_deck_makes_up_the_difference():
    state = after(position(), card(), PASS, Recount(TWO, 6, 3))
    assert counts(state) == [(5, 4), (6, 3)] and state.piles == (Pile(39),)
    assert turn(state) == (Phase.ANSWER, ONE) and state.drawn


def test_a_recount_needs_counts_that_a_table_could_have():
    refused(position(), Recount(ONE, -1, 4), "0 cards or more")
    refused(position(), Recount(ONE, 4, 5), "Lockdown 0 to 4")
    refused(position(deck=1), Recount(ONE, 6, 4), "which has 1")
    refused(start(Setup(Mode.NORMAL, 60)), Recount(ONE, 4, 0), "starts with 5")
    refused(after(position(), card(), card()), Recount(ONE, 4, 4), "dice come first")


def test_a_recount_to_nothing_goes_out_once_the_last_card_has_fought():
    assert after(position(), Recount(ONE, 0, 0)).outcome == Outcome(ONE, "went_out")
    waiting = after(position(), card(), Recount(TWO, 0, 0))
    assert waiting.outcome is None and after(waiting, card(), LOW, HIGH).outcome.winner is TWO


def test_a_player_who_still_holds_a_card_is_kept_from_going_out():
    assert after(position(two=LAST_CARD), card(), Recount(TWO, 1, 0), card(), HIGH, LOW).outcome is None


def test_a_winner_who_still_holds_a_card_plays_on_as_if_the_count_had_been_right():
    moves = card(), card(), HIGH, LOW
    drifted = position(two=LAST_CARD)
    ended = after(drifted, *moves)
    assert ended.went_out is TWO
    assert after(ended, Recount(TWO, 1, 0)) == after(drifted, Recount(TWO, 2, 0), *moves)


def test_if_the_winner_was_not_out_a_loser_who_was_wins():
    ended = after(position(one=LAST_CARD, two=LAST_CARD), card(), card(), LOW, HIGH)
    assert ended.went_out is ONE and after(ended, Recount(ONE, 1, 0)).went_out is TWO


def test_no_other_recount_follows_the_end():
    ended = after(position(two=LAST_CARD), card(), card(), HIGH, LOW)
    refused(ended, Recount(ONE, 1, 0), "is over")
    refused(ended, Recount(TWO, 0, 0), "is over")
    refused(after(position(one={"director": None}), card("challenge")), Recount(TWO, 1, 0), "is over")
