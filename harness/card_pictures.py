"""Draws the README's card, and sheets and fanned hands to judge the faces by: python -m harness.card_pictures --help"""

import argparse
import csv
import io
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

from engine.card_sets import GAMES, card_set
from engine.cards import Card
from engine.catalog.card_list import ListFile, read_rows
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.styling import direct
from kiosk.printing.press import open_press
from kiosk.printing.sheets import Paper, print_sheets

README_CARD = Path(__file__).parents[1] / "docs" / "images" / "card.png"
DOTS = 8  # a millimetre
FAN_STEP_DEGREES, FAN_RADIUS_MM = 6.5, 125


def stock(booth: Booth, game: str, art: Sequence[Path], folder: Path) -> list[Card]:
    """Import the game's starter list, with `art` dealt round its designs. Return one card of each design."""
    rows = list(csv.DictReader(io.StringIO(card_set(game).starter())))
    for row, picture in zip(rows, cycle([*(str(path.resolve()) for path in art), ""]), strict=False):
        row["art"] = picture
    with (path := folder / f"{game}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    batch = import_cards(booth, read_rows(ListFile(path, card_set(game)).header(), folder))
    return list({card.design: card for card, _ in booth.ledger.cards_of(batch)}.values())


def cut_out(booth: Booth, cards: Sequence[Card]) -> list[Image.Image]:
    with open_press(booth.ledger) as press:
        faces = [Image.open(io.BytesIO(png)).convert("RGBA") for png in press.card_pictures(cards, DOTS * 25.4)]
    for face in faces:
        shape = Image.new("L", (face.width * 4, face.height * 4))
        ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), 4 * 2.5 * DOTS, fill=255)
        face.putalpha(shape.reduce(4))
    return faces


def fan(faces: Sequence[Image.Image]) -> Image.Image:
    table = Image.new("RGBA", (200 * DOTS, 125 * DOTS), "#3b4a42")
    pivot = (table.width / 2, (8 + FAN_RADIUS_MM) * DOTS)
    for number, face in enumerate(faces):
        layer = Image.new("RGBA", table.size)
        layer.paste(face, ((table.width - face.width) // 2, 8 * DOTS))
        layer = layer.rotate(((len(faces) - 1) / 2 - number) * FAN_STEP_DEGREES, Image.Resampling.BICUBIC, center=pivot)
        table.paste("black", mask=layer.getchannel("A").filter(ImageFilter.BoxBlur(DOTS / 2)))
        table.alpha_composite(layer)
    return table


def main() -> None:
    parser = argparse.ArgumentParser("python -m harness.card_pictures", description=__doc__)
    parser.add_argument("--into", type=Path, help="write each game's sheet and hand here, and not the README's card")
    parser.add_argument("--art", type=Path, nargs="*", default=[], help="pictures to deal round the designs")
    parser.add_argument("--games", nargs="*", default=GAMES, choices=GAMES)
    options = parser.parse_args()
    for game in options.games if options.into else ["heroes"]:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            with Booth.found(folder / "event", Laptop.this("Desk 1", folder / "home"), "Harbour Con 2027") as booth:
                direct(booth, bring="Booth 12, Hall B")
                cards = stock(booth, game, options.art, folder)
                if not options.into:
                    best = max(cards, key=lambda card: (card.design.worth, card.design.name == "Mount Valiant"))
                    cut_out(booth, [best])[0].save(README_CARD, optimize=True)
                    return
                options.into.mkdir(parents=True, exist_ok=True)
                fan(cut_out(booth, cards[:: len(cards) // 9][:9])).save(options.into / f"{game}-hand.png")
                print_sheets(booth.ledger, folder / "proof.pdf", Paper.A4, proof=True)
                with pypdfium2.PdfDocument(folder / "proof.pdf") as proof:
                    proof[0].render(scale=DOTS * 25.4 / 72).to_pil().save(options.into / f"{game}-sheet.png")


if __name__ == "__main__":
    main()
