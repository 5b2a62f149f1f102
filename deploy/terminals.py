"""Opens the kiosk in a full-screen Linux terminal that has no tabs, menus or shortcuts.

Each terminal gets a throwaway copy of `linux/terminal-settings`, so the user's own settings stay as they are.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from deploy.one_start import only_start

SETTINGS = Path(__file__).parent / "linux" / "terminal-settings"
GNOME_SERVERS = ("/usr/libexec", "/usr/lib/gnome-terminal", "/usr/lib")
GNOME_START_S = 20
GNOME_CLOSED = (129, 137)  # its exits, as for SIGHUP and SIGKILL, when somebody closes the window
# Each terminal's options, up to the program that it runs. The first that is installed is used.
TERMINALS = {
    "gnome-terminal": "--wait --full-screen --hide-menubar --",
    "konsole": "--separate --fullscreen --hide-menubar --hide-tabbar -p Font=Monospace,14 -p ScrollBarPosition=2 "
    "-p MouseWheelZoomEnabled=false -p FlowControlEnabled=false -e",
    "xfce4-terminal": "--disable-server --fullscreen --hide-menubar --hide-toolbar --hide-scrollbar -x",
    "mate-terminal": "--disable-factory --full-screen --hide-menubar -x",
    "kitty": "--start-as=fullscreen",
    "xterm": "-fullscreen -u8 -fa Monospace -fs 14 -e",
    "ptyxis": "--standalone --fullscreen --",  # last, since its menus cannot be turned off
}


def run_in_terminal(terminal: str, program: list[str]) -> int:
    """Return 0 once the program has ended or its window was closed. Anything else is a crash of the terminal."""
    with tempfile.TemporaryDirectory(prefix="cardbooth-terminal-", dir=os.environ.get("XDG_RUNTIME_DIR")) as folder:
        settings = Path(shutil.copytree(SETTINGS, Path(folder) / "settings"))
        (settings / "glib-2.0" / "settings").chmod(0o500)  # which greys out GNOME's preferences
        changed = {
            "XDG_CONFIG_HOME": str(settings),
            "XDG_DATA_HOME": str(settings),
            "XENVIRONMENT": str(settings / "xterm"),
            "GSETTINGS_BACKEND": "keyfile",
            "SHELL": shutil.which("false") or "/bin/false",  # what a new tab would run
        }
        command = [terminal, *TERMINALS[terminal].split()]
        if terminal == "xfce4-terminal":  # from 1.1 it would copy our settings into the desktop's, over the user's bus
            changed["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
            if shutil.which("dbus-run-session"):
                command = ["dbus-run-session", "--", *command]
        if terminal == "ptyxis" and "--fullscreen" not in subprocess.getoutput("ptyxis --help-all"):
            command.remove("--fullscreen")  # version 48 refuses it, and has F11
        command += [*_restoring(changed), *program]
        if terminal == "gnome-terminal":
            return _run_gnome(command, os.environ | changed)
        return subprocess.call(command, env=os.environ | changed)


def _restoring(changed: dict[str, str]) -> list[str]:
    """Return a prefix that runs a program with the user's own values of these variables."""
    unset = [word for name in changed if name not in os.environ for word in ("-u", name)]
    return ["env", *unset, *(f"{name}={os.environ[name]}" for name in changed if name in os.environ)]


def _run_gnome(command: list[str], environment: dict[str, str]) -> int:
    """GNOME's windows belong to a server, and only a server of our own reads our settings."""
    environment = {name: value for name, value in environment.items() if not name.startswith("GNOME_TERMINAL_")}
    program = shutil.which("gnome-terminal-server", path=os.pathsep.join(GNOME_SERVERS))
    if not program or not shutil.which("gdbus"):
        code = subprocess.call(command, env=environment)
        return 0 if code in GNOME_CLOSED else code
    name = f"org.cardbooth.Terminal{os.getpid()}"
    with subprocess.Popen([program, "--app-id", name], env=environment) as server:
        subprocess.call(["gdbus", "wait", "--session", "--timeout", str(GNOME_START_S), name])
        with subprocess.Popen([command[0], "--app-id", name, *command[1:]], env=environment) as client:
            if crashed := server.wait():  # it ends with its last window. A client outlives one that crashes
                client.kill()
                return crashed
            return 0 if client.wait() in GNOME_CLOSED else client.returncode


def main(arguments: list[str]) -> None:
    with only_start(arguments):
        pass  # before any window opens. `keep_open` holds the lock from then on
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
