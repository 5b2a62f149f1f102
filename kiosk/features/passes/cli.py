"""`cardbooth passes` and `cardbooth ladder`."""

from dataclasses import asdict
from typing import Annotated

import typer

from engine.tally.entries import short_id
from engine.words import plural
from kiosk.core.cli import Json, OptionalTeam, TeamOption, answer, open_booth, parse_team, progress_bar, table
from kiosk.features.passes.ladder import ladder_with_designs
from kiosk.features.passes.making import MOST_AT_ONCE, make_passes, passes_to_print
from kiosk.features.passes.voiding import find_pass, set_void
from kiosk.printing.cli import LabelsOption, Out, StartOption
from kiosk.printing.passes import print_passes
from kiosk.printing.printer import PrinterSetup, offset_note
from kiosk.printing.stickers import LABELS

commands = typer.Typer()
passes = typer.Typer(help="Make and print passes: badge stickers that give players a name.", no_args_is_help=True)
commands.add_typer(passes, name="passes")

Named = Annotated[str, typer.Argument(metavar="CODE|NAME")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="It stays in the history.")]


@passes.command()
def add(
    ctx: typer.Context,
    team_name: TeamOption,
    count: Annotated[int, typer.Option(min=1, max=MOST_AT_ONCE, metavar="N")],
    as_json: Json = False,
) -> None:
    """Make a batch of passes for one team."""
    with open_booth(ctx) as booth, booth.log.writing():
        team, teams = parse_team(booth, team_name), booth.ledger.teams
        made = make_passes(booth, team, count)
        batch = booth.passes.batches()[-1].id
    answer(
        as_json,
        {"passes": len(made), "batch": batch},
        f"Made {plural(len(made), 'pass', 'passes')} for {teams[team].name}, such as {made[0].name}.",
        f"To print just these: cardbooth passes print passes.pdf --batch {short_id(batch)}",
    )


@passes.command("list")
def list_passes(ctx: typer.Context, as_json: Json = False) -> None:
    """List every pass, oldest first."""
    with open_booth(ctx) as booth:
        every, teams = booth.passes.all(), booth.ledger.teams
    rows = ([each.code, teams[each.team].name, each.name, "void" if each.void else ""] for each in every)
    said = table(["Code", "Team", "Name", "Status"], rows) if every else "There are no passes yet."
    answer(as_json, [asdict(each) for each in every], said)


@passes.command("print")
def print_stickers(
    ctx: typer.Context,
    out: Out,
    labels: LabelsOption = "L7160",
    proof: Annotated[bool, typer.Option("--proof", help="The first page only, with outlines.")] = False,
    batch: Annotated[str | None, typer.Option(metavar="ID", help="This batch only.")] = None,
    team: OptionalTeam = None,
    start: StartOption = 1,
    as_json: Json = False,
) -> None:
    """Print the passes on label sheets. Printing again gives the same passes. Void ones are left out."""
    with open_booth(ctx) as booth, progress_bar("Printing") as progress:
        chosen = passes_to_print(booth, batch, None if team is None else parse_team(booth, team))
        offset = booth.laptop.recall(PrinterSetup).labels
        pages = print_passes(
            booth.ledger, chosen, out, LABELS[labels], proof=proof, start=start, offset=offset, progress=progress
        )
    said = f"Wrote {plural(pages, 'page')} for {labels} labels ({LABELS[labels].summary}) to {out}. Print at 100%."
    answer(as_json, {"file": str(out), "pages": pages}, said + offset_note("labels", offset))


@passes.command()
def void(ctx: typer.Context, which: Named, reason: Reason = "", as_json: Json = False) -> None:
    """Take a pass out of use and off the ladder. Its visits still score."""
    _set_void(ctx, which, reason, as_json, void=True)


@passes.command()
def restore(ctx: typer.Context, which: Named, reason: Reason = "", as_json: Json = False) -> None:
    """Put a void pass back, with its record."""
    _set_void(ctx, which, reason, as_json, void=False)


def _set_void(ctx: typer.Context, which: str, reason: str, as_json: bool, *, void: bool) -> None:
    with open_booth(ctx) as booth:
        player = find_pass(booth, which)
        changed = set_void(booth, player.code, void=void, reason=reason)
    said = f"{player.name}'s pass is {'void' if void else 'in use'}{'' if changed else ' already'}."
    answer(as_json, {"name": player.name, "void": void, "changed": changed}, said)


@commands.command()
def ladder(ctx: typer.Context, as_json: Json = False) -> None:
    """Rank the players by points collected and by duels won."""
    with open_booth(ctx) as booth:
        teams = booth.ledger.teams
        now, designs = ladder_with_designs(booth)
    collectors = [
        {"place": each.place, "name": each.name, "team": each.team, "points": each.points, "designs": designs[each.key]}
        for each in now.collectors
    ]
    collected = (
        [each.place, each.name, teams[each.team].name, f"{each.points:,}", designs[each.key]] for each in now.collectors
    )
    duelled = (
        [each.place, each.name, teams[each.team].name, each.beaten, each.lost_to, each.wins, each.losses, each.draws]
        for each in now.duellists
    )
    duellists = [
        {key: getattr(each, key) for key in ("place", "name", "team", "wins", "losses", "draws")}
        for each in now.duellists
    ]
    answer(
        as_json,
        {"collectors": collectors, "duellists": duellists},
        table(["Place", "Collector", "Team", "Points", "Designs"], collected)
        if now.collectors
        else "No pass has scored yet.",
        "",
        table(["Place", "Duellist", "Team", "Players beaten", "Lost to", "Wins", "Losses", "Draws"], duelled)
        if now.duellists
        else "No passes have duelled yet.",
    )
