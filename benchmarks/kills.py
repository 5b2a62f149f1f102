"""300 times `kill -9`, at seeded random moments of the real kiosk and the real commands."""

from collections import Counter
from pathlib import Path

from harness.drill import Checks
from harness.kills import Broken, Drill
from harness.rig import rig

KILLS = 50  # of each job


def run(folder: Path, kills: int, check: Checks) -> None:
    drill = Drill(folder)
    for job in drill.jobs:
        name = job.__name__.replace("_", " ").capitalize()
        try:
            outcomes = Counter(job() for _ in range(kills))
            check(True, f"{name}, {outcomes.total()} kills: " + ", ".join(f"{n} {o}" for o, n in outcomes.items()))
        except Broken as broken:
            check(False, f"{name}: {broken}")
    check(bool(drill.acknowledged), f"{len(drill.acknowledged)} visits were acknowledged")


def main() -> None:
    with rig() as bench:
        run(bench.folder, KILLS, check := Checks())
    check.finish()


if __name__ == "__main__":
    main()
