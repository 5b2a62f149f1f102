import socket

from engine.cards import Team
from tests.support.laptops import exchange, joined, visit


def test_the_ceremony_from_a_shell(shell, booth, cards, tmp_path):
    other = joined(booth, "Desk 2")
    visit(other, Team.HEROES, cards[0])
    exchange(booth, other)
    assert shell.json("tv", "bar") == {"mode": "bar"}
    shell.run("close")
    assert "closed" in shell.run("count", "--team", "heroes", cards[1].code, exits=1).stderr
    assert "Desk 2 has not closed" in shell.run("seal", exits=1).stderr
    assert shell.json("seal", "--anyway")["without"] == ["Desk 2"]
    visit(other, Team.VILLAINS, cards[12])
    exchange(booth, other)
    revealed = shell.json("reveal")
    assert (revealed["winner"], revealed["villains"], revealed["with_late"]["villains"]) == ("heroes", 0, 5)
    assert "Counted for Villains in visit" in shell.run("result").stdout
    exported = shell.json("export", tmp_path / "out.csv")
    assert (exported["cards"], exported["points"], exported["late"]) == (1, 1, 1)
    shell.run("reopen", "--reason", "Desk 2 turned up")
    assert shell.json("score")["villains"] == 5


def test_an_export_needs_a_known_kind_of_file_and_a_folder_that_exists(shell, booth, tmp_path):
    shell.run("export", tmp_path / "out.pdf", exits=2)
    assert "out.xlsx" in shell.run("export", tmp_path / "nowhere" / "out.xlsx", exits=1).stderr


def test_a_port_in_use_is_named(shell, booth):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in shell.run("board", "--port", port, exits=1).stderr


def test_the_seal_says_when_conflicts_could_change_the_winner(shell, booth, cards):
    other = joined(booth, "Desk 2")
    visit(booth, Team.HEROES, cards[12])
    visit(other, Team.VILLAINS, cards[12])
    exchange(booth, other)
    said = shell.run("seal", "--anyway").stdout
    assert "COULD change the winner: from Heroes ahead by 5 to Villains ahead by 5" in said
    assert shell.json("result")["could_change_winner"] is True


def test_the_result_says_which_laptop_is_this_one(booth, shell):
    shell.run("close")
    assert "(this laptop)  closed" in shell.run("result").stdout
