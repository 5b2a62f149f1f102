"""The kiosk's screens. They forward and show; the use cases decide."""
