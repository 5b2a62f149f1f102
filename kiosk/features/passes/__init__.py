"""Passes: badge stickers that give players a name, and the ladder."""
