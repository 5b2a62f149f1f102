"""Opens the kiosk in a full-screen Linux terminal that has no tabs, menus or shortcuts.

Each terminal gets throwaway settings of its own, so the user's stay as they are.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SETTINGS = Path(__file__).parent / "linux" / "terminal-settings"
GNOME_SERVERS = ("/usr/libexec", "/usr/lib/gnome-terminal", "/usr/lib")
GNOME_START_S = 20
# Each terminal's options, up to the program that it runs. The first that is installed is used.
TERMINALS = {
    "gnome-terminal": "--wait --full-screen --hide-menubar --",
    "konsole": "--separate --fullscreen --hide-menubar --hide-tabbar -e",
    "xfce4-terminal": "--disable-server --fullscreen --hide-menubar --hide-toolbar --hide-scrollbar -x",
    "kitty": "--start-as=fullscreen",
    "xterm": "-fullscreen -u8 -fa Monospace -fs 16 -xrm *omitTranslation:fullscreen,popup-menu,shift-fonts -e",
    "ptyxis": "--standalone --fullscreen --",
    "mate-terminal": "--disable-factory --full-screen --hide-menubar -x",
}


def terminal_environment(settings: Path) -> dict[str, str]:
    return {
        "XDG_CONFIG_HOME": str(settings),
        "GSETTINGS_BACKEND": "keyfile",
        "SHELL": shutil.which("false") or "/bin/false",  # what a new tab would run
    }


def restoring(changed: dict[str, str]) -> list[str]:
    """Return a prefix that runs a program with the user's own values of these variables."""
    unset = [word for name in changed if name not in os.environ for word in ("-u", name)]
    return ["env", *unset, *(f"{name}={os.environ[name]}" for name in changed if name in os.environ)]


def run_in_terminal(terminal: str, program: list[str]) -> int:
    with tempfile.TemporaryDirectory(prefix="cardbooth-terminal-") as folder:
        settings = Path(shutil.copytree(SETTINGS, Path(folder) / "config"))
        changed = terminal_environment(settings)
        command = [terminal, *TERMINALS[terminal].split(), *restoring(changed), *program]
        run: Callable[..., int] = _run_gnome if terminal == "gnome-terminal" else subprocess.call
        return run(command, env=os.environ | changed)


def _run_gnome(command: list[str], env: dict[str, str]) -> int:
    """GNOME's windows belong to a server, and only a server of our own reads our settings."""
    server = shutil.which("gnome-terminal-server", path=os.pathsep.join(GNOME_SERVERS))
    if not server or not shutil.which("gdbus"):
        return subprocess.call(command, env=env)
    name = f"org.cardbooth.Terminal{os.getpid()}"
    env = {key: value for key, value in env.items() if not key.startswith("GNOME_TERMINAL_")}
    with subprocess.Popen([server, "--app-id", name], env=env):  # it ends by itself once it has no window
        subprocess.call(["gdbus", "wait", "--session", "--timeout", str(GNOME_START_S), name])
        return subprocess.call([command[0], "--app-id", name, *command[1:]], env=env)


def main(arguments: list[str]) -> None:
    kiosk = [sys.executable, "-I", "-m", "deploy.keep_open", *arguments]
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        if terminal := next(filter(shutil.which, TERMINALS), None):
            sys.exit(run_in_terminal(terminal, kiosk))
        if not sys.stdin.isatty() and shutil.which("x-terminal-emulator"):
            sys.exit(subprocess.call(["x-terminal-emulator", "-e", *kiosk]))
    if not sys.stdin.isatty():
        sys.exit("No terminal program was found. Open a terminal, and run 'Start Cardbooth' in it.")
    os.execv(sys.executable, kiosk)


if __name__ == "__main__":
    main(sys.argv[1:])
