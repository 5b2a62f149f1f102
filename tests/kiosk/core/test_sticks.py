"""Each system's disks, as psutil, macOS's diskutil and Linux's sysfs describe them."""

import os
import plistlib
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from kiosk.core import disks, sticks
from kiosk.core.laptop import event_settings
from kiosk.features.backup import syncing
from kiosk.features.backup.auto_backup import AutoBackup
from kiosk.features.backup.choice import chosen_backup
from kiosk.features.backup.service import backup_status
from scanner.scans import Health
from tests.support.system import posix_only

SATA = "pci0000:00/0000:00:17.0/ata1/host0/block/sda/sda3"
USB = "pci0000:00/0000:00:14.0/usb2/2-1/host2/block/sdb/sdb1"
SD = "pci0000:00/mmc_host/mmc0/mmc0:0001/block/mmcblk0/mmcblk0p1"
DISKS = {  # the system, then (device, options) for a built-in volume and for one that comes out
    "Windows": ("win32", ("D:\\", "rw,fixed"), ("E:\\", "rw,removable")),
    "a stick that Windows calls fixed": ("win32", ("D:\\", "rw,fixed"), ("U:\\", "rw,fixed")),
    "a disc": ("win32", ("D:\\", "ro,readonly,cdrom"), ("E:\\", "rw,removable")),
    "a partition mounted on a folder": ("win32", ("C:\\", "rw"), ("E:\\", "rw,removable")),
    "Boot Camp": ("darwin", ("/dev/disk0s3", "ro,local"), ("/dev/disk4s1", "rw,local")),
    "a second APFS container": ("darwin", ("/dev/disk5s1", "rw,local"), ("msdos://disk4s1/STICK", "rw,local")),
    "a disk image": ("darwin", ("/dev/disk6s1", "rw,local"), ("/dev/disk4s1", "rw,local")),
    "Linux": ("linux", ("/dev/sda3", "rw"), ("/dev/sdb1", "rw")),
    "SD card": ("linux", ("/dev/sda3", "rw"), ("/dev/mmcblk0p1", "rw")),
    "encrypted": ("linux", ("/dev/dm-0", "rw"), ("/dev/dm-1", "rw")),
}
USB_DISK = {"RemovableMediaOrExternalDevice": True, "BusProtocol": "USB"}
INNER_DISK = {"RemovableMediaOrExternalDevice": False, "BusProtocol": "Apple Fabric"}
IMAGE = {"RemovableMediaOrExternalDevice": True, "BusProtocol": "Disk Image"}


@pytest.fixture(params=DISKS)
def volumes(request, tmp_path, monkeypatch):
    posix_only("symbolic links")
    system, *described = DISKS[request.param]
    mounts = [tmp_path / "media" / name for name in ("DATA", "STICK")]
    volumes = [SimpleNamespace(device="F:\\", mountpoint=str(tmp_path), opts="removable")]  # an empty card slot
    for mount, (device, opts) in zip(mounts, described, strict=True):
        mount.mkdir(parents=True)
        volumes.append(SimpleNamespace(device=device, mountpoint=str(mount), opts=opts))
    block, devices = tmp_path / "block", tmp_path / "devices"
    block.mkdir()
    for place in (SATA, USB, SD):
        (devices / place).mkdir(parents=True)
        (block / Path(place).name).symlink_to(devices / place)
    (card := (devices / SD).with_name("device")).mkdir()
    (card / "type").write_text("SD\n")
    for name, place in (("dm-0", SATA), ("dm-1", USB)):
        (block / name / "slaves").mkdir(parents=True)
        (block / name / "slaves" / Path(place).name).symlink_to(devices / place)
    monkeypatch.setattr(sticks, "SYSTEM", system)
    for mount, disk in zip(mounts, (IMAGE if "image" in request.param else INNER_DISK, USB_DISK), strict=True):
        (mount / "plist").write_bytes(plistlib.dumps(disk))
    (diskutil := tmp_path / "diskutil").write_text('#!/bin/sh\n[ "$1 $2" = "info -plist" ] && cat "$3/plist"')
    diskutil.chmod(0o755)
    monkeypatch.setattr(disks, "DISKUTIL", str(diskutil))
    monkeypatch.setattr(disks, "_windows_bus", lambda drive: disks.USB_BUS if drive == "U:\\" else 17)
    monkeypatch.setattr(disks, "BLOCK_DEVICES", block)
    monkeypatch.setattr(sticks, "docks", lambda: [tmp_path / "media"])
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: volumes)
    monkeypatch.setattr(os.path, "ismount", lambda path: path in mounts)
    return mounts


def test_a_stick_is_offered_before_a_partition_and_only_the_partition_is_the_laptops_own(volumes):
    partition, stick = volumes
    another_volume = Path("/dev")
    assert sticks.plugged_in() == [stick, partition]
    assert [sticks.on_own_disk(disk, another_volume) for disk in volumes] == [True, False]


def test_a_disk_that_the_system_will_not_describe_is_taken_for_the_laptops_own(tmp_path, monkeypatch):
    monkeypatch.setattr(disks, "DISKUTIL", str(tmp_path / "missing"))
    assert disks.inside_mac(tmp_path) and disks.inside_windows("?:\\", ["rw", "fixed"])


def test_a_partition_that_the_first_release_took_for_a_stick_is_not_green(booth, tmp_path):
    syncing.sync(booth.folder, booth.laptop, tmp_path / "D")
    event_settings(booth.laptop, booth.folder).remember(chosen_backup(booth).model_copy(update={"own_disk": False}))
    (backup := AutoBackup(booth)).stop(timeout_s=30)
    status = backup_status(backup.state, time.time())
    assert (status.health, status.words) == (Health.IDLE, "now, own disk")
