import pypdfium2
import pytest

from engine.cards import Team
from kiosk.core.decks import event_deck
from kiosk.core.known_codes import EventCodes
from kiosk.features.passes.making import make_passes
from kiosk.printing.passes import print_passes
from kiosk.printing.stickers import LABELS
from scanner.camera.files import survey_file
from scanner.reader.decoder import read_text
from scanner.scans import Source
from tests.support.printing import words_in


@pytest.mark.parametrize("labels", LABELS.values(), ids=LABELS)
def test_the_camera_reads_every_sticker_and_calls_none_used(booth, tmp_path, labels):
    made = [player for team in Team for player in make_passes(booth, team, 6)]
    assert print_passes(booth.ledger, made, tmp_path / "passes.pdf", labels) == 1
    with pypdfium2.PdfDocument(tmp_path / "passes.pdf") as document:
        document[0].render(scale=1.6).to_pil().save(tmp_path / "page.png")
    seen = survey_file(tmp_path / "page.png", event_deck(booth)).sightings
    assert {each.text for each in seen} == {player.code for player in made}
    assert not any(each.punched for each in seen)
    assert all(player.name in words_in(tmp_path / "passes.pdf") for player in made)


@pytest.mark.parametrize("keys", ["XJEUIDHTNBLPOYKQ", "ИСВАПРОЛДТЗКЫЕМЧ"], ids=["dvorak", "russian"])
def test_a_reader_is_understood_under_another_keyboard_layout(booth, passes, keys):
    typed = passes[0].code.translate(str.maketrans("BCDFGHJKLNPRSTVX", keys))
    [scan] = read_text(typed + "\n", EventCodes(booth), Source.WEDGE, layouts=True)
    assert scan.text == passes[0].code
