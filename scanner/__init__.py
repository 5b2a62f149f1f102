"""From devices to text. Nothing here knows what a card is."""
