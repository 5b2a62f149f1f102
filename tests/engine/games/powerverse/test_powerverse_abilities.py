import random
import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from engine.games.bots import play_out, seeded
from engine.games.game import IllegalMove
from engine.games.levels import Level
from engine.games.match import Match
from engine.games.powerverse import events as e
from engine.games.powerverse.abilities.vocabulary import GRAMMAR
from engine.games.powerverse.cards import CARD_SET
from engine.games.powerverse.moves import Direct, Mode, Recount, Setup, Shed
from engine.games.powerverse.rules import DONE, PASS, RULES, start
from engine.games.powerverse.state import Phase, Pile
from engine.games.powerverse.study import PowerVerseStudy
from tests.support.abilities import misread_forms
from tests.support.powerverse import ONE, TWO, after, card, events_of, position, random_deck

HIGH, LOW, SEVEN = (6, 5), (1, 2), (3, 4)


def counts(state):
    """Player 2's first, since the cards under test are theirs."""
    return [(side.hand, side.lockdown) for side in reversed(state.sides)]


def fought(state, *moves):
    return next(event for event in events_of(state, *moves) if isinstance(event, e.Fought))


def wild(ability):
    return card("wildcard", ability=ability)


@pytest.mark.parametrize(
    ("ability", "text", "own", "other"),
    [
        ("bonus 2 against villain", "+2 against Villain.", 2, 0),
        ("bonus 2 against heroes", "+2 against Hero.", 0, 0),
        ("bonus 2 against cosmic or tech", "+2 against Cosmic or Tech.", 2, 0),
        ("bonus 2 unless against tech", "+2 unless against Tech.", 0, 0),
        ("bonus 3 while behind", "+3 while you have more cards left.", 3, 0),
        ("bonus 3 while ahead", "+3 while you have fewer cards left.", 0, 0),
        ("-2 to the opponent's roll", "-2 to their roll.", 0, -2),
        ("minus 1 when leading", "-1 as a lead.", -1, 0),
        ("+1 for each card in your lockdown", "+1 for each card in your Lockdown, up to 9.", 4, 0),
        ("+3 per card in your hand", "+3 for each card in your hand, up to 9.", 9, 0),
        ("if you have 5 or fewer cards in hand, +2", "+2 if your hand holds 5 or less.", 2, 0),
        ("bonus 2 if opponent has at least 4 cards in hand", "+2 if their hand holds 4 or more.", 0, 0),
        ("bonus 4 on doubles", "+4 if you roll doubles.", 4, 0),
        ("bonus 4 if opponent rolls doubles", "+4 if they roll doubles.", 0, 0),
        ("bonus 1 if your roll is 6", "+1 if your roll is 6.", 1, 0),
        ("if you roll a 3, +2", "+2 if one of your dice shows 3.", 2, 0),
        ("+2 if you have more cards in hand", "+2 if you have more cards in hand.", 2, 0),
        ("+2 if opponent has more knockouts", "+2 if they have more Knockouts.", 0, 0),
        ("double attack bonus", "The attack bonus counts twice.", 1, 0),
        ("swap attack bonuses", "The cards swap attack bonuses.", 1, -1),
        ("cancel the other card's ability", "Cancels their ability.", 0, -3),
        ("cancel director bonus", "Cancels their Director Bonus.", 0, -1),
        ("cancel attack bonus", "Cancels their attack bonus.", 0, -2),
        ("copy ability", "Copies their card's ability.", 3, 0),
    ],
)
def test_a_battle_effect_changes_the_totals_as_its_text_says(ability, text, own, other):
    state = position(one={"director": card(bonus="bonus 1")}, two={"hand": 6})
    lead, answer = card(attack=1, ability=ability), card(attack=2, ability="bonus 3", alignment="villain")
    theirs, ours = fought(state, lead, answer, (3, 3), SEVEN).attacks
    assert (lead.design.ability_text, ours.total - 7, theirs.total - 13) == (text, own, other)


