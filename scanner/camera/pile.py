"""One pile, and the cards that come to rest on it without being read.

Anything that hides the top card, keeps still and has a card's outline is such a card. One with a faint outline may be
a hand, so it counts only when the next card covers it: a hand would have left first, and shown the card beneath.
"""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from scanner.camera import likeness, outline
from scanner.camera.likeness import Shows
from scanner.camera.outline import Footprint, SmallFrame
from scanner.camera.track import new_spot

NEAR = 40  # millimetres between the middles of two cards of one pile. Side by side they are 63 apart
ASIDE = 10  # millimetres by which a card must miss the last, to leave its code readable
ASKEW = 12  # millimetres by which the outline and the code of one card may disagree
UNMOVED = 2  # millimetres by which two readings of a card that lies still may differ
OVERLAPPING = 55  # millimetres, within which a card beside a pile may be what hides its top
LATELY = 5  # cards, whose places make the pile's
SETTLING_S = 0.5  # in which a card may slide, or hide under the hand that dealt it
FLIGHT_S = 0.2  # the least between two cards' coming to rest, or from a source pile to this one
WATCHED_S = 3.0  # after the last sign of a pile
PLAINLY, OUTLINED, FAINTLY = 0.9, 0.7, 0.55  # shares of an outline
MERGED = 0.33  # what is left of one, where a blank back lies on another


@dataclass(frozen=True)
class PileFrame:
    at: float
    picture: SmallFrame
    read: dict[str | int, Footprint]

    def has_other_card(self, place: Footprint, than: Sequence["Layer"]) -> bool:
        own = {layer.name for layer in than}
        return any(place.distance(other) < NEAR for name, other in self.read.items() if name not in own)


@dataclass(eq=False)
class Layer:
    """One card of a pile."""

    name: str | int  # its text, or a spot's number
    place: Footprint  # where it lies
    landed_at: float
    seen: Footprint  # where it is in `picture`, which may be in the air
    picture: SmallFrame | None  # buried cards give theirs up
    seen_at: float  # when its print last showed
    read_at: float = float("-inf")
    moved_at: float = float("-inf")  # when it was last read away from `seen`
    back_at: float = float("-inf")  # when it was last read after being out of sight

    @classmethod
    def of(cls, name: str | int, place: Footprint, now: PileFrame) -> "Layer":
        return cls(name, place, now.at, place, now.picture, now.at, read_at=now.at)

    @property
    def is_unread(self) -> bool:
        return isinstance(self.name, int)

    @property
    def known_at(self) -> float:
        """When its code or its print last showed."""
        return max(self.read_at, self.seen_at)

    def shows_in(self, now: PileFrame, *, swaying: bool = False) -> Shows:
        return likeness.shows(self.picture, now.picture, self.seen, swaying=swaying) if self.picture else Shows.NOT

    def follow(self, before: PileFrame, now: PileFrame) -> Shows:
        """Return how much of its print still shows, and keep up with a hand that sways."""
        if self.seen_at == now.at:
            return Shows.WHOLLY
        if shows := self.shows_in(now, swaying=self.seen_at == before.at or self.name in now.read):
            self.seen_at = now.at
        if shows is Shows.WHOLLY:
            self.seen, self.picture = now.read.get(self.name, self.seen), now.picture
        return shows

    def picture_at(self, place: Footprint, now: PileFrame) -> None:
        self.seen, self.picture, self.seen_at = place, now.picture, now.at

    def is_card_at(self, place: Footprint, before: PileFrame, now: PileFrame) -> bool:
        """Whether it is unread, and is the card that has been read here since, as when a thumb was on its code."""
        if not self.is_unread or not self.picture or likeness.is_blank(self.picture, self.seen):
            return False
        shows = self.shows_in(now, swaying=self.seen_at == before.at)
        # A card that lands askew leaves much of the one beneath in view.
        return shows is Shows.WHOLLY or (shows is Shows.PARTLY and self.place.distance(place) < ASKEW)


