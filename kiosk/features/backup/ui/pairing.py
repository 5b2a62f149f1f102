"""Pairing laptops: both show this screen, and each picks the code that the other shows."""

import time
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from kiosk.core.notices import Notice, Tone
from kiosk.features.backup.live import pairing
from kiosk.features.backup.live.identity import code_of, parse_address
from kiosk.features.backup.live.link import LiveLink
from kiosk.features.backup.live.peers import Peer, Peers
from kiosk.features.backup.live.syncthing import program
from kiosk.features.backup.messages import ago
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.bars import HEALTH
from kiosk.ui.widgets.choices import Choice, Choices
from scanner.scans import Health

LOOK_EVERY = 0.5  # seconds
OPENING = Notice(Tone.NEUTRAL, "Open this screen on both laptops", "On each, pick the other's code.")


def peer_words(peer: Peer, event_id: str) -> str:
    if peer.on_other_event(event_id):
        return "has a different event: unpair it"
    return "has not answered yet" if peer.silence is None else f"heard {ago(peer.silence)}"


def peer_line(peer: Peer, event_id: str) -> Content:
    symbol, style = HEALTH[Health.GOOD if peer.heard and not peer.on_other_event(event_id) else Health.TROUBLE]
    return Content.assemble(
        (f"{symbol} {peer.name}", style), f"  {peer_words(peer, event_id)}", (f"  {peer.code}", MUTED)
    )


@dataclass(frozen=True)
class PeerRow:
    """One laptop on the pairing screen."""

    device: str
    address: str = ""
    paired: bool = False


class PairingScreen(BoothScreen):
    """Pairs and unpairs laptops for live sharing."""

    HEADING = "Laptops"
    KEYS = [
        BACK,
        Key("F2", "Look at that address", "find"),
        Key("F4", "Unpair", "unpair", id="unpair"),
        Key("F5", "Pair", "pair", id="pair"),
    ]
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)")]
    DEFAULT_CSS = """
    PairingScreen #own { height: 3; content-align: center middle; }
    PairingScreen #list { height: 1fr; border: round $panel; border-title-color: $foreground; }
    PairingScreen Choices { background: transparent; }
    PairingScreen #nobody { padding: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._peers: Peers | None = None
        self._link: LiveLink | None = None
        self._address = self._trouble = ""
        self._rows: list[Choice[PeerRow]] = []
        self._awaited: str | None = None

    def body(self) -> ComposeResult:
        yield Static(id="own")
        with Vertical(id="list") as panel:
            panel.border_title = "Other laptops"
            yield Static("Looking for laptops on this cable or hotspot…", id="nobody", classes="muted")
            rows: Choices[PeerRow] = Choices()
            rows.can_focus = False
            yield rows
        yield Input(placeholder="Not listed after a minute? Type its IP address, and press F2")

    def on_mount(self) -> None:
        self._show_buttons()
        with self.explaining("Cannot pair"):
            program()
            self._peers = pairing.peers_of(self.kiosk.launch.event, self.kiosk.launch.laptop)
            self._link = LiveLink(self._peers, inviting=True)
            self.tell(OPENING)
            self._look(self._peers)

    def on_unmount(self) -> None:
        if self._link:
            self._link.stop()

    def action_step(self, by: int) -> None:
        rows = self.query_one(Choices)
        (rows.action_cursor_down if by > 0 else rows.action_cursor_up)()

    def on_option_list_option_highlighted(self) -> None:
        self._show_buttons()

    def action_find(self) -> None:
        with self.explaining():
            self._address = parse_address(self.query_one(Input).value)
            self.tell(Notice(Tone.NEUTRAL, f"Looking at {self._address}", "That laptop must show this screen too."))

    def action_pair(self) -> None:
        if (row := self.query_one(Choices).value) and not row.paired:
            question = f"Does the other laptop show {code_of(row.device)}?"
            detail = "Compare every letter. A paired laptop gets every card's code, and can change the score."
            self.ask(Question(question, detail, "Yes, pair"), partial(self._rule, row))

    def action_unpair(self) -> None:
        if (row := self.query_one(Choices).value) and row.paired:
            detail = "Every paired laptop will shut it out. What it counted stays."
            self.ask(Question(f"Unpair {code_of(row.device)}?", detail, "Unpair"), partial(self._rule, row))

    def _rule(self, row: PeerRow, _: bool) -> None:
        if self._peers:
            self._peers.rule(row.device, paired=not row.paired, address=row.address)
            self._awaited, self._address = None if row.paired else row.device, ""
            waiting = Notice(Tone.NEUTRAL, "Waiting for the other laptop", "Pick this laptop's code there too.")
            self.tell(Notice(Tone.DONE, f"√ Unpaired {code_of(row.device)}") if row.paired else waiting)

    def _look(self, peers: Peers) -> None:
        def survey() -> dict[str, str]:
            pairing.join_when_whole(peers)
            return pairing.strangers(peers, self._address)

        self.start_job(survey, partial(self._show, peers), lambda error: self._show(peers, {}, str(error)))

    def _show(self, peers: Peers, strangers: dict[str, str], trouble: str = "") -> None:
        if peers.event_id and not self.kiosk.has_booth:
            self.app.call_later(self.kiosk.open_event)
            return
        self.set_timer(LOOK_EVERY, partial(self._look, peers))
        code = code_of(device) if (device := peers.device) else "starting…"
        self.query_one("#own", Static).update(
            Content.assemble(("This laptop's code  ", MUTED), (f" {code} ", "bold reverse"))
        )
        paired = peers.listed(time.time())
        self._show_trouble(trouble or peers.trouble)
        self._follow(peers, paired)
        rows = [Choice(code_of(d), "in reach, not paired", PeerRow(d, address)) for d, address in strangers.items()]
        for peer in paired:
            said = f"{peer.name if peer.heartbeat else 'paired,'} {peer_words(peer, peers.event_id)}"
            rows.append(Choice(peer.code, said, PeerRow(peer.device, paired=True)))
        if rows != self._rows:
            self._offer(rows)

    def _show_trouble(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self.tell(Notice(Tone.REFUSED, "× Not sharing", trouble) if trouble else OPENING)

    def _follow(self, peers: Peers, paired: list[Peer]) -> None:
        for peer in paired:
            if peer.device == self._awaited and peer.heard:
                self._awaited = None
                with self.explaining("Not paired"):
                    pairing.refuse_other_event(peers, peer)
                    next_step = "Pair another, or go back." if peers.event_id else "Waiting for its event to arrive…"
                    self.tell(Notice(Tone.DONE, f"√ Paired with {peer.name}", next_step))

    def _offer(self, rows: list[Choice[PeerRow]]) -> None:
        choices = self.query_one(Choices)
        picked, self._rows = choices.value, rows
        choices.offer(rows)
        if rows and picked:
            choices.highlighted = next((n for n, row in enumerate(rows) if row.value.device == picked.device), 0)
        self.query_one("#nobody").display = not rows
        self._show_buttons()

    def _show_buttons(self) -> None:
        row = self.query_one(Choices).value
        pair = self.query_one("#pair")
        pair.disabled = not row or row.paired
        pair.set_class(not pair.disabled, "primary")
        self.query_one("#unpair").disabled = not row or not row.paired
