"""A correction's effect. To see it first, the real correction is made and then rolled back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.cards import Card, Team
from engine.errors import BoothError
from engine.tally.standing import Score, Status, VisitRecord
from kiosk.core.booth import Booth


@dataclass(frozen=True)
class Proposal:
    """A correction that is worded and ready, but not yet made."""

    title: str  # such as "Undo visit 3fa4b2c1"
    detail: str
    act: Callable[[Booth, str], object]  # given the reason
    watched: Sequence[str] = ()  # codes of the cards that may be freed or change hands
    needs_reason: bool = True  # on the kiosk


@dataclass(frozen=True)
class Effect:
    """What a correction changes, in the totals and among the cards."""

    before: Score
    after: Score
    changed: bool
    outcome: object  # what the correction returned
    freed: Sequence[Card]  # counted before, and countable now
    passed: Sequence[tuple[Card, VisitRecord]]  # to another visit
    late: bool  # the result is sealed, and stays as it is until a lead reopens it

    def gain(self, team: Team) -> int:
        return self.after.of(team) - self.before.of(team)

    @property
    def gist(self) -> object:
        """What a lead agrees to. Other desks go on counting meanwhile, so the totals are no part of it."""
        return [*map(self.gain, Team)], self.freed, self.passed, self.late


class EffectOutdated(BoothError):
    """Entries from elsewhere changed a correction's effect after the lead had read it."""


class _RollBack(Exception):
    """Raised to undo a correction that was made only to see its effect."""


def foresee(booth: Booth, proposal: Proposal, reason: str = "") -> Effect:
    with suppress(_RollBack), booth.log.writing():
        effect = carry_out(booth, proposal, reason or "To be given")
        raise _RollBack
    return effect


def carry_out(booth: Booth, proposal: Proposal, reason: str, foreseen: Effect | None = None) -> Effect:
    ledger = booth.ledger
    with booth.log.writing():
        before, length = ledger.score(), booth.log.length()
        owners = {code: ledger.standing(code).owner for code in proposal.watched}
        outcome = proposal.act(booth, reason)
        freed, passed = [], []
        for code, owner in owners.items():
            now = ledger.standing(code)
            if owner and now.status is Status.UNUSED:
                freed.append(booth.require_card(code))
            elif owner and now.owner and now.owner != owner:
                passed.append((booth.require_card(code), ledger.holder(code, now.owner)))
        changed, late = booth.log.length() > length, booth.closing.seal() is not None
        effect = Effect(before, ledger.score(), changed, outcome, freed, passed, late)
        if foreseen and effect.gist != foreseen.gist:
            raise EffectOutdated("New entries changed the effect, so nothing was done. Check it again.")
    return effect
