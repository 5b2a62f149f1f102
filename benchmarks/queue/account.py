"""Holds what the log scored against whose each card was, and which were punched."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from benchmarks.queue.players import Device, Slip
from benchmarks.queue.table import QueueTable
from benchmarks.queue.volunteer import Served
from engine.cards import Team

VISITS = "Visits"
SCORED = "Cards scored"
WRONG_TEAM = "Cards scored for another player's team"
PUNCHED_FOR_NOTHING = "Cards punched that did not score"
CLEAN = "Visits with no slip"
QUESTIONS = "Questions in those"
EXTRA_KEYS = "Keys in those beyond 2, or 1 with a pass"
UNSCORED = "Cards of those that did not score"
FAULTS = (WRONG_TEAM, PUNCHED_FOR_NOTHING, QUESTIONS, EXTRA_KEYS, UNSCORED)

# Slips that look exactly like an ordinary visit, to any desk. The manual names them.
WRONG_KEY = "No sign: the wrong team was picked"
STRAY_CARD = "No sign: another player's card was shown with the pile"
BYSTANDER = "No sign: no team was given, and the camera saw a bystander's pass"
QUICK_CHANGE = "No sign: the player changed with no silence, and only one of the two gave a team"
NEVER_SENSED = "No sign: a card that the device never reported was punched"
NO_SIGN = (WRONG_KEY, STRAY_CARD, BYSTANDER, QUICK_CHANGE, NEVER_SENSED)
SILENCE_S = 30  # as the manual promises

LINGERING = {Slip.WALKS_OFF, Slip.UNNOTICED, Slip.HIDES_CARD, Slip.STRAY_CARD, Slip.BYSTANDER}  # in the next visit


def settle(visits: Sequence[Served], table: QueueTable, scored: Mapping[str, Team]) -> Counter[str]:
    figures = Counter({VISITS: len(visits), SCORED: len(scored)})
    for number, visit in enumerate(visits):
        player, before = visit.player, visits[number - 1].player if number else None
        for code in player.good:
            if scored.get(code, player.team) is player.team:
                continue
            if visit.last_key is player.team.other:
                figures[WRONG_KEY] += 1
            elif before and Slip.STRAY_CARD in before.slips and code == player.pile[0]:
                figures[STRAY_CARD] += 1
            elif player.slips >= {Slip.NO_KEY, Slip.BYSTANDER}:
                figures[BYSTANDER] += 1
            else:
                figures[QUICK_CHANGE if _runs_together(visits[max(0, number - 1) : number + 2]) else WRONG_TEAM] += 1
        for code in set(visit.punched) - scored.keys():
            # Held up and not read, a card is one more blur to a lid camera.
            blur = table.device is Device.LID and code in table.in_glare
            figures[NEVER_SENSED if blur or code not in table.ever_sensed else PUNCHED_FOR_NOTHING] += 1
        # Cards that were left may have joined the last visit, whose order to punch then outlasts its pile.
        swollen = number > 1 and visits[number - 2].player.slips & {Slip.WALKS_OFF, Slip.UNNOTICED}
        if not player.slips and not (before and before.slips & LINGERING) and not swollen:
            figures[CLEAN] += 1
            figures[QUESTIONS] += visit.questions
            figures[EXTRA_KEYS] += visit.keys - (1 if player.badge else 2)
            figures[UNSCORED] += len(player.good - scored.keys())
    return figures


def _runs_together(visits: Sequence[Served]) -> bool:
    """Whether one of these players walked off, and the desk got one visit's worth of signs from them and the next."""
    for first, second in pairwise(visits):
        if Slip.WALKS_OFF not in first.player.slips or (first.team_given and second.team_given):
            continue
        still_lying = Slip.LEAVES_CARDS in first.player.slips and not second.team_given
        if still_lying or second.began_at - first.left_at < SILENCE_S:
            return True
    return False
