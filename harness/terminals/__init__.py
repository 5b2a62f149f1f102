"""The kiosk in real Linux terminals, opened by the launcher."""
