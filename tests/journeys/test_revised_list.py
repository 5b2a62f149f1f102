"""An organiser's own workbook, through a proof, a revision and a reprint, to the count. All by the real commands."""

import numpy as np
import pypdfium2
import xlsxwriter
from PIL import Image

from tests.support.pictures import render
from tests.support.printing import codes_on, page_count, words_in

HEAD, FEET = (255, 0, 255), (0, 255, 255)


def save_workbook(path, rows):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("To do").write_row(0, 0, ["Order card stock", "Sam"])
        sheet = book.add_worksheet("Cards")
        sheet.merge_range(0, 0, 0, 7, "Our set, second draft")
        sheet.write_row(2, 0, ["Code", "Title", "Faction", "RPS", "Value", "Amount", "Flavor Text", "Image"])
        sheet.merge_range(3, 2, 4, 2, "Heroes")
        for number, row in enumerate(rows, 3):
            sheet.write_row(number, 0, row)
        old = book.add_worksheet("Last year")
        old.write_row(0, 0, ["name", "team", "symbol", "points"])
        old.write_row(1, 0, ["Old Timer", "hero", "rock", 1])
        old.hide()


def printed_codes(pdf):
    return {code for page in range(page_count(pdf)) for code in codes_on(render(pdf, page), 6)}


def test_a_card_printed_before_a_revision_counts_after_it(shell, empty_booth, tmp_path):
    portrait = Image.new("RGB", (300, 600), "grey")
    portrait.paste(HEAD, (100, 0, 200, 60))
    portrait.paste(FEET, (100, 540, 200, 600))
    portrait.save(tmp_path / "comet.png")
    comet = ["HV-001", "Captian Comet", "Heroes", "Rock", 5, 6, "12 HP\n2 ATK", "comet.png"]
    kid, dusk = ["HV-002", "Cobble Kid", None, "Paper", 1, 5], ["HV-003", "Doctor Dusk", "Villains", "Rock", 9, 3]
    save_workbook(workbook := tmp_path / "cards.xlsx", [comet, kid, dusk])
    made = shell.json("cards", "import", workbook, "--label", "Hall", "--column", "code=")
    assert (made["designs"], made["cards"]) == (3, 14)

    shell.run("cards", "print", proof := tmp_path / "proof.pdf", "--each-design")
    assert "Captian Comet" in words_in(proof) and not printed_codes(proof)
    with pypdfium2.PdfDocument(proof) as document:
        page = np.asarray(document[0].render(scale=2).to_pil().convert("RGB"), dtype=int)
    assert all((abs(page - colour).sum(axis=2) < 40).sum() > 50 for colour in (HEAD, FEET))
    shell.run("cards", "print", first := tmp_path / "first.pdf")
    names = {card["code"]: card["name"] for card in shell.json("cards", "list")}
    assert printed_codes(first) == set(names)
    comets, dusks = ([code for code in names if names[code] == name] for name in (comet[1], dusk[1]))
    shell.run("count", "--team", "heroes", comets[0])

    comet[1], comet[4], kid[5] = "Captain Comet", 8, 7
    save_workbook(workbook, [comet, kid, ["HV-004", "Lady Lull", "Villains", "Scissors", 2, 1]])
    update = ["cards", "update", workbook, "--batch", "Hall"]
    assert "What became of Doctor Dusk" in shell.run(*update, exits=1).stderr
    update += ["--same", "Captian Comet=Captain Comet", "--replaced", "Doctor Dusk"]
    foreseen = shell.json(*update, "--dry-run")
    assert shell.json("score")["heroes"] == 5
    done = shell.json(*update)
    assert done == foreseen | {"dry_run": False}
    assert [done[key] for key in ("changed", "added", "removed")] == [2, 1, 1]
    assert (done["before"]["heroes"], done["after"]["heroes"]) == (5, 8)

    sheets = ",".join(map(str, done["batches"][0]["reprint"] + done["batches"][0]["new_sheets"]))
    shell.run("cards", "print", second := tmp_path / "second.pdf", "--batch", "Hall", "--sheets", sheets)
    reprinted = printed_codes(second)
    assert set(comets[1:]) <= reprinted and not reprinted & set(dusks) and len(reprinted - set(names)) == 3
    assert "Captain Comet" in words_in(second)

    visit = shell.json("count", "--team", "villains", comets[1], dusks[0])
    assert [card["verdict"] for card in visit["cards"]] == ["counted", "void"]
    assert shell.json("score") == {"heroes": 8, "villains": 8, "conflicts": 0}
