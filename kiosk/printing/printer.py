"""What this laptop's printer needs corrected, and the page that measures it."""

import re
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import Field

from engine.errors import BoothError
from engine.words import clean_line, shorten
from kiosk.core.laptop import Preferences
from kiosk.core.saving import saving

MAX_OFFSET_MM = 10
Millimetres = Annotated[float, Field(ge=-MAX_OFFSET_MM, le=MAX_OFFSET_MM)]
Offset = tuple[Millimetres, Millimetres]  # to the right, and down
_NUMBER = r"([-+]?(?:\d+(?:\.\d*)?|\.\d+)) ?(?:mm)?"


class PrinterSetup(Preferences):
    """Corrections for one printer. They stay on the laptop, since another laptop has another printer."""

    topic: ClassVar[str] = "printer"
    backs: Offset = (0, 0)
    labels: Offset = (0, 0)
    short_page: bool = False  # it cannot print the last 12.7 mm


def read_offset(text: str) -> Offset:
    """Read two distances in millimetres, such as '1.5, -2'. A blank is no offset."""
    typed = clean_line(text).replace("−", "-").replace("–", "-") or "0 0"
    # With a space or a semicolon between the numbers, a comma inside one is a decimal point.
    for each in (typed, re.sub(r"(?<=\d),(?=\d)", ".", typed)):
        if found := re.fullmatch(f"{_NUMBER}[,; ]+{_NUMBER}", each):
            right, down = map(float, found.groups())
            if max(abs(right), abs(down)) <= MAX_OFFSET_MM:
                return right, down
    raise BoothError(
        f"'{shorten(typed)}' is not an offset. Write millimetres right and then down, such as 1.5,-2. "
        f"Each is from -{MAX_OFFSET_MM} to {MAX_OFFSET_MM}."
    )


def offset_text(offset: Offset) -> str:
    return ", ".join(f"{distance:g}" for distance in offset)


def offset_note(what: str, offset: Offset) -> str:
    """Say that a file is made for this printer, if it is."""
    return f" The {what} are moved by {offset_text(offset)} mm, for this laptop's printer." if any(offset) else ""


def print_calibration(out: Path, paper: str) -> None:
    """No offset is applied to it, so its readings replace the old ones."""
    from kiosk.printing.press import open_press

    with open_press() as press, saving(out) as draft:
        draft.write_bytes(press.pdf("calibration.typ", {"paper": paper, "reach": MAX_OFFSET_MM}))
