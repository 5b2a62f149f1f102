"""macOS's Terminal has 256 colours. The tour of every screen checks the contrast of the other screens."""

from itertools import combinations

import pytest
from textual.widgets import Static

from engine.cards import Team
from engine.teams import STANDARD_TEAMS
from kiosk.core import corrections
from kiosk.core.notices import Tone
from kiosk.features.desk.ui.stack_list import CURSOR
from kiosk.ui.palette import INK, MUTED, PAPER, THEME, TONE
from kiosk.ui.widgets.camera_view import Mark
from tests.support.legibility import contrast, distance, faint_text, unsafe_glyphs

APART = 20  # by CIE76: seen at a glance
SIGNALS = [TONE[tone] for tone in (Tone.GOOD, Tone.WARNING, Tone.REFUSED)]
MEANINGS = {
    "words": [PAPER, MUTED, *SIGNALS, STANDARD_TEAMS.heroes.text, STANDARD_TEAMS.villains.text],
    "banners and buttons": [THEME.surface, *SIGNALS, STANDARD_TEAMS.heroes.fill, STANDARD_TEAMS.villains.fill],
    "tiles": [*{mark.value.sign: mark.value.fill for mark in Mark if mark is not Mark.IGNORED}.values(), INK],
}


@pytest.mark.parametrize("place", MEANINGS)
def test_colours_that_mean_different_things_stay_apart(place):
    assert [pair for pair in combinations(MEANINGS[place], 2) if distance(*pair) < APART] == []


def test_a_button_and_the_picked_row_stand_out_from_their_grounds():
    assert min(distance(THEME.panel, INK), distance(CURSOR.bgcolor, THEME.surface)) > 8


def test_every_tile_can_be_read_picked_or_not():
    for style in (style for mark in Mark for style in (mark.value.style, mark.value.picked_style)):
        assert contrast(style.color, style.bgcolor) >= 4.5, style


@pytest.mark.parametrize("team", Team)
async def test_a_visit_with_refused_cards_is_legible_from_its_first_scan_to_the_punching(kiosk, booth, cards, team):
    corrections.void(booth, [cards[1].code], reason="lost")
    async with kiosk() as driver:
        await driver.press("f2" if team is Team.HEROES else "f3")
        for card in (cards[1], cards[0]):
            await driver.scan(card.code)
            assert not faint_text(driver.app) and not unsafe_glyphs(driver.text)
        await driver.press("f5")
        await driver.shows("PUNCH")
        assert not faint_text(driver.app) and not unsafe_glyphs(driver.text)


async def test_text_that_fades_only_in_256_colours_is_found(kiosk):
    async with kiosk() as driver:
        await driver.app.screen.mount(Static("[#a0a0a0 on #303000]faded"), before=0)
        await driver.shows("faded")
        assert list(faint_text(driver.app)) == ["faded"]
