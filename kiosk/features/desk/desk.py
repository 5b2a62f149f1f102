"""The counting desk: one visit at a time, from the first scan to the punch."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count as numbers
from math import inf

from engine import codes
from engine.cards import Card, Team
from engine.errors import BoothError
from engine.formats import read_versioned
from engine.store.database import StoreError
from engine.tally.ladder import Pass
from engine.tally.verdicts import Countable, LooksPunched, OnCard, Verdict, judge
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.core.logs import traced
from kiosk.features.desk import counting, last_visit
from kiosk.features.desk.answers import Added, Answer, Arrival, AskAgain, NotCounted
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.features.desk.last_visit import LastVisit
from kiosk.features.desk.shown_passes import ShownPasses
from kiosk.features.desk.stack import FORMAT, Line, SavedStack, Stack, punched_already
from kiosk.features.desk.states import Apart, Count, Gathering, Heap, Punching, Ready, State
from scanner.camera.presence import Presence
from scanner.scans import Look, Scan, Sighting, Source, Unread

DRAFT = "desk"
# In seconds:
PUNCHING = 60.0  # that an order to punch stands, at most
TOGETHER = 1.0  # between cards of one group, at most
SETTLING = 1.0  # a card that the camera added this recently may not have been noticed
DOUBLE_PRESS = 0.25  # a second press this soon cannot be an answer
DOUBLE_READ = 2.0  # a reader may send the card that it is held over again
STALE = 2.0  # after which a look says nothing of what is on the table
PASS_WAITS = 20.0  # for its player's first card, or it would credit whoever came next
STILL_THERE = 3.0  # the same while punching for a player with no pass, since it may be theirs after all
MISS_WAITS = 60.0  # for its visit's first card. After that it was somebody else's scan
MOST_SUSPECTS = 1000  # cards remembered as looking used, or as checked by staff


class Desk:
    """The desk takes scans, frames and keys, and moves between the states in `states.py`.

    Its clock is the wall's, because a monotonic one stands still while the lid is shut.
    """

    def __init__(self, booth: Booth, presence: Presence, clock: Callable[[], float] = time.time) -> None:
        self._booth = booth
        self._presence = presence
        self.clock = clock
        self._commands = {codes.key(command_code(booth.log.event_id, command)): command for command in Command}
        self._last_arrival: tuple[Source, float] | None = None
        self._look: Look | None = None
        self._looked_at = -inf
        self._looks_used: dict[str, bool] = {}  # by key: True from the camera, False once staff found it unused
        self._target_seen: dict[str, bool] = {}  # by key, for the stack's cards: by the camera, or in staff's hand
        self._with_targets: set[str] = set()  # batches. Nothing else tells printed cards from stickered ones
        self._strangers: set[str] = set()  # texts at the desk in this visit that were no card of ours
        self._missed, self._missed_at = 0, -inf  # this visit's scans that added no card, and the time of the last
        self._refusals: list[Verdict] = []
        self._pass_news: Pass | None = None
        self._counted_at = -inf
        self._state: State = Ready()
        self.last_count: Count | None = None  # of this run, so that its heaps outlast Punching
        self.unsaved: str | None = None  # why the stack would not survive a crash just now
        self._restore()
        self._groups = numbers(1 + max((line.group for line in self._all_lines()), default=0))
        self._group = 0

    # What a screen shows

    @property
    def state(self) -> State:
        self._let_passes_lapse()
        if isinstance(self._state, Punching) and not self.within(PUNCHING, self._state.since):
            self._hold(self._next_stack())
        return self._state

    @property
    def stack(self) -> Stack:
        """It has no lines unless the desk is gathering."""
        match self.state:
            case Gathering(stack=stack):
                return stack
            case Punching(kept=kept):
                return Stack(kept=kept)
        return Stack()

    @property
    def unread(self) -> list[Unread]:
        """The codes in view that may be this player's, and would not score."""
        look = self._current_look()
        return [code for code in look.unread if self._presence.is_missed(code)] if look else []

    @property
    def hidden(self) -> frozenset[str]:
        """The keys of the cards to count whose target nobody has seen. Another desk may have punched them."""
        return frozenset(key for key in self._target_seen if self._is_hidden(key))

    def heap_of(self, text: str) -> Heap:
        key, state = codes.key(text), self.state
        if key in self._commands:
            return Heap.DONE
        if isinstance(state, Punching) and key in state.count.scored:
            return Heap.PUNCH
        match line.verdict if (line := self.stack.lines.get(key)) else None:
            case Countable():
                return Heap.HIDDEN if self._is_hidden(key) else Heap.TO_COUNT
            case LooksPunched():
                return Heap.TO_CHECK
            case None if self.last_count and key in self.last_count.scored:
                return Heap.DONE
            case None:
                with traced(BoothError):  # the map must be drawn when the disk fails
                    if self._booth.passes.find(text):
                        return Heap.PASS
        return Heap.SET_APART

    def within(self, seconds: float, of: float) -> bool:
        """A clock that was set back makes every wait end, so that none can hold the desk up."""
        return 0 <= self.clock() - of < seconds

    def command_in(self, text: str) -> Command | None:
        return self._commands.get(codes.key(text))

    def take_refusals(self) -> list[Verdict]:
        """Those since the last call. They are held until then, so that no scan waits for their tally."""
        refusals, self._refusals = self._refusals, []
        return refusals

    def take_pass_news(self) -> Pass | None:
        """The pass that was last shown, if one was since the last call. It may be void."""
        player, self._pass_news = self._pass_news, None
        return player

    # Gathering

    def pick_team(self, team: Team) -> None:
        self._gather().stack.picked = team
        self._save()

    def choose_player(self, player: Pass | None) -> None:
        """Staff say whose visit it is, so any other pass is a bystander's."""
        passes = self._gather().stack.passes
        self._presence.set_aside([passes.rule_out(key).code for key in list(passes.by_key)])
        if player:
            passes.add(player, self.clock())
            self._presence.take(player.code)
        self._hold(self.stack)
        self._save()

    def take_out_pass(self, key: str) -> Pass | None:
        if key not in self.stack.passes.by_key:
            return None
        player = self.stack.passes.rule_out(key)
        self._presence.set_aside([key])
        self._hold(self.stack)
        self._save()
        return player

    def add(self, scans: Sequence[Scan]) -> list[Added]:
        """Returns the verdicts on those that are not passes."""
        added = []
        for scan in scans:
            if player := self._booth.passes.find(scan.text):
                self._scan_pass(player)
            else:
                added.append(self._add(scan))
        self._save()
        return added

    def miss(self) -> None:
        """A reader was shown something, and no card was added. Staff look at the cards, so they may not know."""
        self.stop_punching()
        self._let_misses_lapse()
        self._missed, self._missed_at = self._missed + 1, self.clock()

    def see(self, look: Look, fresh: Sequence[Sighting]) -> list[Added]:
        """Takes a frame's new cards, and what no scan says: codes not read yet, and marks that show late."""
        self._look, self._looked_at = look, self.clock()
        added = []
        for sighting in look.sightings:
            self._shown_passes().still_here(codes.key(sighting.text), self.clock())
        for sighting in fresh:
            if self._is_no_news(codes.key(sighting.text)):
                self._presence.set_aside([sighting.text])
            elif player := self._booth.passes.find(sighting.text):
                self._see_pass(player)
            else:
                added.append(self._add(sighting.scan))
        for sighting in look.sightings:
            self._note_target(sighting)
        marked = [codes.key(each.text) for each in look.sightings if each.punched and self._suspect(each.text)]
        if marked:
            self._rejudge()
        if isinstance(state := self.state, Gathering):
            for line in [state.stack.lines[key] for key in marked if key in state.stack.lines]:
                state.camera_changed_at = self.clock()
                self._refusals.append(line.verdict)
                added.append(Added(line.verdict, Arrival.NEW))
        if added or marked:
            self._save()
        return added

    def overrule(self, key: str) -> Line | None:
        """Staff have looked at the card, and want it counted."""
        stack = self.stack
        if key not in stack.suspects:
            return None
        self._looks_used[key] = False
        stack.lines[key] = self._judged_again(stack.lines[key])
        self._save()
        return stack.lines[key]

    def take_out(self, keys: Iterable[str]) -> list[Line]:
        if lines := self._dismiss(keys):
            # The camera says for itself whether one of its cards is still there.
            self.stack.taken_out.update((line.key, line) for line in lines if line.source is not Source.CAMERA)
            self._hold(self.stack)
            self._save()
        return lines

    def keep_for_next(self, keys: Iterable[str]) -> list[Line]:
        lines = self._remove(keys)
        self.stack.kept.update((line.key, line) for line in lines)
        self._save()
        return lines

    def flag(self, keys: Iterable[str]) -> int:
        verdicts = [line.verdict for key in keys if (line := self.stack.lines.get(key))]
        flagged = corrections.flag(self._booth, [v.code for v in verdicts if isinstance(v, Countable | LooksPunched)])
        for card in flagged:
            self._looks_used.pop(codes.key(card.code), None)
        self._rejudge()
        self._save()
        return len(flagged)

    def cancel(self) -> None:
        self._clear_table()
        self._hold(self._next_stack())
        self._save()

    # Counting and punching

    def confirm(self, *, by_card: bool = False) -> Answer:
        state = self.state
        if isinstance(state, Punching) and self.within(DOUBLE_READ if by_card else DOUBLE_PRESS, state.since):
            return NotCounted.DOUBLE_PRESS
        if not isinstance(state, Gathering) or not state.stack.countable:
            self.stop_punching()
            return NotCounted.NO_CARDS
        self._booth.require_counting()
        if state.stack.passes.in_doubt:
            return NotCounted.WHOSE_PASS
        if state.stack.team is None:
            return NotCounted.NO_TEAM
        if by_card and (needs_key := self._needs_key(state)):
            return needs_key
        return self._question(state) or self._count(state.stack, state.stack.team)

    def stop_punching(self) -> None:
        if isinstance(self.state, Punching):
            self._hold(self._next_stack())

    def follow_log(self) -> None:
        """The log has changed. An order to punch keeps only the cards that still score, and ends with the last."""
        self._rejudge()
        self._drop_void_passes()
        self._offer_strangers_again()
        if not isinstance(state := self.state, Punching):
            return
        count, ledger = state.count, self._booth.ledger
        seal = self._booth.closing.seal()
        late = seal is not None and any(entry.id == count.visit for entry in self._booth.closing.late(seal))
        scored, apart = {}, dict(count.apart)
        for key, verdict in count.scored.items():
            if ledger.standing(key).owner == count.visit:
                scored[key] = Countable(ledger.card(key) or verdict.card)
            else:
                apart[key] = Apart(judge(ledger, key))
        if scored and not late:
            self.last_count = replace(count, team=ledger.visit(count.visit).team, scored=scored, apart=apart)
            self._state = replace(state, count=self.last_count)
        else:
            self.last_count = None
            self.stop_punching()

    def undo(self, visit: LastVisit, lost: list[Card]) -> None:
        """Its cards come back on the stack. Cards that were there wait for the next visit."""
        group = next(self._groups)
        back = [self._line(code, Source.TYPED, group) for code in visit.codes]
        stack = Stack(visit.record.team, {line.key: line for line in back})
        if player := self._booth.passes.player_of(visit.record.id):
            stack.passes.add(player, self.clock())
            stack.picked = None if player.team is stack.picked else stack.picked
        stack.kept = {line.key: line for line in self._all_lines() if line.key not in stack.lines}
        # Stack first: if the undo landed alone, a crash would lose track of cards that are already punched.
        self._write(stack)
        try:
            self._booth.drafts.secure()
            last_visit.undo(self._booth, visit, lost)
            self._state, self.last_count = Gathering(stack), None
        finally:
            self._save()
        self._rejudge()
        for code in visit.codes:
            self._presence.take(code)

    def _needs_key(self, state: Gathering) -> NotCounted | None:
        if state.stack.suspects:
            return NotCounted.KEY_FOR_SUSPECT
        if self.unread:
            return NotCounted.KEY_FOR_UNREAD
        return NotCounted.KEY_FOR_QUESTION if state.asked_again else None

    def _question(self, state: Gathering) -> AskAgain | None:
        unread, hidden = len(self.unread), self.hidden
        just_changed = self.within(SETTLING, state.camera_changed_at) and state.asked_at < state.camera_changed_at
        untold = unread > state.warned_of or self._missed > state.warned_of_missed or hidden - state.warned_of_hidden
        if just_changed or untold:
            state.asked_at, state.warned_of, state.warned_of_missed = self.clock(), unread, self._missed
            state.warned_of_hidden = hidden
        elif not self.within(DOUBLE_PRESS, state.asked_at):
            return None
        return AskAgain(len(state.stack.countable), unread, self._missed, len(hidden))

    def _count(self, stack: Stack, team: Team) -> Answer:
        lines = list(stack.lines.values())
        scans = [Scan(line.verdict.code, line.source, self._looks_used.get(line.key)) for line in lines]
        beside = self._beside(stack)
        # Commit first: a punched card cannot be unpunched.
        receipt = counting.count(self._booth, team, scans, stack.passes.player)
        if receipt.visit is None:
            self._rejudge()
            return NotCounted.NO_CARDS
        scored = {codes.key(verdict.code): verdict for verdict in receipt.counted}
        refused = {codes.key(v.code): Apart(v) for v in receipt.verdicts if not isinstance(v, Countable)}
        again = punched_already([line for line in lines if line.key in scored])
        self.last_count = Count(
            receipt.visit, team, scored, refused | beside, len(self.unread), len(again), receipt.player, self._missed
        )
        self._counted_at = self.clock()
        self._clear_table()
        self._state = Punching(self.last_count, self.clock(), stack.kept)
        self._save()
        return self._state

    def _beside(self, stack: Stack) -> dict[str, Apart]:
        """The cards that are at the desk and not on the stack."""
        beside = {key: Apart(line.verdict) for key, line in stack.taken_out.items() if key not in stack.lines}
        beside |= {key: Apart(line.verdict, kept=True) for key, line in stack.kept.items()}
        look = self._current_look()
        for sighting in look.sightings if look else ():
            key = codes.key(sighting.text)
            if (
                key not in stack.lines
                and key not in beside
                and key not in self._commands
                and not self._booth.passes.find(key)
            ):
                beside[key] = Apart(self._judge(sighting.text))
        return beside

    # Scans

    def _add(self, scan: Scan) -> Added:
        if isinstance(state := self.state, Punching) and (scored := state.count.scored.get(codes.key(scan.text))):
            self._presence.set_aside([scan.text])
            return Added(scored, Arrival.JUST_SCORED)
        self.stop_punching()  # first, since judging may fail
        if scan.punched:
            self._suspect(scan.text)
        line = self._line(scan.text, scan.source, 0)
        if not line.is_card:
            self._presence.set_aside([scan.text])
            self._strangers = {scan.text, *filter(self._presence.is_set_aside, self._strangers)}
            self._refusals.append(line.verdict)
            if scan.source in (Source.SERIAL, Source.WEDGE):
                self.miss()
            return Added(line.verdict, Arrival.NEW)
        self._let_misses_lapse()
        gathering, now = self._gather(), self.clock()
        lines = gathering.stack.lines
        self._presence.take(scan.text)
        gathering.stack.kept.pop(line.key, None)
        if scan.source is not Source.CAMERA:
            self._target_seen[line.key] = True
        if earlier := lines.get(line.key):
            lines[line.key] = replace(earlier, verdict=line.verdict)
            if type(earlier.verdict) is type(line.verdict):
                return Added(line.verdict, Arrival.REPEAT)
        else:
            last = self._last_arrival
            if not last or last[0] is not scan.source or not self.within(TOGETHER, last[1]):
                self._group = next(self._groups)
            self._last_arrival = scan.source, now
            lines[line.key] = replace(line, group=self._group)
        if not isinstance(line.verdict, Countable):
            self._refusals.append(line.verdict)
        if scan.source is Source.CAMERA and (earlier or isinstance(line.verdict, Countable)):
            gathering.camera_changed_at, gathering.warned_of = now, 0
        return Added(line.verdict, Arrival.NEW)

    def _let_misses_lapse(self) -> None:
        if not self.stack.lines and not self.within(MISS_WAITS, self._missed_at):
            self._missed = 0

    def _offer_strangers_again(self) -> None:
        """Their batch may have arrived, and the camera reports a code that is set aside no second time."""
        for text in list(self._strangers):
            if isinstance(self._judge(text), OnCard) or self._booth.passes.find(text):
                self._strangers.remove(text)
                self._presence.release(text)

    def _is_no_news(self, key: str) -> bool:
        """Whether it is no news that the camera sees this. Hands hide cards while staff sort and punch them."""
        if isinstance(state := self.state, Punching) and (key in state.count.scored or key in state.count.apart):
            return True
        return key in self._commands or key in self.stack.kept

    def _suspect(self, text: str) -> bool:
        """Notes a hole or mark that nothing explains, until staff decide. Returns whether it is news."""
        key = codes.key(text)
        if key in self._looks_used or (self.last_count and key in self.last_count.scored):
            return False
        if not isinstance(judge(self._booth.ledger, text, punched=True), LooksPunched):
            return False
        self._looks_used[key] = True
        if len(self._looks_used) > MOST_SUSPECTS:
            del self._looks_used[next(iter(self._looks_used))]
        return True

    def _note_target(self, sighting: Sighting) -> None:
        key = codes.key(sighting.text)
        if (line := self.stack.lines.get(key)) and isinstance(line.verdict, OnCard):
            self._target_seen[key] = self._target_seen.get(key, False) or sighting.punched is not None
            if sighting.punched is False:
                self._with_targets.add(line.verdict.card.batch)

    def _is_hidden(self, key: str) -> bool:
        if self._target_seen.get(key, True) or key in self._looks_used or not (line := self.stack.lines.get(key)):
            return False
        if not isinstance(line.verdict, Countable) or line.source is not Source.CAMERA or line.counted_before:
            return False
        return line.verdict.card.batch in self._with_targets and not line.verdict.card.own_code

    def _judge(self, text: str) -> Verdict:
        verdict = judge(self._booth.ledger, text)
        if self._looks_used.get(codes.key(verdict.code)):  # by the card's key, however its code was typed
            return judge(self._booth.ledger, text, punched=True)
        return verdict

    def _line(self, text: str, source: Source, group: int) -> Line:
        verdict = self._judge(text)
        counted_before = isinstance(verdict, OnCard) and self._booth.ledger.standing(verdict.code).ever_counted
        return Line(verdict, source, group, counted_before)

    def _judged_again(self, line: Line) -> Line:
        return self._line(line.verdict.code, line.source, line.group)

    def _rejudge(self) -> None:
        stack = self.stack
        for part in (stack.lines, stack.kept):
            part.update({key: self._judged_again(line) for key, line in part.items()})

    # Passes

    def _scan_pass(self, player: Pass) -> None:
        """Somebody held it to the reader, or typed it, so it is meant."""
        self.stop_punching()
        self._pass_news = player
        if not player.void:
            self.choose_player(player)

    def _see_pass(self, player: Pass) -> None:
        """It may be worn by anyone near the desk, so it never takes an order to punch off the screen."""
        key, last = codes.key(player.code), self.last_count
        just_served = (
            last and last.player and last.player.code == player.code and self.within(PUNCHING, self._counted_at)
        )
        punching = isinstance(self.state, Punching)
        if just_served or key in self._shown_passes().ruled_out:
            self._presence.set_aside([key])
            return
        if not punching and key not in self._shown_passes().by_key:
            self._pass_news = player
        self._presence.take(key)
        if not player.void:
            passes = self._shown_passes() if punching else self._gather().stack.passes
            passes.add(player, self.clock())
            self._save()

    def _shown_passes(self) -> ShownPasses:
        state = self.state
        return state.next_passes if isinstance(state, Punching) else self.stack.passes

    def _let_passes_lapse(self) -> None:
        match self._state:
            case Punching(count=count, next_passes=passes):
                self._forget_absent(passes, PASS_WAITS if count.player else STILL_THERE)
            case Gathering(stack=stack) if stack.lines:
                stack.passes.seen_at = dict.fromkeys(stack.passes.seen_at, self.clock())
            case Gathering(stack=stack) if stack.passes.by_key:
                self._forget_absent(stack.passes, PASS_WAITS)
                self._hold(stack)

    def _forget_absent(self, passes: ShownPasses, seconds: float) -> None:
        for key, at in list(passes.seen_at.items()):
            if not self.within(seconds, at):
                passes.forget(key)
                self._presence.release(key)

    def _drop_void_passes(self) -> None:
        passes = self._shown_passes()
        for key in list(passes.by_key):
            if (player := self._booth.passes.find(key)) and player.void:
                passes.forget(key)
                if isinstance(self._state, Gathering):
                    self._pass_news = player
                    self._hold(self._state.stack)

    # The state and its stack

    def _gather(self) -> Gathering:
        self.stop_punching()
        if not isinstance(self._state, Gathering):
            self._state = Gathering(Stack())
        return self._state

    def _hold(self, stack: Stack) -> None:
        if not (stack.team or stack.lines or stack.kept or stack.passes.by_key):
            self._state = Ready()
        elif not isinstance(self._state, Gathering) or stack is not self._state.stack:
            self._state = Gathering(stack)

    def _next_stack(self) -> Stack:
        """The next visit starts with the cards that were kept for it."""
        match self._state:
            case Punching(kept=kept, next_passes=passes):
                return Stack(lines=kept, passes=passes)
            case Gathering(stack=Stack(kept=kept)):
                return Stack(lines=kept)
        return Stack()

    def _all_lines(self) -> list[Line]:
        return [*self.stack.lines.values(), *self.stack.kept.values()]

    def _remove(self, keys: Iterable[str]) -> list[Line]:
        lines = [line for key in keys if (line := self.stack.lines.pop(key, None))]
        self._presence.set_aside(line.verdict.code for line in lines)
        self._last_arrival = None
        return lines

    def _dismiss(self, keys: Iterable[str]) -> list[Line]:
        """Staff's word that a card is unused ends with its visit: it may be punched elsewhere before it is back."""
        lines = self._remove(keys)
        for line in lines:
            self._target_seen.pop(line.key, None)
            if self._looks_used.get(line.key) is False:
                del self._looks_used[line.key]
        return lines

    def _clear_table(self) -> None:
        self._dismiss(list(self.stack.lines))
        self._strangers.clear()
        self._missed = 0
        self._presence.set_aside(self.stack.passes.by_key)
        self._presence.set_aside_unread(self.unread)

    def _current_look(self) -> Look | None:
        return self._look if self.within(STALE, self._looked_at) else None

    # On disk

    def _write(self, stack: Stack) -> None:
        self._booth.drafts.put(DRAFT, SavedStack.of(stack, self._looks_used, self._with_targets).model_dump_json())

    def _save(self) -> None:
        """Nothing is punched yet, so a stack that cannot be saved is a warning and no reason to stop."""
        try:
            self._write(self.stack)
            self.unsaved = None
        except StoreError as error:
            self.unsaved = str(error)

    def _restore(self) -> None:
        try:
            text = self._booth.drafts.get(DRAFT)
        except StoreError as error:
            text, self.unsaved = None, str(error)
        # A damaged one is dropped: nothing on it is counted, so its cards can be scanned again.
        saved = read_versioned(SavedStack, text, "The desk's unconfirmed stack", FORMAT) or SavedStack()
        self._looks_used, self._with_targets = saved.looks_used(), set(saved.with_targets)
        lines, kept = self._restored(saved.lines), self._restored(saved.kept)
        stack = Stack(saved.team, lines, kept) if lines or saved.team else Stack(lines=kept)
        for key in saved.passes if lines else ():  # with no cards, its player may be long gone
            if (player := self._booth.passes.find(key)) and not player.void:
                stack.passes.add(player, self.clock())
        self._hold(stack)

    def _restored(self, saved: list[tuple[Scan, int]]) -> dict[str, Line]:
        lines = [self._line(scan.text, scan.source, group) for scan, group in saved]
        return {line.key: line for line in lines if line.is_card}
