"""A TF2 match in play."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from engine.cards import Card
from engine.errors import BoothError
from engine.games.game import Holder, Seat
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import EndTurn
from engine.games.tf2.position import Position
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.summary import Summary
from kiosk.features.games.tf2.maps import goal
from kiosk.features.games.tf2.picking import Awaited, Picking
from kiosk.features.games.tf2.referee import KeptGame, Tf2Referee
from kiosk.features.games.tf2.ui import frames, story, view, words
from kiosk.features.games.tf2.ui.board_view import BoardView
from kiosk.features.games.tf2.ui.frames import Frame
from kiosk.features.games.tf2.ui.log import log_lines
from kiosk.features.games.tf2.ui.painting import Lights
from kiosk.features.games.tf2.ui.panels import Drawing, Entries, HandView, MoveLog, TextPanel
from kiosk.features.games.tf2.ui.turning_points import summarise
from kiosk.features.games.ui.dice_pad import DicePad
from kiosk.features.games.ui.hints import Hint, HintLine
from kiosk.features.games.ui.stages import Stage
from kiosk.features.games.ui.table import CONCEDE, TableScreen
from kiosk.ui.dialog import Dialog
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Look, Scan, Sighting

PRIMARY = {Awaited.TARGET: "Do it", Awaited.DIE: "Enter", Awaited.KIOSK: "Skip", Awaited.OVER: "Skip"}
STEPS_LOGGED, STEPS_RECALLED = 40, 120
WIDE_FROM = 157  # columns of screen, below which large faces would cost the widest board its pictures
HAND_FROM = 45  # lines of screen, below which the cards would cost the board its pictures


class StoryDialog(Dialog[None]):
    """Lists the last moves."""

    KEYS = [Key("Esc", "Close", "close")]
    BINDINGS = [("f3,f5", "close")]

    def __init__(self, sentences: Sequence[str]) -> None:
        super().__init__(caption="The last moves, newest first")
        self._sentences = sentences

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(Content("\n".join(self._sentences) or "None yet.")))


class Tf2Screen(TableScreen):
    """Shows a TF2 match in play."""

    HEADING = "TF2"
    HELP = Path(__file__).with_name("how_to_play.md").read_text(encoding="utf-8")
    CSS_PATH = "table.tcss"
    KEYS = [
        Key("Esc", "Put aside", "back", id="back"),
        Key("F3", "Log", "recall", in_row=False),
        Key("F4", "Reach", "watch"),
        Key("F7", "Undo", "undo"),
        replace(CONCEDE, id="concede"),
        Key("F2", "Roll", "roll", id="roll"),
        Key("F6", "End turn", "end_turn", id="end"),
        Key("F5", "Pick", "confirm", id="confirm", primary=True),
    ]
    BINDINGS = [("up", "step(0, -1)"), ("down", "step(0, 1)"), ("left", "step(-1, 0)"), ("right", "step(1, 0)")]

    referee: Tf2Referee

    def __init__(self, kept: KeptGame) -> None:
        super().__init__()
        self.referee = referee = Tf2Referee(kept)
        self._before = kept.match.before
        self._names = {seat: referee.name(seat) for seat in Seat if referee.name(seat) != referee.side_name(seat)}
        self._played_out = len(referee.steps)
        self._news = ""  # the banner's headline, which stays while a player picks
        self._listed: list[Content] = []

    @cached_property
    def picking(self) -> Picking:
        return Picking(self.referee, self.kiosk.presence)

    def body(self) -> ComposeResult:
        yield TextPanel(id="score")
        with Horizontal(id="table"):
            yield BoardView()
            with Vertical(id="side"):
                yield Entries()
                yield TextPanel(id="face")
                yield MoveLog()
                if Holder.PRINTED in self.referee.setup.holders:
                    yield TableMap(needs_camera=True)
        yield HandView()
        yield DicePad()
        yield HintLine()
        yield Static(words.key(self.referee.state.board.mode), id="key")

    def on_mount(self) -> None:
        referee, game = self.referee, self.referee.state
        if referee.steps:
            self._settle(self._notice(story.sentences(referee.steps[-1], referee.setup, self._names)))
        else:
            title = f"{game.board.name}. {goal(game.board, game.numbers)}"
            self._settle(Notice(Tone.NEUTRAL, title, story.opening(referee.setup, game)))

    def on_resize(self) -> None:
        self.set_class(self.size.width >= WIDE_FROM, "-wide")
        self.query_one(HandView).display = self.size.height >= HAND_FROM and Holder.SCREEN in self.referee.setup.holders

    # What players do

    def card_scanned(self, scan: Scan) -> None:
        with self._acting("Card refused"):
            self.picking.scan(scan.text)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        with self.explaining("Card refused"):
            if fresh and self.picking.see(fresh):
                self.moved()

    def on_board_view_pointed(self, pointed: BoardView.Pointed) -> None:
        with self._acting():
            self.picking.point(pointed.square)

    def on_hand_view_pointed(self, pointed: HandView.Pointed) -> None:
        with self._acting():
            self.picking.take_up(pointed.held)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option not in self.query_one(Entries).options:  # it is of a list that has since been replaced
            return
        if isinstance(self.picking.entries[selected.option_index], EndTurn):
            self.action_end_turn()
        else:
            with self._acting():
                self.picking.choose(selected.option_index)

    def action_step(self, dx: int, dy: int) -> None:
        if self.picking.awaited is not Awaited.DIE:
            with self._acting():
                self.picking.step(dx, dy)

    def action_watch(self) -> None:
        with self._acting("No reach to show"):
            self.picking.watch_next()

    def action_confirm(self) -> None:
        picking = self.picking
        if picking.awaited is Awaited.DIE:
            self.query_one(DicePad).action_enter()
        elif picking.awaited is Awaited.PIECE and isinstance(picking.entry, EndTurn):
            self.action_end_turn()
        elif self.referee.person_is_due:
            with self._acting():
                picking.confirm()

    def action_end_turn(self) -> None:
        def end(_: bool) -> None:
            with self._acting():
                self.picking.play(EndTurn())

        if self.picking.wastes_the_turn:
            detail = "Each teammate may move once and attack once in a turn."
            self.ask(Question("End the turn with nobody moved?", detail, "End it", "Play on"), end)
        else:
            end(True)

    def take_back(self) -> None:
        step = self.picking.undo()
        self._played_out = len(self.referee.steps)
        self._settle(Notice(Tone.WARNING, "« Taken back", story.taken_back(step, self.referee.setup)))

    def action_back(self) -> None:
        if self.picking.back():
            self.moved()
        else:
            self.app.pop_screen()

    def action_recall(self) -> None:
        steps = [step for step in self.referee.steps[-STEPS_RECALLED:] if step.events]
        told = [" ".join(story.sentences(step, self.referee.setup, self._names)) for step in reversed(steps)]
        self.app.push_screen(StoryDialog(told))

    def sample_cards(self) -> Sequence[Card]:
        """One that can be used now, and to play rather than to pick a teammate."""
        picks = []
        for card, _ in self.booth.ledger.cards("tf2"):
            with suppress(BoothError):
                if not isinstance(found := self.referee.recognise(card.code), Held):
                    picks.append(card)
                elif not self.picking.why_not(found):
                    return [card]
        return picks[:1]

    @contextmanager
    def _acting(self, refused: str = "Not allowed") -> Iterator[None]:
        with self.explaining(refused):
            yield
            self.moved()

    def refuse(self, error: Exception, headline: str = "Not done") -> None:
        self.finish_stages()  # or the next of them would paint over the reason
        super().refuse(error, headline)

    # What the shared table asks for

    def summary(self) -> Summary:
        return summarise(self.referee.steps, self.referee.state)

    def hint(self) -> Hint | None:
        return words.hint(self.picking)

    def hints_switched(self) -> None:
        self.picking.advise()
        self._layout_footer()
        if self.referee.person_is_due:
            self.moved()

    def moved(self) -> None:
        """Play out the steps that have not been shown. With none, only a pick has changed."""
        self.picking.follow()
        referee, first = self.referee, self._played_out
        if first == len(referee.steps):
            if referee.person_is_due:
                self._settle(Notice(Tone.NEUTRAL, self._news, words.next_step(self.picking)))
            return
        self._played_out, stages = len(referee.steps), []
        for number in range(first, len(referee.steps)):
            before, step = self._before(number), referee.steps[number]
            by_kiosk = before.turn.seat is referee.kiosk_seat
            own_die = referee.setup.own_dice and not by_kiosk
            for frame in frames.lead_up(before, step, by_kiosk=by_kiosk, own_die=own_die):
                stages.append(Stage(partial(self._show_frame, frame, number), frame.seconds))
            last = frames.outcome(before, step, story.sentences(step, referee.setup, self._names))
            # A person's own plain move needs no pause, but a die's result does.
            is_final = number + 1 == len(referee.steps) and referee.person_is_due
            if not is_final or (last.throw and last.throw.settled):
                stages.append(Stage(partial(self._show_frame, last, number + 1), last.seconds))
            if is_final:
                stages.append(Stage(partial(self._show_choices, self._notice(last.said)), 0))
        self.present(*stages)

    def _settle(self, notice: Notice) -> None:
        self.present(Stage(partial(self._show_choices, notice), frames.READ))

    def _notice(self, said: list[str]) -> Notice:
        """What happened takes the place of the next step only if it needs both lines."""
        if Content(news := " ".join(said)).cell_length <= self.app.size.width - 4:
            return Notice(Tone.NEUTRAL, news, words.next_step(self.picking))
        return Notice(Tone.NEUTRAL, said[0], " ".join(said[1:]))

    # What the screen shows

    def _show_frame(self, frame: Frame, steps_told: int) -> None:
        """Show a moment of a move, with nothing to pick."""
        self._show_table(frame.position, frame.lights, view.face_in(frame), steps_told)
        self._show_entries([], None)
        self._show_keys(Awaited.KIOSK)
        headline, *rest = frame.said or [""]
        self.tell(Notice(Tone.NEUTRAL, headline, " ".join(rest) or "Any key skips the wait."), aloud=False)

    def _show_choices(self, notice: Notice) -> None:
        """Show the match as it stands, and what the player has picked."""
        picking = self.picking
        self._show_table(self.referee.state, view.lights(picking), view.face(picking), len(self.referee.steps))
        listed = [words.listed(picking, entry) for entry in picking.entries]
        self._show_entries(listed, None if picking.order else picking.index)
        self._show_keys(picking.awaited)
        self._news = notice.headline
        self.tell(notice, aloud=notice.tone is not Tone.NEUTRAL)

    def _show_table(self, game: Position, lights: Lights, face: Drawing | None, steps_told: int) -> None:
        self.query_one(BoardView).show(game, lights)
        self.query_one("#score", TextPanel).show(partial(words.scoreboard, game, self._names))
        self.query_one("#face", TextPanel).show(face)
        told = self.referee.steps[max(0, steps_told - STEPS_LOGGED) : steps_told]
        self.query_one(MoveLog).show(partial(log_lines, told))
        self.query_one(HandView).show(*view.hand(self.picking, game))

    def _show_entries(self, listed: list[Content], highlighted: int | None) -> None:
        entries = self.query_one(Entries)
        if listed != self._listed:
            self._listed = listed
            entries.set_options(listed)
            entries.display = bool(listed)
        entries.highlighted = highlighted if listed else None

    def _show_keys(self, awaited: Awaited) -> None:
        rolling = awaited is Awaited.DIE
        self.query_one(DicePad).ask(self.referee.dice_due if rolling else None)
        if not rolling:
            self.set_focus(None)
        self.query_one("#end").display, self.query_one("#roll").display = not rolling, rolling
        has_pick = awaited in (Awaited.ACTION, Awaited.TARGET) and not self.referee.state.pending
        steps_back = has_pick or self.picking.choosing_player or self.picking.watched is not None
        self.query_one("#back", KeyButton).relabel("Back" if steps_back else "Put aside")
        self.query_one("#confirm", KeyButton).relabel(PRIMARY.get(awaited, "Pick"))
        self._layout_footer()

    def _layout_footer(self) -> None:
        """Two lines hold the hint or the key to the board. The dice pad takes one of them."""
        self.query_one("#key").display = not self.hints_on
        self.set_class(self.query_one(DicePad).display, "-rolling")
