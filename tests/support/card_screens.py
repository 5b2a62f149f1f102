"""Working the Cards screens."""

from textual.widgets import Input


async def choose(driver, title):
    await driver.shows(title)
    choices = driver.app.screen.query_one("Choices")
    choices.highlighted = next(n for n, option in enumerate(choices.options) if option.prompt.plain.startswith(title))
    await driver.press("f5")


async def give_path(driver, path):
    await driver.shows("Pick with")
    driver.app.screen.query_one(Input).value = str(path)
    await driver.press("f5")
