"""Aiming the camera, and switching to another."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.cards import Card
from engine.words import clean_line, plural
from kiosk.core.device_choice import CameraChoice
from kiosk.core.devices import CAMERA
from kiosk.core.logs import traced
from kiosk.core.notices import Notice, Tone
from kiosk.core.samples import sample_cards
from kiosk.features.camera.aiming import Gauge, gauges
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED, TONE
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.choices import Choice, Choices
from kiosk.ui.widgets.preview import Preview
from scanner.camera.webcams import ListedCamera, webcams
from scanner.scans import DeviceState, Health, Look, Sighting

REDRAW = 0.3  # seconds; figures that change faster cannot be read
RELIST = 2.0  # seconds
DIAL = 30  # cells
NO_CARDS = Notice(
    Tone.NEUTRAL,
    "Show the camera some cards",
    "On a table, lay one in each corner. At the laptop's lid, hold up three or four, a forearm away.",
)
HELP = """\
### A camera over the table

Point it straight down, so that the space for cards just fills the picture. Put the lamp off to one side. Use a pale or
mid-coloured cloth: on a black one, the camera burns the cards out.

### The camera in the laptop's lid

Hold up three or four cards at a time, about a forearm from the camera. Fan them so that each code and each round target
shows, and keep them still for a second. Turn the laptop so that no window is behind the cards.

### The gauges

- **Size** is how many pixels wide one square of a code is. Closer is better, but leaves room for fewer cards.
- **Sharpness** falls when the camera is out of focus, or the cards are too far away or moving.
- **Light** is how bright the cards' paper looks. At 100% it is burnt out. Where the camera allows, Cardbooth corrects
  this within a few seconds.

To switch camera, pick one with ↑ ↓ and press **F5**. This laptop remembers it. Nothing is counted here.
"""


class CameraSetupScreen(BoothScreen):
    """Lets staff aim the camera, or switch to another."""

    HEADING = "Camera"
    HELP = HELP
    KEYS = [BACK, Key("F5", "Switch to this camera", "pick", primary=True)]
    DEFAULT_CSS = """
    CameraSetupScreen {
        #main { height: 1fr; }
        Preview { width: 1fr; }
        #side { width: 34; margin-left: 1; }
        #gauges, Choices, Choices:focus { border: round $panel-lighten-2; border-title-color: $muted; padding: 0 1; }
        #gauges { height: 10; }
        Choices, Choices:focus { height: 1fr; max-height: 100%; background: $background; text-wrap: nowrap; }
        Choices:focus { background-tint: transparent; }
    }
    """

    _drawn_at = float("-inf")
    _cameras: list[ListedCamera] | None = None

    def body(self) -> ComposeResult:
        with Horizontal(id="main"):
            yield Preview()
            with Vertical(id="side"):
                yield Static(id="gauges")
                yield Choices()

    def on_mount(self) -> None:
        self.query_one("#gauges").border_title = "Picture"
        self.query_one(Choices).border_title = "Cameras"
        self._list_cameras()
        self._show([], NO_CARDS)
        self.watch(self.app, "statuses", self._camera_changed)

    def _list_cameras(self) -> None:
        self.start_job(_cameras_now, self._offer, self.refuse)

    def _offer(self, cameras: list[ListedCamera]) -> None:
        self.set_timer(RELIST, self._list_cameras)  # so that one that is plugged in now appears
        if cameras == self._cameras:
            return
        self._cameras, choices, in_use = cameras, self.query_one(Choices), self.kiosk.devices.camera
        choices.offer([Choice(str(each.index), clean_line(each.identity.name), each) for each in cameras])
        choices.border_title = "Cameras" if cameras else "No camera is plugged in"
        if isinstance(in_use, CameraChoice) and (found := in_use.find(cameras)):
            choices.highlighted = cameras.index(found)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        if look.at - self._drawn_at >= REDRAW:
            self._drawn_at = look.at
            readings = gauges(look)
            self._show(readings, _verdict(look, readings))

    def mark(self, sighting: Sighting) -> Mark:
        return Mark.LOOKS_USED if sighting.punched else Mark.READ

    def sample_cards(self) -> Sequence[Card]:

        return sample_cards(self.booth, 8)

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        if self.kiosk.practising:
            self.kiosk.hint("Practice has a drawn table. Leave practice to switch camera.")
            return
        with self.explaining("The choice was not saved"):
            self.kiosk.devices.choose_camera(CameraChoice.of(chosen.value))

    def _camera_changed(self, statuses: dict[str, DeviceState]) -> None:
        if (state := statuses.get(CAMERA)) and state.health is not Health.GOOD:
            tone = Tone.WARNING if state.health is Health.TROUBLE else Tone.NEUTRAL
            headline = f"{clean_line(state.device) or 'Camera'}: {state.words}"
            self._show([], Notice(tone, headline, "To use another, pick it with ↑ ↓ and press F5."))

    def _show(self, readings: Sequence[Gauge], notice: Notice) -> None:
        dials = Content("\n\n").join(map(_dial, readings)) or Content.styled("No card to measure", MUTED)
        self.query_one("#gauges", Static).update(dials, layout=False)
        self.tell(notice, aloud=False)


def _cameras_now() -> list[ListedCamera]:
    with traced(ImportError):  # the camera says so itself if OpenCV will not load
        return webcams()
    return []


def _verdict(look: Look, readings: Sequence[Gauge]) -> Notice:
    if not readings:
        return NO_CARDS
    unread = sum(not code.probably for code in look.unread)
    read = f"{plural(len(look.sightings) + len(look.unread) - unread, 'card')} read"
    advice = next((gauge.advice for gauge in readings if gauge.advice), "")
    if unread:
        return Notice(Tone.WARNING, f"? {read}, {unread} not yet", advice or "Those marked ? are covered, or in glare.")
    if advice:
        return Notice(Tone.WARNING, f"! {read}, but the picture could be better", advice)
    return Notice(Tone.GOOD, f"√ {read}: the picture is good", "Check that number against the table.")


def _dial(gauge: Gauge) -> Content:
    colour, filled = TONE[Tone.WARNING if gauge.advice else Tone.GOOD], round(gauge.share * DIAL)
    title = f"{'!' if gauge.advice else '√'} {gauge.name}"
    reading = gauge.reading.rjust(DIAL - len(title))
    return Content.assemble(
        (title, f"bold {colour}"), reading, "\n", ("═" * filled, colour), ("─" * (DIAL - filled), MUTED)
    )
