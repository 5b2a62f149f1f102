"""What the benchmarks share: an event of any size, measured commands, and a program on a pty. Linux only."""

import os
import select
import struct
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Cost:
    """The time and memory that one command took."""

    seconds: float
    megabytes: float


class Rig:
    """A laptop and an event in a scratch folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.event = folder / "event"
        self.environment = os.environ | {"PYTHONPATH": str(ROOT), "CARDBOOTH_HOME": str(folder / "home")}

    def command(self, *arguments: object) -> list[str]:
        return [sys.executable, "-m", "kiosk", "--event", str(self.event), *map(str, arguments)]

    def run(self, *arguments: object) -> Cost:
        started = time.perf_counter()
        child = subprocess.Popen(self.command(*arguments), env=self.environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise RuntimeError(f"cardbooth {arguments} failed")
        return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)

    @contextmanager
    def kiosk(self, *arguments: object) -> Iterator[tuple["OnPty", int]]:
        """The running kiosk, and the descriptor that plays its serial reader."""
        with (
            serial_port() as (port, reader),
            OnPty(self.command("--serial", port, *arguments), self.environment) as app,
        ):
            yield app, reader

    def open(self) -> Booth:
        return Booth.open(self.event, Laptop.this(home=self.folder / "home"))

    def stock(self, cards: int, copies: int = 50) -> Cost:
        """Makes the event, and imports designs called 'Design 0000' and so on."""
        teams, symbols = ("hero", "villain"), ("rock", "paper", "scissors")
        rows = [f"Design {n:04},{teams[n % 2]},{symbols[n % 3]},{n % 25 + 1},{copies}" for n in range(cards // copies)]
        (self.folder / "cards.csv").write_text("\n".join(["name,team,symbol,points,copies", *rows]))
        self.run("init", "Benchmark")
        return self.run("cards", "import", self.folder / "cards.csv")


@contextmanager
def rig() -> Iterator[Rig]:
    with TemporaryDirectory() as folder:
        yield Rig(Path(folder))


class OnPty:
    """A full-screen program, watched through the bytes that it draws."""

    def __init__(self, command: Sequence[str], environment: dict[str, str], size: tuple[int, int] = (160, 45)) -> None:
        import fcntl
        import termios

        self._terminal, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        environment = environment | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.started = time.perf_counter()
        self._child = subprocess.Popen(command, env=environment, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        self._drawn = b""

    def __enter__(self) -> "OnPty":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._child.wait()
        os.close(self._terminal)

    @property
    def megabytes(self) -> float:
        return psutil.Process(self._child.pid).memory_info().rss / 2**20

    def send(self, text: str) -> None:
        os.write(self._terminal, text.encode())

    def draws(self, text: str, within: float) -> bool:
        deadline = time.perf_counter() + within
        while (at := self._drawn.find(text.encode())) < 0:
            if not select.select([self._terminal], [], [], max(0, deadline - time.perf_counter()))[0]:
                return False
            self._drawn = self._drawn[-200:] + os.read(self._terminal, 2**16)
            if time.perf_counter() > deadline and text.encode() not in self._drawn:
                return False
        self._drawn = self._drawn[at + len(text.encode()) :]
        return True

    def wait_for(self, text: str) -> float:
        """When it was drawn."""
        if not self.draws(text, within=30):
            raise TimeoutError(f"{text!r} was never drawn")
        return time.perf_counter()

    def idle(self, seconds: float) -> None:
        self.draws("\0never\0", within=seconds)


@contextmanager
def serial_port() -> Iterator[tuple[str, int]]:
    """Open a pty. Return its name, and the descriptor that plays the reader."""
    import tty

    reader, port = os.openpty()
    tty.setraw(port)
    try:
        yield os.ttyname(port), reader
    finally:
        os.close(reader)
        os.close(port)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
