import numpy as np
import pytest
import qrcode
from PIL import Image, ImageChops, ImageFilter, ImageOps

from engine.catalog.art import read_picture
from engine.errors import BoothError
from kiosk.core.decks import event_deck
from kiosk.features.cards.importing import keep_picture
from kiosk.features.cards.styling import restyle
from kiosk.printing.qr import MASK
from kiosk.printing.screen_images import art_image, face_image, logo_image
from scanner.camera.decoder import decode
from tests.support.pictures import render
from tests.support.printing import words_in

MODULE_PX = 20


def symbol(code):
    made = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_Q, box_size=MODULE_PX, mask_pattern=MASK)
    made.add_data(code, optimize=0)
    return made.make_image().get_image().convert("L")


def blurred(image):
    return image.filter(ImageFilter.GaussianBlur(0.6 * MODULE_PX))


def on_nothing(image, ink="black"):
    clear = Image.new("RGBA", image.size, ink)
    clear.putalpha(ImageOps.invert(image))
    return clear


def corner_covered(image):
    covered = image.copy()
    covered.paste(128, (0, 0, image.width * 2 // 5, image.height * 2 // 5))
    return covered


DISGUISES = {
    "plain": lambda image: image,
    "blurred": blurred,
    "transparent": on_nothing,
    "blurred, transparent": lambda image: on_nothing(blurred(image)),
    "white on transparent": lambda image: on_nothing(image, "white"),
    "blurred negative": lambda image: ImageOps.invert(blurred(image)),
    "blurred mirror image": lambda image: ImageOps.mirror(blurred(image)),
    "covered": corner_covered,
}


@pytest.fixture
def stored(booth, tmp_path):
    def stored(image):
        image.save(tmp_path / "art.png")
        keep_picture(booth, picture := read_picture(tmp_path / "art.png"))
        return picture.digest

    return stored


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_picture_that_holds_a_live_code_is_not_given_out(booth, cards, stored, disguise):
    digest = stored(DISGUISES[disguise](symbol(cards[0].code)))
    for image in (art_image, logo_image):
        with pytest.raises(BoothError, match="holds a QR code"):
            image(booth, digest)


@pytest.mark.parametrize("disguise", ["blurred", "transparent"])
def test_a_face_whose_art_holds_a_code_gets_the_drawn_picture(booth, cards, stored, disguise):
    design = cards[0].design.model_copy(update={"art": stored(DISGUISES[disguise](symbol(cards[0].code)))})
    face = face_image(booth, "heroes", design)
    assert not decode(np.asarray(face.convert("L")), event_deck(booth))
    assert not ImageChops.difference(face, face_image(booth, "heroes", cards[0].design)).getbbox()


def test_other_art_is_shown(booth, cards, stored):
    digest = stored(Image.effect_mandelbrot((600, 600), (-2, -1.5, 1, 1.5), 50))
    face = face_image(booth, "heroes", cards[0].design.model_copy(update={"art": digest}))
    assert ImageChops.difference(face, face_image(booth, "heroes", cards[0].design)).getbbox()
    assert art_image(booth, digest).size == (600, 600)


def test_a_face_whose_template_holds_a_code_is_not_given_out(booth, cards, tmp_path):
    blurred(symbol(cards[0].code)).save(tmp_path / "frame.png")
    template = tmp_path / "mine.typ"
    template.write_text('#let face(design) = place(dx: 9mm, dy: 9mm, image("frame.png", width: 30mm))')
    restyle(booth, templates={"heroes": template})
    with pytest.raises(BoothError, match="holds a QR code"):
        face_image(booth, "heroes", cards[0].design)


def test_an_organiser_is_told_that_a_logo_with_a_code_is_for_print_only(shell, cards, tmp_path):
    symbol("HTTPS://EXAMPLE.ORG").save(tmp_path / "logo.png")
    assert "The TV leaves the logo out" in shell.run("cards", "look", "--logo", tmp_path / "logo.png").stdout


def test_samples_leave_out_art_that_holds_a_code(shell, cards, tmp_path):
    symbol(cards[0].code).save(tmp_path / "scan.png")
    (tmp_path / "list.csv").write_text("name,team,symbol,points,art\nScanned,hero,rock,1,scan.png")
    shell.run("cards", "import", tmp_path / "list.csv", "--label", "Scans")
    shell.run("cards", "print", out := tmp_path / "samples.pdf", "--each-design", "--batch", "Scans")
    assert not decode(render(out)) and "QR code is left out" in words_in(out)
