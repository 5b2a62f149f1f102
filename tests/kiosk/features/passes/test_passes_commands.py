from engine.tally.entries import Visit
from kiosk.features.closing import closing
from tests.support.printing import words_in


def test_passes_are_made_listed_printed_and_voided(shell, booth, tmp_path):
    out = tmp_path / "passes.pdf"
    assert "no such passes" in shell.run("passes", "print", out, exits=1).stderr
    assert shell.json("passes", "add", "--team", "heroes", "--count", 2)["passes"] == 2
    batch = shell.json("passes", "add", "--team", "villains", "--count", 2)["batch"]
    listed = shell.json("passes", "list")
    assert [each["team"] for each in listed] == ["heroes", "heroes", "villains", "villains"]
    assert shell.json("passes", "void", listed[2]["name"].lower(), "--reason", "Lost")["changed"]
    assert shell.json("look-up", listed[2]["code"])["pass"]["player"]["void"]
    assert shell.json("passes", "print", out, "--batch", batch[:8])["file"] == str(out)
    assert [each["name"] in words_in(out) for each in listed] == [False, False, False, True]


def test_a_duel_between_passes_is_recorded_and_disturbs_no_seal(shell, booth, cards, passes):
    (hero, villain), hand = passes, (cards[0].code, cards[1].code)
    closing.seal(booth, anyway=True)
    assert shell.json("duel", "--passes", f"{hero.code},{villain.code}", *hand)["winner"] == 2
    assert "same pass twice" in shell.run("duel", "--passes", f"{hero.code},{hero.code}", *hand, exits=1).stderr
    assert "not a pass" in shell.run("duel", "--passes", ",".join(hand), *hand, exits=1).stderr
    shell.run("duel", *hand, exits=2)
    assert shell.json("ladder") == {
        "collectors": [],
        "duellists": [
            {"place": 1, "name": villain.name, "team": "villains", "wins": 1, "losses": 0, "draws": 0},
            {"place": 2, "name": hero.name, "team": "heroes", "wins": 0, "losses": 1, "draws": 0},
        ],
    }
    assert closing.stage(booth).sealed.late == 0


def test_the_ladder_gives_shared_places_and_each_collectors_designs(shell, booth, cards, passes):
    hero, villain = passes
    booth.record(Visit(team=villain.team, codes=(cards[6].code,), player=villain.code))
    booth.record(Visit(team=hero.team, codes=(cards[0].code, cards[1].code), player=hero.code))
    assert shell.json("ladder")["collectors"] == [
        {"place": 1, "name": villain.name, "team": "villains", "points": 2, "designs": 1},
        {"place": 1, "name": hero.name, "team": "heroes", "points": 2, "designs": 2},
    ]


def test_a_lost_pass_is_found_by_its_words_without_the_number(shell, booth, passes):
    shell.run("passes", "void", passes[0].name.rpartition(" ")[0])
    assert booth.passes.find(passes[0].code).void
