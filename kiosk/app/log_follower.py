"""Keeps the totals, services and screens up to date with the log."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from engine.tally.standing import Score
from engine.teams import STANDARD_TEAMS, Teams
from kiosk.app.guard import Guard
from kiosk.app.host import Host
from kiosk.app.recovery import Recovery
from kiosk.core.session import Service
from kiosk.features.tv.tv_score import hides_totals
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import DeviceState, Health

STALE = DeviceState(Health.TROUBLE, "stale")


class LogFollower:
    """Tells each follower once of each change to the open event's log. One that fails is told again next time."""

    def __init__(
        self, app: Host, guard: Guard, recovery: Recovery, show_score: Callable[[Score | None, Teams], None]
    ) -> None:
        self._app = app
        self._guard = guard
        self._recovery = recovery
        self._show_score = show_score
        self._followed: WeakKeyDictionary[object, object] = WeakKeyDictionary()  # the revision that each last saw

    def follow(self) -> None:
        session, current = self._app.session, False
        with self._recovery.contained():
            revision = session.booth.log.revision()
            screens = self._app.booth_screens
            maps = [table for screen in screens for table in screen.query(TableMap)]
            followers: list[Guard | Service | BoothScreen | TableMap]
            followers = [self._guard, *session.services, *screens, *maps]
            self._tell(self, revision, self._show_totals)
            for follower in followers:
                self._tell(follower, revision, follower.log_changed)
            current = self._followed.get(self) == revision
        self._app.set_status("Totals", None if current else STALE)

    def stop(self) -> None:
        self._show_score(None, STANDARD_TEAMS)
        self._app.set_status("Conflicts", None)
        self._app.set_status("Totals", None)

    def _tell(self, follower: object, revision: object, follow: Callable[[], None]) -> None:
        if self._followed.get(follower) != revision:
            with self._recovery.contained():
                follow()
                self._followed[follower] = revision

    def _show_totals(self) -> None:
        booth = self._app.session.booth
        score = booth.score()
        self._show_score(None if hides_totals(booth) else score, booth.ledger.teams)
        conflicts = DeviceState(Health.TROUBLE, f"{score.conflicts:,} open")
        self._app.set_status("Conflicts", conflicts if score.conflicts else None)
