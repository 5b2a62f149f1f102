"""The race over time: a line a team, with its emblem at the end. The chart's unit is about a tenth of a rem."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from engine.cards import Team
from engine.tally.race import MINUTE, Race
from engine.teams import Teams
from kiosk.features.tv.drawing.parts import tag

WIDTH, HEIGHT, EMBLEM = 820, 330, 44
TOP, BOTTOM, RIGHT = 25, HEIGHT - 55, WIDTH - 65
TICK_WIDTH = 200
TICK_MINUTES = (2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440)


def race_chart(race: Race, teams: Teams) -> Element:
    label, box = "Both teams' points over time", f"0 0 {WIDTH} {HEIGHT}"
    return tag("svg", "", *_ticks(race), *_lines(race, teams), id="race", viewBox=box, role="img", aria_label=label)


def _ticks(race: Race) -> Iterator[Element]:
    finest = (race.end - race.start) / MINUTE / (RIGHT / TICK_WIDTH)
    minutes = next((each for each in TICK_MINUTES if each >= finest), 1440 * math.ceil(finest / 1440))
    style = "%H:%M" if minutes <= 360 else "%a %H:%M" if minutes < 1440 else "%a"
    try:
        start, end = (datetime.fromtimestamp(wall / 1000) for wall in (race.start, race.end))
    except (OSError, ValueError, OverflowError):  # a laptop's clock was far off, so the lines go without times
        return
    tick = start.replace(hour=0, minute=0, second=0, microsecond=0)
    while tick < end:
        if tick > start and (x := round(RIGHT * (tick - start) / (end - start))) >= TICK_WIDTH / 2:
            yield tag("line", x1=x, x2=x, y1=TOP, y2=BOTTOM)
            yield tag("text", "", tick.strftime(style), x=x, y=BOTTOM + 46, text_anchor="middle")
        tick += timedelta(minutes=minutes)


def _lines(race: Race, teams: Teams) -> Iterator[Element]:
    totals = {Team.HEROES: race.heroes, Team.VILLAINS: race.villains}
    most = max(1, *race.heroes, *race.villains)

    def height(points: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * points / most

    lowest_emblem = -math.inf
    for team in sorted(Team, key=lambda team: -totals[team][-1]):
        steps = len(totals[team]) - 1
        points = " ".join(f"{RIGHT * n / steps:.1f},{height(total):.1f}" for n, total in enumerate(totals[team]))
        lowest_emblem = max(height(totals[team][-1]), lowest_emblem + EMBLEM)  # in a close race they would overlap
        place = f"translate({RIGHT + 20} {lowest_emblem - EMBLEM / 2:.0f}) scale({EMBLEM / 100})"
        yield tag("polygon", team, points=f"0,{BOTTOM} {points} {RIGHT},{BOTTOM}")
        yield tag("polyline", team, points=points)
        yield tag("path", team, d=teams[team].emblem.path, transform=place)
