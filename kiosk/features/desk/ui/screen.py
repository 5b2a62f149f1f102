"""The counting desk. It forwards scans and keys to the desk, and draws whatever state that is in."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from pathlib import Path
from typing import TypeVar

from textual.app import ComposeResult
from textual.screen import Screen

from engine.cards import Card, Team
from engine.errors import BoothError
from engine.tally.ladder import Pass
from kiosk.core.logs import traced
from kiosk.core.map_view import MapView
from kiosk.core.notices import Notice
from kiosk.core.reader_words import word_unclear
from kiosk.core.samples import sample_visit
from kiosk.features.desk import messages as words
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.last_visit import last_visit
from kiosk.features.desk.rows import Heap
from kiosk.features.desk.service import DeskService
from kiosk.features.desk.states import Punching
from kiosk.features.desk.ui import panels
from kiosk.features.desk.ui.panels import DeskFoot, GatheringPanel, PunchingPanel
from kiosk.features.desk.ui.punch_word import PUNCH_FILTER
from kiosk.features.desk.ui.stack_list import StackList
from kiosk.ui.keys import Key
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import DeviceState, Fault, Garbled, Health, Look, Scan, Sighting, Unclear

T = TypeVar("T")
MARKS = {Heap.GOOD: Mark.GOOD, Heap.SET_APART: Mark.SET_APART, Heap.TO_CHECK: Mark.TO_CHECK}
KEY_REPEAT_S = 0.7  # before a key that is held down repeats, at most


class DeskScreen(BoothScreen):
    HEADING = "Counting desk"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    DEFAULT_CSS = Path(__file__).with_name("desk.tcss").read_text(encoding="utf-8")
    LINE_FILTERS = [PUNCH_FILTER]
    KEYS = [
        *panels.TEAMS.values(),
        *(panels.COUNT, panels.OTHER_ANSWER, panels.TAKE_OUT, panels.CANCEL, panels.MORE),
        Key("←", "", f"arrow('{Team.HEROES}')", in_row=False),
        Key("→", "", f"arrow('{Team.VILLAINS}')", in_row=False),
        Key("↑", "", "step(-1)", in_row=False),
        Key("↓", "", "step(1)", in_row=False),
    ]

    _drawn = -1  # the desk's number of changes
    _told: Notice | None = None
    _punching = False
    _look: Look | None = None
    _arrow = ("", -inf)  # the last one pressed, and when
    _deals = 0

    @property
    def desk(self) -> Desk:
        return self.kiosk.session.service(DeskService).desk

    def body(self) -> ComposeResult:
        yield GatheringPanel()
        yield PunchingPanel()
        yield DeskFoot()

    def on_mount(self) -> None:
        self._draw(aloud=False)
        self.query_one(DeskFoot).show_last(last_visit(self.booth), self.booth.ledger.teams)
        self.set_interval(0.5, self.tick)
        if self.kiosk.practising:
            self.tell(words.PRACTICE)

    def on_screen_resume(self) -> None:
        self.tick()
        for table in self.query(TableMap):
            table.turn(self.booth.laptop.recall(MapView))

    def tick(self) -> None:
        if self.is_mounted and self.kiosk.has_booth:  # the timer may outlive the event
            with traced(BoothError):
                self.desk.tick()
            self._draw()

    # Scans, frames and the log

    def scanned(self, scan: Scan) -> None:
        self._do(partial(self.desk.scan, scan))

    def not_read(self, scan: Unclear) -> None:
        if isinstance(scan, Garbled) and scan.fault is not Fault.MISTYPED:
            self._do(partial(self.desk.miss, notice=word_unclear(scan)))
        else:
            self._do(self.desk.stop_punching)
            super().not_read(scan)

    def scan_missed(self, text: str) -> None:
        """Note a scan that the desk did not get. It may be the next player's card, unless another screen took it."""
        on_show = [each for each in self.app.screen_stack if isinstance(each, BoothScreen)][-1]
        self._do(partial(self.desk.miss, text) if on_show is self else self.desk.stop_punching, aloud=False)

    def look(self, look: Look, fresh: Sequence[Sighting]) -> None:
        self._look = look
        self.looked(look, fresh)
        self._show_map(look)

    def _show_map(self, look: Look) -> None:
        self._panel.query_one(TableMap).show(self.desk.without_clutter(look), self.mark)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        self._do(partial(self.desk.see, fresh))

    def mark(self, sighting: Sighting) -> Mark:
        mark = MARKS[self.desk.heap_of(sighting.text)]
        return Mark.TO_PUNCH if self._punching and mark is Mark.GOOD else mark

    def log_changed(self) -> None:
        self._draw()
        self.query_one(DeskFoot).show_last(last_visit(self.booth), self.booth.ledger.teams)

    def sample_cards(self) -> Sequence[Card | Pass]:
        self._do(self.desk.stop_punching)
        self._deals += 1
        return sample_visit(self.booth, self.kiosk.session.sample_holes, awkward=self._deals % 2 == 0)

    def on_stack_list_moved(self) -> None:
        if not self._punching:
            self._panel.query_one(TableMap).pick(self._picked)
            self.query_one(DeskFoot).show_keys(self.desk.stack.rows.get(self._picked or ""), self.desk.asking)

    # Keys

    def action_step(self, by: int) -> None:
        self._panel.query_one(StackList).step(by)
        self._panel.query_one(TableMap).pick(self._picked)

    def action_team(self, name: str) -> None:
        self._do(partial(self.desk.pick_team, Team(name)))

    def action_arrow(self, name: str) -> None:
        """An arrow picks its team, and once that team has cards it does what F5 does. Holding it does no more."""
        (last, at), self._arrow = self._arrow, (name, self.desk.clock())
        if last == name and self.desk.within(KEY_REPEAT_S, at):
            return
        self.tick()
        if self.desk.stack.team is Team(name) and self.desk.stack.lines and not self._punching:
            self.action_confirm()
        else:
            self.action_team(name)

    def action_confirm(self) -> None:
        self._do(self.desk.confirm, "NOT COUNTED: do not punch")

    def action_other_answer(self) -> None:
        failure = "Not added: punch only those marked √" if self._punching else "NOT COUNTED: do not punch"
        self._do(partial(self.desk.other_answer, self._picked), failure)

    def action_take_out(self) -> None:
        if key := self._picked:
            self._do(partial(self.desk.take_out, key))

    def action_back(self) -> None:
        from kiosk.ui.dialogs import Question  # off the start-up path

        if self._punching or self.desk.asking or not self.desk.stack.countable:
            self._do(self.desk.go_back)
        else:
            detail = words.loss(self.desk.stack) or "Its cards will not be counted."
            self._ask(Question("Cancel this visit?", detail, "Cancel the visit"), lambda _: self.desk.cancel())

    def action_more(self) -> None:
        from kiosk.features.desk.ui.more import MoreActions  # off the start-up path

        picked = None if self._punching else self.desk.stack.rows.get(self._picked or "")
        with self.explaining():
            MoreActions(self, self.desk, self._ask).offer(picked)

    def _ask(self, dialog: Screen[T], then: Callable[[T], object]) -> None:
        def answered(answer: T | None) -> None:
            if answer:
                self._do(partial(then, answer))
                self.kiosk.follow_log()

        self.app.push_screen(dialog, answered)

    def _do(self, action: Callable[[], object], failure: str = "Not done", *, aloud: bool = True) -> None:
        """Act on the desk, and draw what has changed. A failure has the last word in the banner."""
        count = self.desk.last_count
        with self.explaining(failure):
            try:
                action()
            finally:
                self._draw(aloud=aloud)
        if self.desk.last_count is not count:
            self.kiosk.follow_log()

    # Drawing

    @property
    def _panel(self) -> GatheringPanel | PunchingPanel:
        return self.query_one(PunchingPanel) if self._punching else self.query_one(GatheringPanel)

    @property
    def _picked(self) -> str | None:
        return self._panel.query_one(StackList).picked

    def _draw(self, *, aloud: bool = True) -> None:
        desk, pick = self.desk, None
        if desk.changes == self._drawn:
            return
        if desk.notice is not self._told:
            self._told, pick = desk.notice, desk.notice_about
            self.tell(desk.notice, aloud=aloud)
        was, self._drawn, self._punching = self._panel, desk.changes, isinstance(desk.state, Punching)
        if isinstance(desk.state, Punching):
            self.query_one(PunchingPanel).show(desk.state, desk.stack, len(desk.late), pick)
            self.call_after_refresh(self._show_milestones, desk.state.count.visit)
        else:
            self.query_one(GatheringPanel).show(desk.stack, desk.asking, pick)
        if self._look and was.query_one(TableMap).display:
            self._show_map(self._look)
        if isinstance(was, PunchingPanel) and not self._punching:
            was.withdraw()
            self.call_after_refresh(self._swap_panels)  # that repaints the whole screen, so the verdict goes first
        elif was is not self._panel:
            self._swap_panels()
        self.kiosk.set_status("Stack", DeviceState(Health.TROUBLE, "not saved") if desk.unsaved else None)

    def _swap_panels(self) -> None:
        for panel in self.query("GatheringPanel, PunchingPanel"):
            panel.display = panel is self._panel
        for button in self.query("#take-out, #cancel"):
            button.display = not self._punching

    def _show_milestones(self, visit: str) -> None:
        with traced(BoothError):
            self.query_one(PunchingPanel).show_milestones(self.booth.passes.albums.milestones(visit).lines())
