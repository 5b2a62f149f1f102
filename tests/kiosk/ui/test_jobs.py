import threading

from engine.errors import BoothError
from kiosk.core import logs


async def test_a_failure_is_told_and_traced_even_after_its_screen_has_closed(kiosk, home):
    go_on = threading.Event()

    def work():
        go_on.wait()
        raise BoothError("The stick is out, so 'OWN-CODE' is not on it.")

    async with kiosk() as driver:
        await driver.open("Camera")
        driver.app.screen.start_job(work, print, print)
        await driver.press("escape")
        await driver.shows("Counting desk")
        go_on.set()
        await driver.shows("Not done: The stick is out")
    trace = (home / logs.TRACE).read_text(encoding="utf-8")
    assert "The stick is out" in trace and "OWN-CODE" not in trace
    assert not (home / logs.ERRORS).exists()
