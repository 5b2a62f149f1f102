"""TF2 positions for tests, on small maps, with the cards that 0.2.0 came with. Squares go by their labels.

Those cards never change, so the starter list can be tuned without touching the tests of the rules.
"""

from itertools import count
from pathlib import Path

import pytest

from engine.games.game import IllegalMove, Rolled
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.cards import CARD_SET
from engine.games.tf2.decks import ready_decks
from engine.games.tf2.moves import Attack, EndTurn, Play, Walk
from engine.games.tf2.roles import Role
from engine.games.tf2.rules import Setup, start
from kiosk.features.cards.importing import import_cards
from kiosk.features.games.decks import designs_in_play
from tests.support.card_lists import read_card_list

RELEASED = Path(__file__).parents[1] / "inputs" / "tf2-released"
STARTER = designs_in_play(None, "tf2")
COPIES = read_card_list(RELEASED / "list.csv", CARD_SET).copies
THREE_A_SIDE = (Role.SCOUT, Role.SOLDIER, Role.PYRO)
DECKS = tuple(ready_decks(COPIES))
CARDS = {design.name: design for design, _ in reversed(COPIES)}
CODES = count()
MAPS = {
    "intelligence": "R........B RI......IB R........B R...#....B R...~....B R........B",
    "control-point": "R........B R.1.22.3.B R........B R...#....B R...~....B R........B",
    "payload": "R........B R==C.....B R........B R...#....B R...~....B R........B",
    "arena": "RR......BB RR......BB RR......BB R...#....B R...~....B R........B",
}


def map_text(mode):
    return "\n".join([f"mode: {mode}", *MAPS[mode].split()])


def setup(mode="intelligence", **terms):
    return Setup(**{"map": map_text(mode), "decks": DECKS} | terms)


class Scene:
    """`Scene(red="C3 Soldier Rocket Launcher, B1 Spy", blu=…)`, in RED's first turn."""

    def __init__(self, mode="intelligence", red=None, blu="", **terms):
        self.game = start(setup(mode, **terms))
        self.events = []
        if red is not None:
            pieces = {}
            for seat, listed in ((RED, red), (BLU, blu)):
                for label, role, *weapon in (each.split(" ", 2) for each in listed.split(", ") if each):
                    piece = CARDS[role].piece(seat)
                    for card in map(CARDS.get, weapon):
                        piece = piece._replace(weapon=card).refitted()
                    pieces[self.at(label)] = piece
            self.game = self.game._replace(pieces=pieces)

    def at(self, label):
        return self.game.board.square(ord(label[0]) - ord("A"), int(label[1:]) - 1)

    def __getitem__(self, label):
        return self.game.pieces.get(self.at(label))

    def change(self, label, **fields):
        self.game = self.game._replace(pieces=self.game.pieces | {self.at(label): self[label]._replace(**fields)})

    def side(self, seat):
        return self.game.sides[seat]

    def do(self, move):
        self.game, self.events = self.game.apply(move)
        return self

    def walk(self, by, to):
        return self.do(Walk(self.at(by), self.at(to)))

    def attack(self, by, to, die=1, melee=False):
        return self.do(Attack(self.at(by), self.at(to), melee)).roll(die)

    def roll(self, die):
        return self.do(Rolled((die,)))

    def play(self, name, by, to=None):
        return self.do(Play(CARDS.get(name, name), f"code {next(CODES)}", self.at(by), self.at(to or by)))

    def arm(self, label, card):
        self.game = self.game._replace(
            pieces=self.game.pieces | {self.at(label): self[label]._replace(weapon=card).refitted()}
        )
        return self

    def end(self, turns=1):
        for _ in range(turns):
            self.do(EndTurn())
        return self

    @property
    def outcome(self):
        return self.game.outcome and (self.game.outcome.winner, self.game.outcome.reason)


def design(kind, ability, **columns):
    usual = {"weapon": {"damage": "4 3 2"}, "teammate": {"class": "spy", "speed": 4, "health": 5, "melee": 2}}.get(
        kind, {}
    )
    return CARD_SET.designs.validate_python(
        {"name": "Idea", "kind": kind, "class": "any", "ability": ability} | usual | columns
    )


def refused(reason):
    return pytest.raises(IllegalMove, match=reason)


def printed(booth, deck="Raiders"):
    """Imports the list if need be. Returns {name: codes} for one ready deck."""
    if not any(booth.ledger.cards("tf2")):
        import_cards(booth, read_card_list(RELEASED / "list.csv", CARD_SET))
    codes = {}
    for card, _ in booth.ledger.cards("tf2"):
        if card.design.deck == deck:
            codes.setdefault(card.design.name, []).append(card.code)
    return codes
