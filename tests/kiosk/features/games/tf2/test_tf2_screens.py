from random import Random

import pytest

from engine.errors import BoothError
from engine.games.game import Holder, Rolled
from engine.games.match import Lineup, Match
from engine.games.tf2.board import RED
from engine.games.tf2.map_text import HIGHEST, WIDEST
from engine.games.tf2.rules import RULES
from harness.tf2 import conserves_cards
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.tf2.picking import Awaited, Picking
from kiosk.features.games.tf2.referee import Tf2Referee
from kiosk.features.games.tf2.ui import view, words
from kiosk.features.games.tf2.ui.board_view import BoardView
from kiosk.features.games.tf2.ui.painting import CELLS, paint
from scanner.camera.presence import Presence
from tests.support.tables import open_options
from tests.support.tf2 import DECKS, Scene, map_text, printed, setup


@pytest.fixture(autouse=True)
def steady(monkeypatch):
    monkeypatch.setattr("kiosk.features.games.tf2.ui.setup.randbits", lambda bits: 1)


async def set_up(driver, *keys):
    await open_options(driver, "TF2")
    await driver.shows("Three-a-side Arena")
    await driver.press(*keys)


async def click(driver, square):
    board = driver.app.screen.query_one(BoardView)
    await driver.pilot.click(board, board.offset_of(square))
    await driver.pilot.pause()


async def test_a_newcomer_with_no_cards_plays_a_whole_match_against_the_kiosk(kiosk):
    async with kiosk() as driver:
        await set_up(driver, "down", "down", "right", "f5")
        await driver.shows("Pick from the list")
        table = driver.app.screen
        picking = table.picking
        while picking.awaited is not Awaited.OVER:
            await driver.until(lambda: picking.awaited is not Awaited.KIOSK and not table.presenting)
            if picking.awaited is not Awaited.OVER:
                table.action_confirm()  # whatever the hint offers
        assert {step.move.kind for step in picking.referee.steps} >= {"attach", "walk", "attack", "rolled", "end"}
        await driver.shows("Rematch")
        assert " is the last side standing." in driver.text and " fells " in driver.text
        await driver.press("escape")
        await driver.shows("Start the match")


async def test_two_players_scan_click_roll_undo_and_resume(kiosk, booth):
    red = printed(booth)
    (booth.folder / "tf2-maps").mkdir()
    (booth.folder / "tf2-maps" / "[b]Yard.txt").write_text(map_text("arena"))
    (booth.folder / "tf2-maps" / "bad.txt").write_text("mode: arena\nRB")
    at = Scene("arena").at
    async with kiosk() as driver:
        await set_up(driver, "down", "left", "up", "up", "right")
        assert "[b]Yard" in driver.text and "bad.txt is left out. Line 2: the map is too small" in driver.text
        await driver.press("f5")
        await driver.shows("Scan a weapon if you hold one")
        await driver.keys(red["Sawn-Off"][0] + "\r")
        await driver.shows("RED Scout takes the Sawn-Off.")
        await driver.scan(red["Scout"][0])
        await driver.shows("Pick the Scout's action")
        await click(driver, at("H6"))
        await driver.shows("no way there in 5 steps")
        await click(driver, at("G1"))
        await driver.shows("Attack, up to 4")
        await click(driver, at("I1"))
        await driver.shows("Up to 4")
        await driver.press("left", "left", "f5")
        await driver.shows("for 4.")
        await driver.press("f7")
        await driver.shows("Up to 4")
    (booth.folder / "tf2-maps" / "[b]Yard.txt").unlink()
    async with kiosk() as driver:
        await set_up(driver, "f5")
        await driver.shows("Start a new match?")
        await driver.press("escape")
        await driver.shows("Resume the last match")
        await driver.press("f6")
        await driver.shows("Up to 4")
        await driver.press("f2")
        await driver.shows("already thrown")
        await driver.press("f5")
        await driver.shows("RED Scout hits BLU")
        await driver.press("f6")
        await driver.shows("BLU's turn")
        await driver.pilot.click("Entries", (2, 0))
        await driver.shows("'s action, or click")


