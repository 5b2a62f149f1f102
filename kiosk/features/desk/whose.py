"""Whose cards they are: a pure function of a visit's events says where one player ends and the next begins.

The events are cut into turns wherever the player may have changed. The last turn is the player at the desk. An earlier
turn is theirs too if it names the same team and pass, with no other player between. Otherwise it is left behind or
in doubt.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import Literal

from engine.cards import Team

BETWEEN_CARDS_S = 3.0  # at most, in a run that is surely one player's
PAUSE_S = 6.0  # in which the next player can step up
QUIET_S = 20.0  # after which they probably have


@dataclass(frozen=True)
class Shown:
    """A card, or whatever else was shown."""

    at: float
    key: str
    among: bool = False  # it showed among another player's cards
    kind: Literal["shown"] = "shown"


@dataclass(frozen=True)
class TeamGiven:
    """A team's key or command card, or a pass."""

    at: float
    team: Team
    player: str | None = None  # the pass's key
    seen: bool = False  # by the camera. Passes are worn, so it may be a bystander's
    kind: Literal["team"] = "team"


@dataclass(frozen=True)
class Silence:
    """Nothing has happened for a while, with none of the cards in view."""

    at: float
    kind: Literal["silence"] = "silence"


@dataclass(frozen=True)
class Asked:
    """The desk asked a question about the cards so far, which staff may not have noticed."""

    at: float
    unread: int = 0  # so many cards may be shown in answer
    kind: Literal["asked"] = "asked"


DeskEvent = Shown | TeamGiven | Silence | Asked


@dataclass(frozen=True)
class Whose:
    """The player at the desk. Whatever was shown is theirs, unless it is `left` or `doubted`."""

    team: Team | None = None
    passes: tuple[str, ...] = ()  # keys. With more than one, staff must say which
    left: frozenset[str] = frozenset()
    doubted: frozenset[str] = frozenset()
    doubted_passes: tuple[str, ...] = ()  # they go with the doubted cards


@dataclass
class _Turn:
    team: Team | None = None
    passes: dict[str, TeamGiven] = field(default_factory=dict)
    cards: set[str] = field(default_factory=set)
    clear_cut: bool = False  # from the turn before, so another team here is surely another player
    inherited: bool = False  # its team and passes are just those of the turn before
    contested: bool = False  # it began with a pass of the other team in view, and has no team until staff give one
    paused: bool = False  # since its first card
    room: float = inf  # for cards, before its inherited team lapses


def whose(events: Sequence[DeskEvent], could_count: Container[str]) -> Whose:
    turns = _turns(events, could_count)
    now, (left, doubted) = turns[-1], _among_others(events)
    passes, doubted_passes = dict(now.passes), dict[str, TeamGiven]()
    clear_cut = gone = cards_since = interrupted = False
    for later, turn in pairwise(reversed(turns)) if now.team else ():
        clear_cut |= later.clear_cut
        cards_since |= bool(later.cards)
        other_pass = bool(turn.passes and now.passes) and turn.passes.keys().isdisjoint(now.passes)
        other_player = other_pass or turn.team not in (None, now.team)
        same_player = turn.team is now.team and turn.passes.keys() == passes.keys()
        gone |= other_player and clear_cut
        interrupted |= other_player
        of_the_team = {key: given for key, given in turn.passes.items() if given.team is now.team}
        if gone:
            left |= turn.cards
        elif interrupted or (cards_since and not same_player):
            doubted |= turn.cards
            doubted_passes |= of_the_team
        else:
            passes |= of_the_team
    return Whose(now.team, tuple(passes), frozenset(left), frozenset(doubted), tuple(doubted_passes))


def _among_others(events: Sequence[DeskEvent]) -> tuple[set[str], set[str]]:
    """Return the cards that showed among another player's: those that a silence has left behind, and the rest."""
    left, doubted = set[str](), set[str]()
    for event in events:
        if isinstance(event, Silence):
            left, doubted = left | doubted, set()
        elif isinstance(event, Shown):
            left.discard(event.key)
            (doubted.add if event.among else doubted.discard)(event.key)
    return left, doubted


