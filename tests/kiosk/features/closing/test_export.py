import csv
import errno
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from engine import codes
from engine.card_sets import card_set
from engine.cards import Team
from engine.errors import BoothError
from engine.tally.entries import Award, DuelResult, PassVoid, Undo, Visit
from kiosk.core import corrections
from kiosk.features.cards.importing import import_cards
from kiosk.features.closing import closing
from kiosk.features.closing.exporting import export
from tests.support.card_lists import read_card_list
from tests.support.laptops import exchange, extra, joined, visit

HEROES, VILLAINS = Team
NAMES = ["=1+1", "+SUM(A1)", "-2", "@cmd", "<r><t>x</t></r>", "<r>", "007", 'Zoë, "the" 勇者', "{=A1}", "mailto:a"]


def workbook(booth, path):
    export(booth, path)
    book = CalamineWorkbook.from_path(path)
    tables = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    return {name: [dict(zip(header, row, strict=True)) for row in rows] for name, (header, *rows) in tables.items()}


def csv_rows(booth, path):
    export(booth, path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def own_cards(booth, folder, names, label=""):
    with (folder / "list.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[name, "hero", "rock", 1, f"00{n}7"] for n, name in enumerate(names)]
        csv.writer(file).writerows([["name", "team", "symbol", "points", "code"], *rows])
    batch = import_cards(booth, read_card_list(folder / "list.csv", card_set("heroes"), None), label=label)
    return [card for card, _ in booth.ledger.cards_of(batch)]


def test_names_stations_labels_and_reasons_stay_text(empty_booth, tmp_path):
    cards = own_cards(empty_booth, tmp_path, NAMES, label="=Hall")
    desk = joined(empty_booth, "=Desk")
    visit(desk, HEROES, *cards)
    extra(desk, HEROES, 1, reason="=Reason")
    rows = csv_rows(desk, tmp_path / "out.csv")
    assert [row["name"] for row in rows] == [f"'{name}" for name in NAMES[:4]] + NAMES[4:]
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfcode,name")
    assert (rows[0]["station"], rows[0]["batch_label"]) == ("'=Desk", "'=Hall")
    book = workbook(desk, tmp_path / "out.xlsx")
    assert [(row["code"], row["name"]) for row in book["Cards"]] == [(card.code, card.design.name) for card in cards]
    assert (book["Batches"][0]["label"], book["Bonus and by value"][0]["reason"]) == ("=Hall", "=Reason")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as parts:
        assert not any(b"<f>" in parts.read(name) or b"<f " in parts.read(name) for name in parts.namelist())


def test_every_sheet_adds_up_to_the_score(booth, cards, tmp_path):
    other = joined(booth, "Desk 2")
    visit(booth, HEROES, cards[0], cards[6], cards[12], cards[13])
    second = visit(other, VILLAINS, cards[0], cards[6], cards[1])
    exchange(booth, other)
    booth.record(Award(code=cards[6].code, visit=second))
    corrections.void(booth, [cards[13].code], strike=True)
    corrections.undo(booth, visit(booth, HEROES, cards[2]))
    extra(booth, HEROES, 100)
    extra(booth, VILLAINS, 40, "by_value")
    booth.record(Undo(visit=extra(booth, VILLAINS, 999)))
    book = workbook(booth, tmp_path / "out.xlsx")
    assert [list(row.values()) for row in book["Totals"]] == [["heroes", 6, 100, 0, 106], ["villains", 3, 0, 40, 43]]
    for team, scanned in ((HEROES, 6), (VILLAINS, 3)):
        points = {
            name: sum(row["points"] for row in book[name] if row["team"] == team)
            for name in ("Cards", "Visits", "Bonus and by value")
        }
        assert points["Cards"] == points["Visits"] == book["Batches"][0][team] == scanned
        assert scanned + points["Bonus and by value"] == booth.score().of(team)
    assert {(row["code"], row["state"], row["station"], row["other_station"]) for row in book["Conflicts"]} == {
        (cards[0].code, "open", "Desk 1", "Desk 2"),
        (cards[6].code, "awarded", "Desk 2", "Desk 1"),
    }


def test_no_sheet_holds_a_code_that_could_still_be_counted(booth, cards, tmp_path):
    (own,) = own_cards(booth, tmp_path, ["Promo"])
    other = joined(booth, "Desk 2")
    corrections.undo(booth, visit(booth, HEROES, cards[0]))
    corrections.flag(booth, [cards[1].code])
    twice = [visit(laptop, HEROES, cards[2]) for laptop in (booth, other)]
    visit(booth, VILLAINS, cards[12])
    extra(booth, HEROES, 1, reason=f"Torn cards {codes.grouped(cards[3].code).lower()},{cards[4].code} ({own.code}).")
    exchange(booth, other)
    closing.seal(booth, anyway=True)
    for each in twice:
        corrections.undo(booth, each)
    book = workbook(booth, tmp_path / "out.xlsx")
    everything = f"{book}{csv_rows(booth, tmp_path / 'out.csv')}"
    printed = [card.code for card, _ in booth.ledger.cards() if not card.own_code]
    assert [code for code in printed if code in everything] == [cards[12].code]
    assert book["Bonus and by value"][0]["reason"] == "Torn cards (withheld),(withheld) ((withheld))."
    assert [row["code"] for row in book["Conflicts"]] == ["(withheld)"]


def test_corrections_are_listed_by_the_cards_names_and_with_no_live_code(booth, cards, tmp_path):
    (tmp_path / "own.csv").write_text("name,team,symbol,points,code\nNo. 7 b,hero,rock,1,No. 7 b")
    import_cards(booth, read_card_list(tmp_path / "own.csv", card_set("heroes"), None))
    elsewhere = codes.new_code()
    moved = visit(booth, HEROES, cards[0])
    corrections.move(booth, moved, VILLAINS, f"Had no. 7 B, and {codes.grouped(elsewhere)}")
    corrections.flag(booth, [cards[1].code, "No. 7 b"])
    corrections.void(booth, [cards[2].code])
    closing.seal(booth)
    corrections.restore(booth, [cards[2].code], f"Found {cards[2].code}")
    book = workbook(booth, tmp_path / "out.xlsx")
    assert [(row["station"], row["what"], row["reason"], row["late"]) for row in book["Corrections"]] == [
        ("Desk 1", f"Moved {moved[:8]} to Villains", "Had (withheld), and (withheld)", "no"),
        ("Desk 1", f"Flagged as used, 2 cards ({cards[1].design.name}, (withheld))", "", "no"),
        ("Desk 1", f"Voided ({cards[2].design.name})", "", "no"),
        ("Desk 1", f"Restored ({cards[2].design.name})", "Found (withheld)", "yes"),
    ]
    assert [row["moved"] for row in book["Visits"]] == ["yes"]


def test_after_the_seal_late_entries_are_listed_apart(booth, cards, tmp_path):
    other = joined(booth, "Desk 2")
    late = visit(other, VILLAINS, cards[12])
    visit(booth, HEROES, cards[0])
    closing.seal(booth)
    exchange(booth, other)
    book = workbook(booth, tmp_path / "out.xlsx")
    assert [row["total"] for row in book["Totals"]] == [1, 0]
    assert [row["code"] for row in book["Cards"]] == [cards[0].code]
    assert [(row["station"], row["what"]) for row in book["Late"]] == [
        ("Desk 2", f"Counted for Villains in visit {late[:8]}, 1 card")
    ]


def test_a_laptop_that_lacks_sealed_entries_knows_the_totals_but_will_not_export(booth, cards, tmp_path):
    other = joined(booth, "Desk 2")
    lost = visit(booth, HEROES, cards[0])
    closing.seal(booth)
    other.log.merge(entry for entry in booth.log.entries() if entry.id != lost)
    assert other.score().heroes == 1
    with pytest.raises(BoothError, match="Sync"):
        export(other, tmp_path / "out.csv")


def test_a_full_disk_leaves_the_earlier_export_whole(booth, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder := tmp_path / "stick").mkdir()
    export(booth, out := folder / "out.xlsx")
    before = out.read_bytes()
    monkeypatch.setattr(zipfile.ZipFile, "write", full)
    with pytest.raises(OSError, match="No space"):
        export(booth, out)
    assert [path.read_bytes() for path in folder.iterdir()] == [before]


def test_the_ladder_is_exported_without_any_passes_code(booth, cards, passes, tmp_path):
    hero, villain = passes
    booth.record(Visit(team=HEROES, codes=(cards[12].code,), player=hero.code))
    booth.record(DuelResult(players=(hero.code, villain.code), hands_won=(2, 1)))
    booth.record(PassVoid(code=villain.code, reason=f"Swapped for {hero.code} from {codes.grouped(villain.code)}"))
    book = workbook(booth, tmp_path / "out.xlsx")
    assert book["Collectors"] == [{"place": 1, "name": hero.name, "team": "heroes", "points": 5}]
    assert [(row["name"], row["wins"]) for row in book["Duellists"]] == [(hero.name, 1)]
    assert villain.name in book["Corrections"][0]["what"]
    assert not any(each.code in str(book).replace(" ", "") for each in passes)
