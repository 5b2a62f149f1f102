"""The scoreboard page for a TV."""
