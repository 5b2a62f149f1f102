"""The TF2 table: the kiosk as the board."""
