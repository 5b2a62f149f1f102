"""The systems that a bundle can be built for, and what conda-forge and pip call each of them."""

from dataclasses import dataclass

PYTHON = "3.13"  # the version that a bundle carries
GLIBC = 28  # 2.28; numpy has no wheel for anything older
MACOS = 14  # likewise OpenCV


@dataclass(frozen=True)
class Processor:
    """One kind of chip under one system. Each gets a Python and libraries of its own."""

    machine: str  # as in `platform.machine()`
    conda: str
    wheel_tags: list[str]


@dataclass(frozen=True)
class System:
    """An operating system that a bundle can be built for."""

    title: str
    oldest: str
    installer: str
    how: str  # to run the installer
    markers: dict[str, str]  # for the conditions in requirements.txt
    provides: dict[str, str]  # conda's virtual packages, at their versions on the oldest laptop
    processors: dict[str, Processor]

    @property
    def platform(self) -> str:
        return self.markers["sys_platform"]


def _manylinux(machine: str) -> list[str]:
    """pip does not take one glibc to stand for the older ones."""
    return [*(f"manylinux_2_{minor}_{machine}" for minor in range(GLIBC, 4, -1)), f"manylinux2014_{machine}"]


SYSTEMS = {
    "linux": System(
        "Linux",
        f"64-bit Linux with glibc 2.{GLIBC} or later (Debian 10, Ubuntu 20.04)",
        "install.sh",
        "Right-click in this folder, choose Open in Terminal, and type:  sh install.sh",
        {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"},
        {"__unix": "0", "__linux": "4.18", "__glibc": f"2.{GLIBC}"},
        {
            "x86_64": Processor("x86_64", "linux-64", _manylinux("x86_64")),
            "arm64": Processor("aarch64", "linux-aarch64", _manylinux("aarch64")),
        },
    ),
    "windows": System(
        "Windows",
        "64-bit Windows 10 or later",
        "Install.cmd",
        "Double-click Install.",
        {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt"},
        {"__win": "10"},
        {"x86_64": Processor("AMD64", "win-64", ["win_amd64"])},  # Windows 11 on ARM runs this Python too
    ),
    "macos": System(
        "macOS",
        f"macOS {MACOS} or later",
        "Install.command",
        "Double-click Install.command.\n"
        "If the Mac refuses, open Terminal, type sh and a space, drag that file into the window, and press Return.",
        {"sys_platform": "darwin", "platform_system": "Darwin", "os_name": "posix"},
        {"__unix": "0", "__osx": str(MACOS)},
        {
            "arm64": Processor("arm64", "osx-arm64", [f"macosx_{MACOS}_0_arm64"]),
            "x86_64": Processor("x86_64", "osx-64", [f"macosx_{MACOS}_0_x86_64"]),
        },
    ),
}
