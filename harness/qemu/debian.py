"""Builds the laptop's disk: a small Debian with no Python, which logs a volunteer in on its screen."""

import shutil
from pathlib import Path

from harness.qemu.host import run

USER = "volunteer"
PACKAGES = "linux-image-arm64,systemd-sysv,udev,dbus,libpam-systemd,udisks2,polkitd,tmux,v4l-utils,sudo,procps"
BEFORE_PACKAGES = {  # a small initrd boots much faster
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nCOMPRESS=gzip\n",
    "usr/share/initramfs-tools/modules.d/small": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
}
AFTER_PACKAGES = {
    "etc/fstab": "/dev/vda / ext4 defaults 0 0\nhost /host 9p trans=virtio,ro,msize=262144 0 0\n",
    "etc/hosts": "127.0.0.1 localhost first second\n",
    "etc/sudoers.d/volunteer": f"{USER} ALL=(ALL) NOPASSWD: ALL\n",
    "etc/udev/rules.d/60-shell.rules": f'KERNEL=="vport*", OWNER="{USER}"\n',
    "etc/systemd/system/getty@tty1.service.d/autologin.conf": (
        f"[Service]\nExecStart=\nExecStart=-/sbin/agetty --autologin {USER} %I linux\n"
    ),
    # The host's shell runs inside this log-in, since only a user at the screen may mount sticks and open devices.
    # tmux is given `sh`, as its own log-in shell would run this file again, without end.
    f"home/{USER}/.profile": """\
export LANG=C.UTF-8 PATH="$PATH:$HOME/cardbooth-program"
until [ -w /dev/virtio-ports/shell ]; do sleep 1; done
tmux new-session -d sh \\; set status off \\; set remain-on-exit on
sh <>/dev/virtio-ports/shell >&0 2>&0 &
exec tmux attach
""",
}


def build_debian(folder: Path) -> None:
    """Leaves `kernel`, `initrd` and, last, `debian.img` in `folder`. It needs root."""
    root = folder / "root"
    if not (root / "vmlinuz").is_symlink() or (root / "debootstrap").exists():
        shutil.rmtree(root, ignore_errors=True)
        _write(root, BEFORE_PACKAGES)
        run("debootstrap", "--arch=arm64", "--variant=minbase", f"--include={PACKAGES}", "bookworm", root)
    if not (root / "home" / USER).exists():
        run("chroot", root, "useradd", "--create-home", "--shell", "/bin/bash", USER)
    _write(root, AFTER_PACKAGES)
    (root / "etc/hostname").unlink(missing_ok=True)  # each laptop gets its own from the kernel's command line
    shutil.copy(root / "vmlinuz", folder / "kernel")
    shutil.copy(root / "initrd.img", folder / "initrd")
    run("mke2fs", "-qF", "-t", "ext4", "-d", root, folder / "debian.new", "6G")
    (folder / "debian.new").rename(folder / "debian.img")


def _write(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
