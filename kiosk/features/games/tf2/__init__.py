"""TF2 at the kiosk: decks, maps, a match in play, and what the player is picking."""
