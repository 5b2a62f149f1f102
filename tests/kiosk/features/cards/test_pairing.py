"""Which row is which design, through the real commands."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.card_sets import card_set
from engine.cards import Team
from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.updating import carry_out, plan_update
from tests.support.card_lists import read_card_list
from tests.support.laptops import visit

SIDEKICK, DRAGON, BEE = "Sidekick,hero,rock,1,5", "Golden Dragon,hero,rock,100,5", "Bee,villain,paper,2,6"


def henchmen(first, *points):
    return [f"Henchman {number},villain,rock,{each},5" for number, each in enumerate(points, first)]


def write(folder, rows):
    header = "name,team,symbol,points,copies" + (",ID" if rows[0].count(",") == 5 else "")
    (folder / "list.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    return folder / "list.csv"


@pytest.fixture
def revise(empty_booth, shell, tmp_path):
    """Imports a list, counts its first design's cards, and returns a function that updates it."""

    def revise(before):
        shell.run("cards", "import", write(tmp_path, before), "--label", "Hall")
        cards = [card for card, _ in empty_booth.ledger.cards()]
        visit(empty_booth, Team.HEROES, *(card for card in cards if card.design_id == cards[0].design_id))
        return lambda after, *options, exits=0: shell.run(
            "cards", "update", write(tmp_path, after), "--batch", "Hall", *options, exits=exits
        )

    return revise


@pytest.mark.parametrize(
    ("before", "after", "named"),
    [
        ([SIDEKICK, BEE], [DRAGON, BEE], ["Sidekick", "row 2, Golden Dragon"]),
        ([SIDEKICK, BEE], ["Sidekicks,hero,rock,100,5", BEE], ["Sidekick", "row 2, Sidekicks"]),
        ([SIDEKICK, BEE], [BEE, "Dog,villain,scissors,1,2"], ["Sidekick", "row 3, Dog"]),
        (henchmen(1, 1, 100), henchmen(0, 1, 100), ["of Henchman 1", "of Henchman 2", "row 2, Henchman 0"]),
        (henchmen(1, 1, 100, 7), henchmen(0, 1, 100, 7), ["of Henchman 1", "of Henchman 2", "of Henchman 3"]),
        (henchmen(1, 1, 100), henchmen(0, 1, 100, 7), ["of Henchman 1", "of Henchman 2"]),
        (henchmen(1, 1, 100), henchmen(1, 100), ["of Henchman 1", "of Henchman 2"]),
        (["Goon,hero,rock,1,5", "Goon,hero,rock,5,5"], ["Goon,hero,rock,10,5", "Goon,hero,rock,2,5"], ["Goon #2"]),
        # The ids may be row numbers, or the rows may have been renamed.
        ([f"{SIDEKICK},1", f"{BEE},2"], ["Bee,villain,paper,20,6,1"], ["of Sidekick", "of Bee"]),
        ([f"{SIDEKICK},1"], [f"{DRAGON},1", "Sidekick,hero,rock,2,5,2"], ["of Sidekick", "row 3, Sidekick"]),
    ],
)
def test_a_script_is_refused_where_a_guess_would_decide(revise, empty_booth, before, after, named):
    update = revise(before)
    length = empty_booth.log.length()
    for options in ([], ["--json"], ["--dry-run"]):
        said = update(after, *options, exits=1).stderr
        assert all(each in said for each in named)
    assert empty_booth.log.length() == length
    same = next(line for line in said.splitlines() if "--same" in line).split(": --same ")[1]
    assert shlex.split(same)[0].startswith(before[0].split(",")[0])


