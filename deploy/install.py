"""Installs Cardbooth from a bundle onto this laptop, with no network. Events and settings are kept elsewhere."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

from deploy import launchers
from deploy.keep_open import STATION_FILE

FORMAT = 1
MANIFEST = "bundle.json"
PACKAGES = ("engine", "scanner", "kiosk", "deploy")
MARK = "installed-by-cardbooth"
BUNDLE = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Fit:
    """What the bundle has for this laptop."""

    pins: list[str]
    needs: str  # the oldest system that the wheels run on


def target_name(python: str, processor: str) -> str:
    return f"Python {python} on {processor}"


def this_target() -> str:
    """By the Python, not the chip: Windows and macOS on ARM both run Intel's Python."""
    chip = sysconfig.get_platform().removeprefix("win-") if sys.platform == "win32" else os.uname().machine
    processor = {"amd64": "x86_64", "aarch64": "arm64"}.get(chip, chip)
    return target_name(f"{sys.version_info.major}.{sys.version_info.minor}", processor)


def read_manifest() -> Fit:
    try:
        manifest = json.loads((BUNDLE / MANIFEST).read_bytes())
    except (OSError, ValueError):
        sys.exit(f"The bundle in {BUNDLE} is not whole. Build it again, and eject the stick before you pull it out.")
    if manifest["format"] > FORMAT:
        sys.exit("This bundle holds parts of a newer Cardbooth. Build it again.")
    if manifest["platform"] != sys.platform:
        sys.exit(f"This bundle is for {manifest['needs']}. Build one for this laptop's system.")
    if this_target() not in manifest["targets"]:
        sys.exit(f"This laptop has {this_target()}. The bundle needs one of: {', '.join(manifest['targets'])}.")
    return Fit(manifest["targets"][this_target()], manifest["needs"])


def build(folder: Path, pins: list[str]) -> None:
    """A venv with Cardbooth in it. pip is run from the stick, and ignores the laptop's own settings for it."""
    venv.create(folder, clear=True, with_pip=False, symlinks=os.name != "nt")
    python = [str(launchers.python_in(folder)), "-I"]
    wheels = BUNDLE / "wheels"
    pip = [*python, str(next(wheels.glob("pip-*.whl"), wheels) / "pip"), "--isolated", "install", "--quiet"]
    offline = ["--no-index", "--no-deps", "--no-cache-dir", "--disable-pip-version-check", "--no-warn-script-location"]
    environment = os.environ | {"PIP_CONFIG_FILE": os.devnull}
    subprocess.run([*pip, *offline, "--find-links", wheels.as_uri(), *pins], check=True, env=environment)
    library = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    for package in PACKAGES:
        _copy(BUNDLE / "program" / package, library / package)
    subprocess.run([*python, "-m", "compileall", "-q", *(str(library / name) for name in PACKAGES)], check=True)
    subprocess.run([*python, "-m", "kiosk", "--help"], check=True, stdout=subprocess.DEVNULL)


def _copy(source: Path, target: Path) -> None:
    """Contents alone. `copytree` would bring a read-only stick's permissions along."""
    target.mkdir(exist_ok=True)
    for path in source.iterdir():
        if path.is_dir():
            _copy(path, target / path.name)
        elif not path.name.startswith("._"):  # what a Mac leaves beside each file on a FAT stick
            shutil.copyfile(path, target / path.name)


def install(home: Path, pins: list[str]) -> None:
    """The old version stays until the new one has been seen to start."""
    if home.exists() and any(home.iterdir()) and not (home / MARK).exists():
        sys.exit(f"{home} holds other files. Name a new folder with --into.")
    home.mkdir(parents=True, exist_ok=True)
    (home / MARK).touch()
    new, current, old = (home / f"{launchers.VENV}{ending}" for ending in (".new", "", ".old"))
    try:
        build(new, pins)
        _copy(BUNDLE / "program" / "docs", home / "docs")
        shutil.rmtree(old, ignore_errors=True)
        if current.exists():
            current.rename(old)
        new.rename(current)
    finally:
        shutil.rmtree(new, ignore_errors=True)
    shutil.rmtree(old, ignore_errors=True)
    launchers.write_launchers(home, sys.platform)


def _ask(question: str) -> str:
    return input(f"{question} ").strip() if sys.stdin.isatty() else ""


def main() -> None:
    parser = argparse.ArgumentParser(prog="install", description=__doc__)
    parser.add_argument("--into", type=Path, default=Path.home() / "cardbooth-program", metavar="FOLDER")
    parser.add_argument("--station", metavar="NAME", help="this desk's name in reports")
    parser.add_argument("--at-login", action=argparse.BooleanOptionalAction, help="open the kiosk at each log-in")
    asked = parser.parse_args()
    home, fit = asked.into.expanduser().resolve(), read_manifest()
    print("Installing Cardbooth. Leave the stick in.", flush=True)
    try:
        install(home, fit.pins)
        if station := asked.station or _ask("A name for this desk, such as Desk 1 (or just Enter):"):
            (home / STATION_FILE).write_text(station, encoding="utf-8")
        at_login = asked.at_login
        if at_login is None and (answer := _ask("Open the kiosk at each log-in? Type yes or no:")):
            at_login = answer.lower().startswith("y")
        if at_login is not None:
            print(launchers.start_at_login(home, sys.platform, at_login))
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error if isinstance(error, OSError) else "the step above failed"
        sys.exit(
            f"Could not install: {cause}. No event was touched.\n"
            f"It needs {fit.needs} and 1 GB free, and Cardbooth must not be open. "
            "If all that is so, build the stick afresh."
        )
    print(f"Installed in {home}. The stick can come out.\nTo begin, open 'Start Cardbooth' in that folder.")


if __name__ == "__main__":
    main()
