"""Finding what a lead names: a card, a pass, a visit, a batch's sheets or a design."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

from engine import codes
from engine.cards import Card
from engine.errors import BoothError
from engine.store.queries.batches import Batches, SheetRecord
from engine.store.queries.handouts import HandOuts, PlaceRecord, place_key
from engine.store.queries.history import History
from engine.store.queries.ledger import SHORTEST_ID
from engine.store.queries.records import BatchRecord, DesignRecord
from engine.tally.entries import Entry, Move, short_id
from engine.tally.ladder import Pass
from engine.tally.outlook import Outlook
from engine.tally.standing import ExtraRecord, VisitRecord
from engine.tally.verdicts import Unknown, identify
from engine.words import clean_line, plural, shorten
from kiosk.core.booth import Booth

Found = Card | Pass | VisitRecord | ExtraRecord
SHEET_NAME = r"(\d{1,9})(?:-?([A-Z]{3}))?"


def look_up(booth: Booth, text: str) -> Found:
    if player := booth.passes.find(text):
        return player
    if not isinstance(identify(booth.ledger, text), Unknown):
        return booth.require_card(text)
    with suppress(BoothError):
        return booth.ledger.visit_or_extra(text)
    raise BoothError(
        f"'{shorten(clean_line(text))}' is no card or visit of this event. Give a card's code or a visit's id."
    )


def story_of(booth: Booth, found: Found) -> list[Entry]:
    history = History(booth.log)
    if isinstance(found, Pass):
        return history.story(booth.passes.visit_ids(found), [codes.key(found.code)])
    if not isinstance(found, Card):
        return history.story([found.id], [found.id])
    visits = [visit.id for visit in history.holders(found.code)]
    story = history.story(visits, [codes.key(found.code), found.design_id, *visits])
    return [entry for entry in story if not _moves_only_others(entry, found)]


def _moves_only_others(entry: Entry, card: Card) -> bool:
    moved = entry.payload.codes if isinstance(entry.payload, Move) else ()
    return bool(moved) and codes.key(card.code) not in map(codes.key, moved)


def claimants(booth: Booth, code: str) -> list[VisitRecord]:
    """The visits that a card could be awarded to."""
    return [visit for visit in History(booth.log).holders(code) if not visit.undone]


def outlook(booth: Booth) -> Outlook:
    return Outlook(booth.ledger.score(), History(booth.log).at_stake())


def batch_of(booth: Booth, card: Card) -> BatchRecord:
    return next(batch for batch in booth.ledger.batches() if batch.id == card.batch)


def find_batch(booth: Booth, text: str, *, from_paper: bool = False) -> BatchRecord:
    """Find a batch by its label, or the start of its id. A label read `from_paper` may since have passed to another."""
    name = clean_line(text).casefold()
    labels = Batches(booth.log).labels_ever() if from_paper else []
    formerly = {batch for batch, label in labels if label.casefold() == name}
    found = [
        batch
        for batch in booth.ledger.batches()
        if name in (batch.title.casefold(), f"batch {short_id(batch.id)}")
        or (len(name) >= SHORTEST_ID and batch.id.startswith(name))
        or batch.id in formerly
    ]
    if len(found) > 1:
        ids = ", ".join(short_id(batch.id) for batch in found)
        raise BoothError(
            f"{len(found)} batches are or were called '{shorten(clean_line(text))}'. "
            f"Give one of their ids, as a sheet's footer has it: {ids}."
        )
    if not found:
        raise BoothError(f"There is no batch '{shorten(clean_line(text))}'. `cardbooth batches` lists them.")
    return found[0]


def find_place(booth: Booth, text: str) -> PlaceRecord:
    """Find where sheets were handed out, by its name in any letter case."""
    places = {place_key(place.name): place for place in HandOuts(booth.log).places()}
    if found := places.get(place_key(text)):
        return found
    near = get_close_matches(place_key(text), places, n=1)
    advice = f"Did you mean '{places[near[0]].name}'?" if near else "`cardbooth handouts` lists the places."
    raise BoothError(f"Nothing was handed out at '{shorten(clean_line(text))}'. {advice}")


def codes_in(booth: Booth, batch: BatchRecord, sheets: str | None = None, *, need_letters: bool = False) -> list[str]:
    """`sheets` and `need_letters` are as for `find_sheets`. None is the whole batch."""
    if sheets is None:
        spans = [range(batch.sheets)]
    else:
        spans = [range(n, n + 1) for n in find_sheets(booth, batch, sheets, need_letters=need_letters)]
    return list(dict.fromkeys(code for span in spans for code in Batches(booth.log).codes_on(batch.id, span)))


def find_sheets(booth: Booth, batch: BatchRecord, text: str, *, need_letters: bool = False) -> list[int]:
    """The places in the batch of sheets such as '3, 7-9, 11-KPT, 12-KPV to 14-KRB'.

    A range with letters stays within one update. A number that two sheets may bear is refused. With `need_letters`, so
    is the bare number of any added sheet, since a laptop that is apart may have given that number to one of its own.
    """
    sheets = Batches(booth.log).sheets(batch.id)
    bearing: dict[int, list[SheetRecord]] = defaultdict(list)
    for sheet in sheets:
        for number in sheet.numbers:
            bearing[number].append(sheet)
    names = re.sub(r"\bSHEETS? | OF \d+\b", "", clean_line(text).upper())  # the rest of a footer's "Sheet 3 of 9"
    places: set[int] = set()
    for part in re.split(r"[,; ]+", re.sub(r" ?[-–] ?| TO ", "-", names).strip(",; ")):
        if not (meant := _candidates(part, sheets, bearing)):
            raise BoothError(
                f"{batch.title} has {plural(batch.sheets, 'sheet')}, and '{shorten(part)}' is not among them. "
                "Write them as their footers do, such as 2 or 1, 3-5. If another laptop printed them, sync first."
            )
        for number, found in meant.items():
            known = " or ".join(f"{sheet.name} (made on {sheet.station})" for sheet in found)
            if len(found) > 1:
                raise BoothError(
                    f"Several laptops added cards to {batch.title}, so sheet {number} could be {known}. "
                    "Give one of those names, or scan one of its cards on the lead's desk."
                )
            if need_letters and found[0].mark and not re.search("[A-Z]", part):
                raise BoothError(
                    f"An update added sheet {number} of {batch.title}, so give the letters from its footer too. "
                    f"This laptop knows {known}, but another may have printed a sheet {number} of its own."
                )
            places.add(found[0].place)
    return sorted(places)


def name_sheets(sheets: Iterable[SheetRecord]) -> str:
    """Write some of a batch's sheets as their footers name them, in a form that `find_sheets` reads back."""
    runs: list[list[SheetRecord]] = []
    for sheet in sorted(sheets):
        if runs and (runs[-1][-1].part, runs[-1][-1].place + 1) == (sheet.part, sheet.place):
            runs[-1].append(sheet)
        else:
            runs.append([sheet])
    return ", ".join(run[0].name if len(run) == 1 else f"{run[0].name} to {run[-1].name}" for run in runs)


