"""What the three tables share. Each game has a folder in here."""
