"""The counting desk: one visit at a time, from the first scan to the punch."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count as numbers

from engine import codes
from engine.cards import Team
from engine.errors import BoothError
from engine.formats import read_versioned
from engine.store.database import StoreError
from engine.tally.standing import VisitRecord
from engine.tally.verdicts import Countable, LooksPunched, OnCard, Verdict, judge
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.features.desk.counting import Receipt, count
from kiosk.features.desk.stack import FORMAT, Line, SavedStack, Stack
from scanner.camera.presence import Presence
from scanner.scans import Look, Scan, Source, Unread

DRAFT = "desk"
TOGETHER = 1.0  # seconds between cards of one group, at most
SETTLING = 1.0  # a card that the camera added this recently may not have been noticed
DOUBLE_PRESS = 0.25  # a second press this soon cannot be an answer
STALE = 2.0  # seconds after which a look says nothing of what is on the table
MOST_FOREIGN = 20  # lines kept for scans that are no card, so that a noisy reader cannot bury the stack


@dataclass(frozen=True)
class Added:
    verdict: Verdict
    repeat: bool  # it was on the stack already


@dataclass(frozen=True)
class AskAgain:
    """The number of cards has only just changed, or the camera sees cards that it has not read."""

    cards: int
    unread: int = 0


class Desk:
    def __init__(self, booth: Booth, presence: Presence, clock: Callable[[], float] = time.monotonic) -> None:
        self._booth = booth
        self._presence = presence
        self._clock = clock
        self._last_arrival: tuple[Source, float] | None = None
        self._camera_added_at = self._asked_at = float("-inf")
        self._unread: tuple[Unread, ...] = ()
        self._watched_at = float("-inf")
        self._warned_of = 0  # unread cards, since the stack last grew
        self.left_unread = 0  # by the visit on the receipt
        self.receipt: Receipt | None = None  # on show until the next visit starts
        self.unsaved: str | None = None  # why the stack would not survive a crash just now
        self.stack = self._restore()
        self._groups = numbers(1 + max((line.group for line in self._all_lines()), default=0))
        self._group = 0

    def pick_team(self, team: Team) -> None:
        self._start_visit()
        self.stack.team = team
        self._save()

    def add(self, scans: Sequence[Scan]) -> list[Added]:
        added = [self._add(scan) for scan in scans]
        foreign = [key for key, line in self.stack.lines.items() if not isinstance(line.verdict, OnCard)]
        for key in foreign[:-MOST_FOREIGN]:
            del self.stack.lines[key]
        self._save()
        return added

    def watch(self, look: Look) -> list[Line]:
        """Follows what no scan says: cards not read yet, and holes seen late. Returns the lines that those change."""
        self._unread, self._watched_at = look.unread, self._clock()
        holed = {codes.key(sighting.text) for sighting in look.sightings if sighting.punched}
        lines = [line for line in self._all_lines() if line.key in holed and not (line.punched or line.overruled)]
        for line in lines:
            self._judge_again(line, punched=True)
        if lines:
            self._save()
        changed = [line for line in lines if line.key in self.stack.suspects]
        if changed:
            self._camera_added_at = self._clock()
        return changed

    @property
    def unread(self) -> list[Unread]:
        """The codes in view that may be this player's, and would not score."""
        current = self._clock() - self._watched_at < STALE
        return [code for code in self._unread if current and self._presence.is_missed(code)]

    def overrule(self, keys: Iterable[str]) -> list[Line]:
        """Staff have looked at these, and want them counted."""
        lines = [self.stack.lines[key] for key in keys if key in self.stack.suspects]
        for line in lines:
            line.overruled = True
            self._judge_again(line, punched=False)
        self._save()
        return lines

    def take_out(self, keys: Iterable[str]) -> list[Line]:
        lines = self._remove(keys)
        self._save()
        return lines

    def keep_for_next(self, keys: Iterable[str]) -> list[Line]:
        lines = self._remove(keys)
        self.stack.kept.update((line.key, line) for line in lines)
        self._save()
        return lines

    def flag(self, keys: Iterable[str]) -> int:
        lines = [self.stack.lines[key] for key in keys]
        unused = [line.verdict.code for line in lines if isinstance(line.verdict, Countable | LooksPunched)]
        flagged = corrections.flag(self._booth, unused)
        self.rejudge()
        self._asked_at = self._clock()  # the key that agreed to this also confirms
        return len(flagged)

    def cancel(self) -> None:
        self._clear_table()
        self.stack = Stack(lines=self.stack.kept)
        self.receipt = None
        self._save()

    def confirm(self) -> Receipt | AskAgain:
        if not self.stack.countable:
            raise BoothError("There is nothing to count. Show the player's cards first.")
        if self.stack.team is None:
            raise BoothError("Ask the player for their team, and press F2 or F3.")
        now, unread = self._clock(), len(self.unread)
        just_changed = now - self._camera_added_at < SETTLING and self._asked_at < self._camera_added_at
        if just_changed or unread > self._warned_of:
            self._asked_at, self._warned_of = now, unread
        if now - self._asked_at < DOUBLE_PRESS:
            return AskAgain(len(self.stack.countable), unread)
        # Commit first: a punched card cannot be unpunched.
        self.receipt = count(self._booth, self.stack.team, [line.scan for line in self.stack.lines.values()])
        self.left_unread = unread
        self._clear_table()
        self.stack.team = None
        self._save()
        return self.receipt

    @property
    def latest_visit(self) -> VisitRecord | None:
        """This laptop's, unless undone: a second undo must not reach the player before."""
        visit = self._booth.laptops.own_latest_visit()
        return visit if visit and not visit.undone else None

    def undo_latest(self) -> VisitRecord:
        """Its cards come back on the stack. Cards that were there wait for the next visit."""
        self._booth.require_counting()  # or punched cards would come back that it cannot count again
        visit = self._require_latest()
        group = next(self._groups)
        back = [self._line(Scan(code, Source.TYPED), group) for code in self._booth.ledger.codes_of(visit.id)]
        stack = Stack(visit.team, {line.key: line for line in back})
        stack.kept = {line.key: line for line in self._all_lines() if line.key not in stack.lines}
        # Stack first: if the undo landed alone, a crash would lose track of cards that are already punched.
        self._write(stack)
        try:
            self._booth.drafts.secure()
            corrections.undo(self._booth, visit.id)
            self.stack, self.receipt = stack, None
        finally:
            self._save()
        self.rejudge()
        for line in back:
            self._presence.take(line.verdict.code)
        return visit

    def move_latest(self) -> Team:
        visit = self._require_latest()
        corrections.move(self._booth, visit.id, visit.team.other)
        if self.receipt and self.receipt.visit == visit.id:
            self.receipt = replace(self.receipt, team=visit.team.other)
        return visit.team.other

    def verdict_on(self, text: str) -> Verdict | None:
        """It outlasts the count, so that the cards to set apart can still be found on the table."""
        key = codes.key(text)
        if self.receipt:
            return next((verdict for verdict in self.receipt.verdicts if codes.key(verdict.code) == key), None)
        return self.stack.lines[key].verdict if key in self.stack.lines else None

    def withdraw_receipt(self) -> bool:
        """An order to punch must not stay on show once a lead or a shell has undone its visit."""
        undone = bool(self.receipt and self.receipt.visit and self._booth.ledger.visit(self.receipt.visit).undone)
        if undone:
            self._start_visit()
        return undone

    def rejudge(self) -> None:
        """For when the log has changed under the stack."""
        for line in self._all_lines():
            self._judge_again(line, punched=line.punched)

    def _judge_again(self, line: Line, *, punched: bool) -> None:
        line.punched, line.verdict = punched, judge(self._booth.ledger, line.verdict.code, punched=punched)

    def _clear_table(self) -> None:
        self._remove(list(self.stack.lines))
        self._presence.set_aside_unread(self.unread)
        self._warned_of = 0

    def _add(self, scan: Scan) -> Added:
        line = self._line(scan, 0)
        by_camera = scan.source is Source.CAMERA
        if by_camera and line.key in self.stack.kept:
            self._presence.set_aside([scan.text])
            return Added(line.verdict, repeat=True)
        if self._on_receipt(line):  # a double read, or noise, must not wipe the list of cards to punch
            self._presence.set_aside([scan.text])
            return Added(line.verdict, repeat=False)
        self._start_visit()
        self._presence.take(scan.text)
        line = self.stack.kept.pop(line.key, line)  # with what is known of its hole
        if line.key in self.stack.lines:
            return Added(self.stack.lines[line.key].verdict, repeat=True)
        now = self._clock()
        if not self._last_arrival or self._last_arrival[0] is not scan.source or now - self._last_arrival[1] > TOGETHER:
            self._group = next(self._groups)
        self._last_arrival = scan.source, now
        line.group = self._group
        self.stack.lines[line.key] = line
        if by_camera and isinstance(line.verdict, Countable):
            self._camera_added_at, self._warned_of = now, 0
        return Added(line.verdict, repeat=False)

    def _on_receipt(self, line: Line) -> bool:
        if self.receipt is None or isinstance(line.verdict, Countable):
            return False
        return not isinstance(line.verdict, OnCard) or any(v.code == line.verdict.code for v in self.receipt.verdicts)

    def _start_visit(self) -> None:
        if self.receipt:
            self.receipt = None
            self.stack = Stack(lines=self.stack.kept)
            self.rejudge()

    def _line(self, scan: Scan, group: int) -> Line:
        punched = bool(scan.punched)
        return Line(judge(self._booth.ledger, scan.text, punched=punched), scan.source, group, punched)

    def _all_lines(self) -> list[Line]:
        return [*self.stack.lines.values(), *self.stack.kept.values()]

    def _remove(self, keys: Iterable[str]) -> list[Line]:
        lines = [self.stack.lines.pop(key) for key in keys if key in self.stack.lines]
        self._presence.set_aside(line.verdict.code for line in lines)
        self._last_arrival = None
        return lines

    def _require_latest(self) -> VisitRecord:
        if visit := self.latest_visit:
            return visit
        raise BoothError("This laptop has no last visit to change. A lead can correct older ones.")

    def _write(self, stack: Stack) -> None:
        self._booth.drafts.put(DRAFT, SavedStack.of(stack).model_dump_json())

    def _save(self) -> None:
        """Nothing is punched yet, so a stack that cannot be saved is a warning and no reason to stop."""
        try:
            self._write(self.stack)
            self.unsaved = None
        except StoreError as error:
            self.unsaved = str(error)

    def _restore(self) -> Stack:
        try:
            text = self._booth.drafts.get(DRAFT)
        except StoreError as error:
            text, self.unsaved = None, str(error)
        # A damaged one is dropped: nothing on it was punched, so its cards can be scanned again.
        saved = read_versioned(SavedStack, text, "The desk's unconfirmed stack", FORMAT) or SavedStack()
        lines, kept = (
            {line.key: line for line in (self._line(*each) for each in part)} for part in (saved.lines, saved.kept)
        )
        for key, line in (lines | kept).items():
            line.overruled = key in saved.overruled
        return Stack(saved.team, lines, kept) if lines else Stack(saved.team, kept)
