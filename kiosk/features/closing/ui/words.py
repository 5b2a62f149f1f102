"""What 'TV and closing' says."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum, auto

from textual.content import Content

from engine.store.queries.laptops import LaptopRecord
from engine.tally.entries import Entry
from engine.words import plural
from kiosk.core.entry_words import describe_entry
from kiosk.core.notices import Notice, Tone, when
from kiosk.features.closing.closing import ClosingState, holdups, laptop_name, laptop_state, next_steps
from kiosk.features.closing.messages import conflict_note, outcome, seal_notes
from kiosk.features.tv.deadline import deadline
from kiosk.features.tv.tv_score import TvMode
from kiosk.ui.palette import MUTED, TONE

GOOD, WARNING = TONE[Tone.GOOD], TONE[Tone.WARNING]
MODES = {
    TvMode.EXACT: "the totals, latest visits and top players",
    TvMode.BAR: "roughly who leads, with no numbers",
    TvMode.FROZEN: "the score stands still while counting goes on",
}
EXPORTING = "Export: .xlsx for everything, or .csv for the counted cards"


class ClosingStep(Enum):
    """One of the three things that F5 does, in their order."""

    CLOSE = auto()
    SEAL = auto()
    REVEAL = auto()

    @property
    def label(self) -> str:
        return self.name.title()


def page(url: str | None, trouble: str | None) -> Content:
    state = (f"● {url}", GOOD) if url else (f"▲ {trouble}", WARNING) if trouble else ("○ Off. F2 opens it.", MUTED)
    return Content.assemble(("Page  ", "bold"), state)


def mode(chosen: TvMode, *, sealed: bool, secret: bool) -> Content:
    said = f"{chosen.title()}: {MODES[chosen]}"
    if sealed:
        said = "Sealed: no figures until the reveal, then the result"
    elif secret:
        said = "Secret: no figures until the reveal, or until F3 sets a mode"
    return Content.assemble(("Mode  ", "bold"), said)


def until(words: str) -> Content:
    said = f"{words}. No countdown: for one, give a day and a time, as in Sunday 3 pm"
    if ends := deadline(words, datetime.now()):
        said = f"{words}. The TV counts down to {ends:%a %d %b, %H:%M}"
    unset = "Not set. F8 sets the deadline that the TV shows.", MUTED
    return Content.assemble(("Until ", "bold"), said if words else unset)


def next_step(now: ClosingState) -> ClosingStep | None:
    if not now.closed:
        return ClosingStep.CLOSE
    if not now.sealed:
        return ClosingStep.SEAL
    return None if now.sealed.revealed else ClosingStep.REVEAL


def advice(now: ClosingState) -> Notice:
    if now.sealed and now.sealed.late:
        late = plural(now.sealed.late, "entry", "entries")
        return Notice(Tone.WARNING, f"{late} came after the seal", "The result stands, unless you reopen it with F7.")
    if not now.closed:
        return Notice(Tone.NEUTRAL, "This laptop is counting", "After its last player, close it with F5.")
    if now.sealed and now.sealed.revealed:
        return Notice(Tone.DONE, outcome(now.score, now.teams), "The TV shows it. F4 exports the result.")
    if now.sealed:
        return Notice(Tone.DONE, "The result is sealed", "When the hall is watching, reveal it with F5.")
    if waiting := [laptop for laptop in now.laptops if not laptop.ready]:
        return Notice(Tone.WARNING, f"Closed here. Waiting for {plural(len(waiting), 'laptop')}", next_steps(waiting))
    if now.could_change:
        return Notice(Tone.WARNING, "Conflicts could change the winner", "Award them on the lead's desk, then seal.")
    return Notice(
        Tone.GOOD, "Every laptop listed has closed", "Check that every laptop is listed. Then press F5 to seal."
    )


def stage(now: ClosingState, late: Sequence[Entry]) -> Content:
    reached = {
        ClosingStep.CLOSE: now.closed,
        ClosingStep.SEAL: bool(now.sealed),
        ClosingStep.REVEAL: bool(now.sealed and now.sealed.revealed),
    }
    steps = [
        Content.styled(f"√ {step.label}", GOOD)
        if done
        else Content.styled(f"○ {step.label}", "bold" if step is next_step(now) else MUTED)
        for step, done in reached.items()
    ]
    lines = [Content.styled("  ──  ", MUTED).join(steps), Content()]
    if now.sealed:
        lines += [
            Content.styled(outcome(now.score, now.teams), "bold"),
            *map(Content, seal_notes(now.sealed, now.teams)),
            Content(),
        ]
    if note := conflict_note(now):
        lines += [Content.styled(note, WARNING if now.could_change else MUTED), Content()]
    lines += [_laptop(laptop) for laptop in now.laptops]
    if now.sealed and late:
        lines += [Content(), Content.styled("Late", "bold")]
        lines += [Content(f"{when(each.wall)}  {each.station}  {describe_entry(each, now.teams)}") for each in late]
        if more := now.sealed.late - len(late):
            lines += [Content.styled(f"And {more:,} more, which the export lists.", MUTED)]
    return Content("\n").join(lines)


def question(
    step: ClosingStep, now: ClosingState, waiting: list[LaptopRecord], unconfirmed: int
) -> tuple[str, str, str]:
    if step is ClosingStep.CLOSE:
        detail = "It will stop counting cards. Until you seal, you can still give bonuses and corrections here."
        if not now.holds_seal:
            detail = "It will take no more cards, bonuses or corrections. To seal on this laptop, take the seal first."
        if unconfirmed:
            detail += f" {plural(unconfirmed, 'card')} on its desk will stay uncounted."
        return "Close this laptop?", detail, "Close it"
    if step is ClosingStep.REVEAL:
        notes = seal_notes(now.sealed, now.teams)[1:] if now.sealed else []
        return "Reveal the result?", " ".join(["Every TV counts down from three, then shows it.", *notes]), "Reveal"
    ready = ", ".join(laptop.station for laptop in now.laptops if laptop.ready)
    detail = (
        f"This makes the score final. Laptops that are ready: {ready or 'none'}. "
        "If one is missing, sync with it first. Counts that arrive later score only if you reopen."
    )
    if now.score.conflicts:
        detail += f"\n\n{conflict_note(now)}"
    if waiting:
        said = f"{holdups(waiting)} {next_steps(waiting)}"
        return f"Seal without {plural(len(waiting), 'laptop')}?", f"{said}\n\n{detail}", "Seal anyway"
    if now.could_change:
        return "Seal while conflicts could change the winner?", detail, "Seal anyway"
    return "Seal the result?", detail, "Seal"


def reopening(now: ClosingState, chosen: TvMode) -> str:
    taking = "" if now.holds_seal else " This laptop takes the seal, so seal here."
    if not now.sealed:
        return f"Counting starts again. Other laptops hear of it when they sync.{taking}"
    tv = f"goes back to its {chosen} mode" if now.sealed.revealed else "shows no figures until you choose its mode"
    return (
        "The seal is lifted, and counting starts again. "
        f"With late entries: {outcome(now.sealed.with_late, now.teams)}. The TV {tv}.{taking}"
    )


def _laptop(laptop: LaptopRecord) -> Content:
    mark, colour = ("●", GOOD) if laptop.ready else ("▲", WARNING) if laptop.closed else ("○", MUTED)
    return Content.assemble((f"{mark} ", colour), laptop_name(laptop), (f"  {laptop_state(laptop)}", colour))
