"""Why a hand went as it did, in words for somebody who has not read the rules."""

from engine.games.duel.cards import Symbol
from engine.games.duel.rules import Decider, Hand, Terms


def reason(hand: Hand, terms: Terms) -> str:
    if hand.winner is None:
        return "A tie on symbol, team and points"
    won, lost = hand.plays[hand.winner - 1].design, hand.plays[hand.winner.other - 1].design
    if hand.by is Decider.SYMBOL:
        return f"{won.symbol.title()} {'beat' if won.symbol is Symbol.SCISSORS else 'beats'} {lost.symbol}"
    if hand.by is Decider.TEAM:
        return f"Both {won.symbol}, but only {terms.name(hand.winner)} played a card from their own team"
    return f"Both {won.symbol}, so points decide: {won.points:,} beats {lost.points:,}"
