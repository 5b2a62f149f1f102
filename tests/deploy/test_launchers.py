"""Each file is written to a scratch home and given to its own validator. Nothing is enabled."""

import io
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deploy import keep_open, launchers
from tests.support.shell import ROOT
from tests.support.system import program

RULE = ROOT / "deploy" / "linux" / launchers.UDEV_RULE


@pytest.fixture
def user(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "user"


def installed(user, platform):
    home = user / "Zoë's 100% $afe & sound"
    launchers.write_launchers(home, platform)
    launchers.add_to_menu(home, platform)
    launchers.start_at_login(home, platform, True)
    return home


def complaints(*command):
    done = subprocess.run([program(command[0]), *command[1:]], capture_output=True, text=True)
    return done.stdout + done.stderr + (f"exit {done.returncode}" if done.returncode else "")


def test_the_unit_and_the_desktop_entries_are_valid(user):
    installed(user, "linux")
    unit, entries = user / ".config/systemd/user/cardbooth.service", list(user.rglob("*.desktop"))
    assert "100%% $$afe" in unit.read_text(encoding="utf-8")
    assert len(entries) == 2 and complaints("desktop-file-validate", *entries) == ""
    assert "cardbooth.service" not in complaints("systemd-analyze", "verify", unit)
    unit.write_text(unit.read_text(encoding="utf-8").replace("on-failure", "on-failing"), encoding="utf-8")
    assert "cardbooth.service" in complaints("systemd-analyze", "verify", unit)


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_shell_scripts_are_valid(user, platform):
    scripts = [path for path in installed(user, platform).iterdir() if path.read_bytes().startswith(b"#!")]
    assert len(scripts) >= 4 and complaints("shellcheck", ROOT / "deploy" / "install.sh", *scripts) == ""


def test_the_launch_agent_opens_the_launcher_in_a_terminal(user):
    home = installed(user, "darwin")
    agent = plistlib.loads((user / "Library/LaunchAgents/cardbooth.plist").read_bytes())
    assert agent["RunAtLoad"] and "Terminal" in agent["ProgramArguments"]
    assert Path(agent["ProgramArguments"][-1]) in home.iterdir()


def test_windows_launchers_have_windows_line_endings_and_escape_the_folder(user):
    installed(user, "win32")
    texts = {path.name: path.read_bytes() for path in user.rglob("*.cmd")}
    assert all(text.count(b"\n") == text.count(b"\r\n") == text.count(b"\r") for text in texts.values())
    assert "%USERPROFILE%\\Zoë's 100%% $afe".encode() in texts["Cardbooth.cmd"]


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_start_at_login_can_be_undone(user, platform):
    home = installed(user, platform)
    files = launchers.login_files(home, platform)
    assert files and all(path.is_file() and path.is_relative_to(user) for path in files)
    launchers.start_at_login(home, platform, False)
    assert not any(path.exists() for path in files)


def udev_complaints(rule):
    if "verify" in complaints("udevadm", "--help"):
        return complaints("udevadm", "verify", "--no-summary", rule)
    # An older udevadm reads only the system's folders, so it is shown ours in a mount namespace of its own.
    # It parses the rules before it looks for the device, and with no such device it changes nothing.
    if complaints("unshare", "--map-root-user", "--mount", "true"):
        pytest.skip("needs udevadm 254 or later, or user namespaces")
    script = 'mount --bind "$0" /etc/udev/rules.d && udevadm test /sys/class/tty/no-such-port'
    said = complaints("unshare", "--map-root-user", "--mount", "sh", "-c", script, rule.parent)
    assert f"Reading rules file: /etc/udev/rules.d/{rule.name}" in said
    return "".join(line for line in said.splitlines() if f"{rule.name}:" in line)


def test_the_udev_rule_is_valid(tmp_path):
    rule = Path(shutil.copy(RULE, tmp_path))
    assert udev_complaints(rule) == ""
    rule.write_text(RULE.read_text().replace("TAG+=", "TOG+="))
    assert udev_complaints(rule)


def exiting(tmp_path, codes):
    """A program that ends with each of `codes` in turn, and the file in which it tallies its starts."""
    tally = tmp_path / "starts"
    script = f"f = open({str(tally)!r}, 'a'); n = f.tell(); f.write('x'); f.close(); raise SystemExit({codes}[n])"
    return [sys.executable, "-I", "-S", "-c", script], tally


def test_a_crash_starts_the_kiosk_again_and_a_quit_does_not(tmp_path):
    command, tally = exiting(tmp_path, [1, 139, 0, 1])
    keep_open.keep_open(command, pause=0)
    assert tally.read_text() == "xxx"


def test_a_kiosk_that_cannot_start_waits_for_a_person(tmp_path, monkeypatch, capsys):
    command, tally = exiting(tmp_path, [1] * 20)
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n"))
    with pytest.raises(SystemExit):
        keep_open.keep_open(command, pause=0)
    assert len(tally.read_text()) == 2 * keep_open.MAX_FAILED_STARTS
    assert "keeps stopping" in capsys.readouterr().out
