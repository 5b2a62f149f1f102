"""The TV page, from a shell."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from kiosk.core.cli import Json, answer, open_booth
from kiosk.features.tv import tv_score
from kiosk.features.tv.address import LOOPBACK, PORT
from kiosk.features.tv.tv_score import TvMode

commands = typer.Typer()


@commands.command()
def board(
    ctx: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = PORT,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="This laptop's address on the TV's network.")] = LOOPBACK,
    as_json: Json = False,
) -> None:
    """Serve the TV scoreboard, until Ctrl+C."""
    from kiosk.features.tv.server import TvServer

    if not host.strip() or not host.isascii():  # an empty one would mean every network
        raise typer.BadParameter("--host is an address of this laptop, such as 192.168.1.20.")
    server = TvServer(ctx.obj.event, ctx.obj.laptop, host, port)
    with suppress(KeyboardInterrupt):
        answer(as_json, {"url": server.url}, f"The TV page is at {server.url} until you press Ctrl+C.")
        sys.stdout.flush()
        server.serve()


@commands.command()
def tv(
    ctx: typer.Context,
    mode: Annotated[TvMode | None, typer.Argument(case_sensitive=False, help="Leave it out to ask.")] = None,
    as_json: Json = False,
) -> None:
    """Choose what every TV shows: exact totals, a bar without numbers, or a frozen score."""
    with open_booth(ctx) as booth:
        if mode:
            tv_score.show(booth, mode)
        now, caveat = tv_score.showing(booth).mode, ""
        if booth.closing.seal():
            caveat = " It shows only the sealed result, after the reveal."
        elif tv_score.awaits_reveal(booth):
            caveat = " The result was never revealed, so it shows no figures until you choose a mode."
    answer(as_json, {"mode": now}, f"The TV's mode is {now}.{caveat}")
