"""`cardbooth teams`"""

from typing import Annotated, TypeVar

import typer

from engine.cards import Team
from engine.emblems import Emblem
from kiosk.core.cli import Json, answer, open_booth, table
from kiosk.features.teams.changing import change_teams, in_print

T = TypeVar("T")
commands = typer.Typer()


def _colour_option(team: Team) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        f"--{team}-colour", f"--{team}-color", metavar="COLOUR", help="Such as teal or #7b2d8e."
    )
    return option


EmblemOption = Annotated[
    Emblem | None, typer.Option(metavar="EMBLEM", case_sensitive=False, help=f"One of: {', '.join(Emblem)}.")
]


@commands.command()
def teams(
    ctx: typer.Context,
    heroes: Annotated[str | None, typer.Option(metavar="NAME", help="The first team, on F2.")] = None,
    villains: Annotated[str | None, typer.Option(metavar="NAME", help="The second team, on F3.")] = None,
    heroes_colour: Annotated[str | None, _colour_option(Team.HEROES)] = None,
    villains_colour: Annotated[str | None, _colour_option(Team.VILLAINS)] = None,
    heroes_emblem: EmblemOption = None,
    villains_emblem: EmblemOption = None,
    as_json: Json = False,
) -> None:
    """Show or change the teams' names, colours and emblems."""
    names, colours = _given(heroes, villains), _given(heroes_colour, villains_colour)
    emblems = _given(heroes_emblem, villains_emblem)
    with open_booth(ctx) as booth:
        before = booth.ledger.teams
        now = change_teams(booth, names, colours, emblems) if names or colours or emblems else before
    rows = (
        [key, now[team].name, now[team].colour, now[team].emblem] for key, team in zip(("F2", "F3"), Team, strict=True)
    )
    answer(
        as_json,
        {team: now[team].name for team in Team}
        | {"colours": {team: now[team].colour for team in Team}, "emblems": {team: now[team].emblem for team in Team}},
        table(["Key", "Team", "Colour", "Emblem"], rows),
        *([in_print(before, now)] if now != before else []),
    )


def _given(*values: T | None) -> dict[Team, T]:
    return {team: value for team, value in zip(Team, values, strict=True) if value is not None}
