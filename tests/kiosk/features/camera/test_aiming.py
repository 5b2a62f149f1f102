import pytest

from kiosk.features.camera.aiming import gauges
from scanner.scans import Look, Quality, Thumbnail


@pytest.mark.parametrize(
    ("paper", "background", "advice"),
    [(0.4, 250, "away from the window"), (0.2, 30, "Add a lamp"), (1, 70, "pale cloth"), (1, 200, "Glare")],
)
def test_the_light_gauge_says_what_to_change(paper, background, advice):
    look = Look(0, (1, 1), (), Thumbnail(1, 1, bytes([background])), quality=Quality(3, 0.5, paper))
    assert [advice in gauge.advice for gauge in gauges(look) if gauge.advice] == [True]
