"""What the desk must ask before it counts, and what each answer does to the stack.

F5 always takes `leave_out`: a card that is not counted or punched has lost nothing. F6 takes `accept`.
"""

from dataclasses import dataclass

from kiosk.features.desk.rows import Heap, Why
from kiosk.features.desk.stack import Stack
from kiosk.features.desk.whose import Shown, TeamGiven

MAY_ADD_A_CARD = (Why.WHOSE_CARD, Why.LOOKS_USED, Why.TARGET_HIDDEN)
ONLY_BEFORE_A_COUNT = (Why.WHOSE_PASS, Why.NOT_READ)


@dataclass(frozen=True)
class Doubt:
    why: Why
    keys: tuple[str, ...]  # of its rows


def doubts(stack: Stack) -> list[Doubt]:
    """Return the questions, in the order to ask them."""
    kinds = MAY_ADD_A_CARD + (ONLY_BEFORE_A_COUNT if stack.countable else ())
    found = [Doubt(why, stack.keys(why)) for why in kinds]
    if stack.lines.keys() <= stack.whose.left:  # no new player has shown a card, so the team may be a correction
        left = stack.keys(Why.LEFT_BEHIND, Heap.SET_APART)
        found.append(Doubt(Why.WHOSE_CARD, tuple(key for key in left if key not in stack.out)))
    return [doubt for doubt in found if doubt.keys]


def leave_out(stack: Stack, doubt: Doubt, now: float) -> None:
    if doubt.why is Why.WHOSE_PASS:
        assert stack.team
        stack.events.append(TeamGiven(now, stack.team))
        stack.rule_out(doubt.keys)
    else:
        stack.out.update(dict.fromkeys(doubt.keys, Why.LEFT_BEHIND if doubt.why is Why.WHOSE_CARD else doubt.why))


def accept(stack: Stack, doubt: Doubt, picked: str | None, now: float) -> None:
    """A hole or a pass needs a look of its own, so those answers are for the `picked` row alone."""
    one = picked if picked and picked in doubt.keys else doubt.keys[0]
    match doubt.why:
        case Why.WHOSE_CARD:
            passes = () if stack.whose.passes else stack.whose.doubted_passes
            stack.events += [Shown(now, key) for key in doubt.keys]
            stack.events += [TeamGiven(now, stack.passes[key].team, key, seen=True) for key in passes]
        case Why.LOOKS_USED:
            stack.lines[one].no_hole = True
        case Why.TARGET_HIDDEN:
            for key in doubt.keys:
                stack.lines[key].target_seen = True
        case Why.WHOSE_PASS:
            stack.rule_out([key for key in doubt.keys if key != one])
        case _:
            stack.rule_out(doubt.keys)
