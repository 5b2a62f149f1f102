"""The lead's look-ups, lists, charts and corrections at an event's limit: 150,000 cards and 30,000 visits."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.cards import Team
from engine.store.log import Author
from engine.store.queries.handouts import HandOuts
from engine.tally.entries import Visit
from harness.rig import rig
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.reports import Report
from kiosk.features.handouts.place_list import Wish
from kiosk.features.handouts.sharing import share_out
from kiosk.features.lead import charts, lists, proposals
from kiosk.features.lead.effects import foresee
from kiosk.features.report.paper import print_report
from kiosk.features.report.summary import summarise
from kiosk.printing.sheets import Paper

CARDS, VISITS, CONFLICTS = 150_000, 30_000, 1_000
PLACES = 42
WEEKEND = 4 * 86_400
SCREENFUL = 40


def play(booth: Booth, codes: list[str]) -> None:
    chance, now = random.Random(0), time.time() - WEEKEND
    author, size = Author("other", "Desk 2", lambda: now), CARDS // VISITS
    entries = []
    for n in range(VISITS):
        now += WEEKEND / VISITS
        twice = [chance.choice(codes)] if n < CONFLICTS else []
        entries.append(
            author.sign(Visit(team=chance.choice([*Team]), codes=(*codes[n * size : (n + 1) * size], *twice)))
        )
    booth.log.merge(entries)


def timed(label: str, job: Callable[[], object]) -> None:
    wall, processor = time.perf_counter(), time.process_time()
    job()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{label}: {1000 * wall:,.0f} ms, of which {1000 * processor:,.0f} ms on the processor")


def main() -> None:
    with rig() as bench:
        bench.stock(CARDS)
        with bench.open() as booth:
            [batch] = booth.ledger.batches()
            codes = lookup.codes_in(booth, batch)
            random.Random(0).shuffle(codes)
            wishes = [Wish(f"Place {n}", CARDS // PLACES) for n in range(PLACES)]
            timed(f"Sharing the sheets among {PLACES} places", lambda: share_out(booth, batch, wishes))
            play(booth, codes)

            def page(label: str, load: Callable[[Booth], Report[Any]]) -> None:
                def first_screen() -> None:
                    report = load(booth)
                    for item in report.items[:SCREENFUL]:
                        report.row(booth, item)

                timed(label, first_screen)

            visit = lookup.claimants(booth, codes[0])[0]
            page("Front page", charts.sources)
            page("A card's history", lambda booth: lists.card_story(booth, codes[0]))
            page("A visit's history", lambda booth: lists.visit_story(booth, visit.id))
            page(f"{VISITS:,} visits", lists.visits)
            page(f"{booth.ledger.score().conflicts:,} conflicts", lists.conflicts)
            page("Designs", lists.designs)
            page("Points by hour", charts.hours)
            page("Share of each batch", charts.batches)
            timed("Hand-outs by place", HandOuts(booth.log).places)
            timed("The report's figures", lambda: summarise(booth))
            timed("The report's PDF", lambda: print_report(booth, booth.folder / "report.pdf", Paper.A4))
            timed("The effect of an undo", lambda: foresee(booth, proposals.undo(booth, visit)))
            for label, sheets in (("1,800", "1-200"), (f"{CARDS:,}", None)):
                strike = proposals.rule_on_batch(booth, proposals.VoidAction.STRIKE, batch, sheets)
                timed(f"The effect of striking {label} cards", partial(foresee, booth, strike))


if __name__ == "__main__":
    main()
