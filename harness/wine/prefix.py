"""One Wine prefix, with a stick and a place to install to. Each path has a space and an accent."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from deploy.bundle import ROOT
from harness.x11 import expect

UNWANTED = ("CARDBOOTH_", "PYTHON", "TMPDIR", "CI", "TERM")  # beginnings of variables that must not reach Windows
WINE = os.environ.get("WINE", "wine")


class Wine:
    def __init__(self, folder: Path) -> None:
        self.prefix = folder / "prefix"
        self.scratch = self.prefix / "drive_c" / "trial"
        self.bundle = self.scratch / "Clé USB" / "Cardbooth for Windows"
        self.home = self.scratch / "Zoë's laptop (borrowed)" / "cardbooth-program"
        self.python = self.path(self.home / "python" / "python.exe")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(UNWANTED)} | {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # No .NET and no browser. Wine's own C runtime lacks a function that numpy needs, so the bundle's is used.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
            "LC_ALL": "C.UTF-8",
        }

    @contextmanager
    def booted(self, display: str) -> Iterator[None]:
        """Keep Windows running on that display. It would otherwise boot again for each command."""
        self.environment["DISPLAY"] = display
        if not self.prefix.exists():
            self.run("wineboot", "--init", folder=self.prefix.parent)
        with subprocess.Popen(
            [WINE, "cmd"],
            cwd=self.prefix / "drive_c",
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        ):
            yield

    def path(self, path: Path) -> str:
        return "C:\\" + "\\".join(path.relative_to(self.prefix / "drive_c").parts)

    def run(self, *command: str, folder: Path, typed: str = "", exits: int = 0, shown: bool = False) -> str:
        # Into files, since Wine's own services would hold a pipe open.
        with TemporaryFile("w+", encoding="utf-8", errors="replace") as output, TemporaryFile() as errors:
            code = subprocess.run(
                [WINE, *command],
                cwd=folder,
                env=self.environment,
                input=typed.encode(),
                stdout=None if shown else output,
                stderr=errors,
            ).returncode
            output.seek(0)
            errors.seek(0)
            said = output.read()
            expect(code == exits, f"{command} exited with {code}\n{said}{errors.read().decode(errors='replace')}")
        return said

    def install(self, *options: str, exits: int = 0) -> None:
        self.run("cmd", "/c", "Install.cmd", "--into", self.path(self.home), *options, folder=self.bundle, exits=exits)

    def cardbooth(self, *arguments: str) -> str:
        return self.run("cmd", "/c", "cardbooth.cmd", *arguments, folder=self.home)

    def users_files(self, pattern: str) -> list[Path]:
        return list((self.prefix / "drive_c" / "users").glob(f"*/AppData/{pattern}"))


def copy_from_checkout(parts: Iterable[str], folder: Path) -> None:
    """Files keep their dates, so the bytecode that is there stays good for those that have not changed."""
    for part in parts:
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
