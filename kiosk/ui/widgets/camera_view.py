"""What the map of the table and the camera's picture share: the marks on cards, and their legend."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from rich.style import Style
from textual.content import Content
from textual.widget import Widget

from kiosk.core.devices import CAMERA
from kiosk.core.notices import Tone
from kiosk.ui.palette import INK, MUTED, TONE
from scanner.scans import DeviceState, Health, Look, Sighting

WHITE, DARK_GREEN, DARK_GREY = "#ffffff", "#005f00", "#303030"  # each is one of a terminal's 256


@dataclass(frozen=True)
class Badge:
    """How one mark looks. A loud one is bright, and its sign fills the tile, so it shows with no colour."""

    sign: str
    word: str
    ink: str
    fill: str
    loud: bool = False
    picked_fill: str = WHITE

    @cached_property
    def style(self) -> Style:
        return Style(color=self.ink, bgcolor=self.fill, bold=self.fill != DARK_GREY)

    @cached_property
    def picked_style(self) -> Style:
        return Style(color=INK, bgcolor=self.fill if self.loud else self.picked_fill, bold=True)


class Mark(Enum):
    """What a screen makes of a card in view."""

    # The desk's three, and what the first becomes after the count
    GOOD = Badge("√", "good", WHITE, DARK_GREEN, picked_fill="#00af5f")
    SET_APART = Badge("X", "set apart", INK, TONE[Tone.REFUSED], loud=True)
    TO_CHECK = Badge("?", "to check", INK, TONE[Tone.WARNING], loud=True)
    TO_PUNCH = Badge("√", "to punch", WHITE, DARK_GREEN)
    # For aiming the camera, and for the games
    READ = Badge("√", "read", WHITE, DARK_GREEN, picked_fill="#00af5f")
    UNREAD = Badge("?", "not read", INK, TONE[Tone.WARNING], loud=True)
    LOOKS_USED = Badge("!", "looks used", INK, "#ffaf5f", loud=True)
    PASS = Badge("@", "pass", WHITE, "#005f5f")
    IGNORED = Badge("-", "ignored", MUTED, DARK_GREY)


class CameraView(Widget):
    """A camera view draws what the camera sees.

    A screen hands each of these every frame, and says how to mark each card.
    """

    DEFAULT_CSS = """
    CameraView {
        height: 1fr;
        background: $background;
        border: round $panel-lighten-2;
        border-title-color: $muted;
        border-subtitle-color: $foreground;
    }
    """

    _camera: DeviceState | None = None
    _tally: Counter[Mark] | None = None

    def on_mount(self) -> None:
        self.watch(self.app, "statuses", self._follow_camera)

    def show(self, look: Look, mark: Callable[[Sighting], Mark]) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """The camera has stopped, and a frozen view would look like a working one."""
        raise NotImplementedError

    def caption(self, marks: Iterable[Mark]) -> None:
        """Counts the marks in the lower border, the loud ones first in case it is cut short."""
        if (tally := Counter(marks)) != self._tally:
            self._tally = tally
            parts = [
                Content.assemble((badge.sign, f"bold {badge.ink} on {badge.fill}"), f" {tally[mark]} {badge.word}")
                for mark in sorted(Mark, key=lambda mark: not mark.value.loud)
                if tally[mark] and (badge := mark.value)
            ]
            self.border_subtitle = Content(" ").join(parts)

    def _follow_camera(self, statuses: dict[str, DeviceState]) -> None:
        if (state := statuses.get(CAMERA)) != self._camera:
            self._camera = state
            if state and state.health is not Health.GOOD:
                self.clear()
