"""What every part of the page is made of. ElementTree escapes users' words, so they stay text."""

import math
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from engine.cards import Team
from engine.teams import Teams

SIZES_PERCENT = range(100, 25, -5)
WRAPPED_LINE_FILL = 0.85  # of a line, since words are not broken

Child = Element | str | None


def tag(name: str, classes: str = "", *children: Child, **attributes: object) -> Element:
    """Make an element. An attribute's underscores become hyphens, and a child that is None is left out."""
    element = Element(name, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    if classes:
        element.set("class", classes.strip())
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + child
        elif child:
            element.text = (element.text or "") + child
    return element


def fitted(classes: str, *words: Child, letters: int, lines: float = 0, name: str = "div", **more: object) -> Element:
    """Make a box whose words are set smaller until they should fit. The script, where it runs, measures them instead.

    The box is about `letters` wide at full size. One that wraps its words is also `lines` high.
    """
    inner = tag("span", "", *words)
    length = cell_len("".join(inner.itertext()))

    def room(scale: float) -> float:
        rows = math.floor(lines / scale)
        return letters / scale * max(1, rows * WRAPPED_LINE_FILL)

    size = next((size for size in SIZES_PERCENT if length <= room(size / 100)), SIZES_PERCENT[-1])
    inner.set("style", f"font-size:{size}%")
    return tag(name, f"fits {'wraps ' if lines else ''}{classes}", inner, **more)


def icon(classes: str, path: str) -> Element:
    return tag("svg", classes, tag("path", d=path), viewBox="0 0 100 100", aria_hidden="true")


def emblem(team: Team, teams: Teams) -> Element:
    return icon(f"emblem {team}", teams[team].emblem.path)
