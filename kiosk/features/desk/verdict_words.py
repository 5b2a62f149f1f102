"""Verdicts as staff read them, on screen and in a shell."""

from typing import NamedTuple, assert_never

from engine import codes
from engine.card_sets import card_set
from engine.tally import verdicts as v
from engine.words import plural, shorten
from kiosk.core.notices import when


class Wording(NamedTuple):
    word: str
    next_step: str


def subject(verdict: v.Verdict) -> str:
    return verdict.card.design.name if isinstance(verdict, v.OnCard) else shorten(verdict.code)


def word_verdict(verdict: v.Verdict, *, confirmed: bool = False) -> Wording:
    match verdict:
        case v.Countable() if confirmed:
            return Wording("Counted", "Punch it.")
        case v.Countable():
            return Wording("Good", f"{plural(verdict.points, 'point')}.")
        case v.AlreadyCounted(visit=visit):
            where = f"{when(visit.wall)}, {visit.station}, for {visit.team.label}."
            return Wording("Already counted", f"{where} Punch it if it has no hole.")
        case v.LooksPunched():
            return Wording("Looks used", "Look for a hole or mark: count it, or flag it as used.")
        case v.Flagged():
            return Wording("Flagged as used", "It scores no points. Hand it back.")
        case v.Voided():
            return Wording("Void", "A lead withdrew it. Call the lead.")
        case v.OtherGame(card=card):
            return Wording("Other game", f"It is a {card_set(card.game).title} card. Hand it back.")
        case v.Misread():
            return Wording("Misread", "Scan it again.")
        case v.Unknown(code=code) if codes.checks_out(code) and codes.is_newer(code):
            return Wording("Unknown", "A newer Cardbooth printed it. Call the lead.")
        case v.Unknown(code=code) if codes.checks_out(code):
            step = "If it bears this event's name, call the lead to sync. If not, hand it back."
            return Wording("Unknown", step)
        case v.Unknown():
            return Wording("Unknown", "Not a card of this event. Hand it back.")
        case _:
            assert_never(verdict)
