"""The Heroes vs Villains duel."""
