"""Backing up, joining, and pairing laptops."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from engine.words import clean_text
from kiosk.core.cli import Json, answer, at_terminal, progress_bar, table, upgrade_bar
from kiosk.features.backup import messages as words
from kiosk.features.backup import syncing
from kiosk.features.backup.messages import ago

commands = typer.Typer()


@commands.command()
def sync(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    join: Annotated[str | None, typer.Option(metavar="NAME", help="Which event to join, if DIR has several.")] = None,
    choose: Annotated[bool, typer.Option("--choose", help="Make DIR the kiosk's backup from now on.")] = False,
    as_json: Json = False,
) -> None:
    """Back up and share counts through a USB stick or folder. It also joins an event, or rebuilds a damaged one."""

    with upgrade_bar() as upgrading, progress_bar("Writing") as progress:
        synced = syncing.sync(
            ctx.obj.event,
            ctx.obj.laptop,
            folder,
            join=join,
            choose=choose or None,
            progress=progress,
            upgrading=upgrading,
        )
    for warning in words.warnings(synced):
        print(clean_text(warning), file=sys.stderr)
    answer(
        as_json,
        {
            "event": synced.event_id,
            "name": synced.name,
            "received": synced.received,
            "sent": synced.sent,
            "joined": synced.joined,
            "kept_aside": synced.repaired and str(synced.repaired.kept_aside),
            "own_disk": synced.own_disk,
            "chosen": synced.chosen,
            "bad_files": [{"file": str(bad.path), "flaw": bad.flaw.name.lower()} for bad in synced.bad],
            "missing": [{"station": laptop.station, "entries": laptop.missing} for laptop in synced.missing],
        },
        f"{words.headline(synced)}.",
        f"The kiosk backs up to {synced.folder}." if synced.chosen else "The kiosk keeps to its own backup folder.",
        *words.cautions(synced),
    )


@commands.command()
def pair(
    ctx: typer.Context,
    code: Annotated[str | None, typer.Argument(metavar="[CODE]", help="The code that the other laptop shows.")] = None,
    address: Annotated[str, typer.Option(metavar="IP[:PORT]", help="The other laptop's, if it is not found.")] = "",
    listen: Annotated[str, typer.Option(metavar="IP[:PORT]", help="Where this laptop listens from now on.")] = "",
    wait: Annotated[float, typer.Option(metavar="SECONDS", min=1, help="How long to wait for the other.")] = 180,
    as_json: Json = False,
) -> None:
    """Share the event live with another laptop. Run it on both. A laptop with no event joins the other's."""
    from kiosk.features.backup.live import identity, pairing, syncthing
    from kiosk.features.backup.live.link import LiveLink

    syncthing.program()
    code, address = code and identity.parse_code(code), address and identity.parse_address(address)
    peers = pairing.peers_of(ctx.obj.event, ctx.obj.laptop)
    if listen:
        peers.listen_on(listen)
    link = LiveLink(peers, inviting=True)
    try:
        own = pairing.own_code(peers, wait)
        said = f"This laptop's code is {own}."
        if not code and (as_json or not at_terminal()):
            answer(as_json, {"code": own}, said, f"Next: `cardbooth pair {own}` on the other, and its code here.")
            return
        print(said, file=sys.stderr)
        code = code or identity.parse_code(typer.prompt("The other laptop's code", err=True))
        print(f"Waiting for {code}…", file=sys.stderr)
        peer = pairing.pair(peers, code, address, wait)
    finally:
        link.stop(timeout_s=10)
    answer(
        as_json,
        {"code": own, "event": peers.event_id, "paired": {"code": peer.code, "station": peer.name}},
        f"Paired with {peer.name}. The laptops share the event whenever their kiosks are open.",
    )


@commands.command()
def laptops(ctx: typer.Context, as_json: Json = False) -> None:
    """List the paired laptops, and when each was last connected."""
    from kiosk.features.backup.live.pairing import peers_of

    paired = peers_of(ctx.obj.event, ctx.obj.laptop).listed(time.time())
    listed = table(["Laptop", "Code", "Heard"], ([peer.name, peer.code, ago(peer.silence)] for peer in paired))
    answer(
        as_json,
        [{"station": peer.name, "code": peer.code, "seconds_since_heard": peer.silence} for peer in paired],
        listed if paired else "No laptop is paired. Run `cardbooth pair` on both.",
    )


@commands.command()
def unpair(
    ctx: typer.Context, laptop: Annotated[str, typer.Argument(help="Its name or code.")], as_json: Json = False
) -> None:
    """Stop sharing with a lost or stolen laptop. What it counted stays."""
    from kiosk.features.backup.live import pairing

    peer = pairing.unpair(pairing.peers_of(ctx.obj.event, ctx.obj.laptop), laptop)
    answer(as_json, {"code": peer.code}, f"Unpaired {peer.name}. The other laptops follow when they hear this one.")
