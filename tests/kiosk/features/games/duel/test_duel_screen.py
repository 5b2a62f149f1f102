async def test_a_duel_from_terms_to_rematch(kiosk, cards):
    rock, paper, scissors, villain_rock = (card.code for card in cards[:4])
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press("down", "down", "left", "left", "left", "down", "down", "right", "f5")
        await driver.scan(rock)
        await driver.shows("Player 2: show your card")
        await driver.scan(rock)
        await driver.shows("already played")
        await driver.scan(paper)
        await driver.shows("Paper beats rock. Player 2 wins the hand.")
        await driver.press("f7")
        await driver.scan(scissors, paper, villain_rock)
        await driver.shows("PLAYER 1 WINS THE DUEL, 2 to 0")
        assert "Player 1 keeps 4" in driver.text and "Player 2 keeps none" in driver.text
        await driver.press("f5")
        await driver.shows("Hand 1 of 2")


async def test_a_duel_is_resumed_after_a_restart(kiosk, cards):
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press("f5")
        await driver.scan(*(card.code for card in cards[:3]))
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press("f6")
        await driver.shows("Hand 2 of 5")
        await driver.press("f1")
        await driver.shows("A duel never counts a card.")
