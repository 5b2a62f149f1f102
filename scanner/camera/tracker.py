"""Reads a run of frames, and spends its effort where cards are still unread.

A code that has been read is only checked to be still there. The whole frame is searched, each time in another way,
until the scene has been still and has given nothing new for a round of those ways. A card that is dealt onto a pile
may show in only one frame, so while cards come one by one, each frame that differs is also searched for their size.
"""

from dataclasses import dataclass, replace
from itertools import cycle

from scanner.camera import finders, grid, locate
from scanner.camera.deck import NO_DECK, CodeDeck
from scanner.camera.libraries import FoundQr
from scanner.camera.outline import Footprint, SmallFrame
from scanner.camera.pile import SETTLING_S
from scanner.camera.piles import Piles
from scanner.camera.presence import FORGET_AFTER
from scanner.camera.quality import measure
from scanner.camera.reading import Reading
from scanner.camera.search import Search, is_echo, overlap
from scanner.camera.track import KEEN_TRIES, Track
from scanner.camera.vision import Grey, cv2, np
from scanner.scans import Look, Thumbnail, Unread, distinct


@dataclass(frozen=True)
class SearchShare:
    """One frame's share of a whole search."""

    sieve: locate.Sieve | None  # None: it looks for finder patterns
    general: bool = False  # zxing-cpp looks too


WAYS = (
    SearchShare(locate.PLAIN, general=True),
    SearchShare(None),
    SearchShare(locate.GLARE),
    SearchShare(locate.COARSE, general=True),
    SearchShare(locate.FINE),
)
QUICK_WAYS = (
    SearchShare(locate.PLAIN, general=True),
    SearchShare(locate.GLARE),
    SearchShare(locate.COARSE),
)  # for a scene that is unchanged
THUMBNAIL_WIDTH = 128
PATROL = 1.0  # seconds between searches of a still scene, and between looks at one target
ALERT_S = 2.0  # after a change, before the camera may rest. Whoever deals may only have paused
PATROLLED_TARGETS = 2  # a frame
LOST = 3  # frames in a row without it; after these, only a search can find a code again
NOTICED = 2  # frames that must show an unread code again, so that a card on its way in is not one


