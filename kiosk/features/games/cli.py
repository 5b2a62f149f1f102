"""`cardbooth simulate`"""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from engine.card_sets import card_set, studies
from engine.cards import Design
from engine.catalog.card_list import ListFile, read_rows
from engine.games.game import Seat
from engine.games.levels import Level, Levels
from engine.games.tf2.study import on_map
from engine.store.log import NoEvent
from kiosk.core.cli import Json, answer, open_booth, progress_bar, table
from kiosk.features.games.decks import designs_in_play
from kiosk.features.games.simulating import (
    CARD_HEADER,
    card_row,
    card_verdicts,
    play_games,
    simulation_of,
    study_of_list,
)
from kiosk.features.games.tf2.maps import event_maps

commands = typer.Typer()

STUDIES = studies()
USUAL_GAMES = 200


def _levels(text: str) -> Levels:
    try:
        first, second = (Level(name.strip().lower()) for name in text.split(","))
    except ValueError:
        raise typer.BadParameter(
            f"--bots takes two levels, such as novice,expert. A level is one of: {', '.join(Level)}."
        ) from None
    return first, second


def _listed(game: str, file: Path, sheet: str | None) -> list[tuple[Design, int]]:
    # Codes and pictures make no difference to a game, so they need not be ready.
    header = ListFile(file, card_set(game), sheet, columns={"code": "", "art": ""}).header()
    return read_rows(header, file.parent).copies


def _in_play(ctx: typer.Context, game: str) -> list[tuple[Design, int]]:
    with suppress(NoEvent), open_booth(ctx) as booth:
        return designs_in_play(booth, game)
    return designs_in_play(None, game)


@commands.command()
def simulate(
    ctx: typer.Context,
    game: Annotated[str, typer.Argument(metavar="|".join(STUDIES))],
    cards: Annotated[Path | None, typer.Option(metavar="FILE", help="A card list to try. It is not imported.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of that workbook, if several hold lists.")] = None,
    games: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, help=f"{USUAL_GAMES}, or more with --cards.")
    ] = None,
    seed: int = 0,
    mode: str | None = None,
    map_: Annotated[str | None, typer.Option("--map", metavar="MAP|FILE", help="For tf2: play on this map.")] = None,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B", help=f"Player 1's and player 2's level: {', '.join(Level)}.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Test cards by having bots play games. They use your list, the event's cards, or else the starter list."""
    if (game := game.lower()) not in STUDIES:
        raise typer.BadParameter(f"a game to simulate is one of: {', '.join(STUDIES)}.")
    simulation = simulation_of(game)
    if map_ is not None:
        if game != "tf2":
            raise typer.BadParameter("--map is for tf2.")
        simulation = on_map(event_maps(ctx.obj.event).require(map_))
    if (mode := (mode or simulation.usual_mode).lower()) not in simulation.modes:
        raise typer.BadParameter(
            f"a mode of {game if map_ is None else 'this map'} is one of: {', '.join(simulation.modes)}."
        )
    levels = simulation.usual_bots if bots is None else _levels(bots)
    games = games or (simulation.trial_games if cards else USUAL_GAMES)
    if cards:
        study = study_of_list(simulation, game, _listed(game, cards, sheet), mode, levels)
    else:
        study = simulation.study(_in_play(ctx, game), mode, levels)
    with progress_bar("Playing") as progress:
        results = play_games(study, games, seed, progress)
    by_card = study.tally.results()
    endings = {ending: results.endings[ending] for ending in simulation.endings if results.endings[ending]}
    wins, findings = {str(seat.value): results.wins[seat] for seat in Seat}, study.findings()
    decided = max(1, results.wins.total())
    answer(
        as_json,
        {
            "games": games,
            "mode": mode,
            "endings": endings,
            "wins": wins,
            "findings": [[dict(zip(f.header, row, strict=True)) for row in f.rows] for f in findings],
            "cards": [asdict(card) for card in by_card],
        },
        table(["Ending", "Games", "Share"], ([name, n, f"{n / games:.0%}"] for name, n in endings.items())),
        "",
        table(["Player", "Wins", "Share"], ([seat, n, f"{n / decided:.1%}"] for seat, n in wins.items())),
        *(f"\n{table(finding.header, finding.rows)}" for finding in findings),
        f"\n{table(CARD_HEADER, map(card_row, by_card))}\n",
        *card_verdicts(study.tally),
    )
