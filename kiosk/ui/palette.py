"""Colours and emblems. Red and blue mean teams and nothing else. Each must also work among only 256 colours."""

from textual.theme import Theme

from engine.cards import Team
from kiosk.core.notices import Tone

INK = "#14151a"
PAPER = "#ececf1"
PANEL = "#30333f"
MUTED = "#9a9ca8"
TEAM_FILL = {Team.HEROES: "#1f5fd6", Team.VILLAINS: "#c2182f"}
TEAM_TEXT = {Team.HEROES: "#7db4ff", Team.VILLAINS: "#ff8585"}
EMBLEM = {Team.HEROES: "☼", Team.VILLAINS: "▼"}  # the cards show a star, which Windows 10's console lacks
TONE = {
    Tone.NEUTRAL: PAPER,
    Tone.GOOD: "#5fd38d",
    Tone.DONE: "#5fd38d",
    Tone.WARNING: "#ffd23f",
    Tone.REFUSED: "#dda0ff",
}

THEME = Theme(
    name="cardbooth",
    primary=PAPER,
    secondary=MUTED,
    accent=TONE[Tone.WARNING],
    success=TONE[Tone.GOOD],
    warning=TONE[Tone.WARNING],
    error=TONE[Tone.REFUSED],
    foreground=PAPER,
    background=INK,
    surface="#1e2028",
    panel=PANEL,
    variables={
        "heroes": TEAM_FILL[Team.HEROES],
        "villains": TEAM_FILL[Team.VILLAINS],
        "heroes-text": TEAM_TEXT[Team.HEROES],
        "villains-text": TEAM_TEXT[Team.VILLAINS],
        "muted": MUTED,
        "scrollbar": "#6c6c6c",
        "input-selection-background": "#585858",
    },
)


def team_badge(team: Team) -> str:
    return f"{EMBLEM[team]} {team.label}"


DOT = "•"