class Tracker:
    """A tracker turns each frame of one camera into a Look."""

    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._ways, self._quick_ways = cycle(WAYS), cycle(QUICK_WAYS)
        self._deck = NO_DECK
        self._searches_owed = 0
        self._searched_at = float("-inf")
        self._scene: Grey | None = None  # the thumbnail, blurred, at the last change
        self._changed_at = self._looked_at = float("-inf")
        self._module: float | None = None  # pixels, of the latest code that was read
        self._piles = Piles()

    @property
    def at_rest(self) -> bool:
        """Whether more frames of the same scene would tell little."""
        busy = (t.examining if t.sure else t.misses < LOST and t.tries < KEEN_TRIES for t in self._tracks)
        alert = self._looked_at - self._changed_at < ALERT_S
        return not (alert or self._searches_owed or any(busy))

    @property
    def dealing(self) -> bool:
        """Whether cards are landing on a pile, or may be about to: something moves, and there is no spread."""
        since = self._changed_at if len(self._piles.in_view or ()) < locate.SPREAD else self._piles.dealt_at
        return self._looked_at - since < ALERT_S

    def look(self, frame: Grey, at: float, deck: CodeDeck = NO_DECK) -> Look:
        picture = SmallFrame(*locate.shrunk(frame, locate.PLAIN.pixels))
        small = _thumbnail(picture.small)
        scene, self._looked_at = cv2.GaussianBlur(small, (5, 5), 1), at
        if changed := self._scene is not None and _changed(self._scene, scene):
            self._changed_at = at
        if self._scene is None or changed or deck is not self._deck:
            self._scene, self._deck, self._searches_owed = scene, deck, len(WAYS)
        if self._searches_owed or at - self._searched_at >= PATROL:
            way = next(self._ways if self._searches_owed else self._quick_ways)
            self._searched_at, self._searches_owed = at, max(0, self._searches_owed - 1)
            self._follow_and_search(frame, at, way, changed=changed)
        else:
            self._follow(frame, at)
        self._examine(frame, at)
        present = [track for track in self._tracks if track.sure or _is_noticed(track)]
        self._follow_piles(picture, at)
        return Look(
            at,
            (frame.shape[1], frame.shape[0]),
            tuple(distinct(track.sighting for track in present if track.sure)),
            Thumbnail(small.shape[1], small.shape[0], small.tobytes()),
            tuple(self._unread(track) for track in present if not track.sure),
            measure(frame, [track.pose for track in present if track.on_grid and not track.misses]),
            self._piles.order,
            tuple(self._piles.withdrawn),
        )

    def _follow_piles(self, picture: SmallFrame, at: float) -> None:
        read = {track.text: track.corners for track in self._tracks if track.sure and track.text}
        if at - self._changed_at > ALERT_S and read.keys() == self._piles.in_view:
            self._piles.wait(at)
        else:
            places = {text: Footprint.of_code(corners) for text, corners in read.items()}
            self._piles.see(at, picture, places, moving=at - self._changed_at < SETTLING_S)

    def _unread(self, track: Track) -> Unread:
        """An unread code on an unread card is one thing, with one spot."""
        spot = None if track.text else self._piles.unread_top(Footprint.of_code(track.corners))
        return track.unread if spot is None else replace(track.unread, spot=spot)

    def _follow_and_search(self, frame: Grey, at: float, way: SearchShare, *, changed: bool) -> None:
        search = Search(frame, self._deck)
        general = search.general() if way.general else None
        outlines = search.outlines(way.sieve) if way.sieve else None
        self._follow(frame, at)
        in_view = [track for track in self._tracks if not track.misses]
        search.take(track.found for track in in_view if track.sure)
        known = len(search.read)
        for track in in_view:
            if not track.sure:
                search.go_on_with(track.corners, track.reading)
        places = outlines.result() if outlines else []
        found = general.result() if general else []
        search.take(found)
        search.try_outlines(places)
        if not outlines:
            for module in finders.sizes([track.found.side / grid.MODULES for track in in_view if track.on_grid]):
                search.try_finders(module)
        elif changed and self._module and known < locate.SPREAD:
            search.try_finders(self._module)
        search.retry(found)
        for code in search.codes[known:]:
            self._adopt(frame, code, at, search.reading_at(code.corners))
        self._tracks = [track for track in self._tracks if track.text or not is_echo(track.corners, search.read)]

    def _follow(self, frame: Grey, at: float) -> None:
        self._tracks = [track for track in self._tracks if track.misses < LOST or at - track.seen_at < FORGET_AFTER]
        shake = np.zeros(2)
        for track in self._tracks:
            if track.misses < LOST:
                before, was_sure = track.corners, track.sure
                track.follow(frame, at, shake, self._deck)
                if track.sure and was_sure:
                    shake = (track.corners - before).sum(0) / 4
                elif was_sure and track.misses:
                    self._searches_owed = max(self._searches_owed, 1)

    def _adopt(self, frame: Grey, found: FoundQr, at: float, reading: Reading) -> None:
        there = [track for track in self._tracks if not track.sure and overlap(track.corners, found.corners)]
        if there and not found.text:
            if there[0].misses:
                there[0].relocate(frame, found, at)
            return
        new = Track(frame, found, at, reading)
        if found.text and found.on_grid:
            self._module = max(found.side / grid.MODULES, finders.SMALLEST)
        if there and not there[0].misses and not there[0].text:
            new.spot = there[0].spot
        if not any(track.text == found.text for track in there):
            self._searches_owed = len(WAYS)
        # A card that was moved is no longer where it was lost.
        gone = [*there, *(track for track in self._tracks if found.text and track.text == found.text and track.misses)]
        for track in gone:
            if found.text and track.text == found.text:
                new.inherit(track)
        self._tracks = [*(track for track in self._tracks if track not in gone), new]

    def _examine(self, frame: Grey, at: float) -> None:
        read = [track for track in self._tracks if track.sure and track.on_grid]
        stale = [track for track in read if not track.examining and at - track.examined_at >= PATROL]
        stale.sort(key=lambda track: track.examined_at)
        for track in [track for track in read if track.examining] + stale[:PATROLLED_TARGETS]:
            track.examine(frame, at)


def _is_noticed(track: Track) -> bool:
    if track.text:
        return not track.misses
    return track.misses < LOST and track.tries >= NOTICED


def _thumbnail(frame: Grey) -> Grey:
    height = max(1, frame.shape[0] * THUMBNAIL_WIDTH // frame.shape[1])
    return cv2.resize(locate.shrunk(frame, 150_000)[0], (THUMBNAIL_WIDTH, height), interpolation=cv2.INTER_AREA)


def _changed(before: Grey, now: Grey) -> bool:
    """Whether the picture changed by more than noise, or a camera that trembles."""
    if before.shape != now.shape:
        return True
    low, high = (way(before, np.ones((3, 3), np.uint8)).astype(np.int16) for way in (cv2.erode, cv2.dilate))
    slack = 4 + (high - low) // 5
    return bool(np.count_nonzero((now < low - slack) | (now > high + slack)) > 3)
