"""Installs Cardbooth from a bundle onto this laptop, with no network. Events and settings are kept elsewhere."""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tarfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from deploy import launchers, saved_files
from deploy.command import STATION_FILE
from deploy.manifest import (
    FRONT_PAGE,
    LIBRARIES,
    MANUAL,
    PACKAGES,
    PROGRAM,
    PYTHON_ARCHIVE,
    PYTHON_FOLDER,
    BundleError,
    Manifest,
)

BUNDLE = Path(__file__).resolve().parents[2]
MARK = "installed-by-cardbooth"
NEW, OLD = ".new", ".old"  # in the installed folder, during an update


def this_processor() -> str:
    if sys.platform == "win32":
        return "x86_64"
    machine = os.uname().machine
    return "arm64" if machine == "aarch64" else machine


def read_bundle() -> Manifest:
    manifest = Manifest.read(BUNDLE)
    if manifest.platform != sys.platform or this_processor() not in manifest.versions:
        processors = " or ".join(manifest.versions)
        raise BundleError(f"This bundle is for {manifest.needs}, on {processors}. Build one for this laptop.")
    manifest.check(BUNDLE, this_processor())
    return manifest


def install(home: Path, manifest: Manifest) -> None:
    """The old version stays until the new one has been seen to start."""
    if home.exists() and any(home.iterdir()) and not (home / MARK).exists():
        raise BundleError(f"{home} holds other files. Name a new folder with --into.")
    home.mkdir(parents=True, exist_ok=True)
    with _only_installer(home / MARK):
        new = home / NEW
        shutil.rmtree(new, ignore_errors=True)
        try:
            new.mkdir()
            _unpack(manifest, new)
            print("Checking that it starts.", flush=True)
            python = new / PYTHON_FOLDER / ("python.exe" if sys.platform == "win32" else "bin/python")
            if subprocess.call([python, "-I", "-X", "utf8", "-m", "deploy.self_check", home], stdin=subprocess.DEVNULL):
                raise BundleError("Could not install, for the reason above. What was on the laptop is unchanged.")
            for folder in (PYTHON_FOLDER, MANUAL):
                saved_files.list_as_installed(new / folder)
            saved_files.list_old_install(home)
            swap_in(new, home)
        finally:
            shutil.rmtree(new, ignore_errors=True)


