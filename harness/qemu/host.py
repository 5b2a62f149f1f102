"""Running programs on the host, and waiting for the laptop."""

import subprocess
import time
from collections.abc import Callable

TIMEOUT_S = 900  # emulation on a busy machine is very slow


class CheckFailed(Exception):
    """Something that the run needed or expected did not happen."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def run(*command: object, env: dict[str, str] | None = None) -> str:
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, stdin=subprocess.DEVNULL, env=env)
    expect(done.returncode == 0, f"{command} exited with {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def happens(condition: Callable[[], object], within_s: float = TIMEOUT_S) -> bool:
    began = time.monotonic()
    while not condition():
        if (waited := time.monotonic() - began) > within_s:
            return False
        time.sleep(min(0.2 + waited / 5, 8))  # each look takes time from the laptop
    return True
