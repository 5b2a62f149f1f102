"""What is tried on the laptop. The steps share one event, and each can run without the others."""

import json
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from harness.qemu.camera import film_first_page, stop_filming
from harness.qemu.debian import USER
from harness.qemu.desk import TEAM_KEYS, VirtualDesk
from harness.qemu.host import expect, run
from harness.qemu.machine import VirtualLaptop
from harness.qemu.setup import start_afresh
from harness.qemu.stick import StickImage
from harness.rig import rig

NOW = "Backup: now"
PULL_DELAYS_S = (0, 1, 2)  # after PUNCH: a slow stick is then at different stages of writing the visit


def choose_new_stick(desk: VirtualDesk, *, exfat: bool = False) -> StickImage:
    """Formats a stick, makes it the backup, and leaves it plugged in."""
    if "stick" in desk.laptop.plugged:
        desk.laptop.pull_stick()
    stick = StickImage(desk.laptop.folder / "backup.img", "BACKUP", exfat)
    stick.format()
    desk.laptop.shell(f"cardbooth sync --choose {desk.laptop.plug_stick(stick)}")
    return stick


def expect_whole(desk: VirtualDesk, stick: StickImage) -> None:
    """A new laptop that joins from the stick, as it is now, must get every punched card and no warning."""
    with rig() as other:
        joined = json.loads(run(*other.command("sync", stick.copy_out(), "--json"), env=other.environment))
        score = json.loads(run(*other.command("score", "--json"), env=other.environment))
    expect(not joined["bad_files"] and not joined["missing"], f"the stick is not whole: {joined}")
    found = {team: score[team] for team in TEAM_KEYS}
    expect(found == desk.punched, f"the stick holds {found}, but {desk.punched} were punched")


def pull_at_now(desk: VirtualDesk, stick: StickImage) -> None:
    desk.wait_for(NOW)
    desk.laptop.pull_stick()
    expect_whole(desk, stick)
    desk.wait_for("Backup: missing")


def expect_totals(desk: VirtualDesk, laptop: VirtualLaptop) -> None:
    score = json.loads(laptop.shell("cardbooth score --json"))
    found = {team: score[team] for team in TEAM_KEYS}
    expect(found == desk.punched, f"the {laptop.name} laptop has {found}, but {desk.punched} were punched")


def camera(desk: VirtualDesk) -> None:
    """Print cards to a stick, pull it, and count the printed sheet through the camera"""
    laptop = desk.laptop
    stick = choose_new_stick(desk)
    laptop.shell(f"cardbooth cards print --proof /media/{USER}/BACKUP/cards.pdf")
    laptop.pull_stick()
    pdf = Path(shutil.copy(stick.copy_out() / "cards.pdf", laptop.folder))
    expect(pdf.read_bytes().rstrip().endswith(b"%%EOF"), f"the PDF on the stick has {pdf.stat().st_size} bytes")
    laptop.plug_stick(stick)
    film_first_page(laptop, pdf)
    desk.open(camera="0")
    desk.wait_for(rf"\b{len(desk.first_sheet)} cards")
    desk.count("heroes", desk.first_sheet)
    pull_at_now(desk, stick)
    desk.close()
    stop_filming(laptop)


def reader(desk: VirtualDesk) -> None:
    """Unplug the FTDI reader in mid-code, plug it in again, and finish the visit"""
    desk.open()
    desk.connect_reader()
    desk.begin_visit("villains")
    first = desk.scan_next_card()
    for letter in desk.unused[0].code[:10]:  # slowly, so that they have arrived and no time-out has ended them
        desk.laptop.scan(letter)
        time.sleep(0.1)
    desk.laptop.unplug_reader()
    desk.wait_for("Reader: unplugged", "NOT READ")
    desk.connect_reader()
    desk.count("villains", [first, desk.scan_next_card()])
    expect_totals(desk, desk.laptop)


def _pull_often(desk: VirtualDesk, *, exfat: bool) -> None:
    laptop = desk.laptop
    stick = choose_new_stick(desk, exfat=exfat)
    desk.serve("heroes")
    pull_at_now(desk, stick)
    for delay_s in (None, *PULL_DELAYS_S):
        laptop.plug_stick(stick, slow=True)
        desk.wait_for(NOW)
        desk.serve("villains")
        if delay_s is not None:
            time.sleep(delay_s)
            laptop.pull_stick()
            desk.wait_for("Backup: missing")
            laptop.plug_stick(stick)
        pull_at_now(desk, stick)


def fat32(desk: VirtualDesk) -> None:
    """Pull a FAT32 stick at "Backup: now", and in mid-write"""
    _pull_often(desk, exfat=False)


def exfat(desk: VirtualDesk) -> None:
    """Pull an exFAT stick at "Backup: now", and in mid-write"""
    _pull_often(desk, exfat=True)


def renamed(desk: VirtualDesk) -> None:
    """Bring the stick back as BACKUP1"""
    laptop = desk.laptop
    stick = choose_new_stick(desk)
    laptop.pull_stick()
    laptop.shell(f"sudo mkdir /media/{USER}/BACKUP")  # as a power cut leaves it
    desk.serve("heroes")
    desk.wait_for("Backup: missing")
    expect(laptop.plug_stick(stick).endswith("BACKUP1"), "the stick came back under its own name")
    pull_at_now(desk, stick)
    laptop.shell(f"sudo rmdir /media/{USER}/BACKUP")


def power(desk: VirtualDesk) -> None:
    """Cut the power at PUNCH, and start again"""
    laptop = desk.laptop
    stick = choose_new_stick(desk)
    desk.serve("heroes")
    laptop.cut_power()
    laptop.boot()
    desk.close()
    expect_totals(desk, laptop)
    print(f"   the stick is back as {laptop.plug_stick(stick)}")
    desk.serve("villains")
    pull_at_now(desk, stick)
    laptop.shell("sudo rm -rf /media/*")


def second(desk: VirtualDesk) -> None:
    """Cut the power at "Backup: now", and join a second laptop from the stick"""
    stick = choose_new_stick(desk)
    desk.serve("villains")
    desk.wait_for(NOW)
    desk.laptop.cut_power()
    expect_whole(desk, stick)
    laptop = VirtualLaptop(desk.laptop.folder, "second")
    try:
        start_afresh(laptop)
        laptop.shell(f"cardbooth sync {laptop.plug_stick(stick)}")
        expect_totals(desk, laptop)
    finally:
        laptop.cut_power()
    print(f"   both laptops have {desk.punched}")


STEPS: dict[str, Callable[[VirtualDesk], None]] = {
    step.__name__: step for step in (camera, reader, fat32, exfat, renamed, power, second)
}
