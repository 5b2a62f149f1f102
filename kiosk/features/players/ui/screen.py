"""The start screen of a laptop that is left to players."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Center, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits, Static

from engine import codes
from engine.cards import Design, Team
from engine.games.duel.cards import CARD_SET
from kiosk.core.feature import Destination
from kiosk.core.notices import Notice, Tone
from kiosk.features.games import duel, powerverse, tf2
from kiosk.features.games.ui.card_face import CardFace
from kiosk.features.players.answers import CardAnswer, PassAnswer, answer, public_ladder
from kiosk.features.players.ui import words
from kiosk.features.players.ui.album import AlbumView
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Choices
from scanner.scans import Look, Scan, Sighting, Unclear, distinct

TURN_S = 5  # that the cards at rest stay up
ANSWER_STAYS = 3  # turns
READING_STAYS = 8  # turns, for an album or a card's rules
PLAY_NOW = {"powerverse": powerverse.PLAY_NOW, "tf2": tf2.PLAY_NOW}
PLAY = Key("F5", "Play", "pick", primary=True, in_row=False)
WIDE = 120  # columns, from which there is room for a second card


class PlayersScreen(BoothScreen):
    """Invites passers-by, answers for a card or a pass, and offers the games. It is the players' home."""

    HEADING = "Games"
    KEYS = [PLAY, Key("↑", "", "scroll(-1)", in_row=False), Key("↓", "", "scroll(1)", in_row=False)]
    DEFAULT_CSS = """
    PlayersScreen {
        #logo { height: 1; text-align: center; text-style: bold; }
        #show { height: 1fr; }
        CardFace { width: 1fr; min-width: 24; }
        #panel { width: 48; border: round $panel-lighten-2; padding: 0 1; align: center middle; }
        #said { width: auto; max-width: 100%; }
        #said.cards { text-wrap: nowrap; text-overflow: ellipsis; }
        Digits { width: auto; color: $success; margin-bottom: 1; }
        #panel > Center { height: auto; }
        #games { height: auto; }
        Choices, Choices:focus { width: 1fr; padding: 0 1; }
        #games KeyButton { width: 14; height: 3; margin: 0 0 0 1; }
        AlbumView { display: none; }
        &.-tall #logo { margin: 1 0; }
        &.-tall #panel { width: 56; margin: 0 2; }
        &.-tall #games { margin: 1 0; }
        &.-tall Choices { padding: 1 2; }
    }
    """

    def __init__(self, games: Callable[[], Sequence[Destination]]) -> None:
        super().__init__()
        self._games = games
        self._offered: Sequence[Destination] = ()
        self._designs: list[Design] = []
        self._shown: dict[str, Scan] = {}  # what is being answered for, by key
        self._turns_left = 0

    def body(self) -> ComposeResult:
        heroes, villains = ((self.kiosk.teams[team].emblem.sign, self.kiosk.teams[team].text) for team in Team)
        yield Static(Content.assemble(heroes, f"  {self.booth.ledger.name}  ", villains), id="logo")
        with Horizontal(id="show"):
            yield CardFace(id="first")
            with Vertical(id="panel"):
                yield Center(Digits())
                yield Center(Static(id="said"))
            yield CardFace(id="second")
        with Horizontal(id="games"):
            yield Choices[Destination]()
            yield KeyButton(PLAY)
        yield AlbumView()

    def on_mount(self) -> None:
        self.set_interval(TURN_S, self._take_turn)
        with self.explaining():
            self._offer(None)
            self.booth.passes.albums.prepare()
            self._deal()

    def on_resize(self) -> None:
        with self.explaining():
            self._show()

    def on_screen_resume(self) -> None:
        with self.explaining():
            self._rest()
        self.query_one(Choices).highlighted = 0 if self._offered else None  # the next passer-by starts at Play now

    def log_changed(self) -> None:
        """The lead may change the games on offer, or hide the score, from another laptop."""
        if self.is_current:
            self.booth.passes.albums.prepare()
            self._show()

    def _offer(self, shown_game: str | None) -> None:
        """Play now comes first, and is for the game of the card on show."""
        games = list(self._games())
        quick = [game.game for game in games if game.game and game.game in PLAY_NOW]
        if duel.FEATURE.destination in games:
            games.insert(games.index(duel.FEATURE.destination) + 1, duel.AGAINST_KIOSK)
        if quick:
            games.insert(0, PLAY_NOW[shown_game if shown_game and shown_game in quick else quick[0]])
        if games != self._offered:
            self._offered = games
            self.query_one(Choices).offer([Choice(game.title, game.blurb, game) for game in games])

    def scanned(self, scan: Scan) -> None:
        self._answer([scan])

    def not_read(self, scan: Unclear) -> None:
        """The last answer goes, or it would pass for this card's."""
        with self.explaining():
            self._rest()
        super().not_read(scan)

    def tell(self, notice: Notice, *, aloud: bool = True) -> None:
        """Whatever is said to a player stays long enough to be read."""
        if aloud:
            self._turns_left = ANSWER_STAYS
        super().tell(notice, aloud=aloud)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        """A card is answered for once the camera has looked for a hole, and again if one shows later."""
        ready = [sighting for sighting in fresh if not sighting.examining]
        holed = [each for each in look.sightings if each.punched and self._taken_for_whole(each.text)]
        for sighting in ready:
            self.kiosk.presence.take(sighting.text)
        if ready or holed:
            self._answer([each.scan for each in distinct([*ready, *holed])], beside=look)

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.app.call_later(self.kiosk.guard.visit, chosen.value)

    def action_scroll(self, by: int) -> None:
        self._turns_left = max(self._turns_left, ANSWER_STAYS)
        self.query_one(AlbumView).scroll_rows(by)

    def action_pick(self) -> None:
        """Start a game. From an album, F5 goes back to the games, so that it starts none that cannot be seen."""
        if self.query_one(AlbumView).display:
            self.action_back()
        else:
            super().action_pick()

    def action_back(self) -> None:
        """There is nothing behind this screen."""
        with self.explaining():
            self._rest()

    def _taken_for_whole(self, text: str) -> bool:
        scan = self._shown.get(codes.key(text))
        return scan is not None and not scan.punched

    def _answer(self, scans: Sequence[Scan], beside: Look | None = None) -> None:
        """Earlier cards stay in the answer if they lie `beside` these."""
        in_view = {codes.key(each.text) for each in beside.sightings} if beside else set()
        shown = {key: scan for key, scan in self._shown.items() if key in in_view}
        for scan in scans:
            before = self._shown.get(codes.key(scan.text))
            shown[codes.key(scan.text)] = replace(scan, punched=True) if before and before.punched else scan
        self._shown = shown
        with self.explaining():
            self._show(aloud=True)

    def _take_turn(self) -> None:
        self._turns_left -= 1
        if self._turns_left < 0 and self.is_current:
            with self.explaining():
                self._rest()

    def _rest(self) -> None:
        self._shown.clear()
        self._deal()
        self._show()

    def _deal(self) -> None:
        """Each design comes up once before any comes again."""
        for face in self.query(CardFace):
            if not self._designs:
                self._designs = list(self.booth.ledger.listed_designs(CARD_SET.game))
                random.shuffle(self._designs)
            if self._designs:
                face.show(self._designs.pop())
            else:
                face.show_place("?")

    def _show(self, *, aloud: bool = False) -> None:
        answers = [answer(self.booth, scan) for scan in reversed(self._shown.values())]
        # A badge has a QR code of its own, which the camera may see beside the pass or the card.
        known = [each for each in answers if isinstance(each, PassAnswer) or each.design] or answers[:1]
        cards = [each for each in known if isinstance(each, CardAnswer)]
        record = known[0] if known and not cards and isinstance(known[0], PassAnswer) else None
        self._open_album(record if record and record.album else None)
        self._offer(cards[0].game if cards else None)
        rows = max(5, self.size.height - (19 if self.has_class("-tall") else 9) - len(self._offered))
        to_read = record is not None
        if cards:
            said, notice = words.cards(cards, rows - 4), words.worth(cards)
            self._show_card(cards[0], aloud=aloud)
            if len(cards) == 1 and cards[0].design and cards[0].tone is Tone.NEUTRAL:
                said, to_read = words.rules(cards[0].design), True
        elif record:
            said, notice = words.record(record), words.greeting(record)
        else:
            said, notice = (
                words.ladder(public_ladder(self.booth, min(10, (rows - 3) // 2)), self.kiosk.teams),
                self._invitation(),
            )
        points = sum(each.points for each in cards)
        self.query_one("#second").display = self.size.width >= WIDE and not to_read
        self.query_one("#second").visible = not cards
        self.query_one("#said", Static).set_class(bool(cards) and not to_read, "cards").update(said)
        self.query_one(Digits).update(f"{points:,}")
        self.query_one(Digits).display = points > 0
        self.tell(notice, aloud=aloud)
        if aloud and to_read:
            self._turns_left = READING_STAYS

    def _show_card(self, card: CardAnswer, *, aloud: bool) -> None:
        face = self.query_one("#first", CardFace)
        if card.design:
            face.show(card.design, card.game)
        else:
            face.show_place("?")
        if aloud and card.game in PLAY_NOW and self._offered:
            self.query_one(Choices).highlighted = 0

    def _open_album(self, record: PassAnswer | None) -> None:
        """Show an album on the whole screen. None closes it."""
        album = self.query_one(AlbumView)
        album.show(record)
        if album.display != bool(record):
            album.display = bool(record)
            for part in self.query("#logo, #show, #games"):
                part.display = not record
            self.set_focus(None if record else self.query_one(Choices))

    def _invitation(self) -> Notice:
        games = "Pick a game with the arrow keys and F5." if self._offered else "No game is on offer just now."
        return Notice(
            Tone.NEUTRAL, "Show any card: is it still worth points?", f"Show your pass for your album. {games}"
        )
