import pytest

from kiosk.features.games.powerverse.ui.hints import hint_for_dice, hint_for_printed_hand
from tests.support.powerverse import after, card, position


@pytest.mark.parametrize(
    ("lead", "answer", "rolls", "why"),
    [
        (3, 1, [], "Your bonuses add 3, and theirs add 1."),
        (3, 1, [(4, 2)], "You need 9 or more to beat their 9."),
        (0, 3, [(2, 2)], "Any roll beats their 4."),
        (1, 1, [(6, 6)], "No roll beats their 13, but one ties."),
        (2, 1, [(6, 6)], "No roll beats their 14."),
    ],
)
def test_the_hint_for_a_roll_says_what_it_takes_to_win(lead, answer, rolls, why):
    assert hint_for_dice(after(position(), card(attack=lead), card(attack=answer), *rolls)).why.startswith(why)


def test_the_hint_for_a_reroll_counts_the_die_that_stands():
    hint = hint_for_dice(after(position(), card(), card(ability="reroll 1"), (4, 4), (1, 5)))
    assert "one die" in hint.step and hint.why == "You need 4 or more to beat their 8."


@pytest.mark.parametrize(
    ("state", "step"),
    [
        (position(), "Lead your highest attack bonus."),
        (after(position(), card("cosmic halo")), "Play your strongest Cosmic or Halo card."),
        (position(one={"director": None}), "Play a Challenge, if you hold one."),
        (position(two={"director": None}), "Press F4, and seat any character."),
        (position(two={"hand": 0}), "Press F6 to draw."),
    ],
)
def test_the_hint_for_a_printed_hand_says_what_to_look_for(state, step):
    assert hint_for_printed_hand(state, seating=False).step == step
