import json
from pathlib import Path

import pytest

from kiosk.features.games.powerverse.ui.hand import HandRow
from kiosk.features.games.ui.dice_pad import FACE_WIDTH, LABEL_WIDTH
from kiosk.features.tv.picture import picture
from tests.support.kiosk import sighting
from tests.support.legibility import faint_text, unsafe_glyphs
from tests.support.powerverse import codes_by_name
from tests.support.tables import open_options

OPENING = "Pawnshop Owl", "Blue Ribbon Bess", "Ping Zero", "Reboot Ronin"


def words(driver):
    return " ".join(driver.text.split())


async def throw(driver, *faces):
    for face in faces:
        await driver.pilot.click("DicePad", offset=(LABEL_WIDTH + FACE_WIDTH * (face - 1) + 1, 0))
        await driver.pilot.pause()


async def test_a_whole_game_by_scans_with_a_restart_half_way(kiosk, booth):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("down", "down", "right", "f5")
        await driver.shows("Shuffle, and deal 5 cards to each player.")
        await driver.keys(codes["Pawnshop Owl"] + "\r")
        await driver.scan(codes["Blue Ribbon Bess"], codes["Ping Zero"], codes["Dame Drawbridge"])
        await driver.shows("Needs Tech or Speed")
        assert "Match Tech or" in driver.text
        await driver.scan(codes["Reboot Ronin"])
        await driver.shows("Player 2: roll two dice for Ping Zero")
        await driver.press("f5", "f7", "left", "f5", "left", "f5")
        await throw(driver, 2, 3)
        await driver.shows("Player 2 wins the battle easily, 13 to 7!")
        assert "+2 Attack +1" in words(driver) and "· Director +1" in words(driver)
        assert "Player 2: unlock 1" in driver.text
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("f6")
        await driver.shows("Player 2: lead any card")
        await driver.scan(codes["Ping Zero"])
        await driver.shows("already spent")
        await driver.scan(codes["Rush Hour"])
        await driver.press("f7")
        await driver.shows("Is the new card still unseen?")
        await driver.press("f6")
        await driver.shows("Took back Rush Hour")
        await driver.scan(codes["Gauntlet Down"])
        await throw(driver, 6, 6, 1, 3)
        await driver.shows("Player 1: reroll the 1 for")
        await driver.press("f2")
        await driver.shows("Player 1: draw 4.")
        await driver.press("f7")
        await driver.shows("A move stands once a die")
        await driver.press("f6")
        await driver.scan(codes["Mayor Mettle"], codes["Name in the Sky"])
        await driver.shows("PLAYER 2 WINS")
        assert "Director Seat empty" in driver.text
        await driver.press("escape")
        await driver.shows("Start the game")
        assert "Resume" not in driver.text


async def test_typed_digits_are_dice_and_a_scan_never_is(kiosk, booth):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("down", "down", "right", "f5")
        await driver.scan(*(codes[name] for name in OPENING))
        await driver.shows("Player 2: roll two dice for Ping Zero")
        await driver.keys("65\r")
        await driver.type(f"6{codes['Rush Hour']}\r")
        await driver.pilot.pause(0.5)
        assert "Dice ?" in driver.text
        await driver.type("6")
        await driver.shows("Dice 6 + ?")
        await driver.type("5\r")
        await driver.shows("Player 1: roll two dice")
        await driver.type("23")
        await driver.shows("Player 2 wins the battle easily, 13 to 7!")


async def test_the_camera_plays_a_card_and_f5_takes_one_that_was_early(kiosk, booth):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("f5")
        while "Ticker Tape is waiting" not in driver.text:
            assert len(driver.app.screen.referee.steps) < 2
            await driver.see(sighting(codes["Pawnshop Owl"], 200), sighting(codes["Ticker Tape"], 800))
        await driver.press("f5")
        await driver.shows("Player 2: lead any card")


