"""How soon the TV follows in Chromium, whether it grows over a weekend, and what an export costs."""

import random
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median

import psutil
from playwright.sync_api import Page

from benchmarks.ladder import timed
from engine.cards import Team
from engine.games.duel.rules import Allowed, Duel, Terms
from engine.games.game import Seat
from harness.browser import board, television
from harness.rig import Rig, rig
from harness.weekend_crowd import crowd, play_weekend
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.features.closing import closing
from kiosk.features.desk.counting import count
from kiosk.features.games.duel.duelling import reveal
from kiosk.features.games.duel.on_show import put_on_show, take_off_show
from kiosk.features.tv.director import Director
from kiosk.features.tv.drawing.document import page as page_html
from kiosk.features.tv.picture import ROWS, picture
from kiosk.printing.run import in_groups
from scanner.scans import Scan, Source

CARDS, LARGEST_EVENT = 15_000, 150_000
PASSES, DUELS = 3_000, 10_000
CARDS_A_VISIT = 5
TIMED_VISITS, TIMED_HANDS = 60, 20
VISITS_APART_S = (0.3, 1.3)  # so that they last through every panel's turn
DAYS, VISITS_A_LOOK, LOOKS_A_HAND = 4, 5, 3
# Two frames after it is there, it has been painted.
PAINTED = """([selector, text]) => new Promise((done, fail) => {
    const there = () => document.querySelector(selector)?.textContent === text;
    const check = () => there() ? requestAnimationFrame(() => requestAnimationFrame(done)) : setTimeout(check, 5);
    check();
    setTimeout(() => fail(new Error(`${selector} never said ${text}`)), 30000);
})"""
FACES_DRAWN = "() => document.querySelectorAll('#duel [data-painted]').length === 2"
# The page asks again at once.
HURRIED = "{ const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms === 200 ? 0 : ms) }"


def stacks_of(booth: Booth) -> list[tuple[str, ...]]:
    codes = [card.code for card, _ in booth.ledger.cards()]
    random.Random(0).shuffle(codes)
    return [tuple(stack) for stack in in_groups(codes, CARDS_A_VISIT)]


def scans(stack: tuple[str, ...]) -> list[Scan]:
    return [Scan(code, Source.TYPED) for code in stack]


@contextmanager
def watched(bench: Rig, script: str = "") -> Iterator[tuple[Page, psutil.Process]]:
    """The page, and its server's process."""
    chromium = shutil.which("chromium") or sys.exit("This benchmark needs the system's chromium.")
    command = bench.command("board", "--port", 0, "--json")
    with board(command, bench.environment) as (url, pid), television(chromium) as page:
        page.add_init_script(script)
        page.goto(url)
        yield page, psutil.Process(pid)


def see_total(page: Page, booth: Booth) -> None:
    page.evaluate(PAINTED, ["#heroes", f"{booth.score().heroes:,}"])


def play_hand(page: Page, booth: Booth, stack: tuple[str, ...], number: int) -> None:
    duel = Duel(Terms(cards=Allowed.MIXED, names=(f"Player {number}", "Rival")))
    for seat, code in zip(Seat, stack, strict=False):
        duel, _ = duel.apply(reveal(booth, seat, code))
    put_on_show(booth, duel, interrupt=True)  # a real table's hands are further apart than these
    page.evaluate(PAINTED, [".seat-1 .who", f"Player {number}"])


def report(what: str, waits: list[float]) -> None:
    print(f"{what}, {len(waits)} times: median {median(waits):.2f} s, worst {max(waits):.2f} s", flush=True)


def export(bench: Rig, what: str, suffix: str) -> None:
    print(f"Export {what} to {suffix}: {bench.run('export', bench.folder / f'out{suffix}').seconds:.1f} s", flush=True)


def server_costs(booth: Booth) -> None:
    """Time the server's work on the processor, which tells more than a wall clock on a busy machine."""
    director = Director(booth)
    race = director.broadcast(time.time()).picture.view.race
    timed("The page, with nothing new", lambda: page_html(director.broadcast(time.time())))
    timed("Following a visit", lambda: picture(booth, race))
    timed("The same with the race, every 5 s at most", lambda: picture(booth))
    timed("The fullest albums, twice in their turn at most", lambda: booth.passes.albums.fullest(ROWS))


def following() -> None:
    with rig() as bench:
        bench.stock(LARGEST_EVENT)
        with bench.open() as booth:
            stacks, players, pace = stacks_of(booth), crowd(booth, PASSES), random.Random(0)
            play_weekend(booth, players, stacks[TIMED_VISITS:], DUELS)
            print(f"With {PASSES:,} passes, {len(stacks):,} visits and {DUELS:,} duels:")
            visits, hands, faces = [], [], []
            with watched(bench) as (page, _):
                see_total(page, booth)
                for stack in stacks[:TIMED_VISITS]:
                    time.sleep(pace.uniform(*VISITS_APART_S))
                    began = time.perf_counter()
                    count(booth, Team.HEROES, scans(stack), pace.choice(players))
                    see_total(page, booth)
                    visits.append(time.perf_counter() - began)
                for number, stack in enumerate(stacks[:TIMED_HANDS]):
                    time.sleep(pace.uniform(0.05, 0.3))
                    began = time.perf_counter()
                    play_hand(page, booth, stack, number)
                    hands.append(time.perf_counter() - began)
                    page.wait_for_function(FACES_DRAWN)
                    faces.append(time.perf_counter() - began)
            report("A confirmation to the TV", visits)
            report("A duel's hand to the TV", hands)
            report("The same, to both faces, of 3,000 designs", faces)
            server_costs(booth)
            closing.seal(booth)
            corrections.void(booth, [stacks[0][0]], strike=True)
        export(bench, f"{LARGEST_EVENT:,} cards, with a late entry to leave out,", ".xlsx")


def memory(page: Page, server: psutil.Process) -> str:
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heap, nodes = tools.send("Runtime.getHeapUsage")["usedSize"], tools.send("Memory.getDOMCounters")["nodes"]
    tools.detach()
    browser = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
    sizes = server.memory_info().rss, sum(each.memory_full_info().uss for each in browser), heap
    return "server {:.0f} MB, browser {:.0f} MB, script {:.1f} MB".format(*(size / 2**20 for size in sizes)) + (
        f", {nodes} nodes"
    )


def weekend() -> None:
    with rig() as bench:
        bench.stock(CARDS)
        with bench.open() as booth, watched(bench, HURRIED) as (page, server):
            stacks, players, chance = stacks_of(booth), crowd(booth, PASSES), random.Random(0)
            print(
                f"A weekend of {len(stacks):,} visits, with a duel's hand after every {VISITS_A_LOOK * LOOKS_A_HAND}:"
            )
            for day, todays in enumerate(in_groups(stacks, len(stacks) // DAYS), 1):
                for number, several in enumerate(in_groups(todays, VISITS_A_LOOK)):
                    for stack in several:
                        player = chance.choice(players)
                        count(booth, player.team, scans(stack), player)
                    see_total(page, booth)
                    if number % LOOKS_A_HAND == 0:
                        play_hand(page, booth, several[0], number)
                        page.wait_for_function(FACES_DRAWN)
                        take_off_show(booth)
                print(f"After day {day}: {memory(page, server)}", flush=True)
        for suffix in (".csv", ".xlsx"):
            export(bench, f"{CARDS:,} cards", suffix)


PARTS: dict[str, Callable[[], None]] = {"following": following, "weekend": weekend}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
