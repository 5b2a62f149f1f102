"""Agreeing a TF2 match."""

from secrets import randbits
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical

from engine.errors import BoothError
from engine.games.game import Seat
from engine.games.tf2.board import BLU, RED, SIDE, Mode
from engine.games.tf2.decks import Deck
from engine.games.tf2.designs import Role
from engine.games.tf2.map_text import write_map
from engine.games.tf2.position import Numbers
from engine.games.tf2.rules import RULES, THREE_A_SIDE, Game, Holder, Setup, start
from engine.words import clean_line, plural
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.tf2.decks import DeckBuilder, DeckChoice, decks_on_offer
from kiosk.features.games.tf2.maps import Atlas, goal, open_atlas
from kiosk.features.games.tf2.ui.board_view import BoardView
from kiosk.features.games.tf2.ui.builder import BuilderScreen
from kiosk.features.games.tf2.ui.painting import Lights
from kiosk.features.games.tf2.ui.table import Tf2Screen
from kiosk.features.games.ui.terms import TermsScreen
from kiosk.ui.jobs import run_job, with_own_booth
from kiosk.ui.keys import Key
from kiosk.ui.widgets.choices import Choice, Picker

EVERYONE = tuple(Role)
GAMES: list[Choice[tuple[Mode, tuple[Role, ...]]]] = [
    Choice("Three-a-side Arena", "for a ten-minute visit", (Mode.ARENA, THREE_A_SIDE)),
    Choice("Arena", "nine a side", (Mode.ARENA, EVERYONE)),
    Choice("Intelligence", "fetch the enemy's Intel", (Mode.INTELLIGENCE, EVERYONE)),
    Choice("Control Point", "hold every point", (Mode.CONTROL_POINT, EVERYONE)),
    Choice("Payload", "BLU pushes, RED defends", (Mode.PAYLOAD, EVERYONE)),
]
KIOSK_PLAYS: list[Choice[Seat | None]] = [
    Choice("Two players", "", None),
    Choice("Kiosk is BLU", "you go first", BLU),
    Choice("Kiosk is RED", "it goes first", RED),
]
PRINTED = Choice("Printed", "scan them to play them", Holder.PRINTED)
ON_SCREEN = Choice("On the screen", "the kiosk deals them", Holder.SCREEN)
DICE = [Choice("The kiosk's", "", False), Choice("Our own", "enter each roll", True)]


def _gather(booth: Booth) -> tuple[Atlas, DeckChoice]:
    return open_atlas(booth.folder), decks_on_offer(booth)


class SetupScreen(TermsScreen):
    HEADING = "TF2"
    HELP = Tf2Screen.HELP
    RULES = RULES
    NOUN = "match"
    KEYS = [Key("F4", "Build a deck", "build")]
    DEFAULT_CSS = """
    SetupScreen {
        BoardView { display: none; }
        &.-tall BoardView { display: block; height: 16; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._form: dict[str, Picker[Any]] = {}
        self._built: list[Deck] = []
        self._decks_built = 0

    def body(self) -> ComposeResult:
        yield Vertical(id="terms")
        yield BoardView()

    async def introduce(self) -> None:
        self._atlas, self._decks = await run_job(with_own_booth(self.booth, _gather))
        await self._lay_out()
        self._describe()

    async def on_picker_changed(self) -> None:
        if self._form["Map"].value.mode is not self._form["Game"].value[0]:
            stale, self._form["Map"] = self._form["Map"], self._map_picker(self._form["Game"].value[0])
            await self.query_one("#terms").mount(self._form["Map"], after=stale)
            await stale.remove()
        self._describe()

    def action_build(self) -> None:
        with self.explaining():
            self.app.push_screen(BuilderScreen(DeckBuilder(self.booth), self._built.append))

    def table_for(self, kept: KeptMatch[Game]) -> Tf2Screen:
        return Tf2Screen(kept)

    def agreed(self) -> Setup:
        if not self._form:
            raise BoothError("The maps and decks could not be read. Go back, and open TF2 again.")
        setup = self._setup()
        for seat in Seat:
            if setup.holder(seat) is Holder.PRINTED and setup.deck(seat) not in self._decks.printed:
                raise BoothError(f"{setup.deck(seat).name} was not printed here. Pick another deck for {SIDE[seat]}.")
        return setup

    async def _lay_out(self) -> None:
        """Afresh, since maps and decks may have come. What was picked stays picked."""
        decks = [*self._decks.printed, *self._decks.unprinted]
        alone = self.kiosk.practising or not self._decks.printed
        picked: dict[str, Any] = {
            "Players": BLU if self.kiosk.practising else None,
            "Cards": Holder.SCREEN if alone else Holder.PRINTED,
            "BLU's deck": decks[1 % len(decks)],
        } | {label: picker.value for label, picker in self._form.items()}
        while self._built:  # new decks go to the people at the table in turn
            people = [f"{SIDE[seat]}'s deck" for seat in Seat if seat is not picked["Players"]]
            picked[people[self._decks_built % len(people)]] = self._built.pop()
            self._decks_built += 1
        deck_choices = [Choice(deck.name, plural(len(deck.loadout), "loadout card"), deck) for deck in decks]
        lines: dict[str, list[Choice[Any]]] = {
            "Players": KIOSK_PLAYS,
            "Cards": [PRINTED, ON_SCREEN] if self._decks.printed else [ON_SCREEN],
            "RED's deck": deck_choices,
            "BLU's deck": deck_choices,
            "Dice": DICE,
        }
        game = Picker("Game", GAMES, picked.get("Game"))
        form: dict[str, Picker[Any]] = {"Game": game, "Map": self._map_picker(game.value[0], picked.get("Map"))}
        self._form = form | {label: Picker(label, choices, picked.get(label)) for label, choices in lines.items()}
        terms = self.query_one("#terms")
        await terms.remove_children()
        await terms.mount_all(self._form.values())
        game.focus()

    def _map_picker(self, mode: Mode, picked: object = None) -> Picker[Any]:
        boards = [board for board in self._atlas.boards if board.mode is mode]
        return Picker("Map", [Choice(board.name, f"{board.width} x {board.height}", board) for board in boards], picked)

    def _setup(self) -> Setup:
        value = {label: picker.value for label, picker in self._form.items()}
        red, blu = (Holder.KIOSK if seat is value["Players"] else value["Cards"] for seat in Seat)
        decks = value["RED's deck"], value["BLU's deck"]
        return Setup(write_map(value["Map"]), decks, (red, blu), value["Dice"], randbits(48), value["Game"][1])

    def _describe(self) -> None:
        opening = start(self._setup())
        self.query_one(BoardView).show(opening, Lights())
        aim = goal(opening.board.mode, Numbers())
        refused = [
            f"The map {clean_line(path.name)} is left out. {reason}" for path, reason in self._atlas.refused.items()
        ]
        if notes := [*refused, *self._decks.notes]:
            self.tell(
                Notice(Tone.WARNING, aim, notes[0] + f" ({len(notes) - 1} more.)" * (len(notes) > 1)), aloud=False
            )
        else:
            self.tell(Notice(Tone.NEUTRAL, aim, "Change the terms with the arrow keys or the mouse, then F5."))
