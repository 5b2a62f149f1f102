from dataclasses import replace

import pytest

from engine.errors import BoothError, NewerFormat
from engine.games.game import Holder, Rolled
from engine.games.match import Match
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.decks import ready_decks
from engine.games.tf2.moves import EndTurn
from engine.games.tf2.orders import piece_orders
from engine.games.tf2.rules import RULES
from kiosk.core.corrections import void
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.referee import TooLate
from kiosk.features.games.tf2.decks import DRAFT, DeckBuilder, decks_on_offer
from kiosk.features.games.tf2.picking import Awaited, Picking
from kiosk.features.games.tf2.referee import Tf2Referee
from kiosk.features.games.tf2.ui import words
from scanner.camera.presence import Presence
from tests.support.kiosk import look
from tests.support.tf2 import CARDS, DECKS, STARTER, THREE_A_SIDE, printed, setup

SOLO = {"holders": (Holder.SCREEN, Holder.KIOSK), "seed": 5}


class Table:
    def __init__(self, booth, mode="arena", **terms):
        self.presence, self.clock = Presence(), 0
        self.referee = Tf2Referee(KeptMatch(booth, Match(RULES, setup(mode, **terms))))
        self.picking = Picking(self.referee, self.presence)

    def watch(self, *codes, frames=50):
        """Five seconds of camera. Returns the refusals."""
        refusals = []
        for _ in range(frames):
            self.clock += 0.1
            try:
                self.picking.see(self.presence.observe(look(self.clock, *codes)))
            except BoothError as error:
                refusals.append(str(error))
        return refusals

    def let_the_kiosk_play(self):
        while self.referee.kiosk_is_due:
            self.referee.move_kiosk()
            self.picking.follow()


@pytest.fixture
def red(booth):
    return printed(booth)


def test_a_scan_spawns_attaches_and_picks(booth, red):
    table = Table(booth, "payload")
    table.picking.scan(red["Scout"][0])
    table.picking.confirm()
    table.picking.scan(red["Sawn-Off"][0])
    table.picking.scan(red["Scout"][0])
    assert [entry.name for entry in table.picking.entries] == ["Move"]
    assert table.referee.state.pieces[table.picking.piece].weapon.name == "Sawn-Off"
    table.picking.scan(red["Double Jump"][0])
    table.picking.confirm()
    assert [move.kind for move in (step.move for step in table.referee.steps)] == ["spawn", "attach", "play"]


def test_the_hint_moves_on_once_the_card_that_it_asked_for_is_scanned(booth, red):
    picking = Table(booth, "payload").picking
    picking.referee.switch_hints()
    picking.advise()
    assert words.hint(picking).step == "Scan a teammate card from your hand."
    picking.scan(red["Scout"][0])
    assert words.hint(picking).step == "Pick a green square in your base."


def test_a_wrong_card_is_refused_with_its_reason_and_changes_nothing(booth, red, cards):
    table = Table(booth, squad=THREE_A_SIDE)
    void(booth, [red["Flamethrower"][0]])
    for code, reason in {
        red["Flamethrower"][0]: "is void",
        cards[0].code: "Heroes vs Villains card",
        "HELLO": "not a card of this event",
        printed(booth, "Wardens")["Scout"][0]: "from BLU's deck.* If the decks are set wrongly, Esc",
        red["Long Rifle"][0]: "needs your Sniper",
        red["Rocket Jump"][0]: "requires: Soldier with Rocket Launcher",
        red["Spy"][0]: "Nobody spawns in Arena",
    }.items():
        with pytest.raises(BoothError, match=reason):
            table.picking.scan(code)
    assert not table.referee.steps and table.picking.awaited is Awaited.PIECE


def test_no_more_copies_are_played_than_the_deck_holds(booth, red):
    lean = replace(DECKS[0], loadout=DECKS[0].loadout[1:])
    table = Table(booth, decks=(lean, DECKS[1]))
    table.picking.scan(red["Sawn-Off"][0])
    with pytest.raises(BoothError, match="played every Sawn-Off"):
        table.picking.scan(red["Sawn-Off"][1])


