"""Puts scans and the camera's frames on a stack, and keeps its verdicts up to date."""

from collections.abc import Callable, Iterable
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

    def look(self) -> Look | None:
        """Return the latest frame, unless the camera has stopped."""
        if self._presence.look is not self._look:
            self._look, self._looked_at = self._presence.look, self._clock()
        return self._look if 0 <= self._clock() - self._looked_at < STALE_S else None

    def any_in_view(self, keys: Iterable[str]) -> bool:
        return self.look() is not None and any(map(self._presence.in_view, keys))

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

    def add_miss(self, stack: Stack) -> str:
        stack.add(key := uuid4().hex, Line(None, Source.SERIAL), self._clock())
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
        before, stack.unread = stack.unread, {f"spot {spot}": spot for spot in sorted(spots - stack.no_cards)}
        return bool(uncovered) or stack.unread != before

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
        look = self.look()
        texts = [each.text for each in look.sightings if codes.key(each.text) not in stack.rows] if look else []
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
