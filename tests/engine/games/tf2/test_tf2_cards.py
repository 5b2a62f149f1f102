import json

import pytest

from engine.catalog.card_list import ListRefused, starter_list
from engine.games.tf2.abilities.old_columns import NamedEffect
from engine.games.tf2.cards import CARD_SET
from engine.games.tf2.decks import ready_decks
from engine.games.tf2.designs import Maneuver, Weapon
from engine.games.tf2.roles import Role
from tests.support.card_lists import read_card_list
from tests.support.tf2 import CARDS, COPIES, DECKS, STARTER

HEADER = "name,kind,class,speed,health,melee,damage,features,effect,duration,replaces,power\n"


@pytest.fixture
def read(tmp_path):
    def read(rows):
        (tmp_path / "list.csv").write_text(HEADER + rows, encoding="utf-8")
        return [row.design for row in read_card_list(tmp_path / "list.csv", CARD_SET).rows]

    return read


def test_the_starter_list_is_two_sound_decks_and_nothing_else():
    decks = ready_decks(STARTER)
    assert len(decks) == 2 and CARD_SET.review(STARTER) == []
    assert sum(len(deck.teammates + deck.loadout) for deck in decks) == starter_list(CARD_SET).cards


def test_each_starter_deck_has_nine_unlike_classes_and_a_weapon_for_each():
    for deck in ready_decks(STARTER):
        assert len({(card.speed, card.health, card.melee) for card in deck.teammates}) == len(Role)
        assert {role for card in deck.loadout if isinstance(card, Weapon) for role in card.roles} == set(Role)


def test_the_usual_short_game_sets_few_cards_aside_and_has_the_ten_maneuvers_as_they_were():
    in_play = [deck.for_team(deck.best_team()).loadout for deck in ready_decks(STARTER)]
    assert min(map(len, in_play)) >= 25
    cells = {card.name: card.cell for loadout in in_play for card in loadout}
    named = [card for card in CARDS.values() if isinstance(card, Maneuver)]
    assert {card.effect for card in named} == set(NamedEffect)
    assert all(cells[card.name] == card.cell for card in named)


def test_a_design_validates_from_its_own_json():
    for card, _ in (*COPIES, *STARTER):
        assert CARD_SET.designs.validate_python(json.loads(card.model_dump_json())) == card


def test_a_deck_printed_twice_is_still_one_deck():
    assert tuple(ready_decks([(design, 2 * copies) for design, copies in COPIES])) == DECKS


def test_a_row_reads_the_same_however_it_is_typed(read):
    clean, *typed = read(
        "Gun,weapon,scout spy,,,,4 3 2,splash burning\n"
        'Gun, WEAPON ,"Spy, SCOUT",,,,4/3/2,Burning + Splash\n'
        "Gun,Weapon,Scout or Spy,,,,4 - 3 - 2,splash and burning\n"
    )
    assert typed == [clean, clean] and clean.damage == (4, 3, 2)


@pytest.mark.parametrize(
    ("row", "column", "reason"),
    [
        ("A,hat,spy", "kind", "not one of"),
        ("A,,spy", "kind", "blank"),
        ("A,teammate,,3,5,2", "class", "blank"),
        ("A,teammate,cook,3,5,2", "class", "not one of"),
        ("A,teammate,spy,3,,2", "health", "blank"),
        ("A,teammate,spy,3,5,6", "melee", "from 1 to 5"),
        ("A,teammate,spy,3,5,2,4 3", "damage", "does not use"),
        ("A,weapon,spy cook,,,,4", "class", "'cook' is not one of"),
        ("A,weapon,spy,,,,4 6", "damage", "cap from 1 to 5"),
        ("A,weapon,spy,,,,2002-04-03", "damage", "like 4 3 2"),
        ("A,weapon,spy,,,,/", "damage", "blank"),
        ("A,weapon,spy,,,,4,freezing", "features", "not one of"),
        ("A,weapon,spy,,,,4,healing splash", "features", "no other feature"),
        ("A,maneuver,spy,,,,,,dance,round,move", "effect", "not one of"),
        ("A,maneuver,spy,,,,,,cloak,permanent,move", "duration", "is round"),
        ("A,maneuver,scout,,,,,,double jump,instant,move", "power", "needs a power"),
        ("A,maneuver,engineer,,,,,,sentry gun,permanent,move,4", "damage", "needs its damage"),
    ],
)
def test_each_error_names_its_row_and_column(read, row, column, reason):
    with pytest.raises(ListRefused) as refusal:
        read(row)
    [problem] = refusal.value.problems
    assert (problem.row, problem.column) == (2, column) and reason in problem.reason


def test_an_import_says_what_is_wrong_with_a_ready_deck():
    gone = ("Medic", "Stick Grenade Launcher", "Teleport: Exit")
    notes = " ".join(CARD_SET.review([(design, copies) for design, copies in COPIES if design.name not in gone]))
    assert "lacks these teammates: Medic" in notes and "needs a Stick Grenade Launcher" in notes and "an Exit" in notes
