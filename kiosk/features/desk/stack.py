"""What was shown at the desk since the last count, and the rows that it makes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from engine.cards import Team
from engine.tally.ladder import Pass
from engine.tally.verdicts import Countable, LooksPunched, OnCard, Verdict
from kiosk.features.desk.rows import Heap, InPile, Row, Why
from kiosk.features.desk.whose import Asked, DeskEvent, Shown, TeamGiven, Whose, whose
from scanner.scans import Source


@dataclass
class Line:
    """What is known of one thing that was shown."""

    verdict: Verdict | None  # None if it was not read
    source: Source
    counted_before: bool = False  # by a visit that was undone, so it is probably punched
    target_seen: bool = False  # whole by the camera, or in staff's hand
    no_hole: bool = False  # staff looked, which outranks the camera

    @property
    def could_count(self) -> bool:
        return self.verdict is None or isinstance(self.verdict, Countable | LooksPunched)

    @property
    def target_hidden(self) -> bool:
        has_target = isinstance(self.verdict, Countable) and not self.verdict.card.own_code
        return has_target and not (self.target_seen or self.no_hole or self.counted_before)


@dataclass
class Stack:
    """`whose` and `rows` follow from the other fields, when `review` is called."""

    events: list[DeskEvent] = field(default_factory=list)
    lines: dict[str, Line] = field(default_factory=dict)  # by key, in order of arrival
    passes: dict[str, Pass] = field(default_factory=dict)  # by key
    unread: dict[str, int] = field(default_factory=dict)  # the spots of the codes in view that are not read, by key
    no_cards: set[int] = field(default_factory=set)  # the spots of those that staff say are no cards
    piles: list[list[str]] = field(default_factory=list)  # keys, from the top down, as the camera last knew them
    out: dict[str, Why] = field(default_factory=dict)  # the keys that staff have set apart
    log_may_lag: bool = False  # a card may have been punched with no count that this laptop knows of
    whose: Whose = field(default_factory=Whose)
    rows: dict[str, Row] = field(default_factory=dict)

    @property
    def team(self) -> Team | None:
        return self.whose.team

    @property
    def player(self) -> Pass | None:
        return self.passes[self.whose.passes[0]] if len(self.whose.passes) == 1 else None

    @property
    def cards(self) -> dict[str, OnCard]:
        """The event's own, by key."""
        return {key: line.verdict for key, line in self.lines.items() if isinstance(line.verdict, OnCard)}

    @property
    def countable(self) -> list[Countable]:
        return [card for row in self.rows.values() if (card := row.good_card)]

    @property
    def is_piled(self) -> bool:
        return 2 * sum(row.where is not None for row in self.rows.values()) > len(self.lines)

    @property
    def subtotal(self) -> int:
        return sum(verdict.points for verdict in self.countable)

    @property
    def punched_already(self) -> list[Countable]:
        """The cards whose points are lost if they leave uncounted, since they have a hole and no count."""
        lines = self.lines.values()
        return [line.verdict for line in lines if line.counted_before and isinstance(line.verdict, Countable)]

    def keys(self, why: Why, heap: Heap = Heap.TO_CHECK) -> tuple[str, ...]:
        return tuple(key for key, row in self.rows.items() if row.why is why and row.heap is heap)

    def add(self, key: str, line: Line, at: float, *, among: bool = False) -> None:
        self.lines[key] = line
        self.events.append(Shown(at, key, among))

    def rule_out(self, keys: Sequence[str]) -> None:
        """Remove passes or unread codes, which the camera is then not to bring back."""
        self.remove(keys)
        self.out.update(dict.fromkeys(keys, Why.TAKEN_OUT))
        self.no_cards |= {self.unread.pop(key) for key in keys if key in self.unread}

    def remove(self, keys: Iterable[str]) -> None:
        """Forget these cards or passes, as if they had never been shown."""
        gone = set(keys)
        no_cards = {key for key in gone & self.lines.keys() if self.lines[key].verdict is None}
        self.piles = [[key for key in pile if key not in no_cards] for pile in self.piles]  # the rest move up
        self.lines = {key: line for key, line in self.lines.items() if key not in gone}
        self.events = [event for event in self.events if key_of(event) not in gone]

    def close_question(self) -> None:
        """Staff have noticed it, so it is no sign that the player may have left."""
        while self.events and isinstance(self.events[-1], Asked):
            self.events.pop()

    def review(self) -> None:
        self.whose = whose(self.events, {key for key, line in self.lines.items() if line.could_count})
        heap, why = (
            (Heap.TO_CHECK, Why.WHOSE_PASS) if len(self.whose.passes) > 1 or not self.team else (Heap.GOOD, None)
        )
        rows = [Row(key, self.passes[key], heap, why) for key in self.whose.passes]
        # What an earlier player showed in vain has gone with them.
        here = ((key, line) for key, line in self.lines.items() if line.could_count or key not in self.whose.left)
        rows += [self._row(key, line) for key, line in here]
        rows += [self._row(key, Line(None, Source.CAMERA)) for key in self.unread]
        self.rows = {row.key: row for row in rows}
        piles = [pile for pile in self.piles if sum(key in self.rows for key in pile) > 1]
        for number, pile in enumerate(piles, 1):
            for from_top, key in enumerate(pile, 1):
                if key in self.rows:
                    self.rows[key] = replace(self.rows[key], where=InPile(number if len(piles) > 1 else 0, from_top))

    def _row(self, key: str, line: Line) -> Row:
        verdict = line.verdict
        if not line.could_count:
            return Row(key, verdict, Heap.SET_APART)
        if key in self.out or key in self.whose.left:
            return Row(key, verdict, Heap.SET_APART, self.out.get(key, Why.LEFT_BEHIND))
        if verdict is None:
            return Row(key, verdict, Heap.TO_CHECK, Why.NOT_READ)
        if key in self.whose.doubted:
            return Row(key, verdict, Heap.TO_CHECK, Why.WHOSE_CARD)
        if isinstance(verdict, LooksPunched):
            return Row(key, verdict, Heap.TO_CHECK, Why.LOOKS_USED)
        if line.target_hidden and self.log_may_lag:
            return Row(key, verdict, Heap.TO_CHECK, Why.TARGET_HIDDEN)
        return Row(key, verdict, Heap.GOOD)


def key_of(event: DeskEvent) -> str | None:
    return event.key if isinstance(event, Shown) else event.player if isinstance(event, TeamGiven) else None
