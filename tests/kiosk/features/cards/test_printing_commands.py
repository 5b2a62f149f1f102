from kiosk.features.desk.command_cards import Command, command_code
from tests.support.pictures import render
from tests.support.printing import codes_on, page_count, stock, words_in


def test_a_batch_is_listed_and_printed_by_its_label(shell, booth, tmp_path):
    hall, choice = stock(booth, ("A", 11), label="Vendor Hall"), ("--batch", "vendor hall", "--sheets", "2")
    assert [card["code"] for card in shell.json("cards", "list") if card["label"] == "Vendor Hall"] == hall
    assert shell.json("cards", "look", "--colour", "main=teal")["colours"] == {"main": "#008080"}
    assert shell.json("cards", "print", tmp_path / "a.pdf", *choice, "--bleed", "--backs")["sheets"] == 1
    assert shell.json("cards", "stickers", tmp_path / "b.pdf", *choice, "--labels", "l7161")["pages"] == 1
    assert shell.json("cards", "images", tmp_path / "shop", *choice)["images"] == 3  # with the back, as before
    assert page_count(tmp_path / "a.pdf") == 2
    assert set(codes_on(render(tmp_path / "a.pdf"), 6)) == set(codes_on(render(tmp_path / "b.pdf"), 6)) == set(hall[9:])


def test_only_command_cards_need_an_event(shell, tmp_path):
    shell.run("print", "staff-guide", tmp_path / "guide.pdf")
    assert "STAFF GUIDE" in words_in(tmp_path / "guide.pdf")
    assert "no event" in shell.run("print", "command-cards", tmp_path / "commands.pdf", exits=1).stderr


def test_command_cards_given_to_count_do_nothing(shell, booth, cards):
    commands = [command_code(booth.log.event_id, command) for command in Command]
    counted = shell.json("count", "--team", "heroes", cards[0].code, *commands[1:])
    assert counted["team"] == "heroes"
    assert [card["verdict"] for card in counted["cards"]] == ["counted", "unknown", "unknown"]