def _candidates(
    part: str, sheets: list[SheetRecord], bearing: dict[int, list[SheetRecord]]
) -> dict[int, list[SheetRecord]]:
    """For each number in one name or range, the sheets that it may stand for. Empty if it names none."""
    if not (match := re.fullmatch(rf"{SHEET_NAME}(?:-{SHEET_NAME})?", part)):
        return {}
    ends = [(int(number), mark) for number, mark in (match.group(1, 2), match.group(3, 4)) if number]
    numbers = range(ends[0][0], ends[-1][0] + 1)
    if numbers.start < 1 or numbers.stop - 1 > max([len(sheets), *bearing]):
        return {}
    if not any(mark for _, mark in ends):
        return {number: bearing[number] for number in numbers if number in bearing}
    named = [[sheet for sheet in bearing.get(number, ()) if sheet.mark == (mark or "")] for number, mark in ends]
    if not all(named):
        return {}
    if unclear := {number: found for (number, _), found in zip(ends, named, strict=True) if len(found) > 1}:
        return unclear
    first, last = named[0][0], named[-1][0]
    run = [sheet for sheet in sheets if first.place <= sheet.place <= last.place]
    if first.part != last.part or len(run) != len(numbers):  # another laptop's sheets could lie between two updates'
        return {}
    return {number: [sheet] for number, sheet in zip(numbers, run, strict=True)}


def find_design(booth: Booth, text: str) -> DesignRecord:
    """Find a design by the code of one of its cards, its id or its name."""
    card, name, designs = identify(booth.ledger, text), clean_line(text).casefold(), Batches(booth.log).designs()
    if isinstance(card, Card):
        return next(design for design in designs if card.design_id in design.ids)
    found = [design for design in designs if name in (design.name.casefold(), design.short_id)]
    if len(found) != 1:
        cause = f"{len(found)} designs are" if found else "No design is"
        raise BoothError(
            f"{cause} called '{shorten(clean_line(text))}'. Give an id from `cardbooth designs`, or a code."
        )
    return found[0]
