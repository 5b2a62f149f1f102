"""Photographs each stage of the TV, both ways up: `python -m harness.tv_pictures FOLDER [HEIGHT] [--plain]`.

With `--plain` the browser runs no script.
"""

import argparse
import random
import shutil
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from PIL import Image, ImageDraw

from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.games.duel.rules import Allowed, Duel, Terms
from engine.games.game import Seat
from engine.tally.entries import GameResult, Visit
from harness.browser import StoppedClock, served, television
from harness.rig import rig
from harness.weekend_crowd import crowd, play_weekend
from kiosk.core.booth import Booth
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.styling import direct, restyle
from kiosk.features.closing import closing
from kiosk.features.games.duel.duelling import reveal
from kiosk.features.games.duel.on_show import RESULT_STAYS_S, SHORTEST_VIEW_S, put_on_show
from kiosk.features.tv.director import COUNTDOWN_S, UNWATCHED_AFTER_S, Panel
from kiosk.features.tv.moments import MOMENT_S
from kiosk.features.tv.tv_score import TvMode, show
from kiosk.printing.run import in_groups

BATCHES = 8
UNPAINTED = "canvas:not([data-painted])"


def dress(booth: Booth, scratch: Path) -> None:
    logo = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(logo).regular_polygon((150, 150, 145), 6, fill="#7b2d8e")
    ImageDraw.Draw(logo).text((150, 150), "HC", "white", anchor="mm", font_size=140)
    logo.save(scratch / "logo.png")
    restyle(booth, logo=scratch / "logo.png")
    until = f"{datetime.now() + timedelta(minutes=135):%A %H:%M}"
    direct(booth, bring="Booth 12, Hall B", until=until, find="At every panel, from the dealers, and hidden in Hall C")
    for _ in range(BATCHES):
        import_cards(booth, starter_list(card_set("heroes")), again=True)


def stages(booth: Booth, clock: StoppedClock) -> Iterator[str]:
    """Yields each stage's name once the event is in it."""
    yield "empty"
    cards = sorted((card for card, _ in booth.ledger.cards()), key=lambda card: card.design.worth or 0)
    one_of_each = {card.design.name: card for card in cards}
    spare = {card.design.name: card for card in cards if card is not one_of_each[card.design.name]}
    cards = [card for card in cards if card not in (*one_of_each.values(), *spare.values())]
    random.Random(1).shuffle(cards)
    *players, newcomer = crowd(booth, 60)
    play_weekend(booth, players, [tuple(stack) for stack in in_groups((card.code for card in cards), 4)], 80)
    booth.record(GameResult(game="tf2", players=(players[2].code, players[3].code), winner=2))
    booth.record(GameResult(game="powerverse", players=(players[4].code, None), winner=1, kiosk=2, level="expert"))
    clock.now += UNWATCHED_AFTER_S + 1  # so that the weekend's last visits have no moment
    for number, panel in enumerate(Panel):
        clock.turn_to(number, len(Panel))
        yield panel.value

    *others, legendary = (card.code for card in one_of_each.values())
    haul = [card.code for card in spare.values()][-8:]
    for stage, player, codes in (("haul", None, haul), ("legendary", newcomer, [legendary]), ("set", newcomer, others)):
        clock.now += MOMENT_S
        booth.record(
            Visit(
                team=player.team if player else Team.HEROES, codes=tuple(codes), player=player.code if player else None
            )
        )
        yield stage

    duel = Duel(Terms(hands=3, cards=Allowed.MIXED, names=(players[1].name, players[-1].name)))
    put_on_show(booth, duel, [Seat.FIRST])
    yield "face-down"
    hands = {
        "hand": ("Mount Valiant", "Shear Terror"),
        "hand-by-team": ("Origami Scout", "Atlas Unfolded"),
        "last-hand": ("Hedge Knight", "Countess Quarry"),
    }
    for stage, names in hands.items():
        for seat, name in zip(Seat, names, strict=True):
            duel, _ = duel.apply(reveal(booth, seat, spare[name].code))
        put_on_show(booth, duel)
        yield stage
        clock.now += SHORTEST_VIEW_S
    yield "result"
    clock.now += RESULT_STAYS_S

    for mode in (TvMode.FROZEN, TvMode.BAR):
        show(booth, mode)
        yield mode
    closing.seal(booth, anyway=True)
    yield "sealed"
    closing.reveal(booth)
    yield "countdown"
    clock.turn_to(4, 4)
    clock.now += COUNTDOWN_S
    yield "revealed"


def main(folder: Path, height: int, *, plain: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    width, chromium = height * 16 // 9, shutil.which("chromium") or sys.exit("This needs the system's chromium.")
    with rig() as bench:
        bench.run("init", "Harbour Con 2027")
        clock = StoppedClock()
        with bench.open() as booth, served(booth, clock) as url, television(chromium, scripts=not plain) as page:
            dress(booth, bench.folder)
            page.emulate_media(reduced_motion="reduce")
            page.goto(url)
            page.locator("#logo").wait_for()
            for stage in stages(booth, clock):
                for way, size in (("landscape", (width, height)), ("portrait", (height, width))):
                    page.set_viewport_size({"width": size[0], "height": size[1]})
                    if plain:
                        page.goto(url)
                    else:
                        for _ in range(2):  # the page asks again only once it has drawn the last answer
                            page.wait_for_event("request", lambda request: request.url == url)
                        page.locator(UNPAINTED).first.wait_for(state="detached")
                    page.screenshot(path=folder / f"{way}-{stage}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("height", type=int, nargs="?", default=1080)
    parser.add_argument("--plain", action="store_true")
    asked = parser.parse_args()
    main(asked.folder, asked.height, plain=asked.plain)
