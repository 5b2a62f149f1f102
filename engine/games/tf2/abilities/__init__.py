"""TF2's triggers, conditions and effects, in the grammar that the games share."""
