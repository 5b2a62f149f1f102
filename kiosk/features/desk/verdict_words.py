"""Verdicts as staff read them, on screen and in a shell."""

from typing import NamedTuple, assert_never

from engine import codes
from engine.card_sets import card_set
from engine.tally import verdicts as v
from engine.teams import Teams
from engine.words import plural, shorten
from kiosk.core.notices import when

VERDICT_WORDS = {
    v.Countable: "Good",
    v.AlreadyCounted: "Already counted",
    v.LooksPunched: "Looks used",
    v.Flagged: "Flagged as used",
    v.Voided: "Void",
    v.OtherGame: "Other game",
    v.Misread: "Misread",
    v.Unknown: "Unknown",
}


class Wording(NamedTuple):
    word: str
    next_step: str


def subject(verdict: v.Verdict) -> str:
    return verdict.card.design.name if isinstance(verdict, v.OnCard) else shorten(verdict.code)


def word_verdict(verdict: v.Verdict, teams: Teams, *, confirmed: bool = False) -> Wording:
    if confirmed and isinstance(verdict, v.Countable):
        return Wording("Counted", "Punch it.")
    return Wording(VERDICT_WORDS[type(verdict)], _next_step(verdict, teams))


def _next_step(verdict: v.Verdict, teams: Teams) -> str:
    match verdict:
        case v.Countable():
            return f"{plural(verdict.points, 'point')}."
        case v.AlreadyCounted(visit=visit):
            where = f"{when(visit.wall)}, {visit.station}, for {teams[visit.team].name}."
            return f"{where} Punch it if it has no hole."
        case v.LooksPunched():
            return "Look for a hole or mark: count it, or flag it as used."
        case v.Flagged():
            return "It scores no points. Hand it back."
        case v.Voided():
            return "A lead withdrew it. Call the lead."
        case v.OtherGame(card=card):
            return f"It is a {card_set(card.game).title} card. Hand it back."
        case v.Misread():
            return "Scan it again."
        case v.Unknown(code=code) if codes.checks_out(code) and codes.is_newer(code):
            return "A newer Cardbooth printed it. Call the lead."
        case v.Unknown(code=code) if codes.checks_out(code):
            return "If it bears this event's name, call the lead to sync. If not, hand it back."
        case v.Unknown():
            return "Not a card of this event. Hand it back."
        case _:
            assert_never(verdict)
