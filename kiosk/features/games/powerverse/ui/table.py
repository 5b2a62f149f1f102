"""A game in play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.cards import Card
from engine.games.game import Roll, Rolled, Seat
from engine.games.levels import Advice
from engine.games.powerverse.cards import Challenge, Wildcard
from engine.games.powerverse.moves import Direct, Move, Piece, Play, Recount, Shed
from engine.games.powerverse.rules import DONE, PASS, CountForbids
from engine.games.powerverse.state import Whereabouts
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.powerverse.referee import PERSON, KeptGame, PowerVerseReferee
from kiosk.features.games.powerverse.showing import ShownCards
from kiosk.features.games.powerverse.ui import hints
from kiosk.features.games.powerverse.ui.game_map import GameMap
from kiosk.features.games.powerverse.ui.hand import HandRow
from kiosk.features.games.powerverse.ui.recount import RecountDialog
from kiosk.features.games.powerverse.ui.scenes import Scene, preview, scenes
from kiosk.features.games.powerverse.ui.turning_points import summarise
from kiosk.features.games.powerverse.ui.words import Words
from kiosk.features.games.summary import Summary
from kiosk.features.games.ui.dice_pad import DicePad
from kiosk.features.games.ui.hints import Hint, HintLine
from kiosk.features.games.ui.stages import Stage
from kiosk.features.games.ui.table import TableScreen
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Look, Scan, Sighting

REFUSED = "Refused"
STORY_LINES = 4
ROOMY, SPACIOUS = 34, 40  # lines of the screen from which the Directors, and then the hand, are drawn large
BUTTON_EDGES = 4  # columns that a button takes beside its key and its words


class PowerVerseScreen(TableScreen):
    """Shows a PowerVerse game in play."""

    HEADING = "PowerVerse"
    HELP = Path(__file__).with_name("how_to_play.md").read_text(encoding="utf-8")
    KEYS = [
        Key("Esc", "Put aside", "back"),
        Key("F8", "Concede", "concede", id="concede"),
        Key("F7", "Undo", "undo"),
        Key("F3", "Sides", "swap", id="swap"),
        Key("F2", "Recount", "roll_or_recount", id="roll"),
        Key("F4", "Seat", "seat", id="seat"),
        Key("F6", "Draw", "pass", id="pass"),
        Key("F5", "Play", "go", id="go", primary=True),
    ]
    CSS_PATH = "table.tcss"

    referee: PowerVerseReferee

    def __init__(self, kept: KeptGame) -> None:
        super().__init__()
        self.referee = PowerVerseReferee(kept)
        self._words = Words(self.referee)
        self._printed = self.referee.holds_print(PERSON)
        self._scene = scenes(self.referee, self._words)[-1]  # the game as it stands
        self._drawn: object = None
        self.add_class("printed" if self._printed else "dealt")
        self.set_class(self.referee.setup.own_dice, "own-dice")

    @cached_property
    def showing(self) -> ShownCards:
        return ShownCards(self.referee, self.kiosk.presence)

    def body(self) -> ComposeResult:
        with Horizontal(id="above"):
            with Vertical(id="advice"):
                if self._printed:
                    yield Static(id="chores")
                yield HintLine()
            if self._printed:
                yield TableMap(needs_camera=True)
        yield GameMap({seat: self._name_plate(seat) for seat in Seat})
        with Vertical(id="below"):
            yield Horizontal(DicePad(), id="pad")
            yield Static(id="story") if self._printed else HandRow()

    def _name_plate(self, seat: Seat) -> Content:
        name = Content.styled(self.referee.name(seat), "bold")
        if player := self.referee.player(seat):
            return (
                Content.styled(f"{self.kiosk.teams[player.team].emblem.sign} ", self.kiosk.teams[player.team].text)
                + name
            )
        return name

    def on_mount(self) -> None:
        self._present(replay=False)

    def on_resize(self) -> None:
        self.set_class(self.size.height >= ROOMY, "roomy")
        self.set_class(self.size.height >= SPACIOUS, "spacious")

    # Cards

    def card_scanned(self, scan: Scan) -> None:
        with self.explaining(REFUSED):
            self.showing.scan(scan.text)
            self._follow(again=True)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        refusals = self.showing.see(look, fresh)
        self._follow()
        if refusals:
            self.finish_stages()
            self.refuse(refusals[0], REFUSED)

    def refuse(self, error: Exception, headline: str = "Not done") -> None:
        if isinstance(error, CountForbids) and self.may_recount:
            error = CountForbids(f"{error} If the count is wrong, F2 corrects it.")
        super().refuse(error, headline)

    def mark(self, sighting: Sighting) -> Mark:
        """A card that is in play is where it should be, so the preview must not ask for its removal."""
        if self.showing.was_refused(sighting.text):
            return Mark.SET_APART
        return Mark.IGNORED if self.referee.state.whereabouts(sighting.text) is Whereabouts.SPENT else Mark.READ

    def on_hand_row_moved(self) -> None:
        self._show_pick()

    def on_hand_row_chosen(self, chosen: HandRow.Chosen) -> None:
        if self.referee.chooser and chosen.card in self.referee.hand:
            self._lay(chosen.card)

    def sample_cards(self) -> Sequence[Card]:
        card = self.referee.sample_card()
        if card:
            self.showing.expect(card.code)
        return [card] if card else []

    # Keys

    def action_go(self) -> None:
        if self.referee.dice_due:
            self.query_one(DicePad).action_enter()
        elif self.referee.left_to_players:
            self._move(DONE)
        elif card := self.showing.waiting if self._printed else self.query_one(HandRow).picked:
            self._lay(card)

    def action_pass(self) -> None:
        self._move(PASS)

    def action_seat(self) -> None:
        self.referee.switch_seating()
        self._follow()

    def action_swap(self) -> None:
        if not self.referee.setup.solo:
            with self.explaining():
                self.showing.swap_sides()
            self._follow()

    def action_roll_or_recount(self) -> None:
        if self.referee.dice_due:
            self.action_roll()
        elif self.may_recount:
            self.recount()

    @property
    def may_recount(self) -> bool:
        return bool(self.referee.recountable)

    def recount(self) -> None:
        names = {seat: self.referee.name(seat) for seat in self.referee.recountable}
        self.app.push_screen(RecountDialog(self.referee.state, names), self._move)

    def take_back(self) -> None:
        move = self.showing.undo()
        self._present(replay=False)
        what, step = "the last move", "Put the cards back to match the counts below." if self._printed else ""
        if isinstance(move, Rolled):
            what, step = "the dice", f"Enter what they showed. {step}"
        elif isinstance(move, Recount):
            what, step = "the recount", self._words.next_move()
        elif isinstance(move, Play | Direct | Shed):
            what, step = move.card.design.name, f"F5 plays it again. {step}" if self.showing.waiting else step
        self.tell(Notice(Tone.WARNING, f"« Took back {what}", step))

    def _move(self, move: Move | None) -> None:
        if move:
            with self.explaining():
                self.referee.move(move)
                self._present()

    def _lay(self, card: Piece) -> None:
        with self.explaining(REFUSED):
            self.showing.lay(card)
            self._present()

    # Hints and the result

    def hint(self) -> Hint | None:
        state = self.referee.state
        if state.rolling:
            return hints.hint_for_dice(state)
        if self.referee.left_to_players:
            return Hint("Do it, and then press F5.", "If cards changed places, F2 first tells the kiosk how many.")
        if self._printed:
            return hints.hint_for_printed_hand(state, seating=self.referee.seating)
        return hints.hint_for_move(state, self._suggestion(), seating=self.referee.seating)

    def _suggestion(self) -> Advice[Move]:
        assert self.referee.setup.solo
        return hints.suggest(self.referee.setup.solo.deck, self.referee.state, self.referee.hand)

    def summary(self) -> Summary:
        return summarise(self.referee, self._words)

    # Drawing

    def moved(self) -> None:
        self._present()

    def _present(self, *, replay: bool = True) -> None:
        """After a resume or an undo the last move is old news, so it is not played out again."""
        *building, self._scene = scenes(self.referee, self._words)
        stages = [Stage(partial(self._show_building, scene), scene.seconds) for scene in building if replay]
        self.present(*stages, Stage(self._arrive, self._scene.seconds))

    def _follow(self, *, again: bool = False) -> None:
        """Draws whatever a shown card or a key has changed."""
        if self.referee.state is not self._scene.state:
            self.kiosk.speaker.play(Tone.GOOD)
            self._present()
        elif not self.presenting and (again or self._drawn != self._waiting_cards()):
            self._show_standing()
            self.show_hint()

    def _waiting_cards(self) -> object:
        return self.referee.seating, self.showing.held, self.showing.crowded, self.showing.halves.caption

    def _show_building(self, scene: Scene) -> None:
        """A scene on the way to the game as it stands. It gives nothing of the result away."""
        self.query_one(GameMap).show(scene)
        self._ask_dice(None)
        if self._printed:
            self._show_chores("" if scene.sums else self._words.chores())  # a battle's would give its result away
        else:
            self.query_one(HandRow).keep(self.referee.hand)
        self._show_buttons({"concede": "Concede"})
        self.tell(self._worded(scene, "Any key skips ahead."), aloud=False)

    def _arrive(self) -> None:
        self._ask_dice(self.referee.dice_due)
        self._show_standing()

    def _ask_dice(self, asked: Roll | None) -> None:
        self.query_one(DicePad).ask(asked)
        if not self._printed:
            self.query_one(HandRow).display = asked is None  # the pad takes its place

    def _show_standing(self) -> None:
        self._drawn = self._waiting_cards()
        self.query_one(GameMap).show(self._scene, self._words.invitation(self._how()))
        if self._printed:
            self._show_chores_and_story()
        else:
            self._show_hand()
        self._show_buttons(self._labels())
        self.tell(self._notice())

    def _show_chores(self, chores: str) -> None:
        line = self.query_one("#chores", Static)
        line.update(Content(chores))
        line.visible = bool(chores)

    def _show_chores_and_story(self) -> None:
        self._show_chores(self._words.chores())
        events = [event for step in self.referee.steps[-STORY_LINES:] for event in step.events]
        self.query_one("#story", Static).update(Content("\n".join(self._words.story(events)[-STORY_LINES:])))
        if not self.referee.setup.solo:
            self.query_one(TableMap).border_title = self.showing.halves.caption

    def _show_hand(self) -> None:
        referee, hand = self.referee, self.query_one(HandRow)
        if not referee.chooser:
            hand.show(referee.hand)
            return
        fitting = [card for card in referee.hand if not referee.objection(card)]
        move = self._suggestion().move if self.hints_on else None
        pick = move.card if isinstance(move, Play | Direct | Shed) and move.card in fitting else None
        hand.offer(referee.hand, fitting, pick, seating=referee.seating)
        # A battle's result stays up until the player turns to the hand, but F5 must not play a wildcard unread.
        if hand.picked and (not self._scene.sums or isinstance(hand.picked.design, Wildcard | Challenge)):
            self._show_pick(keep_result=bool(self._scene.sums))

    def _show_pick(self, *, keep_result: bool = False) -> None:
        if card := self.query_one(HandRow).picked:
            scene = preview(self._scene, card, seating=self.referee.seating, fits=not self.referee.objection(card))
            if keep_result:
                picker = scene.state.player
                scene = replace(self._scene, faces=self._scene.faces | {picker: scene.faces[picker]})
            self.query_one(GameMap).show(scene)

    def _labels(self) -> dict[str, str]:
        """The buttons that are of use now, the most needed first."""
        referee = self.referee
        labels: dict[str, str] = {}
        if referee.dice_due:
            labels |= {"go": "Enter die", "roll": "Roll for me"}
        elif referee.left_to_players:
            labels["go"] = "Done"
        elif self.showing.waiting if self._printed else referee.can_play:
            labels["go"] = "Seat it" if referee.seating else "This one" if referee.state.shedding else "Play it"
        if referee.may_pass:
            labels["pass"] = self._words.pass_label()
        if referee.can_seat:
            labels["seat"] = "Don't seat" if referee.seating else "Seat"
        if self.may_recount:
            labels["roll"] = "Recount"
        labels["concede"] = "Concede"
        if not referee.setup.solo:
            labels["swap"] = "Sides"
        return labels

    def _show_buttons(self, labels: dict[str, str]) -> None:
        """A key whose button has no room still works."""
        keys = {key.id: key for key in self.KEYS if key.id}
        room = self.app.size.width - 1 - sum(len(key.cap + key.words) + BUTTON_EDGES for key in self.KEYS if not key.id)
        shown = set()
        for name, label in labels.items():
            room -= len(keys[name].cap + label) + BUTTON_EDGES
            if room >= 0:
                shown.add(name)
                self.query_one(f"#{name}", KeyButton).relabel(label)
        for name in keys:
            self.query_one(f"#{name}").display = name in shown

    def _notice(self) -> Notice:
        referee, showing = self.referee, self.showing
        if showing.crowded:
            return Notice(Tone.WARNING, "One new card at a time, please", "Take the others out of the camera's view.")
        step = self._words.next_move()
        if card := showing.waiting:
            step = referee.objection(card) or f"{card.design.name} is waiting: F5 takes it, or show another card."
        elif showing.held:
            seat, card = next(iter(showing.held.items()))
            if referee.chooser:
                step += f" {card.design.name} waits on {referee.name(seat)}'s side. F3 swaps the sides."
            else:
                step += f" {card.design.name} waits for its turn."
        return self._worded(self._scene, step)

    def _worded(self, scene: Scene, step: str) -> Notice:
        """News that the headline has no room for goes before the next step."""
        headline, *sequel = scene.news
        while sequel and len(headline) + len(sequel[0]) < self.app.size.width - 4:
            headline += f" {sequel.pop(0)}"
        return Notice(scene.tone, headline, " ".join([*sequel, step]))

    def _how(self) -> str:
        if not self._printed:
            return "Pick with ← →, then F5"
        if self.kiosk.practising:
            return "F12 lays one"
        return "Scan it, or show the camera"
