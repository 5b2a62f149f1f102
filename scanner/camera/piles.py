"""Which card lies on which, and the cards among them that were never read.

A card that comes to another's place goes on top of it. So does anything that hides the top card, keeps still, has a
card's outline and is not read. That is withdrawn if the card beneath shows again, or if it is read after all.
Where frames were lost for long enough to miss a card, one is taken to have been missed.
"""

from collections import deque
from collections.abc import Set
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, takewhile

from scanner.camera import outline
from scanner.camera.outline import Footprint, SmallFrame
from scanner.camera.track import new_spot
from scanner.scans import PileOrder

NEAR = 33  # millimetres between the middles of two cards of one pile. Side by side they are 63 apart
STILL = 3  # millimetres from one look to the next
CLEARING_S = 0.1  # for which the last of a hand or a card may still be over a card that has come to rest
UNSURE_S = 0.25  # before an unread card on a single one is reported. That may be a source pile, and a thumb on its code
SETTLING_S = 0.5  # in which a card may slide, or hide under the hand that dealt it
BLIND_S = 0.35  # between two looks, which is longer than the camera ever rests
WATCHED_S, REMEMBERED_S = 3.0, 60.0  # after the last sign of a pile
LOOK_BACK_S, LOOK_BACK_STEP_S = 1.5, 0.05  # for a card that was not read, under a pile's first
WATCHED_PILES = 4  # those last dealt on. A spread that is swept up would otherwise cost 48 times as much
TRIES = 3  # frames in which to look back for an outline
MOST_LAYERS = 1000
OUTLINED, NEW_EDGES = 0.68, 0.12  # shares of an outline
STIRRED, SOME_KEPT, KEPT, ALL_KEPT = 0.2, 0.15, 0.5, 0.85  # shares of a card's face


@dataclass(frozen=True)
class _Frame:
    at: float
    picture: SmallFrame
    read: dict[str, Footprint]

    def has_read_card(self, place: Footprint) -> bool:
        return any(place.distance(other) < NEAR for other in self.read.values())


@dataclass(eq=False)
class _Layer:
    name: str | int  # its text, or a spot's number
    place: Footprint  # where it lies
    landed_at: float
    seen: Footprint  # where it last showed, which may be in the air
    seen_at: float
    picture: SmallFrame | None  # from then. Buried cards give theirs up


@dataclass(eq=False)
class _Pile:
    layers: list[_Layer] = field(default_factory=list)  # from the bottom up
    active_at: float = float("-inf")
    first: _Layer | None = None  # the card that began it, until what lay beneath has been looked at
    table: SmallFrame | None = None  # from before that card

    @property
    def top(self) -> _Layer:
        return self.layers[-1]

    def had_time_for_another(self, since: float, until: float) -> bool:
        """Whether a card could have come and been covered between two looks, at the last two's pace or at any."""
        if not self.layers or not 0 <= since - self.top.seen_at < WATCHED_S:
            return False
        return len(self.layers) == 1 or until - since > self.top.landed_at - self.layers[-2].landed_at

    def is_unsure(self, at: float) -> bool:
        return len(self.layers) == 2 and isinstance(self.top.name, int) and at - self.top.landed_at < UNSURE_S


