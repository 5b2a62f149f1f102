import asyncio
import threading

from textual.widgets import Static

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


async def test_a_worker_never_wakes_on_a_screen_that_is_half_removed(kiosk):
    loaded, woke = asyncio.Event(), []

    class SlowToGo(Static):
        async def on_unmount(self):
            loaded.set()
            await asyncio.sleep(0.05)

    async def load():
        await loaded.wait()
        woke.append(True)

    async with kiosk() as driver:
        await driver.open("Camera")
        await driver.app.screen.mount(SlowToGo())
        driver.app.screen.run_worker(load())
        await driver.app.pop_screen()
    assert loaded.is_set() and not woke
