"""Asking for the PIN, and choosing one."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from engine.errors import BoothError
from engine.words import plural
from kiosk.features.access.pin import LONGEST, SHORTEST, PinLock, hash_pin
from kiosk.features.access.ui.pin_field import PinField
from kiosk.ui.dialog import Dialog
from kiosk.ui.jobs import run_job
from kiosk.ui.keys import GO_BACK, Key
from scanner.scans import Scan


class PinDialog(Dialog[bool]):
    """A dialog with hidden fields, which answers True once `accept` has taken what was typed."""

    WIDE = False
    BINDINGS = [("up", "app.focus_previous"), ("down", "app.focus_next")]
    DEFAULT_CSS = "PinDialog PinField, PinDialog PinField:focus { margin-top: 1; }"

    def __init__(self, heading: str, detail: str, yes: str, *fields: str) -> None:
        super().__init__(heading)
        self._detail, self._yes = detail, yes
        self._fields = [PinField(placeholder) for placeholder in fields]
        self._busy = False

    def keys(self) -> list[Key]:
        return [GO_BACK, Key("F5", self._yes, "submit", primary=True)]

    def body(self) -> ComposeResult:
        yield Static(Content(self._detail))
        yield from self._fields
        yield Static(classes="trouble")

    def scanned(self, scan: Scan) -> None:
        super().scanned(scan)
        self._wipe()  # an uneven reader leaves its first keys behind

    def action_submit(self) -> None:
        if empty := next((field for field in self._fields if not field.value), None):
            empty.focus()
        elif not self._busy:
            self._busy = True
            self.run_worker(self._submit([field.value for field in self._fields]))

    async def accept(self, typed: list[str]) -> None:
        raise NotImplementedError

    async def _submit(self, typed: list[str]) -> None:
        self._wipe()
        self.complain("")
        try:
            await self.accept(typed)
            self.answer(True)
        except (BoothError, OSError) as error:
            self.complain(str(error))
        self._busy = False

    def _wipe(self) -> None:
        for field in self._fields:
            field.value = ""
        self._fields[0].focus()


class AskPin(PinDialog):
    """Asks for the PIN whose hash `stored` returns."""

    def __init__(self, purpose: str, lock: PinLock, stored: Callable[[], str | None]) -> None:
        self._pin_lock, self._stored = lock, stored
        super().__init__(purpose, "Type the lead's PIN, then press F5.", "Unlock", "PIN")
        self._waiting = False

    def on_mount(self) -> None:
        self.set_interval(0.25, self._count_down)

    async def accept(self, typed: list[str]) -> None:
        await run_job(partial(self._pin_lock.open, typed[0], self._stored() or ""))

    def _count_down(self) -> None:
        if not self._busy and self.is_active:
            seconds = self._pin_lock.wait(self._stored() or "")
            if seconds or self._waiting:
                self.complain(f"Too many wrong tries. Wait {plural(seconds, 'second')}." if seconds else "")
            self._waiting = bool(seconds)


class ChoosePin(PinDialog):
    """Has a new PIN typed twice, and hands its hash to `keep`, which may refuse it."""

    def __init__(self, keep: Callable[[str], object]) -> None:
        detail = f"{SHORTEST} to {LONGEST} digits. It guards the lead's screens and players' mode, on every laptop."
        super().__init__("Choose the lead's PIN", detail, "Set the PIN", "New PIN", "The same again (Tab)")
        self._keep = keep

    async def accept(self, typed: list[str]) -> None:
        if typed[0] != typed[1]:
            raise BoothError("The two differ. Type both again.")
        self._keep(await run_job(partial(hash_pin, typed[0])))
