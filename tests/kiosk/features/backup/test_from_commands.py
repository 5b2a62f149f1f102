import subprocess
import sys

import pytest

from engine.store.sync_folder import SyncFolder
from kiosk.features.backup.syncing import sync
from tests.support.shell import Shell

HUNG = """
import threading
from engine.store.sync_folder import SyncFolder
from kiosk.cli.main import main
from kiosk.features.backup import from_commands
from_commands.STALL_TIMEOUT_S = 0.5
SyncFolder.write = lambda *_: threading.Event().wait()
main()
"""
BONUS = ("bonus", "50", "--team", "villains", "--reason", "Cosplay")


@pytest.fixture
def stick(booth, tmp_path):
    return sync(booth.folder, booth.laptop, tmp_path / "stick").folder


def lacking(booth, stick):
    return booth.log.ids() - {entry_id for _, entry_id in SyncFolder.of(stick, booth.log.event_id).files()}


def test_a_command_sends_what_it_wrote_to_the_backup(shell, booth, cards, stick):
    for command in (("count", "--team", "heroes", cards[0].code), ("tv", "bar"), ("seal",)):
        length = booth.log.length()
        assert not shell.run(*command).stderr
        assert booth.log.length() > length and not lacking(booth, stick)


def test_with_the_stick_out_only_a_command_that_wrote_says_so(shell, booth, stick, tmp_path):
    stick.rename(tmp_path / "pocket")
    assert not shell.run(*BONUS, "--dry-run").stderr
    assert "not in its backup" in shell.run(*BONUS).stderr
    assert booth.score().villains == 50 and not stick.exists()


def test_a_stick_that_hangs_does_not_hang_the_command(shell, booth, stick):
    command = [sys.executable, "-c", HUNG, "--event", shell.event, *BONUS]
    done = subprocess.run(command, env=shell.environment, capture_output=True, text=True, timeout=60, check=True)
    assert "does not answer" in done.stderr and "Done" in done.stdout


def test_the_seal_waits_for_the_bonus_of_a_reopened_laptop_on_its_stick(shell, booth, stick, tmp_path):
    other = Shell(tmp_path / "other", tmp_path / "other-home")
    other.run("sync", stick)
    other.run("close")
    sync(booth.folder, booth.laptop, stick)
    assert "This laptop is closed" in other.run(*BONUS, exits=1).stderr
    for command in (("reopen", "--reason", "A prize", "--take-seal"), BONUS, ("close",)):
        other.run(*command)
    assert "4 entries that this laptop has not read" in shell.run("seal", exits=1).stderr
    sync(booth.folder, booth.laptop, stick)
    assert shell.json("seal", "--anyway")["villains"] == 50
    assert "sealed" in shell.run(*BONUS, exits=1).stderr
