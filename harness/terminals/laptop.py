"""A Linux laptop with one terminal program, an installed launcher and an event."""

import site
import subprocess
import sysconfig
import venv
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from deploy.launchers import write_launchers
from deploy.terminals import TERMINALS
from engine.card_sets import card_set
from engine.catalog.card_list import starter_list
from engine.teams import STANDARD_TEAMS
from harness.x11 import Desktop, desktop, expect, running, wait_for
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.cards.importing import import_cards
from kiosk.features.desk.saved_stack import DRAFT

ROOT = Path(__file__).parents[2]
OPTIONS = ["--camera", "off", "--serial", "off"]
KEY_TIMEOUT_S = 15


class TerminalLaptop:
    def __init__(self, folder: Path, screen: Desktop, booth: Booth, environment: dict[str, str]) -> None:
        self.folder, self.screen, self.booth, self.environment = folder, screen, booth, environment
        self.unused = (card for card, _ in list(booth.ledger.cards()))

    @contextmanager
    def launch(self, *options: str) -> Iterator["subprocess.Popen[str]"]:
        launcher = str(self.folder / "program" / "Start Cardbooth")
        with (
            (self.folder / "launcher.log").open("a") as log,
            running([launcher, *OPTIONS, *options], env=self.environment, stderr=log) as process,
        ):
            yield process

    @contextmanager
    def kiosk(self) -> Iterator["subprocess.Popen[str]"]:
        with self.launch() as launcher:
            try:
                wait_for(lambda: launcher.poll() is not None or self.shows_desk(), "no desk in the teams' colours")
                expect(launcher.poll() is None, "the launcher ended: see launcher.log")
                yield launcher
            finally:
                self.keep_screenshot("last")

    def shows_desk(self) -> bool:
        """Whether the teams' totals are at their full colour, as they are not behind a dialog."""
        return all(
            self.screen.share_of(colour) > 0.0005
            for colour in (STANDARD_TEAMS.heroes.fill, STANDARD_TEAMS.villains.fill)
        )

    def scan_into_stack(self, otherwise: str) -> None:
        """Scan a new card, and see that the desk took it."""
        card = next(self.unused)
        self.screen.scan(card.code)
        self.await_in_stack(card.code, otherwise)

    def await_in_stack(self, code: str, otherwise: str) -> None:
        wait_for(lambda: code in (self.booth.drafts.get(DRAFT) or ""), otherwise, KEY_TIMEOUT_S)

    def keep_screenshot(self, name: str) -> None:
        self.screen.screenshot().save(self.folder / f"{name}.png")


def _install(folder: Path, terminal: str) -> None:
    """The launchers are the stick's, and its Python is this one, with the checkout."""
    write_launchers(folder / "program", "linux")
    venv.create(python := folder / "program" / "python", symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": str(python)}))
    (libraries / "checkout.pth").write_text("\n".join([str(ROOT), *site.getsitepackages()]))
    (folder / "bin").mkdir()
    for program in Path("/usr/bin").iterdir():
        # Ptyxis would use systemd-run, and there is no systemd.
        if program.name == terminal or program.name not in (*TERMINALS, "systemd-run"):
            (folder / "bin" / program.name).symlink_to(program)


@contextmanager
def laptop_with(terminal: str, folder: Path) -> Iterator[TerminalLaptop]:
    _install(folder, terminal)
    (folder / "run").mkdir(mode=0o700)
    with ExitStack() as started:
        booth = started.enter_context(Booth.found(folder / "data/event", Laptop.this(None, folder / "data"), "Trial"))
        import_cards(booth, starter_list(card_set("heroes")))
        screen = started.enter_context(desktop())
        environment = {
            "PATH": str(folder / "bin"),
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder / "run"),
            "CARDBOOTH_HOME": str(folder / "data"),
            "DISPLAY": screen.display,
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
        }
        bus_command = ["dbus-daemon", "--session", "--print-address"]
        bus = running(bus_command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        address = started.enter_context(bus).stdout
        assert address
        environment["DBUS_SESSION_BUS_ADDRESS"] = address.readline().strip()
        yield TerminalLaptop(folder, screen, booth, environment)
