"""Fetches the pinned libraries for any system, and packs them ready to be unpacked into site-packages."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from deploy.manifest import BundleError
from deploy.run import index_was_unreachable
from deploy.systems import PYTHON, Processor, System

REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def pins_for(system: System, processor: Processor, requirements: Path = REQUIREMENTS) -> list[str]:
    """pip would judge each marker by the machine that it runs on, so it is given none."""
    laptop = system.markers | {
        "platform_machine": processor.machine,
        "python_version": PYTHON,
        "python_full_version": f"{PYTHON}.0",
        "implementation_name": "cpython",
        "platform_python_implementation": "CPython",
    }
    pins = map(Requirement, requirements.read_text(encoding="utf-8").splitlines())
    return [f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(laptop)]


def unpack_wheels(pins: list[str], processor: Processor, folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--retries=2"]
    options = ["--no-deps", "--no-compile", "--no-user", "--only-binary=:all:", "--target", str(folder)]
    laptop = [f"--python-version={PYTHON}", "--implementation=cp", *(f"--platform={t}" for t in processor.wheel_tags)]
    laptop.append("--ignore-requires-python")  # an older pip checks that against the Python that it runs on
    done = subprocess.run([*pip, *options, *laptop, *pins], capture_output=True, text=True, errors="replace")
    if not done.returncode:
        return
    if missing := re.search(r"No matching distribution found for (\S+)", done.stderr):
        not_made = "It was not made for that processor. Name the other with --processor."
        cause = "Check the internet connection, and run this again." if index_was_unreachable(done.stderr) else not_made
        raise BundleError(f"Could not fetch {missing[1]} for {processor.conda}. {cause}")
    raise BundleError(f"{done.stderr}Could not fetch the libraries, for the reason above.")


def fetch_libraries(system: System, processor: Processor, archive: Path) -> list[str]:
    """Writes a .zip, and returns the versions of the libraries that are in it."""
    pins = pins_for(system, processor)
    with (
        TemporaryDirectory() as scratch,
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
    ):
        unpack_wheels(pins, processor, Path(scratch))
        for path in sorted(Path(scratch).rglob("*")):
            name = path.relative_to(scratch)
            # The scripts in bin would start this machine's Python.
            if path.is_file() and name.parts[0] != "bin" and "tests" not in name.parts:
                packed.write(path, name)
    return pins
