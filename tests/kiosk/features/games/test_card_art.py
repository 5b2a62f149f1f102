"""Cards' own pictures on the kiosk's screens."""

import threading

import pytest
import zxingcpp
from PIL import Image

from engine.card_sets import GAMES, card_set
from engine.catalog.card_list import starter_list
from engine.collection import Tier
from kiosk.features.cards.styling import restyle
from kiosk.features.games import card_art
from kiosk.features.games.duel import AGAINST_KIOSK
from kiosk.features.games.ui.card_face import CardFace
from kiosk.printing.screen_images import picture_image
from tests.support.legibility import faint_text, unsafe_glyphs

ART = "▀" * 20


def with_art(booth, design, image, tmp_path):
    image.save(tmp_path / "art.png")
    digest = restyle(booth, logo=tmp_path / "art.png").logo
    restyle(booth, no_logo=True)
    return design.model_copy(update={"art": digest})


def colours(face):
    segments = (segment for strip in face.render_lines(face.size.region) for segment in strip)
    return [segment.style.color.triplet for segment in segments if "▀" in segment.text]


@pytest.mark.parametrize("game", GAMES)
def test_designs_of_every_game_have_pictures_of_their_own(booth, game):
    designs = [design for design, _ in starter_list(card_set(game)).copies][::9]
    assert len({picture_image(booth, game, design, Tier.COMMON)[0].tobytes() for design in designs}) == len(designs)


def test_art_that_holds_a_code_gives_way_to_the_drawn_picture(booth, cards, tmp_path):
    symbol = zxingcpp.create_barcode(cards[0].code, zxingcpp.BarcodeFormat.QRCode).to_image(scale=20)
    design = with_art(booth, cards[0].design, Image.fromarray(symbol), tmp_path)
    drawn = picture_image(booth, "heroes", cards[0].design, Tier.COMMON)
    assert picture_image(booth, "heroes", design, Tier.COMMON) == drawn


async def test_the_verdict_comes_first_and_then_the_picture_and_the_border(kiosk, cards, monkeypatch):
    may_draw = threading.Event()
    monkeypatch.setattr(card_art, "picture_image", lambda *design: may_draw.wait(30) and picture_image(*design))
    async with kiosk() as driver:
        await driver.app.guard.visit(AGAINST_KIOSK)
        await driver.shows("Face down")
        await driver.scan(cards[-1].code)
        await driver.shows("Show your next card")
        assert cards[-1].design.name in driver.text and "SCISSORS" in driver.text and ART not in driver.text
        may_draw.set()
        await driver.shows("♦♦♦♦ LEGENDARY")
        await driver.shows(ART)
        assert not faint_text(driver.app) and not unsafe_glyphs(driver.text)


async def test_a_card_shows_the_organisers_art_and_its_symbol_if_that_has_not_arrived(kiosk, booth, cards, tmp_path):
    design = with_art(booth, cards[0].design, Image.new("RGB", (300, 300), (0, 200, 0)), tmp_path)
    (tmp_path / "own.typ").write_text("#let face(design) = design.name")
    restyle(booth, templates={"heroes": tmp_path / "own.typ"})
    async with kiosk() as driver:
        await driver.app.guard.visit(AGAINST_KIOSK)
        await driver.shows("Face down")
        face = driver.app.screen.query(CardFace).first()
        face.show(design)
        await driver.until(lambda: (0, 200, 0) in colours(face))
        face.show(design.model_copy(update={"art": "0" * 64}))
        await driver.until(lambda: (0xF4, 0xF6, 0xFA) in colours(face))
        assert ART not in driver.text
