import pytest
from textual import events

from engine.cards import Team
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.features.access import pin
from kiosk.features.closing import closing
from tests.support.lead import choose, counted_elsewhere, give_pin, open_lead


@pytest.fixture(autouse=True)
def locked(booth, monkeypatch):
    monkeypatch.setattr(pin, "ROUNDS", 10)
    give_pin(booth)


async def fill(driver, text):
    driver.app.post_message(events.Paste(text))
    await driver.pilot.pause()


async def agree(driver, effect, reason="Checked"):
    await driver.shows(effect)
    await fill(driver, reason)
    await driver.press("f6")
    await driver.shows("√ Done")


async def test_an_undo_warns_needs_a_reason_and_stays_on_its_visit_as_others_arrive(kiosk, booth, cards):
    counted_elsewhere(booth, Team.HEROES, cards[0], cards[12])
    async with kiosk() as driver:
        await open_lead(driver, "Visits")
        await driver.shows("1 visit,")
        counted_elsewhere(booth, Team.VILLAINS, cards[12])
        await driver.shows("2 visits")
        await driver.press("f7")
        await driver.shows("1 punched card can be counted again")
        assert f"{cards[12].design.name} passes to Villains" in driver.text
        await fill(driver, "Not meant")
        await driver.press("f5", "f7")
        await driver.shows("1 punched card can be counted again")
        await driver.press("f6")
        assert "Type the reason" in driver.text and booth.ledger.score() == Score(6, 0, 1)
        await agree(driver, "6 → 0", "Wrong [/] pile")
        await driver.press("f5")
        await driver.shows("Wrong [/] pile")
        assert booth.ledger.score() == Score(0, 5)


async def test_a_conflict_that_could_end_in_a_tie_says_so_and_is_awarded(kiosk, booth, cards):
    counted_elsewhere(booth, Team.HEROES, cards[0], cards[1])
    counted_elsewhere(booth, Team.VILLAINS, cards[0])
    async with kiosk() as driver:
        await open_lead(driver, "Conflicts")
        await driver.shows("2. Villains")
        assert "COULD change the winner: from Heroes ahead by 2 to a tie" in driver.text
        await driver.press("f3", "down", "f5")
        await agree(driver, "2 → 1", "")
        await driver.shows("No card is in conflict")
        assert booth.ledger.score() == Score(1, 1)


async def test_a_card_shown_to_the_camera_leads_to_its_flag_and_its_sheet(kiosk, booth, cards):
    neighbour = next(card for card, _ in booth.ledger.cards() if card.sheet == cards[0].sheet and card != cards[0])
    counted_elsewhere(booth, Team.HEROES, neighbour)
    corrections.flag(booth, [cards[0].code])
    async with kiosk() as driver:
        await open_lead(driver)
        await driver.see(cards[0].code)
        await driver.shows("Flagged as used")
        await driver.press("f6")
        await agree(driver, "It changes 1 card", "")
        await driver.press("f2", "right", "down", "right", "f5")
        await agree(driver, "It changes 9 cards")
        await driver.shows("Struck, 9 cards: Checked")
        assert booth.ledger.score() == Score() and not booth.ledger.standing(cards[0].code).flagged


async def test_a_design_and_a_count_by_value_are_entered_and_charted(kiosk, booth, cards):
    counted_elsewhere(booth, Team.HEROES, cards[0])
    async with kiosk() as driver:
        await driver.scan("not a card")
        await open_lead(driver, "Designs")
        await fill(driver, "cobble")
        await driver.shows("Cobble Kid: Heroes")
        await driver.press("f5", "down")
        await fill(driver, "12")
        await driver.press("f5")
        await agree(driver, "1 → 12")
        await driver.press("escape")
        await choose(driver, "Extra points")
        await driver.press("f3", "right", "down", "f5")
        await driver.shows("Write cards x value")
        await fill(driver, "3x5 2x10")
        await driver.press("f5")
        await agree(driver, "0 → 35")
        await driver.press("escape")
        await choose(driver, "Charts")
        await driver.shows("+35")
        await driver.press("f4")
        await driver.shows("1 scan refused")
        assert booth.ledger.score() == Score(12, 35)


async def test_after_the_seal_a_correction_warns_that_it_is_late_and_the_totals_stand(kiosk, booth, cards):
    counted_elsewhere(booth, Team.HEROES, cards[12])
    closing.close(booth)
    closing.seal(booth, anyway=True)
    async with kiosk() as driver:
        await open_lead(driver, "Visits")
        await driver.shows("1 visit,")
        await driver.press("f8")
        await agree(driver, "The result is sealed")
        assert driver.app.score is None  # hidden until the reveal
        assert (booth.score(), booth.ledger.score()) == (Score(5, 0), Score(0, 5))


async def test_the_corrections_page_says_who_changed_what_and_why(kiosk, booth, cards):
    async with kiosk() as driver:
        await open_lead(driver, "Corrections")
        await driver.shows("Nothing has been corrected")
        corrections.void(booth, [cards[0].code], reason="Left on the bus, and never found")
        await driver.shows(f"Desk 1: Voided ({cards[0].design.name}). Left on the bus, and never found")


async def test_selected_cards_of_a_visit_are_moved_and_then_all_of_it(kiosk, booth, cards):
    counted_elsewhere(booth, Team.HEROES, cards[0], cards[6], cards[12])
    async with kiosk() as driver:
        await open_lead(driver, "Visits")
        await driver.shows("1 visit,")
        await driver.press("f5")
        await driver.shows("Move all")
        await driver.press("down", "f2", "down", "f2")
        await driver.shows("Move 2")
        assert f"√ {cards[12].design.name}" in driver.text
        await driver.press("f8")
        await agree(driver, "0 → 7")
        await driver.shows("1 point for Heroes and 7 points for Villains")
        assert "Move all" in driver.text and f"√ {cards[12].design.name}" not in driver.text
        await driver.press("f8", "f5")
        await agree(driver, "1 → 8")
