"""Random lists and matches that each release made, with its own account of every move. Never regenerate them."""

import json
from pathlib import Path

import pytest

from engine.games.match import Match
from engine.games.powerverse.cards import CARD_SET
from engine.games.powerverse.rules import RULES
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.powerverse.referee import PowerVerseReferee

FOLDER = Path(__file__).parents[4] / "inputs" / "powerverse-releases"


@pytest.fixture(params=["0.1.0", "0.2.0"])
def games(request):
    return json.loads((FOLDER / f"{request.param}.json").read_text(encoding="utf-8"))


def summary(state):
    counts = [number for side in state.sides for number in (side.hand, side.lockdown, side.knockouts)]
    return " ".join(map(str, [state.phase.name, int(state.player), *counts, *(pile.deck for pile in state.piles)]))


def test_a_released_row_is_stored_and_worded_as_it_was(games):
    for game in games:
        for row, stored, texts in zip(game["rows"], game["stored"], game["texts"], strict=True):
            design = CARD_SET.designs.validate_python(row)
            assert list(design.model_dump(mode="json").items()) == list(stored.items())
            assert design == CARD_SET.designs.validate_python(stored)
            assert [design.ability_text, design.director_text] == texts


def test_a_released_match_replays_move_for_move_and_deals_the_same_hand(games, empty_booth):
    for game in games:
        match = Match.resume(RULES, json.dumps(game["save"]))
        assert [summary(step.state) for step in match.steps] == game["trace"]
        assert [match.state.outcome.winner, match.state.outcome.reason] == game["outcome"]
        assert [card.design.name for card in PowerVerseReferee(KeptMatch(empty_booth, match)).hand] == game["hand"]
        assert Match.resume(RULES, match.save()).state == match.state
