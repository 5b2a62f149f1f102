"""Backing up, joining, and pairing laptops."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kiosk.cli.common import Json, answer, progress_bar

commands = typer.Typer()


@commands.command()
def sync(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    join: Annotated[str | None, typer.Option(metavar="NAME", help="Which event to join, if DIR has several.")] = None,
    choose: Annotated[bool, typer.Option("--choose", help="Make DIR the kiosk's backup from now on.")] = False,
    as_json: Json = False,
) -> None:
    """Exchange entries with a folder or USB stick. It also joins an event, or rebuilds a damaged one."""
    from kiosk import sync_words as words
    from kiosk.booth import syncing

    with progress_bar("Writing") as progress:
        synced = syncing.sync(ctx.obj.event, ctx.obj.laptop, folder, join=join, choose=choose, progress=progress)
    for bad in synced.bad:
        print(words.bad_file(bad), file=sys.stderr)
    if synced.kept_aside:
        print(f"The event's database was damaged. {words.after_rebuilding(synced)}", file=sys.stderr)
    answer(
        as_json,
        {
            "event": synced.event_id,
            "name": synced.name,
            "received": synced.received,
            "sent": synced.sent,
            "joined": synced.joined,
            "kept_aside": synced.kept_aside and str(synced.kept_aside),
            "own_disk": synced.own_disk,
            "chosen": synced.chosen,
            "bad_files": [{"file": str(bad.path), "flaw": bad.flaw.name.lower()} for bad in synced.bad],
        },
        f"{words.headline(synced)}.",
        f"The kiosk backs up to {synced.folder}." if synced.chosen else "The kiosk keeps to its own backup folder.",
        *([words.OWN_DISK] if synced.own_disk else []),
    )
