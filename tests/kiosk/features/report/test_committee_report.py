from datetime import datetime, timedelta

import pytest
from openpyxl import load_workbook

from engine import codes
from engine.card_sets import card_set
from engine.cards import Team
from engine.errors import BoothError
from engine.store.queries.handouts import HandOuts
from engine.tally.entries import DuelResult, Visit
from kiosk.core import corrections, lookup
from kiosk.features.cards.importing import import_cards
from kiosk.features.closing import closing
from kiosk.features.closing.exporting import export
from kiosk.features.passes.making import make_passes
from kiosk.features.report.next_year import plan_next_year
from kiosk.features.report.paper import print_report
from kiosk.features.report.summary import summarise
from kiosk.features.report.words import figures
from kiosk.features.tv import tv_score
from kiosk.printing.sheets import Paper
from tests.support.card_lists import read_card_list
from tests.support.card_screens import give_path
from tests.support.handouts import give
from tests.support.laptops import exchange, extra, joined, visit
from tests.support.lead import counted_elsewhere
from tests.support.printing import page_count, stock, words_in

HEROES, VILLAINS = Team
FRIDAY = datetime(2025, 8, 1, 10)


@pytest.fixture
def booth(empty_booth):
    """Twenty sheets, on which every card is worth 37."""
    stock(empty_booth, ("Ant", 180, 37), label="Main run")
    return empty_booth


def cards_at(booth, place):
    return [booth.require_card(code) for code in HandOuts(booth.log).codes_at(lookup.find_place(booth, place))]


def report_text(booth, out, paper=Paper.A4):
    print_report(booth, out, paper)
    return " ".join(words_in(out, page) for page in range(page_count(out)))


def summary_rows(booth, out):
    export(booth, out)
    return [[cell for cell in row if cell is not None] for row in load_workbook(out).worksheets[0].values]


def test_places_rank_by_their_share_and_a_lost_envelope_is_not_compared(booth):
    for place, sheets, back in (("Panel", "1-4", 9), ("Shop", "5-8", 27), ("Lost", "9-12", 2)):
        give(booth, place, sheets)
        visit(booth, HEROES, *cards_at(booth, place)[:back])
    corrections.void(booth, [card.code for card in cards_at(booth, "Lost")])
    stock(booth, ("Promo", 9), label="Registration")
    corrections.void(booth, stock(booth, ("Misprint", 9)))
    summary = summarise(booth)
    assert [(place.name, place.outcome.back, place.comparable) for place in summary.places] == [
        ("Shop", 27, True),
        ("Panel", 9, True),
        ("Registration", 0, True),
        ("Lost", 2, False),
    ]
    assert (summary.place_average, summary.unplaced.cards) == (36 / 81, 72)
    assert figures(summary)[0].detail == "20% of 189 printed"
    plan = plan_next_year(summary)
    assert plan.cards == [54, 27, 9, 36]
    assert [advice.headline for advice in plan.advice[:3]] == [
        "Print about 130 cards, on 15 sheets.",
        "Give a larger share to Shop.",
        "Give a smaller share to Panel.",
    ]


@pytest.mark.parametrize(
    ("back", "advice"), [(19, "too early"), (20, "140 cards"), (72, "180 cards"), (120, "230 cards")]
)
def test_next_years_run_follows_the_share_that_came_back(booth, back, advice):
    visit(booth, HEROES, *[card for card, _ in booth.ledger.cards()][:back])
    assert advice in plan_next_year(summarise(booth)).advice[0].headline


def test_rarities_that_were_typed_and_those_that_follow_the_points_are_written_alike(empty_booth, tmp_path):
    rows = "A,hero,rock,1,common\nB,hero,rock,2,\nC,hero,rock,25,mythic\n"
    (path := tmp_path / "list.csv").write_text(f"name,team,symbol,points,rarity\n{rows}")
    import_cards(empty_booth, read_card_list(path, card_set("heroes")))
    assert [group.name for group in summarise(empty_booth).rarities] == ["Common", "Uncommon", "Mythic"]


def test_the_busiest_hours_leave_out_undone_visits_and_a_wrong_clock(booth):
    cards = (card for card, _ in booth.ledger.cards())
    for hours in (0, 1.1, 1.5, 25, -90_000):
        counted_elsewhere(booth, HEROES, next(cards), at=(FRIDAY + timedelta(hours=hours)).timestamp())
    corrections.undo(booth, counted_elsewhere(booth, HEROES, next(cards), at=FRIDAY.timestamp()))
    summary = summarise(booth)
    assert [(f"{hour:%a %H}", visits) for hour, visits in summary.busiest] == [
        ("Fri 11", 2),
        ("Fri 10", 1),
        ("Sat 11", 1),
    ]
    assert summary.visits == 5


