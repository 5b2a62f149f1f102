"""What to tell whoever aims the camera. docs/organiser/camera.md gives the same limits."""

from dataclasses import dataclass
from statistics import median

from scanner.scans import Look

LEAST_MODULE, AMPLE_MODULE = 2.5, 6.0  # pixels
LEAST_SHARPNESS = 0.3
LEAST_LIGHT, MOST_LIGHT = 0.3, 0.98
BACKLIT = 0.25  # by which most of the picture outshines the paper
DARK_CLOTH = 0.4  # the brightness of most of the picture


@dataclass(frozen=True)
class Gauge:
    """One measure of the picture, with what to do if it is poor."""

    name: str
    reading: str
    share: float  # of the dial
    advice: str = ""  # none if all is well


def gauges(look: Look) -> list[Gauge]:
    """Return none if there is no code to measure. The advice suits a camera over a table and one in a laptop's lid."""
    if (quality := look.quality) is None:
        return []
    small = "Bring the cards and the camera closer, and square to each other." if quality.module < LEAST_MODULE else ""
    soft = (
        "Keep the cards still, and wipe the lens. Try them nearer or farther."
        if quality.sharpness < LEAST_SHARPNESS
        else ""
    )
    light = _light_advice(quality.light, median(look.thumbnail.greys) / 255)
    return [
        Gauge("Size", f"{quality.module:.1f} pixels a module", min(1, quality.module / AMPLE_MODULE), small),
        Gauge("Sharpness", f"{quality.sharpness:.0%}", quality.sharpness, soft),
        Gauge("Light", f"{quality.light:.0%}", quality.light, light),
    ]


def _light_advice(paper: float, background: float) -> str:
    if background > paper + BACKLIT:
        return "The light is behind the cards. Turn the camera away from the window."
    if paper < LEAST_LIGHT:
        return "Add a lamp, off to one side."
    if paper > MOST_LIGHT and background < DARK_CLOTH:
        return "The dark background burns the cards out. Put a pale cloth or paper behind them."
    if paper > MOST_LIGHT:
        return "Glare: move the lamp aside, or tilt the camera or the cards a little."
    return ""
