"""One laptop with one event open: what every use case starts from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from engine.cards import Card
from engine.errors import BoothError
from engine.store.derive import Progress, no_progress
from engine.store.drafts import Drafts
from engine.store.event_folder import LOCK_TIMEOUT_S
from engine.store.log import Author, Log
from engine.store.queries.closing import Closing
from engine.store.queries.laptops import Laptops
from engine.store.queries.ledger import Ledger
from engine.store.queries.passes import Passes
from engine.tally.entries import SCORELESS_KINDS, Entry, EventCreated, Extra, Join, Payload, SealGivenUp, Visit
from engine.tally.ladder import Pass
from engine.tally.series import Head
from engine.tally.standing import Score
from engine.tally.verdicts import Misread, identify
from engine.words import clean_line, shorten
from kiosk.core.laptop import Laptop

LONGEST_NAME = 120


def checked_event_name(name: str) -> str:
    if not 0 < len(clean_line(name)) <= LONGEST_NAME:
        raise BoothError(f"Give the event a name of 1 to {LONGEST_NAME} characters.")
    return name


class Booth:
    """One laptop with one event open.

    It serves only the thread that opened it. Another thread opens its own.
    """

    def __init__(self, folder: Path, laptop: Laptop, log: Log) -> None:
        self.folder = folder
        self.laptop = laptop
        self.log = log
        self.ledger = Ledger(log)
        self.closing = Closing(log)
        self.passes = Passes(log)
        self._head_file = laptop.head_file(log.event_id) if log.folder else None
        self.laptops = Laptops(log, laptop.id, self._head_file)
        self.drafts = Drafts(folder, laptop.id)
        self.author = Author(laptop.id, laptop.station)

    @classmethod
    def open(
        cls, folder: Path, laptop: Laptop, lock_timeout_s: float = LOCK_TIMEOUT_S, progress: Progress = no_progress
    ) -> Self:
        """`progress` follows the upgrade of an older format."""
        return cls(folder, laptop, Log.open(folder, lock_timeout_s, progress))

    @classmethod
    def found(
        cls,
        folder: Path,
        laptop: Laptop,
        name: str,
        lock_timeout_s: float = LOCK_TIMEOUT_S,
        first: Sequence[Payload] = (),
    ) -> Self:
        """The event appears with the payloads in `first` already in its log."""
        author, head, stamp, entries = Author(laptop.id, laptop.station), Head(), 0, []
        for number, payload in enumerate([EventCreated(name=checked_event_name(name)), *first], 1):
            entries.append(entry := author.sign(payload, stamp, head))
            head, stamp = Head(number, entry.id), entry.stamp
        log = Log.create(folder, entries, lock_timeout_s, born_here=[entry.id for entry in entries])
        head_file = laptop.head_file(log.event_id)
        with head_file.held():
            head_file.write(head)
        return cls(folder, laptop, log)

    def record(self, payload: Payload) -> Entry:
        with self.log.writing():  # so that nothing can slip in behind a close
            if isinstance(payload, Visit):
                self.require_counting()
            elif isinstance(payload, Extra) and self.closing.seal():
                raise BoothError(
                    "The result is sealed, and takes no more points. Reopen it first in 'TV and closing', "
                    "or with `cardbooth reopen`."
                )
            elif payload.kind not in SCORELESS_KINDS:
                self._require_correctable()
            return self.log.append(self.author, payload, self._head_file)

    def announce(self) -> None:
        """Writes what a seal on another laptop must know: that this one has the event, and that it gave up the seal."""
        if self._join_due() or self.laptops.outranked_grants():
            with self.log.writing():
                if join := self._join_due():
                    self.record(join)
                if grants := self.laptops.outranked_grants():
                    self.record(SealGivenUp(grants=tuple(grants)))

    def _join_due(self) -> Join | None:
        if self._head_file and self._head_file.read()[1] != self._head_file.place:
            # If the data was only moved, the join is just the next entry of the laptop's series.
            return Join(copied=True)
        return Join() if self.laptops.unannounced() else None

    def score(self) -> Score:
        """The official totals. After a seal, `ledger.score` also holds what came late, and this does not."""
        return self.closing.score()

    @property
    def counting_closed(self) -> bool:
        return bool(self.laptops.own_closes())

    def require_counting(self) -> None:
        """A count behind the seal would be late, and its cards would be punched for nothing."""
        self.require_up_to_date()
        if self.counting_closed:
            raise BoothError(
                "This laptop is closed and counts no more. A lead can reopen it in 'TV and closing', "
                "or with `cardbooth reopen`."
            )
        if self.closing.seal():
            raise BoothError(
                "The result is sealed, so this laptop counts no more. A lead can reopen it in 'TV and closing', "
                "or with `cardbooth reopen`."
            )

    def require_up_to_date(self) -> None:
        if self.log.newer_format:
            raise BoothError(
                "Another laptop has a newer Cardbooth, so this one cannot tell which cards are counted. "
                "Use another desk, and ask a lead to update Cardbooth on this laptop."
            )

    def seal_holders(self) -> str:
        """The names of the other laptops that hold the seal, for a message."""
        names = [laptop.station for laptop in self.laptops.listed() if laptop.holds_seal and not laptop.own]
        return " or ".join(names) or "another laptop"

    def _require_correctable(self) -> None:
        """A close tells the laptop that seals that nothing more will come from this one."""
        self.require_up_to_date()
        if self.counting_closed and not self.laptops.own_grants():
            raise BoothError(
                f"This laptop is closed. Make this change on {self.seal_holders()}, which holds the seal, or hand the "
                "seal over from there. If that laptop is lost, reopen this one in 'TV and closing'."
            )

    def require_card(self, text: str) -> Card:
        found = identify(self.ledger, text)
        if isinstance(found, Card):
            return found
        if player := self.passes.find(text):
            raise BoothError(f"That is {player.name}'s pass, not a card.")
        if isinstance(found, Misread):
            raise BoothError(f"{found.code} was misread: its check letters fail. Scan or type it again.")
        raise BoothError(f"'{shorten(found.code)}' is not a card of this event. Check the code, or try another card.")

    def require_pass(self, text: str, *, even_void: bool = False) -> Pass:
        player = self.passes.find(text)
        if player is None:
            raise BoothError(
                f"'{shorten(clean_line(text))}' is not a pass of this event. Check the code, or sync with the laptop "
                "that made it."
            )
        if player.void and not even_void:
            raise BoothError(f"{player.name}'s pass is void. Go on without it, or hand out a new one.")
        return player

    def close(self) -> None:
        self.drafts.close()
        self.log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
