"""Laptops worked through the real use cases, with everything that is done noted on a paper tally."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import CardList
from engine.catalog.rows import ListRow
from engine.store.log import Author
from engine.tally.entries import DuelReopened, DuelResult, GameReopened, GameResult, PassVoid
from engine.tally.ladder import Pass
from harness.format_1 import OldLog
from harness.paper_tally import Act, PaperTally
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup.syncing import sync
from kiosk.features.cards.updating import carry_out, plan_update
from kiosk.features.desk.counting import count
from scanner.scans import Scan, Source


class Staffed:
    """A laptop with staff at it.

    `knows` is kept by hand, apart from the log: the acts done here, and those that a stick has brought.
    """

    def __init__(self, event: Path, laptop: Laptop, clock: Callable[[], float], paper: PaperTally) -> None:
        self.booth = Booth.open(event, laptop)
        self.booth.author = Author(laptop.id, laptop.station, clock)
        self.knows: set[str] = set()
        self._paper = paper

    @property
    def score(self) -> dict[str, int]:
        return asdict(self.booth.score())

    @property
    def live_visits(self) -> list[str]:
        known = [act for act in self._paper.acts if act.id in self.knows]
        undone = {act.visit for act in known if act.verb == "undo"}
        return [act.id for act in known if act.verb == "count" and act.id not in undone]

    def count(self, team: Team, cards: Sequence[str], player: Pass | None = None) -> bool:
        receipt = count(self.booth, team, [Scan(card, Source.TYPED) for card in cards], player)
        if receipt.visit:
            counted = tuple(verdict.code for verdict in receipt.counted)
            self._note("count", counted, team=team, players=[player] if player else [])
        return receipt.visit is not None

    def undo(self, visit: str) -> None:
        if corrections.undo(self.booth, visit):
            self._note("undo", visit=visit)

    def move(self, visit: str, team: Team) -> None:
        if corrections.move(self.booth, visit, team):
            self._note("move", visit=visit, team=team)

    def move_cards(self, visit: str, team: Team, every: int) -> None:
        """Moves the visit's first card, and each `every`th after it, unless it is that team's already."""
        cards = self.booth.ledger.codes_of(visit)[::every]
        cards = tuple(card for card in cards if self.booth.ledger.holder(card, visit).team is not team)
        if cards and corrections.move(self.booth, visit, team, only=cards):
            self._note("move", cards, visit, team)

    def void(self, cards: Sequence[str], *, strike: bool) -> None:
        if corrections.void(self.booth, cards, strike=strike):
            self._note("strike" if strike else "void", tuple(cards))

    def duel(self, first: Pass, second: Pass, hands_won: tuple[int, int]) -> str:
        entry = self.booth.record(DuelResult(players=(first.code, second.code), hands_won=hands_won))
        self._note("duel", points=hands_won[0] - hands_won[1], players=[first, second])
        return entry.id

    def reopen_duel(self, duel: str) -> None:
        self.booth.record(DuelReopened(duel=duel))
        self._note("reopen duel", visit=duel)

    def win_game(self, player: Pass) -> str:
        entry = self.booth.record(GameResult(game="powerverse", players=(player.code, None), winner=1))
        self._note("game", players=[player])
        return entry.id

    def reopen_game(self, game: str) -> None:
        self.booth.record(GameReopened(game=game))
        self._note("reopen game", visit=game)

    def void_pass(self, player: Pass, *, void: bool) -> None:
        self.booth.record(PassVoid(code=player.code, void=void))
        self._note("void pass" if void else "restore pass", players=[player])

    def revise(self, card: str, points: int) -> None:
        """Updates the first batch, whose cards have their own codes, from a list with one new value."""
        batch = self.booth.ledger.batches()[0]
        rows = [
            ListRow(0, each.design.model_copy(update={"points": points} if each.code == card else {}), 1, each.code)
            for each, _ in self.booth.ledger.cards_of(batch.id)
        ]
        cards = CardList(card_set(batch.game), rows, says_whether_coded=True)
        if (update := plan_update(self.booth, cards, batch.id)).matters:
            carry_out(self.booth, update)
            self._note("revalue", (card,), points=points)

    def sync(self, stick: Path, on_stick: set[str]) -> None:
        sync(self.booth.folder, self.booth.laptop, stick)
        self.knows |= on_stick
        on_stick |= self.knows

    def copied_to(self, event: Path, laptop: Laptop, clock: Callable[[], float]) -> "Staffed":
        shutil.copytree(self.booth.folder, event)
        copy = Staffed(event, laptop, clock, self._paper)
        copy.knows = set(self.knows)
        return copy

    def _note(
        self,
        verb: str,
        cards: tuple[str, ...] = (),
        visit: str = "",
        team: str = "",
        points: int = 0,
        players: Sequence[Pass] = (),
    ) -> None:
        """Only an act's place in the order is taken from the log."""
        [entry] = self.booth.log.select("ORDER BY seq DESC LIMIT 1")
        order = max(entry.wall, entry.overrules + 1)
        self._paper.acts.append(
            Act(order, entry.id, verb, cards, visit, str(team), points, tuple(p.name for p in players))
        )
        self.knows.add(entry.id)


class OldStaffed:
    """A laptop that still runs the first release.

    It only counts, and refuses a card that it knows a visit of.
    """

    def __init__(self, event: Path, laptop: Laptop, clock: Callable[[], float], paper: PaperTally) -> None:
        self.log = OldLog(laptop.id, laptop.station)
        self._place, self._clock, self._paper = (event, laptop), clock, paper

    def count(self, team: Team, cards: Sequence[str]) -> None:
        counted = {card for act in self._paper.acts if act.id in self.log.entries for card in act.cards}
        if stack := tuple(card for card in cards if card not in counted):
            entry = self.log.record(self._clock(), kind="visit", team=team, codes=stack)
            self._paper.acts.append(Act(entry["stamp"], entry["id"], "count", stack, team=team))

    def sync(self, stick: Path, on_stick: set[str]) -> None:
        on_stick |= self.log.sync(stick)

    def upgraded(self) -> Staffed:
        self.log.save(self._place[0])
        desk = Staffed(*self._place, self._clock, self._paper)
        desk.knows = set(self.log.entries)
        return desk
