"""Matches that 0.1.0 and 0.2.0 played and saved, some with other classes, numbers and features on their cards."""

import gzip
import json
import zlib

import pytest

from engine.games.match import Match
from engine.games.tf2.rules import RULES
from tests.support.tf2 import RELEASED

MATCHES = [json.loads(line) for line in gzip.decompress((RELEASED / "matches.jsonl.gz").read_bytes()).splitlines()]


def digest(game):
    """The same facts that were taken from the release after each move."""
    pieces = [
        (at, int(p.seat), str(p.role), p.health, p.speed, list(p.caps), p.weapon.name if p.weapon else "",
         p.burning, int(p.charged), int(p.cloaked), p.carrying)
        for at, p in sorted(game.pieces.items())
    ]  # fmt: skip
    sides = [
        (s.deck, s.hand, list(map(str, s.queue)), list(map(str, s.waiting)), s.lost, s.captures, s.intel)
        for _, s in sorted(game.sides.items())
    ]
    turn = [int(game.turn.seat), game.turn.number, type(game.prompt()).__name__]
    outcome = game.outcome and [game.outcome.winner, game.outcome.reason]
    facts = [pieces, sides, game.moved, game.attacked, game.holders, game.cart, *turn, outcome]
    return zlib.crc32(json.dumps(facts).encode())


@pytest.mark.parametrize("saved", MATCHES, ids=lambda saved: saved["release"])
def test_a_released_match_replays_move_for_move_and_its_cards_are_stored_as_they_were(saved):
    match = Match.resume(RULES, saved["save"])
    assert [digest(step.state) for step in match.steps] == saved["digests"]
    then, now = (json.loads(save)["setup"]["decks"] for save in (saved["save"], match.save()))
    assert json.dumps(now) == json.dumps(then)