async def test_a_deck_is_built_by_scanning_and_then_played(kiosk, booth):
    red = printed(booth)
    async with kiosk() as driver:
        await set_up(driver, "f4")
        await driver.scan(*(red[card.name][0] for card in DECKS[0].teammates[1:]), red["Double Jump"][0])
        await driver.press("f5")
        await driver.shows("It lacks these teammates: Scout.")
        await driver.see(red["Scout"][0])
        await driver.shows("It can be played")
        await driver.press("f5")
        await driver.shows("1 loadout card")
        await driver.press("f5")
        await driver.shows("RED  deck 0 hand 1")


async def test_the_largest_map_fits_the_smallest_terminal(kiosk, booth):
    (booth.folder / "tf2-maps").mkdir()
    (booth.folder / "tf2-maps" / "big.txt").write_text("mode: arena\n" + f"R{'.' * (WIDEST - 2)}B\n" * HIGHEST)
    async with kiosk() as driver:
        await set_up(driver, "down", "left", "f5")
        await driver.shows("●Py7")
        assert any(line.lstrip().startswith(str(HIGHEST)) and "∆" in line for line in driver.text.splitlines())


def fumble(booth, mode, holders, seed, presses):
    """Keys, clicks and scans at random. Returns how many were refused."""
    chance, codes = Random(seed), [card.code for card, _ in booth.ledger.cards("tf2")]
    terms = setup(mode, holders=holders, own_dice=bool(seed % 2), seed=seed)
    referee = Tf2Referee(KeptMatch(booth, Match(RULES, terms, lineup=Lineup(hints=seed > 2))))
    picking, refusals = Picking(referee, Presence()), 0
    payloads = {
        picking.confirm: 8,
        picking.back: 2,
        picking.watch_next: 1,
        picking.undo: 1,
        lambda: (referee.move_kiosk(), picking.follow()): 8,
        lambda: picking.step(*chance.choice([(0, 1), (0, -1), (1, 0), (-1, 0)])): 3,
        lambda: picking.point(
            chance.choice([*referee.state.pieces, chance.choice(list(referee.state.board.signs))])
        ): 3,
        lambda: picking.scan(chance.choice(codes)): 6,
        lambda: picking.play(Rolled((chance.randint(1, 6),))): 3,
    }
    for payload in chance.choices(list(payloads), list(payloads.values()), k=presses):
        before = referee.state
        try:
            payload()
        except BoothError:
            refusals += 1
            assert referee.state is before
        assert words.next_step(picking) and conserves_cards(terms, referee.state)
        assert all(words.listed(picking, entry).plain for entry in picking.entries)
        assert not picking.advice or words.hint(picking).step
        assert words.scoreboard(referee.state, {RED: "Stargazer Orbit Plover"}, 80)[0].cell_length == 80
        assert not (face := view.face(picking)) or {line.cell_length for line in face(25)} == {25}
        assert view.hand(picking, referee.state)[0] is not referee.kiosk_seat
        strips = paint(referee.state, view.lights(picking), chance.choice(CELLS))
        assert len({strip.cell_length for strip in strips}) == 1
    return refusals


@pytest.mark.parametrize(
    ("mode", "holders", "seed"),
    [
        ("arena", (Holder.PRINTED, Holder.PRINTED), 1),
        ("intelligence", (Holder.SCREEN, Holder.SCREEN), 2),
        ("control-point", (Holder.KIOSK, Holder.PRINTED), 3),
        ("payload", (Holder.SCREEN, Holder.KIOSK), 4),
    ],
)
def test_no_fumbling_breaks_the_table_and_a_refusal_changes_nothing(booth, mode, holders, seed):
    printed(booth)
    assert 0 < fumble(booth, mode, holders, seed, 400) < 400


async def test_a_short_screen_gives_the_camera_s_map_no_room(kiosk, booth):
    printed(booth)
    async with kiosk() as driver:
        await set_up(driver, "f5")
        await driver.shows("Scan a weapon")
        await driver.see()
        assert not driver.app.screen.query_one("TableMap").outer_size.height
