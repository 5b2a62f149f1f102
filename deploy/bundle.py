"""Builds the folder for a USB stick, from which a laptop that has only Python installs with no network."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from deploy.install import FORMAT, MANIFEST, PACKAGES, target_name

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PIP = "pip==26.3.1"  # run straight from its wheel, since Debian's and Ubuntu's Python come without one
GLIBC = 28  # 2.28; numpy has no wheel for anything older
MACOS = 14  # likewise OpenCV


@dataclass(frozen=True)
class System:
    """A system is an operating system that a bundle can be built for."""

    title: str
    oldest: str
    installer: str
    how: str  # to run the installer
    markers: dict[str, str]
    platforms: dict[str, list[str]]  # pip's names, for each processor


def _manylinux(processor: str) -> list[str]:
    """pip does not take one glibc to stand for the older ones."""
    return [*(f"manylinux_2_{minor}_{processor}" for minor in range(GLIBC, 4, -1)), f"manylinux2014_{processor}"]


SYSTEMS = {
    "linux": System(
        "Linux",
        f"Linux with glibc 2.{GLIBC} or later (Debian 10, Ubuntu 20.04)",
        "install.sh",
        "Right-click in this folder, choose Open in Terminal, and type:  sh install.sh",
        {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"},
        {"x86_64": _manylinux("x86_64"), "arm64": _manylinux("aarch64")},
    ),
    "windows": System(
        "Windows",
        "64-bit Windows 10 or later",
        "Install.cmd",
        "Double-click Install.",
        {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt"},
        {"x86_64": ["win_amd64"]},  # Windows on ARM runs this Python too
    ),
    "macos": System(
        "macOS",
        f"macOS {MACOS} or later",
        "Install.command",
        "Open Terminal, type sh and a space, drag Install.command into the window, and press Return.",
        {"sys_platform": "darwin", "platform_system": "Darwin", "os_name": "posix"},
        {"arm64": [f"macosx_{MACOS}_0_arm64"], "x86_64": [f"macosx_{MACOS}_0_x86_64"]},
    ),
}

READ_ME = """\
Cardbooth for {system.title}

The laptop needs no network. It needs {system.oldest}, with one of these:
{targets}

{system.how}

Cardbooth is copied to the laptop, so the stick can come out afterwards.
An event that is on the laptop already is left as it is.
The manual is in program/docs. Start with deployment.md.
"""


class NoWheel(Exception):
    """A pinned library has no wheel for this system. The message is the pin."""


def pins_for(system: System, python: str) -> list[str]:
    """pip would judge each marker by the machine that it runs on, so it is given none."""
    laptop = system.markers | {"python_version": python, "python_full_version": f"{python}.0"}
    laptop |= {"implementation_name": "cpython", "platform_python_implementation": "CPython"}
    pins = map(Requirement, (ROOT / "deploy" / "requirements.txt").read_text(encoding="utf-8").splitlines())
    return [f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(laptop)]


def _download(wheels: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--retries=2"]
    options = ["--no-deps", "--only-binary=:all:", "--dest", str(wheels)]
    return subprocess.run([*pip, *options, *arguments], capture_output=True, text=True, errors="replace")


def fetch_pip(wheels: Path) -> None:
    if (done := _download(wheels, PIP)).returncode:
        sys.exit(f"{done.stderr}Could not fetch the libraries. Connect to the internet and run this again.")


def fetch(wheels: Path, pins: list[str], platforms: list[str], python: str) -> None:
    target = [f"--python-version={python}", "--implementation=cp", *(f"--platform={name}" for name in platforms)]
    if not (done := _download(wheels, *target, *pins)).returncode:
        return
    fetch_pip(wheels)  # pip has the same words for a lost network as for a missing wheel
    if missing := re.search(r"No matching distribution found for (\S+)", done.stderr):
        raise NoWheel(missing[1])
    sys.exit(f"{done.stderr}Could not fetch the libraries. Check the network and the disk's space, and try again.")


def gather(wheels: Path, system: System, processors: list[str], pythons: list[str]) -> dict[str, list[str]]:
    """The pins of each target that has all of its wheels."""
    fetch_pip(wheels)
    targets = {}
    for processor in processors:
        for python in pythons:
            name, pins = target_name(python, processor), pins_for(system, python)
            try:
                fetch(wheels, pins, system.platforms[processor], python)
            except NoWheel as pin:
                print(f"LEFT OUT  {name}: {pin} has no wheel for it on {system.title}.", flush=True)
            else:
                print(f"Fetched   {name}", flush=True)
                targets[name] = pins
    return targets


def write(folder: Path, system: System, wheels: Path, targets: dict[str, list[str]]) -> None:
    """Plain files only: a FAT stick keeps no link and no permission. The manifest comes last, to mark it whole."""
    (folder / MANIFEST).unlink(missing_ok=True)
    for old in ("program", "wheels"):
        if (folder / old).exists():
            shutil.rmtree(folder / old)
    files = {folder / "wheels" / wheel.name: wheel for wheel in wheels.iterdir()}
    for part in (*PACKAGES, "docs"):
        sources = (path for path in (ROOT / part).rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        files |= {folder / "program" / path.relative_to(ROOT): path for path in sources}
    files[folder / system.installer] = (
        ROOT / "deploy" / ("windows/Install.cmd" if _is_windows(system) else "install.sh")
    )
    for copy, source in files.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    read_me = READ_ME.format(system=system, targets="\n".join(f"  {name}" for name in targets))
    (folder / "READ ME.txt").write_text(read_me, encoding="utf-8")
    manifest = {
        "format": FORMAT,
        "platform": system.markers["sys_platform"],
        "needs": system.oldest,
        "targets": targets,
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def _is_windows(system: System) -> bool:
    return system.markers["os_name"] == "nt"


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py --bundle", description=__doc__)
    parser.add_argument("system", type=str.lower, choices=SYSTEMS, help="the laptop's system")
    parser.add_argument("folder", type=Path, help="the stick, or any folder")
    parser.add_argument("--python", action="append", choices=PYTHONS, help="only this version; may be repeated")
    parser.add_argument("--processor", choices=("x86_64", "arm64"), help="only this kind")
    asked = parser.parse_args()
    system = SYSTEMS[asked.system]
    if asked.processor not in (None, *system.platforms):
        parser.error(f"{system.title} has bundles for {', '.join(system.platforms)} only.")
    if not asked.folder.is_dir():
        sys.exit(f"There is no folder {asked.folder}. Plug the stick in, or make the folder.")
    folder = asked.folder / f"Cardbooth for {system.title}"
    if ROOT.is_relative_to(folder.resolve()):
        sys.exit("A bundle cannot be built over itself. Name another folder.")
    try:
        with TemporaryDirectory() as scratch:
            processors = [asked.processor] if asked.processor else list(system.platforms)
            targets = gather(Path(scratch), system, processors, asked.python or list(PYTHONS))
            if not targets:
                sys.exit("No bundle was written. Choose another --python or --processor.")
            write(folder, system, Path(scratch), targets)
    except OSError as error:
        sys.exit(f"Could not write the bundle: {error}. Check that the stick can be written to and has room.")
    print(f"Wrote {folder}. Eject the stick before you pull it out.")


if __name__ == "__main__":
    main()
