"""A duel in play."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits, Static

from engine import codes
from engine.cards import Card
from engine.games.duel.rules import RULES, Allowed
from engine.games.game import Seat
from engine.games.match import Match
from kiosk.core.notices import Notice, Tone
from kiosk.core.samples import sample_cards
from kiosk.features.games.duel.duelling import DuelTable, KeptDuel
from kiosk.features.games.duel.on_show import put_on_show, take_off_show
from kiosk.features.games.duel.reasons import reason
from kiosk.features.games.duel.ui import words
from kiosk.features.games.duel.ui.name_row import NameRow
from kiosk.features.games.duel.ui.result import DuelResultPanel
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.ui.card_face import CardFace
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import Key
from kiosk.ui.palette import MUTED, TONE
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Look, Scan, Sighting

REFUSED = "Refused: show another card"


class DuelScreen(BoothScreen):
    """Shows a duel, hand by hand."""

    HEADING = "Duel"
    HELP = Path(__file__).with_name("how_to_play.md").read_text(encoding="utf-8")
    KEYS = [
        Key("Esc", "New terms", "back"),
        Key("F4", "Swap sides", "swap"),
        Key("F7", "Take back", "undo"),
        Key("F6", "It has no hole", "overrule", id="overrule"),
        Key("F5", "Rematch", "rematch", id="rematch", primary=True),
        Key("↑", "", "scroll(-1)", in_row=False),
        Key("↓", "", "scroll(1)", in_row=False),
    ]
    DEFAULT_CSS = """
    DuelScreen {
        #table { height: 1fr; }
        CardFace { width: 1fr; }
        #middle { width: 30; margin: 0 1; align-vertical: middle; }
        #middle > Static, Digits { text-align: center; }
        #steps { margin-bottom: 1; }
        &.-tall #middle { width: 1fr; margin: 0 3; }
        &.-tall Digits { margin: 1 0; }
        &.-tall DuelResultPanel { padding: 1 2; }
    }
    """

    def __init__(self, kept: KeptDuel, overruled: Iterable[str] = ()) -> None:
        super().__init__()
        self._overruled = overruled
        self._kept = kept
        self._drawn: object = None

    @cached_property
    def table(self) -> DuelTable:
        return DuelTable(self._kept, self.kiosk.presence, self._overruled)

    def body(self) -> ComposeResult:
        yield NameRow()
        with Horizontal(id="table"):
            yield CardFace(id=f"card-{Seat.FIRST}")
            with Vertical(id="middle"):
                yield Static(id="hand", classes="muted")
                yield Digits()
                yield Static(id="steps")
                yield TableMap(needs_camera=True, face_down=True)
            yield CardFace(id=f"card-{Seat.SECOND}")
        yield DuelResultPanel()

    def on_mount(self) -> None:
        self.query_one(NameRow).show(self.table.duel.terms)
        self._show()

    def on_unmount(self) -> None:
        if self.kiosk.has_booth and not self.table.duel.over:  # or its rematch may be on show already
            take_off_show(self.booth)

    def scanned(self, scan: Scan) -> None:
        with self.explaining("The duel is over" if self.table.duel.over else REFUSED):
            self.table.scan(scan)
            self._show()
        self._show_overrule()

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        refusals = self.table.see(look, fresh)
        self._show()
        if refusals:
            self.tell(Notice(Tone.REFUSED, f"× {REFUSED}", str(refusals[0])))

    def mark(self, sighting: Sighting) -> Mark:
        if codes.key(sighting.text) in self.table.passes_seen:
            return Mark.PASS
        return Mark.LOOKS_USED if codes.key(sighting.text) in self.table.suspects else super().mark(sighting)

    def sample_cards(self) -> Sequence[Card]:
        duel = self.table.duel
        used, played = duel.terms.cards is Allowed.USED, {play.code for play in duel.plays}
        return sample_cards(self.booth, 2, used=used, but=played if used else played | self.kiosk.session.sample_holes)

    def action_overrule(self) -> None:
        if play := self.table.overrule():
            self._show()
            self.tell(Notice(Tone.NEUTRAL, f"{play.design.name} is taken as unused", "Show it, or leave it in view."))

    def action_undo(self) -> None:
        number = len(self.table.duel.hands)

        def take_back(_: bool) -> None:
            with self.explaining("Not taken back"):
                self.table.take_back_hand()
                put_on_show(self.booth, self.table.duel, interrupt=True)
                self._show()
                self.tell(Notice(Tone.WARNING, f"« Took back hand {number}", "Both of you: show a card again."))

        if play := self.table.withdraw():
            self._show()
            name = self.table.duel.terms.name(play.seat)
            self.tell(Notice(Tone.WARNING, f"« Took back {name}'s scan", "Show a card again."))
        elif number:
            detail = "Both cards were seen, so both players must agree. The result will say that it happened."
            question = Question(f"Take back hand {number}?", detail, "We both agree", "It stands")
            self.ask(question, take_back)

    def action_scroll(self, by: int) -> None:
        self.query_one(DuelResultPanel).scroll_lists(by)

    def action_swap(self) -> None:
        with self.explaining():
            self.table.halves.swap()
        self._show()

    def action_rematch(self) -> None:
        if self.table.duel.over:
            again = KeptMatch(self.booth, Match(RULES, self.table.duel.terms))
            self.app.switch_screen(DuelScreen(again, self.table.overruled))

    def _show_overrule(self) -> None:
        self.query_one("#overrule").display = bool(self.table.suspects)

    def _show(self) -> None:
        self._show_overrule()
        table, duel = self.table, self.table.duel
        drawn = duel, [table.lying(seat) for seat in Seat], table.halves.caption
        if drawn == self._drawn:
            return
        self._drawn = drawn
        # The last hand stays up until a card of the next one shows.
        hand = duel.hands[-1] if duel.hands and not any(map(table.shown, Seat)) else None
        for seat in Seat:
            face, due = self.query_one(f"#card-{seat}", CardFace), not hand and seat is table.next_seat
            if hand:
                face.show(hand.plays[seat - 1].design, won=seat is hand.winner if hand.winner else None)
            elif table.shown(seat):  # or the other player could pick a card to beat it
                face.show_back()
            else:
                face.show_place("Show a card" if due else "", due=due)
        self.query_one("#hand", Static).update(f"Hand {len(duel.hands) + (hand is None)} of {duel.terms.hands}")
        self.query_one(Digits).update(f"{duel.wins(Seat.FIRST)} - {duel.wins(Seat.SECOND)}")
        self.query_one("#steps", Static).update(words.steps(hand))
        self.query_one(TableMap).border_title = table.halves.caption
        for part in self.query("NameRow, #table"):
            part.display = not duel.over
        self.query_one(DuelResultPanel).display = duel.over
        if duel.over:
            self.query_one(DuelResultPanel).show(duel, self._ladder_note())
        self.query_one("#rematch").display = duel.over
        self.tell(self._notice(settled=hand is not None))
        put_on_show(self.booth, duel, [seat for seat in Seat if table.shown(seat)])

    def _ladder_note(self) -> Content:
        if self.table.not_recorded:
            return Content.styled(f"Not on the ladder. {self.table.not_recorded}", TONE[Tone.WARNING])
        if self.table.recorded:
            return Content.styled("√ This duel is on the ladder.", TONE[Tone.GOOD])
        return Content.styled(
            "Only a duel between two passes is on the ladder." if any(self.table.duel.terms.passes) else "", MUTED
        )

    def _notice(self, *, settled: bool) -> Notice:
        table, duel = self.table, self.table.duel
        if duel.over:
            last = f"{reason(duel.hands[-1], duel.terms)}. {words.spoils(duel.hands[-1], duel.terms)}."
            return Notice(Tone.DONE, words.result(duel), f"Last hand: {last}")
        if crowded := next((seat for seat in Seat if len(table.lying(seat)) > 1), None):
            step = "Pick up the new cards that are not for this hand. Played cards can stay."
            return Notice(Tone.WARNING, f"{duel.terms.name(crowded)}: one new card on your side, please", step)
        turn = f"{duel.terms.name(table.next_seat or Seat.FIRST)}: show your card"
        if settled:
            hand = duel.hands[-1]
            return Notice(Tone.GOOD, words.spoils(hand, duel.terms), f"{reason(hand, duel.terms)}. Next, {turn}.")
        how = "Scan your top card without showing it, or lay it on your side of the camera."
        if self.kiosk.practising:
            how = "F12 lays one for each player."
        if not duel.plays and not any(map(table.shown, Seat)):
            turn = f"Both shuffle, face down. {turn}"
        return Notice(Tone.NEUTRAL, turn, how)
