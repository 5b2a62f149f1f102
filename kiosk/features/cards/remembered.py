"""How each batch's list was read, so that its revision is read the same way on any laptop."""

from collections.abc import Sequence
from dataclasses import replace

from engine.catalog.card_list import ListFile, ListSettings
from engine.catalog.header import Header, find_header
from engine.catalog.tables import read_tables
from engine.formats import read_setting
from engine.store.queries.records import BatchRecord
from engine.tally.entries import Setting
from engine.words import clean_line
from kiosk.core.booth import Booth

SETTING = "list."  # followed by the batch's id
FORMAT = ListSettings().format


def remember(booth: Booth, batch: str, settings: ListSettings) -> None:
    if settings != settings_of(booth, batch):
        booth.record(Setting(name=SETTING + batch, value=settings.model_dump_json()))


def settings_of(booth: Booth, batch: str) -> ListSettings:
    return read_setting(ListSettings, booth.ledger.setting(SETTING + batch), "A batch's choice of columns", FORMAT)


def header_for_import(booth: Booth, source: ListFile) -> Header:
    """Find the header of a list that may be a new one, so it inherits no word on codes and drops no column unasked."""
    header = source.header()
    columns = _likest(header, _all_settings(booth, source)).columns
    return _with_earlier(header, {field: text for field, text in columns.items() if text and field != "code"})


def header_for_update(booth: Booth, source: ListFile, batch: BatchRecord | None) -> Header:
    """What the organiser says now outranks what was said of `batch`, or of any batch if there is none."""
    earlier = [settings_of(booth, batch.id)] if batch else _all_settings(booth, source)
    tables = read_tables(source.path, source.encoding)
    encodings = {each.encoding for each in earlier} - {""}
    if source.encoding is None and len(encodings) == 1 and any(table.encoding_is_open for table in tables):
        tables = read_tables(source.path, *encodings)
    sheets = {each.sheet for each in earlier} & {clean_line(table.sheet) for table in tables if table.sheet}
    if source.sheet is None and len(sheets) == 1:
        source = replace(source, sheet=sheets.pop())
    header = find_header(tables, source.cards, source.sheet, source.columns)
    settings = _likest(header, earlier)
    # "There is none" was said of the columns that the list had then.
    new = [place for place in header.places if header.heading(place) not in settings.headings]
    holding = {
        field: text
        for field, text in settings.columns.items()
        if text or not new or header.place_of(field) not in (None, *new)
    }
    return _with_earlier(header, holding)


def _all_settings(booth: Booth, source: ListFile) -> list[ListSettings]:
    return [settings_of(booth, batch.id) for batch in booth.ledger.batches() if batch.game == source.cards.game]


def _likest(header: Header, earlier: Sequence[ListSettings]) -> ListSettings:
    """The one whose headings differ least from the header's. Of equals, the latest."""
    headings = set(map(header.heading, header.places))
    return min(reversed(earlier), key=lambda each: len(headings ^ set(each.headings)), default=ListSettings())


def _with_earlier(header: Header, columns: dict[str, str]) -> Header:
    """A choice lapses once its column is renamed, or is wanted for something else."""
    chosen = header.headings.chosen
    free = {header.heading(place) for place in header.places if header.columns.get(place) not in chosen}
    return header.with_columns(
        {field: text for field, text in columns.items() if field not in chosen and text in ("", *free)}
    )
