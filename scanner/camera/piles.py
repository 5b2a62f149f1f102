"""Which pile each card is on, and which card it lies on.

A card that comes to another's place goes on top of it. Where frames were lost for long enough to miss a card, one is
taken to have been missed.
"""

from collections import deque
from collections.abc import Set
from dataclasses import replace
from itertools import takewhile

from scanner.camera.outline import Footprint, SmallFrame
from scanner.camera.pile import NEAR, SETTLING_S, WATCHED_S, Layer, Pile, PileFrame
from scanner.scans import PileOrder

STILL, MOVED = 3, 5  # millimetres from one look to the next, and from where a card was last pictured
CLEARING_S = 0.1  # for which the last of a hand may still be over a card that has come to rest
UNSURE_S = 0.25  # before an unread card on a single one is reported. That may be a source pile, and a thumb on its code
BLIND_S = 0.35  # between two looks, which is longer than the camera ever rests
REMEMBERED_S = 60.0  # after the last sign of a pile
LOOK_BACK_S, LOOK_BACK_STEP_S = 1.5, 0.05  # for cards that were not read, under a pile's first
TABLE_S, TABLE_STEP_S = 10.0, 0.3  # for the table as it was before them
WATCHED_PILES = 4  # those last dealt on. A spread that is swept up would otherwise cost 48 times as much
SOURCE_S, SOURCE_GIVES, SOURCE_HOLDS = 5.0, 2, 3  # a source has just given so many cards, and few of its own are known
MOST_LAYERS = 1000


