import asyncio
import time

import pytest
from textual import events
from textual.widgets import Input

from engine import codes
from engine.cards import Team
from engine.tally.standing import Score
from kiosk.core.notices import Tone
from kiosk.core.sound import TUNES, Speaker, samples
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.features.players.mode import leave_to_players
from scanner.reader.pace import PACE
from tests.support.kiosk import running
from tests.support.lead import give_pin
from tests.support.own_codes import import_own_codes
from tests.support.shell import keystroke_cases, reader_cases
from tests.support.terminal import SerialPort


def on_stack(driver):
    return [verdict.code for verdict in driver.desk.stack.cards.values()]


async def test_every_kind_of_reader_output_works_from_a_wedge(kiosk, cards):
    async with kiosk() as driver:
        for name, chunks, expected in reader_cases(cards[0].code, cards[1].code):
            await driver.keys("".join(chunks))
            assert on_stack(driver) == [code for code, verdict in expected if verdict == "counted"], name
            driver.desk.cancel()


async def test_every_case_of_keystrokes_gives_its_cards(kiosk, cards):
    async with kiosk() as driver:
        for name, keys, expected in keystroke_cases(cards[0].code, cards[1].code):
            await driver.timed(keys)
            assert (on_stack(driver), driver.app.code_line) == (expected, ""), name
            driver.desk.cancel()


async def test_a_serial_readers_stalls_and_junk_and_a_command_card_in_russian(kiosk, booth, cards, tmp_path):
    villains = command_code(booth.log.event_id, Command.VILLAINS)
    with SerialPort(tmp_path / "port") as port:
        async with kiosk(serial=str(port.path)) as driver:
            await driver.shows("Reader: ready")
            port.send(f"*{cards[0].code[:7]}")
            await driver.shows("NOT READ: the reader")
            port.send(f"{cards[0].code[7:]}{cards[1].code}#\r")
            await driver.until(lambda: on_stack(driver) == [cards[0].code, cards[1].code])
            await driver.type(villains.translate(str.maketrans(codes.LETTERS, "ИСВАПРОЛДТЗКЫЕМЧ")))
            assert driver.desk.stack.team is Team.VILLAINS


