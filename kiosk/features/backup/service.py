"""The background backup and the link to other laptops, with their items in the status bar."""

import time
from typing import TYPE_CHECKING

from engine.words import plural, shorten
from kiosk.core.session import Service, Session
from kiosk.features.backup.auto_backup import AutoBackup, BackupState
from kiosk.features.backup.choice import chosen_backup
from kiosk.features.backup.live.peers import Peer, Peers
from kiosk.features.backup.messages import age, ago
from scanner.scans import DeviceState, Health

if TYPE_CHECKING:
    from kiosk.features.backup.live.link import LiveLink

LAST_SYNC_S = 0.5  # for which quitting waits for the stick
IN_FLIGHT = 5  # entries that another laptop may be ahead by, in the ordinary run of things


class BackupService(Service):
    """Keeps the backup and the other laptops up to date."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._booth = session.booth
        self._backup = AutoBackup(session.booth)
        self.peers: Peers | None = None
        self._link: LiveLink | None = None
        self._shown: dict[str, DeviceState | None] = {}

    @property
    def state(self) -> BackupState:
        return self._backup.state

    def log_changed(self) -> None:
        self._backup.nudge(self._booth.log.length())
        self._show("Backup", backup_status(self.state, time.time()))  # "now" must not stand beside a new PUNCH
        if self._link:
            self._link.nudge()

    def tick(self) -> None:
        """A command beside the kiosk may have chosen a folder or paired a laptop."""
        try:
            if chosen_backup(self._booth) != self.state.choice:
                earlier, self._backup = self._backup, AutoBackup(self._booth)
                earlier.stop()
            self._follow_laptops()
        except Exception:
            if self._link:  # or "now" would stand for as long as the failure lasts
                self._show("Live", DeviceState(Health.TROUBLE, "unknown"))
            raise
        finally:
            self._show("Backup", backup_status(self.state, time.time()))

    def stop(self) -> None:
        if self._link:
            self._link.stop()
        self._backup.stop(LAST_SYNC_S)
        for name in ("Backup", "Live"):
            self._show(name, None)

    def _follow_laptops(self) -> None:
        booth = self._booth
        self.peers = peers = self.peers or Peers(booth.laptop, booth.folder, booth.log.event_id)
        peers.laptop = booth.laptop  # the desk may have been renamed
        paired = peers.listed(time.time())
        if paired and not self._link:
            from kiosk.features.backup.live.link import LiveLink

            self._link = LiveLink(peers)
        heard = (peer for peer in paired if peer.heard and not peer.on_other_event(peers.event_id))
        self.session.stations_in_touch = set() if peers.trouble else {peer.name for peer in heard}
        self._show("Live", live_status(paired, peers.event_id, booth.log.length(), peers.trouble) if paired else None)

    def _show(self, name: str, state: DeviceState | None) -> None:
        if state != self._shown.get(name):
            self._shown[name] = state
            self.session.set_status(name, state)


def backup_status(state: BackupState, now: float) -> DeviceState:
    if not state.choice.folder:
        return DeviceState(Health.TROUBLE, "none")
    since = None if state.at is None else now - state.at
    if state.trouble:
        return DeviceState(Health.TROUBLE, state.trouble.value + (f", {age(since)} old" if since else ""))
    if state.bad:
        return DeviceState(Health.TROUBLE, plural(len(state.bad), "bad file"))
    if state.behind:
        return DeviceState(Health.IDLE, "saving")
    if state.own_disk:
        return DeviceState(Health.IDLE, f"{ago(since)}, own disk")
    return DeviceState(Health.IDLE if since is None else Health.GOOD, ago(since))


def live_status(paired: list[Peer], event_id: str, entries: int, trouble: str) -> DeviceState:
    if trouble:
        return DeviceState(Health.TROUBLE, "see Backup")
    groups: dict[str, list[str]] = {}
    for peer in paired:
        when = "now" if peer.heard else ago(peer.silence)
        if peer.on_other_event(event_id):
            when = "other event"
        elif peer.heard and peer.heartbeat and peer.heartbeat.entries > entries + IN_FLIGHT:
            when = "arriving"
        groups.setdefault(when, []).append(shorten(peer.name, 10))
    words = "; ".join(f"{', '.join(names)} {when}" for when, names in groups.items())
    return DeviceState(Health.GOOD if list(groups) == ["now"] else Health.TROUBLE, words)
