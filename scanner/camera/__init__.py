"""From frames to the codes in them."""
