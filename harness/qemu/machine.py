"""The virtual laptop: its power, its shell and its USB sockets."""

import json
import shlex
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness.qemu.host import TIMEOUT_S, CheckFailed, expect, happens, run
from harness.qemu.stick import StickImage

END_OF_OUTPUT = "--exit status--"
SLOW_WRITES_PER_S = 5
HARDWARE = f"""
    -M virt -cpu cortex-a72 -smp 2 -m 2G -nic none -display none -nodefaults
    -device virtio-gpu-pci,xres=1024,yres=600 -device qemu-xhci -device usb-kbd,port=1
    -device virtio-serial-pci -device virtserialport,chardev=shell,name=shell -mon qmp,mode=control
    -object throttle-group,id=slow,x-iops-write={SLOW_WRITES_PER_S} -object throttle-group,id=fast
"""


def new_disk(disk: Path, base: Path) -> None:
    """Makes a disk that starts as a copy of `base`, and stores only its own changes."""
    run("qemu-img", "create", "-f", "qcow2", "-b", base.name, "-F", "raw" if base.suffix == ".img" else "qcow2", disk)


class VirtualLaptop:
    """Boots `folder`/`name`.qcow2. It sees `folder`/host, read-only, as /host."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        self.plugged: set[str] = set()
        self._power = ExitStack()

    def boot(self) -> None:
        sockets = Path(self._power.enter_context(TemporaryDirectory()))  # a socket's path must be short
        command = ["qemu-system-aarch64", *HARDWARE.split(), "-kernel", "kernel", "-initrd", "initrd"]
        command += ["-append", f"root=/dev/vda rw console=ttyAMA0 systemd.hostname={self.name}"]
        command += ["-drive", f"file={self.name}.qcow2,if=virtio,cache=unsafe", "-serial", f"file:{self.name}.log"]
        command += ["-virtfs", "local,path=host,mount_tag=host,security_model=none,readonly=on"]
        listeners = {}
        for name in ("qmp", "shell", "reader"):
            listeners[name] = self._power.enter_context(
                socket.create_server(str(sockets / name), family=socket.AF_UNIX)
            )
            listeners[name].settimeout(TIMEOUT_S)
            command += ["-chardev", f"socket,id={name},path={sockets / name}"]
        qemu = self._power.enter_context(subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL))
        self._power.callback(qemu.kill)
        streams = {}
        for name, listener in listeners.items():
            link = self._power.enter_context(listener.accept()[0])
            link.settimeout(3 * TIMEOUT_S)
            streams[name] = link.makefile("rw", encoding="utf-8", errors="replace", newline="\n")
        self._streams = streams
        self._qmp("qmp_capabilities")
        self.shell("true")

    def cut_power(self) -> None:
        """Whatever the kernel had not yet written to a disk is lost."""
        self._power.close()
        self.plugged.clear()

    def shell(self, command: str) -> str:
        """Runs `command` as the user at the screen, and returns its standard output."""
        report = f"s=$?; [ $s = 0 ] || cat /tmp/errors; printf '\\n%s %s\\n' '{END_OF_OUTPUT}' $s"
        self._send("shell", f"sh -ec {shlex.quote(command)} </dev/null 2>/tmp/errors; {report}\n")
        output = ""
        for line in self._streams["shell"]:
            if line.startswith(END_OF_OUTPUT):
                expect(line.split()[-1] == "0", f"`{command}` failed:\n{output}")
                return output.rstrip()
            output += line
        raise CheckFailed(f"the laptop stopped during `{command}`")

    def plug_stick(self, stick: StickImage, *, slow: bool = False) -> str:
        """Mounts it as a desktop does, and returns where. A slow one takes seconds to write a file."""
        file = {"driver": "raw", "file": {"driver": "file", "filename": str(stick.image), "cache": {"no-flush": True}}}
        group = {"node-name": "stick-image", "throttle-group": "slow" if slow else "fast"}
        self._qmp("blockdev-add", driver="throttle", file=file, **group)
        self._plug("stick", driver="usb-storage", port="2", drive="stick-image", removable=True)
        mount = f"udisksctl mount -b /dev/disk/by-label/{stick.label} 2>&1 || true"
        found = f"findmnt -no TARGET /dev/disk/by-label/{stick.label} || true"
        expect(happens(lambda: self.shell(mount) and self.shell(found)), "the stick was never mounted")
        return self.shell(found)

    def pull_stick(self) -> None:
        self._unplug("stick")
        expect(happens(lambda: "error" not in self._ask("blockdev-del", {"node-name": "stick-image"})), "it is stuck")
        gone = "grep /media/ /proc/mounts || true"
        expect(happens(lambda: not self.shell(gone)), "the pulled stick stayed mounted")

    def plug_reader(self) -> None:
        """An FTDI adaptor. Without a fixed socket and serial number, each replug would be another device."""
        self._plug("ftdi", driver="usb-serial", port="3", serial="A1", chardev="reader", **{"always-plugged": True})

    def unplug_reader(self) -> None:
        self._unplug("ftdi")

    def scan(self, text: str) -> None:
        self._send("reader", text)

    def _plug(self, name: str, **device: object) -> None:
        self._qmp("device_add", id=name, **device)
        self.plugged.add(name)

    def _unplug(self, name: str) -> None:
        self._qmp("device_del", id=name)
        self.plugged.remove(name)

    def _qmp(self, command: str, /, **arguments: object) -> None:
        answer = self._ask(command, arguments)
        expect("error" not in answer, f"QEMU refused {command}: {answer}")

    def _ask(self, command: str, arguments: dict[str, object]) -> dict[str, Any]:
        self._send("qmp", json.dumps({"execute": command, "arguments": arguments}) + "\n")
        messages: map[dict[str, Any]] = map(json.loads, self._streams["qmp"])
        return next(message for message in messages if message.keys() & {"return", "error"})

    def _send(self, stream: str, text: str) -> None:
        self._streams[stream].buffer.write(text.encode())  # writing as text would drop what was read ahead
        self._streams[stream].buffer.flush()
