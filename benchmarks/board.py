"""How soon the TV follows a count, in Chromium, with 15,000 cards and 3,000 visits; and what an export costs."""

import json
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from statistics import median

from playwright.sync_api import Page

from engine.cards import Team
from engine.tally.entries import Visit
from harness.browser import television
from harness.rig import Rig, rig
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.features.closing import closing
from kiosk.features.desk.counting import count
from scanner.scans import Scan, Source

CARDS, LARGEST_EVENT = 15_000, 150_000
CARDS_A_VISIT = 5
TIMED_VISITS = 60
DAY = 86_400
# Two frames later, the new total has been painted.
PAINTED = """(total) => new Promise((done) => {
    const check = () => document.getElementById("heroes").textContent === total
        ? requestAnimationFrame(() => requestAnimationFrame(done)) : setTimeout(check, 5);
    check();
    setTimeout(done, 10000);
})"""


def play_weekend(booth: Booth, but: int = 0) -> list[tuple[str, ...]]:
    """Counts every card over four days of ten hours, and returns the last `but` stacks uncounted."""
    chance = random.Random(0)
    codes = [card.code for card, _ in booth.ledger.cards()]
    chance.shuffle(codes)
    stacks = [tuple(codes[n : n + CARDS_A_VISIT]) for n in range(0, len(codes), CARDS_A_VISIT)]
    opening = time.time() - 3 * DAY - 10 * 3600
    times = sorted(opening + chance.randrange(4) * DAY + chance.uniform(0, 10 * 3600) for _ in stacks)
    author = replace(booth.author, clock=iter(times).__next__)
    played = len(stacks) - but
    booth.log.merge(author.sign(Visit(team=chance.choice(list(Team)), codes=stack)) for stack in stacks[:played])
    return stacks[played:]


@contextmanager
def board(bench: Rig) -> Iterator[str]:
    command = bench.command("board", "--port", 0, "--json")
    with subprocess.Popen(command, env=bench.environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


def follow(page: Page, booth: Booth, stack: tuple[str, ...]) -> float:
    confirmed = time.perf_counter()
    count(booth, Team.HEROES, [Scan(code, Source.TYPED) for code in stack])
    page.evaluate(PAINTED, f"{booth.score().heroes:,}")
    return time.perf_counter() - confirmed


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("This benchmark needs the system's chromium.")
    with rig() as bench:
        bench.stock(CARDS)
        with bench.open() as booth, board(bench) as url, television(chromium) as page:
            stacks, pace, waits = play_weekend(booth, but=TIMED_VISITS), random.Random(0), []
            page.goto(url)
            page.evaluate(PAINTED, f"{booth.score().heroes:,}")
            for stack in stacks:
                time.sleep(pace.uniform(0.05, 0.3))
                waits.append(follow(page, booth, stack))
        print(f"Confirmation to the TV, {len(waits)} visits: median {median(waits):.2f} s, worst {max(waits):.2f} s")
        for suffix in (".csv", ".xlsx"):
            cost = bench.run("export", bench.folder / f"out{suffix}")
            print(f"Export {CARDS:,} cards to {suffix}: {cost.seconds:.1f} s")
    with rig() as bench:
        bench.stock(LARGEST_EVENT)
        with bench.open() as booth:
            play_weekend(booth)
            closing.seal(booth)
            corrections.void(booth, [next(booth.ledger.cards())[0].code], strike=True)
        cost = bench.run("export", bench.folder / "out.xlsx")
        print(f"Export {LARGEST_EVENT:,} cards to .xlsx, with a late entry to leave out: {cost.seconds:.1f} s")


if __name__ == "__main__":
    main()
