"""The whole page. As served it is complete, and it refreshes itself unless its script takes over."""

import base64
import hashlib
from datetime import datetime
from pathlib import Path
from string import Template
from xml.etree.ElementTree import Element, tostring

from engine.cards import Team
from engine.colours import channels
from engine.teams import Teams
from kiosk.features.games.duel.on_show import DuelView
from kiosk.features.tv.director import Broadcast, Countdown, Lists
from kiosk.features.tv.drawing.panels import feed, turn
from kiosk.features.tv.drawing.parts import tag
from kiosk.features.tv.drawing.scenes import duel_scene, moment_scene
from kiosk.features.tv.drawing.score import header, leader, score

FOLDER = Path(__file__).parents[1] / "page"
STYLES = ("tv.css", "panels.css", "scenes.css")
TEAM_STYLES = Template((FOLDER / "teams.css").read_text(encoding="utf-8"))
SCRIPT = "tv.js"
# Browsers keep these files, so that a refresh does not flicker. Their address changes when they do.
VERSION = hashlib.sha256(b"".join((FOLDER / name).read_bytes() for name in (*STYLES, SCRIPT))).hexdigest()[:12]
REFRESH_S = 2
# A <meta> refresh cannot be cancelled, so it is only for browsers with scripts off. Where they are on, this timer
# refreshes the page, and tv.js stops it once it has started. Any browser can run this one line.
TIMER = f"var refreshTimer = setTimeout(function () {{ location.reload() }}, {REFRESH_S * 1000})"
TIMER_HASH = "sha256-" + base64.b64encode(hashlib.sha256(TIMER.encode()).digest()).decode()
LINES_UNDER_A_SCENE = 2


def page(broadcast: Broadcast) -> str:
    picture, scene = broadcast.picture, broadcast.scene
    running = picture.stage not in ("sealed", "revealed")
    parts: list[Element | None]
    if isinstance(scene, Lists | Countdown):
        panels = [feed(picture) if running else None, turn(picture, scene) if isinstance(scene, Lists) else None]
        layout, parts = "panels", [None if picture.stage == "sealed" else tag("div", "lists", *panels)]
    else:
        middle = duel_scene(broadcast, scene) if isinstance(scene, DuelView) else moment_scene(broadcast, scene)
        has_lines = picture.visits or picture.games
        layout, parts = "scene", [middle, feed(picture, LINES_UNDER_A_SCENE) if has_lines else None]
    since = f"Out of date since {datetime.fromtimestamp(broadcast.now):%H:%M}. Reconnecting…"
    body = tag(
        "body",
        "",
        tag("div", "", since, id="stale", role="alert"),
        tag("main", layout, header(broadcast), score(broadcast), *parts),
        _team_styles(picture.teams),
        data_stage="countdown" if isinstance(scene, Countdown) else picture.stage,
        data_counting=picture.counting,
        data_leader=leader(picture.view) or "",
        data_winner=picture.winner or "",
    )
    return _document(body)


def waiting_page() -> str:
    """Return the page for an event that cannot be read."""
    advice = tag("p", "", "The laptop cannot read the event. Run “cardbooth tv” on it.")
    return _document(tag("body", "", tag("main", "waiting", tag("h1", "", "Waiting for the booth…"), advice)))


def _team_styles(teams: Teams) -> Element:
    """They go in the body, which the script redraws when they change. A TV's browser may lack CSS variables."""
    colours: dict[str, str] = {}
    for team in Team:
        fill = teams[team].fill
        colours |= {
            f"{team}_text": teams[team].text,
            f"{team}_fill": fill,
            f"{team}_clear": f"rgba{(*channels(fill), 0)}",
        }
    return tag("style", "", TEAM_STYLES.substitute(colours))


def _document(body: Element) -> str:
    head = tag(
        "head",
        "",
        Element("meta", charset="utf-8"),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "", "Cardbooth TV"),
        tag("noscript", "", tag("meta", http_equiv="refresh", content=REFRESH_S)),
        tag("link", rel="icon", href="data:,"),
        *(tag("link", rel="stylesheet", href=f"{name}?{VERSION}") for name in STYLES),
        tag("script", "", TIMER),
        tag("script", defer="", src=f"{SCRIPT}?{VERSION}"),
    )
    html = tag("html", "", head, body, lang="en", data_version=VERSION)
    return "<!doctype html>\n" + tostring(html, "unicode", method="html")
