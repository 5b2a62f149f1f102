"""How each batch was printed, and which of its sheets an update has changed since. Both sync to other laptops."""

from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import Field

from engine.formats import read_setting
from engine.store.queries.batches import Batches
from engine.store.queries.records import BatchRecord
from engine.tally.entries import Frozen, Setting
from kiosk.core.booth import Booth
from kiosk.printing.run import Layout, Pick
from kiosk.printing.sheets import Paper

# Each is followed by a batch's id. They are apart, so that an update on one laptop cannot undo a print on another.
PRINTED, CHANGED = "printed.", "changed."
FORMAT = 1


class PrintRecord(Frozen):
    """How a batch was last printed."""

    format: int = FORMAT
    paper: Paper | None = None  # None if it only went to a print shop, as images
    bleed_mm: Annotated[float, Field(ge=0, le=4)] = 0
    backs: bool = False
    layout: Layout = "wide"


class ChangedSheets(Frozen):
    """The names of a batch's sheets that were changed or added by updates, and have not been printed since."""

    format: int = FORMAT
    sheets: tuple[str, ...] = ()


def record_of(booth: Booth, batch: BatchRecord) -> PrintRecord | None:
    text = booth.ledger.setting(PRINTED + batch.id)
    return read_setting(PrintRecord, text, "How a batch was printed", FORMAT) if text else None


def had_backs(booth: Booth, batch: BatchRecord) -> bool | None:
    """None if that is not known. A new batch follows its game's latest, since players mix them in one hand."""
    others = (each for each in reversed(booth.ledger.batches()) if each.game == batch.game)
    records = (record_of(booth, each) for each in (batch, *others))
    return next((record.backs for record in records if record), None)


def note_printed(booth: Booth, picks: Sequence[Pick], records: dict[str, PrintRecord]) -> None:
    """`records` are by batch. Printing only some sheets without backs does not take the backs from the rest."""
    with booth.log.writing():
        for pick in picks:
            batch, before, now = pick.batch, record_of(booth, pick.batch), records[pick.batch.id]
            if before and before.backs and len(pick.sheets) < batch.sheets:
                now = now.model_copy(update={"backs": True})
            if now != before:
                booth.record(Setting(name=PRINTED + batch.id, value=now.model_dump_json()))
            _set_changed(booth, batch.id, _changed(booth, batch.id) - set(pick.sheets))


def note_changed(booth: Booth, batch: str, outdated: Collection[int], first_new: int) -> None:
    """Note the sheets at the `outdated` places, and those from the place `first_new` on."""
    added = range(first_new, len(Batches(booth.log).sheets(batch)))
    _set_changed(booth, batch, _changed(booth, batch) | {*outdated, *added})


def changed_sheets(booth: Booth, batches: Sequence[BatchRecord]) -> list[Pick]:
    return [Pick(batch, sorted(places)) for batch in batches if (places := _changed(booth, batch.id))]


def _changed(booth: Booth, batch: str) -> set[int]:
    """By place. They are stored by name, since a place shifts when an earlier revision arrives late."""
    text = booth.ledger.setting(CHANGED + batch)
    names = set(read_setting(ChangedSheets, text, "A batch's changed sheets", FORMAT).sheets)
    return {each.place for each in Batches(booth.log).sheets(batch) if each.name in names} if names else set()


def _set_changed(booth: Booth, batch: str, places: set[int]) -> None:
    if places != _changed(booth, batch):
        names = tuple(each.name for each in Batches(booth.log).sheets(batch) if each.place in places)
        booth.record(Setting(name=CHANGED + batch, value=ChangedSheets(sheets=names).model_dump_json()))
