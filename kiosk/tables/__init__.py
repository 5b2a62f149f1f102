"""One table a game."""