class Piles:
    """Follows the piles under one camera."""

    def __init__(self) -> None:
        self._piles: list[_Pile] = []
        self._layers: dict[str | int, tuple[_Layer, _Pile]] = {}  # by name
        self._recent: deque[_Frame] = deque()
        self._before: _Frame | None = None
        self._blind: tuple[float, float] | None = None  # the looks on either side of the last long gap
        self.dealt_at = float("-inf")  # when a card last landed on another
        self.withdrawn: list[int] = []  # the spots that the latest frame showed to be no unread cards

    @property
    def order(self) -> tuple[PileOrder, ...]:
        """The piles that hide something: a card beneath, or which card the top one is."""
        if not (now := self._before):
            return ()
        sure = (pile for pile in self._piles if not pile.is_unsure(now.at))
        piles = (tuple(layer.name for layer in reversed(pile.layers)) for pile in sure)
        return tuple(pile for pile in piles if isinstance(pile[0], int) or any(n not in now.read for n in pile[1:]))

    @property
    def in_view(self) -> Set[str] | None:
        return self._before.read.keys() if self._before else None

    def unread_top(self, place: Footprint) -> int | None:
        """Return the spot of the unread card that lies on top at this place."""
        pile = self._pile_at(place)
        return pile.top.name if pile and isinstance(pile.top.name, int) else None

    def see(self, at: float, picture: SmallFrame, read: dict[str, Footprint], *, moving: bool) -> None:
        """Take in a frame. `moving` says that the scene has changed just now."""
        now, self.withdrawn = _Frame(at, picture, read), []
        if self._before and at - self._before.at > BLIND_S:
            self._blind = self._before.at, at
        for text, place in read.items():
            self._see_card(text, place, now)
        lately = sorted(self._piles, key=lambda pile: pile.top.landed_at)[-WATCHED_PILES:]
        for pile in lately:
            if pile.first and at - pile.first.landed_at > LOOK_BACK_STEP_S and self._has_settled(pile, now):
                self._look_back(pile, pile.first)
            if at - pile.active_at < WATCHED_S:
                self._watch(pile, now, moving=moving)
        self._remember(now)

    def wait(self, at: float) -> None:
        """Take in a frame of a scene that has long been still, with the same cards read as in the last."""
        if before := self._before:
            self.withdrawn = []
            for pile in self._piles:
                pile.active_at = at if pile.active_at == before.at else pile.active_at
            self._remember(replace(before, at=at))

    # Cards that are read

    def _see_card(self, text: str, place: Footprint, now: _Frame) -> None:
        if text not in self._layers:
            self._land([_Layer(text, place, now.at, place, now.at, now.picture)], place, now)
            return
        layer, pile = self._layers[text]
        still = self._is_still(text, now)
        layer.seen, layer.seen_at = place, now.at
        if layer is pile.top:
            layer.picture = now.picture
        at_home = place.distance(layer.place) < NEAR
        alone = len(pile.layers) == 1
        onto_another = not (at_home and still) and self._pile_at(place, but=pile) is not None
        if alone and (onto_another or not at_home):
            self._move([layer], pile, place, now)
        elif at_home:
            pile.active_at = now.at
            if now.at - layer.landed_at < SETTLING_S or alone:
                layer.place = place
            self._uncover(layer, pile, now)
        elif onto_another:
            self._move([layer], pile, place, now)
        elif still:  # what it hid has come along, unless that shows where it was
            beneath = reversed(pile.layers[: pile.layers.index(layer)])
            hidden = [*takewhile(lambda each: each.name not in now.read, beneath)][::-1]
            self._move([*hidden, layer], pile, place, now)

    def _is_still(self, text: str | int, now: _Frame) -> bool:
        earlier = self._before.read if self._before else {}
        return text in earlier and text in now.read and earlier[text].distance(now.read[text]) < STILL

    def _uncover(self, layer: _Layer, pile: _Pile, now: _Frame) -> None:
        """The top card has been taken off, if the one beneath shows in its stead. Or it was a hand."""
        top = pile.top
        gone = top.name not in now.read and (isinstance(top.name, int) or now.at - top.seen_at > SETTLING_S)
        if gone and pile.layers[-2:-1] == [layer]:
            self._withdraw(top, pile)

    def _move(self, layers: list[_Layer], pile: _Pile, place: Footprint, now: _Frame) -> None:
        if pile.layers[-2:-1] == layers[-1:] and isinstance(pile.top.name, int):
            self._withdraw(pile.top, pile)  # it was uncovered, and will be noticed where it is dealt
        self._take_off(layers, pile)
        layers[-1].picture = now.picture
        self._land(layers, place, now)

    def _land(self, layers: list[_Layer], place: Footprint, now: _Frame) -> None:
        if not (pile := self._pile_at(place)):
            self._piles.append(pile := _Pile())
        elif isinstance(pile.top.name, int) and _still_shows(pile.top, now.picture):
            self._withdraw(pile.top, pile)
            self._land(layers, place, now)
            return
        if now.at - pile.active_at > WATCHED_S and not (pile.layers and isinstance(pile.top.name, int)):
            pile.first = layers[0]
        elif pile.layers:
            self.dealt_at = now.at
        if self._blind and pile.had_time_for_another(*self._blind):
            self._put_on(_Layer(new_spot(), place, now.at, place, now.at, None), pile, now.at)
        for layer in layers:
            layer.place, layer.landed_at = place, now.at
            self._put_on(layer, pile, now.at)

    def _pile_at(self, place: Footprint, but: _Pile | None = None) -> _Pile | None:
        near = [pile for pile in self._piles if pile is not but and place.distance(pile.top.place) < NEAR]
        return max(near, key=lambda pile: pile.active_at, default=None)

    def _put_on(self, layer: _Layer, pile: _Pile, at: float) -> None:
        pile.layers.append(layer)
        pile.active_at, self._layers[layer.name] = at, (layer, pile)
        for buried in pile.layers[-3:-2]:
            buried.picture = None
        self._take_off(pile.layers[:-MOST_LAYERS], pile)

    def _take_off(self, layers: list[_Layer], pile: _Pile) -> None:
        for layer in layers:
            del self._layers[layer.name]
        pile.layers = [layer for layer in pile.layers if layer.name in self._layers]
        if pile.first in layers:
            pile.first = None
        if not pile.layers:
            self._piles.remove(pile)

    def _withdraw(self, layer: _Layer, pile: _Pile) -> None:
        self._take_off([layer], pile)
        if isinstance(layer.name, int):
            self.withdrawn.append(layer.name)

    # Cards that are not

    def _watch(self, pile: _Pile, now: _Frame, *, moving: bool) -> None:
        top, before = pile.top, self._before
        if not before or not top.picture or top.name in now.read or now.has_read_card(top.place):
            return
        if isinstance(top.name, int) and now.at - top.landed_at < CLEARING_S:
            top.picture = now.picture
            return
        kept = outline.kept(top.picture, now.picture, top.seen)
        if kept is not None and kept > KEPT:
            pile.active_at = now.at
            if kept > ALL_KEPT:  # so that it is still known when the hand that holds it has swayed
                top.picture = now.picture
        elif moving and not before.has_read_card(top.place) and _is_at_rest(before.picture, now.picture, top.place):
            found = _card_near(top.place, before.picture, now.picture, pile.table)
            if found and kept is None and isinstance(top.name, int):  # only its edges tell one blank back from the next
                is_new = outline.outlined(now.picture, found) > outline.outlined(top.picture, found) + NEW_EDGES
                found = found if is_new else None
            if found:
                self._put_on(_Layer(new_spot(), found, now.at, found, now.at, now.picture), pile, now.at)

    def _has_settled(self, pile: _Pile, now: _Frame) -> bool:
        return pile.first is not pile.top or self._is_still(pile.top.name, now)

    def _look_back(self, pile: _Pile, first: _Layer) -> None:
        """Nothing was watching the place when the pile's very first card came, which may not have been read."""
        pile.first = None
        earlier = [frame for frame in self._recent if frame.at < first.landed_at]
        if not earlier or any(frame.has_read_card(first.place) for frame in earlier[:-3]):
            return
        pile.table = earlier[0].picture
        pairs = (
            (before.picture, after.picture)
            for after, before in pairwise(reversed(earlier))
            if _is_at_rest(before.picture, after.picture, first.place) and not _still_shows(first, after.picture)
        )
        for before, after in islice(pairs, TRIES):
            if found := _card_near(first.place, before, after, pile.table):
                layer = _Layer(new_spot(), found, first.landed_at, found, first.landed_at, None)
                pile.layers.insert(pile.layers.index(first), layer)
                self._layers[layer.name] = layer, pile
                return

    def _remember(self, now: _Frame) -> None:
        for pile in [pile for pile in self._piles if now.at - pile.active_at > REMEMBERED_S]:
            self._take_off(pile.layers, pile)
        self._before = now
        if not self._recent or now.at - self._recent[-1].at >= LOOK_BACK_STEP_S:
            self._recent.append(now)
        while now.at - self._recent[0].at > LOOK_BACK_S:
            self._recent.popleft()


def _still_shows(layer: _Layer, picture: SmallFrame) -> bool:
    return layer.picture is not None and (outline.kept(layer.picture, picture, layer.seen) or 0) > KEPT


def _is_at_rest(before: SmallFrame, now: SmallFrame, place: Footprint) -> bool:
    if outline.stirred(before, now, place) > STIRRED:
        return False
    kept = outline.kept(before, now, place)
    return kept is None or kept > KEPT


def _card_near(near: Footprint, before: SmallFrame, now: SmallFrame, table: SmallFrame | None) -> Footprint | None:
    place, outlined = outline.find_card((before, now), near)
    if outlined < OUTLINED:
        return None
    if table is None or outline.outlined(table, place) <= OUTLINED / 2:
        return place
    # A chequered cloth or a room is full of outlines, so it must also look different from before the pile.
    kept = outline.kept(table, now, place)
    unchanged = outline.stirred(table, now, place) <= STIRRED if kept is None else kept > SOME_KEPT
    return None if unchanged else place
