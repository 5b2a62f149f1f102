import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from engine.cards import Team
from engine.errors import BoothError
from kiosk.core import corrections
from kiosk.features.handouts.place_list import Wish, read_place_list
from kiosk.features.handouts.sharing import plan_sharing, share_out
from tests.support.handouts import give, placed
from tests.support.laptops import visit


def share(booth, agreed=None, **amounts):
    return share_out(booth, booth.ledger.batches()[0], [Wish(*each) for each in amounts.items()], agreed)


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "places.csv").write_bytes(text.encode(encoding))
    return read_place_list(tmp_path / "places.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("place,cards\nCafé,18\nShop,9\n", "utf-8"),
        ("Friday's envelopes\r\n\r\nWho;Where;Number of cards\r\nAl; Café ;18\r\n;Shop;9\r\n;Total;27", "utf-8-sig"),
        ("Sheets\tPlace\r\n2\tCafé\r\n\t\r\n1.0\tShop\r\n", "utf-16"),
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == [Wish("Café", 18), Wish("Shop", 9)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Shop,9\nPanel,9", "needs the columns place and cards"),
        ("place,cards,sheets\nShop,9,2", "could both be the amount"),
        ("place,cards\nShop,9\nshop,18", "Row 3: 'shop' is in row 2 too"),
        ("place,cards\nShop,lots\nPanel,\n,9", "Row 2: 'lots'.*\nRow 3: 'Panel' has no amount.*\nRow 4: .*no place"),
        ("place,cards\nShop,1,000", "Row 2 has more cells"),
        ("place,cards\n", "no places"),
        pytest.param("place,cards\n" + "".join(f"{n},1\n" for n in range(2001)), "limit of 2,000", id="too many"),
    ],
)
def test_a_list_that_is_in_doubt_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(BoothError, match=cause):
        read(tmp_path, text)


def test_a_workbook_may_have_titles_and_notes_but_no_amount_for_two_places(tmp_path):
    book = Workbook()
    for row in (["Place", "Cards"], ["Panels"], ["Cosplay", 18], ["Anime", 9]):
        book.active.append(row)
    book.active.merge_cells("A2:B2")
    book.create_sheet("Notes").append(["Ask", "Sam"])
    book.save(path := tmp_path / "places.xlsx")
    assert read_place_list(path) == [Wish("Cosplay", 18), Wish("Anime", 9)]
    book.active.merge_cells("B3:B4")
    book.save(path)
    with pytest.raises(BoothError, match=r"Row 4: .*merged"):
        read_place_list(path)


def test_amounts_round_up_and_skip_sheets_that_are_placed_void_or_in_use(booth, sheets):
    give(booth, "Booth", "1")
    corrections.void(booth, [card.code for card in sheets[2]])
    visit(booth, Team.HEROES, sheets[4][0])
    assert share(booth, Panel=10, Nobody=0, Shop=9).sheets_left == 4
    assert placed(booth) == {"Booth": "1", "Panel": "3, 5", "Shop": "6"}


def test_a_list_that_is_run_again_gives_only_what_is_lacking_or_lost(booth, sheets):
    share(booth, Panel=18, Shop=9)
    assert share(booth, Panel=18, Shop=9).sheets == 0
    corrections.void(booth, [card.code for card in sheets[3]])
    share(booth, Panel=27, Shop=9)
    assert placed(booth) == {"Panel": "1 to 2, 4", "Shop": "3, 5"}


def test_any_list_that_the_cards_cover_is_met_to_within_a_sheet(booth):
    @given(st.lists(st.integers(9, 45), min_size=1, max_size=8).filter(lambda amounts: sum(amounts) <= 90))
    def holds(amounts):
        plan = plan_sharing(booth, booth.ledger.batches()[0], [Wish(str(n), a) for n, a in enumerate(amounts)])
        dealt = [sheet for portion in plan.portions for sheet in portion.sheets]
        assert len(set(dealt)) == len(dealt) == 10 - plan.sheets_left
        assert all(abs(9 * len(portion.sheets) - portion.wish.cards) < 9 for portion in plan.portions)

    holds()


def test_a_list_that_asks_too_much_or_has_gone_stale_changes_nothing(booth):
    with pytest.raises(BoothError, match=r"needs 91 more cards.* has 90 left"):
        share(booth, Panel=46, Shop=45)
    agreed = plan_sharing(booth, booth.ledger.batches()[0], [Wish("Panel", 9)])
    give(booth, "Booth", "1")
    with pytest.raises(BoothError, match="nothing was done"):
        share(booth, agreed, Panel=9)
    assert placed(booth) == {"Booth": "1"}