async def test_a_newcomer_plays_the_kiosk_to_the_end_with_no_printed_cards(kiosk, monkeypatch):
    async with kiosk() as driver:
        monkeypatch.setattr("secrets.randbits", lambda _: 7)
        await open_options(driver, "PowerVerse")
        await driver.shows("no printed deck")
        await driver.press("down", "left", "f5")
        table, referee = driver.app.screen, driver.app.screen.referee
        assert driver.app.screen.query_one(HandRow).picked.design.name in driver.text
        while not referee.state.outcome:
            await driver.press("f5" if referee.can_play else "f6")
            await driver.until(lambda: not (referee.kiosk_is_due or table.presenting), "the kiosk's own moves")
        await driver.shows("Rematch")
        assert "Turn " in driver.text and "Battles won" in driver.text


async def first_battle(driver, codes):
    await open_options(driver, "PowerVerse")
    await driver.press("down", "down", "right", "f5")
    await driver.scan(*(codes[name] for name in OPENING))
    await throw(driver, 6, 5, 2, 3)


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_battle_builds_from_the_dice_through_each_bonus_to_the_result(kiosk, booth, paced, size):
    codes = codes_by_name(booth)
    async with kiosk(size=size) as driver:
        await first_battle(driver, codes)
        for headline in (
            "Player 1 rolls 2 and 3.",
            "Attack: +2 for Reboot Ronin and +1 for Ping Zero.",
            "Director: +1 for",
        ):
            await driver.shows(headline)
            assert "WINS" not in driver.text and "unlock" not in driver.text and "Lockdown 3" not in words(driver)
            assert ("· Director +1" in words(driver)) == headline.startswith("Director")
            driver.app.screen._stages.go_on_after(0)
        await driver.shows("Player 2 wins the battle easily, 13 to 7!")
        assert "WINS" in driver.text and "Lockdown 3" in words(driver)
        assert not unsafe_glyphs(driver.text) and not faint_text(driver.app)


async def test_a_key_skips_to_the_result_and_plays_nothing(kiosk, booth, paced):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await first_battle(driver, codes)
        await driver.shows("Any key skips ahead.")
        await driver.press("f2")
        await driver.shows("13 to 7!")
        assert len(driver.app.screen.referee.steps) == 6


async def test_a_count_that_has_drifted_is_corrected_and_saved(kiosk, booth):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("f5")
        await driver.scan(codes["Pawnshop Owl"], codes["Blue Ribbon Bess"])
        await driver.shows("Player 2: lead any card")
        await driver.press("f6")
        await driver.shows("F2 corrects it")
        await driver.press("f2", "left", "down", "right", "right", "down", "left", "f5")
        await driver.shows("Corrected: Player 1 has 6 in hand and 3 in Lockdown.")
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("f6")
        await driver.shows("Player 2: lead any card")
        assert "Hand 6 Hand 4" in words(driver) and "Action Deck 41" in driver.text
        await driver.press("f7")
        await driver.shows("Took back the recount")
        assert "Hand 4 Hand 4" in words(driver)


async def test_players_are_called_by_the_names_on_their_passes(kiosk, booth, passes):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.scan(*(each.code for each in passes))
        await driver.press("f5")
        await driver.scan(codes["Pawnshop Owl"], codes["Blue Ribbon Bess"])
        await driver.shows(f"{passes[1].name}: lead any card")
        assert passes[0].name[:20] in driver.text and "Player" not in driver.text


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_hinted_card_starts_picked_and_a_second_click_plays_another(kiosk, monkeypatch, paced, size):
    async with kiosk(size=size) as driver:
        monkeypatch.setattr("secrets.randbits", lambda _: 31)
        await open_options(driver, "PowerVerse")
        await driver.press("f5")
        hand, referee = driver.app.screen.query_one(HandRow), driver.app.screen.referee
        await driver.shows(f"Seat {hand.picked.design.name}.")
        assert not unsafe_glyphs(driver.text) and not faint_text(driver.app)
        assert hand.picked.design.name != "Fusebox Fox"
        row, line = [each for each in enumerate(driver.text.splitlines()) if "Fusebox Fox" in each[1]][-1]
        await driver.pilot.click(offset=(line.index("Fusebox Fox"), row))
        await driver.shows("Arena win: unlock 1.")
        assert hand.picked.design.name == "Fusebox Fox" and not referee.steps
        await driver.pilot.click(offset=(line.index("Fusebox Fox"), row))
        await driver.shows("You make Fusebox Fox Director.")


