import numpy as np
import pytest
from PIL import Image

from engine.errors import BoothError
from kiosk.features.cards.print_run import BoothPaper, print_booth_paper
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.printing.images import save_images
from kiosk.printing.sheets import Paper
from kiosk.printing.stickers import LABELS, print_stickers
from scanner.camera.decoder import decode
from scanner.camera.vision import cv2
from tests.support.pictures import render
from tests.support.printing import codes_on, page_count, stock, words_in


@pytest.mark.parametrize("bleed", [0, 3])
def test_each_card_is_one_image_of_its_true_size(empty_booth, tmp_path, bleed):
    printed = stock(empty_booth, ("../Zoë: *?", 2), ("...", 1))
    assert save_images(empty_booth.ledger, tmp_path / "shop", bleed_mm=bleed, backs=True) == 4
    back = tmp_path / "shop" / "back-heroes.png"
    for code, path in zip(printed, sorted(set((tmp_path / "shop").iterdir()) - {back}), strict=True):
        with Image.open(path) as image, Image.open(back) as behind:
            dots = image.info["dpi"][0] / 25.4
            assert image.size == behind.size == pytest.approx([(63 + 2 * bleed) * dots, (88 + 2 * bleed) * dots], abs=1)
            assert codes_on(image, dots) == {code: pytest.approx([18 + bleed, 70 + bleed, 24], abs=0.3)}


def test_images_never_mix_with_other_files_and_a_failure_leaves_none(booth, tmp_path):
    def stop(done, _):
        if done == 1:
            raise BoothError("stopped")

    (tmp_path / "out").mkdir()
    with pytest.raises(BoothError, match="stopped"):
        save_images(booth.ledger, tmp_path / "out" / "shop", dpi=30, progress=stop)
    assert not list((tmp_path / "out").iterdir())
    with pytest.raises(BoothError, match="new or empty"):
        save_images(booth.ledger, booth.folder)


# The first label's corner, as the makers' templates give it.
CORNERS = {"L7160": (7.2, 15.15), "L7161": (7.2, 8.7), "5160": (4.76, 12.7), "6576": (11.9, 12.7)}


@pytest.mark.parametrize("name", LABELS)
def test_each_sticker_is_on_its_own_label_and_names_its_card(empty_booth, tmp_path, name):
    labels, out = LABELS[name], tmp_path / "stickers.pdf"
    a_page = labels.columns * labels.rows
    stock(empty_booth, ("Captain Comet", a_page), ("Doctor Dusk", 1, 10), label="Hall")
    printed = [card.code for card, _ in empty_booth.ledger.cards()]
    assert print_stickers(empty_booth.ledger, out, labels) == 2
    page = render(out, dots=8)
    for number, code in enumerate(printed[:-1]):
        row, column = divmod(number, labels.columns)
        left, top = (
            round((CORNERS[name][0] + column * labels.pitch) * 8),
            round((CORNERS[name][1] + row * labels.height) * 8),
        )
        label = page[top : top + round(labels.height * 8), left : left + round(labels.width * 8)].copy()
        assert list(codes_on(label, 8)) == [code]
        assert (label < 250).sum() == (label[8:-8, 8:-8] < 250).sum()
    assert "Doctor Dusk Heroes, rock, 10 points" in words_in(out, 1) and "Hall, sheet" in words_in(out, 1)


@pytest.mark.parametrize("name", LABELS)
def test_a_stickered_card_never_looks_punched(empty_booth, tmp_path, name):
    # The letters of a random code decide whether the words look like a ring, so several stickers are tried.
    printed = stock(empty_booth, ("Captain Comet of the Outer Rings", 8 if name == "6576" else 1))
    print_stickers(empty_booth.ledger, tmp_path / "one.pdf", LABELS[name])
    page = render(tmp_path / "one.pdf")[:640]
    places = codes_on(page.copy(), 1)
    for through in (None, 0, 110, 255):  # what shows through a hole where a target would be
        picture = np.ascontiguousarray(page.copy())
        for x, y, side in places.values() if through is not None else ():
            cv2.circle(picture, (round(x + side * 31 / 24), round(y)), 18, through, -1)
        assert {seen.text: seen.punched for seen in decode(picture)} == dict.fromkeys(printed)


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(
    ("handout", "says"),
    [
        (BoothPaper.STAFF_GUIDE, "Punch only when"),
        (BoothPaper.ATTENDEE_POSTER, "PICK A SIDE"),
        (BoothPaper.DUEL_POSTER, "ROCK BEATS SCISSORS"),
        (BoothPaper.COMMAND_CARDS, "CONFIRM"),
    ],
)
def test_a_handout_is_one_sheet(empty_booth, tmp_path, paper, handout, says):
    print_booth_paper(empty_booth, handout, out := tmp_path / "out.pdf", paper)
    assert page_count(out) == (2 if handout is BoothPaper.STAFF_GUIDE else 1)
    assert says in words_in(out) and "Test Con" in words_in(out)
    if handout is BoothPaper.COMMAND_CARDS:
        found = codes_on(render(out, dots=4), 4)
        from_the_top = sorted(found, key=lambda code: found[code][1])
        assert from_the_top == [command_code(empty_booth.log.event_id, command) for command in Command]
