"""Changing the teams, so that whatever is printed or counted keeps its meaning."""

import re
from collections.abc import Mapping

from rich.cells import cell_len

from engine.cards import Team
from engine.colours import look_alike
from engine.emblems import Emblem
from engine.errors import BoothError
from engine.tally.entries import Setting
from engine.teams import SETTING, STANDARD_TEAMS, WIDEST_NAME, Teams, TeamStyle, name_key
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth


def change_teams(
    booth: Booth,
    names: Mapping[Team, str] = {},
    colours: Mapping[Team, str] = {},
    emblems: Mapping[Team, Emblem] = {},
) -> Teams:
    """All or nothing, from what was typed. A blank colour goes back to the standard one."""
    with booth.log.writing():
        now = booth.ledger.teams
        heroes, villains = (
            _restyled(
                now[team],
                _read_name(names.get(team, now[team].name)),
                read_colour(colours.get(team, now[team].colour)) or STANDARD_TEAMS[team].colour,
                emblems.get(team, now[team].emblem),
            )
            for team in Team
        )
        teams = Teams(heroes=heroes, villains=villains)
        if teams != now:
            require_sole_holder(booth)
            _check_names(teams, now)
            _check_look(teams)
            booth.record(Setting(name=SETTING, value=teams.model_dump_json()))
    return teams


def require_sole_holder(booth: Booth) -> None:
    """One laptop at a time changes the teams, and it knows every earlier change.

    Two that were apart could give one name to opposite teams. The setting is stored whole, so this covers colours too.
    """
    if not booth.laptops.own_grants():
        raise BoothError(f"Change the teams on {booth.seal_holders()}, which holds the seal. Then sync.")
    laptops = booth.laptops.listed()
    if any(laptop.holds_seal and not laptop.own for laptop in laptops):
        raise BoothError(f"Sync with {booth.seal_holders()} and back first. It still holds the seal too.")
    if any(laptop.missing for laptop in laptops):
        raise BoothError("Sync first. Some of another laptop's entries have not arrived, and they may name the teams.")


def in_print(before: Teams, after: Teams) -> str:
    """What a change means for things that were printed earlier."""
    renamed = [
        f"{before[team].name} are now {after[team].name}" for team in Team if before[team].name != after[team].name
    ]
    said = f"{', and '.join(renamed)}. " if renamed else ""
    return f"{said}Printed cards and passes still work. Print any posters, guides and command cards again."


def read_colour(text: str) -> str:
    """Return it as #rrggbb, or blank for the built-in one."""
    from PIL import ImageColor

    if not (text := clean_line(text)):
        return ""
    try:
        channels = ImageColor.getrgb(f"#{text}" if re.fullmatch(r"[0-9a-fA-F]{6}", text) else text.replace(" ", ""))
        return f"#{bytes(channels[:3]).hex()}"
    except ValueError:
        raise BoothError(f"'{shorten(text)}' is not a colour. Write it as #7b2d8e, or as a name: teal.") from None


def _read_name(text: str) -> str:
    name = clean_line(text)
    if not name_key(name) or not cell_len(name):
        raise BoothError("Give each team a name.")
    if cell_len(name) > WIDEST_NAME or len(name) > 4 * WIDEST_NAME:
        raise BoothError(
            f"'{shorten(name)}' is too long. A team's name has at most {WIDEST_NAME} letters, "
            f"or {WIDEST_NAME // 2} in Chinese, Japanese or Korean."
        )
    return name


def _restyled(was: TeamStyle, name: str, colour: str, emblem: Emblem) -> TeamStyle:
    former = tuple(each for each in dict.fromkeys([*was.former_names, was.name]) if each != name)
    return TeamStyle(name=name, colour=colour, emblem=emblem, former_names=former)


def _check_names(teams: Teams, before: Teams) -> None:
    """No name passes to the other team: its points, its passes and its command card would go with it.

    This laptop cannot know what has been printed, or counted elsewhere, so that holds for an empty event too.
    """
    if not teams.spellings(Team.HEROES) & teams.spellings(Team.VILLAINS):
        return
    for team in Team:
        if teams.spellings(team) & before.spellings(team.other):
            raise BoothError(
                f"'{teams[team].name}' is, or was, the other team's name. A name never changes sides, "
                "because printed passes and counted points would change sides with it."
            )
    raise BoothError(f"'{teams.heroes.name}' and '{teams.villains.name}' are too alike. Change one of the names.")


def _check_look(teams: Teams) -> None:
    first, second = teams.heroes, teams.villains
    if first.emblem is second.emblem:
        raise BoothError("Give each team its own emblem.")
    if look_alike(first.colour, second.colour, colour_blind=True):
        who = "" if look_alike(first.colour, second.colour, colour_blind=False) else " to colour-blind people"
        raise BoothError(
            f"The colours {first.colour} and {second.colour} look alike{who}, on paper or in the darker shades "
            "that screens use. Try blue against orange, or purple against green."
        )
