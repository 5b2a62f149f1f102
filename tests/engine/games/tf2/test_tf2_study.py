import pytest

from engine.errors import BoothError
from engine.games.bots import Results, seeded
from engine.games.levels import Level
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.designs import Maneuver
from engine.games.tf2.moves import Play
from engine.games.tf2.study import SIMULATION, Tf2Study
from harness.tf2 import conserves_cards, replays
from tests.support.tf2 import STARTER, design


def played(mode, players, games):
    study, results = Tf2Study(STARTER, mode, players), Results()
    return [results.play(study, seeded(mode, number)) for number in range(games)], results


@pytest.mark.parametrize("mode", SIMULATION.modes)
@pytest.mark.parametrize("player", [Level.NOVICE, Level.RANDOM])
def test_whole_matches_end_conserve_their_cards_and_replay(mode, player):
    matches, results = played(mode, (player, player), 4)
    assert set(results.endings) <= set(SIMULATION.endings)
    for match in matches:
        assert all(conserves_cards(match.setup, step.state) for step in match.steps) and replays(match)


def test_the_audit_notices_a_missing_card():
    [match], _ = played("arena", (Level.NOVICE, Level.NOVICE), 1)
    game = match.opening
    assert not conserves_cards(match.setup, game._replace(sides=game.sides | {BLU: game.sides[BLU]._replace(hand=2)}))
    assert not conserves_cards(match.setup, game._replace(pieces=dict(list(game.pieces.items())[1:])))


@pytest.mark.parametrize("mode", ["arena", "intelligence", "control-point", "payload"])
def test_the_bot_beats_random_play_nine_times_in_ten(mode):
    assert (
        played(mode, (Level.NOVICE, Level.RANDOM), 10)[1].wins[RED]
        + played(mode, (Level.RANDOM, Level.NOVICE), 10)[1].wins[BLU]
        >= 18
    )


def test_the_bot_uses_every_maneuver():
    matches, _ = played("payload", (Level.NOVICE, Level.NOVICE), 30)
    assert {move.card.name for match in matches for move in match.moves if isinstance(move, Play)} == {
        card.name for card, _ in STARTER if isinstance(card, Maneuver)
    }


def test_the_same_seed_plays_the_same_match():
    assert (
        played("payload", (Level.NOVICE, Level.NOVICE), 1)[0][0].save()
        == played("payload", (Level.NOVICE, Level.NOVICE), 1)[0][0].save()
    )


def test_cards_that_make_no_deck_are_refused_with_the_reason():
    with pytest.raises(BoothError, match="lacks these teammates: Spy"):
        Tf2Study([(design, copies) for design, copies in STARTER if design.name != "Spy"], "arena")


def test_spare_cards_are_tried_in_the_ready_decks():
    ideas = [design("maneuver", "boost 2", name="Pep Talk"), design("teammate", "armor 1", name="Plated Spy")]
    study, results = Tf2Study([*STARTER, *((idea, 1) for idea in ideas)], "arena"), Results()
    for number in range(6):
        match = results.play(study, seeded("spares", number))
        assert conserves_cards(match.setup, match.state) and not match.setup.decks[0].faults()
    assert {card.name for card in study.tally.results() if card.played} > {"Pep Talk", "Plated Spy"}
