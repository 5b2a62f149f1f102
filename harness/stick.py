"""Builds this system's stick, installs from it, counts a card, updates and removes it. It needs only Python.

    python -m harness.stick

The install goes into a temporary folder, which also stands in for the user's own.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.install import this_processor
from deploy.manifest import FRONT_PAGE, MANUAL, PYTHON_FOLDER
from deploy.run import ROOT
from deploy.saved_files import SAVED
from deploy.systems import SYSTEMS

USER_FOLDERS = ("HOME", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "CARDBOOTH_HOME")


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {otherwise}")


def run_script(user: Path, script: Path, *arguments: str, typed: str = "") -> str:
    """Run one of the stick's or the install's scripts, and return what it printed."""
    print(f"== {script.name} {' '.join(arguments[:2])}", flush=True)
    shell = ["cmd", "/c", "call"] if sys.platform == "win32" else ["sh"]
    environment = os.environ | dict.fromkeys(USER_FOLDERS, str(user))
    command = [*shell, str(script), *arguments]
    done = subprocess.run(command, input=typed.encode(), stdout=subprocess.PIPE, env=environment)
    said = done.stdout.decode(errors="replace")
    expect(done.returncode == 0, f"it exited with {done.returncode}\n{said}")
    return said


def try_stick(scratch: Path) -> None:
    name, system = next(each for each in SYSTEMS.items() if each[1].platform == sys.platform)
    build = ["--bundle", name, str(scratch), "--processor", this_processor()]
    subprocess.run([sys.executable, str(ROOT / "deploy" / "run.py"), *build], check=True)
    installer = scratch / f"Cardbooth for {system.title}" / system.installer
    user, home = scratch / "user", scratch / "Zoë's program"
    user.mkdir()

    def cardbooth(*arguments: str) -> str:
        return run_script(user, home / ("cardbooth.cmd" if sys.platform == "win32" else "cardbooth"), *arguments)

    run_script(user, installer, "--into", str(home))
    expect((home / MANUAL / FRONT_PAGE).exists(), "the manual was not installed")
    checks = json.loads(cardbooth("doctor", "--camera", "off", "--serial", "off", "--json"))["checks"]
    expect(any(c["check"] == "camera driver" and c["status"] == "ok" for c in checks), f"doctor found {checks}")

    cardbooth("init", "Trial")
    (cards := scratch / "cards.csv").write_bytes(cardbooth("cards", "starter", "heroes").encode())
    cardbooth("cards", "import", str(cards))
    cardbooth("cards", "print", str(home / MANUAL / "proof.pdf"), "--proof")
    card = json.loads(cardbooth("cards", "list", "--json"))[0]
    cardbooth("count", "--team", "heroes", card["code"])

    run_script(user, installer, "--into", str(home))
    expect(json.loads(cardbooth("score", "--json"))["heroes"] == card["points"] > 0, "the update changed the score")
    run_script(user, next(home.glob("Remove Cardbooth*")), typed="yes\n")
    expect(not (home / PYTHON_FOLDER).exists() and not (home / MANUAL).exists(), "the program is still there")
    kept = [path.name for path in home.glob(f"{SAVED}*/**/*") if path.is_file()]
    expect(kept == ["proof.pdf"], f"the saved files are {kept}")
    print("Passed.")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try_stick(Path(folder).resolve())
