"""Colours, other than the teams' (`engine/teams.py`). Each must also work among only 256 colours."""

from textual.theme import Theme

from kiosk.core.notices import Tone

INK = "#14151a"
PAPER = "#ececf1"
PANEL = "#30333f"
MUTED = "#9a9ca8"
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
        "muted": MUTED,
        "scrollbar": "#6c6c6c",
        "input-selection-background": "#585858",
    },
)


DOT = "•"
