"""An event of format 1, with 150,000 cards and 30,000 visits, is upgraded by the first command that opens it."""

import json
import random
import subprocess
import time

from engine import codes
from harness.drill import Checks
from harness.format_1 import OldLog
from harness.paper_tally import Act, PaperTally
from harness.rig import OnPty, rig

CARDS, COPIES, VISITS = 150_000, 10, 30_000
MOST = 30.0  # seconds


def played() -> tuple[OldLog, PaperTally]:
    chance, now = random.Random(0), time.time() - 4 * 86_400
    cards = list({codes.new_code() for _ in range(CARDS)})
    paper, log = PaperTally({code: n // COPIES % 25 + 1 for n, code in enumerate(cards)}), OldLog("a" * 32, "Desk 1")
    log.found(now, paper.worth, COPIES)
    chance.shuffle(cards)
    for visit in range(VISITS):
        team, stack = chance.choice(["heroes", "villains"]), tuple(cards[visit::VISITS])
        entry = log.record(now + 10 * visit, kind="visit", team=team, codes=stack)
        paper.acts.append(Act(entry["stamp"], entry["id"], "count", stack, team=team))
    return log, paper


def main() -> None:
    check = Checks()
    log, paper = played()
    with rig() as piped, rig() as watched:
        log.save(piped.event)
        cost = piped.run("score")
        words = f"Upgrading {CARDS:,} cards and {VISITS:,} visits: {cost.seconds:.1f} s, in {cost.megabytes:.0f} MB"
        check(cost.seconds < MOST, words)
        score = json.loads(subprocess.check_output(piped.command("score", "--json"), env=piped.environment))
        check(score == paper.score(), f"Its totals: {score}. The independent tally: {paper.score()}")
        print(f"Auditing it, as a seal does: {piped.run('check').seconds:.1f} s")

        log.save(watched.event)
        with OnPty(watched.command("score"), watched.environment) as terminal:
            print(f"In a terminal, the progress bar is there after {terminal.wait_for('%') - terminal.started:.1f} s")
    check.finish()


if __name__ == "__main__":
    main()
