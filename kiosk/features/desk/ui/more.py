"""What staff rarely need, behind one key: the last visit, flagging a card, and turning the map."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from engine import codes
from engine.tally.verdicts import Countable, LooksPunched, judge
from kiosk.core import corrections
from kiosk.features.desk import last_visit
from kiosk.features.desk import messages as words
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.last_visit import LastVisit
from kiosk.features.desk.rows import Heap, Row
from kiosk.features.desk.ui.map_screen import MapScreen
from kiosk.features.desk.ui.stack_list import StackList
from kiosk.ui.dialog import Dialog
from kiosk.ui.dialogs import Question, Which
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice

FLAGGING = "Only for a card with a hole or a mark. It scores nothing, and only a lead can lift the flag."


class MoreActions:
    def __init__(self, screen: BoothScreen, desk: Desk, ask: Callable[[Screen[Any], Callable[[Any], object]], None]):
        self._screen, self._booth, self._desk, self._ask = screen, screen.booth, desk, ask

    def offer(self, picked: Row | None) -> None:
        """The first line changes nothing, so that an F5 meant for the desk does no harm."""
        lines: list[Choice[Callable[[], object]]] = []
        if visit := last_visit.last_visit(self._booth):
            lines.append(
                Choice(
                    "List the last visit",
                    words.visit_amount(visit, self._booth.ledger.teams),
                    partial(self._list, visit),
                )
            )
            lines.append(Choice("Move the last visit", "To the other team", partial(self._move, visit)))
            lines.append(Choice("Undo the last visit", "To fix it, and count it again", self._undo))
        lines.append(Choice("Turn the map", "To match the table", lambda: self._screen.app.push_screen(MapScreen())))
        if picked and isinstance(picked.subject, Countable | LooksPunched):
            lines.append(Choice("Flag the picked card", "It has a hole, and no count", partial(self._flag, picked)))
        self._ask(Which("More", lines), lambda action: action())

    def _list(self, visit: LastVisit) -> None:
        ledger, count = self._booth.ledger, self._desk.last_count
        rows = dict(count.apart) if count and count.visit == visit.record.id else {}
        for code in visit.codes:
            scores = ledger.standing(code).owner == visit.record.id
            verdict = Countable(self._booth.require_card(code)) if scores else judge(ledger, code)
            rows[codes.key(code)] = Row(codes.key(code), verdict, Heap.GOOD if scores else Heap.SET_APART)
        self._screen.app.push_screen(VisitList(visit, list(rows.values())))

    def _move(self, visit: LastVisit) -> None:
        last_visit.move(self._booth, visit)
        self._screen.kiosk.follow_log()
        self._screen.tell(words.moved(visit, self._booth.ledger.teams))

    def _undo(self) -> None:
        visit = last_visit.changeable(self._booth)
        lost = last_visit.lost_by_undo(self._booth, visit)
        detail = words.undo_question(visit, lost, self._desk.stack, self._booth.ledger.teams)
        question = Question(f"Undo {words.visit_name(visit)}?", detail, "Undo it")
        self._ask(question, lambda _: self._desk.undo(visit, lost))

    def _flag(self, row: Row) -> None:
        heading = f"Flag {words.name_of(row)} (code ends {words.tail_of(row)}) as used?"
        undone = "A visit that was undone explains its hole. " if self._desk.stack.lines[row.key].counted_before else ""
        question = Question(heading, undone + FLAGGING, "Flag as used")
        self._ask(question, lambda _: corrections.flag(self._booth, [row.key]))


class VisitList(Dialog[None]):
    """The last visit's cards, for when its order to punch has left the screen."""

    DEFAULT_CSS = "VisitList StackList { height: 14; } VisitList.-tall StackList { height: 28; }"
    KEYS = [GO_BACK, Key("↑", "", "step(-1)", in_row=False), Key("↓", "", "step(1)", in_row=False)]

    def __init__(self, visit: LastVisit, rows: list[Row]) -> None:
        super().__init__(caption=f"Last: {words.visit_name(visit)}")
        self._visit, self._rows = visit, rows

    def body(self) -> ComposeResult:
        yield Static(
            Content(
                f"{words.visit_amount(self._visit, self.booth.ledger.teams)}. Each √ scored, and should have a hole."
            )
        )
        yield StackList()

    def on_mount(self) -> None:
        self.query_one(StackList).show(self._rows)

    def action_step(self, by: int) -> None:
        self.query_one(StackList).step(by)
