from itertools import permutations

from openpyxl import load_workbook

from engine.cards import Team
from engine.store.log import Log
from engine.store.queries.ledger import Ledger
from engine.store.queries.result import running_result
from engine.tally.standing import Score
from engine.tally.verdicts import judge
from kiosk.core import corrections, lookup
from kiosk.features.closing.exporting import export
from tests.support.laptops import YEAR, exchange, joined, visit

HEROES, VILLAINS = Team


def test_the_command_moves_only_the_cards_named_and_only_from_their_own_visit(shell, booth, cards):
    counted = visit(booth, HEROES, cards[0], cards[6], cards[12])
    move = ["move", counted[:8], "--team", "villains", "--card", cards[6].code, "--card", cards[12].code.lower()]
    assert "is not in visit" in shell.run(*move, "--card", cards[1].code, exits=1).stderr
    assert shell.json(*move)["after"] == {"heroes": 1, "villains": 7, "conflicts": 0}
    assert not shell.json(*move)["changed"]
    [listed] = shell.json("visits")
    assert (listed["points"], listed["by_team"], listed["moved"]) == (8, {"heroes": 1, "villains": 7}, True)
    assert "Moved 2 cards of" in shell.run("look-up", cards[6].code).stdout
    assert "Moved" not in shell.run("look-up", cards[0].code).stdout
    assert shell.json("move", counted, "--team", "heroes")["after"] == {"heroes": 8, "villains": 0, "conflicts": 0}


def test_a_later_move_holds_over_an_earlier_one_from_a_fast_clock_in_any_order_of_arrival(booth, cards):
    counted = visit(booth, HEROES, cards[0], cards[6], cards[12])
    before, fast = list(booth.log.entries()), joined(booth, "Fast", YEAR)
    corrections.move(fast, counted, VILLAINS, only=[cards[0].code, cards[12].code])
    exchange(booth, fast)
    corrections.move(booth, counted, HEROES)
    assert booth.score() == Score(heroes=8)
    corrections.move(booth, counted, VILLAINS, only=[cards[6].code])
    for order in permutations([before[-1], *(entry for entry in booth.log.entries() if entry not in before)]):
        log = Log.create(None, before[:-1])
        for entry in order:
            log.merge([entry])
        assert Ledger(log).score() == Score(heroes=6, villains=2)


def test_the_desk_the_conflicts_the_race_and_the_export_give_each_card_its_own_team(booth, cards, tmp_path):
    other = joined(booth, "Desk 2", YEAR)
    counted = visit(booth, HEROES, cards[0], cards[12])
    visit(other, HEROES, cards[12])
    exchange(booth, other)
    assert not any(lookup.outlook(booth).at_stake.values())
    corrections.move(booth, counted, VILLAINS, only=[cards[12].code])
    assert [judge(booth.ledger, cards[n].code).visit.team for n in (0, 12)] == [HEROES, VILLAINS]
    assert lookup.outlook(booth).at_stake == {HEROES: 0, VILLAINS: 5}
    race = running_result(booth.log).race
    assert (race.heroes[-1], race.villains[-1]) == (1, 5)
    export(booth, tmp_path / "out.xlsx")
    book = load_workbook(tmp_path / "out.xlsx")

    def columns(sheet, *names):
        heading, *rows = book[sheet].values
        return sorted(tuple(row[heading.index(name)] for name in names) for row in rows)

    assert columns("Cards", "team", "points") == [("heroes", 1), ("villains", 5)]
    assert columns("Visits", "team", "points") == [("heroes", 0), ("heroes", 1), ("villains", 5)]
    assert columns("Conflicts", "team", "other_team") == [("villains", "heroes")]
