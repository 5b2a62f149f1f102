"""Sticks, joining an event, and sharing it live."""
