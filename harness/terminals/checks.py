"""What must hold in every terminal. Each check has a kiosk of its own, which the launcher opened."""

import string
import time
from functools import partial
from subprocess import DEVNULL, Popen

import psutil

from engine.teams import STANDARD_TEAMS
from harness.terminals.laptop import KEY_TIMEOUT_S, TerminalLaptop
from harness.x11 import SIZE, expect, running, wait_for

LAYOUTS = ("us", "gb", "de", "fr", "es", "it", "cz", "tr", "ru", "gr", "il", "us(dvorak)")
CARDS_A_LAYOUT = 3
SETTLE_S = 1.5  # for a window or a menu that must not open
# Ctrl+Q quits the desk, Ctrl+Shift+U is how GTK types any character, and Ctrl+Shift+V pastes.
LETTERS = [key for key in string.ascii_lowercase if key not in "quv"]
SHORTCUTS = {
    "Ctrl+Shift+T": ["ctrl+shift+t"],
    "Ctrl+Shift and a letter": [f"ctrl+shift+{key}" for key in LETTERS],
    "Ctrl+Alt and a letter": [f"ctrl+alt+{key}" for key in LETTERS],
    "Ctrl+Shift and another key": [
        f"ctrl+shift+{key}" for key in ("Return", "comma", "parenleft", "parenright", "F1", "F2", "F10")
    ],
    "F11 and zooming": ["F11", "ctrl+minus", "ctrl+minus"],
    "Alt+F": ["alt+f"],
    "F10": ["F10"],
    "Shift+F10": ["shift+F10"],
}


def counting(laptop: TerminalLaptop, launcher: "Popen[str]") -> None:
    """Scans count under every layout, and the order to punch is in the team's colour."""

    def counted() -> int:
        return sum(standing.status == "counted" for _, standing in laptop.booth.ledger.cards())

    for layout in LAYOUTS:
        laptop.screen.use_layout(layout)
        time.sleep(0.3)  # the terminal hears of it by itself
        for _ in range(CARDS_A_LAYOUT):
            laptop.scan_into_stack(f"a scan was lost under {layout}")
    laptop.screen.press("F2")
    time.sleep(SETTLE_S)
    laptop.keep_screenshot("stack")
    laptop.screen.press("F5")
    wait_for(lambda: counted() == len(LAYOUTS) * CARDS_A_LAYOUT, "the stack was not counted", KEY_TIMEOUT_S)
    wait_for(
        lambda: laptop.screen.share_of(STANDARD_TEAMS.heroes.fill) > 0.05, "no order to punch in blue", KEY_TIMEOUT_S
    )


def help_key(laptop: TerminalLaptop, _: "Popen[str]") -> None:
    """F1 opens the kiosk's help, and not the terminal's."""
    laptop.screen.press("F1")
    wait_for(lambda: not laptop.shows_desk(), "F1 did not reach the kiosk", KEY_TIMEOUT_S)
    time.sleep(SETTLE_S)
    expect(len(laptop.screen.windows()) == 1, "F1 opened a window")


def clicking(laptop: TerminalLaptop, _: "Popen[str]") -> None:
    """Check that a click still opens the kiosk's menu, with the terminal's own use of the mouse turned off."""
    laptop.screen.click(40, 12, 1)
    wait_for(lambda: not laptop.shows_desk(), "a click did not reach the kiosk", KEY_TIMEOUT_S)


def pasting(laptop: TerminalLaptop, _: "Popen[str]") -> None:
    """Ctrl+Shift+V is the one shortcut that stays, for a file's path."""
    card = next(laptop.unused)
    (copied := laptop.folder / "copied").write_text(card.code)
    with running(["xclip", "-quiet", "-selection", "clipboard", str(copied)], env=laptop.environment, stderr=DEVNULL):
        time.sleep(SETTLE_S)
        laptop.screen.press("ctrl+shift+v")
        laptop.await_in_stack(card.code, "nothing was pasted")


def shortcuts(laptop: TerminalLaptop, launcher: "Popen[str]") -> None:
    """No shortcut opens a shell, a window or a menu, or takes the next scan."""
    badge = laptop.screen.share_of(STANDARD_TEAMS.heroes.fill)
    for name, keys in SHORTCUTS.items():
        laptop.screen.press(*keys)
        _expect_only_the_kiosk(laptop, launcher, name)
        expect(laptop.screen.share_of(STANDARD_TEAMS.heroes.fill) > 0.8 * badge, f"{name} made the kiosk smaller")


def menus(laptop: TerminalLaptop, launcher: "Popen[str]") -> None:
    """A menu that no setting stops is not seen, and a scan into it picks nothing and closes it."""
    screen, middle = laptop.screen, (SIZE[0] // 2, SIZE[1] // 2)
    openers = {
        "the Menu key": partial(screen.press, "Menu"),
        "a right click": partial(screen.click, *middle, 3),
        "Shift and a right click": partial(screen.click, *middle, 3, "shift"),
        "Ctrl and a right click": partial(screen.click, *middle, 3, "ctrl"),
    }
    for name, open_menu in openers.items():
        white = laptop.screen.share_of("white")
        open_menu()
        time.sleep(SETTLE_S)
        laptop.keep_screenshot(name)
        expect(laptop.screen.share_of("white") < white + 0.005, f"{name} showed a menu")
        screen.scan(string.ascii_uppercase)  # with any item's letter
        _expect_only_the_kiosk(laptop, launcher, name)


def _expect_only_the_kiosk(laptop: TerminalLaptop, launcher: "Popen[str]", after: str) -> None:
    time.sleep(SETTLE_S)
    expect(launcher.poll() is None, f"{after} closed the kiosk")
    programs = {each.name() for each in psutil.Process(launcher.pid).children(recursive=True)}
    expect("bash" not in programs, f"{after} opened a shell")
    expect(len(laptop.screen.windows()) == 1, f"{after} opened a window")
    laptop.scan_into_stack(f"the scan after {after} was lost")


def second_start(laptop: TerminalLaptop, _: "Popen[str]") -> None:
    """Check that a second start opens no window. With other options it cannot know at once, and closes it again."""
    first = laptop.screen.windows()
    with laptop.launch() as second:
        while second.poll() is None:
            expect(laptop.screen.windows() == first, "a second start opened a window")
    with laptop.launch("--station", "Other") as second:
        wait_for(lambda: second.poll() == 0, "a second start with other options stayed open", 2 * KEY_TIMEOUT_S)
    wait_for(lambda: laptop.screen.windows() == first, "the second window stayed", KEY_TIMEOUT_S)
    time.sleep(SETTLE_S)
    laptop.scan_into_stack("the scan after a second start was lost")


def closing(laptop: TerminalLaptop, launcher: "Popen[str]") -> None:
    """A closed window is no crash, so systemd does not open it again."""
    laptop.screen.tool("wmctrl", "-i", "-c", *laptop.screen.windows())
    wait_for(lambda: launcher.poll() is not None, "the window did not close", KEY_TIMEOUT_S)
    expect(launcher.returncode == 0, f"the launcher exited with {launcher.returncode}")


def crashing(laptop: TerminalLaptop, launcher: "Popen[str]") -> None:
    """A terminal that dies is a crash, so systemd does open it again."""
    psutil.Process(launcher.pid).children()[0].kill()
    wait_for(lambda: launcher.poll() is not None, "the launcher did not end", KEY_TIMEOUT_S)
    expect(launcher.returncode != 0, "the launcher exited with 0")


CHECKS = {
    check.__name__: check
    for check in (counting, help_key, clicking, pasting, shortcuts, menus, second_start, closing, crashing)
}
