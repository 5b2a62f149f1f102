"""Windows' rules for files, put on any system."""

import errno
import io
import os
from contextlib import contextmanager
from pathlib import Path

from engine.store import files


class WindowsFiles:
    """No open file is replaced, renamed or deleted, and no hidden one is opened afresh for writing.

    A file that is written as text gets a CR before each LF.
    """

    def __init__(self, monkeypatch):
        self.hidden_names = set()
        self.refusals = []
        self._held = {}
        monkeypatch.setattr(files, "WINDOWS", True)
        monkeypatch.setattr(files, "RETRY_TIMEOUT_S", 0.1)
        for name in ("replace", "rename", "unlink"):
            monkeypatch.setattr(os, name, self._unless_held(getattr(os, name)))
        monkeypatch.setattr(io, "open", self._opening(io.open))

    @contextmanager
    def held(self, path, *, sharing="rw"):
        """By another program, which lets others read and write, only read ("r"), or do neither ("")."""
        self._held[str(path)] = sharing
        try:
            yield
        finally:
            del self._held[str(path)]

    def _refuse(self, first, second=None):
        self.refusals.append(Path(second or first).name)
        raise PermissionError(errno.EACCES, "Access is denied", str(first), None, second and str(second))

    def _unless_held(self, real):
        def call(*paths, **options):
            if any(str(path) in self._held for path in paths):
                self._refuse(*paths)
            return real(*paths, **options)

        return call

    def _opening(self, real):
        def call(path, mode="r", buffering=-1, encoding=None, errors=None, newline=None, *more, **options):
            needed = "w" if set(mode) & set("wa+") else "r"
            if needed not in self._held.get(str(path), "rw"):
                self._refuse(path)
            if "w" in mode and os.path.basename(str(path)) in self.hidden_names and os.path.exists(path):  # noqa: PTH110, PTH119
                self._refuse(path)
            if needed == "w" and "b" not in mode and newline is None:
                newline = "\r\n"
            return real(path, mode, buffering, encoding, errors, newline, *more, **options)

        return call
