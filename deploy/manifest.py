"""What a bundle holds, and the list of its files by which the installer knows that it is whole.

bundle.json                 the manifest
program/                    Cardbooth
manual/                     its manual, as web pages
PROCESSOR/libraries.zip     the pinned libraries, as they lie in site-packages
PROCESSOR/python.tar.gz     Python, in an archive because a FAT stick keeps no link and no execute bit
PROCESSOR/python/           Python on Windows, which needs neither and runs it from the stick
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

FORMAT = 2
MANIFEST = "bundle.json"
PACKAGES = ("engine", "scanner", "kiosk", "deploy")
PROGRAM = "program"
MANUAL, FRONT_PAGE = "manual", "index.html"
LIBRARIES = "libraries.zip"
PYTHON_ARCHIVE = "python.tar.gz"
PYTHON_FOLDER = "python"


class BundleError(Exception):
    """A bundle cannot be built or installed. The message says what to do."""


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class Manifest:
    """Says which laptops a bundle is for, and what it holds."""

    platform: str  # as in `sys.platform`
    needs: str  # the oldest system that it runs on
    versions: dict[str, list[str]]  # of Python's parts and the libraries, for each processor
    files: dict[str, str]  # each path in the bundle, with its checksum
    format: int = FORMAT

    def write(self, bundle: Path) -> None:
        (bundle / MANIFEST).write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")

    @classmethod
    def read(cls, bundle: Path) -> "Manifest":
        try:
            fields = json.loads((bundle / MANIFEST).read_bytes())
            if fields["format"] != FORMAT:
                raise BundleError("This bundle holds parts of another version of Cardbooth. Build it again.")
            return cls(**fields)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise _not_whole(bundle, MANIFEST) from error

    def check(self, bundle: Path, processor: str) -> None:
        """Reads every file that this processor needs."""
        needed = (PROGRAM, MANUAL, processor)
        for name, expected in self.files.items():
            path = bundle / name
            if name.partition("/")[0] in needed and (not path.is_file() or checksum(path) != expected):
                raise _not_whole(bundle, name)

    def files_in(self, folder: str) -> list[str]:
        """Their paths start below `folder`. What was added to the stick, such as a Mac's `._` files, is left out."""
        return [name.removeprefix(f"{folder}/") for name in self.files if name.startswith(f"{folder}/")]


def _not_whole(bundle: Path, name: str) -> BundleError:
    return BundleError(
        f"The bundle in {bundle} is not whole: {name} is missing or damaged. "
        "Build it again, and eject the stick before you pull it out."
    )
