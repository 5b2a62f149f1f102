import pytest

from engine.errors import BoothError
from kiosk.core.laptop import Laptop
from kiosk.features.station.naming import rename_desk


async def test_visits_carry_the_new_name_and_whoever_is_on_shift(kiosk, cards, shell):
    async with kiosk(size=(100, 30)) as driver:
        await driver.open("Name this desk")
        await driver.type("Sam")
        await driver.press("down")
        await driver.type("Hall")
        await driver.press("f5")
        await driver.shows("Test Con · Hall (Sam)")
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        await driver.shows("PUNCH")
    shell.run("count", "--team", "heroes", cards[1].code)
    assert [visit["station"] for visit in shell.json("visits")] == ["Hall (Sam)"] * 2


def test_a_renaming_outranks_the_launchers_name_and_no_other(booth):
    rename_desk(booth, " Hall ", "")
    assert [Laptop.this(given).station for given in ("Desk 1", None, "Spare")] == ["Hall", "Hall", "Spare"]


def test_a_name_is_neither_empty_nor_a_cards_code(booth, cards):
    for name, on_shift in ((" ", "Sam"), ("Hall", cards[0].code), ("H" * 41, "")):
        with pytest.raises(BoothError):
            rename_desk(booth, name, on_shift)
    assert Laptop.this("Desk 1").station == "Desk 1"
