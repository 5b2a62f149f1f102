"""Card lists past the stated limits. benchmarks/card_lists.py times the same files."""

import pytest

from engine.card_sets import card_set
from engine.catalog.rows import RowReader
from engine.errors import BoothError
from harness.oversized_lists import REFUSED, ods, ods_row
from tests.support.card_lists import read_card_list

HEROES = card_set("heroes")


@pytest.mark.parametrize("name", REFUSED)
def test_a_list_past_a_limit_is_refused_before_any_row_is_checked(tmp_path, monkeypatch, name):
    write, limit = REFUSED[name]
    write(tmp_path / "list")
    monkeypatch.delattr(RowReader, "read")
    with pytest.raises(BoothError, match=f"limit of {limit}"):
        read_card_list(tmp_path / "list", HEROES)


def test_the_refusal_is_exit_1_and_changes_nothing(shell, empty_booth, tmp_path):
    REFUSED["xlsx, one far-off cell"][0](tmp_path / "list.xlsx")
    refusal = shell.run("cards", "import", tmp_path / "list.xlsx", exits=1).stderr
    assert "row 1,048,576 and column 16,384" in refusal and empty_booth.log.length() == 1


def test_a_list_at_the_limit_of_cards_is_read(tmp_path):
    (tmp_path / "list").write_text(
        "name,team,symbol,points,copies\nA,hero,rock,1,999999\nB,hero,rock,1,\nC,hero,rock,1,0"
    )
    assert read_card_list(tmp_path / "list", HEROES).cards == 1_000_000


def test_the_empty_rows_and_columns_that_pad_an_ods_are_no_cards(tmp_path):
    padding = '<table:table-cell table:style-name="a" table:number-columns-repeated="1000000"/>'
    empty = f'<table:table-row table:number-rows-repeated="1048570">{padding}</table:table-row>'
    ods(tmp_path / "list", ods_row(["A", "hero", "rock", "1"], down=3, after=padding) + empty)
    assert read_card_list(tmp_path / "list", HEROES).cards == 3
