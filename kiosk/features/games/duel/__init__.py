"""Heroes vs Villains duels."""
