"""The duel table."""
