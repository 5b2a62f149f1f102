"""Starting an event that is like an earlier one: its teams, look and designs, with new codes and no count."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from engine.card_sets import card_set
from engine.cards import Design
from engine.catalog.art import Picture
from engine.catalog.card_list import CardList
from engine.catalog.rows import ListRow
from engine.errors import BoothError
from engine.store.queries.holdings import Holdings
from engine.store.queries.records import BatchRecord
from engine.tally.entries import Setting
from engine.teams import SETTING as TEAMS_SETTING
from engine.teams import Teams
from kiosk.core.booth import Booth
from kiosk.core.fresh_codes import fresh_codes
from kiosk.core.laptop import Laptop
from kiosk.features.cards.importing import keep_picture, live_batches, new_batch
from kiosk.features.cards.remembered import remember, settings_of
from kiosk.printing.look import SETTING, STORED_PICTURE, PrintStyle, look_of


@dataclass(frozen=True)
class Inheritance:
    """What a new event takes over. It is read whole before that event exists, so a refusal leaves nothing."""

    look: PrintStyle = field(default_factory=PrintStyle)
    batches: list[tuple[str, CardList]] = field(default_factory=list)  # each with its label
    pictures: list[Picture] = field(default_factory=list)
    teams: Teams | None = None  # if they were ever set

    @property
    def cards(self) -> int:
        return sum(cards.cards for _, cards in self.batches)


def inheritance_from(folder: Path, laptop: Laptop) -> Inheritance:
    with Booth.open(folder, laptop) as booth:
        look = look_of(booth.ledger)
        batches = [(batch.label, cards) for batch in live_batches(booth) if (cards := _list_of(booth, batch)).rows]
        digests = {look.logo, *STORED_PICTURE.findall("".join(look.templates.values()))}
        digests |= {row.design.art for _, cards in batches for row in cards.rows}
        pictures = []
        for digest in sorted(digests - {""}):
            if (data := booth.ledger.artwork(digest)) is None:
                raise BoothError(
                    f"A picture of {booth.ledger.name} has not reached this laptop. Sync that event first."
                )
            pictures.append(Picture(data))
        teams = booth.ledger.teams.without_former_names() if booth.ledger.setting(TEAMS_SETTING) else None
    return Inheritance(look, batches, pictures, teams)


def _list_of(booth: Booth, batch: BatchRecord) -> CardList:
    """Rebuild a batch's list as last revised and corrected. Rows that differ only in their own code become one."""
    cards = card_set(batch.game)
    copies: Counter[Design] = Counter()
    for held in Holdings(booth.log, batch.id).designs():
        if held.listed and held.copies:
            copies[cards.designs.validate_python(held.now)] += len(held.copies)
    rows = [ListRow(number, *row, None) for number, row in enumerate(copies.items(), 1)]
    settings = settings_of(booth, batch.id)
    if settings.columns.get("code"):  # those codes stay with last year's cards
        settings = settings.model_copy(update={"columns": settings.columns | {"code": ""}})
    return CardList(cards, rows, settings=settings)


def inherit(folder: Path, laptop: Laptop, inheritance: Inheritance) -> None:
    """Give the event that was just created in `folder` its inheritance, all or nothing."""
    with Booth.open(folder, laptop) as booth, booth.log.writing():
        for picture in inheritance.pictures:
            keep_picture(booth, picture)
        if inheritance.look != PrintStyle():
            booth.record(Setting(name=SETTING, value=inheritance.look.model_dump_json()))
        if inheritance.teams:
            booth.record(Setting(name=TEAMS_SETTING, value=inheritance.teams.model_dump_json()))
        fresh = fresh_codes(booth)
        for label, cards in inheritance.batches:
            remember(booth, booth.record(new_batch(cards, label, fresh)).id, cards.settings)
