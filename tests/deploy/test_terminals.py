"""What the Linux launcher gives to a terminal. `harness.terminals` checks the same in the real ones."""

import json
import os
import sys

import pytest

from deploy import terminals
from tests.support.system import posix_only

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
