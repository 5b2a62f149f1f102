"""The lead's screen for the TV, the closing and the export."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.store.queries.laptops import LaptopRecord
from engine.tally.entries import LONGEST_REASON
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.cards.styling import direct
from kiosk.features.cards.ui.look import directions_form
from kiosk.features.closing import closing
from kiosk.features.closing.exporting import export, suggested_name
from kiosk.features.closing.ui import words
from kiosk.features.closing.ui.words import MODES
from kiosk.features.desk.service import DeskService
from kiosk.features.tv import tv_score
from kiosk.features.tv.service import TvService
from kiosk.features.tv.tv_score import TvMode
from kiosk.printing.directions import directions_of
from kiosk.ui.dialogs import Question, Which
from kiosk.ui.form import Form, Line
from kiosk.ui.jobs import with_own_booth
from kiosk.ui.keys import BACK, GO_BACK, Key, KeyButton
from kiosk.ui.path_dialog import PathDialog
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field

LATE_SHOWN = 50
HOLDER = Key("F6", "Take seal", "move_seal", id="holder", in_row=False)
UNTIL = Key("F8", "Until…", "direct", in_row=False)


@dataclass(frozen=True)
class _Asked:
    """What the lead agrees to. Entries may arrive while the question is open, so it is compared afterwards."""

    step: words.ClosingStep
    anyway: bool
    question: tuple[str, str, str]


class _ReopenForm(Form[None]):
    def keys(self) -> list[Key]:
        return [GO_BACK, Key("F5", "Stay closed", "close", primary=True), Key("F6", "Reopen", "submit")]


class ClosingScreen(BoothScreen):
    """Works the TV, closes, seals and reveals the result, and exports it."""

    HEADING = "TV and closing"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    KEYS = [
        Key("F2", "TV on", "switch", id="switch"),
        Key("F3", "TV mode", "mode"),
        Key("F4", "Export", "export"),
        HOLDER,
        Key("F7", "Reopen", "reopen", id="reopen"),
        UNTIL,
        BACK,
        Key("F5", "Close", "next", id="next", primary=True),
    ]
    DEFAULT_CSS = """
    ClosingScreen .panel { border: round $panel-lighten-2; border-title-color: $foreground; padding: 0 1; }
    ClosingScreen #tv-panel { height: auto; }
    ClosingScreen #tv { width: 1fr; }
    ClosingScreen #tv-panel KeyButton { width: 13; height: 3; margin: 0; }
    ClosingScreen #closing { height: 1fr; }
    ClosingScreen #closing KeyButton { width: 16; height: 3; margin: 0; }
    """

    @property
    def tv(self) -> TvService:
        return self.kiosk.session.service(TvService)

    def body(self) -> ComposeResult:
        yield Horizontal(Static(id="tv"), KeyButton(UNTIL), id="tv-panel", classes="panel")
        yield Horizontal(VerticalScroll(Static(id="stage")), KeyButton(HOLDER), id="closing", classes="panel")

    def on_mount(self) -> None:
        self.query_one("#tv-panel").border_title = "TV"
        self.query_one("#closing").border_title = "Closing"
        self._advice: Notice | None = None
        self._working = False
        self.watch(self.app, "statuses", self._show_tv, init=False)
        with self.explaining():
            self.log_changed()

    def log_changed(self) -> None:
        now = closing.stage(self.booth)
        late = self.booth.closing.late(now.sealed.entry.id, LATE_SHOWN) if now.sealed else []
        self.query_one("#stage", Static).update(words.stage(now, late))
        self.query_one("#reopen").disabled = not now.can_reopen
        self.query_one("#holder", KeyButton).relabel("Give seal" if now.holds_seal else "Take seal")
        self.query_one("#holder").display = not now.sealed and (len(now.laptops) > 1 or not now.holds_seal)
        step = words.next_step(now)
        self.query_one("#next", KeyButton).relabel(step.label if step else "Revealed")
        self.query_one("#next").disabled = step is None
        self.query_one("#next").set_class(step is not None, "primary")
        if not self._working and (advice := words.advice(now)) != self._advice:
            self._advice = advice
            self.tell(advice, aloud=False)
        self._show_tv()

    def _show_tv(self) -> None:
        if not self.kiosk.has_booth:
            return
        url, trouble = self.tv.url, self.tv.trouble
        self.query_one("#switch", KeyButton).relabel("TV off" if url else "TV on")
        with self.explaining():
            mode, sealed = tv_score.showing(self.booth).mode, self.booth.closing.seal() is not None
            until = words.until(directions_of(self.booth.ledger).until)
            lines = [
                words.page(url, trouble),
                words.mode(mode, sealed=sealed, secret=tv_score.awaits_reveal(self.booth)),
                until,
            ]
            self.query_one("#tv", Static).update(Content("\n").join(lines))

    def action_switch(self) -> None:
        with self.explaining():
            self.tv.switch(on=not self.tv.url)

    def action_mode(self) -> None:
        """Ask for the TV's mode. A key that cycled would pass through 'exact', and give the totals away."""

        def show(mode: TvMode) -> None:
            tv_score.show(self.booth, mode)
            self.kiosk.follow_log()

        def chosen(mode: TvMode) -> None:
            if mode is TvMode.EXACT and tv_score.hides_totals(self.booth) and not self.booth.closing.seal():
                question = Question(
                    "Show the exact totals?", "They are hidden now. Every TV will show them.", "Show them"
                )
                self.ask(question, lambda _: show(mode))
            else:
                show(mode)

        with self.explaining():
            now = list(TvMode).index(tv_score.showing(self.booth).mode)
            self.ask(Which("What should every TV show?", [Choice(m.title(), MODES[m], m) for m in TvMode], now), chosen)

    def action_direct(self) -> None:
        def keep(texts: dict[str, str]) -> None:
            direct(self.booth, **texts)
            self.kiosk.follow_log()

        with self.explaining():
            self.ask(directions_form(directions_of(self.booth.ledger)), keep)

    def action_next(self) -> None:
        def do(asked: _Asked) -> None:
            if self._next_question() == asked:
                self._take(asked)
            else:
                self.kiosk.follow_log()
                self.tell(Notice(Tone.WARNING, "Nothing was done: new entries came", "Press F5, and read it again."))

        with self.explaining():
            if not self._working and (asked := self._next_question()):
                self.ask(Question(*asked.question, no="Not now"), lambda _: do(asked))

    def _next_question(self) -> _Asked | None:
        now, waiting = closing.stage(self.booth), closing.not_ready(self.booth)
        if not (step := words.next_step(now)):
            return None
        unconfirmed = len(self.kiosk.session.service(DeskService).desk.stack.countable)
        return _Asked(step, bool(waiting), words.question(step, now, waiting, unconfirmed))

    def _take(self, asked: _Asked) -> None:
        """Take a step as a job, since sealing and revealing first check every entry."""

        def work(booth: Booth) -> None:
            match asked.step:
                case words.ClosingStep.CLOSE:
                    closing.close(booth)
                case words.ClosingStep.SEAL:
                    closing.seal(booth, anyway=asked.anyway)
                case words.ClosingStep.REVEAL:
                    closing.reveal(booth)

        def done(error: Exception | None) -> None:
            self._working, self._advice = False, None
            with self.explaining():
                self.log_changed()
            self.kiosk.follow_log()
            if error:
                self.refuse(error)

        self._working = True
        self.tell(Notice(Tone.NEUTRAL, "Checking the entries…", "A large event takes a little while."), aloud=False)
        self.start_job(with_own_booth(self.booth, work), done, done)

    def action_move_seal(self) -> None:
        def take(_: bool) -> None:
            closing.take_seal(self.booth)
            self.kiosk.follow_log()

        with self.explaining():
            if not self.booth.laptops.own_grants():
                closing.require_open_to_take_seal(self.booth)
                detail = (
                    "This laptop will take points and corrections once closed, and seal the result. "
                    f"Afterwards sync with {self.booth.seal_holders()} and back, so that it gives the seal up."
                )
                self.ask(Question("Take the seal?", detail, "Take it"), take)
            elif others := closing.other_laptops(self.booth):
                choices = [Choice(each.station, closing.laptop_state(each), each) for each in others]
                self.ask(Which("Which laptop will seal?", choices), self._give_seal)

    def _give_seal(self, to: LaptopRecord) -> None:
        def give(_: bool) -> None:
            closing.give_seal(self.booth, to)
            self.kiosk.follow_log()

        detail = "It gets the seal with its next sync. Once closed, this laptop will take no points or corrections."
        self.ask(Question(f"Give the seal to {to.station}?", detail, "Give it"), give)

    def action_reopen(self) -> None:
        with self.explaining():
            now = closing.stage(self.booth)
            if now.can_reopen and now.holds_seal:
                self._ask_to_reopen(now)
            elif now.can_reopen:
                detail = f"{closing.reopen_elsewhere(self.booth)}\n\nReopen here only if that laptop is lost."
                question = Question("Is the laptop with the seal lost?", detail, "It is lost")
                self.ask(question, lambda _: self._ask_to_reopen(now))

    def _ask_to_reopen(self, now: closing.ClosingState) -> None:
        def reopen(reason: str, all_laptops: bool = False) -> None:
            closing.reopen(self.booth, reason, all_laptops=all_laptops, taking_seal=not now.holds_seal)
            self.kiosk.follow_log()

        lines: list[Line] = [Field("Reason", hint="which is kept in the log", longest=LONGEST_REASON)]
        if now.others_closed:
            only_here = [Choice("This laptop", "", False)] if now.closed or now.sealed else []
            lines.append(Picker("Reopen", [*only_here, Choice("All laptops", "", True)]))
        detail = words.reopening(now, tv_score.showing(self.booth).mode)
        self.app.push_screen(_ReopenForm("Reopen?", lines, "Reopen", reopen, detail))

    def action_export(self) -> None:
        start = self.booth.folder if self.kiosk.practising else None
        dialog = PathDialog(words.EXPORTING, "Export", start=start, save_as=suggested_name(self.booth))
        self.ask(dialog, self._export_chosen)

    def _export_chosen(self, out: Path) -> None:
        if out.exists():
            detail = "There is a file of that name already."
            self.ask(Question(f"Replace {out.name}?", detail, "Replace", "Keep it"), lambda _: self._export(out))
        else:
            self._export(out)

    def _export(self, out: Path) -> None:
        def work(booth: Booth) -> Notice:
            return Notice(Tone.DONE, f"√ Saved {out.name}", f"In {out.parent}. {export(booth, out).summary}")

        self.tell(Notice(Tone.NEUTRAL, "Exporting…", "Keep this screen open until it says that it is done."))
        self.start_job(with_own_booth(self.booth, work), self.tell, partial(self.refuse, headline="Not exported"))
