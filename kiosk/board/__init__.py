"""The TV page: its server, and the kiosk's switch for it."""

LOOPBACK = "127.0.0.1"
PORT = 8642
