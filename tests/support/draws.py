"""Stands in for the system's random bytes, beneath `secrets` and `random.SystemRandom`."""

import random
import sys


class SeededBytes:
    """Each module that draws has a stream of its own, so a file that a timer saves cannot change the next code."""

    def __init__(self, seed):
        self._seed = seed
        self._streams = {}

    def __call__(self, size):
        caller = sys._getframe(1)
        while (module := caller.f_globals.get("__name__")) in ("random", "secrets"):
            caller = caller.f_back
        if module not in self._streams:
            self._streams.setdefault(module, random.Random(f"{self._seed} {module}"))  # another thread may be first
        return self._streams[module].randbytes(size)
