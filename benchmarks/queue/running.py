"""Runs one event's queue."""

import random
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from benchmarks.queue.account import settle
from benchmarks.queue.players import Device, next_player
from benchmarks.queue.table import Controls, QueueTable
from benchmarks.queue.volunteer import Volunteer
from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import CardList, starter_list
from engine.catalog.rows import ListRow
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.cards.importing import import_cards
from kiosk.features.passes.making import make_passes


def run_queue(folder: Path, desk: Callable[[Booth], Controls], device: Device, visits: int, seed: int) -> Counter[str]:
    rng = random.Random(f"{device.value} {seed}")
    with Booth.found(folder / "event", Laptop.this("Desk 1", home=folder / "home"), "Queue") as booth:
        designs = [row.design for row in starter_list(card_set("heroes")).rows[:10]]
        rows = [ListRow(number, design, visits + 20, None) for number, design in enumerate(designs)]
        import_cards(booth, CardList(card_set("heroes"), rows))
        unused = iter([card.code for card, _ in booth.ledger.cards()])
        badges = {team: [each.code for each in make_passes(booth, team, visits // 3 + 10)] for team in Team}
        table, punched, served = QueueTable(desk(booth), device), list[str](), []
        volunteer = Volunteer(table, rng)
        players = (next_player(rng, unused, punched, badges, device) for _ in range(visits + 1))
        for player, behind in pairwise(players):
            served.append(volunteer.serve(player, behind))
            if len(served) > 5:  # a used card comes back after its player has gone
                punched += [code for code in served[-5].punched if booth.ledger.standing(code).owner]
        scored = {card.code: booth.ledger.visit(now.owner).team for card, now in booth.ledger.cards() if now.owner}
    return settle(served, table, scored)
