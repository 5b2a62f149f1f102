"""The PowerVerse table."""
