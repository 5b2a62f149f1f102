"""1,000 times, one random bit changes in the database, its second copy or the stick, and then a lead seals."""

from collections import Counter

from harness.bit_flips import BitFlips, Outcome, Target
from harness.drill import Checks
from harness.rig import rig

FLIPS = {Target.DATABASE: 600, Target.SECOND_COPY: 100, Target.STICK: 300}


def main() -> None:
    check = Checks()
    with rig() as bench:
        drill = BitFlips(bench.folder)
        for target, flips in FLIPS.items():
            outcomes = Counter(drill.trial(target) for _ in range(flips))
            found = "; ".join(f"{outcomes[each]} {each.value}" for each in Outcome if outcomes[each])
            check(not outcomes[Outcome.WRONG], f"{target.name.replace('_', ' ').capitalize()}, {flips} flips: {found}")
    check.finish()


if __name__ == "__main__":
    main()
