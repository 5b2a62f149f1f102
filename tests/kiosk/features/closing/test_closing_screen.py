import socket
from contextlib import closing as closed
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from engine.cards import Team
from kiosk.features.closing import closing
from kiosk.features.closing.ui.screen import ClosingScreen
from kiosk.features.tv import service
from kiosk.features.tv.service import TvPreferences, TvService
from tests.support.laptops import exchange, joined, visit


@pytest.fixture(autouse=True)
def browsed(monkeypatch, laptop):
    laptop.remember(TvPreferences(port=0))
    monkeypatch.setattr(service, "open_on_desktop", (opened := []).append)
    return opened


async def open_closing(driver):
    await driver.until(lambda: driver.app.practising or driver.app.session.service(TvService))
    await driver.app.go(ClosingScreen())
    await driver.shows("Mode")


async def agree(driver, outcome):
    await driver.press("f5", "f6")
    await driver.shows(outcome)


def fetch(url):
    with closed(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", "/")
        return connection.getresponse().read().decode()


async def test_one_key_serves_the_page_and_it_returns_with_the_kiosk(kiosk, browsed):
    async with kiosk() as driver:
        await open_closing(driver)
        await driver.press("f2")
        await driver.until(lambda: browsed)
        await driver.shows(browsed[0])
        await driver.press("f3", "down", "f5")
        await driver.shows("Bar: roughly who leads")
    async with kiosk() as driver:
        await driver.shows("TV: on")
        assert 'data-stage="bar"' in fetch(driver.app.session.service(TvService).url)
        await open_closing(driver)
        await driver.press("f2")
        await driver.shows("Off.")
    assert len(browsed) == 1


async def test_a_port_in_use_is_explained(kiosk, laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        laptop.remember(TvPreferences(on=True, port=taken.getsockname()[1]))
        async with kiosk() as driver:
            await driver.shows("TV: could not start")
            await open_closing(driver)
            await driver.shows("is in use")


async def test_a_closed_desk_says_so_and_counts_nothing(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        closing.close(booth)
        await driver.shows("Counting: CLOSED")
        await driver.press("f2", "f5")
        await driver.shows("NOT COUNTED: do not punch")
    assert booth.score().heroes == 0


async def test_a_lead_closes_seals_reveals_exports_and_reopens(kiosk, booth, cards, tmp_path):
    other = joined(booth, "[b]Desk 2")
    visit(other, Team.HEROES, cards[0])
    exchange(booth, other)
    async with kiosk() as driver:
        await open_closing(driver)
        await agree(driver, "Closed here")
        await driver.press("f5")
        await driver.shows("[b]Desk 2 has not closed.")
        await driver.press("f6")
        await driver.shows("The result is sealed")
        await agree(driver, "The TV shows it")
        visit(other, Team.VILLAINS, cards[12])
        exchange(booth, other)
        await driver.shows("Counted for Villains in visit")

        await driver.press("f4")
        await driver.shows("Pick with")
        driver.app.screen.query_one("Input").value = str(tmp_path / "result.csv")
        (tmp_path / "result.csv").write_text("older")
        await driver.press("f5")
        await driver.shows("Replace result.csv?")
        await driver.press("f6")
        await driver.shows("Saved result.csv")
        assert cards[0].code in (tmp_path / "result.csv").read_text()

        await driver.press("f7", "f6")
        await driver.shows("Give a reason")
        await driver.type("late")
        await driver.press("f6")
        await driver.shows("This laptop is counting")
    assert booth.score().villains == 5


async def test_the_seal_asks_again_when_entries_bring_conflicts_that_could_change_the_winner(kiosk, booth, cards):
    other = joined(booth, "Desk 2")
    visit(booth, Team.HEROES, cards[12])
    visit(other, Team.VILLAINS, cards[12])
    for desk in (booth, other):
        closing.close(desk)
    async with kiosk() as driver:
        await open_closing(driver)
        await driver.press("f5")
        await driver.shows("Seal the result?")
        exchange(booth, other)
        await driver.press("f6", "f5")
        await driver.shows("Seal while conflicts could change the winner?")
        assert "1 card in conflict COULD change the winner" in driver.text
        assert booth.closing.seal() is None
        await driver.press("f6")
        await driver.shows("The result is sealed")


async def test_the_ceremony_can_be_rehearsed_in_practice(kiosk, booth, browsed):
    async with kiosk(practice=True) as driver:
        await open_closing(driver)
        await driver.press("f2")
        await agree(driver, "Every laptop listed has closed")
        await agree(driver, "The result is sealed")
        await driver.until(lambda: browsed)
        assert 'data-stage="sealed"' in fetch(browsed[0])
        driver.app.call_later(driver.app.open_event)
        await driver.shows("Next player, please")
        assert "TV" not in driver.app.statuses
    assert not booth.counting_closed


async def test_a_lead_gives_the_seal_away_and_takes_it_back_only_while_open(kiosk, booth):
    other = joined(booth, "Desk 2")
    other.announce()
    exchange(booth, other)
    async with kiosk() as driver:
        await open_closing(driver)
        for _ in range(2):
            await driver.press("f6", "f5")
            await driver.shows("Give the seal to Desk 2?")
            await driver.press("f6")
            await driver.shows("Desk 2  has not closed (holds the seal)")
            if booth.counting_closed:
                break
            await driver.press("f6", "f6")
            await driver.shows("(this laptop)  has not closed (holds the seal)")
            await agree(driver, "Closed here")
        await driver.press("f6")
        await driver.shows("A closed laptop cannot take the seal")
        await driver.press("f7")
        await driver.shows("The seal is held by Desk 2")
        await driver.press("f5")
        assert booth.counting_closed
        await driver.press("f7", "f6")
        await driver.shows("takes the seal, so seal here")
        await driver.type("Stolen")
        await driver.press("f6")
        await driver.shows("(this laptop)  has not closed (holds the seal)")


async def test_the_holder_reopens_a_desk_that_closed_too_soon(kiosk, booth):
    other = joined(booth, "Desk 2")
    closing.close(other)
    exchange(booth, other)
    async with kiosk() as driver:
        await open_closing(driver)
        await driver.press("f7")
        await driver.shows("All laptops")
        await driver.type("Too soon")
        await driver.press("f6")
        await driver.shows("Desk 2  has not closed")
    exchange(booth, other)
    assert not other.counting_closed


async def test_pressing_f5_again_and_again_never_gives_a_secret_result_away(kiosk, booth):
    closing.seal(booth)
    closing.reopen(booth, "A bonus was forgotten")
    async with kiosk() as driver:
        await open_closing(driver)
        await driver.shows("Secret: no figures")
        assert "F5 Close" in driver.text
        await driver.press("f3", "f5")
        await driver.shows("Show the exact totals?")
        await driver.press("f5")
        assert driver.app.score is None
        await driver.press("f3", "f5", "f6")
        await driver.shows("Exact: the totals")
