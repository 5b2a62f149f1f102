"""What is true of cards, counts and games. No screen and no device."""
