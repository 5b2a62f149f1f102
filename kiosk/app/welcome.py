"""The first start, with no event yet, or with one that is damaged."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.cards import Team
from engine.store.log import holds_event
from engine.tally.entries import short_id
from engine.words import shorten
from kiosk.app.destinations import DESTINATIONS
from kiosk.core.booth import Booth
from kiosk.core.laptop import event_settings
from kiosk.core.notices import Notice, Tone, when
from kiosk.features.backup import messages as words
from kiosk.features.backup import syncing
from kiosk.features.backup.choice import BackupChoice
from kiosk.features.backup.live.peers import shared_folder
from kiosk.ui.dialogs import Which
from kiosk.ui.jobs import in_background
from kiosk.ui.keys import KeyButton
from kiosk.ui.palette import EMBLEM, TEAM_TEXT
from kiosk.ui.path_dialog import PathDialog
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice


def _which_event(offers: list[syncing.Offer]) -> Which[str]:
    def choice(offer: syncing.Offer) -> Choice[str]:
        first = offer.founding
        return Choice(
            shorten(offer.name, 30), f"{short_id(first.id)}, made {when(first.wall)} on {first.station}", first.id
        )

    return Which("Which event?", [*map(choice, offers)])


class WelcomeScreen(BoothScreen):
    HEADING = "Welcome"
    BINDINGS = [("f2", "practise"), ("f3", "join"), ("f4", "pair"), ("f5", "create")]
    DEFAULT_CSS = """
    WelcomeScreen #body { align: center middle; }
    WelcomeScreen #start { width: 56; height: auto; }
    WelcomeScreen #start > Static { text-align: center; }
    WelcomeScreen #start KeyButton { width: 100%; height: 3; margin: 0 0 1 0; }
    WelcomeScreen.-short #start KeyButton.minor { height: 1; }
    WelcomeScreen #logo { margin-bottom: 1; text-style: bold; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._damaged = holds_event(self.kiosk.launch.event)  # or it would be open

    def body(self) -> ComposeResult:
        heroes, villains = ((EMBLEM[team], TEAM_TEXT[team]) for team in Team)
        with Center(), Vertical(id="start"):
            yield Static(Content.assemble(heroes, "  C A R D B O O T H  ", villains), id="logo")
            if self._damaged:
                yield KeyButton("F5", "Rebuild the event from its backup", "join", classes="primary")
                return
            yield KeyButton("F2", "Practise: no cards or devices needed", "practise", classes="primary")
            yield KeyButton("F3", "Join an event from a USB stick or folder", "join", classes="minor")
            yield KeyButton("F4", "Join an event by pairing with a laptop", "pair", classes="minor")
            yield Input(placeholder="The new event's name", max_length=120)
            yield KeyButton("F5", "Create a new event", "create", classes="minor")

    def on_mount(self) -> None:
        if self._damaged:
            next_step = "Plug in its backup stick, and press F5. The damaged file is kept."
            self.tell(Notice(Tone.REFUSED, "✖ This laptop's copy of the event is damaged", next_step))
        else:
            self.tell(Notice(Tone.NEUTRAL, "There is no event on this laptop yet", "New here? Start with practice."))

    def action_practise(self) -> None:
        self.app.call_later(self.kiosk.start_practice)

    def action_create(self) -> None:
        app, launch = self.kiosk, self.kiosk.launch
        if self._damaged:
            self.action_join()
            return

        async def open_cards() -> None:
            await app.open_event()
            if app.has_booth:
                await app.guard.visit(next(place for place in DESTINATIONS if place.title == "Cards"))

        with self.explaining():
            Booth.found(launch.event, launch.laptop, self.query_one(Input).value).close()
            app.call_later(open_cards)

    def action_join(self) -> None:
        if self._damaged:
            self.app.push_screen(PathDialog("Rebuild from", "Rebuild", start=self._own_backup()), self._join)
        else:
            self.app.push_screen(PathDialog("Join the event in", "Join"), self._join)

    def action_pair(self) -> None:
        from kiosk.features.backup.ui.pairing import PairingScreen

        if not self._damaged:
            self.app.push_screen(PairingScreen())

    def action_back(self) -> None:
        """There is nothing behind this screen."""

    def _own_backup(self) -> Path | None:
        laptop, event = self.kiosk.launch.laptop, self.kiosk.launch.event
        shared = shared_folder(laptop, event)
        return event_settings(laptop, event).recall(BackupChoice).folder or (
            shared if any(shared.glob("cardbooth-*")) else None
        )

    def _join(self, folder: Path | None, event_id: str | None = None) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, syncing.SeveralEvents):
                self.tell(Notice(Tone.NEUTRAL, "That folder holds several events"))
                self.app.push_screen(_which_event(error.offers), lambda picked: self._join(picked and folder, picked))
            else:
                with self.explaining():
                    raise error

        if folder:
            launch = self.kiosk.launch
            self.tell(Notice(Tone.NEUTRAL, "Reading the backup…", "Leave the stick in."))
            work = partial(syncing.sync, launch.event, launch.laptop, folder, join=event_id)
            in_background(self, work, self._joined, failed)

    def _joined(self, synced: syncing.Synced) -> None:
        app = self.kiosk
        warnings = [words.after_rebuilding(synced)] if synced.kept_aside else []
        warnings += [words.bad_file(bad, short=True) for bad in synced.bad[:2]]
        next_step = " ".join(warnings) or "Leave the stick in: every visit goes to it."

        async def open_desk() -> None:
            await app.open_event()
            if isinstance(app.screen, BoothScreen):
                app.screen.tell(Notice(Tone.WARNING if warnings else Tone.DONE, words.headline(synced), next_step))

        app.call_later(open_desk)