def _turns(events: Sequence[DeskEvent], could_count: Container[str]) -> list[_Turn]:
    turns = [_Turn()]
    last_shown = max((n for n, event in enumerate(events) if isinstance(event, Shown)), default=-1)
    for number, event in enumerate(events):
        before = events[max(0, number - 1)]
        if cut := _cut(turns[-1], before, event, could_count):
            turns.append(cut)
        turn, gap = turns[-1], abs(event.at - before.at)
        turn.paused |= bool(turn.cards) and gap >= (BETWEEN_CARDS_S if isinstance(event, Shown) else PAUSE_S)
        match event:
            case Shown(key=key):
                for each in turns:
                    each.cards.discard(key)
                if not event.among:
                    turn.cards.add(key)
            case TeamGiven(seen=True):
                _see_pass(turns, event, could_count)
            case TeamGiven():
                _give_team(turns, event, quick=gap < PAUSE_S, cards_follow=number < last_shown)
    return turns


def _cut(turn: _Turn, before: DeskEvent, event: DeskEvent, could_count: Container[str]) -> _Turn | None:
    """Return the turn that begins at `event`, if a wait or an open question begins one."""
    gap, is_card = abs(event.at - before.at), isinstance(event, Shown)
    paused = gap >= PAUSE_S
    in_vain = turn.team and turn.cards and not any(key in could_count for key in turn.cards)
    if isinstance(event, Asked):
        return None
    if isinstance(event, Silence) or (paused and in_vain):
        return _Turn(clear_cut=True)
    if isinstance(before, Asked) or gap >= QUIET_S:  # with the cards in view, or there would be a Silence
        room = (0 if paused else before.unread) if isinstance(before, Asked) else inf
        if is_card and not room:
            return _Turn(clear_cut=paused, contested=turn.contested)
        return _Turn(
            turn.team, dict(turn.passes), clear_cut=paused, inherited=True, contested=turn.contested, room=room
        )
    if is_card and (len(turn.cards) >= turn.room or (paused and turn.contested)):
        return _Turn(contested=turn.contested)
    return None


def _see_pass(turns: list[_Turn], given: TeamGiven, could_count: Container[str]) -> None:
    """Take in a pass that the camera saw. It gives the team only where no other team has a claim."""
    assert given.player
    waiting = (turn for turn in reversed(turns) if turn.team and any(key in could_count for key in turn.cards))
    claimed = turns[-1].team or next(waiting, _Turn()).team
    if claimed not in (None, given.team) or (turns[-1].contested and turns[-1].cards):
        turns.append(_Turn(contested=True))
    turn = turns[-1]
    turn.passes[given.player] = given
    turn.team, turn.room = None if turn.contested else given.team, inf


def _give_team(turns: list[_Turn], given: TeamGiven, *, quick: bool, cards_follow: bool) -> None:
    turn = turns[-1]
    as_before = turn.contested and given.team is turns[-2].team and given.player in (None, *turns[-2].passes)
    if as_before and not (turn.cards and cards_follow):
        turns[-2].cards |= turns.pop().cards  # the pass in view was a bystander's
        turn = turns[-1]
    other_pass = given.player and turn.passes and given.player not in turn.passes
    corrects_a_key = not (given.player or turn.paused or cards_follow)
    # Cards that came with no team may be the last player's, if this one's come after their team.
    lapsed = next((each.team for each in reversed(turns) if each.team and each.cards), None) if cards_follow else None
    other_team = (turn.team or lapsed) not in (None, given.team)
    if turn.inherited and not turn.cards:
        turn.passes = {}
    elif turn.cards and not corrects_a_key and (other_pass or turn.contested or other_team):
        turns.append(turn := _Turn(clear_cut=bool(given.player)))
    # A key right after a scanned pass outranks its team, and the pass is still credited.
    kept = {key: each for key, each in turn.passes.items() if each.team is given.team or (quick and not each.seen)}
    turn.passes = {given.player: given} if given.player else kept
    turn.team, turn.inherited, turn.contested, turn.room = given.team, False, False, inf
