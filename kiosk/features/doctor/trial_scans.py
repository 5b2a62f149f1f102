"""What a scan shows about the device that made it. Nothing is recorded."""

from engine import codes
from engine.cards import Card
from engine.tally.verdicts import Misread, identify
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth
from kiosk.features.doctor.findings import Finding
from scanner.reader.serial_reader import is_garbled
from scanner.scans import Health, Scan, Source

DEVICES = {
    Source.CAMERA: "Camera",
    Source.SERIAL: "Serial reader",
    Source.WEDGE: "Keyboard reader",
    Source.TYPED: "Typed",
}


def judge_trial(booth: Booth, scan: Scan) -> Finding:
    device, text = DEVICES[scan.source], shorten(clean_line(scan.text), 24)
    found = identify(booth.ledger, scan.text)
    if isinstance(found, Card):
        return Finding(device, Health.GOOD, found.design.name, "It was read correctly, and was not counted.")
    if codes.checks_out(scan.text):
        return Finding(device, Health.GOOD, "a card that is not in this event", "It was read correctly.")
    if scan.source is Source.SERIAL and is_garbled(scan.text):
        mend = "The baud rate is probably wrong. Press F2 for the next rate, and scan again."
        return Finding(device, Health.TROUBLE, f"garbage: {text}", mend)
    if isinstance(found, Misread):
        return Finding(device, Health.TROUBLE, f"misread: {text}", "Scan it again. If this recurs, try another reader.")
    mends = {
        Source.SERIAL: "If that was a card, press F2 for the next baud rate, and scan again.",
        Source.WEDGE: "If that was a card, set the laptop's keyboard to English, and clear the reader's prefix.",
    }
    return Finding(device, Health.IDLE, f"not a card: {text}", mends.get(scan.source, ""))
