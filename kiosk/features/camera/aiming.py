"""What to tell whoever aims the camera. docs/camera.md gives the same limits."""

from dataclasses import dataclass

from scanner.scans import Quality

LEAST_MODULE, AMPLE_MODULE = 2.5, 6.0  # pixels
LEAST_SHARPNESS = 0.3
LEAST_LIGHT, MOST_LIGHT = 0.3, 0.98


@dataclass(frozen=True)
class Gauge:
    name: str
    reading: str
    share: float  # of the dial
    advice: str = ""  # none if all is well


def gauges(quality: Quality) -> list[Gauge]:
    small = "Move the camera closer, or point it straight down." if quality.module < LEAST_MODULE else ""
    soft = "Focus the camera, wipe its lens, and keep it still." if quality.sharpness < LEAST_SHARPNESS else ""
    dim = "Add a lamp, off to one side." if quality.light < LEAST_LIGHT else ""
    glare = "Glare: move the lamp aside, or tilt the camera a little." if quality.light > MOST_LIGHT else ""
    return [
        Gauge("Size", f"{quality.module:.1f} pixels a module", min(1, quality.module / AMPLE_MODULE), small),
        Gauge("Sharpness", f"{quality.sharpness:.0%}", quality.sharpness, soft),
        Gauge("Light", f"{quality.light:.0%}", quality.light, dim or glare),
    ]
