"""The desk's two faces: one for Ready and Gathering, and one for Punching."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from engine.cards import Team
from engine.words import plural
from kiosk.features.desk import messages as words
from kiosk.features.desk.stack import Stack
from kiosk.features.desk.states import Punching
from kiosk.features.desk.ui.big_number import BigNumber
from kiosk.features.desk.ui.card_list import CardList, count_rows, stack_rows
from kiosk.features.desk.ui.punch_word import OrderToPunch
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.palette import TEAM_FILL, team_badge
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Unread

ARROWS = {Team.HEROES: "←", Team.VILLAINS: "→"}
TEAMS = {
    team: Key(cap, team_badge(team), f"team('{team}')", id=team, in_row=False)
    for cap, team in zip(("F2", "F3"), Team, strict=True)
}
COUNT = Key("F5", "Count", "confirm", id="confirm", in_row=False)
TAKE_OUT = Key("Del", "Take out", "take_out", id="take-out", in_row=False)
ON_THE_STACK = [
    TAKE_OUT,
    Key("F4", "Keep for next", "keep", id="keep", in_row=False),
    Key("F6", "Flag as used", "flag", id="flag", in_row=False),
]
CANCEL = Key("Esc", "Cancel", "back", in_row=False)
TURN = Key("PgDn", "Map", "turn_map", id="turn", in_row=False)
STEPS = [
    "1 Their team, or pass",
    "2 Show their cards",
    "3 Check the number",
    "4 Count, with F5",
    "",
    "F keys do nothing? Hold Fn",
]


class GatheringPanel(Vertical):
    """This has the teams, the stack and the count. A scan changes no size in it, because a layout pass is slow."""

    def compose(self) -> ComposeResult:
        with Horizontal(id="teams"):
            for team, key in TEAMS.items():
                button = KeyButton(key)
                button.relabel(key.words, f"{key.cap}/{ARROWS[team]}")
                yield button
            yield KeyButton(COUNT)
        with Horizontal(classes="main"):
            yield CardList(when_empty=STEPS)
            yield TableMap(needs_camera=True)
        yield Horizontal(*map(KeyButton, [*ON_THE_STACK, CANCEL, TURN]), classes="buttons")

    def show(self, stack: Stack, hidden: frozenset[str], select: str | None) -> None:
        cards, countable = self.query_one(CardList), len(stack.countable)
        cards.show(list(stack_rows(stack, hidden)), select)
        cards.border_title = (
            f"{plural(countable, 'card')}, {plural(stack.subtotal, 'point')}" if stack.lines else "Stack"
        )
        others = {"refused": len(stack.lines) - countable, "kept": len(stack.kept)}
        cards.border_subtitle = ", ".join(f"{number} {word}" for word, number in others.items() if number)
        for team in Team:
            self.query_one(f"#{team}").set_class(team is stack.team, "picked")
        confirm = self.query_one("#confirm", KeyButton)
        confirm.relabel(words.confirm_label(stack), f"F5/{ARROWS[stack.team]}" if stack.team and countable else None)
        confirm.set_class(bool(countable and stack.team), "primary")
        for key in ON_THE_STACK:
            self.query_one(f"#{key.id}").disabled = not (stack.lines or (key is TAKE_OUT and stack.passes.by_key))


class PunchMap(TableMap):
    """On this map every unread code stands out, since none of them may be punched."""

    def mark_unread(self, code: Unread) -> Mark:
        return Mark.UNREAD


class PunchingPanel(Horizontal):
    """This takes over the screen in the team's colour, with the number of cards and which they are."""

    def compose(self) -> ComposeResult:
        with Vertical(id="order"):
            yield OrderToPunch(id="punch")
            yield BigNumber()
            yield Static(id="scored")
        with Vertical(id="which"):
            yield PunchMap(needs_camera=True)
            yield CardList()

    def show(self, state: Punching, select: str | None) -> None:
        count = state.count
        for part in (self, *self.query("#punch, #scored")):  # a label would keep the last visit's colour
            part.styles.background = TEAM_FILL[count.team]
        self.query_one("#punch", Static).update(words.order_to_punch(state), layout=False)
        self.query_one(BigNumber).show(len(count.scored))
        scored = f"{plural(count.points, 'point')} for {count.team.label}"
        if count.player:
            scored += f"\n{count.player.name}"
        self.query_one("#scored", Static).update(scored, layout=False)
        cards = self.query_one(CardList)
        cards.show(list(count_rows(count)), select)
        cards.border_title = words.list_title(count)

    def withdraw(self) -> None:
        """The word goes at once. The rest of the panel goes a frame later."""
        self.query_one("#punch", Static).update("", layout=False)
