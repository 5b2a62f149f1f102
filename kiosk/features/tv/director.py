"""Decides what is on the TV at each instant. Every page of one server shows the same, and none decides anything."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.games.duel.cards import DuelDesign
from engine.tally.album import AlbumPlace
from kiosk.core.booth import Booth
from kiosk.features.games.duel.on_show import DuelView, duel_on_show
from kiosk.features.tv.gallery import Logo, Subject
from kiosk.features.tv.moments import Moment, MomentQueue
from kiosk.features.tv.picture import ROWS, TvSnapshot, digest, picture
from kiosk.features.tv.tv_score import TvMode

TURN_S = 10  # of each panel
COUNTDOWN_S = 3
REDRAW_S = 60  # drawing is also what tells a freeze that this TV is on
SLOW_FIGURES_LAG_S = 5  # the race and the albums read every visit, so the totals do not wait for them
UNWATCHED_AFTER_S = 30  # what happened while no page was asking is not played later


class Panel(StrEnum):
    """The panels that take turns beside the latest visits, in order."""

    COLLECTORS = "collectors"
    HOW = "how"
    ALBUMS = "albums"
    DUELLISTS = "duellists"
    RACE = "chart"


@dataclass(frozen=True)
class Lists:
    """The usual scene: the latest visits, and the panel whose turn it is."""

    panel: Panel | None
    albums: Sequence[AlbumPlace] = ()


@dataclass(frozen=True)
class Countdown:
    """The last seconds before the reveal."""

    seconds: int


@dataclass(frozen=True)
class Broadcast:
    """Everything on the TV at one instant."""

    now: float
    picture: TvSnapshot
    scene: Lists | Countdown | DuelView | Moment

    def image_name(self, design: DuelDesign) -> str:
        return digest(self.picture.look + design.model_dump_json())

    def images(self) -> dict[str, Subject]:
        designs: Sequence[DuelDesign] = ()
        if isinstance(self.scene, Moment):
            designs = [self.scene.card]
        elif isinstance(self.scene, DuelView) and self.scene.hand:
            designs = self.scene.hand.designs
        images: dict[str, Subject] = {self.image_name(design): design for design in designs}
        if logo := self.picture.logo:
            images[logo] = Logo(logo)
        return images


class Director:
    """Follows one open booth. The reveal comes before a duel, a duel before a moment, and a moment before the lists."""

    def __init__(self, booth: Booth) -> None:
        self.booth = booth
        self._asked = -math.inf

    def broadcast(self, now: float) -> Broadcast:
        if abs(now - self._asked) > UNWATCHED_AFTER_S:
            self._start_afresh(now)
        self._follow_log(now)
        self._asked = now
        if self._picture.stage == "revealed":
            if self._sealed and 0 <= now - self._sealed_at < COUNTDOWN_S:
                # With the sealed picture, so that a reveal which is taken back never sent its winner.
                return Broadcast(now, self._sealed, Countdown(math.ceil(self._sealed_at + COUNTDOWN_S - now)))
        elif duel := duel_on_show(self.booth, now):
            self._moments.pause(now)
            return Broadcast(now, self._picture, duel)
        return Broadcast(now, self._picture, self._moments.play(now) or self._lists(now))

    def _start_afresh(self, now: float) -> None:
        self._revision = self.booth.log.revision()
        self._moments = MomentQueue(self.booth.log.length())
        self._picture = picture(self.booth)
        self._redraw_at = now + REDRAW_S  # when all of it is next drawn, the race too
        self._sealed: TvSnapshot | None = None
        self._sealed_at = now
        self._albums: Sequence[AlbumPlace] = ()
        self._albums_at, self._albums_revision = -math.inf, (-1, -1)

    def _follow_log(self, now: float) -> None:
        before, revision = self._picture, self.booth.log.revision()
        with self.booth.log.reading():
            if now > self._redraw_at:
                self._picture, self._redraw_at = picture(self.booth), now + REDRAW_S
            elif revision != self._revision:
                self._picture = picture(self.booth, before.view.race)
                self._redraw_at = min(self._redraw_at, now + SLOW_FIGURES_LAG_S)
            if self._picture is not before:
                self._moments.follow(self.booth, now, hidden=self._picture.stage is not TvMode.EXACT)
        self._revision = revision
        if before.stage == "sealed":
            self._sealed, self._sealed_at = before, now

    def _lists(self, now: float) -> Lists:
        shown = self._picture
        contents = {
            Panel.COLLECTORS: shown.collectors,
            Panel.HOW: shown.invitation,
            Panel.ALBUMS: shown.collectors,  # they would give the score away too
            Panel.DUELLISTS: shown.duellists,
            Panel.RACE: shown.view.race,
        }
        turns = [panel for panel in Panel if contents[panel]]
        panel = turns[int(now // TURN_S) % len(turns)] if turns else None
        return Lists(panel, self._fullest_albums(now) if panel is Panel.ALBUMS else ())

    def _fullest_albums(self, now: float) -> Sequence[AlbumPlace]:
        if self._albums_revision != self._revision and abs(now - self._albums_at) > SLOW_FIGURES_LAG_S:
            self._albums = self.booth.passes.albums.fullest(ROWS)
            self._albums_at, self._albums_revision = now, self._revision
        return self._albums
