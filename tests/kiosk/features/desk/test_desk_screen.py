import pytest

from engine.card_sets import card_set
from engine.catalog.card_list import read_card_list
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.features.cards.importing import import_cards
from tests.support.kiosk import running


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_visit_by_mouse_then_moved_and_undone(kiosk, booth, cards, size):
    async with kiosk(size=size) as driver:
        await driver.scan(cards[12].code, cards[13].code, "https://example.org")
        await driver.pilot.click("#villains")
        await driver.shows("Count 2 cards for Villains")
        assert "PUNCH" not in driver.text
        await driver.pilot.click("#confirm")
        await driver.shows("PUNCH 2 cards")
        await driver.shows("Villains 10")
        await driver.pilot.click("#move")
        await driver.shows("Heroes 10")
        await driver.pilot.click("#undo")
        await driver.shows("Count 2 cards for Heroes")
        assert booth.ledger.score() == Score()


async def test_a_bystanders_group_is_taken_out_in_one_action(kiosk, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.see(cards[1].code, cards[2].code)
        await driver.press("f2", "up", "up", "delete")
        await driver.shows("Count 1 card for Heroes")
        await driver.pilot.pause(0.15)
        await driver.see(cards[1].code, cards[2].code)
        await driver.shows("2 ignored")


async def test_a_card_with_a_hole_is_flagged_after_a_question(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f6", "f6")
        assert not booth.ledger.standing(cards[0].code).flagged
        await driver.press("f5")
        await driver.shows("Flagged 1 card")
        assert booth.ledger.standing(cards[0].code).flagged


async def test_a_count_from_a_shell_shows_on_the_running_desk(kiosk, shell, cards):
    async with kiosk() as driver:
        await driver.scan(cards[-1].code)
        shell.run("count", "--team", "heroes", cards[-1].code)
        await driver.shows("Heroes 25")
        await driver.shows("Already counted")


async def test_refused_cards_stay_marked_while_the_others_are_punched(kiosk, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code, "stray")
        await driver.press("f2", "f5")
        await driver.see(cards[0].code, "stray")
        await driver.shows("1 refused, 1 ignored")


async def test_an_order_to_punch_is_withdrawn_when_its_visit_is_undone_elsewhere(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        await driver.shows("PUNCH 1 card")
        corrections.undo(booth, driver.desk.receipt.visit)
        await driver.shows("undone elsewhere")
        assert "Punch" not in driver.text


async def test_users_text_is_never_markup(kiosk, booth, tmp_path):
    (tmp_path / "list.csv").write_text("name,team,symbol,points,code\nTeam [RED] [/]\x1b,hero,rock,1,[bold]x")
    import_cards(booth, read_card_list(tmp_path / "list.csv", card_set("heroes")))
    async with kiosk() as driver:
        await driver.scan("[/]", "[bold]x")
        await driver.shows("GOOD  Team [RED] [/]")
        await driver.press("f6")
        await driver.shows("Flag Team [RED] [/] as used?")


async def test_practice_is_offered_at_first_start_and_leaves_no_event(tmp_path, laptop):
    async with running(tmp_path / "new", laptop) as driver:
        await driver.press("f2")
        await driver.shows("PRACTICE")
        await driver.press("f12", "f3")
        await driver.shows("Count 5 cards for Villains")
        await driver.open("Duel")
        await driver.press("f5", "f12")
        await driver.shows("Next hand")
        await driver.open("Leave practice")
        await driver.shows("no event on this laptop")
    assert not (tmp_path / "new").exists()
