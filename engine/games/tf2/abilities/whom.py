"""Whom an effect is for: how a designer names them, and which squares that means."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from engine.cells import parse_whole
from engine.games.grammar.phrases import Spelling, Words
from engine.games.tf2.abilities.rule import Occasion
from engine.games.tf2.board import FAR, Square
from engine.games.tf2.position import LONGEST_RANGE, Piece, Position


class Party(Enum):
    """The value is the wording in a cell."""

    SELF = "self"
    TARGET = "target"
    ENEMY = "enemy"
    FRIEND = "friend"
    TEAM = "team"
    EVERYONE = "everyone"
    ENEMY_BUILDING = "enemy building"
    OWN_BUILDING = "own building"


ON_A_CARD = {
    Party.TEAM: "teammate of yours",
    Party.EVERYONE: "other piece",
    Party.OWN_BUILDING: "building of yours",
}
PLURALS = {Party.ENEMY: "all enemies", Party.TEAM: "team", Party.EVERYONE: "everyone"}


class Whom(NamedTuple):
    party: Party
    every: bool = False
    within: int = 1
    chosen: bool = False  # by the player. Otherwise a single piece is the nearest

    @property
    def is_one_of_several(self) -> bool:
        return not self.every and self.party not in (Party.SELF, Party.TARGET)

    def cell(self) -> str:
        if self.party in (Party.SELF, Party.TARGET):
            return str(self.party.value)
        name = PLURALS.get(self.party, f"all {self.party.value}s") if self.every else self.party.value
        if self.within == FAR:
            return name if self.every else f"{name} anywhere"
        return f"{name} within {self.within}"

    def words(self, me: str) -> str:
        if self.party in (Party.SELF, Party.TARGET):
            return me if self.party is Party.SELF else "the target"
        name = ON_A_CARD.get(self.party, self.party.value)
        article = "each" if self.every else "the nearest" if not self.chosen else "an" if name[0] == "e" else "a"
        if self.within == FAR:
            return f"{article} {name}"
        may_seem_a_splash = self.every and self.party in (Party.ENEMY, Party.EVERYONE)
        return f"{article} {name} within {self.within}" + (f" of {me}" if may_seem_a_splash else "")

    def squares(self, position: Position, occasion: Occasion) -> list[Square]:
        """Return every piece that it could mean, the nearest first."""
        piece = occasion.piece
        if self.party is Party.SELF or self.party is Party.TARGET:
            named = piece if self.party is Party.SELF else occasion.target
            square = position.find(named.seat, named.role) if named else None
            return [] if square is None else [square]
        board, here = position.board, occasion.at
        found = []
        for at, other in position.pieces.items():
            if not self._includes(piece, other) or (distance := board.distance(here, at)) > self.within:
                continue
            if other.seat is not piece.seat:
                in_sight = not board.cover & (1 << here | 1 << at) if self.within == FAR else at in board.ranges[here]
                if not in_sight or (not self.every and distance > other.seen_from):
                    continue
            found.append((distance, at))
        return [at for _, at in sorted(found)]

    def _includes(self, piece: Piece, other: Piece) -> bool:
        ours = other.seat is piece.seat
        match self.party:
            case Party.ENEMY:
                return not ours
            case Party.FRIEND:
                return ours and other.is_teammate and other.role is not piece.role
            case Party.TEAM:
                return ours and other.is_teammate
            case Party.EVERYONE:
                return not ours or other.role is not piece.role
        return not other.is_teammate and ours == (self.party is Party.OWN_BUILDING)


SELF, TARGET = Whom(Party.SELF), Whom(Party.TARGET)
_PARTIES = {tuple(party.value.split()): party for party in Party}


class WhomSlot:
    """Reads `[all] [adjacent] party [within N | adjacent | anywhere]`."""

    def end(self, words: Words, start: int, spelling: Spelling) -> int | None:
        found = _scan(words, start)
        return found[1] if found else None

    def read(self, words: Words, spelling: Spelling) -> tuple[Whom, str]:
        found = _scan(words, 0)
        assert found
        party = found[0]
        if party in (Party.SELF, Party.TARGET):
            return Whom(party), party.value
        every = "all" in words or party in (Party.TEAM, Party.EVERYONE)
        if "within" in words:
            within = parse_whole(words[-1], 1, LONGEST_RANGE)
        else:
            within = FAR if "anywhere" in words or (every and "adjacent" not in words) else 1
        whom = Whom(party, every, within)
        return whom, whom.cell()

    def nearest(self, words: Words) -> str:
        for start in range(len(words)):
            if found := _scan(words, start):
                try:
                    return self.read(words[start : found[1]], Spelling({}))[1]
                except ValueError:
                    return f"{found[0].value} within {LONGEST_RANGE}"
        return Party.TARGET.value

    def examples(self) -> Sequence[str]:
        several = [Whom(party, True, within) for party in list(Party)[2:] for within in (1, 3, FAR)]
        single = [whom._replace(every=False) for whom in several if whom.party not in (Party.TEAM, Party.EVERYONE)]
        return [whom.cell() for whom in (SELF, TARGET, *single, *several)]


def _scan(words: Words, start: int) -> tuple[Party, int] | None:
    at = start
    while words[at : at + 1] in (("all",), ("adjacent",)):
        at += 1
    name = next((words[at : at + size] for size in (2, 1) if words[at : at + size] in _PARTIES), None)
    if name is None:
        return None
    party, end = _PARTIES[name], at + len(name)
    if party in (Party.SELF, Party.TARGET):
        return (party, end) if at == start else None
    if words[end : end + 1] in (("adjacent",), ("anywhere",)):
        return party, end + 1
    has_range = words[end : end + 1] == ("within",) and words[end + 1 : end + 2] and words[end + 1][0].isdecimal()
    return party, end + 2 if has_range else end
