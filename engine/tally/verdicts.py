"""What the counting desk makes of a scan."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from engine import codes
from engine.cards import Card
from engine.tally.standing import Standing, VisitRecord
from engine.words import clean_line


@dataclass(frozen=True)
class OnCard:
    """The base of each verdict on a card that the event knows."""

    card: Card

    @property
    def code(self) -> str:
        return self.card.code


@dataclass(frozen=True)
class Countable(OnCard):
    """The card will score if the visit is confirmed."""

    word: ClassVar[str] = "counted"

    @property
    def points(self) -> int:
        return self.card.design.worth or 0


@dataclass(frozen=True)
class AlreadyCounted(OnCard):
    """The card already scores for another visit."""

    word: ClassVar[str] = "already_counted"
    visit: VisitRecord


@dataclass(frozen=True)
class LooksPunched(OnCard):
    """The card has no count, but the camera sees a hole or a mark in it."""

    word: ClassVar[str] = "looks_punched"


@dataclass(frozen=True)
class Flagged(OnCard):
    """Staff have marked the card as used, for no points."""

    word: ClassVar[str] = "flagged"


@dataclass(frozen=True)
class Voided(OnCard):
    """A lead has withdrawn the card."""

    word: ClassVar[str] = "void"


@dataclass(frozen=True)
class OtherGame(OnCard):
    """The card belongs to a game that scores no points."""

    word: ClassVar[str] = "other_game"


@dataclass(frozen=True)
class Misread:
    """The text looks like one of our codes, but was not read soundly."""

    word: ClassVar[str] = "misread"
    code: str


@dataclass(frozen=True)
class Unknown:
    """No card of this event has the code."""

    word: ClassVar[str] = "unknown"
    code: str


Verdict = Countable | AlreadyCounted | LooksPunched | Flagged | Voided | OtherGame | Misread | Unknown


class CardLookup(Protocol):
    """What a verdict needs to know of the log."""

    def card(self, code: str) -> Card | None: ...
    def standing(self, code: str) -> Standing: ...
    def holder(self, code: str, visit_id: str) -> VisitRecord: ...


def identify(ledger: CardLookup, text: str) -> Card | Misread | Unknown:
    """A card's own code is tried before our format. Nothing is guessed."""
    if card := ledger.card(text):
        return card
    letters = codes.shaped(text)
    if letters is None:
        return Unknown(clean_line(text))
    if not codes.checks_out(letters):
        return Misread(letters)
    return ledger.card(letters) or Unknown(letters)


def judge(ledger: CardLookup, text: str, *, punched: bool = False) -> Verdict:
    """`punched` is what the camera saw. The log outranks it."""
    card = identify(ledger, text)
    if not isinstance(card, Card):
        return card
    standing = ledger.standing(card.code)
    if standing.void:
        return Voided(card)
    if card.design.worth is None:
        return OtherGame(card)
    if standing.owner:
        return AlreadyCounted(card, ledger.holder(card.code, standing.owner))
    if standing.flagged:
        return Flagged(card)
    return LooksPunched(card) if hole_unexplained(card, standing, punched) else Countable(card)


def hole_unexplained(card: Card, standing: Standing, punched: bool) -> bool:
    """An undone count explains a hole, and a card with its own code has no target to judge by."""
    return punched and not card.own_code and not standing.ever_counted
