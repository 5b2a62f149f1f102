"""The real kiosk under seeded, random scans, frames, keys, restarts, syncs, closes and seals.

What should be on the screen is worked out from the log and from what was done, and never from the desk's own state.
"""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from textual import events

from engine import codes
from engine.cards import Team
from engine.errors import BoothError
from engine.tally.entries import Visit
from engine.tally.verdicts import Countable, judge
from kiosk.app.messages import Looked, Scanned
from kiosk.core import corrections
from kiosk.features.closing import closing
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.features.desk.rows import Heap
from kiosk.features.desk.ui.screen import DeskScreen
from kiosk.features.desk.ui.stack_list import StackList
from kiosk.features.passes.making import make_passes
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Scan, Source, Unread
from tests.support.kiosk import look, sighting
from tests.support.laptops import exchange, joined, visit

RUNS, STEPS = 3, 90  # of the kiosk, and in each
KEYS = {"f5": 16, "f2": 5, "f3": 3, "f6": 3, "f4": 2, "escape": 1, "up": 1, "down": 1, "delete": 1, "backspace": 1}
ANSWERS = ["f5", "f5", "down", "down", "f6", "escape"]


class Weekend:
    def __init__(self, booth, seed):
        self.booth, self.other, self.random = booth, joined(booth, "Desk 2", clock_error=-3600), random.Random(seed)
        self.deck = [card for card, _ in booth.ledger.cards()]
        self.dealt, self.lying, self.holed = [], [], set()
        self.now, self.answered_at, self.driver = 0.0, -1.0, None
        self.order = None  # the visit that has just scored
        self.scored_at, self.may_end = 0.0, False
        self.looks_used = set()  # keys that the camera has warned of, and nobody has vouched for
        self.passes = {each.code: each for team in Team for each in make_passes(booth, team, 30)}
        self.unworn = list(self.passes)
        self.random.shuffle(self.unworn)
        self.shown = set()  # the passes that were shown since the last count, or that an undo may bring back
        self.keyed = False  # whether a team key may have outranked them
        self.met = Counter()

    # Steps

    def card(self):
        """Usually a new one."""
        if not self.dealt or self.random.random() < 0.7:
            self.dealt.append(self.deck.pop(self.random.randrange(len(self.deck))))
        return self.random.choice(self.dealt[-1:] * 4 + self.dealt[-8:])

    def scan(self):
        confirm = command_code(self.booth.log.event_id, Command.CONFIRM)
        text = self.random.choices(
            [self.card().code, "C" * 16, "PUNCH 3 cards", confirm], [3 if self.order else 10, 1, 1, 2]
        )[0]
        double_read = text == confirm and self.now - self.scored_at < 2
        just_then = self.now - self.scored_at < 3 + len(self.to_punch())
        late = just_then and isinstance(judge(self.booth.ledger, text), Countable)
        if not self.at_desk or not (double_read or late or codes.key(text) in self.to_punch()):
            self.order = None
        self.driver.app.post_message(Scanned(Scan(text, Source.SERIAL)))

    def wear(self):
        """A new pass comes to the reader, or into view. It may lie there through the visits that follow."""
        self.shown.add(code := self.unworn.pop())
        if self.random.random() < 0.5:
            self.order = None
            self.driver.app.post_message(Scanned(Scan(code, Source.SERIAL)))
        else:
            self.lying.append(code)
            self.frame()

    def frame(self):
        self.lying = [code for code in self.lying if self.random.random() < 0.8][-7:]
        if self.random.random() < 0.6:
            self.dealt.append(new := self.deck.pop())
            self.lying.append(new.code)
            self.holed |= {new.code} if self.random.random() < 0.25 else set()
            self.may_end = True  # or the card is taken to be among the visit's own
        seen = [sighting(code, 100 + 110 * n, 300, code in self.holed) for n, code in enumerate(self.lying)]
        unread = [Unread(sighting("", 500, 450).corners, spot=int(self.now))] if self.random.random() < 0.15 else []
        for code in self.holed & set(self.lying) if self.at_desk else ():
            if not self.booth.ledger.standing(code).ever_counted:
                self.looks_used.add(codes.key(code))
        self.driver.app.post_message(Looked(replace(look(self.now, *seen), unread=tuple(unread))))

    def key(self):
        key = self.random.choices(list(KEYS), list(KEYS.values()))[0] if self.at_desk else self.random.choice(ANSWERS)
        if self.at_desk and "which team?" in self.driver.text:
            key = self.random.choice(["f2", "f3", key])
        if self.at_desk and key == "f6" and "No hole: count" in self.driver.text:
            vouched = self.desk_screen._picked
            self.looks_used.discard(vouched)
            self.holed.discard(vouched.upper())
        self.keyed |= key in ("f2", "f3") or "Undo it" in self.driver.text
        if key == "f6" and (latest := self.latest()):  # it may undo that visit, or add to it
            self.shown.add(self.booth.log.entry(latest).payload.player)
            self.keyed |= bool(self.order)
        if not self.at_desk:  # it may be an answer, after which the desk ignores a double press
            self.answered_at = self.now
        double_press = key == "f5" and self.now - self.scored_at < 2
        self.may_end |= key == "f5" and self.now - self.answered_at < 0.25
        if self.at_desk and key in ("f2", "f3", "f5", "escape") and not double_press and not self.may_end:
            self.order = None
        self.driver.app.post_message(events.Key(key, None))

    def sync(self):
        scored = [card for card in self.dealt if codes.key(card.code) in self.to_punch()]
        cards, other = [self.random.choice(scored or self.dealt[-5:] or self.deck)], self.other
        payloads = [
            lambda: visit(other, Team.VILLAINS, *cards),
            lambda: corrections.void(other, [cards[0].code], strike=self.random.random() < 0.5),
            lambda: corrections.flag(other, [cards[0].code]),
        ]
        with suppress(BoothError):  # it has the seal
            self.random.choice(payloads)()
        exchange(self.booth, other)

    def lead(self):
        if self.over:
            closing.reopen(self.booth, "More players", all_laptops=True)
        elif self.random.random() < 0.5:
            closing.close(self.booth)
        else:
            exchange(self.booth, self.other)
            closing.seal(self.other, anyway=True)
        exchange(self.booth, self.other)

    async def step(self):
        self.now += self.random.choices([0.1, 0.5, 1.5, 200], [3, 8, 8, 4 if self.order else 0.3])[0]
        if self.now - self.scored_at >= 200:
            self.order = None
        self.may_end = False
        self.desk_screen.tick()  # in place of waiting for its timer
        steps = [self.scan, self.frame, self.key, self.sync, self.lead, self.wear]
        step = self.random.choices(
            steps, [8, 3, 6, 6, 1, 2] if self.order else [5, 3, 11, 1, 2 if self.over else 0.5, 1.5]
        )[0]
        over, totals, latest = self.over, (self.booth.score(), self.booth.ledger.score()), self.latest()
        step()
        self.driver.app.follow_log()
        await self.driver.pilot.pause(0)
        await self.driver.pilot.pause(0)
        if over and step in (self.scan, self.frame, self.key):
            assert (self.booth.score(), self.booth.ledger.score()) == totals
            self.met["tried while over"] += 1
        if self.latest() != latest:
            self.check_count(totals[0])
        self.check_screen()

    # What must hold

    def check_count(self, before):
        self.order, self.scored_at = self.latest(), self.now
        payload = self.booth.log.entry(self.order).payload
        assert isinstance(payload, Visit) and self.to_punch() == set(map(codes.key, payload.codes))
        assert not self.to_punch() & self.looks_used
        points = sum(self.booth.ledger.card(code).design.worth for code in payload.codes)
        assert self.booth.score().of(payload.team) == before.of(payload.team) + points
        assert payload.player is None or payload.player in self.shown, "an earlier player's pass stayed"
        assert self.keyed or payload.team is self.passes[payload.player].team
        self.shown = {code for code in self.shown if code in self.lying} - {payload.player}
        self.keyed = False
        self.met["credited"] += payload.player is not None
        self.met["counts"] += 1

    def check_screen(self):
        to_punch, text = self.to_punch(), self.driver.text
        if self.may_end and self.at_desk and "PUNCH" not in text:
            to_punch = set()
        self.order = self.order if to_punch else None
        if not self.at_desk:  # a dialog is in front
            return
        assert re.findall(r"PUNCH(?: (\d+))?", text) == ([str(len(to_punch))] if to_punch else []), text
        panel = next(panel for panel in self.desk_screen.query("GatheringPanel, PunchingPanel") if panel.display)
        tiles = panel.query_one(TableMap)._tiles
        assert {key for key, tile in tiles.items() if tile.mark is Mark.TO_PUNCH} == to_punch & tiles.keys()
        passes = set(map(codes.key, self.passes))
        if to_punch:
            assert not passes & {row.key for row in panel.query_one(StackList)._rows}
            assert {row.key for row in panel.query_one(StackList)._rows if row.heap is Heap.GOOD} == to_punch
            assert all(tile.mark.value.loud for key, tile in tiles.items() if key not in to_punch)
            self.met["orders on show"] += 1

    def to_punch(self):
        if not self.order:
            return set()
        ledger = self.booth.ledger
        return {codes.key(code) for code in ledger.codes_of(self.order) if ledger.standing(code).owner == self.order}

    def latest(self):
        return (record := self.booth.laptops.own_latest_visit()) and record.id

    @property
    def over(self):
        return bool(self.booth.counting_closed or self.booth.closing.seal())

    @property
    def desk_screen(self):
        return self.driver.app.screen_stack[1]

    @property
    def at_desk(self):
        return isinstance(self.driver.app.screen, DeskScreen)


@pytest.mark.parametrize("seed", [0, 2])
async def test_the_cards_to_punch_are_those_that_just_scored_and_no_key_moves_a_closed_total(kiosk, booth, seed):
    weekend = Weekend(booth, seed)
    for _ in range(RUNS):
        async with kiosk() as driver:
            weekend.driver, weekend.order = driver, None
            driver.desk.clock = lambda: weekend.now
            weekend.check_screen()
            for _ in range(STEPS):
                await weekend.step()
    assert weekend.met["credited"] >= 1
    assert weekend.met["counts"] >= 5 and min(weekend.met["orders on show"], weekend.met["tried while over"]) >= 5
