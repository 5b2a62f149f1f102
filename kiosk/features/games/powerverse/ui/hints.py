"""The next step for a new player, and why. It follows from the table and that player's own hand, and nothing else."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from engine.games.bots import FACES, seeded
from engine.games.game import Rolled, Seat
from engine.games.levels import Advice, Level
from engine.games.powerverse.advice import advise
from engine.games.powerverse.cards import TeamCard
from engine.games.powerverse.events import Fought
from engine.games.powerverse.hands import Deck
from engine.games.powerverse.moves import Direct, Mode, Move, Piece, Play, Shed
from engine.games.powerverse.rules import PowerVerse
from engine.games.powerverse.state import KNOCKOUTS_TO_WIN, Phase
from engine.games.powerverse.traits import either
from engine.words import plural
from kiosk.features.games.powerverse.ui.words import DICE_WORDS
from kiosk.features.games.ui.hints import Hint


def suggest(deck: Deck, state: PowerVerse, hand: Sequence[Piece]) -> Advice[Move]:
    """Return the move for a hand on screen. The game's own seed would tell of the shuffle, so it is not used."""
    return advise(deck, state, hand, Level.NOVICE, seeded("hint"))


def hint_for_move(state: PowerVerse, advice: Advice[Move], *, seating: bool) -> Hint:
    """`seating` is whether the next card would go to the Director Seat."""
    match advice.move:
        case Direct(card):
            step = f"Seat {card.design.name}." if seating else f"Press F4, and seat {card.design.name}."
        case Play(card):
            step = f"Press F4, and play {card.design.name}." if seating else f"Play {card.design.name}."
        case Shed(card):
            step = f"Choose {card.design.name}."
        case _:
            step = f"Press F6 to {'go on' if state.seating else 'pass' if state.drawn else 'draw'}."
    return Hint(step, advice.why)


def hint_for_dice(state: PowerVerse) -> Hint:
    step = "Roll one die, and type what it shows."
    if state.dice_due > 1:
        step = f"Roll {DICE_WORDS[state.dice_due]}, and type what they show."
    attacks = state.attacks()
    own, other = attacks[state.player - 1], attacks[state.player.other - 1]
    if not other.dice:
        wins = "lower" if state.contenders()[0].lowest_wins else "higher"
        return Hint(step, f"Your bonuses add {own.bonuses}, and theirs add {other.bonuses}. The {wins} total wins.")
    return Hint(step, _roll_needed(state, other.total))


def _roll_needed(state: PowerVerse, to_beat: int) -> str:
    """Abilities can turn on the dice, so every roll is tried. One that would be rolled again settles nothing."""
    winners: dict[int, set[Seat | None]] = {}
    for faces in combinations_with_replacement(FACES, state.dice_due):
        for event in state.apply(Rolled(faces))[1]:
            if isinstance(event, Fought):
                winners.setdefault(sum(faces), set()).add(event.winner)
    winning = sorted(roll for roll, seats in winners.items() if state.player in seats)
    if not winning:
        return f"No roll beats their {to_beat}" + (
            ", but one ties." if any(None in each for each in winners.values()) else "."
        )
    if any(seats != {state.player} for roll, seats in winners.items() if roll >= winning[0]):
        return f"They have {to_beat}. An ability will decide what beats that."
    if winning[0] == state.dice_due:
        return f"Any roll beats their {to_beat}."
    return f"You need {winning[0]} or more to beat their {to_beat}."


def hint_for_printed_hand(state: PowerVerse, *, seating: bool) -> Hint:
    """The kiosk cannot see this hand, so it says what to look for."""
    own, other = state.side(state.player), state.side(state.player.other)
    if state.shedding:
        return Hint("Show the card that you need least.", "Teams and wildcards need no match, so keep those.")
    if seating:
        return Hint("Seat a character with a yellow Director Bonus, if you can.", "It backs the cards that you play.")
    if not own.hand:
        step = f"Press F6 to {'pass' if state.drawn else 'draw'}."
        return Hint(step, "Your hand is empty, and you go out only when your Lockdown is too.")
    if not own.director:
        return Hint("Press F4, and seat any character.", "It is free, and a Challenge to an empty seat loses the game.")
    if not other.director:
        return Hint("Play a Challenge, if you hold one.", "Their Director Seat is empty, so it wins the game at once.")
    if own.knockouts == KNOCKOUTS_TO_WIN - 1:
        return Hint("Play a Challenge, if you hold one.", "One more Knockout wins the game.")
    if own.cards == 1 and not state.drawn:
        return Hint("Play your last card, if it will do.", "Then you go out. If you hold more, F2 corrects the count.")
    if state.drawn:
        return Hint("Play the new card, if it will do.", "You draw only once. If it will not, F6 passes.")
    return _lead(state) if state.phase is Phase.LEAD else _answer(state)


def _lead(state: PowerVerse) -> Hint:
    own = state.side(state.player)
    if state.mode is Mode.EASY or not own.lockdown:
        return Hint("Lead a character.", "Teams and wildcards need no match, so keep them for answers.")
    why = f"Each battle that you win unlocks a card, and you have {plural(own.lockdown, 'card')} to unlock."
    return Hint("Lead your highest attack bonus.", why)


def _answer(state: PowerVerse) -> Hint:
    lead = state.lead
    assert lead
    if state.barred:
        return Hint("Answer it, or press F6 to draw.", f"No {either(state.barred)} card can answer {lead.name}.")
    card = "card" if isinstance(lead, TeamCard) else f"{either(state.needs)} card"
    if state.mode is Mode.EASY:
        return Hint(f"Play any {card}.", "A match wins at once. With none, play a Team or a wildcard, or draw.")
    why = f"{lead.name} attacks with +{lead.attack_bonus}. A wildcard would call the battle off."
    return Hint(f"Play your strongest {card}.", why)