def test_a_card_that_lies_in_view_is_played_once_and_not_again_after_an_undo(booth, red):
    table, code = Table(booth), red["Sawn-Off"][0]
    assert table.watch(code) + table.watch() + table.watch(code) == [] and len(table.referee.steps) == 1
    table.watch()
    table.picking.undo()
    assert table.watch(code) == [] and not table.referee.steps
    assert table.watch() + table.watch(code) == [] and len(table.referee.steps) == 1


def test_a_refused_card_in_view_is_refused_once_and_not_played_later_by_itself(booth, red):
    table, code = Table(booth), printed(booth, "Wardens")["Pocket Pistol"][0]
    assert len(table.watch(code)) == 1
    table.picking.play(EndTurn())
    assert table.watch(code) == [] and len(table.referee.steps) == 1


def test_a_hand_that_strays_into_view_plays_nothing(booth, red):
    table = Table(booth)
    [refusal] = table.watch(red["Sawn-Off"][0], red["Cloak"][0])
    assert "2 cards came into view" in refusal and not table.referee.steps


def test_arrows_reach_every_target(booth):
    picking = Table(booth, squad=THREE_A_SIDE).picking
    picking.confirm()
    picking.confirm()
    seen = {picking.step(1, 0) or picking.cursor for _ in picking.order.targets}
    assert seen == set(picking.order.targets) and len(seen) > 5
    assert picking.back() and picking.awaited is Awaited.ACTION and picking.back() and not picking.back()


def test_the_end_of_a_turn_can_be_undone_until_the_kiosk_moves(booth):
    table = Table(booth, "intelligence", **SOLO)
    before, hand = table.referee.state, table.referee.hand()
    table.picking.play(EndTurn())
    with pytest.raises(BoothError, match="kiosk's turn"):
        table.picking.play(EndTurn())
    assert table.referee.hand() == []
    table.picking.undo()
    assert (table.referee.state, table.referee.hand()) == (before, hand)
    table.picking.play(EndTurn())
    table.let_the_kiosk_play()
    with pytest.raises(TooLate):
        table.picking.undo()


def attack(table):
    """Waits until the kiosk comes within reach."""
    picking = table.picking
    while not (shots := [o for at in picking.entries if isinstance(at, int) for o in _attacks(table, at)]):
        picking.play(EndTurn())
        table.let_the_kiosk_play()
    picking.play(shots[0].at(shots[0].targets[0]))


def test_an_attack_stands_once_the_kiosk_has_rolled_for_it(booth):
    attack(table := Table(booth, squad=THREE_A_SIDE, **SOLO))
    with pytest.raises(TooLate):
        table.picking.undo()


def test_an_attack_stands_once_a_die_was_entered_though_the_die_can_be_corrected(booth):
    attack(table := Table(booth, squad=THREE_A_SIDE, own_dice=True, **SOLO))
    table.picking.play(table.picking.undo().move)
    table.picking.play(Rolled((1,)))
    assert table.picking.undo().move == Rolled((1,))
    with pytest.raises(TooLate):
        table.picking.undo()


@pytest.mark.parametrize(
    ("mode", "holder"), [("arena", Holder.PRINTED), ("arena", Holder.SCREEN), ("payload", Holder.SCREEN)]
)
def test_a_click_on_a_green_square_does_what_it_is_lit_for(booth, mode, holder):
    picking, clicks = Table(booth, mode, holders=(holder, holder), squad=THREE_A_SIDE).picking, 0
    for index in range(len(picking.entries)):
        picking.index = index
        lit = [(order, at) for order in picking.in_view() for at in order.targets]
        for order, square in [(order, at) for order, at in lit if at not in picking.referee.state.pieces]:
            picking.index = index
            picking.point(square)
            assert [step.move for step in picking.referee.steps] == [order.at(square)]
            picking.undo()
            clicks += 1
    assert clicks > 3


