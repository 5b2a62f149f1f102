from dataclasses import replace

from engine.games.powerverse import study
from engine.games.powerverse.cards import CARD_SET
from tests.support.card_screens import choose, give_path


async def test_a_list_is_tried_from_its_preview_and_nothing_is_imported(kiosk, booth, tmp_path, monkeypatch):
    monkeypatch.setattr(study, "SIMULATION", replace(study.SIMULATION, trial_games=300))
    bane = "[b]Bane,wildcard,event,,draw 4 and draw 4 and draw 4,,1,,\n"
    (listed := tmp_path / "list.csv").write_text(CARD_SET.starter() + bane)
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Import a list")
        await choose(driver, "PowerVerse")
        await give_path(driver, listed)
        await driver.shows("F8 has bots play them")
        assert "F5 Import" in driver.text
        await driver.press("f8")
        await driver.shows("300 games between bots")
        assert "Too weak: [b]Bane" in driver.text and "Margin" in driver.text
        await driver.press("escape")
        await driver.shows("F5 Import")
    assert not list(booth.ledger.cards("powerverse"))
