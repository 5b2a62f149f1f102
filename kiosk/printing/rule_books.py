"""What the games' rule books share."""

from typing import Any

from engine.cards import Design
from engine.collection import Collection


def example_card(design: Design) -> dict[str, Any]:
    """Return what `example` in rule_book.typ draws. It is in the built-in look, which the book's labels point at."""
    return design.face() | {"art": None, "layout": "wide", "on_screen": False} | Collection(()).facts(design)
