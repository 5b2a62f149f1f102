"""What the sections share: the event's cards, the other decoders, and the second core."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from typing import Any, TypeVar

import zxingcpp

from engine.codes import LETTERS
from harness import scenes, spreads
from scanner.camera.deck import CodeDeck
from scanner.camera.libraries import FORMATS, PLAIN, zbar
from scanner.camera.vision import Grey, cv2

EVENT, TENFOLD = 15_000, 150_000  # cards
FRAMES, RATE = 15, 30  # half a second of video
PUNCHED = 0.3  # of the hard suite's cards

T = TypeVar("T")
Tally = Counter[Any]


@cache
def event(seed: int) -> tuple[list[str], CodeDeck]:
    texts = scenes.seeded_codes(EVENT, seed)
    return texts, CodeDeck(texts, LETTERS)


@cache
def grey_cards(seed: int) -> list[spreads.Card]:
    return spreads.faces(spreads.with_codes(event(seed)[0][:48]))


def hard_spread(scene: spreads.Scene) -> tuple[list[spreads.Card], Grey]:
    cards = spreads.punch_some(grey_cards(scene.seed)[: scene.cards], PUNCHED, scene.own_seed)
    return cards, spreads.lay_out(cards, scene)


def on_two_cores(work: Callable[[T], Tally], jobs: Iterable[T]) -> Tally:
    total: Tally = Counter()
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for tally in pool.map(work, jobs):
            total.update(tally)
    return total


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def pyzbar(frame: Grey) -> set[str]:
    if not (library := zbar()):
        raise SystemExit("The figures are given beside pyzbar's. Install libzbar.")
    return {code.data.decode(errors="replace") for code in library.decode(frame, [library.ZBarSymbol.QRCODE])}


def opencv(frame: Grey) -> set[str]:
    try:
        return set(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(frame)[1]) - {""}
    except (cv2.error, UnicodeDecodeError):
        return set()


def zxing(frame: Grey) -> set[str]:
    return {code.text for code in zxingcpp.read_barcodes(frame, FORMATS, text_mode=PLAIN)}
