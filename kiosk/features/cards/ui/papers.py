"""Everything on paper that is not a player's card."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from engine.words import clean_line
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.cards.print_run import BoothPaper, print_booth_paper
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.features.games.powerverse.printed_map import NEXT_STEP, print_map
from kiosk.features.games.tf2.maps import event_maps, print_maps
from kiosk.printing.sheets import Paper
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Choice, Choices, Picker

Printer = Callable[[Booth, Path, Paper], str]  # returns what to do next


def _booth_paper(which: BoothPaper, next_step: str, booth: Booth, out: Path, paper: Paper) -> str:
    print_booth_paper(booth, which, out, paper)
    return next_step


def _powerverse_map(_: Booth, out: Path, paper: Paper) -> str:
    print_map(out, paper)
    return NEXT_STEP


def _tf2_maps(booth: Booth, out: Path, paper: Paper) -> str:

    found = event_maps(booth.folder)
    print_maps(found.boards, out, paper)
    return " ".join(
        [
            "One map a page, then the tokens to cut out.",
            *(f"Left out {clean_line(p.name)}. {why}" for p, why in found.refused.items()),
        ]
    )


def _choice(title: str, blurb: str, printer: Printer) -> Choice[tuple[str, Printer]]:
    return Choice(title, blurb, (f"{title.lower().replace(' ', '-')}.pdf", printer))


PAPERS = (
    _choice(
        "Staff guide",
        "One sheet, for each desk",
        partial(_booth_paper, BoothPaper.STAFF_GUIDE, "Print both sides, and keep it by the laptop."),
    ),
    _choice(
        "Duel poster", "The rules, for the queue", partial(_booth_paper, BoothPaper.DUEL_POSTER, "It enlarges well.")
    ),
    _choice(
        "Command cards",
        "Each team and Confirm, for a hand reader",
        partial(_booth_paper, BoothPaper.COMMAND_CARDS, "Cut them apart. They work on every laptop of this event."),
    ),
    _choice(
        "PowerVerse rules",
        "A rule book, with an aid for each player",
        partial(_booth_paper, BoothPaper.POWERVERSE_RULES, "Cut the last page in two: an aid for each player."),
    ),
    _choice("PowerVerse map", "A place for each pile, and tokens", _powerverse_map),
    _choice(
        "TF2 rules",
        "A rule book, with an aid for each player",
        partial(_booth_paper, BoothPaper.TF2_RULES, "Cut the last page in two: an aid for each player."),
    ),
    _choice("TF2 maps", "Every map, your own too, and tokens", _tf2_maps),
    _choice(
        "Attendee poster",
        "The game, and where to bring cards",
        partial(
            _booth_paper, BoothPaper.ATTENDEE_POSTER, "Its places and times are under Logo and colours: Directions."
        ),
    ),
)


class PapersScreen(FileScreen):
    """Prints the booth's guide, posters, command cards and maps."""

    HELP = CARDS_HELP
    HEADING = "For the booth"
    AUTO_FOCUS = "Choices"
    KEYS = [BACK, SHOW_FILE, Key("F5", "Make it", "pick", primary=True)]
    BINDINGS = [Binding("left,right", "paper", priority=True)]
    DEFAULT_CSS = """
    PapersScreen #body Picker { margin: 1 0; }
    PapersScreen Choices, PapersScreen Choices:focus { height: 1fr; max-height: 100%; margin-bottom: 1; }
    PapersScreen.-tall Choices { padding: 1 1; }
    """

    def body(self) -> ComposeResult:
        paper = self.paper_picker()
        paper.can_focus = False
        yield paper
        yield Choices(PAPERS)

    def on_mount(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, "Pick what to print", "← → change the paper."), aloud=False)

    def action_paper(self) -> None:
        self.query_one(Picker).action_step(1)

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        (name, printer), paper = chosen.value, self.query_one(Picker).value
        self.remember(paper=paper)
        self.save(name, lambda booth, out, _: printer(booth, out, paper))