@pytest.mark.parametrize("hide", ["bar", "frozen", "sealed"])
def test_nothing_of_the_score_shows_while_it_is_hidden(booth, tmp_path, hide):
    (player,) = make_passes(booth, VILLAINS, 1)
    cards = [card for card, _ in booth.ledger.cards()]
    booth.record(Visit(team=VILLAINS, codes=tuple(card.code for card in cards[:21]), player=player.code))
    extra(booth, HEROES, 4321)
    secrets = ("777", "4,321", "4321", "3,544", "Heroes lead", "Heroes win", player.name)
    if hide == "sealed":
        closing.seal(booth)
    else:
        tv_score.show(booth, tv_score.TvMode(hide))
    shown = report_text(booth, tmp_path / "out.pdf") + str(summary_rows(booth, tmp_path / "out.xlsx"))
    assert shown.count("The score is hidden") == 2 and "12% of 180" in shown
    assert [secret for secret in secrets if secret in shown] == []
    closing.seal(booth)
    closing.reveal(booth)
    text = report_text(booth, tmp_path / "out.pdf")
    assert "Heroes win by 3,544 points" in text and f"{player.name} 777 points" in text


def test_a_sealed_report_leaves_out_late_counts_and_keeps_later_hand_outs(booth):
    other = joined(booth, "Desk 2")
    first, second, *_ = (card for card, _ in booth.ledger.cards_of(booth.ledger.batches()[0].id))
    lost = visit(booth, HEROES, first)
    visit(other, VILLAINS, second)
    closing.seal(booth)
    closing.reveal(booth)
    other.log.merge(entry for entry in booth.log.entries() if entry.id != lost)
    with pytest.raises(BoothError, match="Sync"):
        summarise(other)
    exchange(booth, other)
    give(booth, "Panel", "1")
    summary = summarise(booth)
    assert (summary.result.score.villains, summary.late, summary.visits) == (0, 1, 1)
    assert [(place.name, place.outcome.back) for place in summary.places] == [("Panel", 1)]


def test_a_places_name_stays_text_and_gives_no_code_away(booth, tmp_path):
    live = next(booth.ledger.cards())[0].code
    give(booth, "=1+1 #panic() *a*", "1")
    give(booth, f"Box {codes.grouped(live)}", "2")
    text, rows = report_text(booth, tmp_path / "out.pdf"), summary_rows(booth, tmp_path / "out.xlsx")
    assert "=1+1 #panic() *a*" in text and "Box (withheld)" in text
    assert ["=1+1 #panic() *a*", 9, 0, 0, 0] in rows and ["Box (withheld)", 9, 0, 0, 0] in rows
    assert all(cell.data_type != "f" for row in load_workbook(tmp_path / "out.xlsx")["Summary"] for cell in row)


def test_an_event_with_nothing_in_it_takes_one_page(empty_booth, tmp_path):
    assert "too early" in report_text(empty_booth, tmp_path / "out.pdf") and page_count(tmp_path / "out.pdf") == 1


def test_the_fullest_report_still_takes_two_pages_of_the_shorter_paper(empty_booth, tmp_path):
    booth, long = empty_booth, "Workshop on making armour from foam with a very long name " * 2
    rows = "".join(f"Card {n},hero,rock,{n + 1},108,Rarity {n} {long[:60]}\n" for n in range(10))
    (tmp_path / "list.csv").write_text(f"name,team,symbol,points,copies,rarity\n{rows}")
    import_cards(booth, read_card_list(tmp_path / "list.csv", card_set("heroes")))
    players = make_passes(booth, HEROES, 4)
    cards = [card for card, _ in booth.ledger.cards_of(booth.ledger.batches()[0].id)]
    with booth.log.writing():
        for n in range(59):
            give(booth, f"{n} {long[:110]}", f"{2 * n + 1}-{2 * n + 2}")
            at = FRIDAY + timedelta(hours=5 * n)
            counted_elsewhere(booth, list(Team)[n % 2], *cards[18 * n : 18 * n + 1 + n % 15], at=at.timestamp())
        for n, player in enumerate(players):
            booth.record(Visit(team=HEROES, codes=(cards[18 * n + 17].code,), player=player.code))
            booth.record(DuelResult(players=(player.code, players[n - 1].code), hands_won=(2, 1)))
    corrections.void(booth, [cards[-1].code])
    extra(booth, HEROES, 10**9)
    text = report_text(booth, tmp_path / "out.pdf", Paper.LETTER)
    assert page_count(tmp_path / "out.pdf") == 2
    assert "12 other places" in text and "3 other rarities" in text and "Make about 10 passes" in text
    assert sum(long[:110] in str(row[:1]) for row in summary_rows(booth, tmp_path / "out.xlsx")) == 59


async def test_the_screen_shows_the_main_points_and_saves_the_report(kiosk, booth, tmp_path):
    visit(booth, VILLAINS, *[card for card, _ in booth.ledger.cards()][:72])
    async with kiosk() as driver:
        await driver.open("Report")
        await driver.shows("Print about 180 cards")
        await driver.press("right", "f5")
        await give_path(driver, tmp_path / "out.pdf")
        await driver.shows("Saved out.pdf")
    assert "Villains lead by 2,664 points" in words_in(tmp_path / "out.pdf")
