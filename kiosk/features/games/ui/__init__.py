"""What the tables share on screen."""
