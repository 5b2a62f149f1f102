"""Puts scans and the camera's frames on a stack, and keeps its verdicts up to date."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import takewhile
from math import inf
from uuid import uuid4

from engine import codes
from engine.tally.ladder import Pass
from engine.tally.verdicts import Countable, Misread, OnCard, judge
from kiosk.core.booth import Booth
from kiosk.features.desk.rows import Heap, Row, Why
from kiosk.features.desk.stack import Line, Stack, key_of
from kiosk.features.desk.whose import Asked, Shown, TeamGiven
from scanner.camera.presence import Presence
from scanner.scans import Look, Scan, Source

STALE_S = 2.0  # after which a look says nothing of what is on the table
MAX_STRANGERS = 50  # rows that are no card of this event, so that a flood of scans cannot slow the desk


class Intake:
    def __init__(self, booth: Booth, presence: Presence, clock: Callable[[], float]) -> None:
        self._booth = booth
        self._presence = presence
        self._clock = clock
        self._look: Look | None = None
        self._looked_at = -inf
        self._buried: dict[int, str | None] = {}  # the spots of the piles' unread cards, and the keys that they got
        self._clutter: dict[str, Scan] = {}  # by key, oldest first: the codes of flyers, phones and the like

    def look(self) -> Look | None:
        """Return the latest frame, unless the camera has stopped."""
        if self._presence.look is not self._look:
            self._look, self._looked_at = self._presence.look, self._clock()
        return self._look if 0 <= self._clock() - self._looked_at < STALE_S else None

    def any_in_view(self, keys: Iterable[str]) -> bool:
        return self.look() is not None and any(map(self._presence.in_view, keys))

    def sift(self, scans: Iterable[Scan]) -> list[Scan]:
        """Return those of the camera's scans that may be cards. Any other waits until it lies in a pile."""
        cards = []
        for scan in scans:
            if codes.shaped(scan.text) or self._booth.ledger.own_codes_starting("", 1):
                cards.append(scan)
            else:
                self._presence.take(scan.text)
                self._clutter[codes.key(scan.text)] = scan
        piles = look.piles if self._clutter and (look := self.look()) else ()
        dealt = (codes.key(layer) for pile in piles for layer in pile if isinstance(layer, str))
        cards += [self._clutter.pop(key) for key in dealt if key in self._clutter]
        self._clutter = dict(list(self._clutter.items())[-MAX_STRANGERS:])
        return cards

    def without_clutter(self, look: Look) -> Look:
        return replace(
            look,
            sightings=tuple(each for each in look.sightings if codes.key(each.text) not in self._clutter),
            unread=tuple(each for each in look.unread if codes.key(each.probably or "") not in self._clutter),
        )

    def add_card(self, stack: Stack, scan: Scan, *, punching: bool) -> str:
        """Return its key."""
        seen, verdict = scan.source is Source.CAMERA, judge(self._booth.ledger, scan.text)
        key = codes.key(verdict.code)
        self._presence.note_holes([key] if scan.punched else [])
        line = stack.lines.get(key) or Line(None, scan.source)
        line.verdict = None if isinstance(verdict, Misread) else verdict
        line.target_seen |= not seen or scan.punched is False
        self.judge_again(line)
        if not seen:
            stack.out.pop(key, None)
        anothers = key in stack.whose.left or key in stack.whose.doubted
        run = takewhile(lambda event: isinstance(event, Shown), reversed(stack.events))
        if key not in stack.lines or anothers or not (stack.team or key in map(key_of, run)):
            # A card that a hand has covered shows again by itself, so the camera cannot say that it has changed hands.
            stack.add(key, line, self._clock(), among=seen and (anothers or punching))
        if not isinstance(verdict, OnCard):
            _drop_oldest_strangers(stack)
        return key

    def add_miss(self, stack: Stack, source: Source = Source.SERIAL) -> str:
        stack.add(key := uuid4().hex, Line(None, source), self._clock())
        _drop_oldest_strangers(stack)
        return key

    def add_pass(self, stack: Stack, player: Pass, *, seen: bool) -> bool:
        """Return whether it is news."""
        key = codes.key(player.code)
        in_force = stack.team and key in stack.whose.passes and not isinstance(stack.events[-1], Asked)
        if seen and (key in stack.out or in_force):
            return False
        if not player.void:
            stack.passes[key] = player
            stack.out.pop(key, None)
            stack.events.append(TeamGiven(self._clock(), player.team, key, seen))
        return True

    def note_frame(self, stack: Stack) -> bool:
        """Note what no scan says: whole targets, and codes that are not read. Return whether anything changed."""
        look = self.look()
        whole = [codes.key(each.text) for each in look.sightings if each.punched is False] if look else []
        uncovered = [line for key in whole if (line := stack.lines.get(key)) and not line.target_seen]
        for line in uncovered:
            line.target_seen = True
        spots = {code.spot for code in look.unread if self._presence.is_missed(code)} if look else set()
        spots -= {spot for spot, key in self._buried.items() if key}
        before, stack.unread = stack.unread, {f"spot {spot}": spot for spot in sorted(spots - stack.no_cards)}
        return bool(uncovered) or stack.unread != before

    def note_piles(self, stack: Stack, *, punching: bool) -> tuple[bool, list[str]]:
        """Follow the piles. Return whether anything changed, and the keys of the unread cards that have just landed."""
        if not (look := self.look()):
            return False, []
        withdrawn = [key for spot in look.withdrawn if (key := self._buried.pop(spot, None))]
        stack.remove(withdrawn)
        # An unread card that may be the next visit's waits until that has begun, and has a card in its pile.
        expected = stack.team is not None and not punching
        piles, landed = [], []
        for pile in look.piles:
            ours = any(self._key_of(layer) in stack.rows for layer in pile)
            for spot in reversed([layer for layer in pile if isinstance(layer, int) and layer not in self._buried]):
                if ours and not punching:
                    self._buried[spot] = key = self.add_miss(stack, Source.CAMERA)
                    landed.append(key)
                elif not (ours or expected):
                    self._buried[spot] = None  # cards are turned over as they are punched
            if ours:
                keys = ((layer, self._key_of(layer)) for layer in pile)
                piles.append([key for layer, key in keys if key and (isinstance(layer, str) or key in stack.lines)])
        # A pile that has been picked up keeps its order, until its cards show somewhere else.
        shown = {key for pile in piles for key in pile}
        loose = {codes.key(each.text) for each in look.sightings}
        held = [pile for pile in stack.piles if shown.isdisjoint(pile) and loose.isdisjoint(pile[1:])]
        before, stack.piles = stack.piles, held + piles
        return bool(withdrawn or landed) or stack.piles != before, landed

    def _key_of(self, layer: str | int) -> str | None:
        return codes.key(layer) if isinstance(layer, str) else self._buried.get(layer)

    def judge_again(self, line: Line) -> Line:
        if line.verdict:
            ledger, code = self._booth.ledger, line.verdict.code
            line.verdict = judge(ledger, code, punched=self._presence.has_hole(code) and not line.no_hole)
            line.counted_before = isinstance(line.verdict, Countable) and ledger.standing(code).ever_counted
        return line

    def judge_all(self, stack: Stack) -> None:
        for line in stack.lines.values():
            self.judge_again(line)
        stack.passes = {key: self._booth.passes.find(key) or player for key, player in stack.passes.items()}
        stack.remove(key for key, player in stack.passes.items() if player.void)

    def beside(self, stack: Stack) -> list[Row]:
        """Return the cards that lie in view and are not on the stack, such as the last player's."""
        sightings = self.without_clutter(look).sightings if (look := self.look()) else ()
        texts = [each.text for each in sightings if codes.key(each.text) not in stack.rows]
        verdicts = [judge(self._booth.ledger, text) for text in texts if not self._booth.passes.find(text)]
        return [
            Row(codes.key(each.code), each, Heap.SET_APART, Why.LEFT_BEHIND if isinstance(each, Countable) else None)
            for each in verdicts
        ]

    def done_with(self, stack: Stack) -> None:
        """What is still in view must not join the next visit."""
        self._presence.set_aside([*stack.lines, *stack.passes])
        self._presence.set_aside_unread([*stack.unread.values(), *stack.no_cards])


def _drop_oldest_strangers(stack: Stack) -> None:
    ours = stack.cards
    stack.remove([key for key in stack.lines if key not in ours][:-MAX_STRANGERS])
