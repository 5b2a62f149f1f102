"""Keeps Syncthing running, and the log level with the folder that it shares."""

import secrets
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

from pydantic import ValidationError

from engine.errors import BoothError
from engine.store.database import Busy
from engine.store.entry_file import TooLarge
from engine.store.exchange import BadFile, Exchange, Flaw
from engine.store.files import FileInUse, replacing
from engine.store.locks import locked
from engine.store.log import Log
from engine.store.sync_folder import MAX_NOTE_BYTES, SyncFolder, read_limited
from kiosk.core.logs import note_failure, traced
from kiosk.features.backup.live.peers import HEARTBEAT_FORMAT, SILENT_AFTER, Heartbeat, LastSeen, Peers
from kiosk.features.backup.live.syncthing import NotAnswering, Syncthing
from kiosk.features.backup.messages import bad_file

STEP = 0.2  # seconds between looks at the folder
BEAT = 5.0
RETRY = 2.0


class LiveLink:
    """Runs the live link on a thread. Of several for one event folder, one works and the rest wait to take over.

    It rests while no laptop is paired, unless it is `inviting` one. After any error it starts Syncthing afresh.
    """

    def __init__(self, peers: Peers, *, inviting: bool = False) -> None:
        self._peers = peers
        self._inviting = inviting
        self._wake = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def nudge(self) -> None:
        self._wake.set()

    def stop(self, timeout_s: float = 0) -> None:
        self._stopping.set()
        self._wake.set()
        self._thread.join(timeout_s)

    @property
    def _wanted(self) -> bool:
        return not self._stopping.is_set() and (self._inviting or bool(self._peers.paired))

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                if self._wanted:
                    with locked(self._peers.settings.home / "link.lock", 0):
                        self._work()
            except Exception as error:  # another link is at work, or the disk is too full even to note a trouble
                note_failure(error)
            self._stopping.wait(2 * STEP)

    def _work(self) -> None:
        while self._wanted:
            try:
                with ExitStack() as things:
                    session = _Session(self._peers, things)
                    while self._step(session):
                        self._wake.wait(STEP)
                        self._wake.clear()
            except Busy:
                continue
            except Exception as error:
                settings = self._peers.settings
                settings.remember(settings.recall(LastSeen).model_copy(update={"trouble": note_failure(error)}))
                self._stopping.wait(RETRY)

    def _step(self, session: "_Session") -> bool:
        """A file that another program holds is no reason to start Syncthing again. The next step tries once more."""
        with traced(FileInUse):
            return self._wanted and session.step()
        return True


