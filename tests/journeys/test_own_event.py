"""Another convention's game by command alone: its own teams, from a list through hand-outs and counts to the report."""

import re

from openpyxl import load_workbook

from tests.support.pictures import render
from tests.support.printing import codes_on, page_count, words_in
from tests.support.shell import Shell

CARDS = """name,team,symbol,points,copies,rarity
Deckhand,Pirate,rock,1,36,Common
Lookout,ninjas,paper,1,27,Common
Captain,Pirates,scissors,10,9,Rare
"""
PLACES = "Place;Cards\nSword Panel;27\nCafé Zoë;18\nSwap Meet;10\n"


def text_of(pdf):
    return " ".join(words_in(pdf, page) for page in range(page_count(pdf)))


def test_a_renamed_event_goes_from_a_list_through_hand_outs_and_counts_to_its_report(tmp_path):
    office, desk = (Shell(tmp_path / name, tmp_path / f"{name}-home") for name in ("office", "desk"))
    printed, envelopes, report, stick = (tmp_path / name for name in ("cards.pdf", "labels.pdf", "report.pdf", "stick"))
    (tmp_path / "cards.csv").write_text(CARDS)
    (tmp_path / "places.csv").write_text(PLACES, encoding="utf-8-sig")
    office.run("init", "Harbour Con")
    office.run("teams", "--heroes", "Pirates", "--villains", "Ninjas")
    office.run("cards", "import", tmp_path / "cards.csv", "--label", "Main run")
    office.run("cards", "print", printed)
    worth = {card["code"]: card["points"] for card in office.json("cards", "list")}
    on_sheet = {number: sorted(codes_on(render(printed, number - 1), 6)) for number in (1, 2, 4, 6, 8)}

    office.run("handouts", "share", tmp_path / "places.csv")
    office.run("handouts", "add", "Registration", on_sheet[8][4])
    office.run("handouts", "print", envelopes)
    assert "Café Zoë Sheets 4 to 5 18 cards" in text_of(envelopes)

    office.run("sync", stick)
    desk.run("sync", stick)
    desk.run("void", "--place", "swap meet", "--reason", "Envelope lost")
    pirates, ninjas = on_sheet[1] + on_sheet[2], on_sheet[4][:3]
    desk.run("count", "--team", "pirate", *pirates)
    verdicts = [card["verdict"] for card in desk.json("count", "--team", "Ninjas", *ninjas, on_sheet[6][0])["cards"]]
    assert verdicts == ["counted"] * 3 + ["void"]
    desk.run("close")
    desk.run("sync", stick)
    office.run("sync", stick)
    won, lost = (sum(worth[code] for code in codes) for codes in (pirates, ninjas))
    assert [[row[key] for key in ("place", "cards", "counted", "points")] for row in office.json("handouts")] == [
        ["Sword Panel", 27, 18, won],
        ["Café Zoë", 18, 3, lost],
        ["Swap Meet", 18, 0, 0],
        ["Registration", 9, 0, 0],
    ]

    office.run("seal")
    office.run("report", report)
    assert "The score is hidden" in text_of(report) and "Pirates" not in text_of(report)
    office.run("reveal")
    assert office.json("report", report) == {"file": str(report)}
    text = text_of(report)
    for part in (f"Pirates win by {won - lost} points", "Sword Panel 67% 18 of 27", "Café Zoë 17% 3 of 18", "Rare"):
        assert part in text
    assert "Give a larger share to Sword Panel" in text and page_count(report) <= 2

    office.run("export", tmp_path / "out.xlsx")
    rows = [
        [cell for cell in row if cell is not None] for row in load_workbook(tmp_path / "out.xlsx").worksheets[0].values
    ]
    assert ["Pirates", won] in rows and ["Sword Panel", 27, 0, 18] in [row[:4] for row in rows]
    for shown in (text, text_of(envelopes), str(rows)):
        assert not re.search("hero|villain", shown, re.IGNORECASE)
        assert not any(code in shown.replace(" ", "") for code in worth)
