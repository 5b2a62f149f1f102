"""The table on screen, opened straight on a match."""

from dataclasses import replace

import pytest

from engine.cards import Team
from engine.games.game import Holder
from engine.games.match import Lineup, Match, Player
from engine.games.tf2.board import RED
from engine.games.tf2.map_text import built_in_maps, write_map
from engine.games.tf2.moves import Attach, EndTurn, Walk
from engine.games.tf2.roles import Role
from engine.games.tf2.rules import RULES
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.tf2.ui.board_view import BoardView
from kiosk.features.games.tf2.ui.panels import CARD_WIDTH, EDGE, HandView
from kiosk.features.games.tf2.ui.table import Tf2Screen
from tests.support.tf2 import DECKS, THREE_A_SIDE, design, setup

SOLO = {"holders": (Holder.SCREEN, Holder.KIOSK), "seed": 3, "teams": (THREE_A_SIDE, THREE_A_SIDE)}


async def sit(driver, lineup=None, **terms):
    match = Match(RULES, setup("arena", **SOLO | terms), lineup=lineup or Lineup())
    await driver.app.push_screen(table := Tf2Screen(KeptMatch(driver.app.session.booth, match)))
    await driver.pilot.pause()
    return table


async def click(driver, square):
    view = driver.app.screen.query_one(BoardView)
    await driver.pilot.click(view, view.offset_of(square))
    await driver.pilot.pause()


@pytest.mark.parametrize(("size", "lines"), [((80, 24), 2), ((160, 45), 4)])
async def test_every_map_gets_tokens_on_a_small_screen_and_pictures_on_a_large(kiosk, size, lines):
    async with kiosk(size=size) as driver:
        for board in {(board.width, board.height): board for board in built_in_maps()}.values():
            view = (await sit(driver, map=write_map(board))).query_one(BoardView)
            assert view.offset_of(board.square(0, 1))[1] - view.offset_of(0)[1] == lines
            assert "F8 Concede" in driver.text and "F6 End turn" in driver.text
            await driver.press("escape")


async def test_the_first_click_on_a_green_square_moves(kiosk):
    async with kiosk() as driver:
        table = await sit(driver, holders=(Holder.PRINTED, Holder.PRINTED))
        [order] = table.picking.in_view()
        await click(driver, order.targets[-1])
        assert [step.move for step in table.referee.steps] == [Walk(order.by, order.targets[-1])]


async def test_ending_a_turn_with_nobody_moved_asks_first(kiosk):
    async with kiosk() as driver:
        table = await sit(driver, holders=(Holder.PRINTED, Holder.PRINTED))
        await driver.press("f6")
        await driver.shows("with nobody moved?")
        await driver.press("f5", "up", "f5")
        await driver.shows("with nobody moved?")
        assert not table.referee.steps
        await driver.press("f6")
        await driver.shows("Shuffle, and draw until you hold 4 loadout cards.")
        await driver.press("f5", "f5", "f5", "f6")
        assert [step.move.kind for step in table.referee.steps] == ["end", "walk", "end"]


async def test_the_second_player_is_told_their_whole_first_draw_on_a_small_screen_and_after_a_resume(kiosk):
    async with kiosk() as driver:
        table = await sit(driver, holders=(Holder.PRINTED, Holder.PRINTED))
        await driver.press("f6", "f5")
        await driver.shows("your team.")
        await driver.press("escape")
        await driver.app.push_screen(Tf2Screen(table.referee._kept))
        await driver.shows("your team.")


async def test_an_enemy_s_reach_is_shown_by_a_click_or_a_key_and_hidden_again(kiosk):
    async with kiosk() as driver:
        table = await sit(driver)
        await click(driver, table.referee.state.find(RED.other, Role.SCOUT))
        assert "BLU Scout could hit" in driver.text and driver.text.count("×") > 20
        await driver.press("escape")
        assert driver.app.screen is table and driver.text.count("×") == 1  # the key's
        seen = set()
        for _ in THREE_A_SIDE:
            await driver.press("f4")
            seen |= {role for role in Role if f"BLU {role.label} could hit" in driver.text}
        assert seen == set(THREE_A_SIDE) and not table.referee.steps


async def test_the_kiosk_s_turn_is_played_out_and_stays_in_the_log(kiosk, paced):
    async with kiosk(size=(160, 45)) as driver:
        table = await sit(driver, Lineup({RED: Player("code", Team.HEROES, "[b]Plover")}))
        table.picking.play(EndTurn())
        table.moved()
        await driver.shows("The kiosk's turn.")
        logged = []
        while not table.referee.person_is_due or table.presenting:
            logged.append(driver.text.count(" moves to "))
            await driver.press("down")
        await driver.shows("[b]Plover's turn.")
        walks = sum(isinstance(step.move, Walk) for step in table.referee.steps)
        assert walks and set(logged) == set(range(walks + 1)) and driver.text.count(" moves to ") == walks
        await driver.press("f3")
        await driver.shows(" moves from ")


async def test_a_card_of_the_hand_is_played_by_a_click_and_the_hint_leads_there(kiosk):
    async with kiosk(size=(160, 45)) as driver:
        table = await sit(driver, Lineup(hints=True))
        advice = table.picking.advice
        assert isinstance(advice.move, Attach) and f"the {advice.move.card.name}." in driver.text
        await driver.pilot.click(HandView, (EDGE + CARD_WIDTH // 2, 3))
        await driver.shows("RED Pyro takes the Flamethrower.")
        await driver.press("f7", "f5", "f5")
        assert [step.move for step in table.referee.steps] == [advice.move]
        await driver.press("delete")
        assert "Hint " not in driver.text and "can go" in driver.text


def holding(card):
    return replace(DECKS[0], loadout=(card,) * 5)


async def test_a_players_card_asks_who_plays_it_shows_its_text_and_waits_for_corrections(kiosk):
    card = design("maneuver", "players: Best whistle takes 1 from the other.")
    async with kiosk() as driver:
        table = await sit(driver, decks=(holding(card), DECKS[1]))
        await driver.press("up", "up", "f5")
        await driver.shows("Soldier plays it")
        await driver.press("f5")
        await driver.shows("For the players")
        assert all(
            words in driver.text for words in ("Best whistle takes 1 from the other.", "Carry on", "Take 1 Health")
        )
        await driver.press("f6")
        await driver.shows("Do what the card says first")
        await driver.press("down", "f5")
        enemy = table.referee.state.find(RED.other, Role.SCOUT)
        await click(driver, enemy)
        await driver.shows("Carry on")
        await driver.press("f5")
        await driver.until(lambda: not table.referee.state.rulings, "the match to go on")
        assert table.referee.state.pieces[enemy].health == 4


async def test_a_players_card_in_the_kiosks_turn_waits_for_the_person(kiosk):
    card = design("weapon", "when played: players: Take a bow.")
    async with kiosk() as driver:
        table = await sit(driver, decks=(holding(card), DECKS[1]), holders=(Holder.KIOSK, Holder.SCREEN))
        await driver.shows("Carry on")
        assert "Take a bow." in driver.text and table.referee.state.turn.seat is RED
        await driver.press("f5")
        await driver.until(lambda: table.referee.state.turn.seat is not RED, "the kiosk to finish its turn")