@contextmanager
def _only_installer(mark: Path) -> Iterator[None]:
    """SQLite's is the standard library's only file lock that works on every system."""
    mark.touch()
    with closing(sqlite3.connect(mark, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise BundleError("Cardbooth is being installed in another window. Carry on there.") from error
        yield


def _unpack(manifest: Manifest, new: Path) -> None:
    processor, python = this_processor(), new / PYTHON_FOLDER
    if sys.platform == "win32":
        _copy(manifest, f"{processor}/{PYTHON_FOLDER}", python)
    else:
        with tarfile.open(BUNDLE / processor / PYTHON_ARCHIVE) as archive:
            archive.extractall(python, filter="data")
    site_packages = Path(sysconfig.get_path("purelib", vars={"base": str(python)}))
    with zipfile.ZipFile(BUNDLE / processor / LIBRARIES) as libraries:
        libraries.extractall(site_packages)
    for package in PACKAGES:
        _copy(manifest, f"{PROGRAM}/{package}", site_packages / package)
    _copy(manifest, MANUAL, new / MANUAL)
    launchers.write_launchers(new, sys.platform)


def _copy(manifest: Manifest, folder: str, target: Path) -> None:
    """Contents alone, without the stick's permissions or a system's mark that the file was downloaded."""
    for name in manifest.files_in(folder):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes((BUNDLE / folder / name).read_bytes())


def swap_in(new: Path, home: Path) -> None:
    """Move everything in `new` to `home`, in place of the old version. If one move fails, all are undone."""
    old = home / OLD
    delete_old_version(home)
    old.mkdir(exist_ok=True)
    _flush_disks()  # or a flat battery could leave new files that are empty, and no old ones
    with ExitStack() as undo:
        for name in sorted({*saved_files.installed_folders(home), *(path.name for path in new.iterdir())}):
            for source, target in ((home / name, old / name), (new / name, home / name)):
                if source.exists():
                    _move(source, target)
                    undo.callback(_move, target, source)
        undo.pop_all()
    try:
        delete_old_version(home)
    except OSError as error:  # the new version is in place, and the next install tries again
        print(f"The old version stays in {old}, as it holds files that somebody saved: {error}")


def delete_old_version(home: Path) -> None:
    saved_files.move_out(home / OLD, saved_files.FOLDERS, home)
    shutil.rmtree(home / OLD, ignore_errors=True)


def _flush_disks() -> None:
    if sys.platform != "win32":
        os.sync()


def _move(source: Path, target: Path) -> None:
    """Rename a folder, and retry: on Windows a virus scanner holds new programs open for a moment."""
    for pause in (0.1, 0.5, 1, 3, 5):
        try:
            source.rename(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.rename(target)


def bring_events_from_store_python(local_app_data: Path) -> str | None:
    """The Microsoft Store's Python, on which 0.1.0 may have run, kept the data folder where no other Python looks.

    Returns what to tell the user.
    """
    data = local_app_data / "cardbooth"
    hidden = sorted(local_app_data.glob("Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/cardbooth"))
    if not hidden:
        return None
    if len(hidden) == 1 and not data.exists():
        _move(hidden[0], data)
        return f"The events were moved to {data}."
    events = ", ".join(str(folder / "event") for folder in hidden)
    return f"An earlier Cardbooth kept an event in {events}. To open it, type: cardbooth --event FOLDER"


def _ask(question: str) -> str:
    try:
        return input(f"{question} ").strip() if sys.stdin.isatty() else ""
    except EOFError:
        return ""


def set_up(home: Path, station: str | None, at_login: bool | None) -> None:
    """What is not answered stays as it was."""
    if sys.platform == "win32" and (moved := bring_events_from_store_python(Path(os.environ["LOCALAPPDATA"]))):
        print(moved)
    launchers.add_to_menu(home, sys.platform)
    if (home / STATION_FILE).exists() or any(map(Path.exists, launchers.login_files(home, sys.platform))):
        print("The desk's name and the start at log-in stay as they were, unless you give new answers.")
    if station := station or _ask("A name for this desk, such as Desk 1 (or just Enter):"):
        (home / STATION_FILE).write_text(station, encoding="utf-8")
    if at_login is None and (answer := _ask("Open the kiosk at each log-in? Type yes or no (or just Enter):")):
        at_login = answer.lower().startswith("y")
    if at_login is not None:
        print(launchers.start_at_login(home, sys.platform, at_login))


def main() -> None:
    parser = argparse.ArgumentParser(prog="install", description=__doc__)
    parser.add_argument("--into", type=Path, default=Path.home() / "cardbooth-program", metavar="FOLDER")
    parser.add_argument("--station", metavar="NAME", help="this desk's name in reports")
    parser.add_argument("--at-login", action=argparse.BooleanOptionalAction, help="open the kiosk at each log-in")
    asked = parser.parse_args()
    home = asked.into.expanduser().resolve()
    print("Installing Cardbooth. Leave the stick in.", flush=True)
    try:
        install(home, read_bundle())
    except BundleError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to install.")
    except OSError as error:
        sys.exit(
            f"Could not install: {error}. What was on the laptop is unchanged.\n"
            f"Check that the stick is in and that the disk has 1 GB free, and close whatever is open in {home}."
        )
    try:
        set_up(home, asked.station, asked.at_login)
    except (OSError, KeyboardInterrupt) as error:
        sys.exit(f"Cardbooth is installed in {home}, but setting it up was cut short. Run this again. {error}")
    _flush_disks()
    print(f"Installed in {home}. The stick can come out.\nTo begin, open 'Start Cardbooth' in that folder.")
    print(f"To read the manual in a browser, open {home / MANUAL / FRONT_PAGE}")
