"""The two teams' names, colours and emblems: one setting of the event, which `Ledger.teams` reads.

The log knows a team only as `heroes` or `villains`. Whatever people read or type goes through `Teams`.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from engine.cards import TEAM_SPELLINGS, Design, Team
from engine.cells import line, spelling
from engine.colours import FILL_LIGHTNESS, TEXT_LIGHTNESS, look_alike, shade
from engine.emblems import Emblem
from engine.formats import read_versioned
from engine.tally.entries import Frozen
from engine.words import clean_line, shorten

SETTING = "teams"
FORMAT = 1
TEAMS_GAME = "heroes"  # the key of the game whose cards score
WIDEST_NAME = 16  # columns, so that both totals fit the top line of the screen
BLUE, RED = "#1f5fd6", "#c2182f"
STANDARD_TEXT = {BLUE: "#7db4ff", RED: "#ff8585"}  # more vivid than `shade` makes them
COLOUR_WORDS = ("blue", "red")
# Endings of an English plural, and of its singular.
ENDINGS = [
    pair.split("/") for pair in ["s/", "es/", "ies/y", "ves/f", "ves/fe", "men/man", "ice/ouse", "eese/oose", "i/us"]
]

Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]
TeamName = Annotated[str, Field(min_length=1), line(4 * WIDEST_NAME)]


class TeamStyle(Frozen):
    """How one team is shown. Its name is users' text."""

    name: TeamName
    colour: Colour
    emblem: Emblem
    former_names: tuple[TeamName, ...] = ()  # they may be in print, so they mean this team for good

    @property
    def badge(self) -> str:
        return f"{self.emblem.sign} {self.name}"

    @property
    def fill(self) -> str:
        """The colour as a ground for white text."""
        return shade(self.colour, FILL_LIGHTNESS)

    @property
    def text(self) -> str:
        """The colour as text on a dark ground."""
        return STANDARD_TEXT.get(self.colour) or shade(self.colour, TEXT_LIGHTNESS)


class Teams(Frozen):
    format: int = FORMAT
    heroes: TeamStyle = TeamStyle(name="Heroes", colour=BLUE, emblem=Emblem.SHIELD)
    villains: TeamStyle = TeamStyle(name="Villains", colour=RED, emblem=Emblem.MASK)

    def __getitem__(self, team: Team) -> TeamStyle:
        return self.heroes if team is Team.HEROES else self.villains

    @property
    def title(self) -> str:
        """The name of the game that the teams' cards are for."""
        return f"{self.heroes.name} vs {self.villains.name}"

    def renamed(self, team: Team) -> bool:
        return self[team].name != STANDARD_TEAMS[team].name

    def recoloured(self, team: Team) -> bool:
        return self[team].colour != STANDARD_TEAMS[team].colour

    def without_former_names(self) -> "Teams":
        heroes, villains = (self[team].model_copy(update={"former_names": ()}) for team in Team)
        return Teams(heroes=heroes, villains=villains)

    def in_cell(self, team: Team) -> str:
        """The team in a list or an export. Until it is renamed that is its key, which scripts rely on."""
        return self[team].name if self.renamed(team) else team.value

    def game_in_cell(self, game: str) -> str:
        """A game in a list or an export, by the same rule."""
        return self.title if game == TEAMS_GAME and any(map(self.renamed, Team)) else game

    def summary(self, design: Design) -> str:
        """What a card is, in a few words, for lists."""
        return f"{self[design.allegiance].name}, {design.summary()}" if design.allegiance else design.summary()

    def spellings(self, team: Team) -> frozenset[str]:
        """Every name that the team has had, singular and plural, as `name_key` writes it."""
        built_in = [word for word, meant in TEAM_SPELLINGS.items() if meant is team and word not in COLOUR_WORDS]
        return _forms(self[team].name, *self[team].former_names) | {team.value, *built_in}

    def parse(self, text: str) -> Team:
        """Return the team that somebody typed, or raise ValueError."""
        # Blue and red name a team only while nothing else could be meant by them.
        plain = not any(self.recoloured(team) or self.spellings(team) & {*COLOUR_WORDS} for team in Team)
        if named := [team for team in Team if name_key(text) in self.spellings(team)]:
            return named[0]
        word = spelling(text)
        if (team := (TEAM_SPELLINGS | {each.value: each for each in Team}).get(word)) and (
            plain or word not in COLOUR_WORDS
        ):
            return team
        raise ValueError(f"'{shorten(clean_line(text))}' is not one of: {', '.join(map(self.in_cell, Team))}")


STANDARD_TEAMS = Teams()


def name_key(name: str) -> str:
    """A name without its case, spaces and joining marks. Other signs stay, since C++ and C# are two teams."""
    visible = (each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) != "Cf")
    return re.sub(r"[\s_.'’\ufe0f-]", "", "".join(visible)).casefold()


@lru_cache
def _forms(*names: str) -> frozenset[str]:
    keys = {name_key(each) for name in names for each in (name, re.sub(r"(?i)^(the|team) ", "", name))}
    swaps = [*ENDINGS, *(pair[::-1] for pair in ENDINGS)]
    others = {key.removesuffix(old) + new for key in keys for old, new in swaps if key.endswith(old) and len(key) > 2}
    return frozenset(keys | others) - {""}


class _ReleasedLook(Frozen):
    """Releases up to 0.2.0 kept the teams' colours in the cards' look."""

    colours: dict[str, Colour] = {}


@lru_cache
def read_teams(stored: str | None, look: str | None) -> Teams:
    """A malformed setting gives the standard teams, since the desk must go on counting."""
    if stored:
        return read_versioned(Teams, stored, "The teams' setting", FORMAT) or STANDARD_TEAMS
    try:
        colours = _ReleasedLook.model_validate_json(look or "{}", extra="ignore").colours
    except ValueError:
        return STANDARD_TEAMS
    heroes, villains = (
        STANDARD_TEAMS[team].model_copy(update={"colour": colours[team]} if team in colours else {}) for team in Team
    )
    teams = Teams(heroes=heroes, villains=villains)
    alike = teams != STANDARD_TEAMS and look_alike(heroes.colour, villains.colour, colour_blind=True)
    return STANDARD_TEAMS if alike else teams
