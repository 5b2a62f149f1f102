"""Every entry once more, in a plain file beside the database, so that either can repair the other.

A line is an entry's text, the event's id, the entry's id and its checksum, with a space between them. Each line is
checked alone, so damage costs only the lines that it touches.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.store.entry_table import EntryTable, checksum
from engine.store.event_folder import COPY
from engine.store.files import replacing

TRAILER = 3 * 33 + 1  # bytes after the text, with the line's end


class CopyLine(NamedTuple):
    """One entry in the second copy."""

    text: bytes
    event_id: str
    entry_id: str
    checksum: str

    @classmethod
    def split(cls, line: bytes) -> "CopyLine | None":
        fields = line[-TRAILER:].decode("ascii", "replace").split()
        if line.endswith(b"\n") and [*map(len, fields)] == [32] * 3:
            return cls(line[:-TRAILER], *fields)
        return None

    @property
    def sound(self) -> bool:
        return checksum(self.event_id, self.text) == self.checksum and self.entry_id.encode() in self.text


class SecondCopy:
    """The second copy is a file of every entry, beside the database.

    It is appended to after each commit, and never holds up a count for the disk.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / COPY

    def last(self) -> CopyLine | None:
        """The last line without its text, which can be megabytes long."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - TRAILER))
            return CopyLine.split(file.read(TRAILER))
        return None

    def lines(self) -> Iterator[CopyLine | None]:
        """None stands for a damaged one."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            for text in file:
                line = CopyLine.split(text)
                yield line if line and line.sound else None

    def catch_up(self, table: EntryTable) -> bool:
        """Appends what came after its last line. Returns False if the database does not know that line."""
        last = self.last()
        seq = last and table.db.value("SELECT seq FROM entries WHERE id = ?", [last.entry_id])
        if not seq:
            return False
        if news := b"".join(self._lines_after(table, seq)):
            with self.path.open("ab") as file:
                file.write(news)
        return True

    def rewrite(self, table: EntryTable) -> None:
        with replacing(self.path) as draft, draft.open("wb") as file:
            file.writelines(self._lines_after(table, 0))

    def _lines_after(self, table: EntryTable, seq: int) -> Iterator[bytes]:
        for row in table.db.rows("SELECT id, json, checksum FROM entries WHERE seq > ? ORDER BY seq", [seq]):
            yield f"{table.text(row)} {table.event_id} {row['id']} {row['checksum']}\n".encode()
