"""Keeps what people saved among the installed files, which an update or a removal would otherwise delete.

Each folder that the installer writes holds a list of its files, with their checksums. Whatever else is in it, or has
been changed since, is moved out before the folder goes.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from deploy.manifest import MANUAL, PYTHON_FOLDER, checksum

FILE_LIST = "installed-files.json"
FORMAT = 1
SAVED = "Saved files"
OLD_MANUAL = "docs"
FOLDERS = (PYTHON_FOLDER, MANUAL, OLD_MANUAL)
SYSTEM_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini")

# 0.1.0 and 0.2.0 kept no list. These are the names that they wrote: in docs, and at the top of python.
_OLD_PAGES = """architecture backup camera card-lists commands contributing decoder deployment devices duel faults lead
organisers-guide passes performance powerverse printing readers staff-guide tables tf2 tv-and-closing weekend"""
_OLD_PICTURES = """card.png desk.png duel.png powerverse-hand.png powerverse.png result.png tf2-small.png tf2.png tv.jpg
visit.gif"""
OLD_MANUAL_FILES = {*(f"{n}.md" for n in _OLD_PAGES.split()), *(f"images/{n}" for n in _OLD_PICTURES.split())}
OLD_PYTHON_PARTS = {
    *("bin", "lib", "lib64", "include", "licenses", "pyvenv.cfg", ".gitignore"),
    *("python.exe", "DLLs", "Include", "Lib", "Library", "Scripts"),
}


def list_as_installed(folder: Path, names: Iterable[str] | None = None) -> None:
    """Record that the installer wrote these files of `folder`: by default, all that it holds now."""
    files = {name: _fingerprint(folder / name) for name in (_names(folder) if names is None else names)}
    (folder / FILE_LIST).write_text(json.dumps({"format": FORMAT, "files": files}), encoding="utf-8")


def list_old_install(home: Path) -> None:
    """Write the lists for an install of 0.1.0 or 0.2.0, going by each file's name and date.

    Both wrote the launchers last, so a file that changed after them is somebody's own.
    """
    python, manual = home / PYTHON_FOLDER, home / OLD_MANUAL
    if not python.is_dir() or (python / FILE_LIST).exists():
        return
    launchers = [path for path in (home / "cardbooth", home / "cardbooth.cmd") if path.exists()]
    installed_at = launchers[0].stat().st_mtime if launchers else float("inf")

    def unchanged(folder: Path) -> list[str]:
        dates = {name: (folder / name).lstat() for name in _names(folder)}
        # A copy may keep its old mtime, but never its ctime.
        return [name for name, date in dates.items() if max(date.st_mtime, date.st_ctime) <= installed_at]

    if manual.is_dir():
        list_as_installed(manual, OLD_MANUAL_FILES.intersection(unchanged(manual)))
    ours = [name for name in unchanged(python) if name.split("/")[0] in OLD_PYTHON_PARTS or name.endswith(".dll")]
    list_as_installed(python, ours)


def installed_folders(home: Path) -> list[str]:
    return [name for name in FOLDERS if (home / name / FILE_LIST).exists()]


def move_out(parent: Path, folders: Iterable[str], home: Path) -> None:
    """Move people's files from these folders of `parent` into a new folder in `home`, and say so."""
    saved = [path for name in folders for path in _not_installed(parent / name)]
    if not saved:
        return
    names = (SAVED if number == 1 else f"{SAVED} {number}" for number in count(1))
    target = next(home / name for name in names if not (home / name).exists())
    for path in saved:
        moved = target / path.relative_to(parent)
        moved.parent.mkdir(parents=True, exist_ok=True)
        path.rename(moved)
    print(f"Files that somebody saved or changed in Cardbooth's own folders are now in {target}.")


def _not_installed(folder: Path) -> list[Path]:
    if _is_file_or_link(folder):
        return [folder]
    try:
        listed = json.loads((folder / FILE_LIST).read_bytes())
        files = listed["files"] if listed["format"] == FORMAT else {}
    except (OSError, ValueError, KeyError, TypeError):  # with no list to go by, everything is kept
        files = {}
    return [folder / name for name in _names(folder) if name not in files or files[name] != _fingerprint(folder / name)]


def _names(folder: Path) -> Iterator[str]:
    """Yield the files and links in `folder`, without those that Python and the desktop make by themselves."""
    for path in folder.rglob("*"):
        is_bytecode = path.parent.name == "__pycache__" and ".pyc" in path.suffixes
        if not is_bytecode and path.name not in (FILE_LIST, *SYSTEM_CLUTTER) and _is_file_or_link(path):
            yield path.relative_to(folder).as_posix()


def _is_file_or_link(path: Path) -> bool:
    return path.is_symlink() or path.is_file()


def _fingerprint(path: Path) -> str:
    return str(path.readlink()) if path.is_symlink() else checksum(path)
