"""Lists to print, and what is on the page."""

import csv

import pypdfium2
import zxingcpp

from engine.card_sets import card_set
from kiosk.features.cards.importing import import_cards
from tests.support.card_lists import read_card_list


def stock(booth, *rows, label=""):
    """Imports rows of (name, copies), and perhaps points and text. Returns the batch's codes."""
    path = booth.folder.with_name("list.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow(["team", "symbol", "name", "copies", "points", "text"])
        csv.writer(file).writerows(["hero", "rock", *row, *[5, ""][len(row) - 2 :]] for row in rows)
    batch = import_cards(booth, read_card_list(path, card_set("heroes")), label=label)
    return [card.code for card, _ in booth.ledger.cards_of(batch)]


def page_count(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def words_in(pdf, page=0):
    with pypdfium2.PdfDocument(pdf) as document:
        return " ".join(document[page].get_textpage().get_text_range().split())


def codes_on(picture, dots):
    """Each code's centre and side, in millimetres."""
    found = {}
    for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCodeModel2):
        first, far = code.position.top_left, code.position.bottom_right
        found[code.text] = [n / dots for n in ((first.x + far.x) / 2, (first.y + far.y) / 2, abs(far.x - first.x))]
    return found
