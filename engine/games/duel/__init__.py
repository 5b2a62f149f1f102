"""The duel with the teams' cards."""
