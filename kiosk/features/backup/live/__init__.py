"""Laptops on one network share a sync folder through a Syncthing that the kiosk runs."""
