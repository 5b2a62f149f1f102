from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import NewerFormat
from engine.games.bots import Results, seeded
from engine.games.tf2.board import Board, Mode, squares_of
from engine.games.tf2.map_text import BadMap, built_in_maps, parse_map, write_map
from engine.games.tf2.study import Tf2Study
from tests.support.shell import ROOT
from tests.support.tf2 import COPIES, map_text

boards = st.sampled_from(built_in_maps())


def test_each_mode_has_at_least_two_maps():
    assert min(Counter(board.mode for board in built_in_maps())[mode] for mode in Mode) >= 2


@pytest.mark.parametrize(
    ("mode", "old", "new", "line", "reason"),
    [
        ("arena", "\nR........B", "", 2, "too small: 10 x 5"),
        ("arena", "R...~....B", "R...~...B", 6, "has 9 squares, and the others have 10"),
        ("arena", "R...~....B", "R...~........B", 6, "too large"),
        ("arena", "~", "?", 6, "'?' is not a sign"),
        ("arena", "~", "I", 6, "not a sign of Arena"),
        ("arena", "arena", "race", 1, "one of: arena"),
        ("arena", "mode", "mood", 1, "'mood' is not one of"),
        ("arena", "R...~", "....~", 2, "RED's base needs 9"),
        ("payload", "B", ".", 2, "BLU has no base"),
        ("payload", "R==C", "R.=C", 3, "ends at C2"),
        ("payload", "R==C", "R=.C", 3, "forks or breaks at D2"),
        ("payload", "C", "=", 2, "one C"),
        ("intelligence", "RI.", "R.I", 3, "C2 must be beside"),
        ("intelligence", "IB", ".B", 2, "BLU needs one I"),
        ("intelligence", "R........B\nRI......IB\nR.", "R#.......B\nRI#.....IB\nR#", 3, "BLU cannot reach.*B2"),
        ("control-point", "3", "4", 3, "1, 2, 3"),
        ("control-point", "R...#", "R.1.#", 5, "point 1 is in two parts"),
        ("control-point", "R...~....B\nR........B", "R...~#...B\nR...#.#..B", 7, "cannot walk between F6"),
    ],
)
def test_a_bad_map_is_refused_with_its_line_and_reason(mode, old, new, line, reason):
    with pytest.raises(BadMap, match=f"^Line {line}: .*{reason}"):
        parse_map(map_text(mode).replace(old, new))


def test_a_newer_map_is_refused():
    with pytest.raises(NewerFormat):
        parse_map("format: 2\n" + map_text("arena"))


@given(
    boards, st.sampled_from(["\n", "\r\n", "\r", " \t\n\n", "\n; a note\n"]), st.sampled_from(["", " "]), st.booleans()
)
def test_a_map_reads_the_same_however_it_is_typed(board, ending, gap, lower):
    rows = [gap.join(row.lower() if lower else row) for row in board.rows]
    assert parse_map(ending.join([f"\ufeffNAME : {board.name}", f"Mode:{board.mode.label}", *rows])) == board


@given(boards, st.lists(st.tuples(st.integers(30, 150), st.sampled_from([*".#~RBIC=123\n:é", ""])), max_size=3))
def test_a_damaged_map_is_refused_at_one_of_its_lines_or_can_be_played_out(board, damage):
    signs = list(write_map(board))
    for at, sign in damage:
        signs[at % len(signs)] = sign
    try:
        parsed = parse_map(text := "".join(signs))
    except BadMap as refusal:
        assert 1 <= refusal.line <= len(text.splitlines())
    else:
        assert parse_map(write_map(parsed)) == parsed
        assert Results().play(Tf2Study(COPIES, parsed.mode, boards=[parsed]), seeded(1)).state.outcome


@given(st.text())
def test_any_text_is_refused_in_words(text):
    with pytest.raises(BadMap, match=r"^Line \d+: "):
        parse_map(text)


def test_line_of_sight_is_the_same_both_ways():
    for board in built_in_maps()[::2]:
        assert all(board.in_sight(a, b) == board.in_sight(b, a) for a, b in combinations(squares_of(board.ground), 2))


def test_sight_grazes_one_corner_but_does_not_slip_between_two():
    def sees(*rows):
        board = Board("", Mode.ARENA, rows)
        return board.in_sight(0, board.square(1, 1))

    assert sees(".#", "..") and not sees(".#", "#.")


def test_the_manuals_example_is_a_sound_map():
    manual = (ROOT / "docs" / "games" / "tf2-cards.md").read_text(encoding="utf-8")
    assert parse_map(manual.split("```text")[1].split("```")[0]).name == "Back Yard"
