"""Choosing what to print, and printing the booth's own papers."""

from enum import StrEnum
from pathlib import Path

from engine.errors import BoothError
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.saving import saving
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.printing.directions import directions_of
from kiosk.printing.run import Pick
from kiosk.printing.sheets import Paper


class BoothPaper(StrEnum):
    """One of the papers that the booth itself needs."""

    STAFF_GUIDE = "staff-guide"
    ATTENDEE_POSTER = "attendee-poster"
    DUEL_POSTER = "duel-poster"
    COMMAND_CARDS = "command-cards"
    POWERVERSE_RULES = "powerverse-rules"
    TF2_RULES = "tf2-rules"


def pick(booth: Booth, batch: str | None, sheets: str | None) -> list[Pick] | None:
    """A batch by its label or id, and sheets such as '3, 7-9'. None is the whole event."""

    batches = booth.ledger.batches()
    if batch is None and (sheets is None or not batches):
        return None
    if batch is None and len(batches) > 1:
        raise BoothError("Each batch numbers its own sheets. Name the batch too.")
    found = batches[0] if batch is None else lookup.find_batch(booth, batch, from_paper=sheets is not None)
    return [Pick(found, range(found.sheets) if sheets is None else lookup.find_sheets(booth, found, sheets))]


def print_booth_paper(booth: Booth | None, which: BoothPaper, out: Path, paper: Paper) -> None:
    """Print one of the booth's papers, in the event's look. Only the command cards need an event."""
    from kiosk.printing.press import open_press
    from kiosk.printing.qr import qr_svg

    data: dict[str, object] = {"paper": paper}
    if which is BoothPaper.COMMAND_CARDS:
        assert booth
        data["cards"] = [{"command": each, "qr": qr_svg(command_code(booth.log.event_id, each))} for each in Command]
    elif which is BoothPaper.POWERVERSE_RULES:
        from kiosk.features.games.powerverse import rule_book

        data |= rule_book.contents()
    elif which is BoothPaper.TF2_RULES:
        from kiosk.features.games.tf2.rule_book import contents

        data |= contents()
    elif which is BoothPaper.ATTENDEE_POSTER:
        link = directions_of(booth.ledger).link if booth else ""
        data["link_qr"] = qr_svg(link) if link else None
    with open_press(booth.ledger if booth else None) as press, saving(out) as draft:
        draft.write_bytes(press.pdf(f"{which.name.lower()}.typ", data))
