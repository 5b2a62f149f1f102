"""A game against the kiosk, for tests of what the tables share."""

from engine.games.game import Rolled
from engine.games.levels import Level
from engine.games.match import Match
from engine.games.powerverse.moves import Mode, Setup, Solo
from engine.games.powerverse.rules import PASS, RULES
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.powerverse.referee import PERSON
from kiosk.features.games.powerverse.starting import EventDeck
from kiosk.features.games.seating import line_up


def solo_game(booth, player=None, level=Level.NOVICE, seed=1, own_dice=False):
    """PowerVerse, with a hand on screen."""
    cards = EventDeck(booth)
    setup = Setup(Mode.NORMAL, cards.deck_size, Solo(seed, cards.deck, printed=False), own_dice)
    lineup = line_up(booth, RULES.game, {PERSON: player} if player else {}, [PERSON], level)
    return KeptMatch(booth, Match(RULES, setup, lineup=lineup))


def play_on(referee):
    """One move, for whoever is due."""
    if referee.kiosk_is_due:
        referee.move_kiosk()
    elif referee.dice_due:
        referee.move(Rolled((5,) * referee.dice_due.dice))
    elif card := next((card for card in referee.hand if not referee.objection(card)), None):
        referee.lay(card)
    else:
        referee.move(PASS)


async def open_options(driver, game):
    await driver.open(game)
    await driver.shows("F5 plays the kiosk")
    await driver.press("f2")
