"""The report's charts as shares of their boxes, so that its template only draws."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from engine.cards import Team
from engine.clock import local_time
from engine.store.queries.handouts import total
from engine.tally.race import Race
from engine.words import plural, shorten
from kiosk.features.report.summary import CardGroup

MOST_DAYS = 7
MOST_TICKS = 8
LONGEST_LABEL = 50  # that is still large enough to read
FEWEST_HOURS = 8
TICK_MINUTES = (5, 15, 30, 60, 120, 180, 360, 720)
DAY = 24 * 60


def _scale(most: int) -> tuple[int, list[tuple[float, str]]]:
    """The top of an axis, and its lines at round numbers."""
    rough = max(most / 4, 1)
    magnitude = 10 ** math.floor(math.log10(rough))
    step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= rough)
    top = step * max(1, math.ceil(most / step))
    return top, [(value / top, f"{value:,}") for value in range(0, top + 1, step)]


def race_chart(race: Race) -> dict[str, Any]:
    lines = {Team.HEROES: race.heroes, Team.VILLAINS: race.villains}
    top, levels = _scale(max(max(points, default=0) for points in lines.values()))
    return {
        "levels": levels,
        "times": _times(local_time(race.start / 1000), local_time(race.end / 1000)),
        "lines": {team: [points / top for points in line] for team, line in lines.items()},
    }


def _times(start: datetime, end: datetime) -> list[tuple[float, str]]:
    """Round times of day, or each midnight of an event that lasts longer."""
    minutes = max((end - start) / timedelta(minutes=1), 1)
    steps = [step for step in TICK_MINUTES if minutes / step <= MOST_TICKS and minutes < 1.5 * DAY]
    step = steps[0] if steps else DAY * math.ceil(minutes / DAY / MOST_TICKS)
    midnight = start.replace(hour=0, minute=0, second=0, microsecond=0)
    first = (start - midnight) / timedelta(minutes=1)
    ticks = []
    for minute in range(0, math.floor(first + minutes) + 1, step):
        at, share = midnight + timedelta(minutes=minute), (minute - first) / minutes
        if step >= DAY:
            ticks.append((max(share, 0), f"{at:%a} {at.day}"))
        elif share >= 0:
            ticks.append((share, f"{at:%H:%M}"))
    crowded = len(ticks) > 1 and ticks[1][0] - ticks[0][0] < 0.6 / MOST_TICKS  # the first day began late
    return ticks[1:] if crowded else ticks


def hours_chart(hours: Counter[datetime]) -> list[dict[str, Any]]:
    """The days that had the busiest hours, in order, each with a bar for the same hours."""
    days: Counter[date] = Counter()
    for hour, visits in hours.items():
        days[hour.date()] += visits
    by_peak = dict.fromkeys(hour.date() for hour, _ in hours.most_common())
    shown = sorted(list(by_peak)[:MOST_DAYS])
    used = [hour.hour for hour in hours if hour.date() in shown]
    if not used:
        return []
    first = min(min(used), 24 - FEWEST_HOURS)
    span, most = range(first, max(max(used) + 1, first + FEWEST_HOURS)), max(hours.values())
    chart = []
    for day in shown:
        counts = [hours[datetime(day.year, day.month, day.day, hour)] for hour in span]
        peak = counts.index(max(counts))
        bars = [
            {"hour": str(hour), "height": count / most, "label": f"{count:,}" if n == peak else ""}
            for n, (hour, count) in enumerate(zip(span, counts, strict=True))
        ]
        chart.append({"day": f"{day:%a} {day.day} {day:%b}", "visits": plural(days[day], "visit"), "bars": bars})
    return chart


def share_bars(
    groups: Sequence[CardGroup], most: int, noun: str, next_year: Sequence[int] = ()
) -> list[dict[str, Any]]:
    """At most `most` rows. Of a longer list the two ends say the most, so its middle becomes one row."""
    rows = [(group, next_year[n] if next_year else 0) for n, group in enumerate(groups)]
    if len(rows) > most:
        middle = slice(most // 2, len(rows) - (most - 1 - most // 2))
        others = CardGroup(f"{len(rows[middle]):,} other {noun}", total(group.outcome for group, _ in rows[middle]))
        rows[middle] = [(others, sum(cards for _, cards in rows[middle]))]
    return [_share_bar(*row) for row in rows]


def _share_bar(group: CardGroup, next_year: int) -> dict[str, Any]:
    now = group.outcome
    return {
        "label": shorten(group.name, LONGEST_LABEL),
        "share": now.share if group.comparable else None,
        "percent": f"{now.share:.0%}",
        "count": f"{now.back:,} of {now.in_play if group.comparable else now.cards:,}",
        "next": f"{next_year:,}" if next_year else "",
    }
