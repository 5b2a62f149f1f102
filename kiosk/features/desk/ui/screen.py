"""The counting desk."""

import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits, Static

from engine import codes
from engine.cards import Card, Team
from engine.tally.verdicts import Countable, LooksPunched
from engine.words import plural
from kiosk.core.notices import Notice, Tone, when
from kiosk.core.samples import sample_cards
from kiosk.features.desk import messages as words
from kiosk.features.desk.command_cards import Command, CommandCards, Withheld
from kiosk.features.desk.desk import DOUBLE_PRESS, AskAgain, Desk
from kiosk.features.desk.service import DeskService
from kiosk.features.desk.ui.hole_question import HoleQuestion
from kiosk.features.desk.ui.stack_list import StackList
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.palette import TEAM_TEXT, team_badge
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.preview import Mark, Preview
from scanner.scans import DeviceState, Health, Look, Scan, Sighting

TEAMS = [
    Key(cap, team_badge(team), f"team('{team}')", id=team, in_row=False)
    for cap, team in zip(("F2", "F3"), Team, strict=True)
]
COUNT = Key("F5", "Count", "confirm", id="confirm", in_row=False)
UNDO = Key("F7", "Undo", "undo", id="undo", in_row=False)
MOVE = Key("F8", "Move", "move", id="move", in_row=False)


