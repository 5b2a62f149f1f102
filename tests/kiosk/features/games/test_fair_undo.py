"""Players who press undo at random never unsee a die, a card or a move of the kiosk's."""

from random import Random

import pytest

from engine.errors import BoothError
from engine.games.bots import roll
from engine.games.game import Holder, Rolled, Seat
from engine.games.match import Match
from engine.games.powerverse import rules as powerverse
from engine.games.powerverse.moves import Mode, Setup, Solo
from engine.games.tf2 import rules as tf2
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.powerverse.referee import PowerVerseReferee
from kiosk.features.games.powerverse.starting import EventDeck
from kiosk.features.games.referee import TooLate
from kiosk.features.games.tf2.picking import Picking
from kiosk.features.games.tf2.referee import Tf2Referee
from scanner.camera.presence import Presence
from tests.support.tf2 import THREE_A_SIDE, setup


def cheat(referee, choose, on_screen, chance, moves):
    """Checks every undo that is allowed, and returns how many were allowed and refused."""
    allowed = refused = thrown = 0
    seen, owed = set(on_screen()), []  # `owed` holds the moves that something has since been learnt after
    for _ in range(moves):
        if chance.random() < 0.3:
            try:
                for _ in range(chance.randint(1, 4)):
                    referee.undo()
                    allowed += 1
                    assert [step.move for step in referee.steps[: len(owed)]] == owed
            except BoothError:
                refused += 1
        if referee.state.outcome:
            break
        by_kiosk = referee.kiosk_is_due
        if by_kiosk:
            referee.move_kiosk()
        elif referee.dice_due and chance.random() < 0.5 and len(referee.steps) >= thrown:
            referee.roll_for_person()
            by_kiosk = True
        elif referee.dice_due:
            choices = [n for n, step in enumerate(referee.steps) if not isinstance(step.move, Rolled)]
            owed = max(owed, [step.move for step in referee.steps[: choices[-1] + 1]], key=len)
            referee.move(roll(referee.dice_due, chance))
            thrown = max(thrown, len(referee.steps))
        else:
            choose()
            by_kiosk = isinstance(referee.steps[-1].move, Rolled)
        if by_kiosk or not seen.issuperset(on_screen()):
            owed = [step.move for step in referee.steps]
        seen.update(on_screen())
    if not referee.outcome:
        referee.concede(Seat.FIRST)
        with pytest.raises(TooLate):
            referee.undo()
    assert referee.rematch().match.setup != referee.setup  # or its cards and dice would be known
    return allowed, refused


@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("mode", Mode)
def test_powerverse(booth, mode, own_dice):
    chance, cards = Random(1), EventDeck(booth)
    terms = Setup(mode, cards.deck_size, Solo(1, cards.deck, printed=False), own_dice)
    referee = PowerVerseReferee(KeptMatch(booth, Match(powerverse.RULES, terms)))

    def choose():
        fitting = [card for card in referee.hand if not referee.objection(card)]
        referee.lay(chance.choice(fitting)) if fitting else referee.move(powerverse.PASS)

    assert all(cheat(referee, choose, lambda: [card.code for card in referee.hand], chance, 150))


@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("opponent", [Holder.SCREEN, Holder.KIOSK])
def test_tf2(booth, opponent, own_dice):
    terms = setup("arena", holders=(Holder.SCREEN, opponent), own_dice=own_dice, squad=THREE_A_SIDE, seed=1)
    referee = Tf2Referee(KeptMatch(booth, Match(tf2.RULES, terms)))

    def choose():
        picking, moves = Picking(referee, Presence()), len(referee.steps)
        while len(referee.steps) == moves:
            picking.confirm()

    assert all(cheat(referee, choose, lambda: [held.code for held in referee.hand()], Random(1), 150))
