"""The desk's two faces, one for Ready and Gathering and one for Punching, and the line below both."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.cards import Team
from engine.teams import Teams
from engine.words import clean_line, plural
from kiosk.features.desk import messages as words
from kiosk.features.desk.doubts import Doubt
from kiosk.features.desk.last_visit import LastVisit
from kiosk.features.desk.rows import Heap, Row, Why, exceptions_first
from kiosk.features.desk.stack import Stack
from kiosk.features.desk.states import Punching
from kiosk.features.desk.ui.big_number import BigNumber
from kiosk.features.desk.ui.punch_word import OrderToPunch
from kiosk.features.desk.ui.stack_list import StackList
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.kiosk import kiosk_of
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap

TEAMS = {
    team: Key(cap, "", f"team('{team}')", id=team, in_row=False) for cap, team in zip(("F2", "F3"), Team, strict=True)
}
COUNT = Key("F5", "Count", "confirm", id="confirm", in_row=False)
OTHER_ANSWER = Key("F6", "", "other_answer", id="other", in_row=False)
TAKE_OUT = Key("Del", "Take out", "take_out", id="take-out", in_row=False)
CANCEL = Key("Esc", "Cancel", "back", id="cancel", in_row=False)
MORE = Key("F4", "More", "more", id="more", in_row=False)
STEPS = ["1 Their team, or pass", "2 Show their cards", "3 Check the screen", "4 Count, with F5", ""]


class GatheringPanel(Vertical):
    """The teams, the list and the map. A pile has no map, and gets a large count instead.

    A scan changes no size in it, because a layout pass is slow.
    """

    _team_keys: tuple[Teams, Team | None] | None = None  # what they were last drawn for

    def compose(self) -> ComposeResult:
        yield Horizontal(*map(KeyButton, [*TEAMS.values(), COUNT]), id="teams")
        safe = replace(COUNT, id="safe", primary=True)
        yield Horizontal(KeyButton(safe), KeyButton(OTHER_ANSWER), id="answers")
        with Horizontal(classes="main"):
            yield StackList(when_empty=[*STEPS, "F keys do nothing? Hold Fn"])
            yield TableMap(needs_camera=True, unread=(Mark.TO_CHECK, Mark.SET_APART))
            yield BigNumber()

    def show(self, stack: Stack, doubt: Doubt | None, pick: str | None) -> None:
        """A question takes the place of the teams, and the list shows only the rows that it is about."""
        cards, countable = self.query_one(StackList), len(stack.countable)
        self.query_one("#teams").display, self.query_one("#answers").display = not doubt, bool(doubt)
        rows = [stack.rows[key] for key in (doubt.keys if doubt else stack.rows)]
        cards.show(exceptions_first(rows) if stack.is_piled else rows, pick)
        self.set_class(stack.is_piled, "piled")
        self.query_one(BigNumber).show(countable)
        title = f"{plural(countable, 'card')}, {plural(stack.subtotal, 'point')}" if stack.lines else "Stack"
        cards.border_title = "To check" if doubt else title
        heaps = [row.heap for row in stack.rows.values()]
        others = {"to check": heaps.count(Heap.TO_CHECK), "set apart": heaps.count(Heap.SET_APART)}
        cards.border_subtitle = ", ".join(f"{number} {word}" for word, number in others.items() if number)
        if doubt:
            asking = words.question(doubt, stack)
            self.query_one("#safe", KeyButton).relabel(asking.safe)
            self.query_one("#other", KeyButton).relabel(asking.other)
        teams = kiosk_of(self).session.booth.ledger.teams
        self._show_teams(teams, stack.team)
        confirm = self.query_one("#confirm", KeyButton)
        confirm.relabel(words.confirm_label(stack, teams))
        confirm.set_class(bool(countable and stack.team), "primary")

    def _show_teams(self, teams: Teams, picked: Team | None) -> None:
        if self._team_keys != (teams, picked):
            self._team_keys = teams, picked
            for team in Team:
                key = self.query_one(f"#{team}", KeyButton)
                key.relabel(teams[team].badge)
                key.set_class(team is picked, "picked")
                key.styles.color = "white" if team is picked else teams[team].text
                key.styles.background = teams[team].fill if team is picked else None


class PunchingPanel(Horizontal):
    """Takes over the screen in the team's colour, with the number of cards and which they are."""

    _visit = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="order"):
            yield OrderToPunch(id="punch")
            yield BigNumber()
            yield Static(id="scored")
            yield Static(id="milestones")
            yield KeyButton(replace(OTHER_ANSWER, id="add"))
        with Vertical(id="which"):
            yield TableMap(needs_camera=True, unread=(Mark.SET_APART, Mark.SET_APART))
            yield StackList()

    def show(self, state: Punching, since: Stack, late: int, pick: str | None) -> None:
        """`since` holds what has shown since the count, and `late` of those could be added to it."""
        count, cards = state.count, self.query_one(StackList)
        team = kiosk_of(self).session.booth.ledger.teams[count.team]
        for part in (self, *self.query("#punch, #scored")):  # a label would keep the last visit's colour
            part.styles.background = team.fill
        self.query_one("#punch", Static).update(words.order_to_punch(state), layout=False)
        self.query_one(BigNumber).show(len(count.scored))
        scored = f"{plural(count.points, 'point')} for {team.name}"
        scored += f"\n{count.player.name}" if count.player else ""
        self.query_one("#scored", Static).update(Content(scored), layout=False)
        add = self.query_one("#add", KeyButton)
        add.relabel(f"Add {plural(late, 'card')}")
        add.display = bool(late)
        more = [_not_counted(row) for key, row in since.rows.items() if key in since.lines]
        rows = [*more, *count.rows]
        if count.visit != self._visit:
            self._visit, pick = count.visit, rows[0].key
            self.show_milestones([])
            # Cards that were scanned, or held up one by one, are not on the map, so the list needs its room.
            lying = sum(map(kiosk_of(self).presence.in_view, count.scored))
            self.query_one(TableMap).set_class(2 * lying < len(count.scored), "folded")
        cards.show(rows, pick)
        cards.border_title = "Punch only those with √" if len(rows) > len(count.scored) else "Punch these"

    def show_milestones(self, lines: list[str]) -> None:
        label = self.query_one("#milestones", Static)
        if lines or label.display:
            label.update(Content("\n".join(map(clean_line, lines))))
            label.display = bool(lines)

    def withdraw(self) -> None:
        """The word goes at once. The rest of the panel goes a frame later."""
        self.query_one("#punch", Static).update("", layout=False)


class DeskFoot(Horizontal):
    """The last visit, and the keys that are used less."""

    def compose(self) -> ComposeResult:
        yield Static(id="latest")
        yield from map(KeyButton, (TAKE_OUT, CANCEL, MORE))

    def show_keys(self, picked: Row | None, asking: Doubt | None) -> None:
        taken_out = picked and picked.heap is Heap.SET_APART and picked.why and picked.subject
        self.query_one("#take-out", KeyButton).relabel("Put back" if taken_out else "Take out")
        self.query_one("#cancel", KeyButton).relabel("Back" if asking else "Cancel")

    def show_last(self, visit: LastVisit | None, teams: Teams) -> None:
        said = f"Last: {words.visit_amount(visit, teams)}" if visit else "No last visit"
        self.query_one("#latest", Static).update(Content(said), layout=False)


def _not_counted(row: Row) -> Row:
    """Set apart a row that showed after the count. A refused card keeps its verdict, but none may say Good."""
    return replace(row, heap=Heap.SET_APART, why=Why.NOT_COUNTED if row.why or row.good_card else None)
