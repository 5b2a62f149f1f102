from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from engine.cards import Team
from harness.spreads import cover, faces
from kiosk.core.decks import event_deck
from kiosk.features.passes.making import make_passes
from scanner.camera.files import survey_file
from scanner.scans import ScanError
from tests.support.pictures import film
from tests.support.shell import Shell
from tests.support.spreads import blotted, deck, punched, shots, texts, unreadable

TILED = Path(__file__).parents[3] / "inputs" / "tiled.heic"


@pytest.fixture
def photo(cards, tmp_path):
    """A whole card, a punched one and one that cannot be read."""
    a, b, c = faces(cards[:3])
    Image.fromarray(shots([a, punched(b), unreadable(c)])[0]).save(tmp_path / "photo.png")
    return tmp_path / "photo.png"


def test_a_card_that_looks_punched_is_counted_only_when_asked(shell, cards, photo):
    first = shell.json("count", "--team", "heroes", "--photo", photo)
    verdicts = {card["code"]: card["verdict"] for card in first["cards"]}
    assert (verdicts, first["unread"]) == ({cards[0].code: "counted", cards[1].code: "looks_punched"}, 1)
    again = shell.run("count", "--team", "heroes", "--photo", photo, "--count-punched").stdout
    assert "1 card and 1 point" in again
    assert "1 code found but not read" in again


def test_scan_judges_the_punch_only_beside_a_code_of_ours(shell, cards, tmp_path):
    a, b = faces(cards[:2])
    foreign = punched(deck()[0])  # its check letters fail
    video = film(tmp_path / "table.avi", [(shots([a, punched(b), foreign])[0], 1)])
    [found] = shell.json("scan", video)
    assert {c["text"]: c["punched"] for c in found["codes"]} == {a.text: False, b.text: True, foreign.text: None}


def test_a_phones_photo_is_read_as_taken(tmp_path):
    cards = [punched(deck()[0]), *deck()[1:9]]
    upright, exif = Image.fromarray(shots(cards, height=1080)[0]).resize((4624, 2601)), Image.Exif()
    exif[0x0112] = 6
    upright.rotate(90, expand=True).convert("RGB").save(tmp_path / "phone.jpg", exif=exif)
    assert {s.text: s.punched for s in survey_file(tmp_path / "phone.jpg").sightings} == {
        c.text: c.punched for c in cards
    }


@pytest.mark.parametrize("name", ["plain.webp", "deep.png", "clear.png"])
def test_every_kind_of_picture_gives_the_same_codes(tmp_path, name):
    [grey] = shots(deck()[:2])
    pixels = {"deep.png": grey.astype(np.uint16) * 257, "clear.png": np.dstack([0 * grey, ~grey])}.get(name, grey)
    Image.fromarray(pixels).save(tmp_path / name)
    assert texts(survey_file(tmp_path / name).sightings) == texts(deck()[:2])


@pytest.mark.parametrize("side", [10_001, 15_000])
def test_a_photo_over_100_megapixels_is_refused_unopened(tmp_path, side):
    (tmp_path / "huge.pgm").write_bytes(b"P5 %d %d 255 " % (side, side))
    with pytest.raises(ScanError, match="over 100 megapixels"):
        survey_file(tmp_path / "huge.pgm")


def test_a_damaged_photo_stops_the_whole_visit(shell, booth, photo, tmp_path):
    (tmp_path / "cut.png").write_bytes(photo.read_bytes()[:5000])
    done = shell.run("count", "--team", "heroes", "--photo", photo, "--photo", tmp_path / "cut.png", exits=1)
    assert "cut.png" in done.stderr
    assert booth.ledger.score().heroes == 0


def test_a_phones_tiled_heic_is_read_whole():
    pytest.importorskip("pi_heif")
    """Its codes lie across the seams of its 15 tiles."""
    assert texts(survey_file(TILED).sightings) == {"TILE 1", "TILE 2", "TILE 3"}


def test_a_damaged_heic_is_an_error_and_not_an_empty_photo(tmp_path):
    pytest.importorskip("pi_heif")
    (tmp_path / "cut.heic").write_bytes(TILED.read_bytes()[:-1500])
    with pytest.raises(ScanError, match=r"cut\.heic"):
        survey_file(tmp_path / "cut.heic")


def test_every_page_of_a_tiff_is_read(tmp_path):
    a, b, c = deck()[:3]
    first, *rest = (Image.fromarray(shots(cards)[0]) for cards in ([a], [], [b, unreadable(c)]))
    first.save(tmp_path / "scan.tif", save_all=True, append_images=rest)
    found = survey_file(tmp_path / "scan.tif")
    assert (texts(found.sightings), found.unread) == ({a.text, b.text}, 1)


def test_a_tiff_of_too_many_pages_is_refused(tmp_path):
    page = Image.new("L", (8, 8))
    page.save(tmp_path / "book.tif", save_all=True, append_images=[page] * 200)
    with pytest.raises(ScanError, match="over 200 pages"):
        survey_file(tmp_path / "book.tif")


def test_scan_and_count_know_the_events_cards_and_scan_needs_no_event(shell, cards, tmp_path):
    Image.fromarray(shots([blotted(faces(cards[:1])[0])])[0]).save(photo := tmp_path / "blotted.png")
    [unknown], [known] = Shell(tmp_path / "no event").json("scan", photo), shell.json("scan", photo)
    assert (unknown["codes"], unknown["unread"]) == ([], 1)
    assert (known["codes"], known["unread"]) == ([{"text": cards[0].code, "punched": False}], 0)
    assert shell.json("count", "--team", "heroes", "--photo", photo)["points"] == 1
    assert not (tmp_path / "no event").exists()


def test_count_says_when_a_target_could_not_be_seen(shell, cards, tmp_path):
    a, b = faces(cards[:2])
    Image.fromarray(shots([a, cover(b, np.random.default_rng(0))])[0]).save(tmp_path / "thumb.png")
    said = shell.run("count", "--team", "heroes", "--photo", tmp_path / "thumb.png").stdout
    assert "Could not see whether 1 counted card had a hole or a mark" in said
    listed = shell.json("count", "--team", "heroes", "--photo", tmp_path / "thumb.png", cards[2].code)["cards"]
    assert {card["code"]: card["target_seen"] for card in listed} == {a.text: True, b.text: False, cards[2].code: False}


def test_a_video_that_is_cut_off_counts_nothing(shell, booth, cards, tmp_path):
    video = film(tmp_path / "table.avi", [(shots([face])[0], 1) for face in faces(cards[:2])])
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    assert "cut off" in shell.run("count", "--team", "heroes", "--photo", video, exits=1).stderr
    assert booth.ledger.score().heroes == 0


def test_a_pass_is_in_the_deck(booth):
    [player] = make_passes(booth, Team.HEROES, 1)
    assert player.code in event_deck(booth)
