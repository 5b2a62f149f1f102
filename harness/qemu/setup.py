"""Gets Cardbooth onto the laptops: once from a stick, and after that by copying the checkout over it."""

import shutil
import tarfile
from pathlib import Path

from deploy.bundle import ROOT, build
from deploy.manifest import PACKAGES
from deploy.systems import SYSTEMS
from harness.qemu.machine import VirtualLaptop, new_disk
from harness.qemu.stick import StickImage

LAPTOPS = ("first", "second")


def install(folder: Path) -> None:
    """Installs from a FAT32 stick, and cuts the power as soon as that is done. Both laptops start from that disk."""
    for name in LAPTOPS:
        (folder / f"{name}.qcow2").unlink(missing_ok=True)
    bundle = folder / "Cardbooth for Linux"
    build(SYSTEMS["linux"], ["arm64"], bundle)
    stick = StickImage(folder / "installer.img", "INSTALLER")
    stick.format()
    stick.copy_in(bundle)
    shutil.rmtree(bundle)
    new_disk(folder / "installed.qcow2", folder / "debian.img")
    laptop = VirtualLaptop(folder, "installed")
    try:
        laptop.boot()
        laptop.shell(f"cd '{laptop.plug_stick(stick)}/{bundle.name}'; sh install.sh")
    finally:
        laptop.cut_power()
    for name in LAPTOPS:
        new_disk(folder / f"{name}.qcow2", folder / "installed.qcow2")


def start_afresh(laptop: VirtualLaptop) -> None:
    """Boots with the checkout's code and no event."""
    laptop.boot()
    laptop.shell("'Allow serial readers'; sudo rm -rf .local/share/cardbooth /media/*")
    copy_checkout(laptop)


def copy_checkout(laptop: VirtualLaptop) -> None:
    """Files keep their dates, so the bytecode stays good for those that have not changed."""
    with tarfile.open(laptop.folder / "host" / "source.tar", "w") as source:
        for package in PACKAGES:
            source.add(ROOT / package, package, filter=lambda file: None if "__pycache__" in file.name else file)
    laptop.shell(f"""
        cd cardbooth-program/python/lib/python3.??/site-packages
        find {" ".join(PACKAGES)} -type f ! -name '*.pyc' -delete
        tar -xf /host/source.tar
        sync
    """)
