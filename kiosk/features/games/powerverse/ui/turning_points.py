"""What the result screen says of a game: why it ended, the moments that decided it, and its figures."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.games.game import Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.cards import Wildcard
from engine.games.powerverse.rules import PowerVerse, PowerVerseStep
from engine.words import plural
from kiosk.features.games.powerverse.referee import PowerVerseReferee
from kiosk.features.games.powerverse.ui.words import Words
from kiosk.features.games.summary import MOST_TURNING_POINTS, Figure, Summary, TurningPoint

# What a moment weighs. An upset weighs the bonus that it overcame, and a wildcard the cards that it moved.
ENDING, KNOCKOUT, LOCKDOWN_EMPTIED, CLOSE_BATTLE, BATTLE = 100, 6, 5, 1.5, 0.5


class Swing(NamedTuple):
    """Something that a step did for one seat, weighed against the others."""

    weight: float
    seat: Seat
    text: str


def summarise(referee: PowerVerseReferee, words: Words) -> Summary:
    steps, outcome = referee.steps, referee.state.outcome
    weighed, turn = [], 0
    for number, step in enumerate(steps):
        turn += any(isinstance(event, e.Played) for event in step.events)
        moments = list(_moments(steps[number - 1].state, step, words))
        if outcome and outcome.winner and step is steps[-1]:  # an earlier ending was recounted away
            moments.append(Swing(ENDING, outcome.winner, words.finish(outcome)))
        if moments and turn:
            weight, seat, text = max(moments)
            weighed.append((weight, number, TurningPoint(f"Turn {turn}", text, seat)))
    chosen = sorted(sorted(weighed, reverse=True)[:MOST_TURNING_POINTS], key=lambda each: each[1])
    return Summary(words.ending(outcome) if outcome else "", [point for *_, point in chosen], _figures(referee))


def _moments(before: PowerVerse, step: PowerVerseStep, words: Words) -> Iterator[Swing]:
    after = step.state
    for event in step.events:
        match event:
            case e.Fought(winner=Seat() as seat):
                yield _battle(event, seat)
            case e.Unopposed(seat) if card := before.side(seat).arena:
                yield Swing(CLOSE_BATTLE, seat, f"{card.design.name} finds no answer, and wins unopposed.")
            case e.Matched(seat) if card := after.side(seat).arena:
                yield Swing(BATTLE, seat, f"{words.does(seat, 'match', 'matches')} with {card.design.name}.")
            case e.Played(seat, card) if isinstance(card.design, Wildcard):
                unlocked = before.side(seat).lockdown - after.side(seat).lockdown
                forced = sum(x.cards for x in step.events if isinstance(x, e.Drew) and x.player is not seat)
                if forced:
                    text = f"{card.design.name}: {words.does(seat.other, 'draw')} {forced}."
                    yield Swing(forced + unlocked, seat, text)
                elif unlocked > 0:
                    yield Swing(unlocked, seat, f"{card.design.name} unlocks {plural(unlocked, 'card')}.")
            case e.Unlocked(seat) if not after.side(seat).lockdown:
                yield Swing(LOCKDOWN_EMPTIED, seat, f"{words.does(seat, 'unlock')} the last card from Lockdown.")


def _battle(fought: e.Fought, seat: Seat) -> Swing:
    won, lost = fought.attacks[seat - 1], fought.attacks[seat.other - 1]
    winner, loser = (fought.cards[each - 1].design.name for each in (seat, seat.other))
    score = f"{won.total} to {lost.total}"
    if fought.directors:
        return Swing(KNOCKOUT, seat, f"{winner} knocks out {loser}, {score}.")
    behind = lost.bonuses - won.bonuses
    if behind > 1:
        return Swing(behind, seat, f"{winner} upsets {loser}, {score}.")
    if won.total - lost.total == 1:
        return Swing(CLOSE_BATTLE, seat, f"{winner} edges out {loser}, {score}.")
    return Swing(BATTLE, seat, f"{winner} beats {loser}, {score}.")


def _figures(referee: PowerVerseReferee) -> list[Figure]:
    events = [event for step in referee.steps for event in step.events]
    wins = [x.winner for x in events if isinstance(x, e.Fought) and not x.directors]
    wins += [x.player for x in events if isinstance(x, e.Matched | e.Unopposed)]
    drawn = [sum(x.cards for x in events if isinstance(x, e.Drew) and x.player is seat) for seat in Seat]
    first, second = referee.state.sides
    return [
        Figure("Battles won", wins.count(Seat.FIRST), wins.count(Seat.SECOND)),
        Figure("Knockouts", first.knockouts, second.knockouts),
        Figure("Cards drawn", *drawn),
        Figure("Cards left", first.cards, second.cards),
    ]
