"""Real faults: a disk that fills or locks, a file that cannot grow, and another program's lock."""

import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.shell import Shell

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

HOLD = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
connection.execute("BEGIN IMMEDIATE")
print(flush=True)
input()
"""


@contextmanager
def held_by_another_program(database):
    command = [sys.executable, "-c", HOLD, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        try:
            yield
        finally:
            holder.kill()


class SmallDisk:
    """A tmpfs that only this object's commands see. Unlike mode bits, it stops root too."""

    def __init__(self, path, holder):
        self.path = path
        self.enter = ["nsenter", "-t", str(holder), "-U", "-m", "--preserve-credentials"]
        self.outside = Path(f"/proc/{holder}/root{path}")  # the same files, for the test

    def shell(self, event, home=None):
        shell = Shell(event, home)
        plain = shell.command
        shell.command = lambda *arguments: [*self.enter, *plain(*arguments)]
        return shell

    def fill(self):
        with suppress(OSError), (self.outside / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(4096)):
                pass

    def free(self):
        (self.outside / "filler").unlink()

    def lock(self):
        subprocess.run([*self.enter, "mount", "-o", "remount,bind,ro", self.path], check=True)


@contextmanager
def small_disk(path):
    if not shutil.which("unshare"):
        pytest.skip("needs util-linux")
    path.mkdir()
    command = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=4m small "$0" && echo && exec cat', path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system lets no user mount a tmpfs")
        yield SmallDisk(path, holder.pid)
