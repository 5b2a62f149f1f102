import os

from kiosk.core.device_choice import CameraChoice, ReaderChoice, SoundChoice, Volume
from kiosk.core.notices import Tone
from kiosk.core.sound import Speaker
from tests.support.terminal import SerialPort


async def test_trial_scans_are_named_and_never_reach_the_desk(kiosk, booth, cards):
    async with kiosk() as driver:
        before = booth.log.length()
        await driver.open("Devices")
        await driver.shows("no backup")
        await driver.scan(cards[0].code)
        await driver.shows(f"Serial reader: {cards[0].design.name}")
        await driver.see(cards[1].code)
        await driver.shows(f"Camera: {cards[1].design.name}")
        await driver.scan("[/]")
        await driver.shows("not a card: [/]")
        await driver.press("escape")
        await driver.see(cards[1].code)
        assert not driver.desk.stack.lines and booth.log.length() == before


async def test_garbage_leads_to_another_baud_rate_which_the_next_start_uses(kiosk, cards, tmp_path):
    with SerialPort(tmp_path / "port") as port:
        import termios

        async with kiosk(serial=str(port.path)) as driver:
            await driver.open("Devices")
            await driver.shows("ready at 9600 baud")
            os.write(port._ends[0], b"\x80\xf8\x1b[2J\xfe")
            await driver.shows("baud rate is probably wrong")
            await driver.press("f2")
            await driver.shows("ready at 115200 baud")
            port.send(cards[0].code + "\r")
            await driver.shows(cards[0].design.name)
    with SerialPort(tmp_path / "port") as port:
        async with kiosk(serial=str(port.path)) as driver:
            await driver.shows("Reader: ready")
            assert termios.tcgetattr(port._ends[1])[4] == termios.B115200


async def test_choices_are_remembered_and_need_no_option_next_time(kiosk, booth):
    async with kiosk() as driver:
        await driver.open("Devices")
        await driver.press("f5")
        await driver.shows("Use and remember")
        await driver.press("left", "down", "down", "left", "down", "left", "f5")
        await driver.shows("will remember")
    recall = booth.laptop.recall
    assert (recall(ReaderChoice).port, recall(CameraChoice).on, recall(SoundChoice).volume) == ("off", False, "quiet")
    async with kiosk(serial=None, camera=None) as driver:
        await driver.shows("Camera: off")
        await driver.shows("Reader: off")


def test_each_volume_is_louder_than_the_last():
    def peak(volume):
        speaker = Speaker(SoundChoice(volume=volume))
        next(stream := speaker.stream())
        speaker.play(Tone.GOOD)
        return max(memoryview(stream.send(1000)).cast("h"))

    off, quiet, normal, loud = map(peak, Volume)
    assert 0 == off < quiet < normal < loud


async def test_each_f_key_lights_up_and_does_nothing_else(kiosk):
    async with kiosk() as driver:
        await driver.open("Devices")
        await driver.press("f6", "f9")
        assert "● F9" in driver.text and "○ F1" in driver.text and "hold Fn" in driver.text
        await driver.press(*(f"f{number}" for number in range(1, 9)))
        await driver.shows("All the F keys work")
