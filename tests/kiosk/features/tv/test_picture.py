import io

import pytest
from PIL import Image

from engine.cards import Team
from engine.tally.entries import Setting
from kiosk.core import corrections
from kiosk.features.tv import gallery
from kiosk.features.tv.gallery import Gallery
from kiosk.features.tv.picture import picture
from tests.support.laptops import visit

HEROES, VILLAINS = Team


def test_the_latest_visits_follow_an_undo_a_move_and_a_strike(booth, cards):
    first, second, _, _ = (visit(booth, HEROES, card) for card in (cards[0], cards[6], cards[1], cards[12]))
    corrections.undo(booth, first)
    corrections.move(booth, second, VILLAINS)
    corrections.void(booth, [cards[1].code], strike=True)
    assert [(each.team, each.points) for each in picture(booth).visits] == [(HEROES, 5), (VILLAINS, 2)]


def test_settings_that_cannot_be_read_leave_the_score_on_the_tv(booth):
    for name in ("look", "directions"):
        booth.record(Setting(name=name, value="{"))
    assert picture(booth).view.totals == {HEROES: 0, VILLAINS: 0}


@pytest.fixture
def images(booth):
    made = Gallery(booth.folder, booth.laptop)
    yield made
    made.close()


def test_the_gallery_gives_only_what_is_on_show_and_forgets_the_oldest(images, cards, monkeypatch):
    monkeypatch.setattr(gallery, "KEPT", 2)

    def drawn(number):
        images.show({str(number): cards[number].design})
        drawing = images.on_show(str(number))
        assert Image.open(io.BytesIO(drawing.result())).width > 1000
        return drawing

    first, second = drawn(0), drawn(1)
    assert images.on_show("0") is None
    assert drawn(0) is first
    drawn(2)
    assert drawn(1) is not second
