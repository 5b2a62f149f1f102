"""An import's and an update's preview, in the same words for the screen and the shell."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from engine.cards import Team
from engine.catalog.card_list import CardList
from engine.catalog.rows import ListRow
from engine.store.queries.batches import SheetRecord
from engine.store.queries.holdings import HeldCard
from engine.teams import Teams
from engine.words import clean_line, number_ranges, plural, shorten
from kiosk.core.lookup import name_sheets
from kiosk.features.cards.changes import Change
from kiosk.features.cards.pairing import PairingDoubt
from kiosk.features.cards.renumbering import Renumbering
from kiosk.features.cards.updating import BatchUpdate, Update

CORRECTIONS_NAMED = 10
DOUBTS_NAMED, ROWS_NAMED = 20, 5


def list_size(cards: CardList) -> str:
    return f"{plural(len(cards.rows), 'design')} and {plural(cards.cards, 'card')}"


def card_words(row: ListRow, teams: Teams) -> str:
    return ", ".join(filter(None, [teams.summary(row.design), row.code and f"code {row.code}"]))


def batches_made(cards: CardList, label: str = "") -> list[str]:
    """One line, if the list says where its cards go."""
    if not any(row.batch for row in cards.rows):
        return []
    parts = [f"{named or 'no label'} ({part.cards:,})" for named, part in cards.by_batch(label).items() if part.cards]
    return [f"It makes {plural(len(parts), 'batch', 'batches')}: {', '.join(parts)}."]


def codes_question(example: str) -> tuple[str, str]:
    return (
        f"Do the cards already carry QR codes such as {shorten(example)}?",
        "If not, those are catalogue numbers, and Cardbooth makes the codes. "
        "It never prints codes like these, because players could guess them.",
    )


def tally(update: Update) -> dict[str, int]:
    """How many designs are changed, added and removed."""
    changes = update.changes
    added, removed = sum(change.is_new for change in changes), sum(change.is_removed for change in changes)
    return {"changed": len(changes) - added - removed, "added": added, "removed": removed}


def update_size(update: Update) -> str:
    counts = [(number, verb) for verb, number in tally(update).items() if number]
    if not counts:
        return "New ids" if update.changes_ids else "A new label" if update.matters else "Nothing to change"
    return ", ".join(f"{plural(n, 'design') if at == 0 else n} {verb}" for at, (n, verb) in enumerate(counts))


def doubt_words(doubt: PairingDoubt) -> str:
    """Such as: Sidekick (1 point, 9 cards, 5 counted)."""
    design = doubt.design
    facts = [plural(design.now["points"], "point")] if "points" in design.now else []
    facts.append(plural(len(design.copies), "card"))
    if counted := sum(card.scores_for is not None for card in design.cards):
        facts.append(f"{counted:,} counted")
    return f"{doubt.label} ({', '.join(facts)})"


def doubts_in_shell(update: Update, teams: Teams) -> str:
    lines = ["Nothing was updated: it is not certain which row is which design, and printed cards depend on that."]
    doubts = [(each, doubt) for each in update.batches for doubt in each.doubts]
    for batch, doubt in doubts[:DOUBTS_NAMED]:
        lines.append(f"What became of {doubt_words(doubt)}, in {batch.title}?")
        for label, row in islice(doubt.rows.items(), ROWS_NAMED):
            answer = shlex.quote(f"{doubt.label}={label}")
            lines.append(f"  If it is row {row.number}, {label} ({teams.summary(row.design)}): --same {answer}")
        if len(doubt.rows) > ROWS_NAMED:
            lines.append(f"  It may also be {plural(len(doubt.rows) - ROWS_NAMED, 'other row')}.")
        lines.append(f"  If it is gone, and its uncounted cards are to be void: --replaced {shlex.quote(doubt.label)}")
    if len(doubts) > DOUBTS_NAMED:
        lines.append(f"The same is asked of {plural(len(doubts) - DOUBTS_NAMED, 'other design')}.")
    return "\n".join([*lines, "Give those options to `cardbooth cards update`. A column 'id' avoids such questions."])


def change_words(change: Change, teams: Teams) -> list[str]:
    parts = ["removed from the list"] if change.is_removed else []
    if change.row and change.is_new:
        parts.append(f"new: {card_words(change.row, teams)}")
    parts += [_field_words(name, old, new, teams) for name, (old, new) in change.fields.items()]
    if change.added or change.returned:
        parts.append(f"{plural(change.added + len(change.returned), 'card')} added")
    if change.dropped:
        parts.append(f"{plural(len(change.dropped), 'card')} voided")
    if change.surplus:
        parts.append(f"{plural(change.surplus, 'counted card')} kept")
    return parts


def _field_words(name: str, old: Any, new: Any, teams: Teams) -> str:
    if name == "team":
        return f"team {teams.in_cell(Team(old))} → {teams.in_cell(Team(new))}"
    if name == "art":
        return "a new picture" if new else "no picture"
    if name == "text":
        return "new text" if new else "no text"
    if name == "name":
        return f"was called {old}"
    return f"{name.replace('_', ' ')} {_value(old)} → {_value(new)}"


def _value(value: Any) -> str:
    return "none" if value in (None, "", []) else clean_line(str(value))


def effects(update: Update, teams: Teams) -> Iterator[str]:
    """What it does to the totals, and to the paper."""
    if any(update.gains.values()):
        after = update.after
        totals = (f"{teams[team].name} {update.before.of(team):,} → {after.of(team):,}" for team in Team)
        yield f"Past counts change too: {', '.join(totals)}."
    else:
        yield "The totals stay as they are."
    if update.late:
        yield "The result is sealed. Later changes count only if a lead reopens it."
    for each in update.batches:
        if each.batch and each.relabelled:
            yield f"{each.batch.title} is now called {each.label}."
        yield from (f"{each.title}: {line}" for line in _paper(each))
    yield from _other_faces(update.renumbering)


def _other_faces(others: Renumbering) -> Iterator[str]:
    if not others.sheets:
        return
    before, after = others.sizes
    numbers = "numbers in the set" if before == after else f"numbers ('of {before:,}' becomes 'of {after:,}')"
    what = [words for words, changes in ((numbers, others.numbers), ("rarities", others.rarities)) if changes]
    where = "; ".join(f"{_sheets(each.records)} of {each.batch.title}" for each in others.sheets)
    yield f"Other cards get new {' and '.join(what)}: {where}."
    yield "Old prints of those still score. Reprint them only if the whole set must match."


def _paper(update: BatchUpdate) -> Iterator[str]:
    if update.batch is None:
        yield "this is a new batch, as none in use has that label. If it is not wanted, take its rows out."
    if outdated := update.outdated_cards:
        yield f"reprint {_sheets(_holding(update, outdated))}, and destroy any old print."
    if update.new_sheets:
        unlettered = update.batch and not update.added
        yield f"print the new {_new_sheets(update)}.{' The update adds letters to each number.' if unlettered else ''}"
    if voided := [card for change in update.changes for card in change.dropped]:
        sheets = _sheets(_holding(update, voided))
        yield f"this voids {plural(len(voided), 'card')} on {sheets}. If printed, take them out."


def to_print(update: Update) -> str:
    wanted = [
        f"{_sheets(sheets) if sheets else _new_sheets(each)} of {each.title}"
        for each in update.batches
        if (sheets := [*_holding(each, each.outdated_cards), *each.added]) or each.new_sheets
    ]
    others = " Print others only if the set's numbers must match." if update.renumbering.sheets else ""
    return (
        f"If you have printed already, F2 prints only {'; '.join(wanted)}."
        if wanted
        else "No sheet needs printing again."
    ) + others


def update_notes(update: Update) -> list[str]:
    kept = [
        f"{change.name} keeps its correction, though the list still has {field} {change.listed[field]}."
        for each in update.batches
        for change in each.changes
        for field in change.kept_corrections
    ]
    left_out = len(update.cards.rows) - sum(len(each.cards.rows) for each in update.batches)
    others = [f"{plural(left_out, 'row')} for other batches were not used."] if left_out else []
    return [*kept[:CORRECTIONS_NAMED], *others, *update.cards.notes]


def _holding(update: BatchUpdate, cards: Sequence[HeldCard]) -> list[SheetRecord]:
    return [update.sheets[place] for place in {card.sheet_index for card in cards}]


def _new_sheets(update: BatchUpdate) -> str:
    numbers = update.new_sheets
    return f"{'sheet' if len(numbers) == 1 else 'sheets'} {name_sheets(update.added) or number_ranges(numbers)}"


def _sheets(sheets: Sequence[SheetRecord]) -> str:
    return f"{'sheet' if len(sheets) == 1 else 'sheets'} {name_sheets(sheets)}"
