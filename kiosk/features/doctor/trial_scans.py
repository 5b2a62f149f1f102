"""What a scan shows about the device that made it. Nothing is recorded."""

from engine import codes
from engine.cards import Card
from engine.tally.verdicts import Misread, identify
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth
from kiosk.core.reader_words import FAULTS
from kiosk.features.doctor.findings import Finding
from scanner.scans import Ambiguous, Fault, Health, Scan, Source, Unclear

DEVICES = {
    Source.CAMERA: "Camera",
    Source.SERIAL: "Serial reader",
    Source.WEDGE: "Keyboard reader",
    Source.TYPED: "Typed",
}
FIXES = {
    Source.SERIAL: "If that was a card, press F2 for the next baud rate, and scan again.",
    Source.WEDGE: "If that was a card, set the laptop and the reader to a US keyboard, and slow the reader down.",
}


def judge_trial(booth: Booth, scan: Scan) -> Finding:
    device, text = DEVICES[scan.source], shorten(clean_line(scan.text), 24)
    found = identify(booth.ledger, scan.text)
    if isinstance(found, Card):
        return Finding(device, Health.GOOD, found.design.name, "It was read correctly, and was not counted.")
    if player := booth.passes.find(scan.text):
        return Finding(device, Health.GOOD, f"{player.name}'s pass", "It was read correctly.")
    if codes.checks_out(scan.text):
        return Finding(device, Health.GOOD, "a card that is not in this event", "It was read correctly.")
    if isinstance(found, Misread):
        return Finding(device, Health.TROUBLE, f"misread: {text}", "Scan it again. If this recurs, try another reader.")
    return Finding(device, Health.IDLE, f"not a card: {text}", FIXES.get(scan.source, ""))


def judge_unclear(scan: Unclear) -> Finding:
    device, text = DEVICES[scan.source], shorten(clean_line(scan.text), 24)
    if isinstance(scan, Ambiguous):
        fix = "Clear the reader's prefix and suffix, and have it end with Enter. The camera leaves no such doubt."
        return Finding(device, Health.TROUBLE, f"in doubt: {text}", fix)
    if scan.source is Source.SERIAL and scan.fault is Fault.NOT_TEXT:
        fix = "The baud rate is probably wrong. Press F2 for the next rate, and scan again."
        return Finding(device, Health.TROUBLE, f"garbage: {text}", fix)
    cause, fix = FAULTS[scan.fault]
    if scan.fault is Fault.LETTERS_LOST:
        fix = FIXES.get(scan.source, fix)
    return Finding(device, Health.TROUBLE, f"{cause}: {text}", fix)
