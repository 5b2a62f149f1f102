"""The options that several of the `cards` commands take."""

import typer

from engine.card_sets import GAMES

GAME_CHOICES = "|".join(GAMES)


def game_name(text: str) -> str:
    if text.lower() not in GAMES:
        raise typer.BadParameter(f"a game is one of: {', '.join(GAMES)}.")
    return text.lower()
