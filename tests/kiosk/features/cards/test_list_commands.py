"""`cards import` and `cards update`, from a script and from a terminal."""

import sys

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
