import json
import os
import re
import subprocess
import sys
from pathlib import Path

from engine.codes import LETTERS

ROOT = Path(__file__).parents[2]
INPUTS = ROOT / "tests" / "inputs"


class Shell:
    """Runs `cardbooth` as its own process. `home` makes it another laptop."""

    def __init__(self, event, home=None):
        self.event = event
        self.home = home

    @property
    def environment(self):
        return os.environ | {"PYTHONPATH": str(ROOT)} | ({"CARDBOOTH_HOME": str(self.home)} if self.home else {})

    def command(self, *arguments):
        named = ["--event", self.event] if self.event else []
        return [sys.executable, "-m", "kiosk", *map(str, [*named, *arguments])]

    def run(self, *arguments, stdin="", exits=0):
        done = subprocess.run(
            self.command(*arguments), input=stdin, capture_output=True, encoding="utf-8", env=self.environment
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == exits, done.stderr
        return done

    def json(self, *arguments, stdin=""):
        return json.loads(self.run(*arguments, "--json", stdin=stdin).stdout)


def keystroke_cases(a, b):
    """(name, [(character, seconds since the first)], [code]) for what readers that type really send."""

    def fill(found):
        name, _, keys = found[1].partition(":")
        text = {"A": a, "B": b, "a": a.lower(), "A1": a[:7], "A2": a[7:]}[name]
        return text.translate(str.maketrans(LETTERS, keys)) if keys else text

    for case in json.loads((INPUTS / "keystrokes.json").read_text(encoding="utf-8")):
        keys, now = [], 0.0
        for step in case["steps"]:
            for character in re.sub(r"\{(.+?)\}", fill, step) if isinstance(step, str) else "":
                keys.append((character, now))
                now += case.get("gap", 0.002)
            now += 0 if isinstance(step, str) else step
        yield case["name"], keys, [{"A": a, "B": b}[card] for card in case["cards"]]


def reader_cases(a, b):
    """(name, chunks, [(code or None, verdict)]) for each kind of trouble that readers give."""
    fill = {"A": a, "B": b, "a": a.lower(), "A1": a[:7], "A2": a[7:]}
    for case in json.loads((INPUTS / "reader-output.json").read_text()):
        expected = [(fill.get(each["card"]), each["verdict"]) for each in case["expected"]]
        yield case["name"], [chunk.format(**fill) for chunk in case["chunks"]], expected
