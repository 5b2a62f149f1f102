"""The result at one moment. A seal and a frozen TV each keep one in a setting, so it travels with the log."""

import json
from typing import Self

from engine.errors import NewerFormat
from engine.tally.entries import Frozen
from engine.tally.race import Race
from engine.tally.standing import Score

FORMAT = 1


class Note(Frozen):
    """A setting's value, as JSON."""

    format: int = FORMAT

    @classmethod
    def read(cls, text: str) -> Self:
        fields = json.loads(text)
        if fields["format"] > FORMAT:
            raise NewerFormat("The event's scoreboard", fields["format"], FORMAT)
        return cls.model_validate(fields)


class Result(Note):
    score: Score
    race: Race | None
