import json
import subprocess

import pytest

from engine import codes
from tests.support.shell import INPUTS, reader_cases

CLEAN = INPUTS / "card-lists" / "clean.csv"


def verdicts(answer):
    return [card["verdict"] for card in answer["cards"]]


def test_a_list_is_imported_once_unless_asked_again(shell):
    assert "cardbooth init" in shell.run("score", exits=1).stderr
    shell.run("init", "Con")
    assert "Käpt’n Düster" in shell.run("cards", "import", CLEAN, "--dry-run").stdout
    assert shell.json("cards", "list") == []
    assert shell.json("cards", "import", CLEAN).items() >= {"designs": 6, "cards": 13}.items()
    assert "--again" in shell.run("cards", "import", CLEAN.with_name("workbook.xlsx"), exits=1).stderr
    shell.run("cards", "import", CLEAN, "--again")
    listed = shell.json("cards", "list")
    assert len({card["code"] for card in listed}) == 26
    first = {
        "game": "heroes",
        "name": "Captain Comet",
        "status": "unused",
        "team": "heroes",
        "symbol": "rock",
        "points": 5,
    }
    assert listed[0].items() >= first.items()


def test_count_gives_each_distinct_scan_its_verdict(shell, cards):
    good, counted, flagged, void = (card.code for card in cards[:4])
    shell.run("count", "--team", "villains", counted)
    shell.run("flag", flagged)
    shell.run("void", void)
    misread = good[:5] + ("B" if good[5] != "B" else "C") + good[6:]
    scans = [codes.grouped(good).lower(), good, counted, flagged, void, misread, codes.new_code(), "[/]"]
    answer = shell.json("count", "--team", "Heroes", *scans)
    assert verdicts(answer) == ["counted", "already_counted", "flagged", "void", "misread", "unknown", "unknown"]
    assert (answer["points"], shell.json("score")) == (1, {"heroes": 1, "villains": 1, "conflicts": 0})


def test_undo_and_move(shell, cards):
    visit = shell.json("count", "--team", "heroes", cards[-1].code)["visit"]
    shell.run("move", visit[:8], "--team", "villains")
    assert shell.json("score")["villains"] == 25
    assert [shell.json("undo", visit)["changed"] for _ in range(2)] == [True, False]
    assert shell.json("score") == {"heroes": 0, "villains": 0, "conflicts": 0}
    shell.run("undo", "0000000000", exits=1)


def test_score_keeps_to_the_seal_when_a_correction_comes_late(shell, cards):
    visit = shell.json("count", "--team", "heroes", cards[-1].code)["visit"]
    shell.run("seal")
    assert shell.json("undo", visit, "--reason", "Late")["late"]
    assert shell.json("score")["heroes"] == 25


def test_one_bad_code_stops_a_void_of_several(shell, booth, cards):
    shell.run("void", cards[0].code, "nonsense", exits=1)
    assert not booth.ledger.standing(cards[0].code).void


def test_every_kind_of_reader_output_is_counted_from_standard_input(shell, cards):
    for number in range(len(list(reader_cases("", "")))):
        name, chunks, expected = list(reader_cases(cards[2 * number].code, cards[2 * number + 1].code))[number]
        answer = shell.json("count", "--team", "heroes", "-", stdin="".join(chunks))
        listed = [(card["code"] if card["verdict"] != "unknown" else None, card["verdict"]) for card in answer["cards"]]
        assert listed == expected, name


def test_an_own_code_is_found_in_any_letter_case(shell, empty_booth, tmp_path):
    (tmp_path / "own.csv").write_text("name,team,symbol,points,code\nA,hero,rock,3,00123\nB,hero,rock,4,Ab-c\n")
    shell.run("cards", "import", tmp_path / "own.csv")
    answer = shell.json("count", "--team", "heroes", "123", "00123", "aB-C")
    assert (verdicts(answer), answer["points"]) == (["unknown", "counted", "counted"], 7)


def test_processes_racing_for_a_card_count_it_once(shell, booth, cards):
    command = shell.command("count", "--team", "heroes", cards[-1].code, "--json")
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE, env=shell.environment) for _ in range(4)]
    answers = [json.loads(racer.communicate()[0]) for racer in racers]
    assert sorted(verdicts(answer)[0] for answer in answers) == ["already_counted"] * 3 + ["counted"]
    assert shell.json("score") == {"heroes": 25, "villains": 0, "conflicts": 0}


def test_a_duel_is_settled_and_counts_nothing(shell, booth, cards):
    rock, paper, scissors, other_rock = (card.code for card in cards[:4])
    answer = shell.json("duel", "--teams", "heroes,villains", rock, scissors, paper, other_rock)
    assert answer == {
        "hands": [{"winner": 1, "by": "symbol"}] * 2,
        "winner": 1,
        "keeps": {"1": [rock, scissors, paper, other_rock], "2": []},
    }
    assert not booth.ledger.standing(rock).used
    assert (
        "agreed on used"
        in shell.run("duel", "--teams", "heroes,heroes", "--cards", "used", rock, paper, exits=1).stderr
    )


@pytest.mark.parametrize(
    ("arguments", "exits"),
    [
        (["count", "--team", "green"], 2),
        (["duel", "--teams", "heroes,villains", "one"], 2),
        (["cards", "print", "event.db"], 2),
        (["cards", "import", "no-such-file.csv"], 1),
        (["cards", "print", "no/such/folder.pdf"], 1),
        (["scan", __file__], 1),
        (["init", "Again"], 1),
        ([], 1),
    ],
)
def test_a_wrong_call_or_a_job_not_done_says_why(shell, booth, arguments, exits):
    done = shell.run(*arguments, exits=exits)
    assert done.stderr and not done.stdout
