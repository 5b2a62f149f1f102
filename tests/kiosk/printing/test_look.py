import numpy as np
import pypdfium2
import pytest
from PIL import Image

from engine.card_sets import GAMES
from engine.errors import BoothError, NewerFormat
from engine.tally.entries import Setting
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup import syncing
from kiosk.features.cards.styling import built_in_template, restyle
from kiosk.printing.look import PrintStyle, look_of
from kiosk.printing.sheets import Paper, print_sheets
from scanner.camera.decoder import decode
from tests.support.pictures import cut, render
from tests.support.printing import codes_on, stock, words_in


def proof(booth, out):
    print_sheets(booth.ledger, out, Paper.A4, proof=True, backs=True)
    with pypdfium2.PdfDocument(out) as document:
        return np.array([np.array(page.render(scale=2 * 25.4 / 72).to_pil().convert("RGB")) for page in document])


def test_logo_colours_and_template_reach_a_reprint_on_another_laptop(empty_booth, tmp_path):
    stock(empty_booth, ("A", 1))
    Image.new("RGBA", (60, 40), (255, 0, 255, 255)).save(tmp_path / "logo.png")
    Image.new("RGBA", (60, 40), (0, 255, 255, 255)).save(tmp_path / "frame.png")
    extra = '  at(0mm, 0mm, image("frame.png", width: 4mm))\n  credits('
    (tmp_path / "mine.typ").write_text(built_in_template("heroes").replace("  credits(", extra), encoding="utf-8")
    colours, templates = {"Main": "lime", "heroes": "00A0FF"}, {"heroes": tmp_path / "mine.typ"}
    restyle(empty_booth, logo=tmp_path / "logo.png", colours=colours, templates=templates)
    for name in ("logo.png", "frame.png", "mine.typ"):
        (tmp_path / name).unlink()
    face, back = here = proof(empty_booth, tmp_path / "here.pdf")
    for side, colour in ((face, "ff00ff"), (face, "00ffff"), (face, "00a0ff"), (back, "ff00ff"), (back, "00ff00")):
        assert (side == list(bytes.fromhex(colour))).all(axis=2).any(), colour
    (tmp_path / "stick").mkdir()
    other = Laptop.this("Desk 2", tmp_path / "other")
    syncing.sync(empty_booth.folder, empty_booth.laptop, tmp_path / "stick")
    syncing.sync(tmp_path / "joined", other, tmp_path / "stick")
    with Booth.open(tmp_path / "joined", other) as joined:
        assert (proof(joined, tmp_path / "there.pdf") == here).all()


def test_a_template_cannot_move_or_cover_any_code_or_target(empty_booth, tmp_path):
    printed = stock(empty_booth, ("A", 9))
    (tmp_path / "mine.typ").write_text(
        "#let face(design) = { v(30mm); place(dx: -150mm, dy: -200mm, square(size: 400mm, fill: black))\n"
        "  footnote(rect(width: 200mm, height: 90mm, fill: black)); lorem(300) }\n"
        "#let logo-at = (10mm, 60mm)\n#let back(title) = [Our own back]"
    )
    Image.new("L", (9, 9)).save(tmp_path / "logo.png")
    restyle(empty_booth, logo=tmp_path / "logo.png", templates={"heroes": tmp_path / "mine.typ"})
    print_sheets(empty_booth.ledger, out := tmp_path / "out.pdf", Paper.A4, backs=True)
    sheet = render(out)
    for place, code in enumerate(printed):
        assert codes_on(cut(sheet, place).copy(), 6) == {code: pytest.approx([18, 70, 24], abs=0.3)}
    assert {seen.text: seen.punched for seen in decode(sheet)} == dict.fromkeys(printed, False)
    assert "Our own back" in words_in(out, 1)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\n\n#let face(design) = design.nmae", "line 3 of the heroes template.*nmae"),
        ("#let face(design) = {\n  (1 +\n}", "line 2 of the heroes template"),
        ('#import "../parts.typ": *\n#let face(design) = fit(1mm)', "line 2 of the heroes template"),
        ('\n#let face(design) = image("gone.png")', "line 2 of the template.*no file"),
        ('#import "@local/thing:0.1.0"\n#let face(design) = []', "line 1 of the template.*package"),
        ("Hello", "must define"),
        ("// let face\n#let front(design) = []", "face"),
    ],
)
def test_a_bad_template_names_its_line_and_changes_nothing(empty_booth, tmp_path, source, cause):
    (tmp_path / "mine.typ").write_text(source)
    Image.new("L", (9, 9)).save(tmp_path / "logo.png")
    with pytest.raises(BoothError, match=cause):
        restyle(empty_booth, logo=tmp_path / "logo.png", templates={"heroes": tmp_path / "mine.typ"})
    assert empty_booth.log.length() == 1


def test_on_windows_a_template_from_notepad_keeps_its_lines(windows, empty_booth, tmp_path):
    (tmp_path / "mine.typ").write_bytes(b"\r\n\r\n#let face(design) = design.nmae")
    with pytest.raises(BoothError, match="line 3 of the heroes template"):
        restyle(empty_booth, templates={"heroes": tmp_path / "mine.typ"})


@pytest.mark.parametrize("game", GAMES)
def test_a_built_in_template_serves_as_ones_own_and_can_be_removed(empty_booth, tmp_path, game):
    (tmp_path / "mine.typ").write_text(built_in_template(game), encoding="utf-8-sig", newline="\r\n")
    assert list(restyle(empty_booth, templates={game: tmp_path / "mine.typ"}).templates) == [game]
    assert restyle(empty_booth, templates={game: None}) == look_of(empty_booth.ledger) == PrintStyle()


@pytest.mark.parametrize("colours", [{"main": "tael"}, {"main": "rgb(999,0,0)"}, {"trim": "teal"}])
def test_a_bad_colour_is_refused(empty_booth, colours):
    with pytest.raises(BoothError, match="colour"):
        restyle(empty_booth, colours=colours)


def test_a_look_from_a_newer_release_is_refused(booth, tmp_path):
    booth.record(Setting(name="look", value='{"format": 2, "foil": true}'))
    with pytest.raises(NewerFormat):
        print_sheets(booth.ledger, tmp_path / "out.pdf", Paper.A4)
