"""The real kiosk in a real terminal, and a real serial port."""

import os
import re
import shlex
import subprocess
import time
from functools import partial
from uuid import uuid4

from harness.screenshot import ScreenText
from kiosk.app.terminal_input import ACTING_KEYS, SAME_PRESS
from tests.support.system import posix_only, program, wait_until


class Terminal:
    def __init__(self, shell, *arguments, size=(80, 24)):
        socket = f"cardbooth-{uuid4().hex[:8]}"  # `secrets` is seeded, and another run may be at this very test
        self._tmux = [program("tmux"), "-u", "-f", os.devnull, "-L", socket]
        command = "exec " + shlex.join(shell.command(*arguments))
        start = ["new-session", "-d", "-x", str(size[0]), "-y", str(size[1]), command]
        subprocess.run([*self._tmux, *start], env=shell.environment, check=True)
        self._pressed = None
        self.pid = int(self.tmux("display-message", "-p", "#{pane_pid}"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.tmux("kill-server")

    def tmux(self, *arguments):
        return subprocess.run([*self._tmux, *arguments], capture_output=True, encoding="utf-8").stdout

    @property
    def screen(self):
        return ScreenText(self.tmux("capture-pane", "-p"))

    def shows(self, text):
        wait_until(lambda: text in self.screen, lambda: f"for {text!r} in\n{self.screen}")

    def press(self, key):
        if key == self._pressed and key.lower() in ACTING_KEYS:
            time.sleep(2 * SAME_PRESS)
        self._pressed = key
        self.tmux("send-keys", key)

    def open(self, *titles):
        """From the menu, through each submenu in turn."""
        self.press("F9")
        for caption, title in zip(("Menu", *titles), titles, strict=False):
            # A frame may be caught half drawn, so the caption alone is not enough.
            places = wait_until(partial(self._places_in_menu, caption, title), lambda: self.screen)
            for _ in range(places[0]):
                self.press("Down")
            self.press("F5")

    def _places_in_menu(self, caption, title):
        lines = self.screen.partition(f" {caption} ─")[2].splitlines()
        lines = [line for line in lines[1:] if re.search(r"│ +\w", line)]
        return [n for n, line in enumerate(lines) if re.search(rf"│ +{title}\b", line)]

    def burst(self, text):
        """At a reader's pace."""
        self.tmux("send-keys", "-H", *(f"{byte:02x}" for byte in text.encode()))

    def type(self, text):
        for character in text:
            self.burst(character)
            time.sleep(0.08)


class SerialPort:
    """A pty behind a fixed name, which can be unplugged and plugged in again."""

    def __init__(self, path):
        posix_only("a pty")
        self.path = path
        self._ends = ()
        self.plug_in()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug_in(self):
        import tty

        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        self.path.symlink_to(os.ttyname(self._ends[1]))

    def unplug(self):
        self.path.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def send(self, text):
        os.write(self._ends[0], text.encode())