@pytest.mark.parametrize(
    ("before", "after", "options", "score", "void"),
    [
        ([SIDEKICK, BEE], [DRAGON, BEE], ["--same", "sidekick=Golden Dragon"], 500, 0),
        ([BEE, SIDEKICK], [DRAGON, BEE], ["--replaced", "Sidekick"], 12, 5),
        ([SIDEKICK, BEE], [DRAGON, BEE], ["--replaced", "Sidekick"], 5, 0),
        (["A=B,hero,rock,1,5", BEE], [DRAGON, BEE], ["--same", "A:B=Golden Dragon"], 500, 0),
        (henchmen(1, 1, 100), henchmen(0, 1, 100), ["--same", "Henchman 1=Henchman 0"], 5, 0),
        (henchmen(1, 1, 100), henchmen(0, 1, 100), ["--same", "Henchman 1=Henchman 1", "--replaced", "Henchman 2"],
         500, 5),
        # These need no answer.
        ([SIDEKICK, BEE], [BEE, "Pal,hero,rock,1,7"], [], 5, 0),
        ([SIDEKICK, BEE], ["Sidekick,villain,paper,3,5", BEE, DRAGON], [], 15, 0),
        (henchmen(1, 1, 2, 4), henchmen(1, 2, 4, 8), [], 10, 0),
        ([f"{SIDEKICK},a", f"{BEE},b"], [f"{BEE},b", f"{DRAGON},A"], [], 500, 0),
        ([f"{SIDEKICK},007", f"{BEE},8"], [f"{DRAGON},7", f"{BEE},8"], [], 500, 0),
        ([f"{SIDEKICK},a", f"{BEE},b"], [f"{DRAGON},c", f"{BEE},b"], [], 5, 0),
        ([f"{SIDEKICK},a", f"{BEE},b"], ["Sidekick,hero,rock,100,5,c", f"{BEE},b"], [], 5, 0),
        (["H1,hero,rock,1,5,a", "H2,hero,rock,100,5,b"], ["H0,hero,rock,1,5,a", "H1,hero,rock,100,5,b"], [], 5, 0),
        # Ids that only number the rows, that several rows share, or that stand by empty rows.
        ([f"{SIDEKICK},1", f"{BEE},2"], [f"{DRAGON},1", f"{SIDEKICK},2", f"{BEE},3"], [], 5, 0),
        ([f"{SIDEKICK},1", f"{BEE},2"], ["Bee,villain,paper,2,9,1", "Sidekick,hero,rock,1,9,2"], [], 5, 0),
        ([f"{SIDEKICK},1", f"{BEE},2"], ["Bee,villain,paper,20,6,1"], ["--same", "Bee=Bee"], 5, 0),
        ([f"{SIDEKICK},x", f"{BEE},x"], [f"{BEE},x", "Sidekick,hero,rock,2,5,x", ",,,,,y"], [], 10, 0),
    ],
)  # fmt: skip
def test_an_answer_an_id_or_a_sure_name_decides(revise, empty_booth, before, after, options, score, void):
    update = revise(before)
    update(after, *options)
    assert (empty_booth.score().heroes, sum(now.void for _, now in empty_booth.ledger.cards())) == (score, void)
    assert "Nothing to change" in update(after).stdout


def test_ids_can_be_added_later_and_outdate_no_sheet(revise, empty_booth):
    update = revise([SIDEKICK, BEE])
    said = update([f"{SIDEKICK},a", f"{BEE},b"]).stdout
    assert "New ids" in said and "reprint" not in said
    update([f"{DRAGON},a", f"{BEE},b"])
    assert empty_booth.score().heroes == 500


@pytest.mark.parametrize(
    "options",
    [
        ["--same", "Sidekik=Golden Dragon"],
        ["--same", "Sidekick=Dragon"],
        ["--same", "Sidekick=Bee", "--same", "Bee=Bee"],
    ],
)
def test_an_answer_that_does_not_fit_is_refused(revise, options):
    assert "does not fit" in revise([SIDEKICK, BEE])([DRAGON, BEE], *options, exits=1).stderr


rows = st.tuples(st.sampled_from("ABCDE"), st.sampled_from(["rock", "paper"]), st.integers(1, 3), st.integers(1, 2))


@settings(max_examples=60)
@given(st.lists(rows, min_size=1, max_size=4), st.lists(rows, min_size=1, max_size=4))
def test_unasked_a_card_changes_value_only_under_its_own_name(tmp_path_factory, before, after):
    folder = tmp_path_factory.mktemp("pairing")

    def read(rows):
        lines = [f"{name},hero,{symbol},{points},{copies}" for name, symbol, points, copies in rows]
        return read_card_list(write(folder, lines), card_set("heroes"), None)

    with Booth.found(folder / "event", Laptop.this("Desk"), "Con") as booth:
        batch = import_cards(booth, read(before))
        printed = [card for card, _ in booth.ledger.cards()]
        planned = plan_update(booth, read(after), batch)
        if planned.doubts:
            with pytest.raises(BoothError, match="not certain"):
                carry_out(booth, planned)
            return
        carry_out(booth, planned)
        for card in printed:
            now = booth.ledger.card(card.code).design
            assert now.points == card.design.points or now.name == card.design.name
