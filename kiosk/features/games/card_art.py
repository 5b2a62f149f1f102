"""Cards' own pictures and rarities for the kiosk's screens. They are made on a thread, so no verdict waits for one."""

from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from engine.cards import Design
from engine.collection import Collection, Tier
from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.logs import note_failure
from kiosk.core.session import Service, Session
from kiosk.printing import look
from kiosk.printing.screen_images import picture_image

if TYPE_CHECKING:
    from PIL.Image import Image

KEPT = 200  # pictures, of at most 100 kB each


@dataclass(frozen=True, eq=False)
class CardLook:
    """How a design looks in print. With no `picture`, it has none that players may be shown."""

    picture: "Image | None" = None
    portrait: bool = False  # with a face in its middle, so it can be cut closer
    tier: Tier = Tier.COMMON
    rarity: str = ""


class CardArt(Service):
    """Keeps the looks of the designs that were last on a screen, for as long as the cards stay as they are."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._painter = ThreadPoolExecutor(1, "card-art")
        self._looks: OrderedDict[Design, CardLook] = OrderedDict()  # the longest out of use first
        self._awaited: dict[Design, set[Callable[[], object]]] = {}
        self._collections: dict[str, Collection] = {}
        self._version = self._cards_version()

    def look(self, game: str, design: Design, ready: Callable[[], object]) -> CardLook | None:
        """Return None if it has yet to be made. Then `ready` is called once it has been."""
        if design in self._looks:
            self._looks.move_to_end(design)
            return self._looks[design]
        if design not in self._awaited:
            self._painter.submit(self._make, game, design, self._collections)
        self._awaited.setdefault(design, set()).add(ready)
        return None

    def log_changed(self) -> None:
        if (version := self._cards_version()) != self._version:
            self._version, self._collections = version, {}
            self._looks.clear()

    def stop(self) -> None:
        self._awaited.clear()
        self._painter.shutdown(cancel_futures=True)  # it waits, since the event's folder may be about to move

    def _cards_version(self) -> object:
        ledger = self.session.booth.ledger
        return ledger.cards_version(), ledger.setting(look.SETTING), ledger.teams

    def _make(self, game: str, design: Design, collections: dict[str, Collection]) -> None:
        made = CardLook()
        try:
            with Booth.open(self.session.booth.folder, self.session.booth.laptop) as booth:
                if game not in collections:
                    collections[game] = Collection(booth.ledger.listed_designs(game))
                tier, rarity = collections[game].tier(design), collections[game].rarity(design)
                made = CardLook(tier=tier, rarity=rarity)
                made = CardLook(*picture_image(booth, game, design, tier), tier, rarity)
        except BoothError:  # it has no picture to give, and the screen draws its emblems
            pass
        except Exception as error:  # an executor would drop it
            note_failure(error)
        self.session.call_later(partial(self._keep, design, made))

    def _keep(self, design: Design, made: CardLook) -> None:
        self._looks[design] = made
        if len(self._looks) > KEPT:
            self._looks.popitem(last=False)
        for ready in self._awaited.pop(design, ()):
            ready()
