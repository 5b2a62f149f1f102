import os
import shutil
import time

import pytest


def require(present, what):
    """Skips on a user's machine, and fails in CI, which must install what the tests use."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def program(name):
    require(shutil.which(name), f"the system's {name}")
    return shutil.which(name)


def posix_only(why):
    if os.name != "posix":
        pytest.skip(f"needs {why}")


def wait_until(condition, describe=lambda: "", seconds=30):
    """The limit only stops a broken test from hanging. It measures nothing."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{describe()}"
        time.sleep(0.03)
    return result
