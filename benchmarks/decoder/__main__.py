"""Prints the figures of docs/dev/decoder.md. With no section named, it runs them all."""

import argparse
import time
from pathlib import Path

from benchmarks.decoder import false_matches, others, piles, recall, timing

SECTIONS = {
    "timing": timing.report,
    "scenes": recall.report_scenes,
    "hard": recall.report_hard_suite,
    "false-matches": false_matches.report,
    "scales": others.report_scales,
    "clutter": others.report_clutter,
    "piles": piles.report_replayed,
    "piles-live": piles.report_live,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.decoder", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seeds", type=int, nargs="+", default=[20, 21], help="tune on 100 and up, never on these")
    parser.add_argument("--photos", type=Path, help="a folder of real photographs; alone, it runs only them")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    for name in options.sections or (() if options.photos else SECTIONS):
        began = time.monotonic()
        print(f"== {name}", flush=True)
        SECTIONS[name](options.seeds)
        print(f"({time.monotonic() - began:.0f} s)\n", flush=True)
    if options.photos:
        others.report_photographs(options.photos)


if __name__ == "__main__":
    main()
