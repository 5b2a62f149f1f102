import pytest

from kiosk.ui.dialogs import Question


@pytest.mark.parametrize(("key", "answers"), [("f5", []), ("escape", []), ("f6", [True])])
async def test_only_f6_takes_the_answer_that_loses_something(kiosk, key, answers):
    given = []
    async with kiosk() as driver:
        driver.app.screen.ask(Question("Replace it?", "", "Replace", "Keep it"), given.append)
        await driver.shows("F5 Keep it")
        await driver.press(key)
        assert driver.app.at_home and given == answers
