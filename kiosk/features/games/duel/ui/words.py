"""A duel's hands and result, in words."""

from textual.content import Content

from engine.games.duel.rules import Decider, Duel, Hand, Stakes, Terms
from engine.games.game import Seat
from engine.words import plural
from kiosk.core.notices import Tone
from kiosk.ui.palette import MUTED, PAPER, TONE

STEPS = (Decider.SYMBOL, Decider.TEAM, Decider.POINTS)


def spoils(hand: Hand, terms: Terms) -> str:
    if hand.winner is None:
        return "Both cards survive and go home"
    takes = "takes both cards" if terms.stakes is Stakes.REGULAR else "wins the hand"
    return f"{terms.name(hand.winner)} {takes}"


def steps(hand: Hand | None) -> Content:
    """The three steps, with the one that decided picked out."""
    decided = len(STEPS) if hand is None or hand.winner is None else STEPS.index(hand.by)
    lines = []
    for number, step in enumerate(STEPS):
        label = f"{number + 1} {step.title():<8}"
        if hand is None or number > decided:
            lines.append(Content.styled(label.ljust(20), MUTED))
        elif number < decided:
            lines.append(Content.styled(f"{label}level".ljust(20), PAPER))
        else:
            arrow = "◄ wins" if hand.winner is Seat.FIRST else "wins ►"
            lines.append(Content.styled((label + arrow).ljust(20), f"bold {TONE[Tone.GOOD]}"))
    return Content("\n").join(lines)


def result(duel: Duel) -> str:
    mark = f" ({plural(duel.taken_back, 'hand')} taken back)" if duel.taken_back else ""
    if duel.leader is None:
        return f"A DRAW, {plural(duel.wins(Seat.FIRST), 'hand')} each{mark}"
    score = f"{duel.wins(duel.leader)} to {duel.wins(duel.leader.other)}"
    return f"{duel.terms.name(duel.leader).upper()} WINS THE DUEL, {score}{mark}"


def winnings(duel: Duel, seat: Seat) -> str:
    if duel.terms.stakes is Stakes.FUN:
        return "For fun: every card goes home"
    if not duel.won(seat):
        return "Won no cards"
    return f"Won {plural(len(duel.won(seat)), 'card')}, worth {plural(duel.points_won(seat), 'point')}"
