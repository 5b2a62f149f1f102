"""Players' mode: a laptop that offers only games."""
