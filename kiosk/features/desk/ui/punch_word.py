"""Keeps the word PUNCH for the order to punch."""

import re
from collections.abc import Sequence

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.widgets import Static

IN_CAPITALS = re.compile("[A-Z]*PUNCH[A-Z]*")


class PunchFilter(LineFilter):
    """Takes the word out of capitals in whatever the desk draws, since any name may hold it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each._replace(text=IN_CAPITALS.sub(lambda word: word[0].capitalize(), each.text))
            if "PUNCH" in each.text
            else each
            for each in segments
        ]


PUNCH_FILTER = PunchFilter()


class OrderToPunch(Static):
    """The one widget that the filter leaves alone."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [each for each in super().get_line_filters() if each is not PUNCH_FILTER]
