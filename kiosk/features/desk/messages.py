"""What the counting desk's banner and button say."""

from collections.abc import Sequence
from dataclasses import replace

from engine.tally.standing import VisitRecord
from engine.tally.verdicts import Countable, LooksPunched, Verdict
from engine.words import plural
from kiosk.core.notices import Notice, Tone
from kiosk.features.desk.counting import Receipt
from kiosk.features.desk.desk import Added, AskAgain
from kiosk.features.desk.stack import Line, Stack
from kiosk.features.desk.verdict_words import subject, verdict_notice
from scanner.scans import Source

CANCELLED = Notice(Tone.NEUTRAL, "Visit cancelled: nothing was counted", "Hand the cards back unpunched.")
NO_CARDS = Notice(Tone.WARNING, "This event has no cards yet", "Press F9 and open Cards, to import and print them.")
WITHDRAWN = Notice(Tone.WARNING, "↶ That visit was undone elsewhere", "Do not punch. Its cards can be shown again.")
PRACTICE = Notice(
    Tone.NEUTRAL, "Press F12 to lay a player's cards", "Then F2 or F3 for their team, and F5. F9 leads to the games."
)


def opening(stack: Stack, *, has_cards: bool = True) -> Notice:
    if not has_cards:
        return NO_CARDS
    if stack.lines:
        return Notice(Tone.WARNING, "These cards are waiting", "Check them against the pile, then count or cancel.")
    return Notice(Tone.NEUTRAL, "Next player, please", "Ask their team (F2 or F3), and show their cards.")


def team_picked(stack: Stack) -> Notice:
    step = "Check the number against the pile, then press F5." if stack.countable else "Now show their cards."
    return Notice(Tone.NEUTRAL, f"Counting for {stack.team.label}" if stack.team else "", step)


def most_urgent(added: Sequence[Added]) -> Added:
    def calm(each: Added) -> tuple[bool, ...]:
        return each.repeat, isinstance(each.verdict, Countable), not isinstance(each.verdict, LooksPunched)

    return min(reversed(added), key=calm)


def looks_punched(verdict: Verdict) -> Notice:
    return replace(
        verdict_notice(verdict), next_step="Look at the card marked ◎. Then F6: count it, or flag it as used."
    )


def not_yet(read: int, unread: int) -> str:
    return f"{read} read, {unread} not yet: move {'it' if unread == 1 else 'them'} out of the glare" if unread else ""


def arrivals(added: Sequence[Added], source: Source) -> Notice | None:
    urgent, new = most_urgent(added), [each for each in added if not each.repeat]
    good = sum(isinstance(each.verdict, Countable) for each in new)
    if not new and source is Source.CAMERA:
        return None
    if not new and isinstance(urgent.verdict, Countable):
        return Notice(Tone.WARNING, f"= ON THE STACK ALREADY  {subject(urgent.verdict)}", "It counts once.")
    notice = (
        looks_punched(urgent.verdict) if isinstance(urgent.verdict, LooksPunched) else verdict_notice(urgent.verdict)
    )
    if len(new) <= 1:
        return notice
    if good == len(new):
        return Notice(Tone.GOOD, f"✔ GOOD  {good} cards", "Check the number against the pile.")
    return Notice(notice.tone, f"{notice.headline}  ({len(new) - good} of {len(new)} refused)", notice.next_step)


def confirm_label(stack: Stack) -> str:
    if not stack.countable:
        return "Count"
    cards = plural(len(stack.countable), "card")
    return f"Count {cards} for {stack.team.label}" if stack.team else f"Count {cards}: which team?"


def ask_again(answer: AskAgain) -> Notice:
    cards = plural(answer.cards, "card")
    if answer.unread:
        headline = f"! {plural(answer.unread, 'card')} NOT READ, marked ? in the picture"
        return Notice(Tone.WARNING, headline, f"Move or scan each. Or F5 again counts only {cards}.")
    return Notice(Tone.WARNING, f"! Now {cards}: the camera just saw more", "Check the pile, then press F5 again.")


def punch(receipt: Receipt, unread: int = 0) -> Notice:
    if not receipt.counted:
        return Notice(Tone.WARNING, "Nothing was counted", "The list says what became of each card.")
    scored = f"{plural(receipt.points, 'point')} for {receipt.team.label}."
    refused = len(receipt.verdicts) - len(receipt.counted)
    rest = f"Set {plural(refused, 'card')} apart first: see the list." if refused else "Then hand them back."
    if unread:
        missed = f"Do not punch {plural(unread, 'unread card')} (?), unless scanned."
        rest = f"{missed} {rest}" if refused else missed
    return Notice(Tone.DONE, f"◉ PUNCH {plural(len(receipt.counted), 'card')}", f"{scored} {rest}")


def undone(visit: VisitRecord, stack: Stack) -> Notice:
    headline = f"↶ Undone: {plural(len(stack.lines), 'card')} back on the stack"
    return Notice(Tone.WARNING, headline, f"{visit.team.label} lost those points. Put the stack right and count again.")


def these(lines: Sequence[Line]) -> str:
    return subject(lines[0].verdict) if len(lines) == 1 else plural(len(lines), "card")
