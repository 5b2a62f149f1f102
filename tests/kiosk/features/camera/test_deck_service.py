from engine.card_sets import card_set
from engine.catalog.card_list import starter_list
from harness.spreads import faces
from kiosk.core.booth import Booth
from kiosk.features.cards.importing import import_cards
from tests.support.kiosk import running
from tests.support.pictures import film
from tests.support.spreads import blotted, shots


async def test_a_card_that_arrives_from_another_laptop_is_matched_where_it_lies(empty_booth, laptop, tmp_path):
    with Booth.found(tmp_path / "other", laptop, "Other") as other:
        import_cards(other, starter_list(card_set("heroes")))
        card, _ = next(other.ledger.cards("heroes"))
        batch = other.log.entry(card.batch).payload
    video = film(tmp_path / "table.avi", [(shots([blotted(faces([card])[0])])[0], 60)], rate=5)
    async with running(empty_booth.folder, laptop, camera=str(video)) as driver:
        await driver.until(lambda: driver.app.devices.deck is not None)
        assert card.design.name not in driver.text
        empty_booth.record(batch)
        await driver.shows(card.design.name)


async def test_practice_has_a_deck_of_its_own(kiosk, cards):
    async with kiosk() as driver:
        await driver.app.start_practice()
        await driver.until(lambda: driver.app.devices.deck is not None)
        sample, _ = next(driver.app.session.booth.ledger.cards("heroes"))
        assert (sample.code in driver.app.devices.deck, cards[0].code in driver.app.devices.deck) == (True, False)
        await driver.app.open_event()
        assert driver.app.devices.deck is None