async def test_what_cannot_be_recovered_blames_the_keyboard_and_ends_the_order_to_punch(kiosk, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        await driver.shows("PUNCH")
        await driver.keys("そこしはきくまのりみせすとかひさ\r")
        await driver.shows("the keyboard is in another language")
        assert "PUNCH" not in driver.text and not on_stack(driver)


async def test_an_own_code_in_doubt_is_asked_about_and_f5_alone_picks_no_card(kiosk, booth, tmp_path):
    import_own_codes(booth, tmp_path, "YETI7", "ZETI7")
    async with kiosk() as driver:
        for keys, stack in ((["f5"], []), (["down", "f5"], ["YETI7"])):
            await driver.keys("ZETI7\r")
            await driver.shows("Which card was that?")
            await driver.press(*keys)
            await driver.until(lambda: len(driver.app.screen_stack) == 2)
            await driver.pilot.pause()
            assert on_stack(driver) == stack


async def test_one_answer_shows_the_layout_and_a_foreign_code_is_never_taken_for_ours(kiosk, booth, tmp_path):
    import_own_codes(booth, tmp_path, "Z1042", "Z1043")
    async with kiosk() as driver:
        for text, keys in (("Y1042", ["f5"]), ("Z1042", ["down", "f5"]), ("Z1043", []), ("Y1042", ["f5"])):
            await driver.keys(text + "\r")
            assert ("Which card was that?" in driver.text) == bool(keys)
            await driver.press(*keys)
            await driver.until(lambda: len(driver.app.screen_stack) == 2)
            await driver.pilot.pause()
        assert on_stack(driver) == ["Z1042", "Z1043"]


async def test_players_are_not_shown_the_code_of_a_card_that_their_scan_may_be(kiosk, booth, tmp_path):
    import_own_codes(booth, tmp_path, "Z104")
    give_pin(booth)
    leave_to_players(booth)
    async with kiosk() as driver:
        await driver.keys("Y104\r")
        await driver.shows("Which card was that?")
        assert "Z104" not in driver.text


async def test_a_typed_slip_stays_on_the_line_and_off_the_stack(kiosk, cards):
    code = cards[0].code
    async with kiosk() as driver:
        await driver.type(code[:-1] + ("B" if code[-1] != "B" else "C") + "\r")
        await driver.shows("check the letters")
        assert not on_stack(driver)
        await driver.press("backspace")
        await driver.type(code[-1] + "\r")
        assert (on_stack(driver), driver.app.code_line, driver.app.hint_line) == ([code], "", "")


async def test_an_input_methods_phrase_reaches_its_field(tmp_path, laptop):
    async with running(tmp_path / "new", laptop) as driver:
        assert "hold Fn" in driver.text
        await driver.keys("東京コミコン")
        await driver.until(lambda: driver.app.screen.query_one(Input).value == "東京コミコン")


async def test_losing_the_focus_is_said_and_blocks_nothing(kiosk, cards):
    async with kiosk() as driver:
        driver.app.post_message(events.AppBlur())
        await driver.shows("The reader is typing elsewhere")
        await driver.scan(cards[0].code)
        await driver.pilot.click("#heroes")
        driver.app.post_message(events.AppFocus())
        await driver.until(lambda: "typing elsewhere" not in driver.text)
        await driver.press("f5")
        driver.app.post_message(events.AppBlur())
        await driver.shows("The reader is typing elsewhere")
        assert "PUNCH" in driver.text


async def test_arrows_that_come_with_a_scan_count_nothing(kiosk, booth, cards):
    async with kiosk() as driver:
        keys = [events.Key(letter, letter) for letter in cards[0].code]
        keys += [events.Key(name, None) for name in ("enter", "left", "left", "up", "backspace")]
        for key in keys:
            key.time = keys[0].time
            driver.app.post_message(key)
        await driver.pilot.pause(0.2)
        assert (on_stack(driver), driver.desk.stack.team, booth.score()) == ([cards[0].code], None, Score())


async def test_a_backspace_that_is_held_empties_the_line_and_takes_no_card_out(kiosk, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.type("ab")
        keys = [events.Key("backspace", None) for _ in range(4)]
        for number, key in enumerate(keys):
            key.time += number * 0.03
            driver.app.post_message(key)
        await driver.pilot.pause(0.2)
        assert (on_stack(driver), driver.app.code_line) == ([cards[0].code], "")


async def test_a_readers_shift_keys_press_nothing_and_lock_nothing(kiosk, cards):
    async with kiosk() as driver:
        for letter in cards[0].code:
            driver.app.post_message(events.Key("left_shift", None))
            driver.app.post_message(events.Key(letter, letter))
        driver.app.post_message(events.Key("enter", "\r"))
        driver.app.post_message(events.Key("f2", None))
        await driver.until(lambda: driver.desk.stack.team is Team.HEROES)
        assert on_stack(driver) == [cards[0].code]


async def test_a_typed_code_shows_as_it_grows_and_can_be_corrected(kiosk, cards):
    code = codes.grouped(cards[0].code).lower()
    async with kiosk() as driver:
        await driver.type(code[:9] + "x")
        await driver.shows(f"{code[:9].upper()}X")
        await driver.press("backspace")
        await driver.type(code[9:] + "\r")
        assert on_stack(driver) == [cards[0].code]


async def test_a_reader_of_uneven_pace_still_gives_one_scan(kiosk, cards):
    async with kiosk() as driver:
        await driver.type(cards[0].code[:3])
        await driver.keys(cards[0].code[3:] + "\r")
        assert (on_stack(driver), driver.app.code_line) == ([cards[0].code], "")


async def test_a_paste_and_a_burst_with_no_ending_are_scans(kiosk, cards):
    async with kiosk() as driver:
        driver.app.post_message(events.Paste(cards[0].code))
        await driver.keys(cards[1].code)
        await driver.until(lambda: on_stack(driver) == [cards[0].code, cards[1].code])


@pytest.mark.parametrize("opener", ["escape", "f9"])
async def test_no_scan_answers_a_dialog_or_confirms(kiosk, booth, cards, opener):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2", opener)
        dialog = driver.app.screen
        await driver.keys(f"\x02{cards[1].code}\x03\r\n")
        await driver.type("y \t\r")
        assert driver.app.screen is dialog and "Scan not used" in driver.text
        assert (on_stack(driver), booth.ledger.score()) == ([cards[0].code], Score())


async def test_a_field_takes_typing_but_no_card_at_any_pace(tmp_path, laptop):
    async with running(tmp_path / "new", laptop) as driver:
        await driver.type("Con [/]")
        await driver.keys(codes.new_code() + "\r")
        await driver.keys("WIFI:S:Hall B;;\r")
        await driver.type(codes.new_code() + "\r")
        driver.app.post_message(events.Paste(codes.new_code()))
        await driver.pilot.pause()
        assert driver.app.screen.query_one(Input).value == "Con [/]"


async def test_a_busy_screen_in_mid_scan_leaves_no_letter_in_a_field(tmp_path, laptop):
    async with running(tmp_path / "new", laptop) as driver:
        keys = [*(events.Key(letter, letter) for letter in "WIFI:HALL"), events.Key("enter", "\r")]
        for key in keys:
            key.time = keys[0].time
        for key in keys[:2]:
            driver.app._keyboard.take_key(key)
        for key in keys[2:]:
            driver.app._driver.send_message(key)  # as the input thread does
        time.sleep(2 * PACE)
        await asyncio.sleep(PACE)
        await driver.pilot.pause()
        assert driver.app.screen.query_one(Input).value == ""


async def test_noise_that_stalls_cannot_quit_the_kiosk_when_it_goes_on(kiosk, cards):
    async with kiosk() as driver:
        keys = [*(events.Key("x", "x") for _ in range(4)), *(events.Key("ctrl+g", None) for _ in range(9))]
        for number, key in enumerate(keys):
            key.time = keys[-1].time - 2 + number / 1000
        for key in [*keys, events.Key("ctrl+q", None)]:
            driver.app.post_message(key)
        await driver.pilot.pause(0.1)
        await driver.scan(cards[0].code)
        assert driver.app.return_code is None and cards[0].code in on_stack(driver)


def test_the_next_cards_tick_does_not_cut_a_refusal_off():
    speaker, tick, refusal = Speaker(), samples(Tone.GOOD).tobytes(), samples(Tone.REFUSED).tobytes()
    next(stream := speaker.stream())
    speaker.play(Tone.REFUSED)
    stream.send(4000)
    speaker.play(Tone.GOOD)
    assert stream.send(22050) == (tick + refusal[8000 + len(tick) :]).ljust(44100, b"\0")


def test_each_tone_has_a_tune_of_its_own_followed_by_silence():
    assert len({samples(tone).tobytes() for tone in TUNES}) == len(TUNES)
    speaker = Speaker()
    stream = speaker.stream()
    next(stream)
    speaker.play(Tone.GOOD)
    assert stream.send(22050) == samples(Tone.GOOD).tobytes().ljust(44100, b"\0")
