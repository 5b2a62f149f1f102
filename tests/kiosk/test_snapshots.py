"""The main screens at 80 x 24. After a wanted change, run this with --snapshot-update, and read the diff."""

import re

import pytest

from engine.cards import Team
from tests.support.laptops import visit
from tests.support.tour import Tour

RANDOM = re.compile(r"\b\d\d:\d\d\b|(?<=Batch )[0-9a-f]{8}|\b[A-Z]{4}(?=│$)")  # a time, an id, the end of a code


def steady(text):
    return "\n".join(RANDOM.sub(lambda found: "#" * len(found[0]), line.rstrip()) for line in text.splitlines())


async def test_a_visit_at_the_desk(kiosk, booth, cards, snapshot):
    visit(booth, Team.VILLAINS, cards[2])
    async with kiosk() as driver:
        await driver.shows("Next player")
        assert steady(driver.text) == snapshot(name="ready")
        await driver.press("f2")
        await driver.scan(cards[0].code, cards[2].code, cards[12].code)
        await driver.shows("Count 2 cards")
        assert steady(driver.text) == snapshot(name="gathering")
        await driver.press("f5")
        await driver.shows("PUNCH")
        assert steady(driver.text) == snapshot(name="punching")


async def test_the_menu(kiosk, snapshot):
    async with kiosk() as driver:
        await driver.press("f9")
        assert steady(driver.text) == snapshot


@pytest.mark.parametrize("title", ["Cards", "Passes", "Lead's desk", "Backup", "TV and closing", "Duel"])
async def test_a_screen_from_the_menu(kiosk, title, snapshot):
    async def look(_):
        assert steady(driver.text) == snapshot

    async with kiosk() as driver:
        await Tour(driver, look).visit(title, deeper=False)
