"""Commands on a laptop that is left to players."""

import shutil

import pytest
import typer
from typer.core import TyperGroup

from engine.errors import BoothError
from kiosk.cli import launch, main, pin_gate
from kiosk.core.booth import Booth
from kiosk.core.cli import GlobalOptions
from kiosk.features.access import pin
from kiosk.features.players.mode import leave_to_players, left_to_players
from tests.support.lead import PIN, give_pin
from tests.support.shell import Shell


@pytest.fixture(autouse=True)
def players_mode(booth, monkeypatch):
    monkeypatch.setattr(pin, "ROUNDS", 10)
    monkeypatch.setattr(pin_gate, "at_terminal", lambda: False)
    give_pin(booth)
    leave_to_players(booth)


def every_command(group, path=()):
    for word in group.list_commands(None):
        command = group.get_command(None, word)
        if isinstance(command, TyperGroup):
            yield from every_command(command, (*path, word))
        if not isinstance(command, TyperGroup) or command.invoke_without_command:
            yield " ".join((*path, word)), command


def test_every_command_that_is_not_named_harmless_is_refused(booth):
    commands = dict(every_command(typer.main.get_group(main.app)))
    assert commands.keys() > pin_gate.HARMLESS
    for name in commands.keys() - pin_gate.HARMLESS:
        with pytest.raises(BoothError, match="needs the lead's PIN"):
            commands[name].invoke(typer.Context(commands[name], obj=GlobalOptions(booth.folder, None)))


def test_codes_are_shown_only_for_the_right_pin(shell, cards, monkeypatch):
    assert shell.run("cards", "list", exits=1).stdout == ""
    assert "Usage" in shell.run("cards", "list", "--help").stdout
    assert shell.json("score")["heroes"] == 0
    monkeypatch.setenv("CARDBOOTH_PIN", "0000")
    assert "Wrong PIN" in shell.run("cards", "list", exits=1).stderr
    monkeypatch.setenv("CARDBOOTH_PIN", PIN)
    assert shell.json("count", "--team", "heroes", "-", stdin=cards[0].code)["points"] == cards[0].design.points


def test_a_new_pin_on_standard_input_needs_the_old_one_and_then_replaces_it(shell, booth, monkeypatch):
    shell.run("pin", stdin="1357\n", exits=1)
    monkeypatch.setenv("CARDBOOTH_PIN", PIN)
    shell.run("pin", stdin="1357\n")
    shell.run("players", "off", exits=1)
    monkeypatch.setenv("CARDBOOTH_PIN", "1357")
    shell.run("players", "off")
    assert not left_to_players(booth)


def test_another_event_and_its_pin_open_nothing(booth, tmp_path, monkeypatch):
    with Booth.found(tmp_path / "other", booth.laptop, "Other") as other:
        give_pin(other, "1111")
    monkeypatch.setattr(launch, "at_terminal", lambda: True)
    monkeypatch.setattr(launch, "run_kiosk", (opened := []).append)
    with pytest.raises(BoothError, match="needs the lead's PIN"):
        launch.open_kiosk(GlobalOptions(other.folder, None), None, None)
    launch.open_kiosk(GlobalOptions(booth.folder, None), None, None)
    assert [each.event for each in opened] == [booth.folder]
    monkeypatch.setenv("CARDBOOTH_PIN", "1111")
    assert "Wrong PIN" in Shell(other.folder).run("players", "off", exits=1).stderr


def test_the_pin_still_guards_and_ends_the_mode_once_the_event_is_gone(shell, booth, monkeypatch):
    booth.close()
    shutil.rmtree(booth.folder)
    shell.run("players", "off", exits=1)
    monkeypatch.setenv("CARDBOOTH_PIN", PIN)
    assert shell.json("players", "off") == {"players": False}
