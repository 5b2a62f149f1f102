"""What Linux has written to a FAT stick at the moment it is pulled. `harness.qemu` checks the real driver."""

import os

from engine.store import files


class FatStick:
    """A name is on the stick once its folder is flushed, and its contents once it is flushed under that name."""

    def __init__(self, path, monkeypatch):
        self.path = path
        self._names, self._contents = {}, {}
        path.mkdir()
        monkeypatch.setattr(files, "_flush", self._flush)

    def _flush(self, descriptor):
        flushed = os.fstat(descriptor)
        for folder, folders, names in os.walk(self.path):
            for path in [(here := self.path / folder), *(here / name for name in names)]:
                try:
                    if not os.path.samestat(flushed, path.stat()):
                        continue
                except FileNotFoundError:  # another writer has renamed it
                    continue
                if path == here:
                    self._names.setdefault(path, set()).update(folders + names)
                else:
                    self._contents[path] = path.read_bytes()

    def pull(self, copy):
        """Makes `copy` what another laptop would find on the stick."""
        copy.mkdir()
        for path in sorted(self.path.rglob("*")):
            there = copy / path.relative_to(self.path)
            if there.parent.is_dir() and path.name in self._names.get(path.parent, ()):
                there.mkdir() if path.is_dir() else there.write_bytes(self._contents.get(path, b""))
        return copy
