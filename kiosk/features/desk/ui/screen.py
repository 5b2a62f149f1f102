"""The counting desk. It forwards scans and keys to the desk, and draws whatever state that is in."""

from collections.abc import Callable, Sequence
from math import inf
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from engine import codes
from engine.cards import Card, Team
from engine.errors import BoothError
from engine.tally.ladder import Pass
from engine.words import plural
from kiosk.core.map_view import MapView
from kiosk.core.notices import Notice, Tone, when
from kiosk.core.samples import sample_cards, sample_passes
from kiosk.features.desk import last_visit
from kiosk.features.desk import messages as words
from kiosk.features.desk.answers import Added, AskAgain, NotCounted
from kiosk.features.desk.command_cards import Command
from kiosk.features.desk.desk import DOUBLE_PRESS, Desk
from kiosk.features.desk.service import DeskService
from kiosk.features.desk.states import Count, Gathering, Heap, Punching
from kiosk.features.desk.ui import panels
from kiosk.features.desk.ui.card_list import CardList
from kiosk.features.desk.ui.panels import GatheringPanel, PunchingPanel
from kiosk.features.desk.ui.punch_word import PUNCH_FILTER
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.palette import TEAM_TEXT
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import DeviceState, Fault, Garbled, Health, Look, Scan, Sighting, Source, Unclear

ON_THE_LAST_VISIT = [
    Key("PgUp", "List", "list", id="list", in_row=False),
    Key("F7", "Undo", "undo", id="undo", in_row=False),
    Key("F8", "Move", "move", id="move", in_row=False),
]
MARKS = {
    Heap.TO_COUNT: Mark.READ,
    Heap.HIDDEN: Mark.HIDDEN,
    Heap.TO_CHECK: Mark.LOOKS_USED,
    Heap.PUNCH: Mark.TO_PUNCH,
    Heap.SET_APART: Mark.SET_APART,
    Heap.PASS: Mark.PASS,
    Heap.DONE: Mark.IGNORED,
}


def _question(question: str, detail: str, yes: str) -> Screen[bool]:
    from kiosk.ui.dialogs import Question  # off the start-up path

    return Question(question, detail, yes)


