"""A volunteer at the laptop's kiosk, who keeps their own account of what was punched."""

import json
import re
import time
from dataclasses import dataclass

from harness.qemu.host import TIMEOUT_S, expect, happens
from harness.qemu.machine import VirtualLaptop

CARDS = 54
TEAM_KEYS = {"heroes": "F2", "villains": "F3"}
PUNCH = r"\bPUNCH\b"
QUESTION = r"\bF6\b"
ANSWER_TIMEOUT_S = 60
COUNT_TRIES = 3


@dataclass(frozen=True)
class PaperCard:
    code: str
    name: str
    points: int
    sheet: int


class VirtualDesk:
    """Makes an event on `laptop`. The first sheet of its cards is for the camera, and the rest for the reader."""

    def __init__(self, laptop: VirtualLaptop) -> None:
        self.laptop = laptop
        self.punched = dict.fromkeys(TEAM_KEYS, 0)
        self._camera: str | None = None  # of the running kiosk
        rows = [f"Design {n:02},{('hero', 'villain')[n % 2]},rock,{n % 25 + 1},1" for n in range(CARDS)]
        (laptop.folder / "host" / "cards.csv").write_text("\n".join(["name,team,symbol,points,copies", *rows]))
        laptop.shell("cardbooth init 'Trial Con'; cardbooth cards import /host/cards.csv")
        listed = json.loads(laptop.shell("cardbooth cards list --json"))
        cards = [PaperCard(card["code"], card["name"], card["points"], card["sheet"]) for card in listed]
        self.first_sheet = [card for card in cards if card.sheet == 1]
        self.unused = [card for card in cards if card.sheet != 1]

    def open(self, camera: str = "off") -> None:
        """Starts the kiosk through its launcher, unless it is open with that camera."""
        if camera != self._camera:
            self.close()
            self.laptop.shell(f"tmux respawn-pane -k \"'Start Cardbooth' --camera {camera}\"")
            self._camera = camera
            self.wait_for("Backup: ")

    def close(self) -> None:
        self.laptop.shell("tmux respawn-pane -k sh")
        expect(happens(lambda: not self.laptop.shell("pgrep python || true")), "the kiosk outlived its terminal")
        self._camera = None

    def screen(self) -> str:
        return self.laptop.shell("tmux capture-pane -p")

    def shows(self, *patterns: str, within_s: float = TIMEOUT_S) -> bool:
        """Whether one look at the screen comes to match them all."""

        def matches() -> bool:
            screen = self.screen()
            return all(re.search(pattern, screen) for pattern in patterns)

        return happens(matches, within_s)

    def wait_for(self, *patterns: str) -> None:
        if not self.shows(*patterns):
            expect(False, f"the screen never showed {patterns}:\n{self.screen()}")

    def press(self, keys: str) -> None:
        self.laptop.shell(f"tmux send-keys {keys}")

    def connect_reader(self) -> None:
        if "ftdi" not in self.laptop.plugged:
            self.laptop.plug_reader()
        self.wait_for("Reader: (ready|no scan yet)")

    def begin_visit(self, team: str) -> None:
        self.press(TEAM_KEYS[team])
        self.wait_for(rf"(?s)\A(?!.*{PUNCH})")

    def scan_next_card(self) -> PaperCard:
        card = self.unused.pop(0)
        self.laptop.scan(f"{card.code}\r")
        self.wait_for(card.name)
        return card

    def count(self, team: str, cards: list[PaperCard]) -> None:
        """Presses F5 until the screen says PUNCH, and so answers any question."""
        for _ in range(COUNT_TRIES):
            self.press(f"{TEAM_KEYS[team]} F5")  # the team may have lapsed, as emulation is so slow
            self.shows(f"{PUNCH}|{QUESTION}", within_s=ANSWER_TIMEOUT_S)
            if self.shows(QUESTION, rf"(?s)\A(?!.*{PUNCH})", within_s=0):
                time.sleep(1)  # or it is a double press
                self.press("F5")
            if self.shows(PUNCH, within_s=ANSWER_TIMEOUT_S):
                break
        else:
            self.wait_for(PUNCH)
        self.punched[team] += sum(card.points for card in cards)

    def serve(self, team: str) -> None:
        """One visit of one card, as far as PUNCH."""
        self.open()
        self.connect_reader()
        self.begin_visit(team)
        self.count(team, [self.scan_next_card()])
