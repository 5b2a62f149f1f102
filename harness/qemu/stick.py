"""A USB stick's image, made and inspected from outside the laptop, whose cache would hide what is missing."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.qemu.host import run

SIZE_BYTES = 2**30


@dataclass(frozen=True)
class StickImage:
    image: Path
    label: str
    exfat: bool = False

    def format(self) -> None:
        with self.image.open("wb") as file:
            file.truncate(SIZE_BYTES)
        if self.exfat:
            run("mkfs.exfat", "-L", self.label, self.image)
        else:
            run("mkfs.vfat", "-F", 32, "-n", self.label, self.image)

    def copy_in(self, folder: Path) -> None:
        run("mcopy", "-s", "-i", self.image, folder, "::")

    def copy_out(self) -> Path:
        """Returns a folder with what is on the stick now."""
        copy = self.image.with_suffix(".files")
        shutil.rmtree(copy, ignore_errors=True)
        copy.mkdir()
        if self.exfat:
            run("tsk_recover", "-a", "-f", "exfat", self.image, copy)
        else:
            run("mcopy", "-s", "-i", self.image, "::*", copy)
        return copy
