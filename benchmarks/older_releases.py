"""Upgrades one of two laptops, while the real kiosk of each earlier release goes on running on the other.

It takes each release from the git history, so it needs a full clone.
"""

import json
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness.drill import F2, F5, Checks
from harness.rig import OnPty

ROOT = Path(__file__).parents[1]
RELEASES = {"0.1.0": "4710f3d", "0.2.0": "14b0735"}


@dataclass(frozen=True)
class Installed:
    """One release of Cardbooth, on a laptop's data folder."""

    source: Path
    home: Path

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {"PYTHONPATH": str(self.source), "CARDBOOTH_HOME": str(self.home)}

    def command(self, *words: object) -> list[str]:
        return [sys.executable, "-P", "-m", "kiosk", "--station", self.home.name, *map(str, words)]

    def run(self, *words: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run(self.command(*words), env=self.environment, capture_output=True, text=True, check=False)

    def json(self, *words: object) -> Any:
        done = self.run(*words, "--json")
        if done.returncode:
            raise RuntimeError(done.stderr)
        return json.loads(done.stdout)

    def kiosk(self) -> OnPty:
        return OnPty(self.command("--camera", "off", "--serial", "off"), self.environment)


def punches(kiosk: OnPty, code: str) -> bool:
    kiosk.send(f"{code}\r")
    kiosk.idle(1)
    kiosk.send(F2)
    kiosk.idle(1)
    kiosk.send(F5)
    return kiosk.draws("PUNCH", within=5)


def trial(source: Path, folder: Path, check: Checks) -> None:
    old_north, old_south, stick = (
        Installed(source, folder / "North"),
        Installed(source, folder / "South"),
        folder / "usb",
    )
    north, south = replace(old_north, source=ROOT), replace(old_south, source=ROOT)
    (folder / "list.csv").write_text("name,team,symbol,points,copies\nAnt,hero,rock,5,9\n", encoding="utf-8")
    old_north.json("init", "Test Con")
    old_north.json("cards", "import", folder / "list.csv")
    cards = [card["code"] for card in old_north.json("cards", "list")]
    for laptop in (old_north, old_south):
        laptop.json("sync", stick)

    with old_north.kiosk() as left_open, old_south.kiosk() as kiosk:
        for each in (left_open, kiosk):
            each.wait_for("Next player")
        check(punches(kiosk, cards[0]), "Before the upgrade, the old kiosk says PUNCH")
        north.json("count", "--team", "villains", cards[1])
        north.json("void", cards[2])
        north.json("sync", stick)
        check(not punches(left_open, cards[3]), "An old kiosk that was left open on the upgraded event does not")
        check(kiosk.draws("CLOSED", within=20), "The other laptop's old kiosk closes")
        check(not any(punches(kiosk, card) for card in cards[1:3]), "It does not say PUNCH for a counted or void card")
    check("newer Cardbooth" in old_south.run("sync", stick).stderr, "Its `sync` says to update")
    check("newer Cardbooth" in old_north.run("score").stderr, "The old release refuses the upgraded event")
    check("South has not closed (last seen on an older" in north.run("seal").stderr, "The seal names that laptop")

    south.json("sync", stick)
    south.json("count", "--team", "heroes", *cards[1:4])
    south.json("close")
    for laptop in (south, north):
        laptop.json("sync", stick)
    sealed = north.json("seal")
    totals = sealed["heroes"], sealed["villains"], sealed["conflicts"], sealed["without"]
    check(totals == (10, 5, 0, []), f"Once updated, it counts again, and the seal has everything: {totals}")


def main() -> None:
    check = Checks()
    for release, commit in RELEASES.items():
        print(f"Release {release}")
        with TemporaryDirectory() as scratch:
            archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            with tarfile.open(fileobj=BytesIO(archive)) as files:
                files.extractall(Path(scratch, "source"))
            trial(Path(scratch, "source"), Path(scratch), check)
    check.finish()


if __name__ == "__main__":
    main()
