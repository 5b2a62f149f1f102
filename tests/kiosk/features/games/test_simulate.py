import csv
import re

import pytest


@pytest.mark.parametrize(("game", "usual"), [("powerverse", "random,random"), ("tf2", "novice,novice")])
def test_with_no_levels_each_game_has_its_usual_bots(shell, game, usual):
    call = "simulate", game, "--games", 5
    assert shell.json(*call) == shell.json(*call, "--bots", usual) != shell.json(*call, "--bots", "novice,random")


def test_the_first_level_is_player_ones(shell):
    call = "simulate", "tf2", "--games", 5, "--bots"
    assert shell.json(*call, "novice,random")["wins"]["1"] == shell.json(*call, "Random, Novice")["wins"]["2"] == 5


@pytest.mark.parametrize("bots", ["expert", "expert,master", "novice,novice,novice", ""])
def test_other_levels_are_refused_with_the_choices(shell, bots):
    assert "expert" in shell.run("simulate", "tf2", "--bots", bots, exits=2).stderr


def listed(shell, tmp_path, game, *rows):
    starter = list(csv.DictReader(shell.run("cards", "starter", game).stdout.splitlines()))
    with (path := tmp_path / "list.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, starter[0])
        writer.writeheader()
        writer.writerows([*starter, *rows])
    return path, {row["name"] for row in (*starter, *rows)}


@pytest.mark.parametrize("game", ["powerverse", "tf2"])
def test_a_list_is_played_with_no_event_and_every_card_is_reported(shell, tmp_path, game):
    path, names = listed(shell, tmp_path, game)
    cards = shell.json("simulate", game, "--cards", path, "--games", 2)["cards"]
    assert {card["name"] for card in cards} == names
    assert {card["verdict"] for card in cards} == {None, "never played"}
    assert all(card["margin"] > 0.25 for card in cards if card["played"])


@pytest.mark.parametrize(
    ("game", "text", "idle"),
    [
        ("powerverse", "name,class,attribute,attack bonus,ability\nIdea,tech,wits,2,wins ties\n", []),
        ("tf2", "name,kind,class,ability\nIdea,maneuver,any,boost 2\nCloak,maneuver,any,take 2\n", ["Cloak"]),
    ],
)
def test_a_few_ideas_are_played_among_the_starter_cards_and_not_mixed_up_with_them(shell, tmp_path, game, text, idle):
    (path := tmp_path / "ideas.csv").write_text(text, encoding="utf-8")
    cards = shell.json("simulate", game, "--cards", path, "--games", 30)["cards"]
    assert {card["name"]: card["played"] > 0 for card in cards} == {"Idea": True} | dict.fromkeys(idle, False)


def test_cards_that_decide_games_are_named(shell, tmp_path):
    wild = {"class": "wildcard", "copies": 1}
    rows = (
        wild | {"name": "Boon", "ability": "unlock 4 and opponent draws 4"},
        wild | {"name": "Bane", "ability": "draw 4 and draw 4 and draw 4"},
    )
    path, _ = listed(shell, tmp_path, "powerverse", *rows)
    said = shell.run("simulate", "powerverse", "--cards", path, "--games", 600).stdout
    assert re.search("Too strong: .*Boon", said) and re.search("Too weak: .*Bane", said)


def test_a_mistake_in_the_list_names_its_row(shell, tmp_path):
    path, _ = listed(shell, tmp_path, "powerverse", {"name": "Oops", "class": "wildcard", "ability": "drow 2"})
    said = shell.run("simulate", "powerverse", "--cards", path, exits=1).stderr
    assert "Row 57, column ability" in said and "'draw 2'" in said
