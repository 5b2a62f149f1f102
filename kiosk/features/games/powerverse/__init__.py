"""PowerVerse at the kiosk: starting a game, refereeing it, and telling which shown card is meant."""
