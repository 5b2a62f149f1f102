"""The top of the page: whose event it is, the time left, who leads, and the rope."""

import math
from xml.etree.ElementTree import Element

from engine.cards import Team
from engine.teams import Teams
from engine.words import plural
from kiosk.features.tv.director import Broadcast, Countdown
from kiosk.features.tv.drawing.parts import emblem, fitted, tag
from kiosk.features.tv.picture import Invitation, TvSnapshot
from kiosk.features.tv.tv_score import Counting, TvMode, View

LONGEST_PULL_PERCENT = 44  # of the rope, from its middle
# How fast a lead moves the knot, so that a small one shows from the back of the hall. A bar's places are wide already.
EXACT_STRAIN, BAR_STRAIN = 12, 4
HURRY_S = 600


def header(broadcast: Broadcast) -> Element:
    picture = broadcast.picture
    logo = tag("img", id="logo", alt="", src=f"images/{picture.logo}") if picture.logo else None
    event = fitted("", picture.event, letters=24, lines=1.5, id="event", dir="auto")
    clock = _clock(picture.invitation, broadcast.now) if picture.invitation else None
    badge = tag("div", "", _badge(picture), id="badge")
    return tag("header", "", tag("div", "title", logo, event), tag("div", "notices", clock, badge))


def score(broadcast: Broadcast) -> Element:
    picture = broadcast.picture
    headline, caption = _headline(picture), _caption(picture)
    if isinstance(broadcast.scene, Countdown):
        headline, caption = str(broadcast.scene.seconds), "And the result is…"
    return tag(
        "section",
        "" if picture.view.totals else "numberless",
        fitted("", headline, letters=23, name="h1", id="headline", aria_live="polite"),
        tag("div", "teams", *(_team(team, picture.view, picture.teams) for team in Team)),
        _rope(picture.view, picture.teams),
        tag("p", "", caption, id="caption"),
        id="score",
    )


def leader(view: View) -> Team | None:
    if view.rope == 0.5:
        return None
    return Team.HEROES if view.rope > 0.5 else Team.VILLAINS


def _badge(picture: TvSnapshot) -> str:
    if picture.stage == "sealed":
        return "Hidden" if picture.reopened else "Sealed"
    if picture.stage == "revealed":
        return "Final"
    if picture.counting is Counting.CLOSED:
        return "Counting has closed"
    if picture.stage is TvMode.FROZEN:
        return "Frozen · cards still count" if picture.invitation and not picture.invitation.until else "Frozen"
    return "● Live"


def _headline(picture: TvSnapshot) -> str:
    if picture.stage == "revealed":
        return f"{picture.teams[picture.winner].name} win!" if picture.winner else "It’s a tie!"
    if picture.stage == "sealed":
        return "The score is a secret" if picture.reopened else "The count is in"
    if picture.stage is TvMode.FROZEN:
        return "The score is frozen"
    ahead, totals = leader(picture.view), picture.view.totals
    if not totals:
        return f"{picture.teams[ahead].name} are ahead" if ahead else "Too close to call"
    if ahead:
        return f"{picture.teams[ahead].name} lead by {totals[ahead] - totals[ahead.other]:,}"
    return "Level on points" if any(totals.values()) else "Pick a side"


def _caption(picture: TvSnapshot) -> str:
    if picture.stage == "sealed":
        return "Stay for the reveal"
    return "The rest is a secret until the closing" if picture.stage is TvMode.FROZEN else ""


def _clock(invitation: Invitation, now: float) -> Element | None:
    """Draw the time left by the laptop's clock, since a TV's own is often wrong."""
    if not invitation.until:
        return None
    words, hurry = f"Bring cards until {invitation.until}", False
    if invitation.deadline:
        left = round(invitation.deadline - now)
        words, hurry = f"{_span(left)} left to bring cards" if left > 0 else "Last call for cards", left <= HURRY_S
    return fitted("hurry" if hurry else "", words, letters=31, lines=1.5, id="clock")


def _span(seconds: int) -> str:
    days, hours, minutes = seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60
    if days:
        return f"{plural(days, 'day')} {hours} h"
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min" if seconds > HURRY_S else f"{minutes}:{seconds % 60:02}"


def _team(team: Team, view: View, teams: Teams) -> Element:
    mark, words = emblem(team, teams), teams[team].name
    name = (mark, words) if team is Team.HEROES else (words, mark)
    total = fitted("total", f"{view.totals[team]:,}", letters=7, id=team) if view.totals else None
    return tag("div", f"team {team}", fitted("", *name, letters=8, name="h2"), total)


def _rope(view: View, teams: Teams) -> Element:
    """The first team stands on the left, and pulls the knot its way."""
    strain = EXACT_STRAIN if view.totals else BAR_STRAIN
    knot, ahead = 50 - LONGEST_PULL_PERCENT * math.tanh(strain * (view.rope - 0.5)), leader(view)
    return tag(
        "div",
        "",
        tag("div", id="ground", style=f"left:{min(knot, 50):.1f}%;right:{min(100 - knot, 50):.1f}%"),
        tag("div", id="middle"),
        tag("div", id="rope"),
        tag("div", "", emblem(ahead, teams) if ahead else None, id="knot", style=f"left:{knot:.1f}%"),
        id="tug",
        aria_hidden="true",
    )
