"""Starts Cardbooth on a machine that has only Python.

    python3 deploy/run.py [ARGUMENTS]              as `cardbooth ARGUMENTS`
    python3 deploy/run.py --test [ARGUMENTS]       the tests
    python3 deploy/run.py --bundle SYSTEM FOLDER   a USB stick that installs with no network

It makes `.venv` from the pinned versions when that is missing or out of date. Otherwise it needs no network.
"""

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def make_venv() -> None:
    """A venv serves only the Python and the folder that it was made for."""
    stamp, made_for = VENV / "made-for", f"{sys.platform} {sys.version_info[:2]} {ROOT}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == made_for:
        return
    print("Setting up Cardbooth. This happens once.", file=sys.stderr)
    try:
        # With no stamp it is half made, or somebody's own, and is completed where it stands.
        venv.create(VENV, clear=stamp.exists(), with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv first.")
    stamp.write_text(made_for, encoding="utf-8")


def index_was_unreachable(pip_errors: str) -> bool:
    """pip ends with the same words for a lost network as for a missing wheel, but warns of its retries first."""
    return bool(re.search(r"Retrying|Could not fetch URL|timed out|Connection\w*Error|IncompleteRead", pip_errors))


def why_not_installed(pip_errors: str) -> str:
    missing = re.search(r"No matching distribution found for (\S+)", pip_errors)
    if index_was_unreachable(pip_errors):
        return "Connect to the internet and run this again."
    if missing:
        return (
            f"{missing[1]} has no build for Python {platform.python_version()} on this computer "
            f"({platform.machine()}). Run this with Python 3.13, or install Cardbooth from a USB stick."
        )
    return "The reason is above."


def install(name: str) -> None:
    pins, stamp = ROOT / "deploy" / name, VENV / f"installed-{name}"
    digest = hashlib.sha256(pins.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text(encoding="utf-8") == digest:
        return
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--quiet", "-r", str(pins)]
    pip.append("--only-binary=:all:")  # a laptop has no compiler, and a failed build would hide the cause
    done = subprocess.run(pip, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}\nCould not install Cardbooth's libraries. {why_not_installed(done.stderr)}")
    stamp.write_text(digest, encoding="utf-8")


def hand_over(arguments: list[str]) -> None:
    # -P: a folder called `engine` or `kiosk` where the user stands must not be taken for ours.
    command, environment = [str(PYTHON), "-P", *arguments], {**os.environ, "PYTHONPATH": str(ROOT)}
    if os.name != "nt":
        os.execve(PYTHON, command, environment)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no true exec; Ctrl+C is the child's to handle
    sys.exit(subprocess.call(command, env=environment))


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Cardbooth needs Python 3.11 or later. Install it, and run this again.")
    make_venv()
    if arguments[:1] == ["--bundle"]:
        install("requirements-bundle.txt")
        hand_over(["-m", "deploy.bundle", *arguments[1:]])
    install("requirements.txt")
    if arguments[:1] == ["--test"]:
        install("requirements-test.txt")
        os.chdir(ROOT)
        hand_over(["-m", "pytest", "-n", "2", *arguments[1:]])
    hand_over(["-m", "kiosk", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
