"""Whether open conflicts could change the winner, as the lead's desk and the seal both say it."""

from engine.tally.outlook import Outlook
from engine.tally.standing import Score
from engine.teams import Teams
from engine.words import plural
from kiosk.core.notices import Tone
from kiosk.core.reports import Tinted


def lead_words(score: Score, teams: Teams) -> str:
    return f"{teams[score.leader].name} ahead by {abs(score.heroes - score.villains):,}" if score.leader else "a tie"


def outlook_words(outlook: Outlook, teams: Teams) -> Tinted:
    if not outlook.score.conflicts:
        return Tinted("No card is in conflict.", None)
    cards, now = f"{plural(outlook.score.conflicts, 'card')} in conflict", lead_words(outlook.score, teams)
    if upsets := outlook.upsets:
        ends = " or ".join(lead_words(upset, teams) for upset in upsets)
        return Tinted(f"{cards} COULD change the winner: from {now} to {ends}.", Tone.WARNING)
    return Tinted(f"{cards} cannot change the winner: {now}.", Tone.GOOD)