@pytest.mark.parametrize(
    ("lead", "answer", "rolls", "winner"),
    [
        ("wins ties", "", (SEVEN, SEVEN), TWO),
        ("loses ties", "", (SEVEN, SEVEN), ONE),
        ("wins ties", "wins ties", (SEVEN, SEVEN), None),
        ("wins ties", "", (SEVEN, HIGH), ONE),
        ("wins outright on doubles", "bonus 9", ((1, 1), HIGH), TWO),
        ("", "lowest total wins", (LOW, HIGH), TWO),
        ("cancel ability and bonus 5", "cancel ability", (SEVEN, SEVEN), None),
        ("cannot be cancelled and bonus 1", "cancel ability", (SEVEN, SEVEN), TWO),
        ("roll 3 dice", "", ((4, 4, 4), HIGH), TWO),
        ("roll best 2 of 3", "", ((5, 1, 6), HIGH), None),
        ("roll best 2 of 3 and reroll 1", "", ((5, 1, 2), (6,), HIGH), None),
        ("opponent rolls worst 2 of 3", "", (SEVEN, (6, 3, 4)), None),
        ("", "opponent rolls 1 die", ((3,), LOW), None),
        ("opponent rerolls 5", "", (SEVEN, (6, 1), (6,)), None),
        ("reroll lowest die", "", ((5, 2), (6,), HIGH), None),
        ("reroll lowest die", "opponent rerolls highest die", ((4, 4), LOW, LOW), None),
        ("roll 3 dice", "cancel ability", (SEVEN, SEVEN), None),
    ],
)
def test_abilities_choose_the_dice_and_the_winner(lead, answer, rolls, winner):
    assert fought(position(), card(ability=lead), card(ability=answer), *rolls).winner is winner


@pytest.mark.parametrize(
    ("ability", "own", "other"),
    [
        ("steal 2", (5, 3), (2, 3)),
        ("opponent steals 4", (0, 3), (7, 3)),
        ("opponent discards 1 at random", (3, 3), (3, 3)),
        ("opponent locks 2", (3, 3), (3, 4)),
        ("both players draw a card", (4, 3), (5, 3)),
        ("discard your hand and draw 2", (2, 3), (4, 3)),
        ("swap hands", (4, 3), (3, 3)),
        ("draw 2 for each card in your lockdown", (7, 3), (4, 3)),
        ("unlock 1 while behind; draw 1 while ahead", (4, 3), (4, 3)),
    ],
)
@pytest.mark.parametrize("piles", [1, 2])
def test_an_action_moves_cards_and_loses_none(ability, own, other, piles):
    state = position({"lockdown": 3}, {"lockdown": 3})._replace(piles=(Pile(20),) * piles)
    state = after(state, wild(ability))
    assert counts(state) == [own, other]
    assert sum(own + other) + sum(pile.deck + len(pile.spent) for pile in state.piles) == 14 + 20 * piles


@pytest.mark.parametrize(
    ("trigger", "drawn"),
    [
        ("when played", [1, 1, 1, 1]),
        ("when it wins", [1, 0, 0, 1]),
        ("when it loses", [0, 1, 0, 0]),
        ("when it ties", [0, 0, 1, 0]),
        ("win or lose", [1, 1, 0, 1]),
        ("when it wins by 8 or more", [1, 0, 0, 0]),
        ("when it wins unopposed", [0, 0, 0, 1]),
    ],
)
def test_a_trigger_acts_at_its_own_moment(trigger, drawn):
    endings = (card(), HIGH, LOW), (card(), LOW, HIGH), (card(), LOW, LOW), (PASS, PASS)
    states = [after(position(), card(ability=f"{trigger}: draw 1"), *moves) for moves in endings]
    assert [state.side(TWO).cards - 7 for state in states] == drawn


def test_a_cancelled_ability_sets_nothing_off_but_a_wildcard_cannot_be_cancelled():
    led = after(position(), card(ability="cancel ability"))
    assert after(led, card(ability="when it loses: draw 2"), HIGH, LOW).side(ONE).hand == 3
    assert after(led, wild("draw 2")).side(ONE).hand == 5


def test_a_discard_waits_for_its_cards_and_then_the_game_goes_on():
    state = after(position(), card(ability="when it loses: opponent discards 2"), card(), LOW, HIGH)
    assert (state.phase, state.player) == (Phase.DISCARDING, ONE)
    for move in (card(), PASS, DONE):
        with pytest.raises(IllegalMove, match="choose a card to discard"):
            after(state, move)
    state = after(state, Shed(first := card()))
    with pytest.raises(IllegalMove, match="already spent"):
        after(state, Shed(first))
    state = after(state, Shed(card()))
    assert (state.phase, state.player, counts(state)) == (Phase.LEAD, ONE, [(3, 4), (2, 3)])


