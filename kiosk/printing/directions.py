"""What attendees are told on the cards and the poster. It is in the log, so every laptop prints the same."""

from typing import Annotated

from engine.cells import line
from engine.formats import read_setting
from engine.store.queries.ledger import Ledger
from engine.tally.entries import Frozen

SETTING = "directions"
FORMAT = 2
LONGEST = {"bring": 60, "until": 60, "find": 200, "link": 100}


class Directions(Frozen):
    """Directions say where to find cards and where to bring them. A blank one gets built-in words."""

    format: int = FORMAT
    bring: Annotated[str, line(LONGEST["bring"])] = ""  # where cards are counted
    until: Annotated[str, line(LONGEST["until"])] = ""  # when counting ends
    find: Annotated[str, line(LONGEST["find"])] = ""  # where cards are given out
    link: Annotated[str, line(LONGEST["link"])] = ""  # a web address, for the poster's QR code. Format 1 had none


def directions_of(ledger: Ledger) -> Directions:
    return read_setting(
        Directions, ledger.setting(SETTING), "The directions for attendees", FORMAT, "Set all three again."
    )
