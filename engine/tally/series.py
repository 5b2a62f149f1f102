"""A laptop's entries are numbered, and each names the one before it. So a gap shows, and so does a cloned laptop.

A clone has its original's id. The two share the entries from before the copy, and each goes on in a branch of its own.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Head(NamedTuple):
    """The last entry that a laptop wrote. Its number is 0 before the first."""

    number: int = 0
    id: str | None = None


class Link(NamedTuple):
    """An entry's place in its series."""

    number: int
    id: str
    previous: str | None


class Branch(NamedTuple):
    """One laptop's way through a series."""

    ids: tuple[str, ...]  # of the entries that are here, earliest first
    missing: int
    own: bool  # it ends in the head that was given


def branches(links: Iterable[Link], head: Head | None = None) -> list[Branch]:
    """One for each laptop that writes under this id. `head` is given on a laptop that is one of them.

    While entries are missing, what follows a gap is taken to go on from the nearest end before it.
    """
    held = {link.id: link for link in links}
    known = dict(held)
    if head and head.id and head.id not in held:
        known[head.id] = Link(head.number, head.id, None)
    followed = {link.previous for link in known.values()}

    parents: dict[str, str] = {}
    gaps: dict[str, int] = {}  # entries missing just before this one
    ends: list[Link] = []  # in order of number
    for link in sorted(known.values()):
        if link.previous in known and known[link.previous].number < link.number:
            parents[link.id] = link.previous
        elif link.number > 1:
            # An entry that is here names a predecessor that is not, so at least that one is missing.
            least = 1 if link.id in held else 0
            end = next((end for end in reversed(ends) if end.number < link.number - least), None)
            if end:
                ends.remove(end)
                parents[link.id] = end.id
            gaps[link.id] = link.number - 1 - (end.number if end else _fork_below(link, held, least))
        if link.id not in followed:
            ends.append(link)

    tips: list[str | None] = [end.id for end in ends]
    if head and head.id not in tips:  # a clone has gone on from this laptop's last entry
        tips.append(head.id)

    def branch(tip: str | None) -> Branch:
        path, step = [], tip
        while step:
            path.append(step)
            step = parents.get(step)
        here = tuple(each for each in reversed(path) if each in held)
        missing = sum(gaps.get(each, 0) for each in path) + len(path) - len(here)
        return Branch(here, missing, own=head is not None and tip == head.id)

    return [*map(branch, tips or [None])]


def _fork_below(link: Link, held: dict[str, Link], least: int) -> int:
    """The last place at which a branch with no known start can have left the others."""
    return max((each.number for each in held.values() if each.number < link.number - least), default=0)
