"""The lead's PIN."""
