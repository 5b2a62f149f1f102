"""What PowerVerse brings to the grammar of abilities: its triggers, conditions and effects."""
