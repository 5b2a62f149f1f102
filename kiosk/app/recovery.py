"""What the kiosk does about an error that nobody expected: it logs it, says so, and stays up."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from textual import events
from textual.message import Message
from textual.worker import WorkerFailed

from engine.errors import BoothError
from kiosk.app.host import Host
from kiosk.app.messages import Failed, Looked, StatusChanged
from kiosk.core.logs import ERRORS, Repeats, log_error, start_logging, trace
from kiosk.core.notices import Notice, Tone
from kiosk.ui.screen import BoothScreen
from scanner.scans import DeviceState, Health

MOST_TRIES = 3  # fresh home screens that may fail in a row, with nobody's key or scan between them
TRIES_WITHIN = 30.0  # seconds
HINT_SHOWN = 20.0  # seconds
HEADLINE = "× Something went wrong in Cardbooth"


class Recovery:
    """Recovery logs an unexpected error, tells staff, and gets back to a working screen."""

    def __init__(self, app: Host, home: Path) -> None:
        self._app = app
        self._log = home / ERRORS
        self._repeats = Repeats()
        start_logging(home)
        self._tries: deque[float] = deque(maxlen=MOST_TRIES)
        self._restarting = False

    @contextmanager
    def watching_threads(self) -> Iterator[None]:
        def died(thread: threading.ExceptHookArgs) -> None:
            if isinstance(error := thread.exc_value, Exception) and not self._app.post_message(Failed(error)):
                log_error(error)

        usual, threading.excepthook = threading.excepthook, died
        try:
            yield
        finally:
            threading.excepthook = usual

    @contextmanager
    def contained(self) -> Iterator[None]:
        """Goes on after an error in work behind the screens, so that it stops no other work."""
        try:
            yield
        except (BoothError, OSError) as error:  # the next action that needs the disk will say what is wrong
            trace(error)
        except Exception as error:
            if not self._app.launch.recover:
                raise
            self.behind_the_screen(error)

    def in_a_task(self, _: object, context: dict[str, Any]) -> None:
        """asyncio's handler for errors that nothing awaited."""
        if isinstance(error := context.get("exception"), Exception):
            self._app.post_message(Failed(error))

    def in_handling(self, message: Message, error: Exception) -> None:
        if isinstance(message, events.Load | events.Compose | events.Mount):  # the kiosk never started
            self.give_up(error)
        elif isinstance(message, Looked | StatusChanged | Failed | events.Unmount):
            self.behind_the_screen(error)
        else:
            self.on_screen(error)

    def behind_the_screen(self, error: Exception) -> None:
        """A device, a service or a frame. It may recur many times a second, and must not bury the verdicts."""
        if self._note(error):
            # The banner is left alone: it may hold an order to punch.
            self._app.hint("Something went wrong in Cardbooth, and was logged. Carry on; tell the lead.", HINT_SHOWN)
            self._mark()

    def on_screen(self, error: Exception) -> None:
        """The screen may be half drawn or deaf, so a new one takes its place. The stack and games outlive screens."""
        self._note(error)
        if self._restarting:
            return
        now = time.monotonic()
        if len(self._tries) == MOST_TRIES and now - self._tries[0] < TRIES_WITHIN:
            self.give_up(error)
        else:
            self._tries.append(now)
            self._restarting = True
            self._app.call_later(self._start_over)

    def note_activity(self) -> None:
        """Errors that somebody sets off one by one are no loop."""
        self._tries.clear()

    def panic(self, renderables: Iterable[object]) -> None:
        """The error itself is gone, and only a drawing of its traceback is left."""
        from rich.traceback import Traceback

        lines = ["The terminal's input failed"]
        for stack in (stack for each in renderables if isinstance(each, Traceback) for stack in each.trace.stacks):
            lines += [f"  {frame.filename}:{frame.lineno} in {frame.name}" for frame in stack.frames]
            lines.append(f"{stack.exc_type}: {stack.exc_value}")
        self.give_up(RuntimeError("\n".join(lines)))

    def give_up(self, error: Exception) -> None:
        self._note(error)
        self._app.exit(return_code=1)

    def _note(self, error: Exception) -> bool:
        """Whether it is news."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        log_error(cause)
        return self._repeats.is_news(cause)

    async def _start_over(self) -> None:
        self._restarting = False
        await self._app.start_over()
        if self._app.players_only:
            self._say("Please tell the staff. A game in play is kept.")
        else:
            self._say("The stack is kept. Check the last visit below before you punch, and tell the lead.")

    def _mark(self) -> None:
        self._app.set_status("Error", DeviceState(Health.TROUBLE, "see Devices"))

    def _say(self, next_step: str) -> None:
        self._mark()
        screen = self._app.screen
        if isinstance(screen, BoothScreen) and screen.query("Banner"):
            screen.tell(Notice(Tone.REFUSED, HEADLINE, f"{next_step} Details: {self._log}"))
