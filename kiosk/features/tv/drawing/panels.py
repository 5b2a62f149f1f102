"""The latest visits and games, and beside them the panel whose turn it is."""

from typing import assert_never
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from engine.tally.album import AlbumPlace
from engine.tally.ladder import Collector, Duellist
from engine.teams import Teams
from kiosk.features.tv.director import Lists, Panel
from kiosk.features.tv.drawing.parts import Child, emblem, fitted, tag
from kiosk.features.tv.drawing.race_chart import race_chart
from kiosk.features.tv.game_lines import GameLine
from kiosk.features.tv.picture import ROWS, Invitation, TvSnapshot, VisitLine

WIDEST_IN_FEED = 10  # columns of a team's name. A wider one would squeeze the player's, so its emblem stands for it


def feed(picture: TvSnapshot, most: int = ROWS) -> Element:
    lines: list[VisitLine | GameLine] = [*picture.visits]
    for game in picture.games:
        lines.insert(game.row, game)
    rows = []
    for line in lines:
        rows.append(_visit(line, picture.teams) if isinstance(line, VisitLine) else _game(line))
        if picture.games and line is picture.games[0]:  # only the newest game has room to name the other player
            rows.append(tag("li", "against", fitted("who", f"against {picture.games[0].against}", letters=34)))
    if not rows and picture.invitation:
        rows = [tag("li", "nobody", "None yet. Be the first!")]
    return _panel("visits", "Latest visits and games" if picture.games else "Latest visits", _list(rows[:most]))


def turn(picture: TvSnapshot, lists: Lists) -> Element | None:
    match panel := lists.panel:
        case Panel.COLLECTORS:
            rows = [_rung(each, picture.teams, tag("b", "", f"{each.points:,}")) for each in picture.collectors]
            return _panel(panel, "Top collectors", _list(rows), "points")
        case Panel.ALBUMS:
            return _panel(
                panel, "Fullest albums", _list([_album(each, picture.teams) for each in lists.albums]), "designs"
            )
        case Panel.DUELLISTS:
            rows = [_duellist(each, picture.teams) for each in picture.duellists]
            return _panel(panel, "Top duellists", _list(rows), "different players")
        case Panel.HOW:
            assert picture.invitation
            return _panel(panel, "How to get cards", _directions(picture.invitation))
        case Panel.RACE:
            assert picture.view.race
            return _panel(panel, "The race", tag("div", "plot", race_chart(picture.view.race, picture.teams)))
        case None:
            return None
        case _:
            assert_never(panel)


def _panel(name: str, title: str, body: Element, unit: str = "") -> Element:
    return tag("section", "panel", tag("h3", "", title, tag("small", "", unit) if unit else None), body, id=name)


def _list(rows: list[Element]) -> Element:
    return tag("ol", "", *rows)


def _visit(line: VisitLine, teams: Teams) -> Element:
    amount = "" if line.points is None else f"+{line.points:,} "
    name = teams[line.team].name
    whose = name if cell_len(name) <= WIDEST_IN_FEED else emblem(line.team, teams)
    what = tag("b", line.team, f"{amount}for ", whose)
    return tag("li", "", fitted("who", line.name, letters=19), " ", what, data_key=line.id)


def _game(line: GameLine) -> Element:
    what = tag("b", "game", f"{'won' if line.won else 'drew'} at {line.game}")
    return tag("li", "", fitted("who", line.who, letters=16), " ", what, data_key=line.id)


def _rung(player: Collector | Duellist | AlbumPlace, teams: Teams, *figures: Child, letters: int = 21) -> Element:
    place, who = tag("span", "place", str(player.place)), fitted("who", player.name, letters=letters)
    return tag("li", "", place, " ", emblem(player.team, teams), who, " ", *figures)


def _duellist(player: Duellist, teams: Teams) -> Element:
    """Both figures that give the place are shown, so that the order explains itself."""
    beaten, lost_to = tag("b", "", f"beat {player.beaten:,}"), tag("small", "", f"lost to {player.lost_to:,}")
    return _rung(player, teams, beaten, " ", lost_to, letters=17)


def _album(album: AlbumPlace, teams: Teams) -> Element:
    bar = tag("i", "filled", tag("i", style=f"width:{album.brought / album.slots:.0%}"))
    return _rung(album, teams, tag("b", "", f"{album.brought:,} of {album.slots:,}"), bar, letters=20)


def _directions(invitation: Invitation) -> Element:
    find = tag("span", "find", invitation.find or "They are all over the event. Look around, ask, and trade.")
    bring = tag("span", "bring", f"Bring them to {invitation.bring or 'the card booth'}")
    return fitted("directions", find, " ", bring, letters=25, lines=3.7)
