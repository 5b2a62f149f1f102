from collections.abc import Callable, Iterable
from itertools import count

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from kiosk.ui.palette import DOT


class CodeMask(LineFilter):
    """The mask dots out codes in every line that any widget draws, so that no screen has to remember to."""

    def __init__(self, spans: Callable[[str], Iterable[range]], *, enabled: bool) -> None:
        super().__init__(enabled)
        self._spans = spans

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        hidden = {index for span in self._spans("".join(segment.text for segment in segments)) for index in span}
        if not hidden:
            return segments
        place = count()
        return [
            Segment("".join(DOT * cell_len(c) if next(place) in hidden else c for c in text), style, control)
            for text, style, control in segments
        ]
