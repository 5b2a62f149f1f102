import io
import time

import pytest
from PIL import Image

from engine.cards import Team
from engine.games.duel.rules import Duel, Terms
from engine.games.game import Seat
from engine.tally.entries import Setting
from kiosk.core import corrections
from kiosk.features.cards.styling import restyle
from kiosk.features.closing import closing
from kiosk.features.games.duel import on_show
from kiosk.features.games.duel.duelling import reveal
from kiosk.features.tv import gallery
from kiosk.features.tv.gallery import Gallery
from kiosk.features.tv.picture import picture, with_duel
from tests.support.laptops import visit

HEROES, VILLAINS = Team


def test_the_latest_visits_follow_an_undo_a_move_and_a_strike(booth, cards):
    first, second, _, _ = (visit(booth, HEROES, card) for card in (cards[0], cards[6], cards[1], cards[12]))
    corrections.undo(booth, first)
    corrections.move(booth, second, VILLAINS)
    corrections.void(booth, [cards[1].code], strike=True)
    assert [(each.team, each.points) for each in picture(booth).visits] == [(HEROES, 5), (VILLAINS, 2)]


def test_a_visit_is_big_only_if_it_beats_most_before_it(booth, cards):
    best = max(cards, key=lambda card: card.design.points)
    visit(booth, HEROES, cards[0])
    visit(booth, HEROES, cards[1], best)
    visit(booth, HEROES, *cards[12:15])
    assert [each.best and each.best.name for each in picture(booth).visits] == [None, best.design.name, None]


def test_settings_that_cannot_be_read_leave_the_score_on_the_tv(booth):
    for name in ("look", "directions"):
        booth.record(Setting(name=name, value="{"))
    assert picture(booth).view.totals == {HEROES: 0, VILLAINS: 0}


def test_a_duel_leaves_the_tv_when_it_is_abandoned_and_for_the_reveal(booth, cards, monkeypatch):
    duel, _ = Duel(Terms()).apply(reveal(booth, Seat.FIRST, cards[0].code))
    on_show.put_on_show(booth, duel, ["A", "B"], "", [Seat.FIRST])
    assert with_duel(booth, picture(booth)).duel.players[0].face_down
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda now=time.time(): now + on_show.ABANDONED)  # noqa: B008
        assert with_duel(booth, picture(booth)).duel is None
    closing.seal(booth)
    closing.reveal(booth)
    assert with_duel(booth, picture(booth)).duel is None


def test_a_face_is_drawn_afresh_in_a_new_look(booth, cards):
    visit(booth, HEROES, *cards[12:15])
    before = picture(booth).visits[0].best.face
    restyle(booth, colours={"heroes": "teal"})
    assert picture(booth).visits[0].best.face != before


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
