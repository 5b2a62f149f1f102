def titles(driver):
    return [option.prompt.plain.split("  ")[0] for option in driver.app.screen.query_one("Choices").options]


async def test_the_volunteers_lines_come_first_and_the_rest_are_one_level_down(kiosk):
    async with kiosk() as driver:
        await driver.press("f9")
        top = ["Camera", "Devices", "Name this desk", "Practice", "Games ►", "Lead's menu ►", "Quit"]
        assert titles(driver) == top
        await driver.press("end", "up", "f5")
        leads = ["Lead's desk", "Cards", "Teams", "Hand-outs", "Passes", "Backup", "TV and closing", "Report", "Events"]
        assert titles(driver) == leads
        await driver.press("escape")
        assert titles(driver) == top
        await driver.press("up", "f5")
        assert titles(driver) == ["Duel", "PowerVerse", "TF2"]
        await driver.press("f9")
        assert driver.app.at_home


async def test_away_from_the_desk_the_first_line_leads_back_to_it(kiosk):
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press("f9", "f5")
        assert driver.app.at_home
