"""The launcher and its terminal. `harness.terminals` checks the same in the real ones."""

import json
import os
import sys
from types import SimpleNamespace

import pytest

from deploy import keep_open, one_start, terminals
from kiosk.app.one_kiosk import only_kiosk
from tests.support.system import posix_only
from tests.support.terminal import Terminal

REPORT = "import json, os, sys; print(json.dumps(dict(os.environ)))"


@pytest.fixture
def fake_terminal(tmp_path, monkeypatch):
    """Installs a program that runs a line of shell, and then the program that it was given."""
    posix_only("shell scripts")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(terminals, "GNOME_SERVERS", [str(tmp_path)])

    def install(name, line):
        (tmp_path / name).write_text(f'#!/bin/sh\n{line}\nwhile [ "$1" != env ]; do shift; done\nexec "$@"\n')
        (tmp_path / name).chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("terminal", "file", "setting"),
    [
        ("gnome-terminal", "glib-2.0/settings/keyfile", "shortcuts-enabled=false"),
        ("konsole", "konsolerc", "action/new-tab=false"),
        ("konsole", "konsolerc", "action/view-readonly=false"),
        ("konsole", "kxmlgui5/konsole/sessionui.rc", "<MenuBar/></gui>"),
        ("xterm", "xterm", "omitTranslation.*popup-menu"),
        ("xfce4-terminal", "xfce4/terminal/terminalrc", "ShortcutsNoHelpkey=TRUE"),
        ("kitty", "kitty/kitty.conf", "clear_all_shortcuts yes"),
    ],
)
def test_a_terminal_gets_settings_with_no_shortcuts_and_no_shell(fake_terminal, terminal, file, setting):
    fake_terminal(terminal, f'grep -q "{setting}" "$XDG_CONFIG_HOME/{file}" && ! "$SHELL" -c true || exit 9')
    assert terminals.run_in_terminal(terminal, ["true"]) == 0


def test_the_kiosk_gets_the_users_own_settings_back(fake_terminal, monkeypatch, capfd):
    fake_terminal("xterm", "")
    monkeypatch.setenv("SHELL", "/bin/sh")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    terminals.run_in_terminal("xterm", [sys.executable, "-c", REPORT])
    inside = json.loads(capfd.readouterr().out)
    assert inside["SHELL"] == "/bin/sh" and "XDG_CONFIG_HOME" not in inside


@pytest.mark.parametrize(("exits", "reported"), [(137, 0), (129, 0), (1, 1)])
def test_closing_gnomes_window_is_no_crash(fake_terminal, exits, reported):
    fake_terminal("gnome-terminal", f"exit {exits}")
    assert terminals.run_in_terminal("gnome-terminal", ["true"]) == reported


def test_a_second_start_opens_no_terminal_and_one_for_another_event_does(fake_terminal, tmp_path, monkeypatch, capfd):
    fake_terminal("gnome-terminal", "exit 7")
    fake_terminal("notify-send", "exit")
    monkeypatch.setenv("DISPLAY", "none")
    with one_start.only_start([]):
        with pytest.raises(SystemExit, match="0"):
            terminals.main([])
        assert "already open" in capfd.readouterr().err
        with pytest.raises(SystemExit, match="7"):
            terminals.main(["--event", str(tmp_path / "other")])


def kept_open(shell, command):
    """`keep_open` in a real terminal, which stays open after it."""
    script = f"from deploy.keep_open import keep_open; keep_open({command!r}, 0); input('Ended')"
    return Terminal(SimpleNamespace(command=lambda: [sys.executable, "-c", script], environment=shell.environment))


def test_a_launcher_ends_when_a_kiosk_that_was_started_by_hand_has_the_event(fake_terminal, shell, booth):
    fake_terminal("notify-send", "exit")
    with only_kiosk(booth.folder), kept_open(shell, shell.command()) as terminal:
        terminal.shows("Ended")
        assert "already open" in terminal.screen and "stopped" not in terminal.screen


def test_a_scan_is_not_shown_while_the_kiosk_keeps_stopping(shell, cards):
    with kept_open(shell, ["sh", "-c", "echo Starting; read line; exit 1"]) as terminal:
        terminal.shows("Starting")
        terminal.burst(f"{cards[0].code}\r" * keep_open.MAX_FAILED_STARTS)
        terminal.shows("keeps stopping")
        assert cards[0].code not in terminal.screen