async def test_a_hint_does_not_change_with_the_cards_that_its_player_cannot_see(kiosk, monkeypatch):
    async with kiosk() as driver:
        monkeypatch.setattr("secrets.randbits", lambda _: 7)
        await open_options(driver, "PowerVerse")
        await driver.press("f5")
        table, referee = driver.app.screen, driver.app.screen.referee
        for _ in range(6):
            hint = table.hint()
            for seat, hands in referee._hands.items():
                for hidden in (hands.lockdown[seat], *([hands.hand[seat]] if seat is referee.kiosk_seat else [])):
                    count = len(hidden)
                    hidden[:], hands.deck[:count] = hands.deck[:count], hidden[:]
                hands.deck.reverse()
            assert hint.step and hint.why and table.hint() == hint
            await driver.press("f5" if referee.can_play else "f6")
            await driver.until(lambda: not (referee.kiosk_is_due or table.presenting), "the kiosk's own moves")


async def test_a_game_that_the_first_release_saved_is_shown_as_it_ended(kiosk, booth):
    saved = json.loads((Path(__file__).parents[4] / "inputs/format-1/matches/powerverse.json").read_text("utf-8"))
    last_roll = saved["moves"].pop()
    booth.drafts.put("match:powerverse", json.dumps(saved))
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("f6")
        await driver.shows("Dice ?")
        await throw(driver, *last_roll["faces"])
        await driver.shows("A Director Knockout")
        assert "the last Knockout" in driver.text


async def test_a_game_that_a_low_count_ended_goes_on_after_a_recount(kiosk, booth, passes):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.scan(*(each.code for each in passes))
        await driver.press("f5")
        await driver.scan(codes["Pawnshop Owl"], codes["Blue Ribbon Bess"], codes["Jailbreak Jubilee"])
        await driver.scan(codes["Loose Floorboard"], codes["Secret Origin"])
        for lead in ("Ping Zero", "Reboot Ronin", "Saint Solder", "Dynamo Duchess", "Forklift Fiona", "Laurel Lancer"):
            if driver.app.screen.referee.state.player == 1:
                await driver.scan(codes["Loose Floorboard 2"])
            await driver.scan(codes[lead])
            await driver.press("f6", "f6")
        await driver.scan(codes["Rush Hour"])
        await driver.shows("Rematch")
        assert [line.who for line in picture(booth).games] == [passes[1].name]
        await driver.press("f2")
        await driver.shows("Does the winner still hold cards?")
        await driver.press("escape")
        await driver.shows("Rematch")
        await driver.press("f2", "right", "f5")
        await driver.shows(f"{passes[0].name}: lead any card")
        assert f"{passes[0].name}: draw 2." in words(driver) and not picture(booth).games
        assert not any("goes out" in point.what for point in driver.app.screen.summary().turning_points)
        await driver.press("f7")
        await driver.shows("Rematch")
        assert [line.who for line in picture(booth).games] == [passes[1].name]


async def test_a_win_by_recounting_to_nothing_is_not_told_on_the_tv(kiosk, booth, passes):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.scan(*(each.code for each in passes))
        await driver.press("f5")
        await driver.scan(codes["Pawnshop Owl"], codes["Blue Ribbon Bess"])
        await driver.press("f2", "down", *["left"] * 4, "down", *["left"] * 4, "f5")
        await driver.shows(f"{passes[1].name.upper()} WINS")
        assert "not on the TV" in words(driver) and not picture(booth).games


async def test_lockdown_is_asked_for_as_soon_as_the_second_director_is_seated(kiosk, booth, paced):
    codes = codes_by_name(booth)
    async with kiosk() as driver:
        await open_options(driver, "PowerVerse")
        await driver.press("f5")
        await driver.scan(codes["Pawnshop Owl"], codes["Blue Ribbon Bess"])
        await driver.shows("Deal 4 face down to each Lockdown")
        assert "Any key skips ahead." in driver.text