@dataclass(eq=False)
class Pile:
    layers: list[Layer] = field(default_factory=list)  # from the bottom up
    active_at: float = float("-inf")
    began_at: float = float("-inf")
    first: Layer | None = None  # the card that began it, until what lay beneath has been looked at
    table: SmallFrame | None = None  # from before that card
    last_given: Layer | None = None  # the card that has just left it for another pile
    _faint: Layer | None = None
    _bare_at: float = float("-inf")

    @property
    def top(self) -> Layer:
        return self.layers[-1]

    def is_at(self, place: Footprint) -> bool:
        """Cards land all round a pile's middle, so two in a row may be far apart."""
        lately = [layer.place.middle for layer in self.layers[-LATELY:]]
        middle = replace(self.top.place, middle=sum(lately) / len(lately))
        return min(place.distance(self.top.place), place.distance(middle)) < NEAR

    def is_bare(self, now: PileFrame) -> bool:
        return self.table is not None and likeness.is_bare(self.table, now.picture, self.top.place)

    def put_on(self, layer: Layer, at: float) -> None:
        self.layers.append(layer)
        self.active_at, self.last_given, self._faint = at, None, None
        for buried in self.layers[-3:-2]:
            buried.picture = None

    def slip_in(self, layers: Sequence[Layer]) -> None:
        """These came unseen, soon after they were last seen elsewhere."""
        for layer in layers:
            layer.place, layer.landed_at = self.top.place, layer.seen_at + FLIGHT_S
            insort(self.layers, layer, key=lambda each: each.landed_at)

    def put_under(self, upper: Layer, layers: Sequence[Layer]) -> None:
        for layer in layers:
            layer.place, layer.landed_at = upper.place, upper.landed_at
        depth = self.layers.index(upper)
        self.layers[depth:depth] = layers

    def allow_for_gap(self, since: float, until: float, now: PileFrame) -> None:
        """Another card is landing. Take one to have been missed, if the gap between two looks left time for it."""
        top, missed = self.top, Layer(new_spot(), self.top.place, now.at, self.top.place, None, now.at)
        is_first = top.landed_at == self.began_at
        if 0 <= since - top.known_at < WATCHED_S:
            if is_first or len(self.layers) == 1 or until - since > top.landed_at - self.layers[-2].landed_at:
                self.put_on(missed, now.at)
        elif is_first and 0 <= top.landed_at - until < now.at - top.landed_at < until - since:
            self.layers.insert(-1, missed)

    def take_off(self, layers: Sequence[Layer]) -> None:
        self.layers = [layer for layer in self.layers if layer not in layers]
        self.first = None if self.first in layers else self.first

    def expect_card(self, place: Footprint, before: PileFrame, now: PileFrame) -> None:
        """A card has just been read on top. Either it is the unread one, or it covers that."""
        if self.layers and self.top.is_card_at(place, before, now):
            self.layers.pop()
        else:
            self._confirm_faint(before, now)
        # Unread cards that begin it afresh are news again, since they may have been taken for the last player's.
        afresh = [layer for layer in self.layers if layer.landed_at > self._bare_at]
        if len(afresh) < len(self.layers) and all(layer.is_unread for layer in afresh):
            for layer in afresh:
                layer.name = new_spot()

    def is_dealt_again(self, layer: Layer, place: Footprint, now: PileFrame) -> bool:
        """Whether a buried card has come back on top. One that is merely uncovered lies exactly where it did."""
        above = self.layers[self.layers.index(layer) + 1 :]
        if all(each.is_unread for each in above) or now.at - layer.back_at > SETTLING_S:
            return False
        return max(place.distance(layer.place), place.code_distance(layer.place)) > UNMOVED and not self.stays(now)

    def stays(self, now: PileFrame) -> bool:
        """Whether its top card is read, and about where it was."""
        place = now.read.get(self.top.name)
        return place is not None and place.distance(self.top.place) < ASIDE

    def uncover(self, layer: Layer, now: PileFrame) -> None:
        """This card has been read where it lay. So the one on it has been taken off, or was a hand."""
        top = self.top
        if self.layers[-2:-1] != [layer] or top.name in now.read:
            return
        if top.is_unread:
            gone = top.place.distance(layer.place) < ASIDE or layer.shows_in(now, swaying=True) is Shows.WHOLLY
        else:
            gone = now.at - top.known_at > SETTLING_S
        if gone:
            self.take_off([top])

    def watch(self, before: PileFrame, now: PileFrame, *, moving: bool) -> None:
        top = self.top
        # A hand may have hidden too much of it when it was first read.
        if top.name in now.read and len(self.layers) > 1 and self.layers[-2].is_card_at(top.place, before, now):
            self.take_off([self.layers[-2]])
        if shows := top.follow(before, now):
            self.active_at, self._faint = now.at, None
            if shows is Shows.PARTLY and moving and likeness.is_at_rest(before.picture, now.picture, top.place):
                self._look_for_card(before, now, wide=True)
        elif moving and self._is_covered(before, now):
            if top.is_unread and len(self.layers) > 1 and self.layers[-2].shows_in(now) is Shows.WHOLLY:
                self.layers.pop()
            else:
                self._look_for_card(before, now)

    def look_back(self, first: Layer, frames: Sequence[PileFrame], now: PileFrame) -> None:
        """Watch the frames from before the first card that was read. Nothing was watching the place then."""
        ground = Layer("the table", first.place, 0, first.place, None, 0)
        beneath = Pile([ground], table=self.table)
        for before, after in pairwise(frames):
            beneath.watch(before, after, moving=True)
        beneath.expect_card(first.place, frames[-1], now)
        depth = self.layers.index(first)
        self.layers[depth:depth] = beneath.layers[1:]

    def _is_covered(self, before: PileFrame, now: PileFrame) -> bool:
        if self.top.seen_at == before.at or not likeness.is_at_rest(before.picture, now.picture, self.top.place):
            return False
        if self.is_bare(now):
            self._faint, self._bare_at = None, now.at
            return False
        return True

    def _look_for_card(self, before: PileFrame, now: PileFrame, *, wide: bool = False) -> None:
        """`wide`: part of the top card shows, so this is mostly a hand, and else a card that has all but missed it."""
        top = self.top
        found, outlined = outline.find_card((before.picture, now.picture), top.place)
        if wide and (outlined < PLAINLY or found.distance(top.place) < 2 * ASIDE):
            return
        own = {layer.name for layer in self.layers}
        if any(found.distance(other) < (ASIDE if name in own else OVERLAPPING) for name, other in now.read.items()):
            return
        since = self._faint.landed_at if self._faint else now.at
        if outlined > OUTLINED:
            if now.at - since > FLIGHT_S:  # or else it is the same card, and the hand has left it
                self._confirm_faint(before, now)
            self.put_on(Layer.of(new_spot(), found, now), now.at)
        elif outlined > (MERGED if top.is_unread else FAINTLY) and top.name not in now.read:
            self._faint = Layer(new_spot(), found, since, found, now.picture, now.at)

    def _confirm_faint(self, before: PileFrame, now: PileFrame) -> None:
        if (faint := self._faint) and now.at - faint.seen_at < WATCHED_S and not faint.follow(before, now):
            self.put_on(faint, now.at)
