"""What the kiosk sends to terminals that say that they have only 16 colours."""

import re
from types import SimpleNamespace

import pytest

from engine.teams import STANDARD_TEAMS
from kiosk.app.linux_console import BACKGROUNDS, COLOURS, in_console_colours
from kiosk.ui.palette import INK, MUTED, PANEL, PAPER, TONE
from tests.support.system import wait_until
from tests.support.terminal import Terminal

PAIRS = [
    *((INK, tone) for tone in TONE.values()),
    *((PAPER, fill) for fill in (STANDARD_TEAMS.heroes.fill, STANDARD_TEAMS.villains.fill)),
    *(
        (text, ground)
        for text in (MUTED, *TONE.values(), STANDARD_TEAMS.heroes.text, STANDARD_TEAMS.villains.text)
        for ground in (INK, PANEL)
    ),
]


def test_the_linux_console_shows_bold_text_in_the_palettes_own_colours():
    for text, ground in PAIRS:
        red_green_blue = [";".join(map(str, bytes.fromhex(colour[1:]))) for colour in (text, ground)]
        sent = in_console_colours("\x1b[1;38;2;{};48;2;{}m".format(*red_green_blue))
        intensity, ink, fill = re.fullmatch(r"\x1b\[(1|22);3(\d);4(\d)m", sent).groups()
        assert (COLOURS[int(ink) + (8 if intensity == "1" else 0)], BACKGROUNDS[int(fill)]) == (text, ground)


@pytest.mark.parametrize(("term", "sent", "unsent"), [("xterm", "48;5;", "\x1b]P"), ("linux", "\x1b]P3ffd23f", "48;")])
def test_the_kiosk_never_draws_in_a_terminals_own_16_colours(shell, booth, tmp_path, term, sent, unsent):
    (output := tmp_path / "output").touch()
    kiosk = ["env", f"TERM={term}", "COLORTERM=", *shell.command("--camera", "off", "--serial", "off")]
    command = ["sh", "-c", 'exec "$@" 2>"$0"', str(output), *kiosk]  # Textual draws on standard error
    with Terminal(SimpleNamespace(command=lambda: command, environment=shell.environment)):
        wait_until(lambda: b"Heroes" in output.read_bytes())
    drawn = output.read_bytes().decode(errors="replace")
    assert sent in drawn and unsent not in drawn