class DeskScreen(BoothScreen):
    """This is the home screen, where staff count each player's cards."""

    HEADING = "Counting desk"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    DEFAULT_CSS = Path(__file__).with_name("desk.tcss").read_text(encoding="utf-8")
    LINE_FILTERS = [PUNCH_FILTER]
    KEYS = [
        *panels.TEAMS.values(),
        *(Key(cap, "", f"arrow('{team}')", in_row=False) for team, cap in panels.ARROWS.items()),
        Key("↑", "", "up", in_row=False),
        Key("↓", "", "step(1)", in_row=False),
        *(panels.COUNT, *panels.ON_THE_STACK, panels.CANCEL, panels.TURN, *ON_THE_LAST_VISIT),
    ]

    _order: Count | None = None  # the count whose order to punch is on show
    _look: Look | None = None
    _at_rest: Notice | None = None  # what the banner said when the desk was last idle
    _offer: Notice | None = None  # to count with ↑, for as long as the banner shows it
    _answered_at = -inf
    _deals = 0
    _passes_drawn: tuple[str, ...] = ()
    _cards_drawn: frozenset[str] = frozenset()  # the codes that the button offered to count
    _hidden_drawn: frozenset[str] = frozenset()
    _was_over = False

    @property
    def desk(self) -> Desk:
        return self.kiosk.session.service(DeskService).desk

    def body(self) -> ComposeResult:
        yield GatheringPanel()
        yield PunchingPanel()
        with Horizontal(id="latest"):
            yield Static(id="latest-words")
            yield from map(KeyButton, ON_THE_LAST_VISIT)

    def on_mount(self) -> None:
        self._was_over = self._over() is not None
        self._say_state()
        self._draw()
        self._draw_last_visit()
        self.set_interval(0.5, self._drop_ended_order)
        if self.kiosk.practising:
            self.tell(words.PRACTICE)

    def on_screen_resume(self) -> None:
        self._drop_ended_order()
        view = self.booth.laptop.recall(MapView)
        for table in self.query(TableMap):
            table.turn(view)

    # Scans, frames and the log

    def scanned(self, scan: Scan) -> None:
        match self.desk.command_in(scan.text):
            case None:
                with self.explaining():
                    self._arrived(self.desk.add([scan]), scan.source)
            case _ if scan.source not in (Source.SERIAL, Source.WEDGE):
                self.desk.stop_punching()
                self.tell(words.ONLY_FROM_A_READER)
                self._draw()
            case Command.CONFIRM:
                self._confirm(by_card=True)
            case team:
                self.action_team(team)

    def not_read(self, scan: Unclear) -> None:
        """It is the next player's card, whatever it was."""
        if isinstance(scan, Garbled) and scan.fault is not Fault.MISTYPED:
            self.desk.miss()
        self.desk.stop_punching()
        super().not_read(scan)
        self._draw()

    def scan_missed(self, text: str) -> None:
        """It may be the next player's card."""
        self.desk.stop_punching()
        on_show = [each for each in self.app.screen_stack if isinstance(each, BoothScreen)][-1]
        if on_show is self and not self.desk.command_in(text):
            self.desk.miss()

    def look(self, look: Look, fresh: Sequence[Sighting]) -> None:
        self._drop_ended_order()
        self._look = look
        self.looked(look, fresh)
        self._panel.query_one(TableMap).show(look, self.mark)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        with self.explaining():
            self._arrived(self.desk.see(look, fresh), Source.CAMERA)
            if self.desk.hidden != self._hidden_drawn:
                self._draw()

    def mark(self, sighting: Sighting) -> Mark:
        return MARKS[self.desk.heap_of(sighting.text)]

    def log_changed(self) -> None:
        state, said = self.desk.state, self.query_one(Banner).notice
        was_over, self._was_over = self._was_over, self._over() is not None
        if self._order and not self.desk.last_count:
            self.tell(words.WITHDRAWN)
        elif self._order and not isinstance(state, Punching):
            self._say_state()
        elif self._order and isinstance(state, Punching) and state.count.scored.keys() != self._order.scored.keys():
            self.tell(words.counted(state.count))
        elif was_over != self._was_over and not isinstance(state, Punching):
            self._say_state()
        elif self._cards_drawn != self._cards_to_count():
            self.tell(words.changed_elsewhere(self.desk.stack))
        elif said is self._at_rest or (said is self._offer and said != words.ask_to_count(self.desk.stack)):
            self._say_state()
        self._arrived([], Source.CAMERA)  # a pass on the stack may have been voided
        self._draw()
        self._draw_last_visit()

    def refuse(self, error: Exception, headline: str = "Not done") -> None:
        super().refuse(error, headline)
        self._draw()

    def sample_cards(self) -> Sequence[Card | Pass]:
        holes = self.kiosk.session.sample_holes
        self._deals += 1
        # Every other player brings a pass, and a card that some other laptop has counted.
        unused, used = sample_cards(self.booth, 6 - self._deals % 2, but=holes), sample_cards(self.booth, 1, used=True)
        holes.update(card.code for card in unused[5:] + used)
        return [*unused, *used, *sample_passes(self.booth, 1 - self._deals % 2)]

    def on_card_list_moved(self) -> None:
        if self._order:
            return
        self._panel.query_one(TableMap).pick(self._selected())
        self.query_one("#flag", KeyButton).relabel("Count or flag" if self._selected_suspects() else "Flag as used")

    # Keys

    async def action_press(self, cap: str) -> None:
        """F4 and F5 also answer the desk's questions, and a double press there must do nothing here."""
        if cap not in ("F4", "F5") or not self.desk.within(DOUBLE_PRESS, self._answered_at):
            await super().action_press(cap)

    def action_step(self, by: int) -> None:
        cards = self._panel.query_one(CardList)
        cards.step(by)
        self._panel.query_one(TableMap).pick(cards.selected)

    def action_team(self, name: str) -> None:
        self.desk.pick_team(Team(name))
        self.tell(words.team_picked(self.desk.stack))
        self._draw()

    def action_arrow(self, name: str) -> None:
        """The picked team's arrow asks to count. Another key answers, so that a held arrow counts nothing."""
        stack = self.desk.stack
        if stack.team is Team(name) and stack.countable:
            self._offer = words.ask_to_count(stack)
            self.tell(self._offer)
        else:
            self.action_team(name)

    def action_up(self) -> None:
        """The offer to count is in the banner, and not in a dialog, so that the desk goes on watching the table."""
        if self.query_one(Banner).notice is self._offer and self._offer == words.ask_to_count(self.desk.stack):
            self._confirm()
        else:
            self.action_step(-1)

    def action_confirm(self) -> None:
        self._confirm()

    def action_take_out(self) -> None:
        if lines := self.desk.take_out(self._selected()):
            self.tell(words.took_out(lines))
            self._draw()
        elif (keys := self._panel.query_one(CardList).selected) and (player := self.desk.take_out_pass(keys[0])):
            self.tell(words.took_out_pass(player, self.desk.stack))
            self._draw()

    def action_keep(self) -> None:
        if lines := self.desk.keep_for_next(self._selected()):
            self.tell(Notice(Tone.NEUTRAL, f"Kept {words.these(lines)} for the next visit", "Do not punch them yet."))
            self._draw()

    def action_flag(self) -> None:
        from kiosk.features.desk.ui.hole_question import HoleQuestion  # off the start-up path

        def settle(used: bool) -> None:
            if used:
                flagged = plural(self.desk.flag(keys), "card")
                self.tell(Notice(Tone.WARNING, f"■ Flagged {flagged} as used", "No points. Hand back."))
            elif line := self.desk.overrule(keys[0]):
                self.tell(Notice(Tone.GOOD, f"√ GOOD  {words.these([line])}", "It will be counted with the rest."))
            self._draw(select=next(iter(self.desk.stack.suspects), None))

        lines = self.desk.stack.lines
        # One at a time, since each needs a look of its own.
        if keys := self._selected_suspects()[:1]:
            self._ask(HoleQuestion(words.which_copy([lines[keys[0]]])), settle)
        elif keys := self._selected():
            what = words.which_copy([lines[key] for key in keys])
            detail = words.flag_question([lines[key] for key in keys])
            self._ask(_question(f"Flag {what} as used?", detail, "Flag as used"), settle)

    def action_back(self) -> None:
        def cancel(_: bool) -> None:
            lines = list(self.desk.stack.lines.values())
            self.desk.cancel()
            self.tell(words.cancelled(lines))
            self._draw()

        if self.desk.stack.countable:
            detail = words.cancel_question(self.desk.stack)
            self._ask(_question("Cancel this visit?", detail, "Cancel the visit"), cancel)
        else:
            self.desk.cancel()
            self._say_state()
            self._draw()

    def action_turn_map(self) -> None:
        from kiosk.features.desk.ui.map_screen import MapScreen  # off the start-up path

        self.app.push_screen(MapScreen())

    def action_list(self) -> None:
        from kiosk.features.desk.ui.visit_list import VisitList  # off the start-up path

        with self.explaining():
            if visit := last_visit.last_visit(self.booth):
                self.app.push_screen(VisitList(visit, self.desk.last_count))

    def action_undo(self) -> None:
        def undo(_: bool) -> None:
            self.desk.undo(visit, lost)
            self.tell(words.undone(visit))
            self._draw()

        with self.explaining("Not undone"):
            visit = last_visit.changeable(self.booth)
            lost, stack_open = last_visit.lost_by_undo(self.booth, visit), isinstance(self.desk.state, Gathering)
            if lost or stack_open:
                detail = words.undo_question(visit, lost, stack_open=stack_open)
                self._ask(_question(f"Undo {words.visit_name(visit)}?", detail, "Undo it"), undo)
            else:
                self._act(undo, True)

    def action_move(self) -> None:
        def move(_: bool) -> None:
            last_visit.move(self.booth, visit)
            self.tell(words.moved(visit))

        with self.explaining("Not moved"):
            visit = last_visit.changeable(self.booth)
            if isinstance(self.desk.state, Gathering):
                heading = f"Move {words.visit_name(visit)} to {visit.record.team.other.label}?"
                self._ask(_question(heading, words.move_question(visit), "Move it"), move)
            else:
                self._act(move, True)

    def _confirm(self, *, by_card: bool = False) -> None:
        with self.explaining("NOT COUNTED: do not punch"):
            match answer := self.desk.confirm(by_card=by_card):
                case Punching(count=count):
                    self.tell(words.counted(count), aloud=False)
                    self.kiosk.speaker.play(Tone.DONE)
                case AskAgain():
                    self.tell(words.ask_again(answer))
                case NotCounted.DOUBLE_PRESS:
                    return
                case NotCounted.WHOSE_PASS if not by_card:
                    self._ask_whose_pass()
                case NotCounted():
                    self.tell(words.not_counted(answer, self.desk.stack))
        self._draw()
        self.kiosk.follow_log()

    def _ask_whose_pass(self) -> None:
        from kiosk.ui.dialogs import Which  # off the start-up path
        from kiosk.ui.widgets.choices import Choice

        def answered(key: str | None) -> None:
            if key is not None:
                self._answered_at = self.desk.clock()
                self.desk.choose_player(self.desk.stack.passes.by_key.get(key))
                stack = self.desk.stack
                self.tell(words.team_picked(stack) if stack.team else words.not_counted(NotCounted.NO_TEAM, stack))
                self._draw()

        # The first is no pass, so that a double press of F5 credits no stranger.
        choices = [Choice("No pass", "None of these is the player's", "")]
        choices += [Choice(each.name, each.team.label, key) for key, each in self.desk.stack.passes.by_key.items()]
        self.app.push_screen(Which("Whose visit is this? Pick with ↑ ↓", choices), answered)

    def _ask(self, question: Screen[bool], then: Callable[[bool], None]) -> None:
        def answered(answer: bool | None) -> None:
            if answer is not None:
                self._answered_at = self.desk.clock()
                self._act(then, answer)

        self.app.push_screen(question, answered)

    def _act(self, action: Callable[[bool], None], answer: bool) -> None:
        with self.explaining():
            action(answer)
        self.kiosk.follow_log()
        self._draw()

    # Drawing

    @property
    def _panel(self) -> GatheringPanel | PunchingPanel:
        return self.query_one(PunchingPanel) if self._order else self.query_one(GatheringPanel)

    def _selected(self) -> list[str]:
        """The cards, and never a pass."""
        lines = self.desk.stack.lines
        return [key for key in self._panel.query_one(CardList).selected if key in lines]

    def _selected_suspects(self) -> list[str]:
        suspects = self.desk.stack.suspects
        return [key for key in self._selected() if key in suspects]

    def _arrived(self, added: Sequence[Added], source: Source) -> None:
        """A card that is refused comes before a pass, and a pass before a card that is good."""
        player = self.desk.take_pass_news()
        notice = words.arrivals(added, source) if added else None
        if player and (notice is None or notice.tone is Tone.GOOD):
            notice = words.pass_shown(player, self.desk.stack)
        if notice:
            self.tell((self._was_over and self._over()) or notice)
            self._draw(select=codes.key(words.most_urgent(added).verdict.code) if added else None)

    def _say_state(self) -> None:
        notice = words.opening(self.desk.state)
        if notice is words.NEXT_PLAYER and not self.booth.ledger.batches():
            notice = words.NO_CARDS
        notice = self._over() or notice
        self._at_rest = notice if not self.desk.stack.lines and not isinstance(self.desk.state, Punching) else None
        self.tell(notice, aloud=False)

    def _over(self) -> Notice | None:
        try:
            self.booth.require_counting()
        except BoothError as reason:
            return Notice(Tone.WARNING, "Counting is over", str(reason))
        return None

    def _cards_to_count(self) -> frozenset[str]:
        return frozenset(verdict.code for verdict in self.desk.stack.countable)

    def _drop_ended_order(self) -> None:
        """Takes down an order to punch that has run out or that a scan elsewhere has ended, and a pass that lapsed."""
        lapsed = not self.desk.stack.lines and tuple(self.desk.stack.passes.by_key) != self._passes_drawn
        if lapsed or (self._order and not isinstance(self.desk.state, Punching)):
            self._say_state()
            self._draw()

    def _draw(self, select: str | None = None) -> None:
        state, was = self.desk.state, self._panel
        self._passes_drawn, self._cards_drawn = tuple(self.desk.stack.passes.by_key), self._cards_to_count()
        self._hidden_drawn = self.desk.hidden
        self._order = state.count if isinstance(state, Punching) else None
        if isinstance(state, Punching):
            first = next(iter(state.count.apart | state.count.scored))
            self.query_one(PunchingPanel).show(state, first if was is not self._panel else select)
            self._panel.query_one(TableMap).pick([select] if select else [])
        else:
            self.query_one(GatheringPanel).show(self.desk.stack, self._hidden_drawn, select)
        table = self._panel.query_one(TableMap)
        if self._look and was.query_one(TableMap).display:
            table.show(self._look, self.mark)
        if was is not self._panel:
            if isinstance(was, PunchingPanel):
                was.withdraw()
                self.call_after_refresh(self._swap_panels)  # that repaints the whole screen, so the verdict goes first
            else:
                self._swap_panels()
        self.kiosk.set_status("Stack", DeviceState(Health.TROUBLE, "not saved") if self.desk.unsaved else None)

    def _swap_panels(self) -> None:
        for panel in self.query("GatheringPanel, PunchingPanel"):
            panel.display = panel is self._panel

    def _draw_last_visit(self) -> None:
        visit = last_visit.last_visit(self.booth)
        said = Content("No last visit")
        if visit:
            team = visit.record.team
            amount = f"Last, {when(visit.record.wall)[-5:]}: {plural(len(visit.codes), 'card')}, {visit.points:,} for "
            said = Content.assemble(amount, (team.label, TEAM_TEXT[team]))
        self.query_one("#latest-words", Static).update(said, layout=False)
        move = self.query_one("#move", KeyButton)
        move.relabel(f"To {visit.record.team.other.label}" if visit else "Move")
        for key in ON_THE_LAST_VISIT:
            self.query_one(f"#{key.id}").disabled = visit is None
