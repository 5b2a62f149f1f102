"""Builds the folder for a USB stick, from which a laptop that has nothing installed gets Cardbooth with no network."""

import argparse
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.fetch_libraries import fetch_libraries
from deploy.fetch_python import fetch_python
from deploy.manifest import (
    LIBRARIES,
    MANIFEST,
    MANUAL,
    PACKAGES,
    PROGRAM,
    PYTHON_ARCHIVE,
    PYTHON_FOLDER,
    BundleError,
    Manifest,
    checksum,
)
from deploy.manual import write_manual
from deploy.systems import SYSTEMS, System

ROOT = Path(__file__).resolve().parent.parent
PROCESSORS = ("x86_64", "arm64")
READ_ME = """\
Cardbooth for {system.title}

The laptop needs {system.oldest}, on {processors}.
It needs no network, no Python and no administrator's password.

{system.how}

Cardbooth is copied to the laptop, so the stick can come out afterwards.
An event that is on the laptop already is left as it is.

To read the manual, open index.html in the folder manual. Its page on installing says what to answer to a warning.
LICENCES.txt has the licences of Python and the libraries, some of which are GPL, and says where their source code is.
"""
# The installer checks the stick's files, but its own may be among the damaged ones.
START = """\
try:
    from deploy.install import main
except Exception as error:
    raise SystemExit(f"The bundle is not whole ({error}). Build it again, and eject the stick before you pull it out.")
main()
"""


def build(system: System, processors: list[str], folder: Path) -> None:
    """A bundle that is in `folder` already stays until everything has been fetched."""
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        _add_program(draft, system, processors)
        write_manual(ROOT, draft / MANUAL)
        versions = {name: _add_processor(draft / name, system, name) for name in processors}
        files = {path.relative_to(draft).as_posix(): checksum(path) for path in draft.rglob("*") if path.is_file()}
        print("Writing the stick.", flush=True)
        (folder / MANIFEST).unlink(missing_ok=True)
        for old in (PROGRAM, MANUAL, *PROCESSORS, "wheels"):  # 0.1.0 wrote the last
            if (folder / old).exists():
                shutil.rmtree(folder / old)
        for name in sorted(files):
            _copy(draft / name, folder / name)
    with suppress(OSError):  # FAT has no such bit, and a Mac runs the file from there without it
        (folder / system.installer).chmod(0o755)
    Manifest(system.platform, system.oldest, versions, files).write(folder)  # last, to mark the bundle as whole
    if sys.platform != "win32":  # which writes to a stick at once
        os.sync()


def _add_processor(folder: Path, system: System, name: str) -> list[str]:
    print(f"Fetching Python and the libraries for {system.title} on {name}.", flush=True)
    folder.mkdir()
    versions = fetch_python(system, system.processors[name], folder / PYTHON_ARCHIVE)
    if system.platform == "win32":
        shutil.unpack_archive(folder / PYTHON_ARCHIVE, folder / PYTHON_FOLDER)
        (folder / PYTHON_ARCHIVE).unlink()
    return versions + fetch_libraries(system, system.processors[name], folder / LIBRARIES)


def _add_program(draft: Path, system: System, processors: list[str]) -> None:
    for part in PACKAGES:
        for path in (ROOT / part).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith("."):
                _copy(path, draft / PROGRAM / path.relative_to(ROOT))
    (draft / PROGRAM / "__main__.py").write_text(START, encoding="utf-8")
    # A checkout on Windows may have either line ending, and each shell takes only its own.
    source, ending = ("windows/Install.cmd", "\r\n") if system.platform == "win32" else ("install.sh", "\n")
    installer = (ROOT / "deploy" / source).read_text(encoding="utf-8")
    (draft / system.installer).write_text(installer, encoding="utf-8", newline=ending)
    notice = (ROOT / "deploy/licences/NOTICE.txt").read_text(encoding="utf-8")
    (draft / "LICENCES.txt").write_text(notice, encoding="utf-8", newline=ending)
    read_me = READ_ME.format(system=system, processors=" or ".join(processors))
    (draft / "READ ME.txt").write_text(read_me, encoding="utf-8", newline=ending)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py --bundle", description=__doc__)
    parser.add_argument("system", type=str.lower, choices=SYSTEMS, help="the laptop's system")
    parser.add_argument("folder", type=Path, help="the stick, or any folder")
    parser.add_argument("--processor", choices=PROCESSORS, help="only this kind")
    asked = parser.parse_args()
    system = SYSTEMS[asked.system]
    if asked.processor not in (None, *system.processors):
        parser.error(f"{system.title} has bundles for {', '.join(system.processors)} only.")
    if not asked.folder.is_dir():
        sys.exit(f"There is no folder {asked.folder}. Plug the stick in, or make the folder.")
    folder = asked.folder / f"Cardbooth for {system.title}"
    if ROOT.is_relative_to(folder.resolve()):
        sys.exit("A bundle cannot be built over itself. Name another folder.")
    try:
        build(system, [asked.processor] if asked.processor else list(system.processors), folder)
    except BundleError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not write the bundle: {error}. Check that the stick can be written to and has room.")
    print(f"Wrote {folder}. Eject the stick before you pull it out.")


if __name__ == "__main__":
    main()