def test_a_player_goes_out_by_giving_or_losing_the_last_card():
    assert after(position(two={"hand": 2, "lockdown": 0}), wild("give 3"), Shed(card())).outcome.winner is TWO
    assert after(position({"hand": 1, "lockdown": 0}), card(ability="when played: steal 1")).outcome.winner is ONE


def test_a_skipped_player_gives_up_a_lead_or_an_answer_but_never_two_running():
    state = after(position(), wild("opponent skips a turn"))
    assert (state.phase, state.player) == (Phase.LEAD, TWO)
    assert after(state, wild("opponent skips a turn")).player is ONE
    state = after(position(), card(ability="when played: opponent skips a turn"))
    assert (state.phase, state.player, counts(state)) == (Phase.LEAD, TWO, [(4, 3), (4, 4)])


def test_a_loser_can_take_the_lead_and_its_card_back():
    state = after(position(), lead := card(ability="when it loses: lead next and return to hand"), card(), LOW, HIGH)
    assert state.side(TWO).hand == 4 and after(state, lead).side(TWO).arena == lead


def test_a_bonus_for_the_next_battle_counts_once():
    state = after(position(), wild("next battle bonus 3 and lead next"))
    assert fought(state, card(), card(), HIGH, LOW).attacks[1].effects == 3
    assert fought(state, card(), card(), HIGH, LOW, card(), card(), HIGH, LOW).attacks[1].effects == 0


def test_no_ability_gives_the_last_knockout():
    assert after(position(two={"knockouts": 2}), wild("gain a knockout, gain a knockout")).side(TWO).knockouts == 3


def test_a_card_that_matches_anything_answers_only_when_its_condition_holds():
    answer = card("cosmic halo", ability="matches any card against tech")
    assert after(position(), card("tech speed"), answer).phase is Phase.BATTLE
    with pytest.raises(IllegalMove, match="Needs"):
        after(position(), card("defender speed"), answer)


def test_a_lead_can_bar_some_answers_and_deny_the_winners_unlock():
    state = after(position(), card(ability="cannot be answered by wildcards or heroes and opponent does not unlock"))
    for answer in (wild(""), card(alignment="hero")):
        with pytest.raises(IllegalMove, match="No Wildcard or Hero card can answer"):
            after(state, answer)
    state = after(state, card(), LOW, HIGH)
    assert (state.player, counts(state)) == (ONE, [(3, 4), (3, 4)])


def test_a_director_acts_when_seated_once_the_lockdown_is_dealt():
    state = after(start(Setup(Mode.NORMAL, 60)), Direct(card(bonus="when seated: unlock 1")), Direct(card()))
    assert (state.player, counts(state)) == (TWO, [(4, 4), (5, 3)])


def test_a_director_battle_takes_the_challenges_ability_and_only_what_names_it():
    director = card(ability="draw 4", bonus="bonus 1 in a director battle; when it wins a director battle: unlock 2")
    moves = position(two={"director": director}), card("challenge", ability="bonus 2"), HIGH, LOW
    assert fought(*moves).attacks[1].bonuses == 3 and counts(after(*moves))[0] == (5, 2)


def test_a_card_left_to_the_players_waits_and_takes_their_counts():
    state = after(position(), lead := card(ability="players: Swap seats, and keep your hands."))
    assert lead.design.ability_text == "When played: Swap seats, and keep your hands."
    with pytest.raises(IllegalMove, match="First do what the card says"):
        after(state, card())
    state = after(state, Recount(ONE, 6, 2), DONE)
    assert (state.phase, state.player, counts(state)) == (Phase.ANSWER, ONE, [(3, 4), (6, 2)])


