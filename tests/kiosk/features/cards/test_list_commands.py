"""`cards import` and `cards update`, from a script and from a terminal."""

import sys

import openpyxl
import pytest

from tests.support.shell import INPUTS

TRAPS = INPUTS / "card-lists" / "traps"
HEADER = "name,team,symbol,points,copies\n"


def test_columns_and_the_encoding_are_named_by_options(shell, empty_booth):
    assert "--column symbol=Suit" in shell.run("cards", "import", TRAPS / "other-names.csv", exits=1).stderr
    assert shell.json("cards", "import", TRAPS / "other-names.csv", "--column", "symbol=Suit")["cards"] == 20
    shell.run("cards", "import", TRAPS / "windows-1252.csv", "--encoding", "cp1252")
    assert [card.design.name for card, _ in empty_booth.ledger.cards()][-1] == "Señor Çà"
    shell.run("cards", "import", TRAPS / "other-names.csv", "--column", "Suit", exits=2)


def test_a_scripts_catalogue_numbers_are_imported_and_never_printed(shell, empty_booth, tmp_path):
    path, out = tmp_path / "list.csv", tmp_path / "cards.pdf"
    path.write_text("code,name,team,symbol,points\nHV-001,Ant,hero,rock,5\nHV-002,Bee,hero,rock,99")
    made = shell.json("cards", "import", path)
    assert "could be guessed" in made["notes"][0] and empty_booth.ledger.card("HV-002")
    for how in ("print", "images", "stickers"):
        assert "--column code=" in shell.run("cards", how, out, exits=1).stderr and not out.exists()
    shell.run("cards", "print", out, "--each-design")
    shell.run("cards", "update", path, "--batch", made["batch"], "--column", "code=")
    shell.run("cards", "print", out)
    assert empty_booth.ledger.standing("HV-002").void
    assert shell.json("cards", "update", path, "--batch", made["batch"])["changed"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pty")
def test_a_terminal_is_asked_what_a_script_is_refused(shell, empty_booth, tmp_path):
    from harness.rig import OnPty

    def answer(*steps):
        with OnPty(shell.command("cards", "import", path), shell.environment) as terminal:
            for question, reply in steps:
                terminal.wait_for(question)
                terminal.send(reply)

    (path := tmp_path / "list.csv").write_text(
        "code,name,team,symbol,points,Print\nHV-001,Ant,hero,rock,5,4\nHV-002,Bee,hero,rock,2,6"
    )
    answer(("already carry", "n\n"), ("Use 'Print' for 'copies'?", "y\n"), ("Imported 2 designs and 10 cards", ""))
    path.write_text(HEADER + "Ant,hero,rock,7,4\nBee,hero,rock,2,6")
    assert "cards update" in shell.run("cards", "import", path, exits=1).stderr
    answer(("Update that", "y\n"), ("Updated.", ""))
    assert [card.design.points for card, _ in empty_booth.ledger.cards()] == [7] * 4 + [2] * 6


def test_an_update_reads_the_list_as_its_import_did(shell, empty_booth, tmp_path):
    def save(header, *rows, encoding="mac-roman"):
        path.write_text("\n".join([header, *rows]), encoding=encoding)

    path, header = tmp_path / "list.csv", "name,team,Throw,points,By,Description"
    save(header, "Zoë,hero,rock,5,Ada,To do", "Bee,hero,paper,2,Ada,To do")
    choices = ("--column", "symbol=Throw", "--column", "artist=column E", "--column", "text=")
    shell.run("cards", "import", path, "--encoding", "mac-roman", *choices)
    save(f"rarity,{header}", ",Zoë,hero,rock,7,Ada,To do", "epic,Bee,hero,paper,2,Ada,To do")
    assert "nearly" in shell.run("cards", "import", path, "--encoding", "mac-roman", exits=1).stderr
    shell.run("cards", "update", path)
    shown = [(c["name"], c["points"], c["artist"], c["text"], c.get("rarity", "")) for c in shell.json("cards", "list")]
    assert shown == [("Zoë", 7, "Ada", "", ""), ("Bee", 2, "Ada", "", "epic")]
    # A renamed column, a new one and another encoding all outrank what was said.
    save("name,team,symbol,points,By,text", "Zoë,hero,rock,7,Ada,Hi", "Bee,hero,paper,2,Ada,", encoding="utf-8")
    shell.run("cards", "update", path)
    design = next(empty_booth.ledger.cards())[0].design
    assert (design.name, design.artist, design.text) == ("Zoë", "Ada", "Hi")


def test_a_list_beside_notes_is_found_and_one_slip_down_a_column_takes_one_line(shell, empty_booth, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", "team", "Throw", "points", "File"])
    for name in "ABCDE":
        book.active.append([name, "hero", "rock", "lots", "a.png"])
    book.create_sheet("Notes").append(["To do", "Buy card"])
    book.save(path := tmp_path / "list.xlsx")
    said = shell.run("cards", "import", path, exits=1).stderr
    assert "--column symbol=Throw" in said and said.count("'lots'") == 1 and "The same in rows 3-6." in said
    for (cell,) in book.active["D2:D6"]:
        cell.value = 1
    book.save(path)
    assert "It names pictures" in shell.run("cards", "import", path, "--column", "symbol=Throw").stdout
