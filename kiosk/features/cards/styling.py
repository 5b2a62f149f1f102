"""Changing the cards' look: the organiser's logo, colours and templates."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import get_args

from engine import codes
from engine.card_sets import card_set
from engine.cards import Card, Team
from engine.catalog.art import read_picture
from engine.catalog.card_list import starter_list
from engine.errors import BoothError
from engine.tally.entries import Setting
from engine.text_files import read_text
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth
from kiosk.features.cards.importing import keep_picture
from kiosk.features.teams.changing import change_teams, read_colour
from kiosk.printing.directions import LONGEST, Directions, directions_of
from kiosk.printing.directions import SETTING as DIRECTIONS
from kiosk.printing.look import SETTING, STORED_PICTURE, ColourName, PrintStyle, look_of
from kiosk.printing.press import TEMPLATES, open_press
from kiosk.printing.screen_images import logo_image
from kiosk.printing.sheets import back_data

MAX_TEMPLATE_BYTES = 200_000
_PICTURE = re.compile(r'(?<=\bimage\()("[^"\n]+")')
_WEB_ADDRESS = re.compile(r"(?P<scheme>https?://)?[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", re.IGNORECASE)
_PACKAGE = re.compile(r'\b(?:import|include)\s*"@')


def logo_note(booth: Booth) -> str:
    """Say so, if the logo is kept off the screens that players see."""
    if logo := look_of(booth.ledger).logo:
        try:
            logo_image(booth, logo)
        except BoothError as error:
            return f"The TV leaves the logo out. {error}"
    return ""


def restyle(
    booth: Booth,
    *,
    reset: bool = False,
    logo: Path | None = None,
    no_logo: bool = False,
    colours: Mapping[str, str] | None = None,
    templates: Mapping[str, Path | None] | None = None,
) -> PrintStyle:
    """All or nothing. A blank colour, or a template of None, goes back to the built-in one."""
    with booth.log.writing():
        now = PrintStyle() if reset else look_of(booth.ledger)
        sources = {game: path and _read_template(booth, path) for game, path in (templates or {}).items()}
        shades = {_colour_name(name): read_colour(text) for name, text in (colours or {}).items()}
        teams_colours = {team: shades.pop(team, "") for team in Team if reset or team in shades}
        if teams_colours:
            change_teams(booth, colours=teams_colours)
        look = PrintStyle.model_validate(
            {
                "logo": _keep(booth, logo) if logo else "" if no_logo else now.logo,
                "colours": {
                    name: value for name, value in dict([*now.colours.items(), *shades.items()]).items() if value
                },
                "templates": {game: source for game, source in (now.templates | sources).items() if source is not None},
            }
        )
        for game in sources.keys() & look.templates.keys():
            _try_out(booth, look, game)
        if reset or look != now:
            booth.record(Setting(name=SETTING, value=look.model_dump_json()))
    return look


def direct(booth: Booth, **changes: str) -> Directions:
    """Change what the cards and the poster tell attendees. A blank goes back to the built-in words."""
    if link := clean_line(changes.get("link", "")):
        changes["link"] = _web_address(link)
    for name, text in changes.items():
        if len(clean_line(text)) > LONGEST[name]:
            raise BoothError(f"'{shorten(clean_line(text))}' does not fit. Keep it to {LONGEST[name]} characters.")
    with booth.log.writing():
        try:
            now = directions_of(booth.ledger).model_dump(exclude={"format"})
        except BoothError:
            if not changes.keys() >= {"bring", "until", "find"}:  # those three replace a setting that cannot be read
                raise
            now = {}
        directions = Directions.model_validate(now | changes)
        if directions.model_dump(exclude={"format"}) != now:
            booth.record(Setting(name=DIRECTIONS, value=directions.model_dump_json()))
    return directions


def _web_address(text: str) -> str:
    """Phones open only an address that begins with its scheme."""
    if not (found := _WEB_ADDRESS.fullmatch(text)):
        raise BoothError(f"'{shorten(text)}' is not a web address. Write it as example.org/cards.")
    return text if found["scheme"] else f"https://{text}"


def built_in_template(game: str) -> str:
    return (TEMPLATES / "faces" / f"{game}.typ").read_text(encoding="utf-8")


def _colour_name(name: str) -> str:
    if (known := clean_line(name).lower()) not in (names := get_args(ColourName)):
        raise BoothError(f"There is no colour '{shorten(clean_line(name))}'. Choose one of: {', '.join(names)}.")
    return known


def _keep(booth: Booth, path: Path, where: str = "") -> str:
    try:
        picture = read_picture(path)
    except ValueError as error:
        raise BoothError(f"Cannot use the picture{where}: {clean_line(str(error))}.") from error
    keep_picture(booth, picture)
    return picture.digest


def _read_template(booth: Booth, path: Path) -> str:
    """Read a template with its pictures, which go into the log with it."""
    source = read_text(path, MAX_TEMPLATE_BYTES, "a template")

    def line(found: re.Match[str]) -> str:
        return f"line {len(source[: found.end()].splitlines())} of the template"

    def stored(found: re.Match[str]) -> str:
        if STORED_PICTURE.fullmatch(found[1]):
            return found[1]
        return f'"/art-{_keep(booth, path.parent / found[1][1:-1], f" in {line(found)}")}"'

    if package := _PACKAGE.search(source):
        raise BoothError(f"Fix {line(package)}: a package needs the network, so a template cannot use one.")
    if not re.search(r"\blet\s+face\b", source):
        raise BoothError("A template must define `#let face(design) = …`. Start from the built-in one.")
    return _PICTURE.sub(stored, source)


def _try_out(booth: Booth, look: PrintStyle, game: str) -> None:
    """Try a template on the game's starter list, which has every kind of card."""
    rows = starter_list(card_set(game)).rows
    cards = [Card(codes.new_code(), game, row.design, "", "", 0, own_code=False) for row in rows]
    with open_press(booth.ledger, look=look) as press:
        press.pages(
            "single.typ", {"cards": [*map(press.card_data, cards)], "backs": [back_data(cards[0], press.teams)]}
        )
