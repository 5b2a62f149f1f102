"""The counting desk: one visit at a time, from the first scan to the punch."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from engine import codes
from engine.cards import Card, Team
from engine.store.database import StoreError
from engine.tally.ladder import Pass
from engine.tally.verdicts import AlreadyCounted, Countable, Misread, OnCard, Unknown, Verdict, judge
from engine.teams import Teams
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice
from kiosk.features.desk import counts, last_visit
from kiosk.features.desk import messages as words
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.features.desk.counts import Count
from kiosk.features.desk.doubts import Doubt, accept, doubts, leave_out
from kiosk.features.desk.intake import Intake
from kiosk.features.desk.last_visit import LastVisit
from kiosk.features.desk.rows import Heap, Why
from kiosk.features.desk.saved_stack import DRAFT, restore_stack, save_stack
from kiosk.features.desk.stack import Line, Stack
from kiosk.features.desk.states import DeskState, Gathering, Punching, Ready
from kiosk.features.desk.whose import QUIET_S, Asked, Shown, Silence, TeamGiven
from scanner.camera.presence import FORGET_AFTER, Presence
from scanner.scans import Look, Scan, Sighting, Source

DOUBLE_PRESS_S = 0.25  # a second press this soon cannot be an answer
SLOW_REPEAT_S = 2.0  # in which a reader sends a command card again, or staff press F5 again before they see PUNCH
PASS_WAITS_S = 10.0  # out of view while punching. It may be on the player who is leaving
LINGERING_S = 60.0  # for which the camera's sight of the last player's pass means nothing


class Desk:
    """Takes scans, frames and keys, and keeps the state, the stack and what the banner says.

    Its clock is the wall's, because a monotonic one stands still while the lid is shut.
    """

    def __init__(self, booth: Booth, presence: Presence, clock: Callable[[], float] = time.time) -> None:
        self._booth = booth
        self._presence = presence
        self.clock = clock
        self.log_may_lag: Callable[[], bool] = lambda: False  # the service knows
        self._intake = Intake(booth, presence, lambda: self.clock())
        self._commands = {codes.key(command_code(booth.log.event_id, command)): command for command in Command}
        self._stopped = words.counting_stopped(booth)
        self.state: DeskState = Ready()
        self.last_count: Count | None = None  # of this run
        self.refusals: list[Verdict] = []  # until the service tallies them, so that no scan waits for that
        self.unsaved: str | None = None  # why the stack would not survive a crash just now
        self.changes = 0  # so that a screen knows when to draw
        try:
            text = booth.drafts.get(DRAFT)
        except StoreError as error:
            text, self.unsaved = None, str(error)
        self.stack, holes = restore_stack(booth, text, clock())
        presence.note_holes(holes)
        self._busy_at = self.stack.events[-1].at if self.stack.events else -inf  # the last sign of this player
        self._punched_at = -inf  # the last sign of the one before
        self._intake.judge_all(self.stack)
        self._review()
        self._say()
        self.tick()

    @property
    def asking(self) -> Doubt | None:
        return self.state.asking if isinstance(self.state, Gathering) else None

    @property
    def late(self) -> list[Countable]:
        """The good cards that have shown since the count, while its cards are being punched."""
        lines = self.stack.lines.values() if isinstance(self.state, Punching) else ()
        return [line.verdict for line in lines if isinstance(line.verdict, Countable)]

    def heap_of(self, text: str) -> Heap:
        key = codes.key(text)
        if isinstance(self.state, Punching):
            return Heap.GOOD if key in self.state.count.scored else Heap.SET_APART
        return row.heap if (row := self.stack.rows.get(key)) else Heap.SET_APART

    def without_clutter(self, look: Look) -> Look:
        return self._intake.without_clutter(look)

    def within(self, seconds: float, of: float) -> bool:
        """A clock that was set back makes every wait end, so that none can hold the desk up."""
        return 0 <= self.clock() - of < seconds

    # Time and the log

    def tick(self) -> None:
        """Notice a silence, and the end of the time to punch. Whatever staff or a device do calls it first."""
        stack, cards, now, in_view = self.stack, self.stack.cards, self.clock(), self._intake.any_in_view
        if in_view([*cards, *stack.whose.passes]):
            self._busy_at = now
        if self._intake.note_frame(stack):
            self._changed()
        if isinstance(state := self.state, Punching):
            if in_view(state.count.scored):
                self._punched_at = now
            if stack.whose.passes and not self.within(PASS_WAITS_S, self._busy_at):
                stack.remove(stack.passes)
                self._changed()
            if not self.within(state.longest_s, state.since):
                self.stop_punching()
        elif stack.events and not isinstance(stack.events[-1], Silence):
            silence_s = QUIET_S + min(10, len(cards) / 2)  # staff check a larger pile for longer
            if not self.within(silence_s, self._busy_at):
                stack.events.append(Silence(now))
                # Any other row must last, or its card would be punched with the pile after a chat.
                if all(isinstance(line.verdict, AlreadyCounted) for line in stack.lines.values()):
                    self._clear()
                self._changed(news=True)
                self._say()

    def follow_log(self) -> None:
        """The log has changed. An order to punch keeps only the cards that still score, and ends with the last."""
        stack, was_stopped = self.stack, self._stopped
        before, passes = [card.code for card in stack.countable], stack.whose.passes
        self._stopped = words.counting_stopped(self._booth)
        self._intake.judge_all(stack)
        self._changed()
        if isinstance(state := self.state, Punching):
            self.last_count = count = counts.as_it_stands(self._booth, state.count)
            if count is None:
                self.stop_punching()
                self._say(words.WITHDRAWN)
            else:
                self.state = replace(state, count=count)
                self._say(again=False)
        elif void := [stack.passes[key] for key in passes if stack.passes[key].void]:
            self._say(words.pass_shown(void[0], stack, self._teams))
        elif self._stopped != was_stopped or self.notice == words.NO_CARDS:
            self._say(again=self._stopped != was_stopped)
        elif before != [card.code for card in stack.countable]:
            self._say(words.changed_elsewhere(stack))

    # Gathering

    def scan(self, scan: Scan) -> None:
        """Take a code that somebody scanned or typed, and so meant."""
        self.tick()
        key, state = codes.key(scan.text), self.state
        command = self._commands.get(key)
        if isinstance(state, Punching) and key in state.count.scored:
            self._say(words.just_scored(state.count.scored[key]), key)
        elif command is None:
            late = False
            try:
                late = self._came_late(scan)
            finally:  # the order to punch must not stand over a card that could not be judged
                if not late:
                    self.stop_punching()
            if late:
                self.stack.close_question()
            self._take([scan])
            if late:  # the banner asks if it is this player's, and staff who are punching may not notice
                self.stack.events.append(Asked(self.clock()))
                self._changed()
        elif scan.source not in (Source.SERIAL, Source.WEDGE):
            self.stop_punching()
            self._say(words.ONLY_FROM_A_READER)
        elif command is Command.CONFIRM:
            self.confirm(by_card=True)
        else:
            self.pick_team(Team(command))

    def miss(self, text: str = "", notice: Notice = words.MISSED) -> None:
        """A reader was shown something that the desk did not get. Staff look at the cards, so they may not know."""
        self.stop_punching()
        if codes.key(text) not in self._commands and codes.key(text) not in self.stack.rows:
            key = self._intake.add_miss(self.stack)
            self._changed(news=True)
            self._say(notice, key)

    def see(self, fresh: Sequence[Sighting]) -> None:
        """Take a frame that `presence` has observed, with its new codes."""
        self.tick()
        self._presence.set_aside(old := [each.text for each in fresh if self._is_old_news(codes.key(each.text))])
        scans, state = self._intake.sift(each.scan for each in fresh if each.text not in old), self.state
        if isinstance(state, Punching) and any(isinstance(judge(self._booth.ledger, s.text), OnCard) for s in scans):
            still_at_it = self.within(state.shortest_s, state.since) or self.within(FORGET_AFTER, self._punched_at)
            if not still_at_it:
                self.stop_punching()
        holes = (codes.key(each.text) for each in self._presence.take_new_holes())
        if (holed := [key for key in holes if key in self.stack.lines]) or scans:
            self._take(scans, holed)
        self._follow_piles()

    def _follow_piles(self) -> None:
        about_a_row = self.notice_about in self.stack.rows
        changed, unread = self._intake.note_piles(self.stack, punching=isinstance(self.state, Punching))
        if changed:
            self._changed(news=bool(unread))
        if unread:
            self._say(self._stopped or words.NOT_READ_ON_THE_PILE, unread[-1])
        elif about_a_row and self.notice_about not in self.stack.rows:  # it was a hand, or has been read after all
            self._say()

    @property
    def _teams(self) -> Teams:
        return self._booth.ledger.teams

    def pick_team(self, team: Team) -> None:
        self.stop_punching()
        self.stack.events.append(TeamGiven(self.clock(), team))
        self._changed(news=True)
        self._say(self._stopped or words.team_given(self.stack, self._teams))

    def take_out(self, key: str) -> None:
        """Set a card apart, or put one back. A pass, or what could never count, leaves the stack."""
        self.tick()
        stack, row = self.stack, self.stack.rows.get(key)
        if row is None or isinstance(self.state, Punching):
            return
        stack.close_question()
        if not isinstance(row.subject, OnCard) or not stack.lines[key].could_count:
            stack.rule_out([key])
        elif row.heap is Heap.SET_APART:
            stack.out.pop(key, None)
            stack.events.append(Shown(self.clock(), key))
        else:
            stack.out[key] = Why.TAKEN_OUT
        self._changed(news=True)
        self._say(words.took_out(row, stack, self._teams), key)

    def go_back(self) -> None:
        """Close the order to punch, or the question. With neither, cancel the visit."""
        if isinstance(self.state, Punching):
            self.stop_punching()
        elif self.asking:
            self.stack.close_question()
            self._changed(news=True)
            self._say()
        else:
            self.cancel()

    def cancel(self) -> None:
        notice = words.cancelled(self.stack)
        self._clear()
        self._changed(news=True)
        self._say(notice)

    # Counting and punching

    def confirm(self, *, by_card: bool = False) -> None:
        """F5: count, or ask the first doubt. If one is being asked, take the answer that loses nothing."""
        self.tick()
        slow = by_card or isinstance(self.state, Punching)
        if self.within(SLOW_REPEAT_S if slow else DOUBLE_PRESS_S, self.state.since):
            return
        if doubt := self.asking:
            if by_card:
                self._say(replace(words.question(doubt, self.stack).notice, next_step=words.KEY_NEEDED))
                return
            self.stack.close_question()
            leave_out(self.stack, doubt, self.clock())
        self.stop_punching()
        self._count_or_ask()

    def other_answer(self, picked: str | None = None) -> None:
        """F6: accept what is in doubt, or add the cards that showed too late to the visit that is being punched."""
        self.tick()
        if isinstance(self.state, Punching) and self.late:
            self._start_punching(counts.with_more(self._booth, self.state.count, self.late))
        elif (doubt := self.asking) and not self.within(DOUBLE_PRESS_S, self.state.since):
            self.stack.close_question()
            accept(self.stack, doubt, picked, self.clock())
            self._intake.judge_all(self.stack)
            self._count_or_ask()

    def stop_punching(self) -> None:
        """A card that was taken out and still lies there may be the next player's."""
        if isinstance(state := self.state, Punching):
            self.state = Gathering()
            for key, row in state.count.apart.items():
                if row.why is Why.TAKEN_OUT and isinstance(row.subject, OnCard) and self._intake.any_in_view([key]):
                    self.stack.add(key, Line(row.subject, Source.CAMERA), self.clock(), among=True)
            self._changed()
            self._say()
        self.tick()

    def undo(self, visit: LastVisit, lost: list[Card]) -> None:
        """Undo the last count. Its cards come back on the stack, and any that were there are left behind."""
        now, player = self.clock(), self._booth.passes.player_of(visit.record.id)
        back = {codes.key(code): Line(Unknown(code), Source.TYPED) for code in visit.codes}
        stack = Stack(passes={codes.key(player.code): player} if player else {})
        stack.events.append(TeamGiven(now, visit.record.team, next(iter(stack.passes), None)))
        stack.out = dict.fromkeys(self.stack.lines.keys() - back.keys(), Why.LEFT_BEHIND)
        for key, line in (self.stack.lines | back).items():
            stack.add(key, line, now)
        # Stack first: if the undo landed alone, a crash would lose track of cards that are already punched.
        save_stack(self._booth, stack, self._presence.holes)
        try:
            self._booth.drafts.secure()
            last_visit.undo(self._booth, visit, lost)
            self.stack, self.state, self.last_count = stack, Gathering(), None
            self._intake.judge_all(stack)
        finally:
            self._changed(news=True)
        self._say(words.undone(visit, self._teams))

    def _count_or_ask(self) -> None:
        self._changed(news=True)
        stack = self.stack
        in_play = any(row.heap is not Heap.SET_APART and isinstance(row.subject, OnCard) for row in stack.rows.values())
        if in_play:
            self._booth.require_counting()
        doubt = next(iter(doubts(stack)), None) if stack.team else None
        if doubt or (in_play and not stack.team):
            stack.close_question()
            stack.events.append(Asked(self.clock(), unread=len(stack.keys(Why.NOT_READ))))
            self._changed()
            self.state = Gathering(doubt, self.clock()) if doubt else Gathering()
            self._say(None if doubt else words.WHICH_TEAM)
            return
        beside = [row for row in self._intake.beside(stack) if row.key not in self._commands]
        # Commit first: a punched card cannot be unpunched.
        if stack.countable and (count := counts.count_stack(self._booth, stack, beside)):
            self._clear()
            self._start_punching(count)
            return
        self._intake.judge_all(stack)
        notice = words.nothing_to_count(stack)
        stack.unread = {}  # a code that is read at last is news
        self._clear()  # the visit is over, and its team must not pass to the next
        self._changed()
        self._say(notice)

    def _start_punching(self, count: Count) -> None:
        self.stack.remove(count.scored)
        self.stack.close_question()
        self._presence.set_aside(count.scored)
        self.state, self.last_count, self._punched_at = Punching(count, self.clock()), count, self.clock()
        self._changed()
        self._say()

    def _take(self, scans: Sequence[Scan], holed: Sequence[str] = ()) -> None:
        """Add cards and passes, and judge again the cards in which a hole has just shown."""
        stack, before, keys, player = self.stack, self.stack.rows, list(holed), None
        punching, meant = isinstance(self.state, Punching), any(scan.source is not Source.CAMERA for scan in scans)
        events = len(stack.events)
        for key in holed:
            self._intake.judge_again(stack.lines[key])
        for scan in scans:
            self._presence.take(scan.text)
            if not (found := self._booth.passes.find(scan.text)):
                keys.append(self._intake.add_card(stack, scan, punching=punching))
            elif self._intake.add_pass(stack, found, seen=not meant):
                player = found
        self._changed(news=meant or len(stack.events) > events)
        rows = [stack.rows[key] for key in dict.fromkeys(keys) if key in stack.rows]
        new = [row for row in rows if row != before.get(row.key)]
        self.refusals += [row.subject or Misread("") for row in new if not isinstance(row.subject, Pass | Countable)]
        if punching:
            self._say(again=False)
        elif player and all(row.heap is Heap.GOOD for row in new):
            self._say(self._stopped or words.pass_shown(player, stack, self._teams))
        elif new or (rows and meant):
            notice = words.arrived(new, stack, self._teams) if new else words.shown_again(rows[0], stack, self._teams)
            self._say(self._stopped or notice, words.most_urgent(new or rows).key)

    def _came_late(self, scan: Scan) -> bool:
        """Whether it is a good card, scanned before staff can have punched the last visit's."""
        state = self.state
        still_at_it = isinstance(state, Punching) and self.within(state.shortest_s, state.since)
        return still_at_it and isinstance(judge(self._booth.ledger, scan.text), Countable)

    def _is_old_news(self, key: str) -> bool:
        """Hands hide cards while staff sort and punch them, and the player who was served may linger."""
        count = self.last_count
        if count and isinstance(self.state, Punching) and (key in count.scored or key in count.apart):
            return True
        served = count and count.player and codes.key(count.player.code) == key
        return key in self._commands or bool(served and self.within(LINGERING_S, self._punched_at))

    def _clear(self) -> None:
        self._intake.done_with(self.stack)
        self.stack = Stack()

    def _review(self) -> None:
        stack = self.stack
        stack.log_may_lag = any(line.target_hidden for line in stack.lines.values()) and self.log_may_lag()
        stack.review()
        if not isinstance(self.state, Punching) and not self.asking:
            self.state = Gathering() if stack.events else Ready()

    def _changed(self, *, news: bool = False) -> None:
        """Work the rows out again, and save. `news` is a sign of life, and closes any question."""
        if news:
            self._busy_at = self.clock()
            self.state = Gathering() if self.asking else self.state
        self._review()
        if isinstance(state := self.state, Gathering) and state.asking:
            doubt = next((each for each in doubts(self.stack)[:1] if each.why is state.asking.why), None)
            self.state = replace(state, asking=doubt) if doubt else Gathering()
            self._say(again=False)
        self.changes += 1
        try:
            save_stack(self._booth, self.stack, self._presence.holes)
            self.unsaved = None
        except StoreError as error:  # nothing is punched yet, so this is a warning and no reason to stop
            self.unsaved = str(error)

    def _say(self, notice: Notice | None = None, about: str | None = None, *, again: bool = True) -> None:
        """Show a notice, or with none how things stand. `about` is a row's key. `again` repeats even the same words."""
        if notice is None and isinstance(self.state, Punching):
            notice = words.counted(self.state.count, len(self.stack.lines), len(self.late))
        elif notice is None and self.asking:
            notice = words.question(self.asking, self.stack).notice
        elif notice is None:
            idle = words.NEXT_PLAYER if self._booth.ledger.batches() else words.NO_CARDS
            notice = self._stopped or (words.waiting(self.stack, self._teams) if self.stack.events else idle)
        if again or notice != self.notice:
            self.notice: Notice = replace(notice)  # a new object, by which a screen knows to show and sound it
            self.notice_about = about
        self.changes += 1
