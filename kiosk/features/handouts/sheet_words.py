"""Sheets in words, written so that they can be typed back into a command."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.store.queries.batches import Batches, SheetRecord
from kiosk.core.booth import Booth
from kiosk.core.lookup import name_sheets


class SheetId(NamedTuple):
    """It lasts for one job only: a revision that arrives late shifts the index."""

    batch: str
    sheet_index: int


class SheetNames:
    """Names sheets as their footers do. It reads each batch once."""

    def __init__(self, booth: Booth) -> None:
        self._printed = Batches(booth.log)
        self._titles = {batch.id: batch.title for batch in booth.ledger.batches()}
        self._sheets: dict[str, dict[int, SheetRecord]] = {}

    def words(self, sheets: Iterable[SheetId]) -> str:
        """Such as 'sheets 1 to 4, 11-KPT'. Batches are named where the event has several."""
        parts = []
        for batch, indexes in self._by_batch(sheets).items():
            of = f" of {self._titles[batch]}" if len(self._titles) > 1 else ""
            parts.append(f"{'sheet' if len(indexes) == 1 else 'sheets'} {self._ranges(batch, indexes)}{of}")
        return " and ".join(parts)

    def ranges(self, sheets: Iterable[SheetId]) -> dict[str, str]:
        """By the batch's id."""
        return {batch: self._ranges(batch, indexes) for batch, indexes in self._by_batch(sheets).items()}

    def brief(self, sheets: Iterable[SheetId]) -> str:
        """For a column that is headed 'Sheets'."""
        ranges = self.ranges(sheets)
        if len(self._titles) == 1:
            return "".join(ranges.values())
        return "; ".join(f"{text} of {self._titles[batch]}" for batch, text in ranges.items())

    def _by_batch(self, sheets: Iterable[SheetId]) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {batch: [] for batch in self._titles}
        for sheet in sorted(set(sheets)):
            found[sheet.batch].append(sheet.sheet_index)
        return {batch: indexes for batch, indexes in found.items() if indexes}

    def _ranges(self, batch: str, indexes: list[int]) -> str:
        if batch not in self._sheets:
            self._sheets[batch] = {sheet.place: sheet for sheet in self._printed.sheets(batch)}
        return name_sheets(self._sheets[batch][index] for index in indexes)
