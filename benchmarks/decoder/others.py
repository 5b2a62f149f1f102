"""Other people's codes, which no deck knows: at every size, and in real photographs. And print that is no code."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from benchmarks.decoder import shared
from benchmarks.decoder.shared import Tally, share
from harness import clutter
from harness.scales import sheet
from scanner.camera.decoder import decode, survey
from scanner.camera.files import pages

MODULES = (1.0, 1.15, 1.3, 1.5, 1.7, 1.9, 2.2, 2.6, 3.2, 4, 5.5, 8, 12)  # pixels
SIZES = ((600, 800), (720, 960), (1920, 1080), (2000, 1700))
CLUTTER = 10  # pictures of each kind, a seed
VIEWS = ((0, 0.3), (45, 0.3), (20, 0.7))  # degrees turned, and pixels of blur


def report_scales(seeds: Sequence[int]) -> None:
    tally = shared.on_two_cores(_sheets, product(MODULES, seeds[:1]))
    print(f"{'Pixels a module':22}", *(f"{module:6}" for module in MODULES))
    for row in ("read", "read or marked"):
        print(f"{row:22}", *(f"{share(tally[module, row], tally[module, 'codes']):>6}" for module in MODULES))
    print(f"Wrong reads: {tally['wrong']}")


def _sheets(job: tuple[float, int]) -> Tally:
    module, seed = job
    tally: Tally = Counter()
    for size, view in product(SIZES, VIEWS):
        frame, texts = sheet(size, module, *view, seed)
        found = survey(frame)
        read = {sighting.text for sighting in found.sightings}
        tally[module, "codes"] += len(texts)
        tally[module, "read"] += len(read & texts)
        tally[module, "read or marked"] += min(len(texts), len(read & texts) + found.unread)
        tally["wrong"] += len(read - texts)
    return tally


def report_clutter(seeds: Sequence[int]) -> None:
    tally = shared.on_two_cores(_clutter, product(clutter.KINDS, seeds))
    for kind in clutter.KINDS:
        print(f"{kind:18} {tally[kind, 'marked']} of {CLUTTER * len(seeds)} pictures got a mark, {tally[kind]} in all")


def _clutter(job: tuple[str, int]) -> Tally:
    kind, seed = job
    surveys = [survey(clutter.photographed(kind, seed, turn)) for turn in range(CLUTTER)]
    marks = [found.unread + len(found.sightings) for found in surveys]
    return Counter({kind: sum(marks), (kind, "marked"): sum(map(bool, marks))})


def report_photographs(folder: Path) -> None:
    """`manifest.json` lists each `file` and its `expected` texts. Without one, any read counts as right."""

    def tidy(texts: set[str]) -> set[str]:
        return {text.replace("\r\n", "\n").strip() for text in texts}

    photos: dict[Path, set[str] | None]
    if (manifest := folder / "manifest.json").exists():
        photos = {folder / each["file"]: tidy(set(each["expected"])) for each in json.loads(manifest.read_bytes())}
    else:
        photos = dict.fromkeys(p for p in folder.rglob("*") if p.suffix.lower() in (".jpg", ".jpeg", ".png", ".webp"))
    deck = shared.event(0)[1]
    readers = {"OpenCV": shared.opencv, "pyzbar": shared.pyzbar, "zxing-cpp": shared.zxing}
    readers["Cardbooth"] = lambda frame: {sighting.text for sighting in decode(frame, deck)}
    print(f"== {len(photos)} photographs")
    for name, read in readers.items():
        tally: Tally = Counter()
        for path, expected in photos.items():
            texts = tidy({text for page in pages(path) for text in read(page)})
            truth = texts if expected is None else expected
            tally.update(right=len(texts & truth), codes=len(truth), wrong=len(texts - truth))
        print(f"{name:10} {tally['right']} of {tally['codes']}, {tally['wrong']} wrong")
