"""What staff are told when a scan or a typed code cannot be made out. None of it blames the card."""

from engine.words import clean_line, shorten
from kiosk.core.notices import Notice, Tone
from scanner.scans import Ambiguous, Fault, Unclear

FAULTS = {
    Fault.NOT_TEXT: (
        "the reader sent garbage",
        "Scan it again. If this recurs, staff can test the reader under Devices.",
    ),
    Fault.LAYOUT: ("the keyboard is in another language", "Switch the laptop's keyboard to English, and scan again."),
    Fault.LETTERS_LOST: (
        "the reader sent no whole code",
        "Scan it again. If this recurs, staff can test the reader under Devices.",
    ),
    Fault.MISTYPED: ("check the letters", "No card has that code. Backspace corrects it, and Esc clears it."),
}


def word_unclear(scan: Unclear) -> Notice:
    if isinstance(scan, Ambiguous):
        return Notice(Tone.WARNING, "? NOT READ: the reader left a doubt", "Say which card it is, or scan it again.")
    cause, next_step = FAULTS[scan.fault]
    return Notice(Tone.WARNING, f"? NOT READ: {cause}", next_step)


def unclear_in_shell(scan: Unclear) -> str:
    if isinstance(scan, Ambiguous):
        maybe = " or ".join(map(shorten, scan.codes))
        return f"The reader's '{shorten(clean_line(scan.text))}' may be {maybe}. Give the card's code as an argument."
    cause, _ = FAULTS[scan.fault]
    return f"Not read: {cause}. Check the reader and the keyboard's layout, and scan it again."