class _Session:
    """One run of Syncthing. Any change of set-up starts another."""

    def __init__(self, peers: Peers, things: ExitStack) -> None:
        self._peers = peers
        self._things = things
        self._syncthing = Syncthing(peers.settings, peers.setup)
        things.callback(self._syncthing.stop)
        self._last_seen = self._saved = peers.settings.recall(LastSeen)
        self._event: tuple[Log, Exchange] | None = None
        self._level_at: object = None
        self._newer = False
        self._bad: list[BadFile] = []  # among the entries
        self._oversized: list[BadFile] = []  # among the heartbeats
        self._heartbeat: Heartbeat | None = None
        self._beat_at = self._flow_at = time.monotonic()
        self._flow: dict[str, tuple[int, float]] = {}
        self._unannounced: set[Path] = set()
        self._first_step = True

    def step(self) -> bool:
        """False when Syncthing must start again."""
        if not self._syncthing.running:
            raise BoothError(f"Syncthing stopped. Its reason is in {self._peers.settings.home / 'syncthing.log'}.")
        beat_due = time.monotonic() - self._beat_at > BEAT
        self._exchange(beat_due)
        self._listen()
        with traced(FileInUse):  # the entries must still be announced
            self._speak(beat_due)
        self._save_last_seen()  # first, as the scan may take long
        with traced(NotAnswering):
            if self._unannounced:
                names = [path.relative_to(self._peers.folder).as_posix() for path in self._unannounced]
                self._syncthing.api.scan(names)
                self._unannounced.clear()
                self._keep(trouble=self._trouble())
        with traced(NotAnswering):  # separate, as a scan waits behind a download from a laptop that has gone
            if self._stalled():
                return False
        return self._peers.setup == self._syncthing.setup

    def _exchange(self, anyway: bool) -> None:
        if not self._event and self._peers.event_id:
            log = self._things.enter_context(closing(Log.open(self._peers.event)))
            self._event = log, Exchange(SyncFolder.of(self._peers.folder, log.event_id))
        if self._event:
            log, exchange = self._event
            exchange.sync_folder.path.mkdir(exist_ok=True)
            now = log.length(), exchange.sync_folder.changed_at()
            if anyway or now != self._level_at:
                reading = exchange.read(log.ids())
                exchange.take(log, reading)
                self._unannounced.update(exchange.give(log, reading))
                self._level_at, self._newer = now, reading.newer is not None
                self._bad = [each for each in reading.bad if each.flaw is Flaw.TOO_LARGE]

    def _listen(self) -> None:
        self._oversized = []
        for device in self._syncthing.setup.peers:
            if heartbeat := self._heartbeat_of(device):
                if heartbeat.format > HEARTBEAT_FORMAT:
                    self._newer = True
                elif heartbeat != self._last_seen.notes.get(device):
                    # One that lay there when Syncthing started may be of any age.
                    at = {} if self._first_step else {device: time.time()}
                    if self._peers.event_id in ("", heartbeat.event_id):  # never another event's laptops
                        self._peers.learn(heartbeat.roster)
                    self._keep(notes=self._last_seen.notes | {device: heartbeat}, at=self._last_seen.at | at)
        self._first_step = False

    def _heartbeat_of(self, device: str) -> Heartbeat | None:
        path = self._heartbeat_path(device)
        try:
            return Heartbeat.model_validate_json(read_limited(path, MAX_NOTE_BYTES))
        except TooLarge:
            self._oversized.append(BadFile(path, "", Flaw.TOO_LARGE))
        except (FileNotFoundError, PermissionError, ValidationError):  # Syncthing may be replacing it
            pass
        return None

    def _trouble(self) -> str:
        if self._newer:
            return "Another laptop has a newer Cardbooth. Update this one."
        return next(map(bad_file, self._oversized + self._bad), "")

    def _speak(self, beat_due: bool) -> None:
        if not (device := self._peers.device):
            return
        heartbeat = Heartbeat(
            beat=secrets.token_hex(8) if beat_due or not self._heartbeat else self._heartbeat.beat,
            station=self._peers.laptop.station,
            event_id=self._event[1].sync_folder.event_id if self._event else "",
            entries=self._event[0].length() if self._event else 0,
            hears=[peer.device for peer in self._peers.listed(time.time()) if peer.heard],
            roster=self._peers.roster,
        )
        if heartbeat != self._heartbeat:
            with replacing(self._heartbeat_path(device)) as draft:
                draft.write_text(heartbeat.model_dump_json(), encoding="utf-8")
            self._heartbeat, self._beat_at = heartbeat, time.monotonic() if beat_due else self._beat_at
            self._unannounced.add(self._heartbeat_path(device))

    def _stalled(self) -> bool:
        """Syncthing takes five minutes to give up on a pulled cable, and does not dial again until then."""
        now = time.monotonic()
        if now - self._flow_at < BEAT:
            return False
        before, self._flow, self._flow_at = self._flow, {}, now
        for device, received in self._syncthing.api.bytes_received().items():
            self._flow[device] = before[device] if before.get(device, (-1,))[0] == received else (received, now)
        return any(now - since > SILENT_AFTER for _, since in self._flow.values())

    def _keep(self, **changes: object) -> None:
        self._last_seen = self._last_seen.model_copy(update=changes)

    def _save_last_seen(self) -> None:
        if self._last_seen != self._saved:
            with traced(FileInUse):
                self._peers.settings.remember(self._last_seen)
                self._saved = self._last_seen

    def _heartbeat_path(self, device: str) -> Path:
        return self._peers.folder / f"laptop-{device}.json"
