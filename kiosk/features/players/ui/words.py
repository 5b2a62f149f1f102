"""The ladder and the answers, as the start screen sets them."""

from collections.abc import Sequence

from textual.content import Content

from engine.cards import Design
from engine.tally.ladder import Collector, Duellist, Ladder
from engine.teams import Teams
from kiosk.core.notices import Notice, Tone
from kiosk.features.players.answers import CardAnswer, PassAnswer
from kiosk.features.players.card_rules import card_rules
from kiosk.ui.palette import MUTED, TONE

GOLD = f"bold {TONE[Tone.WARNING]}"
SIGNS = {Tone.GOOD: "√", Tone.WARNING: "!", Tone.REFUSED: "×", Tone.NEUTRAL: "·"}
RUNG_WIDTH = 39  # for a name and its figure: all that the panel has at 80 columns
LINE = Content("\n")


def ladder(ladder: Ladder, teams: Teams) -> Content:
    lines = []
    if ladder.collectors:
        lines.append(Content.styled("TOP COLLECTORS", GOLD))
        lines += [_rung(each, f"{each.points:,}", teams) for each in ladder.collectors]
        lines.append(Content())
    if ladder.duellists:
        key = "Players beaten – lost to".rjust(RUNG_WIDTH - 8)
        lines.append(Content.assemble(("TOP DUELLISTS", GOLD), (key, MUTED)))
        lines += [_rung(each, f"{each.beaten:,} – {each.lost_to:,}", teams) for each in ladder.duellists]
    if not lines:
        invitation = "Ask at the desk for a pass.\nIt gives you a name, and a place\nhere when you score or duel."
        lines = [Content.styled("YOUR NAME HERE", GOLD), Content(), Content(invitation)]
    return LINE.join(lines).rstrip()


def _rung(player: Collector | Duellist, figure: str, teams: Teams) -> Content:
    place, team = player.place, player.team
    who = Content(player.name).truncate(RUNG_WIDTH - len(figure) - 1, ellipsis=True, pad=True)
    return Content.assemble(
        (f"{place:>2} ", MUTED), (f"{teams[team].emblem.sign} ", teams[team].text), who, (f" {figure}", "bold")
    )


def greeting(answer: PassAnswer) -> Notice:
    if not (album := answer.album):
        return Notice(Tone.NEUTRAL, f"Hello, {answer.name}", "This is your record.")
    headline = f"{answer.name}'s album: {album.brought:,} of {len(album.slots):,}"
    if album.slots and album.brought == len(album.slots):
        return Notice(Tone.GOOD, headline, "A full set! You have brought every design.")
    return Notice(Tone.NEUTRAL, headline, "Bring a missing design to the desk with your pass, and it goes in.")


def worth(answers: Sequence[CardAnswer]) -> Notice:
    if len(answers) > 1:
        good = [each for each in answers if each.tone is Tone.GOOD]
        tone = Tone.GOOD if len(good) == len(answers) else Tone.WARNING
        headline = f"{SIGNS[tone]} Still worth points: {len(good)} of these {len(answers)} cards"
        return Notice(tone, headline, f"If you laid more than {len(answers)}, show the others alone.")
    [answer] = answers
    name = f"{answer.design.name}. " if answer.design else ""
    return Notice(answer.tone, f"{SIGNS[answer.tone]} {answer.headline}", name + answer.detail)


def record(answer: PassAnswer) -> Content:
    team = Content.styled(answer.team.badge, f"bold {answer.team.text}")
    return LINE.join([Content.styled(answer.name, GOLD), team, Content(), *map(Content, answer.lines)])


def rules(design: Design) -> Content:
    """Set out what a PowerVerse or TF2 card does."""
    kind, parts = card_rules(design)
    lines = [Content.styled(kind, GOLD)]
    lines += [Content.assemble((f"{label}: " if label else "", MUTED), text) for label, text in parts]
    return LINE.join(lines)


def cards(answers: Sequence[CardAnswer], rows: int) -> Content:
    """A line a card, so that a whole hand can be checked at once. Bad news comes first."""
    lines = []
    for each in sorted(answers, key=lambda each: each.tone is Tone.GOOD):
        verdict = f"{SIGNS[each.tone]} {each.headline}", f"bold {TONE[each.tone]}"
        lines.append(Content.assemble(verdict, f"  {each.design.name}" if each.design else ""))
    if len(lines) > rows:
        lines[rows - 1 :] = [Content.styled(f"and {len(lines) - rows + 1} more", MUTED)]
    return LINE.join(lines)
