"""Picking a team of three classes."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from engine.games.game import Seat
from engine.games.tf2.board import SIDE
from engine.games.tf2.decks import TEAM_SIZE, Deck, Team, listed
from engine.games.tf2.roles import Role
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.palette import MUTED
from kiosk.ui.widgets.choices import Choice, PagedOptionList, Picker

SUGGESTED: list[Team] = [
    (Role.SCOUT, Role.SOLDIER, Role.PYRO),
    (Role.SOLDIER, Role.HEAVY, Role.MEDIC),
    (Role.PYRO, Role.DEMOMAN, Role.ENGINEER),
    (Role.SCOUT, Role.SNIPER, Role.SPY),
    (Role.SCOUT, Role.DEMOMAN, Role.HEAVY),
]
KNOWN_FOR = {
    Role.SCOUT: "runs and jumps",
    Role.SOLDIER: "fires rockets",
    Role.PYRO: "burns and shoves",
    Role.DEMOMAN: "lobs grenades",
    Role.HEAVY: "stands and fights",
    Role.ENGINEER: "builds a Sentry Gun",
    Role.MEDIC: "protects the others",
    Role.SNIPER: "shoots from afar",
    Role.SPY: "hides and backstabs",
}


class TeamPicker(Picker[Team]):
    """Steps through suggested teams. A click on the team asks to pick its classes freely."""

    class Opened(Message):
        """The player wants to pick the classes one by one."""

    def __init__(self, seat: Seat, deck: Deck, team: Team | None = None) -> None:
        """With no `team`, it starts at the one that can play most of the deck."""
        best = deck.best_team()
        self.deck, self._usual = deck, None if team else best
        choices = [
            Choice(listed(each), f"{len(deck.for_team(each).loadout)} cards. F3 picks any", each)
            for each in dict.fromkeys([best, *SUGGESTED, team or best])
        ]
        super().__init__(f"{SIDE[seat]}'s team", choices, team or best)

    @property
    def chosen(self) -> Team | None:
        """The team that a player picked, which stays when the deck changes."""
        return None if self.value == self._usual else self.value

    def on_click(self, click: events.Click) -> None:
        x = click.x - self.LABEL_WIDTH
        back, name, onward = (len(text) for text, _ in self._segments())
        if back <= x < back + name or x >= back + name + onward:
            self.post_message(self.Opened())


class TeamDialog(Dialog[Team]):
    """Lists a deck's nine classes, and closes when three are picked."""

    KEYS = [GO_BACK, Key("F5", "Pick or drop", "pick", primary=True)]
    DEFAULT_CSS = """
    TeamDialog OptionList, TeamDialog OptionList:focus { height: auto; padding: 0; border: none; background: $surface; }
    TeamDialog #picked { margin-top: 1; text-style: bold; }
    """

    def __init__(self, seat: Seat, deck: Deck) -> None:
        super().__init__(f"{SIDE[seat]}, pick three classes")
        self._deck = deck
        self._picked: set[Role] = set()

    def body(self) -> ComposeResult:
        yield Static(Content.styled(f"{'':14}Speed  Health  Melee  Cards", MUTED))
        yield PagedOptionList(*map(self._row, Role))
        yield Static("Click a class, or use ↑ ↓ and F5.", id="picked")

    def action_pick(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        role = list(Role)[selected.option_index]
        self._picked ^= {role}
        team = tuple(each for each in Role if each in self._picked)
        if len(team) == TEAM_SIZE:
            self.answer(team)
        else:
            self.query_one(OptionList).replace_option_prompt_at_index(selected.option_index, self._row(role))
            more = TEAM_SIZE - len(team)
            self.query_one("#picked", Static).update(f"{listed(team) or 'Nobody yet'}. Pick {more} more.")

    def _row(self, role: Role) -> Content:
        share = self._deck.for_team((role,))
        [card] = share.teammates
        return Content.assemble(
            (f"[{'■' if role in self._picked else ' '}] {role.label:10}", "bold"),
            (f"{card.speed:^5}  {card.health:^6}  {card.melee:^5}  {len(share.loadout):^5}  ", "not bold"),
            (KNOWN_FOR[role], "not bold italic"),
        )
