import time
from itertools import cycle

from engine.tally.verdicts import LooksPunched
from harness.spreads import faces
from kiosk.core import devices
from kiosk.features.desk.desk import DOUBLE_PRESS_S
from tests.support.kiosk import running, sighting
from tests.support.pictures import film
from tests.support.spreads import punched, shots, unreadable


async def test_a_video_of_a_spread_gives_the_right_stack(kiosk, booth, cards, tmp_path):
    laid = faces(cards[:12])
    laid[2], laid[7], laid[9] = punched(laid[2]), punched(laid[7], "white"), unreadable(laid[9])
    frames = zip(cycle(shots(laid, 4, "booth")), [0.2] * 300)
    async with kiosk(camera=str(film(tmp_path / "spread.avi", list(frames), rate=5))) as driver:
        await driver.press("f2")
        await driver.shows("Count 9 cards for Heroes")
        await driver.shows("? 3 to check √ 9 good")
        lines = driver.desk.stack.lines.values()
        assert {line.verdict.code for line in lines} == {card.code for card in cards[:12]} - {cards[9].code}
        assert {ln.verdict.code for ln in lines if isinstance(ln.verdict, LooksPunched)} == {laid[2].text, laid[7].text}

        await driver.press("f5")
        for question, answer in (("2 cards look used", "f6"), ("1 card looks used", "f5"), ("1 card NOT READ", "f5")):
            await driver.shows(question)
            assert booth.ledger.score().heroes == 0 and "to check" in driver.text  # the map is still on show
            time.sleep(DOUBLE_PRESS_S)
            await driver.press(answer)
        await driver.shows("PUNCH 10 cards")
        await driver.shows("Set 2 cards apart")
        await driver.shows("X 2 set apart √ 10 to punch")


async def test_duellists_overrule_the_camera_with_one_key(kiosk, cards):
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press("f5")
        both = sighting(cards[0].code, 200, punched=True), sighting(cards[1].code, 800)
        await driver.see(*both)
        await driver.shows("F6 It has no hole")
        await driver.press("f6")
        await driver.see(*both)
        await driver.shows("Next, Player")


async def test_practice_shows_a_punched_card_and_measures_its_picture(tmp_path, laptop):
    async with running(tmp_path / "new", laptop, practice=True) as driver:
        await driver.press("f12")
        await driver.shows("Count 5 cards")
        await driver.press("f12")
        await driver.shows("LOOKS USED")
        await driver.open("Camera")
        await driver.shows("7 cards read: the picture is good")  # one is a pass
        await driver.shows("pixels a module")


async def test_a_camera_that_cannot_even_start_says_so(kiosk, monkeypatch):
    monkeypatch.setattr(devices, "feed_of", lambda choice: 1 / 0)
    async with kiosk(camera="0", recover=True) as driver:
        await driver.shows("Camera: failed")
