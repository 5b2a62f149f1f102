"""Agreeing a TF2 match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from secrets import randbits

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from engine.errors import BoothError
from engine.games.game import Holder, Seat
from engine.games.tf2.board import BLU, RED, SIDE, Board, Mode
from engine.games.tf2.decks import Deck, Team
from engine.games.tf2.events import Event
from engine.games.tf2.map_text import write_map
from engine.games.tf2.moves import Move
from engine.games.tf2.rules import RULES, Game, Setup, start
from engine.games.tf2.variants import VARIANTS, Variant
from engine.words import clean_line, plural
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.tf2.decks import DeckBuilder, DeckChoice, LoadoutPicks, decks_on_offer
from kiosk.features.games.tf2.maps import EventMaps, event_maps, goal
from kiosk.features.games.tf2.referee import KeptGame
from kiosk.features.games.tf2.ui.board_view import BoardView
from kiosk.features.games.tf2.ui.builder import BuilderScreen
from kiosk.features.games.tf2.ui.loadout import LoadoutScreen
from kiosk.features.games.tf2.ui.painting import Lights
from kiosk.features.games.tf2.ui.table import Tf2Screen
from kiosk.features.games.tf2.ui.teams import TeamDialog, TeamPicker
from kiosk.features.games.ui.terms import HOW_TO_PLAY, OWN_DICE, PassLines, TableTermsScreen
from kiosk.ui.jobs import run_job, with_own_booth
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.widgets.choices import Choice, Picker

SHORT_FORM, FULL_GAME = "house rule: 3 a side, 5 turns", "the full game, nine a side"
GAMES = [
    Choice("Three-a-side Arena", "house rule: a ten-minute game", VARIANTS["three-a-side"]),
    Choice("Short Intelligence", SHORT_FORM, VARIANTS["short-intelligence"]),
    Choice("Short Control Point", "house rule: 3 a side, 6 turns", VARIANTS["short-control-point"]),
    Choice("Short Payload", SHORT_FORM, VARIANTS["short-payload"]),
    Choice("Arena", FULL_GAME, VARIANTS["arena"]),
    Choice("Intelligence", FULL_GAME, VARIANTS["intelligence"]),
    Choice("Control Point", FULL_GAME, VARIANTS["control-point"]),
    Choice("Payload", FULL_GAME, VARIANTS["payload"]),
]
KIOSK_PLAYS: list[Choice[Seat | None]] = [
    Choice("Two players", "", None),
    Choice("Kiosk is BLU", "you are RED", BLU),
    Choice("Kiosk is RED", "you are BLU", RED),
]
ATTACKERS = [Choice(SIDE[seat], f"{SIDE[seat.other]} defends, and goes first", seat) for seat in (BLU, RED)]
PRINTED = Choice("Printed", "scan them to play them", Holder.PRINTED)
ON_SCREEN = Choice("On the screen", "the kiosk deals them", Holder.SCREEN)
PITCH = "You lead three RED classes against the kiosk, which deals, rolls and hints."


def _gather(booth: Booth) -> tuple[EventMaps, DeckChoice]:
    return event_maps(booth.folder), decks_on_offer(booth)


@dataclass
class _SetupForm:
    game: Picker[Variant]
    board: Picker[Board]
    attacker: Picker[Seat]
    kiosk_seat: Picker[Seat | None]
    cards: Picker[Holder]
    decks: dict[Seat, Picker[Deck]]
    teams: dict[Seat, TeamPicker]
    own_dice: Picker[bool]

    def setup(self) -> Setup:
        red, blu = (Holder.KIOSK if seat is self.kiosk_seat.value else self.cards.value for seat in Seat)
        return Setup(
            write_map(self.board.value.attacked_by(self.attacker.value)),
            (self.decks[RED].value, self.decks[BLU].value),
            (red, blu),
            self.own_dice.value,
            randbits(48),
            numbers=self.game.value.numbers,
            teams=(self.teams[RED].value, self.teams[BLU].value) if self.game.value.short else None,
        )


class Tf2SetupScreen(TableTermsScreen[Setup, Game, Move, Event]):
    HEADING = "TF2"
    HELP = Tf2Screen.HELP
    RULES = RULES
    NOUN = "match"
    KEYS = [
        HOW_TO_PLAY,
        Key("F3", "Pick classes", "pick_classes", in_row=False),
        Key("F4", "Build a deck", "build", id="build"),
    ]
    DEFAULT_CSS = """
    Tf2SetupScreen {
        #terms Picker { margin-bottom: 0; }
        #terms .spaced { margin-top: 1; }
        #terms.with-attacker .players { margin-top: 0; }
        #welcome { height: auto; }
        #build, &.options #how, &.options BoardView { display: none; }
        &.options #build { display: block; }
        &.-tall #terms { height: auto; }
        &.-tall BoardView { display: block; height: 1fr; margin-top: 1; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._form: _SetupForm | None = None
        self._built: list[Deck] = []
        self._decks_built = 0
        self._loadouts: dict[Seat, Deck] = {}  # picked on the screen
        self._picked_decks: dict[Seat, Deck] = {}  # and not yet in the form
        self._picked_teams: dict[Seat, Team] = {}  # in the dialog, and not yet in the form

    def body(self) -> ComposeResult:
        yield Vertical(Static(PITCH, id="pitch"), PassLines(), id="welcome")
        yield Vertical(id="terms")
        yield BoardView()

    async def introduce(self) -> None:
        self._maps, self._decks = await run_job(with_own_booth(self.booth, _gather))
        await self._lay_out()

    async def on_picker_changed(self) -> None:
        if (form := self._form) is None:
            return
        mode = form.game.value.mode
        if form.board.value.mode is not mode:
            stale, form.board = form.board, self._map_picker(mode)
            await self.query_one("#terms").mount(form.board, after=stale)
            await stale.remove()
        for seat, team in form.teams.items():
            if team.deck is not form.decks[seat].value:
                form.teams[seat] = TeamPicker(seat, form.decks[seat].value, team.chosen)
                await self.query_one("#terms").mount(form.teams[seat], after=team)
                await team.remove()
        self.describe()

    def action_pick_classes(self) -> None:
        """Pick classes for the team whose line the cursor is on, or else for each person in turn."""
        if (form := self._form) and self.options_open and form.game.value.short:
            at_cursor = [seat for seat, picker in form.teams.items() if picker.has_focus]
            self._ask_teams(form, at_cursor or [seat for seat in Seat if seat is not form.kiosk_seat.value])

    def on_team_picker_opened(self) -> None:
        self.action_pick_classes()

    def _ask_teams(self, form: _SetupForm, seats: Sequence[Seat]) -> None:
        def picked(team: Team | None) -> None:
            if team:
                self._picked_teams[seats[0]] = team
                self._ask_teams(form, seats[1:])

        if seats:  # `ask` would hand the team over only after this screen has resumed, and laid its form out
            self.app.push_screen(TeamDialog(seats[0], form.decks[seats[0]].value), picked)

    def action_build(self) -> None:
        """Printed cards are scanned. Cards on the screen are picked, for the side at the cursor or the first person."""
        self.action_options()
        with self.explaining():
            if (form := self._require_form()).cards.value is Holder.PRINTED:
                self.app.push_screen(BuilderScreen(DeckBuilder(self.booth), self._built.append))
                return
            at_cursor = [seat for seat in Seat if self.focused in (form.decks[seat], form.teams[seat])]
            waiting = [seat for seat in self.chosen_people() if seat not in self._loadouts]
            seat = [*at_cursor, *waiting, *self.chosen_people()][0]
            picks = LoadoutPicks(f"{SIDE[seat]}'s own", form.decks[seat].value, self._decks.pool)
            self.app.push_screen(LoadoutScreen(seat, picks, partial(self._picked_decks.__setitem__, seat)))

    def chosen_people(self) -> Mapping[Seat, str]:
        kiosk_seat = self._form.kiosk_seat.value if self._form else None
        return {seat: SIDE[seat] for seat in Seat if seat is not kiosk_seat}

    def table_for(self, kept: KeptGame) -> Tf2Screen:
        return Tf2Screen(kept)

    def play_now(self) -> Setup:
        self._require_form()
        game, decks = GAMES[0].value, [*self._decks.printed, *self._decks.unprinted]
        board = next(board for board in self._maps.boards if board.mode is game.mode)
        sides, holders = (decks[0], decks[1 % len(decks)]), (Holder.SCREEN, Holder.KIOSK)
        teams = sides[0].best_team(), sides[1].best_team()
        return Setup(write_map(board), sides, holders, False, randbits(48), numbers=game.numbers, teams=teams)

    def needs_no_cards(self, setup: Setup) -> bool:
        return {setup.holder(seat) for seat in Seat} == {Holder.SCREEN, Holder.KIOSK}

    def _require_form(self) -> _SetupForm:
        if not self._form:
            raise BoothError("The maps and decks could not be read. Go back, and open TF2 again.")
        return self._form

    def chosen(self) -> Setup:
        setup = self._require_form().setup()
        for seat, deck in zip(Seat, setup.decks, strict=True):
            if setup.holder(seat) is Holder.PRINTED and deck not in self._decks.printed:
                raise BoothError(f"{deck.name} was not printed here. Pick another deck for {SIDE[seat]}.")
        return setup

    async def _lay_out(self) -> None:
        """Afresh, since maps and decks may have come. What was picked stays picked."""
        self._loadouts |= self._picked_decks
        old, decks = self._form, [*self._decks.printed, *self._decks.unprinted, *self._loadouts.values()]
        if old:
            kiosk_seat, cards = old.kiosk_seat.value, old.cards.value
            picked = {seat: picker.value for seat, picker in old.decks.items()}
        else:
            kiosk_seat, cards = (BLU, Holder.SCREEN) if self.kiosk.practising else (None, Holder.PRINTED)
            picked = {RED: decks[0], BLU: decks[1 % len(decks)]}
        teams = {seat: old.teams[seat].chosen if old else None for seat in Seat} | self._picked_teams
        picked |= self._picked_decks
        self._picked_teams, self._picked_decks = {}, {}
        people = [seat for seat in Seat if seat is not kiosk_seat]
        while self._built:  # new decks go to the people at the table in turn
            picked[people[self._decks_built % len(people)]] = self._built.pop()
            self._decks_built += 1
        deck_choices = [Choice(deck.name, plural(len(deck.loadout), "loadout card"), deck) for deck in decks]
        game = Picker("Game", GAMES, old.game.value if old else None)
        deck_pickers = {seat: Picker(f"{SIDE[seat]}'s deck", deck_choices, picked[seat]) for seat in Seat}
        self._form = form = _SetupForm(
            game,
            self._map_picker(game.value.mode, old.board.value if old else None),
            Picker("Attacker", ATTACKERS, old.attacker.value if old else None),
            Picker("Players", KIOSK_PLAYS, kiosk_seat),
            Picker("Cards", [PRINTED, ON_SCREEN] if self._decks.printed else [ON_SCREEN], cards),
            deck_pickers,
            {seat: TeamPicker(seat, deck_pickers[seat].value, teams[seat]) for seat in Seat},
            Picker("Dice", OWN_DICE, old.own_dice.value if old else None),
        )
        at_cursor = [form.teams[seat] for seat in Seat if old and old.teams[seat] is self.focused]
        terms = self.query_one("#terms")
        await terms.remove_children()
        sides = [line for seat in Seat for line in (form.decks[seat], form.teams[seat])]
        starts_a_group: list[Widget] = [form.kiosk_seat, form.decks[RED], form.own_dice]
        for line in starts_a_group:
            line.add_class("spaced")
        form.kiosk_seat.add_class("players")
        await terms.mount(
            PassLines(),
            game,
            form.board,
            form.attacker,
            form.kiosk_seat,
            form.cards,
            *sides,
            form.own_dice,
            self.level_picker(),
        )
        if self.options_open:
            (at_cursor[0] if at_cursor else game).focus()
        self.describe()

    def _map_picker(self, mode: Mode, picked: Board | None = None) -> Picker[Board]:
        boards = [board for board in self._maps.boards if board.mode is mode]
        return Picker("Map", [Choice(board.name, f"{board.width} x {board.height}", board) for board in boards], picked)

    def describe(self) -> None:
        if (form := self._form) is None:
            return
        for picker in form.teams.values():
            picker.display = form.game.value.short
        form.attacker.display = form.game.value.mode is Mode.PAYLOAD
        self.query_one("#terms").set_class(form.attacker.display, "with-attacker")  # it takes a blank line's place
        self.query_one("#build", KeyButton).relabel(
            "Build a deck" if form.cards.value is Holder.PRINTED else "Pick a loadout"
        )
        opening = start(form.setup() if self.options_open else self.play_now())
        self.query_one(BoardView).show(opening, Lights())
        aim = goal(opening.board, opening.numbers)
        refused = [
            f"The map {clean_line(path.name)} is left out. {reason}" for path, reason in self._maps.refused.items()
        ]
        if not self.options_open:
            self.tell(Notice(Tone.NEUTRAL, aim, "F5 plays the kiosk now, in about ten minutes. You need no cards."))
        elif notes := [*refused, *self._decks.notes]:
            more = f" ({len(notes) - 1} more.)" if len(notes) > 1 else ""
            self.tell(Notice(Tone.WARNING, aim, notes[0] + more), aloud=False)
        else:
            self.tell(Notice(Tone.NEUTRAL, aim, "Change the terms with the arrow keys or the mouse, then F5."))


class Tf2NowScreen(Tf2SetupScreen):
    """Goes straight on into Play now."""

    STARTS_AT_ONCE = True
