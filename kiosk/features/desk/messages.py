"""What the counting desk says. Only `order_to_punch` has the word in capitals, and it takes a Punching state."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine import codes
from engine.cards import Card
from engine.errors import BoothError
from engine.tally.ladder import Pass
from engine.tally.verdicts import Countable, OnCard
from engine.teams import Teams
from engine.words import ordinal, plural, shorten
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone, when
from kiosk.features.desk.counts import Count
from kiosk.features.desk.doubts import Doubt
from kiosk.features.desk.last_visit import LastVisit
from kiosk.features.desk.rows import Heap, InPile, Row, Why
from kiosk.features.desk.stack import Stack
from kiosk.features.desk.states import Punching
from kiosk.features.desk.verdict_words import VERDICT_WORDS, word_verdict

SIGNS = {Heap.GOOD: "√", Heap.SET_APART: "X", Heap.TO_CHECK: "?"}
TONES = {Heap.GOOD: Tone.GOOD, Heap.SET_APART: Tone.REFUSED, Heap.TO_CHECK: Tone.WARNING}
ASK_THE_TEAM = "Ask the player, and press F2 or F3. Or show their pass."
NEXT_PLAYER = Notice(Tone.NEUTRAL, "Next player, please", "Ask their team: F2 or F3. Then show their cards.")
WHICH_TEAM = Notice(Tone.WARNING, "Not counted yet: which team?", ASK_THE_TEAM)
NO_CARDS = Notice(Tone.WARNING, "This event has no cards yet", "Press F9, then open Lead's menu, Cards.")
MISSED = Notice(Tone.WARNING, "? NOT READ: the desk did not get that scan", "Scan it again.")
NOT_READ_ON_THE_PILE = Notice(Tone.WARNING, "? NOT READ: a card is face down or unclear", "Show it again.")
WITHDRAWN = Notice(Tone.WARNING, "That visit no longer scores", "It was undone elsewhere, or is late. Call the lead.")
PRACTICE = Notice(Tone.NEUTRAL, "Press F12 to lay a player's cards", "Then F2 or F3 for their team, and F5.")
ONLY_FROM_A_READER = Notice(Tone.WARNING, "That command card was not used", "It works only from a reader.")
MOST_DEPTHS = 4
KEY_NEEDED = "A command card answers no question. Press F5 or F6."
NEXT_STEPS = {
    Why.TAKEN_OUT: "It will not be counted. Do not punch it.",
    Why.LEFT_BEHIND: "It is an earlier player's, and will not be counted.",
    Why.WHOSE_CARD: "It showed with another player's cards. F5 will ask.",
    Why.LOOKS_USED: "Look for a hole or mark. F5 will ask.",
    Why.TARGET_HIDDEN: "Uncover its target, or F5 will ask.",
    Why.NOT_READ: "Show it again.",
}


def counting_stopped(booth: Booth) -> Notice | None:
    try:
        booth.require_counting()
    except BoothError as reason:
        outdated = "Counting has stopped: this laptop needs an update"
        return Notice(Tone.WARNING, outdated if booth.log.newer_format else "Counting is over", str(reason))
    return None


# Rows


def name_of(row: Row) -> str:
    if isinstance(row.subject, OnCard):
        return row.subject.card.design.name
    if isinstance(row.subject, Pass):
        return row.subject.name
    # In lower case, so that no stranger's code can pass for an order.
    return shorten(codes.key(row.subject.code)) if row.subject else ""


def tail_of(row: Row) -> str:
    """Return the last group of letters that is printed on a card, which tells copies apart."""
    return row.subject.code[-4:] if isinstance(row.subject, OnCard) else ""


def word_of(row: Row) -> str:
    if row.why or row.subject is None:
        return (row.why or Why.NOT_READ).value
    return "Pass" if isinstance(row.subject, Pass) else VERDICT_WORDS[type(row.subject)]


def ways_to_find(where: InPile) -> list[str]:
    """Say where a card lies, in ever fewer words."""
    nth = ordinal(where.from_top)
    if where.pile:
        return [f"{nth} from the top of pile {where.pile}", f"{nth} in pile {where.pile}", nth]
    return [f"{nth} from the top", nth]


def _depths(rows: Sequence[Row]) -> str:
    """Return such as ': 2nd, 7th from the top', where a headline has room for all of them."""
    depths = sorted(row.where.from_top for row in rows if row.where and not row.where.pile)
    return f": {', '.join(map(ordinal, depths))} from the top" if len(depths) == len(rows) <= MOST_DEPTHS else ""


def most_urgent(rows: Sequence[Row]) -> Row:
    return min(reversed(rows), key=lambda row: (row.heap is Heap.GOOD, row.heap is Heap.SET_APART))


def arrived(rows: Sequence[Row], stack: Stack, teams: Teams) -> Notice:
    row, good = most_urgent(rows), sum(row.heap is Heap.GOOD for row in rows)
    headline = f"{SIGNS[row.heap]} {word_of(row).upper()}  {name_of(row)}"
    if len(rows) > 1:
        headline = f"√ GOOD  {good} cards" if good == len(rows) else f"{headline}  ({good} of {len(rows)} are good)"
    if row.why or row.subject is None or isinstance(row.subject, Pass):
        return Notice(TONES[row.heap], headline, NEXT_STEPS[row.why or Why.NOT_READ])
    if isinstance(row.subject, Countable):
        step = _before_counting(stack) if stack.team else ASK_THE_TEAM
        return Notice(Tone.GOOD, headline, _left_behind(stack) + step)
    return Notice(TONES[row.heap], headline, word_verdict(row.subject, teams).next_step)


def _before_counting(stack: Stack) -> str:
    """Only in a pile does the camera notice a card that it did not read."""
    if stack.is_piled:
        return "Deal one at a time, and listen for each tick. Then press F5."
    return "Check the number against the cards, then press F5."


def shown_again(row: Row, stack: Stack, teams: Teams) -> Notice:
    again = Notice(Tone.WARNING, f"√ ON THE STACK ALREADY  {name_of(row)}", "It counts once.")
    return again if row.heap is Heap.GOOD else arrived([row], stack, teams)


def just_scored(card: Countable) -> Notice:
    return Notice(Tone.GOOD, f"√ Counted just now: {card.card.design.name}", "It is one of those to punch.")


def took_out(was: Row, stack: Stack, teams: Teams) -> Notice:
    row = stack.rows.get(was.key)
    if row is None:
        return Notice(Tone.NEUTRAL, f"Took out {name_of(was) or 'that scan'}", waiting(stack, teams).next_step)
    if row.why is Why.TAKEN_OUT and stack.lines[row.key].counted_before:
        return replace(
            arrived([row], stack, teams), next_step="It is punched already: its points are lost unless counted."
        )
    return arrived([row], stack, teams)


# The team


def waiting(stack: Stack, teams: Teams) -> Notice:
    if stack.team:
        return team_given(stack, teams)
    if stack.whose.passes:
        return Notice(Tone.WARNING, "? A pass of the other team is in view: which team?", ASK_THE_TEAM)
    cards = sum(isinstance(row.subject, OnCard) and row.heap is not Heap.SET_APART for row in stack.rows.values())
    if not cards:
        return NEXT_PLAYER
    step = "Press F2 or F3, or show the pass. Esc cancels, if the player has left."
    return Notice(Tone.NEUTRAL, f"{plural(cards, 'card')} waiting: which team?", step)


def team_given(stack: Stack, teams: Teams) -> Notice:
    assert stack.team
    headline, player = f"Counting for {teams[stack.team].name}", stack.player
    step = _before_counting(stack) if stack.countable else "Now show their cards."
    if player and player.team is not stack.team:
        return Notice(Tone.WARNING, f"{headline}, though the pass says {teams[player.team].name}", step)
    headline += f": {player.name}" if player else ""
    if stack.keys(Why.WHOSE_CARD):
        step = "Show any more cards, then press F5. It will ask about those marked ?."
    if left := _left_behind(stack):
        return Notice(Tone.WARNING, f"{headline}. {left.strip()}", step)
    return Notice(Tone.NEUTRAL, headline, step)


def pass_shown(player: Pass, stack: Stack, teams: Teams) -> Notice:
    if player.void:
        return Notice(Tone.WARNING, f"X {player.name}'s pass is void", "Ask their team, and count without it.")
    notice = waiting(stack, teams)
    return replace(notice, tone=Tone.GOOD) if notice.tone is Tone.NEUTRAL else notice


def _left_behind(stack: Stack) -> str:
    left = len(stack.keys(Why.LEFT_BEHIND, Heap.SET_APART))
    return f"{plural(left, 'card')} left behind. " if left else ""


# Counting


class Asking(NamedTuple):
    """A doubt in words, with the answers on F5 and F6."""

    notice: Notice
    safe: str
    other: str


def question(doubt: Doubt, stack: Stack) -> Asking:
    one, cards = len(doubt.keys) == 1, plural(len(doubt.keys), "card")
    them = "it" if one else "them"
    match doubt.why:
        case Why.WHOSE_CARD:
            headline = f"{cards} came earlier: {'is it' if one else 'are they'} this player's?"
            step, safe, other = "Look for each in the player's pile.", f"No: set {them} apart", f"Yes: count {them}"
        case Why.LOOKS_USED:
            headline, step = f"{cards} {'looks' if one else 'look'} used", "Is there a hole or a mark in the target?"
            safe, other = f"Set {them} apart", "No hole: count " + ("it" if one else "the picked one")
        case Why.TARGET_HIDDEN:
            headline = f"{cards} with a hidden target: is there a hole or a mark?"
            step = f"Another desk may have punched {them}. Uncover each target, or look yourself."
            safe, other = f"Set {them} apart", f"No hole: count {them}"
        case Why.WHOSE_PASS:
            headline, step = f"{len(doubt.keys)} passes: whose visit is this?", "Pick the player's with ↑ ↓."
            safe, other = "Count with no pass", "Credit the picked pass"
        case _:
            good = plural(len(stack.countable), "card")
            headline, step = f"{cards} NOT READ", f"Show {them} again. Or count {good}, and set the rest apart."
            safe, other = f"Count {len(stack.countable)}, set the rest apart", "No card is missing"
            if any(stack.rows[key].where for key in doubt.keys):  # a card that is dug out looks like any new one
                step = f"Press Esc, and show {them} again. If the desk has read {them} since, answer F6."
    if doubt.why in (Why.LOOKS_USED, Why.NOT_READ):
        headline += _depths([stack.rows[key] for key in doubt.keys])
    return Asking(Notice(Tone.WARNING, f"? {headline}", step), safe, other)


def confirm_label(stack: Stack, teams: Teams) -> str:
    if not stack.countable:
        return "Count"
    cards = plural(len(stack.countable), "card")
    return f"Count {cards} for {teams[stack.team].name}" if stack.team else f"Count {cards}: which team?"


def changed_elsewhere(stack: Stack) -> Notice:
    headline = f"Now {plural(len(stack.countable), 'card')}: a card's verdict has changed"
    return Notice(Tone.WARNING, headline, f"The list says which. {_before_counting(stack)}")


def nothing_to_count(stack: Stack) -> Notice:
    if stack.lines and not stack.keys(Why.NOT_READ):
        return Notice(Tone.WARNING, "Nothing to count", loss(stack) or "Hand the cards back. Next player, please.")
    return Notice(Tone.WARNING, "Nothing to count", "No card has been read. Give the team, and show the cards again.")


def cancelled(stack: Stack) -> Notice | None:
    if not stack.lines:
        return None
    tone = Tone.WARNING if stack.punched_already else Tone.NEUTRAL
    return Notice(tone, "Visit cancelled: nothing was counted", loss(stack) or "Hand the cards back unpunched.")


def loss(stack: Stack) -> str:
    lost = stack.punched_already
    points = plural(sum(card.points for card in lost), "point")
    return f"{plural(len(lost), 'card')} punched already, with no count: {points} lost unless counted." if lost else ""


def order_to_punch(state: Punching) -> str:
    return f"PUNCH {plural(len(state.count.scored), 'card')}"


def counted(count: Count, more: int, good: int) -> Notice:
    """`more` things have shown since the count, and `good` of those could be added to it."""
    apart = [row for row in count.apart.values() if row.why is not Why.LEFT_BEHIND]
    left = len(count.apart) - len(apart)
    first = [f"{plural(more, 'more card')} NOT COUNTED."] if more else []
    if apart:
        first.append(f"Set {plural(len(apart), 'card')} apart (X){'' if more else _depths(apart)}.")
    if left:
        first.append(f"{plural(left, 'card')} left behind, not counted.")
    step = "Punch only those marked √." if first else "Punch each on its target, then hand them back."
    if good:
        step += f" If {'it is' if good == 1 else 'they are'} this player's, press F6."
    return Notice(Tone.WARNING, " ".join(first), step) if first else Notice(Tone.DONE, "√ Counted", step)


# The last visit


def visit_name(visit: LastVisit) -> str:
    return f"the {when(visit.record.wall)[-5:]} visit"


def visit_amount(visit: LastVisit, teams: Teams) -> str:
    points = (f"{plural(points, 'point')} for {teams[team].name}" for team, points in visit.points.items())
    return ", ".join([plural(len(visit.codes), "card"), *points])


def undo_question(visit: LastVisit, lost: Sequence[Card], stack: Stack, teams: Teams) -> str:
    detail = f"It has {visit_amount(visit, teams)}. Its cards come back on the stack, to be counted again."
    if stack.lines:
        detail += " Those that are there now will be set apart."
    if lost:
        names = shorten(", ".join(card.design.name for card in lost), 80)
        points = plural(sum(card.design.worth or 0 for card in lost), "point")
        detail += f"\n\n{plural(len(lost), 'card')} cannot be counted again ({names}), so {points} will be lost."
    return detail


def undone(visit: LastVisit, teams: Teams) -> Notice:
    step = "Its cards are back on the stack. Fix it, and count again."
    return Notice(Tone.WARNING, f"Undid {visit_name(visit)}: {visit_amount(visit, teams)}", step)


def moved(visit: LastVisit, teams: Teams) -> Notice:
    return Notice(
        Tone.DONE, f"Moved {visit_name(visit)} to {teams[visit.record.team.other].name}", "It is still counted."
    )
