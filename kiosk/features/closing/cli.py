"""The end of the event, from a shell."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from engine.cards import Team
from engine.errors import BoothError
from engine.tally.entries import short_id
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.cli import Json, answer, open_booth, progress_bar, table
from kiosk.core.entry_words import describe_entry
from kiosk.core.logs import traced
from kiosk.core.notices import when
from kiosk.features.backup.from_commands import unread_in_backup
from kiosk.features.closing import closing, exporting
from kiosk.features.closing.messages import conflict_note, outcome, seal_notes

commands = typer.Typer()


@commands.command()
def close(ctx: typer.Context, as_json: Json = False) -> None:
    """Stop counting on this laptop."""
    with open_booth(ctx) as booth:
        changed = closing.close(booth)
    said = "Closed. Sync, so that the other laptops know." if changed else "This laptop was closed already."
    answer(as_json, {"changed": changed}, said)


@commands.command()
def take_seal(ctx: typer.Context, as_json: Json = False) -> None:
    """Make this the laptop that seals the result. Do it before closing it."""
    with open_booth(ctx) as booth:
        changed = closing.take_seal(booth)
        said = f"This laptop holds the seal. Sync with {booth.seal_holders()} and back, so that it gives the seal up."
    answer(as_json, {"changed": changed}, said if changed else "This laptop holds the seal already.")


@commands.command()
def give_seal(
    ctx: typer.Context, laptop: Annotated[str, typer.Argument(help="Its name or id.")], as_json: Json = False
) -> None:
    """Let another laptop seal the result, in place of this one."""
    with open_booth(ctx) as booth:
        closing.give_seal(booth, to := closing.find_laptop(booth, laptop))
    answer(as_json, {"changed": True, "station": to.station}, f"{to.station} holds the seal after its next sync.")


@commands.command()
def seal(
    ctx: typer.Context,
    anyway: Annotated[bool, typer.Option("--anyway", help="Do without laptops that are not ready.")] = False,
    as_json: Json = False,
) -> None:
    """Make the result final, and close this laptop. The TV hides the result until `reveal`."""
    with open_booth(ctx) as booth:
        if not (anyway or booth.closing.seal() or closing.not_ready(booth)):
            _require_backup_read(booth)
        _report(booth, as_json, changed=closing.seal(booth, anyway=anyway))


def _require_backup_read(booth: Booth) -> None:
    """A new or reopened laptop's entries may wait on a shared stick. The kiosk would have read them by itself."""
    unread = 0
    with traced(BoothError, OSError):  # a stick that is out is no reason to hold up the ceremony
        unread = unread_in_backup(booth.folder, booth.laptop)
    if unread:
        raise BoothError(
            f"Not sealed. The backup holds {plural(unread, 'entry', 'entries')} that this laptop has not read. "
            "Run `cardbooth sync` on it, or seal without them: add --anyway."
        )


@commands.command()
def reveal(ctx: typer.Context, as_json: Json = False) -> None:
    """Show the sealed result on the TV."""
    with open_booth(ctx) as booth:
        _report(booth, as_json, changed=closing.reveal(booth))


@commands.command()
def reopen(
    ctx: typer.Context,
    reason: Annotated[str, typer.Option(help="Why. It is kept in the log.")],
    all_laptops: Annotated[bool, typer.Option("--all-laptops", help="Let every laptop count again.")] = False,
    taking_seal: Annotated[bool, typer.Option("--take-seal", help="If the laptop with the seal is lost.")] = False,
    as_json: Json = False,
) -> None:
    """Undo the close and the seal, so that cards count again. Run it on the laptop that holds the seal."""
    with open_booth(ctx) as booth:
        changed = closing.reopen(booth, reason, all_laptops=all_laptops, taking_seal=taking_seal)
    answer(as_json, {"changed": changed}, "Reopened." if changed else "There is no seal or close to lift.")


@commands.command()
def result(ctx: typer.Context, as_json: Json = False) -> None:
    """Show which laptops have closed, the sealed result, and any late entries."""
    with open_booth(ctx) as booth:
        _report(booth, as_json)


def _report(booth: Booth, as_json: bool, **more: bool) -> None:
    now = closing.stage(booth)
    sealed = now.sealed
    late = booth.closing.late(sealed.entry.id) if sealed else []
    states = ([closing.laptop_name(each), closing.laptop_state(each)] for each in now.laptops)
    lines = [table(["Laptop", "State"], states), ""]
    if sealed:
        lines += [f"{outcome(now.score, now.teams)}. {'Revealed' if sealed.revealed else 'Not revealed yet'}."]
        lines += seal_notes(sealed, now.teams)
    else:
        totals = ", ".join(f"{now.teams[team].name} {now.score.of(team):,}" for team in Team)
        lines += [f"Not sealed. So far: {totals}."]
    if note := conflict_note(now):
        lines += [note]
    if late:
        rows = ([short_id(each.id), when(each.wall), each.station, describe_entry(each, now.teams)] for each in late)
        lines += ["", table(["Late entry", "When", "Where", "What"], rows)]
    value = asdict(now.score) | {
        "sealed": sealed is not None,
        "revealed": bool(sealed and sealed.revealed),
        "winner": (now.score.leader or "tie") if sealed else None,
        "without": sealed.without if sealed else [],
        "laptops": [*map(asdict, now.laptops)],
        "late": [{"id": each.id, "kind": each.payload.kind, "station": each.station} for each in late],
        "could_change_winner": now.could_change if now.outlook else None,
        "with_late": asdict(sealed.with_late if sealed else now.score),
    }
    answer(as_json, value | more, *lines)


@commands.command()
def export(
    ctx: typer.Context, out: Annotated[Path, typer.Argument(metavar="OUT.csv|OUT.xlsx")], as_json: Json = False
) -> None:
    """Save counted cards as a spreadsheet. The workbook adds visits, conflicts, other points, batches and totals."""

    if out.suffix.lower() not in exporting.SUFFIXES:
        raise typer.BadParameter("the file's name must end in .csv or .xlsx.")
    with open_booth(ctx) as booth, progress_bar("Exporting"):
        done = exporting.export(booth, out)
    answer(as_json, asdict(done), f"Wrote {out}. {done.summary}")
