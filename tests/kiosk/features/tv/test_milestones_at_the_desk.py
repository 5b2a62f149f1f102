from engine.tally.entries import Visit


async def test_the_order_to_punch_tells_of_a_full_set_and_a_first_legendary_card_together(kiosk, booth, cards, passes):
    hero, legendary = passes[0], cards[-6:]
    booth.record(Visit(team=hero.team, codes=tuple(card.code for card in cards[:-6]), player=hero.code))
    async with kiosk() as driver:
        await driver.scan(hero.code, *(card.code for card in legendary))
        await driver.press("f5")
        await driver.shows("Full set: all 30 designs!")
        assert "First legendary card" in driver.text and "PUNCH 6 cards" in driver.text
