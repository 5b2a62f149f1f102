import pytest

from engine.catalog.card_list import ListRefused, starter_list
from engine.errors import BoothError
from engine.games.bots import play_out, seeded
from engine.games.game import Seat
from engine.games.match import Match
from engine.games.powerverse.cards import CARD_SET
from engine.games.powerverse.hands import LARGEST_DECK, one_deck
from engine.games.powerverse.moves import Mode
from engine.games.powerverse.rules import RULES
from engine.games.powerverse.study import PowerVerseStudy
from engine.games.powerverse.traits import Attribute, CardClass
from tests.support.card_lists import read_card_list

STARTER = starter_list(CARD_SET).copies


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        path = tmp_path / "cards.csv"
        path.write_text("\n".join(["Name,Class,Attribute,Attack Bonus,Ability,Director Bonus", *rows]))
        return [row.design for row in read_card_list(path, CARD_SET).rows]

    return read


def test_the_starter_deck_has_sixty_cards_of_every_class_and_attribute():
    assert sum(copies for _, copies in STARTER) == 60
    assert {design.card_class for design, _ in STARTER} == set(CardClass)
    assert {design.attribute for design, _ in STARTER} == set(Attribute)


def test_a_design_is_the_same_after_its_own_json():
    for design, _ in STARTER:
        assert CARD_SET.designs.validate_python(design.model_dump(mode="json")) == design


def test_a_new_mix_of_abilities_needs_no_code_and_prints_what_it_does(read):
    (design,) = read("Ajax,tech,armor,2,bonus 3 against halo and reroll 2 and opponent draws 1,bonus 1 with armor")
    assert design.face()["ability"] == "+3 against Halo. Reroll 1s and 2s once. Arena win: opponent draws 1."
    assert design.face()["director_bonus"] == "+1 with an Armor card."


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("A, TECH ,Armour,+2,+3 VS Halo; Re-roll 1s.,2", "A,tech,armor,2,bonus 3 against halo and reroll 1,bonus 2"),
        ("A,Wildcards,,0,Opponent Draws 2 Cards,", "A,wildcard,event,,opponent draws 2,"),
        ("A,Cosmic,TEAM,4.0,,", "A,cosmic,team,4,,"),
        ("A,CHALLENGE,,,,", "A,challenge,event,,,"),
    ],
)
def test_a_row_as_people_type_it_is_the_clean_row(read, typed, clean):
    assert read(typed) == read(clean)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("A,tech,speed,1,bonsu 2,", "column ability: 'bonsu 2' is not understood. The nearest wording is 'bonus 2'"),
        ("A,tech,speed,1,bonus 2 against teck,", "column ability: .* nearest wording is 'bonus 2 against tech'"),
        ("A,tech,speed,1,reroll 6,", "column ability: in 'reroll 6', '6' is not a whole number from 1 to 3"),
        ("A,tech,speed,1,draw 1;draw 1;draw 1;draw 1,", "column ability: 4 effects do not fit"),
        ("A,tech,speed,1,,fly 2", "column director_bonus: 'fly 2' is not understood"),
        ("A,teck,speed,1,,", "column class: 'teck' is not one of"),
        ("A,,speed,1,,", "column class: it is blank"),
        ("A,tech,,1,,", "column attribute: it is blank"),
        ("A,tech,event,1,,", "column attribute: a character card cannot be 'event'"),
        ("A,tech,speed,,,", "column attack_bonus: it is blank"),
        ("A,tech,team,1,,bonus 1", "column director_bonus: a team card has no director bonus"),
        ("A,wildcard,,2,,", "column attack_bonus: a wildcard card has no attack bonus"),
        ("A,wildcard,,,bonus 2,", "column ability: a wildcard does not fight"),
        ("A,wildcard,speed,,,", "column attribute: a wildcard card cannot be 'speed'"),
        ("A,challenge,,,,bonus 1", "column director_bonus: a challenge card has no director bonus"),
    ],
)
def test_a_mistake_is_an_error_with_its_row_and_column(read, row, message):
    with pytest.raises(ListRefused, match=f"Row 3, {message}"):
        read("Fine,tech,speed,1,,", row)


def test_a_deck_printed_many_times_is_played_as_one():
    assert one_deck([(design, copies * 25) for design, copies in STARTER]) == tuple(STARTER)
    assert sum(copies for _, copies in one_deck([(design, 30) for design, _ in STARTER[:4]])) == 120
    lopsided = one_deck([(STARTER[0][0], 5000), *STARTER[1:]])
    assert sum(copies for _, copies in lopsided) <= LARGEST_DECK


def test_cards_that_cannot_make_a_game_are_refused():
    with pytest.raises(BoothError, match="at least 20 cards"):
        PowerVerseStudy(STARTER[:10], "normal")
    with pytest.raises(BoothError, match="at least 6 characters"):
        PowerVerseStudy(STARTER[-13:] + STARTER[:2], "normal")


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("copies", [STARTER, STARTER[:8] + STARTER[-9:]], ids=["starter", "often reshuffled"])
def test_random_games_end_conserve_their_cards_and_replay_to_the_same_state(mode, copies):
    study = PowerVerseStudy(copies, mode)
    for number in range(60):
        match, bots = study.deal(chance := seeded(number))
        play_out(match, bots, chance)
        state, hands = match.state, bots.hands
        for seat in Seat:
            assert (len(hands.hand[seat]), len(hands.lockdown[seat])) == state.side(seat)[:2]
        assert (len(hands.deck), tuple(card.code for card in hands.spent)) == state.piles[0]
        places = [hands.deck, hands.spent, *hands.hand.values(), *hands.lockdown.values()]
        places += [filter(None, (side.director, side.arena)) for side in state.sides]
        assert sorted(card.code for place in places for card in place) == sorted(card.code for card in study.cards)
        assert Match.resume(RULES, match.save()).state == state
