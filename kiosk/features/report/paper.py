"""The report as a PDF of one or two pages."""

from datetime import datetime
from pathlib import Path
from typing import Any

from engine.cards import Team
from engine.store.audit import audit
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.saving import saving
from kiosk.features.report import charts, words
from kiosk.features.report.next_year import BASIS, plan_next_year
from kiosk.features.report.summary import EventSummary, summarise
from kiosk.printing.sheets import Paper

# So many rows leave the second page room for the advice, on Letter too.
MOST_PLACES = 48
MOST_RARITIES = 8


def print_report(booth: Booth, out: Path, paper: Paper) -> EventSummary:
    from kiosk.printing.press import open_press

    with saving(out) as draft, open_press(booth.ledger) as press:
        audit(booth.log)
        summary = summarise(booth)
        draft.write_bytes(press.pdf("report.typ", _page_data(summary) | {"paper": paper}))
    return summary


def _page_data(summary: EventSummary) -> dict[str, Any]:
    plan, result, made = plan_next_year(summary), summary.result, datetime.now()
    return {
        "made": f"{made.day} {made:%B %Y, %H:%M}",
        "headline": words.headline(summary),
        "status": words.status(summary),
        "score": result and {team: f"{result.score.of(team):,}" for team in Team},
        "race": result and result.race and charts.race_chart(result.race),
        "figures": [figure._asdict() | {"number": f"{figure.number:,}"} for figure in words.figures(summary)],
        "collectors": [
            (each.place, each.name, each.team, plural(each.points, "point")) for each in summary.ladder.collectors
        ],
        "duellists": [
            (each.place, each.name, each.team, f"beat {plural(each.beaten, 'player')}")
            for each in summary.ladder.duellists
        ],
        "busiest": words.busiest(summary),
        "days": charts.hours_chart(summary.hours),
        "average": summary.place_average,
        "places": charts.share_bars(summary.places, MOST_PLACES, "places", plan.cards),
        "left_out": words.left_out(summary),
        "rarities": charts.share_bars(summary.rarities, MOST_RARITIES, "rarities"),
        "advice": [advice._asdict() for advice in plan.advice],
        "basis": BASIS if plan.cards else "",
    }