@pytest.mark.parametrize(
    ("traits", "ability", "message"),
    [
        ("tech speed", "when it wins: bonus 2", "holds for the whole battle"),
        ("tech speed", "roll 3 dice on doubles", "before its condition can be known"),
        ("tech speed", "when played: draw 1 on doubles", "only after a battle"),
        ("tech speed", "wins ties for each card in your hand", "no number"),
        ("tech speed", "when it loses: oponent discard 1", "nearest wording is 'opponent discards 1'"),
        ("tech speed", "bonus 2 when behnd", "nearest wording is 'bonus 2 while behind'"),
        ("wildcard", "opponent draws 2 and skips a turn", "who skips"),
        ("tech team", "when seated: draw 1", "only a character can direct"),
        ("wildcard", "when it loses: draw 1", "acts when played"),
        ("wildcard", "return to hand", "only after a battle"),
        ("challenge", "opponent discards director", "needs both Directors"),
    ],
)
def test_an_ability_that_could_never_act_is_refused(traits, ability, message):
    with pytest.raises(ValidationError, match=message):
        card(traits, ability=ability)


@pytest.mark.parametrize(
    ("traits", "ability"),
    [("tech speed", "reroll if your roll is 5 or less"), ("wildcard", "opponent minus 2 cards now")],
)
def test_the_nearest_wording_is_one_that_this_card_takes(traits, ability):
    with pytest.raises(ValidationError) as refusal:
        card(traits, ability=ability)
    nearest = re.search("nearest wording is '(.*)'. For", str(refusal.value))[1]
    assert str(card(traits, ability=nearest).design.ability) == nearest


def test_a_list_that_asks_for_villains_and_has_none_is_told_so():
    notes = CARD_SET.review([(card(ability="bonus 2 against villain", alignment="hero").design, 20)])
    assert len(notes) == 1 and "asks for a villain" in notes[0]


def test_the_manual_lists_only_wordings_that_the_import_takes():
    page = (Path(__file__).parents[4] / "docs/games/powerverse-cards.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^#+ (.*)\n((?:(?!#).*\n)*)", page, re.MULTILINE))
    frames = {"Battle effects": "{}", "Actions": "{}", "Triggers": "{}: draw 1", "Conditions": "draw 1 {}"}
    for heading, frame in frames.items():
        wordings = re.findall(r"`(.*?)`", " ".join(re.findall(r"^\| (`.*?) \|", sections[heading], re.MULTILINE)))
        assert len(wordings) > 4
        for wording in wordings:
            card(ability=frame.format(wording))


def test_every_way_to_type_a_phrase_reads_as_that_phrase():
    assert misread_forms(GRAMMAR, random.Random(1)) == []


@pytest.mark.parametrize("seed", range(18))
def test_lists_of_random_abilities_play_to_their_end_keep_their_cards_and_replay(seed):
    deck = random_deck(chance := seeded(seed))
    assert all(CARD_SET.designs.validate_python(design.model_dump(mode="json")) == design for design, _ in deck)
    study = PowerVerseStudy(deck, list(Mode)[seed % 3], (Level.RANDOM, Level.NOVICE if seed % 2 else Level.RANDOM))
    for _ in range(6):
        match, bots = study.deal(chance)
        play_out(match, bots, chance)
        state, hands = match.state, bots.hands
        assert [(len(hands.hand[seat]), len(hands.lockdown[seat])) for seat in (TWO, ONE)] == counts(state)
        assert (len(hands.deck), len(hands.spent)) == (state.piles[0].deck, len(state.piles[0].spent))
        places = [hands.deck, hands.spent, *hands.hand.values(), *hands.lockdown.values()]
        places += [filter(None, (side.director, side.arena)) for side in state.sides]
        assert sorted(each.code for place in places for each in place) == sorted(each.code for each in study.cards)
    assert Match.resume(RULES, match.save()).state == state


def test_the_expert_plays_random_abilities_with_no_code_for_them():
    match, bots = PowerVerseStudy(random_deck(chance := seeded(1)), "normal", (Level.EXPERT, Level.RANDOM)).deal(chance)
    assert play_out(match, bots, chance).winner


def test_a_deck_in_which_nobody_can_go_out_ends_on_the_turn_limit():
    deck = [(card(ability="when played: draw 2").design, 30)]
    match, bots = PowerVerseStudy(deck, "normal").deal(chance := seeded(1))
    outcome = play_out(match, bots, chance)
    assert outcome.reason == "turn_limit"
    assert match.state.side(outcome.winner).cards <= match.state.side(outcome.winner.other).cards
