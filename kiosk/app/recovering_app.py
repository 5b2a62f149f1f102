"""Hands unexpected errors to `Recovery`. Textual has no public hook for them, so its version is pinned."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import RenderableType
from textual._context import active_message_pump
from textual.message import Message

from engine.errors import BoothError
from kiosk.app.messages import Failed
from kiosk.app.recovery import Recovery
from kiosk.app.screen_app import ScreenApp
from kiosk.core.logs import trace
from kiosk.core.session import Launch


class RecoveringApp(ScreenApp):
    """This app stays up after an error that nobody expected."""

    launch: Launch
    recovery: Recovery

    @contextmanager
    def contained(self) -> Iterator[None]:
        """Goes on after an error in work behind the screens, so that it stops no other work."""
        try:
            yield
        except (BoothError, OSError) as error:  # the next action that needs the disk will say what is wrong
            trace(error)
        except Exception as error:
            if not self.launch.recover:
                raise
            self.recovery.behind_the_screen(error)

    async def _dispatch_message(self, message: Message) -> None:
        """An error that got past here would end the app's own loop."""
        try:
            await super()._dispatch_message(message)
        except Exception as error:
            if not self.launch.recover:
                raise
            self.recovery.in_handling(message, error)

    def _handle_exception(self, error: Exception) -> None:
        if not self.launch.recover:
            super()._handle_exception(error)
            return
        self._return_code = 1  # in case Textual cannot go on; quitting sets it to 0
        if active_message_pump.get(self) is self:
            self.recovery.behind_the_screen(error)
        else:
            self.recovery.on_screen(error)

    def panic(self, *renderables: RenderableType) -> None:
        """Textual calls this when its input thread has died, so there is no going on."""
        if self.launch.recover:
            self.recovery.panic(renderables)
        else:
            super().panic(*renderables)

    def on_failed(self, message: Failed) -> None:
        raise message.error
