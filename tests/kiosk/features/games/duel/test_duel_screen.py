import re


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
        await driver.shows("Player 2 wins the hand")
        await driver.press("f7", "f7", "escape")
        await driver.shows("Paper beats rock.")
        await driver.press("f7")
        await driver.shows("both players must agree")
        await driver.press("f6")
        await driver.scan(rock, scissors, paper, villain_rock)
        await driver.shows("PLAYER 1 WINS THE DUEL, 2 to 0 (1 hand taken back)")
        assert re.search("Keeps 4 cards .* Keeps 0 cards, hands over 2", driver.text)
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
        await driver.shows("A duel scores no points for a team.")


async def test_the_first_card_stays_face_down_until_the_second_is_scanned(kiosk, cards):
    first, second = cards[0], cards[1]
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press("f5")
        await driver.shows("Both shuffle")

        async def hidden_while_it_shows(text):
            await driver.shows(text)
            assert first.design.name not in driver.text and first.design.symbol not in driver.text.lower()

        await driver.scan(first.code)
        await hidden_while_it_shows("Face down")
        await driver.scan(first.code)
        await hidden_while_it_shows("already played")
        await driver.press("f7")
        await hidden_while_it_shows("Took back Player 1's scan")
        await driver.scan(first.code, second.code)
        await driver.shows(first.design.name)
        assert "WINS THE HAND" in driver.text


async def test_nobody_is_shown_to_win_a_drawn_duel(kiosk, cards):
    rock, paper, scissors, villain_rock = (card.code for card in cards[:4])
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press("down", "down", "left", "left", "left", "f5")
        await driver.scan(paper, rock, scissors, villain_rock)
        await driver.shows("A DRAW, 1 hand each")
        assert "WINS" not in driver.text
