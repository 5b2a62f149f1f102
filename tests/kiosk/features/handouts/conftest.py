import pytest

from tests.support.printing import stock


@pytest.fixture
def booth(empty_booth):
    """One batch of ten sheets, with 5 points on every card."""
    stock(empty_booth, ("Ant", 50), ("Bee", 40), label="Main run")
    return empty_booth


@pytest.fixture
def sheets(booth):
    """The cards of each sheet, by its number."""
    cards = [card for card, _ in booth.ledger.cards()]
    return {number: [card for card in cards if card.sheet == number] for number in range(1, 11)}
