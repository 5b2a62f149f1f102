import csv
import io
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from engine.card_sets import card_set
from engine.errors import BoothError
from engine.words import clean_line
from tests.support.card_lists import read_card_list
from tests.support.shell import INPUTS

HEROES = card_set("heroes")
COLUMNS = ["name", "team", "symbol", "points", "copies"]
SAMPLES = [path.read_bytes() for path in sorted((INPUTS / "card-lists").rglob("*.*"))]

names = st.text("ab Zé彗א,;|\t\n\"'=#[/]", min_size=1, max_size=20).filter(clean_line)
teams, symbols = st.sampled_from(["heroes", "villains"]), st.sampled_from(["rock", "paper", "scissors"])
designs = st.tuples(names, teams, symbols, st.integers(0, 1_000_000), st.integers(1, 1000))


@given(
    rows=st.lists(designs, min_size=1, max_size=6),
    order=st.permutations(range(5)),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    above=st.sampled_from([[], [[]], [["Our cards"], [""] * 5]]),
)
def test_any_list_reads_back_however_it_is_saved(tmp_path, rows, order, separator, ending, encoding, case, above):
    text = io.StringIO()
    lines = [[*map(case, COLUMNS)], *([name, case(team), case(symbol), *rest] for name, team, symbol, *rest in rows)]
    writer = csv.writer(text, delimiter=separator, lineterminator=ending)
    writer.writerows(above + [[line[place] for place in order] for line in lines])
    (tmp_path / "list").write_bytes(text.getvalue().encode(encoding))
    read = read_card_list(tmp_path / "list", HEROES).rows
    assert [(r.design.name, r.design.team, r.design.symbol, r.design.points, r.copies) for r in read] == [
        (clean_line(name), *rest) for name, *rest in rows
    ]


@given(sample=st.sampled_from(SAMPLES), at=st.floats(0, 1), lost=st.integers(0, 40), noise=st.binary(max_size=8))
def test_a_damaged_file_gives_sound_cards_or_a_refusal_and_never_a_crash(tmp_path, sample, at, lost, noise):
    start = int(at * len(sample))
    (tmp_path / "list").write_bytes(sample[:start] + noise + sample[start + lost :])
    with suppress(BoothError):
        for row in read_card_list(tmp_path / "list", HEROES).rows:
            assert row.design.name == clean_line(row.design.name) != ""
            assert HEROES.designs.validate_json(row.design.model_dump_json()) == row.design
