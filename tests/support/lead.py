"""Getting past the PIN, and logs that only several laptops could write."""

from engine.store.log import Author
from engine.tally.entries import Visit
from kiosk.features.access import pin

PIN = "2468"


def give_pin(booth, digits=PIN):
    pin.set_pin(booth, pin.hash_pin(digits), replacing=pin.stored_pin(booth))


async def enter_pin(driver, digits=PIN):
    await driver.shows("Type the lead's PIN")
    await driver.type(digits)
    await driver.until(lambda: driver.app.focused.value == digits)
    await driver.press("f5")


async def open_lead(driver, page=None):
    await driver.open("Lead's desk")
    await enter_pin(driver)
    await driver.shows("Scanned cards")
    if page:
        await choose(driver, page)


async def choose(driver, title):
    choices = driver.app.screen.query_one("Choices")
    choices.highlighted = next(n for n, option in enumerate(choices.options) if option.prompt.plain.startswith(title))
    await driver.press("f5")


def counted_elsewhere(booth, team, *cards, at=None):
    """A visit from a laptop that knew nothing of this one's. Returns its id."""
    author = Author("other", "Desk 2", *([lambda: at] if at else []))
    return booth.log.append(author, Visit(team=team, codes=tuple(card.code for card in cards))).id
