"""The first start, with no event yet, or with one that would not open."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.cards import Team
from engine.errors import BoothError
from engine.store.log import holds_event
from kiosk.core.booth import checked_event_name
from kiosk.core.laptop import event_settings
from kiosk.core.notices import Notice, Tone
from kiosk.features import cards
from kiosk.features.access.new_event import create_event
from kiosk.features.access.ui.pin_dialogs import ChoosePin
from kiosk.features.backup import messages as words
from kiosk.features.backup import syncing
from kiosk.features.backup.choice import BackupChoice
from kiosk.features.backup.live.peers import shared_folder
from kiosk.features.backup.ui.which_event import which_event
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.path_dialog import PathDialog
from kiosk.ui.screen import BoothScreen


class WelcomeScreen(BoothScreen):
    """Offers to make, join or rebuild an event, and leaves when a command has made one."""

    HEADING = "Welcome"
    KEYS = [
        Key("F2", "Practice: no cards or devices needed", "practice", primary=True, id="practice", in_row=False),
        Key("F3", "Join an event from a USB stick or folder", "join", in_row=False),
        Key("F4", "Join an event by pairing with a laptop", "pair", in_row=False),
        Key("F5", "Create a new event", "create", id="create", in_row=False),
    ]
    DEFAULT_CSS = """
    WelcomeScreen #body { align: center middle; }
    WelcomeScreen #start { width: 56; height: auto; }
    WelcomeScreen #start > Static { text-align: center; }
    WelcomeScreen #start KeyButton { width: 100%; height: 3; margin: 0 0 1 0; }
    WelcomeScreen.-short #start KeyButton { height: 1; }
    WelcomeScreen.-short #start KeyButton:first-of-type { height: 3; }
    WelcomeScreen #logo { margin-bottom: 1; text-style: bold; }
    """

    def __init__(self, practice: Callable[[], Awaitable[None]], refusal: BoothError | None = None) -> None:
        super().__init__()
        self._practice = practice
        self._refusal = refusal
        self._damaged = holds_event(self.kiosk.launch.event)  # or it would be open
        self._joining = False

    def keys(self) -> Sequence[Key]:
        if self._refusal:
            return [Key("F5", "Try again", "try_again", primary=True, in_row=False)]
        rebuild = Key("F5", "Rebuild the event from its backup", "join", primary=True, in_row=False)
        return [rebuild] if self._damaged else self.KEYS

    def body(self) -> ComposeResult:
        heroes, villains = ((self.kiosk.teams[team].emblem.sign, self.kiosk.teams[team].text) for team in Team)
        with Center(), Vertical(id="start"):
            yield Static(Content.assemble(heroes, "  C A R D B O O T H  ", villains), id="logo")
            *others, last = map(KeyButton, self.keys())
            yield from others
            if not self._damaged:
                yield Input(placeholder="The new event's name", max_length=120)
            yield last
            yield Static("If an F key does nothing, hold Fn too. Or click.", classes="muted")

    def on_mount(self) -> None:
        if self._refusal:
            self.tell(Notice(Tone.REFUSED, "× The event did not open", str(self._refusal)))
        elif self._damaged:
            next_step = "Plug in its backup stick, and press F5. The damaged file is kept."
            self.tell(Notice(Tone.REFUSED, "× This laptop's copy of the event is damaged", next_step))
        else:
            self._suggest(naming=False)
            self.set_interval(1, partial(self.app.call_later, self._open_if_made))

    def on_input_changed(self, changed: Input.Changed) -> None:
        self._suggest(naming=bool(changed.value))

    def _suggest(self, *, naming: bool) -> None:
        """Point to practice until a name is typed. Enter's hint names the primary button too."""
        self.query_one("#practice").set_class(not naming, "primary")
        self.query_one("#create").set_class(naming, "primary")
        step = "Press F5 to create it." if naming else "New here? Start with practice. Or type your event's name."
        self.tell(Notice(Tone.NEUTRAL, "There is no event on this laptop yet", step), aloud=False)

    async def _open_if_made(self) -> None:
        """A command may make the event meanwhile, as after a rehearsal's folder was moved away."""
        if self.is_active and not self._joining and holds_event(self.kiosk.launch.event):
            await self.kiosk.open_event()

    def action_practice(self) -> None:
        self.app.call_later(self._practice)

    def action_try_again(self) -> None:
        self.app.call_later(self.kiosk.open_event)

    def action_create(self) -> None:
        app, kiosk, launch = self.app, self.kiosk, self.kiosk.launch

        async def open_cards() -> None:
            await kiosk.open_event()
            if kiosk.has_booth and cards.FEATURE.destination:
                await kiosk.guard.visit(cards.FEATURE.destination, unlocked=True)

        def create(hashed_pin: str) -> None:
            create_event(launch.event, launch.laptop, name, hashed_pin).close()

        with self.explaining():
            name = checked_event_name(self.query_one(Input).value)
            self.ask(ChoosePin(create), lambda _: app.call_later(open_cards))

    def action_join(self) -> None:
        if self._damaged:
            self.ask(PathDialog("Rebuild from", "Rebuild", start=self._own_backup()), self._join)
        else:
            self.ask(PathDialog("Join the event in", "Join"), self._join)

    def action_pair(self) -> None:
        from kiosk.features.backup.ui.pairing import PairingScreen

        self.app.push_screen(PairingScreen())

    def action_back(self) -> None:
        """There is nothing behind this screen."""

    def _own_backup(self) -> Path | None:
        laptop, event = self.kiosk.launch.laptop, self.kiosk.launch.event
        shared = shared_folder(laptop, event)
        return event_settings(laptop, event).recall(BackupChoice).folder or (
            shared if any(shared.glob("cardbooth-*")) else None
        )

    def _join(self, folder: Path, event_id: str | None = None) -> None:
        def failed(error: Exception) -> None:
            self._joining = False
            if isinstance(error, syncing.SeveralEvents):
                self.tell(Notice(Tone.NEUTRAL, "Choose the event"))
                self.ask(which_event(error.offers), partial(self._join, folder))
            else:
                self.refuse(error)

        launch = self.kiosk.launch
        self.tell(Notice(Tone.NEUTRAL, "Reading the backup…", "Leave the stick in."))
        work = partial(syncing.sync, launch.event, launch.laptop, folder, join=event_id)
        self._joining = True
        self.start_job(work, self._joined, failed)

    def _joined(self, synced: syncing.Synced) -> None:
        app, kiosk = self.app, self.kiosk
        warnings = words.warnings(synced, short=True)
        next_step = " ".join(warnings) or "Leave the stick in: every visit goes to it."

        async def open_desk() -> None:
            await kiosk.open_event()
            if isinstance(app.screen, BoothScreen):
                app.screen.tell(Notice(Tone.WARNING if warnings else Tone.DONE, words.headline(synced), next_step))

        app.call_later(open_desk)
