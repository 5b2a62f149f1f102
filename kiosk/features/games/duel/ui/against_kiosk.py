"""A duel against the kiosk."""

from collections.abc import Sequence
from functools import cached_property

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Digits, Static

from engine.cards import Card
from engine.games.game import Seat
from kiosk.core.notices import Notice, Tone
from kiosk.core.samples import sample_cards
from kiosk.features.games.duel.against_kiosk import KIOSK, PLAYER, KioskDuel
from kiosk.features.games.duel.on_show import put_on_show, take_off_show
from kiosk.features.games.duel.reasons import reason
from kiosk.features.games.duel.ui import words
from kiosk.features.games.duel.ui.name_row import NameRow
from kiosk.features.games.ui.card_face import CardFace
from kiosk.ui.keys import BACK, Key, KeyButton
from kiosk.ui.screen import BoothScreen
from scanner.scans import Look, Scan, Sighting


class KioskDuelScreen(BoothScreen):
    """A lone player's duel against the kiosk."""

    HEADING = "Duel the kiosk"
    HELP = """### Duel the kiosk
Three hands, for fun: you keep your cards, and the ladder does not change. Show a different card for each hand, used or
not, or press **F5** to borrow one. The kiosk has drawn its own already. Show your pass first to play under your name.

Rock beats scissors, scissors beat paper, and paper beats rock. If the symbols are the same and only one player's card
is from their own team, that player wins. After that, more points win."""
    KEYS = [BACK, Key("F4", "Change team", "team", id="team"), Key("F5", "Borrow a card", "go", id="go", primary=True)]
    DEFAULT_CSS = """
    KioskDuelScreen {
        #table { height: 1fr; }
        CardFace { width: 1fr; }
        #middle { width: 24; margin: 0 1; align-vertical: middle; }
        #middle > Static, Digits { text-align: center; }
        &.-tall #middle { width: 1fr; }
    }
    """

    _has_played = False

    @cached_property
    def table(self) -> KioskDuel:
        return KioskDuel(self.booth)

    def body(self) -> ComposeResult:
        first, second = (CardFace(id=f"card-{seat}") for seat in Seat)
        middle = Vertical(Static(id="hand", classes="muted"), Digits(), Static(id="steps"), id="middle")
        yield NameRow()
        yield Horizontal(first, middle, second, id="table")

    def on_mount(self) -> None:
        self._show()

    def on_unmount(self) -> None:
        if self.kiosk.has_booth:
            take_off_show(self.booth)

    def scanned(self, scan: Scan) -> None:
        with self.explaining("Not played"):
            self.table.show(scan.text)
            self._show()

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        """The codes on the player's badge may be in view beside the card."""
        cards = [each for each in fresh if self.booth.ledger.card(each.text)]
        others = [each for each in fresh if each not in cards]
        for each in others + cards if len(cards) == 1 else others:
            self.kiosk.presence.set_aside([each.text])
            self.scanned(each.scan)
        if len(cards) > 1:
            self.tell(Notice(Tone.WARNING, "One card at a time, please", "Take the others away."), aloud=False)

    def sample_cards(self) -> Sequence[Card]:
        return sample_cards(self.booth, 1)

    def action_team(self) -> None:
        if not self.table.duel.hands:
            self.table.start(self.table.team.other)
            self._show()

    def action_go(self) -> None:
        if self.table.duel.over:
            self.table.start(self.table.team)
        else:
            self.table.borrow()
        self._show()

    def _show(self) -> None:
        duel = self.table.duel
        hand = duel.hands[-1] if duel.hands else None
        self.query_one(NameRow).show(duel.terms)
        for seat in Seat:
            face = self.query_one(f"#card-{seat}", CardFace)
            if hand:
                face.show(hand.plays[seat - 1].design, won=seat is hand.winner if hand.winner else None)
            elif seat is KIOSK:
                face.show_back()
            else:
                face.show_place("Show a card", due=True)
        self.query_one("#hand", Static).update(f"Hand {max(1, len(duel.hands))} of {duel.terms.hands}")
        self.query_one(Digits).update(f"{duel.wins(PLAYER)} - {duel.wins(KIOSK)}")
        self.query_one("#steps", Static).update(words.steps(hand))
        self.query_one("#team").display = hand is None
        self.query_one("#go", KeyButton).relabel("Again" if duel.over else "Borrow a card")
        self.tell(self._notice())
        self._has_played |= hand is not None
        if self._has_played:  # somebody who only looks in does not take the TV
            put_on_show(self.booth, duel, [] if hand else [KIOSK])

    def _notice(self) -> Notice:
        duel = self.table.duel
        if not duel.hands:
            return Notice(Tone.NEUTRAL, "Show any card", "It is for fun: you keep it. With no card, F5 lends you one.")
        hand = duel.hands[-1]
        if duel.over:
            result = {PLAYER: "YOU WIN THE DUEL", KIOSK: "THE KIOSK WINS THE DUEL", None: "A DRAW"}[duel.leader]
            return Notice(Tone.DONE, f"{result}. F5 starts another.", f"Last hand: {reason(hand, duel.terms)}.")
        taker = {PLAYER: "You win", KIOSK: "The kiosk wins", None: "Nobody wins"}[hand.winner]
        tone = Tone.GOOD if hand.winner is PLAYER else Tone.NEUTRAL
        return Notice(tone, f"{taker} the hand. Show your next card.", f"{reason(hand, duel.terms)}.")
