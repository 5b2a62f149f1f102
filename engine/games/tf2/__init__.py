"""The TF2 card and board game, an unofficial fan game."""
