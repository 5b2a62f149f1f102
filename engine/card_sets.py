"""The one list of games. Each loads when first needed, to keep start-up short."""

import csv
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from io import StringIO
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, TypeAdapter

from engine.cards import CardSet, Team
from engine.errors import BoothError
from engine.teams import STANDARD_TEAMS, TEAMS_GAME, Teams

# Each game's package has `CARD_SET` in its module `cards`. If bots can play it, it has `SIMULATION` in `study`.
GAMES = {
    "heroes": "engine.games.duel",
    "powerverse": "engine.games.powerverse",
    "tf2": "engine.games.tf2",
}


def card_set(game: str) -> CardSet[Any]:
    if game not in GAMES:
        raise BoothError(f"There is no game '{game}'. Choose one of: {', '.join(GAMES)}.")
    found: CardSet[Any] = import_module(f"{GAMES[game]}.cards").CARD_SET
    return found


@lru_cache
def card_set_for(game: str, teams: Teams) -> CardSet[Any]:
    """Return it as an event's organiser meets it: its title, its starter and its lists use the teams' names."""
    cards = card_set(game)
    if game != TEAMS_GAME or teams == STANDARD_TEAMS:
        return cards
    from engine.games.duel.cards import DuelDesign

    class ListedDesign(DuelDesign):
        team: Annotated[Team, BeforeValidator(lambda cell: teams.parse(str(cell)))]

    designs: TypeAdapter[Any] = TypeAdapter(
        Annotated[ListedDesign, AfterValidator(lambda row: DuelDesign(**dict(row)))]
    )
    return replace(cards, title=teams.title, designs=designs, own_starter=_with_names(cards.starter(), teams))


def _with_names(starter: str, teams: Teams) -> str:
    rows, text = csv.DictReader(StringIO(starter)), StringIO()
    writer = csv.DictWriter(text, rows.fieldnames or (), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        name = teams.in_cell(teams.parse(row["team"]))
        # The apostrophe keeps a spreadsheet from running the name, and `Teams.parse` passes over it.
        writer.writerow(row | {"team": f"'{name}" if name.startswith(("=", "+", "-", "@")) else name})
    return text.getvalue()


def studies() -> dict[str, str]:
    """The module `study` of each game that bots can play, without loading it."""
    return {game: f"{package}.study" for game, package in GAMES.items() if find_spec(f"{package}.study")}