def _attacks(table, square):
    return [order for order in piece_orders(table.referee.state, square) if order.caps]


def test_a_match_resumes_at_any_move_of_the_kiosks_and_plays_on(booth):
    referee = Table(booth, "payload", **SOLO).referee
    while referee.state.turn.number < 6 and not referee.state.outcome:
        referee.move_kiosk() if referee.kiosk_is_due else referee.move(EndTurn())
        if not referee.state.outcome:
            resumed = Tf2Referee(KeptMatch.resume(booth, RULES))
            assert (resumed.state, resumed.hand()) == (referee.state, referee.hand())
            referee = resumed
    assert referee.state.cart > 0


def test_a_dealt_hand_is_as_large_as_the_position_says(booth):
    table = Table(booth, "control-point", holders=(Holder.SCREEN, Holder.SCREEN), own_dice=False)
    for _ in range(300):
        if not table.referee.state.outcome:
            side = table.referee.state.sides[table.referee.state.turn.seat]
            assert len(table.referee.hand()) == side.hand + len(side.waiting)
            table.picking.confirm()
    assert all(table.referee.state.sides[seat].lost for seat in (RED, BLU))


# Building a deck


def test_a_built_deck_is_told_its_faults_survives_a_crash_and_is_offered(booth, red):
    builder = DeckBuilder(booth)
    for name in ("Scout", "Rocket Jump"):
        builder.add(red[name][0])
    for code, reason in ((red["Scout"][0], "already in"), (printed(booth, "Wardens")["Scout"][0], "already has its")):
        with pytest.raises(BoothError, match=reason):
            builder.add(code)
    with pytest.raises(BoothError, match="lacks these teammates: Soldier, Pyro"):
        builder.keep()
    assert "needs a Rocket Launcher" in builder.deck.advice()[0]
    builder = DeckBuilder(booth)
    for teammate in DECKS[0].teammates[1:]:
        builder.add(red[teammate.name][0])
    deck = builder.keep()
    assert deck.loadout == (CARDS["Rocket Jump"],) and DeckBuilder(booth).cards == []
    assert decks_on_offer(booth).printed == [*DECKS, deck]
    void(booth, [red["Spy"][0]])
    offer = decks_on_offer(booth)
    assert offer.printed == [DECKS[1]] and "lacks these teammates: Spy" in offer.notes[0]


def test_a_forty_first_loadout_card_is_refused(booth, red):
    builder = DeckBuilder(booth)
    loadout = [card.code for card, _ in booth.ledger.cards("tf2") if card.design.kind != "teammate"]
    for code in loadout[:40]:
        builder.add(code)
    with pytest.raises(BoothError, match="full at 40"):
        builder.add(loadout[40])


def test_an_event_with_no_tf2_cards_offers_the_starter_decks_unprinted(booth):
    offer = decks_on_offer(booth)
    assert (offer.printed, offer.unprinted) == ([], ready_decks(STARTER))


def test_built_decks_from_a_newer_release_are_refused(booth):
    booth.drafts.put(DRAFT, '{"format": 2}')
    with pytest.raises(NewerFormat):
        DeckBuilder(booth)


def test_a_printed_card_that_is_not_for_the_team_is_put_aside_for_another(booth, red):
    table = Table(booth, teams=(THREE_A_SIDE, THREE_A_SIDE))
    with pytest.raises(BoothError, match=r"RED's team: Scout, Soldier, Pyro\. Put it aside and draw another\."):
        table.picking.scan(red["Long Rifle"][0])
    with pytest.raises(BoothError, match=r"Spy is not for RED's team.* Put it aside\."):
        table.picking.scan(red["Spy"][0])
    assert not table.referee.steps and table.referee.state.sides[RED][:2] == (10, 4)