class Piles:
    """Follows the piles under one camera."""

    def __init__(self) -> None:
        self._piles: list[Pile] = []
        self._recent: deque[PileFrame] = deque()
        self._older: deque[PileFrame] = deque()
        self._before: PileFrame | None = None
        self._blind: tuple[float, float] | None = None  # the looks on either side of the last long gap
        self._given: deque[tuple[float, Footprint]] = deque(maxlen=SOURCE_GIVES)  # whence cards last left for a pile
        self._cleared: deque[tuple[Footprint, SmallFrame]] = deque(maxlen=WATCHED_PILES)  # a place, and its table
        self.dealt_at = float("-inf")  # when a card last landed on another
        self.withdrawn: list[int] = []  # the spots that the latest frame showed to be no unread cards

    @property
    def order(self) -> tuple[PileOrder, ...]:
        """The piles that hide something: a card beneath, or which card the top one is."""
        if not (now := self._before):
            return ()
        sure = (pile for pile in self._piles if not _is_unsure(pile, now.at))
        piles = (tuple(layer.name for layer in reversed(pile.layers)) for pile in sure)
        return tuple(pile for pile in piles if isinstance(pile[0], int) or any(n not in now.read for n in pile[1:]))

    @property
    def in_view(self) -> Set[str | int] | None:
        return self._before.read.keys() if self._before else None

    def unread_top(self, place: Footprint) -> int | None:
        """Return the spot of the unread card that lies on top at this place."""
        pile = self._pile_at(place)
        return pile.top.name if pile and isinstance(pile.top.name, int) else None

    def see(self, at: float, picture: SmallFrame, read: dict[str, Footprint], *, moving: bool) -> None:
        """Take in a frame. `moving` says that the scene has changed just now."""
        now, spots = PileFrame(at, picture, dict(read.items())), self._spots()
        before = self._before or now
        if at - before.at > BLIND_S:
            self._blind = before.at, at
        for text, place in read.items():
            self._see_card(text, place, before, now)
        for pile in sorted(self._piles, key=lambda pile: pile.top.landed_at)[-WATCHED_PILES:]:
            if self._is_source(pile, at):  # its unread cards are noticed where they are dealt
                pile.take_off([layer for layer in pile.layers if layer.is_unread])
                pile.first = None
                continue
            first = pile.first
            if first and at > first.landed_at and (first is not pile.top or _is_still(first, before, now)):
                self._look_back(pile, first, now)
            if at - pile.active_at < WATCHED_S:
                self._watch(pile, before, now, moving=moving)
        self.withdrawn = sorted(spots - self._spots())
        self._remember(now)

    def wait(self, at: float) -> None:
        """Take in a frame of a scene that has long been still, with the same cards read as in the last."""
        if before := self._before:
            self.withdrawn = []
            for pile in self._piles:
                pile.active_at = at if pile.active_at == before.at else pile.active_at
                pile.top.seen_at = at if pile.top.seen_at == before.at else pile.top.seen_at
            self._remember(replace(before, at=at))

    def _watch(self, pile: Pile, before: PileFrame, now: PileFrame, *, moving: bool) -> None:
        """A pile that gives its top card to another, and leaves the table bare, has gone with that card."""
        given, place = pile.last_given, pile.top.place
        onto = next((each for each in self._piles if given in each.layers), None) if given else None
        if given and onto and onto is not pile and pile.top.name not in now.read and pile.is_bare(now):
            onto.put_under(given, pile.layers)
            pile.take_off(pile.layers)
            self._drop_if_empty(pile, place)
        else:
            pile.watch(before, now, moving=moving)

    def _spots(self) -> set[int]:
        return {layer.name for pile in self._piles for layer in pile.layers if isinstance(layer.name, int)}

    def _is_source(self, pile: Pile, at: float) -> bool:
        given = [place for when, place in self._given if at - when < SOURCE_S and pile.is_at(place)]
        return len(given) == SOURCE_GIVES and 0 < sum(not layer.is_unread for layer in pile.layers) <= SOURCE_HOLDS

    def _see_card(self, text: str, place: Footprint, before: PileFrame, now: PileFrame) -> None:
        known = ((layer, pile) for pile in self._piles for layer in pile.layers if layer.name == text)
        if not (found := next(known, None)):
            self._land([Layer.of(text, place, now)], place, before, now)
            return
        layer, pile = found
        if now.at - layer.read_at > SETTLING_S:
            layer.back_at = now.at
        layer.read_at = now.at
        still, alone = _is_still(layer, before, now), len(pile.layers) == 1
        if has_moved := place.code_distance(layer.seen) > MOVED:
            layer.moved_at = now.at
        if layer is pile.top and now.at - max(layer.landed_at, layer.moved_at) < CLEARING_S:
            layer.picture_at(place, now)
        at_home = place.distance(layer.place) < NEAR
        onto_another = not (at_home and still) and self._pile_at(place, but=pile) is not None
        if at_home and pile.is_dealt_again(layer, place, now):
            pile.take_off([layer])
            layer.picture_at(place, now)
            self._land([layer], place, before, now)
        elif at_home and not (alone and onto_another):
            pile.active_at = now.at
            if now.at - layer.landed_at < SETTLING_S or alone:
                layer.place = place
            pile.uncover(layer, now)
        elif alone or onto_another or still:
            pulled_out = has_moved and pile.stays(now)
            beneath = reversed([] if pulled_out else pile.layers[: pile.layers.index(layer)])
            hidden = [*takewhile(lambda each: each.name not in now.read, beneath)][::-1]
            if not onto_another:  # what it hid has come along, unless that shows where it was
                self._move([*hidden, layer], pile, place, before, now)
                return
            if onto := self._is_source(pile, now.at) and self._pile_at(place, but=pile):
                pile.take_off(hidden)  # they were uncovered first, so they have gone before it
                onto.slip_in([each for each in hidden if not each.is_unread])
            self._given.append((now.at, layer.place))
            self._move([layer], pile, place, before, now)
            pile.last_given = layer

    def _move(self, layers: list[Layer], pile: Pile, place: Footprint, before: PileFrame, now: PileFrame) -> None:
        # What seemed to cover them was uncovered by their leaving, and will be noticed where it is dealt.
        above = pile.layers[pile.layers.index(moved := layers[-1]) + 1 :]
        pile.take_off([*layers, *takewhile(lambda each: each.is_unread, above)])
        self._drop_if_empty(pile, moved.place)
        moved.picture_at(place, now)
        self._land(layers, place, before, now)

    def _drop_if_empty(self, pile: Pile, place: Footprint) -> None:
        """The next pile there may begin before the camera has had a new look at the table."""
        if not pile.layers:
            self._piles.remove(pile)
            self._cleared += [(place, pile.table)] if pile.table else []

    def _land(self, layers: list[Layer], place: Footprint, before: PileFrame, now: PileFrame) -> None:
        if not (pile := self._pile_at(place)):
            tables = (table for was, table in reversed(self._cleared) if was.distance(place) < NEAR)
            self._piles.append(pile := Pile(table=next(tables, None)))
        pile.expect_card(place, before, now)
        if now.at - pile.active_at > WATCHED_S and not (pile.layers and pile.top.is_unread):
            pile.first, pile.began_at = layers[0], now.at
        else:
            self.dealt_at = now.at
        if self._blind and pile.layers:
            pile.allow_for_gap(*self._blind, now)
        for layer in layers:
            layer.place, layer.landed_at = place, now.at
            pile.put_on(layer, now.at)

    def _pile_at(self, place: Footprint, but: Pile | None = None) -> Pile | None:
        near = [pile for pile in self._piles if pile is not but and pile.is_at(place)]
        return max(near, key=lambda pile: pile.active_at, default=None)

    def _look_back(self, pile: Pile, first: Layer, now: PileFrame) -> None:
        pile.first = None
        earlier = [frame for frame in (*self._older, *self._recent) if frame.at < first.landed_at]
        since = takewhile(lambda frame: not frame.has_other_card(first.place, [first]), reversed(earlier))
        if earlier and not any(frame.has_other_card(first.place, pile.layers) for frame in earlier):
            pile.table = earlier[0].picture
        if not pile.table:
            return
        landing = next((frame for frame in self._recent if frame.at >= first.landed_at), now)
        # Older frames matter only if something has lain there ever since, as when backs are dealt slowly.
        frames = [*takewhile(lambda frame: frame.at >= self._recent[0].at or not pile.is_bare(frame), since)]
        if frames:
            pile.look_back(first, frames[::-1], landing)

    def _remember(self, now: PileFrame) -> None:
        self._piles = [pile for pile in self._piles if now.at - pile.active_at <= REMEMBERED_S]
        for pile in self._piles:
            if oldest := pile.layers[:-MOST_LAYERS]:
                pile.take_off(oldest)
        self._before = now
        if not self._recent or now.at - self._recent[-1].at >= LOOK_BACK_STEP_S:
            self._recent.append(now)
        while now.at - self._recent[0].at > LOOK_BACK_S:
            frame = self._recent.popleft()
            if not self._older or frame.at - self._older[-1].at >= TABLE_STEP_S:
                self._older.append(frame)
        while self._older and now.at - self._older[0].at > TABLE_S:
            self._older.popleft()


def _is_still(layer: Layer, before: PileFrame, now: PileFrame) -> bool:
    places = before.read.get(layer.name), now.read.get(layer.name)
    return places[0] is not None and places[1] is not None and places[0].code_distance(places[1]) < STILL


def _is_unsure(pile: Pile, at: float) -> bool:
    return len(pile.layers) == 2 and pile.top.is_unread and at - pile.top.landed_at < UNSURE_S
