"""Where the event is backed up, and which laptops share it."""

import time
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.words import clean_line
from kiosk.core.notices import Notice, Tone
from kiosk.features.backup import messages as words
from kiosk.features.backup import syncing
from kiosk.features.backup.auto_backup import BackupState, Trouble
from kiosk.features.backup.choice import forget_backup
from kiosk.features.backup.service import BackupService, backup_status
from kiosk.features.backup.ui.pairing import PairingScreen, peer_line
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED, TONE
from kiosk.ui.path_dialog import PathDialog
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.bars import HEALTH

STICK_TROUBLES = (Trouble.MISSING, Trouble.FULL, Trouble.FAILING, Trouble.SLOW)
NOT_THE_STICK = "The stick is not at fault. The backup tries again every few seconds."


class BackupScreen(BoothScreen):
    """Chooses the backup, syncs with a stick once, and shows how both the stick and the other laptops stand."""

    HEADING = "Backup"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    KEYS = [
        BACK,
        Key("F2", "Sync once", "sync_once"),
        Key("F3", "Laptops", "laptops"),
        Key("F4", "Stop backup", "forget", id="forget"),
        Key("F5", "Choose backup", "choose", primary=True),
    ]
    DEFAULT_CSS = """
    BackupScreen #panels { height: 1fr; }
    BackupScreen #panels Static { height: 1fr; padding: 0 1; border: round $panel; border-title-color: $foreground; }
    BackupScreen.-tall #panels Static { padding: 1 2; }
    """

    def body(self) -> ComposeResult:
        with Vertical(id="panels"):
            for name, title in (("stick", "USB stick or folder"), ("laptops", "Other laptops")):
                panel = Static(id=name)
                panel.border_title = title
                yield panel

    def on_mount(self) -> None:
        if self.kiosk.practising:
            self.tell(Notice(Tone.NEUTRAL, "Practice is never backed up", "Leave practice to choose a stick."))
            self.query("#body KeyButton").exclude(".buttons > :first-child").set(disabled=True)
        else:
            self.tell(Notice(Tone.NEUTRAL, "Keep the event in two places", "Give each laptop a stick of its own."))
        self._show()
        self.set_interval(0.5, self._show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.kiosk.practising and action in ("sync_once", "laptops", "forget", "choose"))

    def action_choose(self) -> None:
        self.ask(PathDialog("Back up to", "Back up here"), partial(self._sync, choose=True))

    def action_sync_once(self) -> None:
        self.ask(PathDialog("Sync once with", "Sync"), partial(self._sync, choose=False))

    def action_laptops(self) -> None:
        self.app.push_screen(PairingScreen())

    def action_forget(self) -> None:
        detail = "What is on the stick stays. New visits will be on this laptop alone."
        self.ask(Question("Stop backing up?", detail, "Stop", "Keep the backup"), lambda _: forget_backup(self.booth))

    def _sync(self, folder: Path, *, choose: bool) -> None:
        self._show_progress(0, 0)
        progress = partial(self.call_later, self._show_progress)
        work = partial(syncing.sync, self.booth.folder, self.booth.laptop, folder, choose=choose, progress=progress)
        self.start_job(work, self._synced, partial(self.refuse, headline="Not synced"))

    def _show_progress(self, done: int, total: int) -> None:
        headline = f"Syncing… {done:,} of {total:,}" if done else "Syncing…"
        self.tell(Notice(Tone.NEUTRAL, headline, "Leave the stick in. The desk can go on counting."), aloud=False)

    def _synced(self, synced: syncing.Synced) -> None:
        warnings = words.warnings(synced, short=True) + words.cautions(synced)
        next_step = "Leave the stick in: every visit goes to it." if synced.chosen else "You can eject the stick."
        tone = Tone.WARNING if warnings else Tone.DONE
        self.tell(Notice(tone, f"√ {words.headline(synced)}", " ".join(warnings) or next_step))

    def _show(self) -> None:
        service = None if self.kiosk.practising else self.kiosk.session.service(BackupService)
        state = service.state if service else None
        self.query_one("#stick", Static).update(_stick_words(state), layout=False)
        self.query_one("#forget").disabled = not (state and state.choice.folder)
        lines = [Content.styled("None is paired. F3 shares this event live over a cable or hotspot.", MUTED)]
        if service and (peers := service.peers) and (paired := peers.listed(time.time())):
            lines = [Content.styled(trouble, TONE[Tone.WARNING])] if (trouble := peers.trouble) else []
            lines += [peer_line(peer, peers.event_id) for peer in paired]
        self.query_one("#laptops", Static).update(Content("\n").join(lines), layout=False)


def _stick_words(state: BackupState | None) -> Content:
    if not (state and state.choice.folder):
        return Content.assemble(("▲ No backup", f"bold {TONE[Tone.WARNING]}"), "\nPlug in a USB stick, and press F5.")
    status = backup_status(state, time.time())
    symbol, style = HEALTH[status.health]
    notes = []
    if state.trouble:
        notes.append(state.reason if state.trouble in STICK_TROUBLES else f"{state.reason} {NOT_THE_STICK}")
    elif state.own_disk:
        notes.append(words.OWN_DISK)
    notes += [words.bad_file(bad, short=True) for bad in state.bad[:3]]
    return Content.assemble(
        (f"{symbol} Backup: {status.words}\n", style),
        f"{clean_line(str(state.found_in or state.choice.folder))}\n",
        ("\n".join(notes), MUTED),
    )
