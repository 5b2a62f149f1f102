"""Turns a `Broadcast` into the page's HTML. Both forms of the page are this one document."""
