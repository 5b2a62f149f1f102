"""The main job with 15,000 cards: import, printing, start-up, a scan's verdict, and memory."""

import os
import random
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import pypdfium2

from engine.cards import Card
from harness.rig import OnPty, Rig, percentile, rig
from scanner.camera.vision import cv2

CARDS = 15_000
STARTS = 7
VISITS, CARDS_A_VISIT = 12, 25
F2, F5 = "\x1bOQ", "\x1b[15~"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("ready")
Empty().run()
"""


def film(pdf: Path, video: Path, seconds: int = 70) -> None:
    """The last sheet, lying under a 1080p camera that shakes and has sensor noise.

    A hand keeps moving beside it, so that the camera never rests.
    """
    with pypdfium2.PdfDocument(pdf) as document:
        sheet = document[len(document) - 2].render(scale=1.8, rotation=90, grayscale=True).to_numpy().squeeze()
    table = np.full((1080, 1920), 90.0)
    table[: sheet.shape[0], 200 : 200 + sheet.shape[1]] = sheet * 0.75 + 30
    noise = np.random.default_rng(0)
    shots = [np.roll(table, n % 3, 1) + noise.normal(0, 2, table.shape) for n in range(10)]
    for number, shot in enumerate(shots):
        shot[100 * number : 100 * number + 150, :150] = 200
    frames = [cv2.cvtColor(shot.astype(np.uint8), cv2.COLOR_GRAY2BGR) for shot in shots]
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), 30, (1920, 1080))
    for number in range(30 * seconds):
        writer.write(frames[number % len(frames)])
    writer.release()


def first_scan(bench: Rig, card: Card, video: Path) -> float:
    """The reader repeats its scan until the kiosk shows it."""
    with bench.kiosk("--camera", video) as (kiosk, reader):
        while not kiosk.draws(card.design.name, within=0.02):
            os.write(reader, f"{card.code}\r".encode())
        seconds = time.perf_counter() - kiosk.started
    with bench.open() as booth:
        booth.drafts.discard("desk")
    return seconds


def empty_start(bench: Rig) -> float:
    with OnPty([sys.executable, "-c", EMPTY_APP], bench.environment) as empty:
        return empty.wait_for("ready") - empty.started


def verdicts(bench: Rig, cards: list[Card], video: Path) -> tuple[list[float], float]:
    """Milliseconds from each scan's last byte to its verdict's bytes, and the kiosk's largest size."""
    waits, sizes, pace = [], [], random.Random(0)
    with bench.kiosk("--camera", video) as (kiosk, reader):
        kiosk.wait_for("9 good")
        kiosk.idle(1.5)
        for number, card in enumerate(cards, 1):
            os.write(reader, f"{card.code}\r".encode())
            sent = time.perf_counter()
            waits.append(1000 * (kiosk.wait_for(f"GOOD  {card.design.name}") - sent))
            kiosk.idle(pace.uniform(0.08, 0.16))
            if number % CARDS_A_VISIT == 0:
                kiosk.send(F2 + F5)
                kiosk.wait_for("PUNCH")
                kiosk.send(F2)  # or a card so soon would be taken for one of the last visit's
                kiosk.idle(0.3)
                sizes.append(kiosk.megabytes)
    return waits, max(sizes)


def main() -> None:
    with rig() as bench:
        print(f"Import {CARDS:,} cards: {bench.stock(CARDS).seconds:.2f} s")
        printing = bench.run("cards", "print", bench.folder / "cards.pdf")
        print(f"Print them: {printing.seconds:.1f} s, {printing.megabytes:.0f} MB")
        film(bench.folder / "cards.pdf", video := bench.folder / "table.avi")
        with bench.open() as booth:
            cards = [card for card, _ in booth.ledger.cards()][::50][: VISITS * CARDS_A_VISIT]
        starts = [(first_scan(bench, cards[0], video), empty_start(bench)) for _ in range(STARTS)]
        ours, empty = map(median, zip(*starts, strict=True))
        print(f"Start to first scan: {ours:.2f} s, {ours / empty:.2f} times an empty app's {empty:.2f} s")
        waits, megabytes = verdicts(bench, cards, video)
        usual, worst = median(waits), percentile(waits, 0.99)
        print(f"Last byte to verdict, {len(waits)} scans: median {usual:.0f} ms, p99 {worst:.0f} ms")
        print(f"The kiosk's memory: {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
