from dataclasses import replace
from itertools import combinations

import pytest

from engine.games.bots import seeded
from engine.games.game import IllegalMove
from engine.games.match import Match
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.designs import Maneuver, Weapon
from engine.games.tf2.hands import DealtDeck, Held
from engine.games.tf2.orders import card_orders
from engine.games.tf2.roles import Role
from engine.games.tf2.rules import RULES, start
from engine.games.tf2.variants import VARIANTS
from tests.support.tf2 import CARDS, DECKS, THREE_A_SIDE, Scene, setup

TEAMS = list(combinations(Role, 3))
LURKERS = (Role.MEDIC, Role.SNIPER, Role.SPY)


def can_be_played(card, team, deck):
    """The rules' own answer, with each of the team in turn beside a friend and an enemy, and with any weapon."""
    weapons = {each.name for each in deck.loadout if isinstance(each, Weapon)} if isinstance(card, Maneuver) else ()
    for role in team:
        friend = next(other for other in team if other is not role)
        for weapon in ["", *(name for name in weapons if role in CARDS[name].roles)]:
            scene = Scene("arena", red=f"E2 {role.label} {weapon}".strip() + f", D2 {friend.label}", blu="F2 Heavy")
            try:
                order = card_orders(scene.game, Held(card, "code"))[0]
            except IllegalMove:
                continue
            return bool(scene.do(order.at(order.targets[0])).events)
    return False


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.name)
def test_every_team_is_dealt_each_card_that_it_can_play_and_no_other(deck):
    for team in TEAMS:
        terms = setup("arena", decks=(deck, deck), teams=(team, THREE_A_SIDE))
        opening = start(terms)
        drawn_out = opening._replace(sides={RED: opening.sides[RED]._replace(deck=0)})
        dealt = [held.card for held in DealtDeck(RED, terms.deck(RED), seeded(0)).hand(drawn_out)]
        playable = {card for card in set(deck.loadout) if can_be_played(card, team, deck)}
        assert sorted(dealt, key=deck.loadout.index) == [card for card in deck.loadout if card in playable]
        assert opening.sides[RED].deck + opening.sides[RED].hand == len(dealt)
        assert {piece.role for piece in opening.pieces.values() if piece.seat is RED} == set(team)


def test_a_maneuver_whose_weapon_is_not_in_the_deck_is_left_out():
    deck = replace(DECKS[0], loadout=(CARDS["Rocket Jump"], CARDS["Sawn-Off"]))
    terms = setup("arena", decks=(deck, deck), teams=(THREE_A_SIDE, LURKERS))
    assert (terms.deck(RED).loadout, terms.deck(BLU).loadout) == ((CARDS["Sawn-Off"],), ())
    assert "needs a Rocket Launcher" in terms.why_left_out(RED, CARDS["Rocket Jump"])


def test_a_team_with_few_cards_has_as_many_turns_as_any_other():
    numbers = VARIANTS["three-a-side"].numbers
    scene = Scene("arena", teams=(LURKERS, LURKERS), numbers=numbers).end(2 * numbers.last_turn - 1)
    assert not scene.outcome and scene.end().outcome == (None, "stalemate")


def test_three_a_side_as_the_first_release_saved_it_keeps_its_whole_decks():
    saved = RULES.setup.dump_python(setup("arena", squad=THREE_A_SIDE), mode="json")
    del saved["teams"], saved["numbers"]["last_turn"]
    match = Match(RULES, RULES.setup.validate_python(saved))
    assert match.setup.deck(BLU) == DECKS[1] and match.state.sides[BLU].deck == 24 and len(match.state.pieces) == 6
