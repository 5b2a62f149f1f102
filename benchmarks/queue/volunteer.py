"""A volunteer who follows the front of the staff guide, reads only the headline, and now and then slips."""

import random
import re
from dataclasses import dataclass, field

from benchmarks.queue.players import Device, Player, Slip
from benchmarks.queue.table import QueueTable
from engine.cards import Team

TEAM_KEYS = {Team.HEROES: "F2", Team.VILLAINS: "F3"}
WARNING = re.compile("apart|not read|unread|not counted|added no card|left behind", re.IGNORECASE)
MAX_TRIES = 10


@dataclass
class Served:
    """What happened in one visit."""

    player: Player
    keys: int = 0
    questions: int = 0  # presses of F5 that gave no PUNCH
    team_given: bool = False  # before any question
    last_key: Team | None = None
    began_at: float = 0
    left_at: float = 0
    punched: list[str] = field(default_factory=list)


class Volunteer:
    def __init__(self, table: QueueTable, rng: random.Random) -> None:
        self._table, self._desk, self._rng = table, table.desk, rng
        self._left_lying: list[str] = []

    def serve(self, player: Player, behind: Player) -> Served:
        table, slips = self._table, player.slips
        self._visit = visit = Served(player, began_at=self._desk.now)
        table.holed |= player.holed
        if table.device is Device.LID:
            table.thumbed |= {code for code in player.good if self._rng.random() < 0.1}
        shown = list(player.pile)
        hidden = shown.pop() if Slip.HIDES_CARD in slips and len(shown) > 1 else None
        if Slip.NEVER_SHOWN in slips and len(shown) > 1:
            shown.pop()
        if Slip.UNREADABLE in slips:
            table.in_glare.add(shown[-1])
        if self._gather(shown, behind) and self._count(shown):
            self._punch(hidden, behind)
        table.lift(*self._left_lying, *([player.badge] if player.badge else []))
        self._left_lying = player.pile if Slip.LEAVES_CARDS in slips else []
        if not self._left_lying:
            table.lift(*player.pile)
        visit.left_at = self._desk.now
        if Slip.CROWDS_IN not in behind.slips or not visit.punched:
            self._wait(*self._rng.choice([(3, 10), (3, 10), (10, 90)]))
        return visit

    def _gather(self, cards: list[str], behind: Player) -> bool:
        """Return whether the player stayed."""
        player, rng = self._visit.player, self._rng
        slips, team_first = player.slips, rng.random() < 0.75
        if team_first:
            self._give_team()
        after = {slip: rng.randrange(len(cards)) for slip in Slip if slip in slips}
        for number, code in enumerate(cards):
            self._show(code)
            if after.get(Slip.CHATS) == number:
                self._wait(40, 90)
            if after.get(Slip.STRAY_CARD) == number:
                self._show(behind.pile[0])
            if after.get(Slip.BYSTANDER) == number and behind.badge:
                self._table.lay(behind.badge)
                self._wait(1, 3)
                self._table.lift(behind.badge)
            if after.get(Slip.WALKS_OFF) == number:
                return False
        if not team_first:
            self._give_team()
        if Slip.CORRECTED_KEY in slips:
            self._wait(1, 10)
            self._press(TEAM_KEYS[player.team])
        self._table.wait(rng.uniform(0.3, 2) + len(cards) * rng.uniform(0.1, 0.5))  # to check the number
        return True

    def _give_team(self) -> None:
        player, table = self._visit.player, self._table
        if Slip.NO_KEY in player.slips:
            return
        self._visit.team_given = True
        if player.badge:
            table.show(player.badge, self._rng.uniform(1, 2))
            table.lift(player.badge)
            if table.device is Device.LID and self._rng.random() < 0.5:  # it is worn, and stays in view
                table.lay(player.badge)
        else:
            wrong = player.slips & {Slip.WRONG_KEY, Slip.CORRECTED_KEY}
            self._press(TEAM_KEYS[player.team.other if wrong else player.team])
        self._wait(0.5, 8)

    def _count(self, cards: list[str]) -> bool:
        """Press F5 until the screen says PUNCH, and return whether it did."""
        visit, player, shown_again = self._visit, self._visit.player, False
        for _ in range(MAX_TRIES):
            self._press("F5")
            if Slip.DOUBLE_PRESS in player.slips:
                self._table.wait(0.12)
                self._press("F5")
            self._wait(0.5, 2)
            if "PUNCH" in (headline := self._desk.headline()):
                return True
            visit.questions += 1
            if visit.questions == 1 and self._rng.random() < Slip.UNNOTICED.share:
                player.slips.add(Slip.UNNOTICED)
                return False
            if "which team" in headline.lower():
                self._press(TEAM_KEYS[player.team])
                self._wait(0.5, 2)
            elif "Nothing to count" in headline:
                if shown_again or not player.good:
                    return False
                shown_again = True
                self._table.lift(*cards)
                self._wait(4, 6)
                self._press(TEAM_KEYS[player.team])
                for code in cards:
                    self._show(code)
                self._wait(1, 3)
        raise AssertionError(f"The desk is stuck at: {self._desk.headline()}")

    def _punch(self, hidden: str | None, behind: Player) -> None:
        """Punch the whole pile, unless the headline warns: then only the cards that the screen lists."""
        table, player = self._table, self._visit.player
        if hidden:
            table.show(hidden, self._rng.uniform(0.6, 1.5))
        table.lift(*player.pile)
        headline = self._desk.headline()
        if "PUNCH" in headline and WARNING.search(headline):
            listed = self._desk.listed_to_punch()
            self._visit.punched = [code for code in player.pile if code in listed]
        else:
            self._visit.punched = [code for code in player.pile if code not in table.holed]
        table.holed.update(self._visit.punched)
        if Slip.CROWDS_IN in behind.slips:
            for code in behind.pile[:3]:
                self._show(code)
        table.wait(1 + len(self._visit.punched) * self._rng.uniform(1, 2))

    def _show(self, code: str) -> None:
        quick = self._table.device is Device.OVERHEAD
        self._table.show(code, self._rng.uniform(0.1, 1) if quick else self._rng.uniform(0.6, 2))

    def _press(self, key: str) -> None:
        self._visit.keys += 1
        self._visit.last_key = next((team for team in Team if TEAM_KEYS[team] == key), self._visit.last_key)
        self._desk.press(key)

    def _wait(self, least: float, most: float) -> None:
        self._table.wait(self._rng.uniform(least, most))
