"""What attendees are told on the cards and the poster. It is in the log, so every laptop prints the same."""

import json
from typing import Annotated

from pydantic import ValidationError

from engine.cells import line
from engine.errors import BoothError, NewerFormat
from engine.store.queries.ledger import Ledger
from engine.tally.entries import Frozen

SETTING = "directions"
FORMAT = 1
LONGEST = {"bring": 60, "until": 60, "find": 200}


class Directions(Frozen):
    """Directions say where to find cards and where to bring them. A blank one gets built-in words."""

    format: int = FORMAT
    bring: Annotated[str, line(LONGEST["bring"])] = ""  # where cards are counted
    until: Annotated[str, line(LONGEST["until"])] = ""  # when counting ends
    find: Annotated[str, line(LONGEST["find"])] = ""  # where cards are given out


def directions_of(ledger: Ledger) -> Directions:
    stored = ledger.setting(SETTING) or "{}"
    try:
        if (found := json.loads(stored).get("format", FORMAT)) > FORMAT:
            raise NewerFormat("The directions for attendees", found, FORMAT)
        return Directions.model_validate_json(stored)
    except (ValidationError, ValueError, TypeError, AttributeError) as error:
        raise BoothError("The directions for attendees cannot be read. Set all three again.") from error