class DeskScreen(BoothScreen):
    HEADING = "Counting desk"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    DEFAULT_CSS = Path(__file__).with_name("desk.tcss").read_text(encoding="utf-8")
    KEYS = [
        Key("Del", "Take out", "take_out", id="take-out"),
        Key("F4", "Keep for next", "keep", id="keep"),
        Key("F6", "Flag as used", "flag", id="flag"),
        Key("Esc", "Cancel visit", "back"),
        *(*TEAMS, COUNT, UNDO, MOVE),
    ]

    _not_yet = ""
    _deals = 0
    _overruled_at = float("-inf")

    @property
    def desk(self) -> Desk:
        return self.kiosk.session.service(DeskService).desk

    @cached_property
    def _commands(self) -> CommandCards:
        return CommandCards(self.booth.log.event_id, self.desk, self.kiosk.presence)

    def body(self) -> ComposeResult:
        with Horizontal(id="main"):
            with Vertical(id="left"):
                with Horizontal(id="teams"):
                    yield from map(KeyButton, TEAMS)
                yield StackList()
            with Vertical(id="right"):
                yield Preview(self.kiosk.presence)
                with Horizontal(id="sum"):
                    yield Static(id="cards")
                    yield Digits("0")
                    yield Static("points", id="unit")
                yield KeyButton(COUNT)
        yield Static(id="unread")

    def key_row(self) -> ComposeResult:
        yield from super().key_row()
        with Horizontal(id="latest"):
            yield Static(id="latest-words")
            yield KeyButton(UNDO)
            yield KeyButton(MOVE)

    def on_mount(self) -> None:
        self._show_stack()
        self._show_latest()
        self.set_interval(1, self._show_unread)  # a camera that has stopped sends no look to clear it
        self.tell(words.opening(self.desk.stack, has_cards=bool(self.booth.ledger.batches())), aloud=False)
        if self.kiosk.practising:
            self.tell(words.PRACTICE)

    def log_changed(self) -> None:
        if self.query_one(Banner).notice is words.NO_CARDS and self.booth.ledger.batches():
            self.tell(words.opening(self.desk.stack), aloud=False)
        if self.desk.withdraw_receipt():
            self.tell(words.WITHDRAWN)
        self.desk.rejudge()
        self._show_stack()
        self._show_latest()

    def scanned(self, scan: Scan) -> None:
        match self._commands.read(scan):
            case None:
                self._add([scan])
            case Withheld(next_step):
                self.tell(Notice(Tone.WARNING, "! That command card was not used", next_step))
            case Command.CONFIRM:
                self.action_confirm()
            case team:
                self.action_team(team)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        if fresh := self._commands.others(fresh):
            self._add([sighting.scan for sighting in fresh])
        if holed := self.desk.watch(look):
            self.tell(words.looks_punched(holed[0].verdict))
            self._show_stack(select=holed[0].key)
        self._show_unread()

    def on_stack_list_moved(self) -> None:
        selected = self._selected()
        self.query_one(Preview).pointed = selected[0] if len(selected) == 1 else None
        self.query_one("#flag", KeyButton).relabel("Count or flag" if self._selected_suspects() else "Flag as used")

    def mark(self, sighting: Sighting) -> Mark:
        match self.desk.verdict_on(sighting.text):
            case None | Countable():
                return super().mark(sighting)
            case LooksPunched():
                return Mark.PUNCHED
        return Mark.REFUSED

    def sample_cards(self) -> Sequence[Card]:

        holes = self.kiosk.session.sample_holes
        self._deals += 1
        # Every other player brings a card that some other laptop has counted.
        unused, used = sample_cards(self.booth, 6 - self._deals % 2, but=holes), sample_cards(self.booth, 1, used=True)
        holes.update(card.code for card in unused[5:] + used)
        return unused + used

    def action_team(self, name: str) -> None:
        self.desk.pick_team(Team(name))
        self.tell(words.team_picked(self.desk.stack))
        self._show_stack()

    def action_confirm(self) -> None:
        if self.desk.receipt:  # a second press must leave the order to punch on show
            self.tell(words.punch(self.desk.receipt, self.desk.left_unread), aloud=False)
            return
        with self.explaining("NOT COUNTED: do not punch"):
            answer = self._commands.confirm()
            self.tell(
                words.ask_again(answer) if isinstance(answer, AskAgain) else words.punch(answer, self.desk.left_unread)
            )
        self._changed()

    def action_take_out(self) -> None:
        if lines := self.desk.take_out(self._selected()):
            self.tell(Notice(Tone.NEUTRAL, f"Took out {words.these(lines)}", "Not counted. Hand back unpunched."))
        self._show_stack()

    def action_keep(self) -> None:
        if time.monotonic() - self._overruled_at < DOUBLE_PRESS:  # F4 also answers the question about a hole
            return
        if lines := self.desk.keep_for_next(self._selected()):
            self.tell(Notice(Tone.NEUTRAL, f"Kept {words.these(lines)} for the next visit", "Do not punch them yet."))
        self._show_stack()

    def action_flag(self) -> None:

        def flag(agreed: bool | None) -> None:
            if agreed:
                with self.explaining():
                    flagged = plural(self.desk.flag(keys), "card")
                    self.tell(Notice(Tone.WARNING, f"⚑ Flagged {flagged} as used", "No points. Hand back."))
                self._changed()

        def settle(has_hole: bool | None) -> None:
            if has_hole:
                flag(True)
            elif has_hole is False and (lines := self.desk.overrule(keys)):
                self._overruled_at = time.monotonic()
                self.tell(Notice(Tone.GOOD, f"✔ GOOD  {words.these(lines)}", "It will be counted with the rest."))
            self._show_stack(select=next(iter(self.desk.stack.suspects), None))

        # One at a time, since each needs a look of its own.
        if keys := self._selected_suspects()[:1]:
            self.app.push_screen(HoleQuestion(words.these([self.desk.stack.lines[keys[0]]])), settle)
        elif keys := self._selected():
            what = words.these([self.desk.stack.lines[key] for key in keys])
            detail = "Only for a card with a hole. It scores nothing, and only a lead can lift the flag."
            self.app.push_screen(Question(f"Flag {what} as used?", detail, "Flag as used"), flag)

    def action_back(self) -> None:

        def cancel(agreed: bool | None) -> None:
            if agreed:
                self.desk.cancel()
                self.tell(words.opening(self.desk.stack) if not cards else words.CANCELLED)
                self._show_stack()

        if cards := len(self.desk.stack.countable):
            detail = f"Its {plural(cards, 'card')} will not be counted. If any is punched already, count it instead."
            self.app.push_screen(Question("Cancel this visit?", detail, "Cancel the visit", yes_key="F6"), cancel)
        else:
            cancel(True)

    def action_undo(self) -> None:
        with self.explaining():
            self.tell(words.undone(self.desk.undo_latest(), self.desk.stack))
        self._changed()

    def action_move(self) -> None:
        with self.explaining():
            team = self.desk.move_latest()
            self.tell(Notice(Tone.DONE, f"Moved the last visit to {team.label}", "Its cards stay counted."))
        self._changed()

    def _selected(self) -> list[str]:
        return self.query_one(StackList).selected

    def _selected_suspects(self) -> list[str]:
        suspects = self.desk.stack.suspects
        return [key for key in self._selected() if key in suspects]

    def _show_unread(self) -> None:
        said = words.not_yet(len(self.desk.stack.lines), len(self.desk.unread))
        if said != self._not_yet:
            self._not_yet = said
            line = self.query_one("#unread", Static)
            line.update(f"? {said}", layout=False)
            line.display = bool(said)

    def _add(self, scans: Sequence[Scan]) -> None:
        with self.explaining():
            added = self.desk.add(scans)
            if notice := words.arrivals(added, scans[0].source):
                self.tell(notice)
                self._show_stack(select=codes.key(words.most_urgent(added).verdict.code))

    def _changed(self) -> None:
        self.kiosk.follow_log()
        self._show_stack()

    def _show_stack(self, select: str | None = None) -> None:
        stack, receipt = self.desk.stack, self.desk.receipt
        self.query_one(StackList).show(stack, receipt, select)
        self._show_unread()
        for team in Team:
            self.query_one(f"#{team}").set_class(team is stack.team, "picked")
        cards, points = (len(receipt.counted), receipt.points) if receipt else (len(stack.countable), stack.subtotal)
        self.query_one("#cards", Static).update(plural(cards, "card"), layout=False)
        self.query_one(Digits).update(f"{points:,}")
        confirm = self.query_one("#confirm", KeyButton)
        confirm.relabel(words.confirm_label(stack))
        confirm.set_class(bool(stack.countable and stack.team), "primary")
        for button in self.query("#take-out, #keep, #flag"):
            button.disabled = not stack.lines
        self.kiosk.set_status("Stack", DeviceState(Health.TROUBLE, "not saved") if self.desk.unsaved else None)

    def _show_latest(self) -> None:
        visit = self.desk.latest_visit
        said = Content("No last visit")
        if visit:
            cards, points = len(self.booth.ledger.codes_of(visit.id)), self.booth.ledger.points_of(visit.id)
            amount = f"Last, {when(visit.wall)[-5:]}: {plural(cards, 'card')}, {points:,} for "
            said = Content.assemble(amount, (visit.team.label, TEAM_TEXT[visit.team]))
        self.query_one("#latest-words", Static).update(said)
        self.query_one("#move", KeyButton).relabel(f"Move to {visit.team.other.label}" if visit else "Move")
        for button in self.query("#undo, #move"):
            button.disabled = visit is None
