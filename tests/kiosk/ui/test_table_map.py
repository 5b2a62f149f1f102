import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import Color, ColorSystem

from kiosk.core import corrections
from kiosk.core.map_view import MapView
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from kiosk.ui.widgets.tiling import tile
from scanner.scans import DeviceState, Health, Sighting

SHARE = st.floats(-0.1, 1.1)


def lying(card, x, y, *, upside_down=False):
    """A card with its centre at x, y, at one pixel a millimetre."""
    way = -1 if upside_down else 1
    square = ((-12, -12), (12, -12), (12, 12), (-12, 12))
    return Sighting(card.code, tuple((x + way * (dx - 13.5), y + way * (dy + 26)) for dx, dy in square))


def drawn(driver):
    table = next(each for each in driver.app.screen.query(TableMap) if each.size.area)
    return [table.render_line(y).text for y in range(table.size.height)]


def place_of(value, driver):
    [place] = [
        (found.start(), y) for y, line in enumerate(drawn(driver)) if (found := re.search(rf"\b{value}\b", line))
    ]
    return place


@given(
    st.lists(st.tuples(SHARE, SHARE), min_size=1, max_size=48),
    st.floats(0.01, 1),
    st.integers(1, 100),
    st.integers(1, 30),
)
def test_tiles_stay_inside_and_overlap_only_when_a_row_has_no_room(centres, card, columns, lines):
    tiling = tile(centres, (card, card), columns, lines)
    assert all(0 <= x <= columns - tiling.width and 0 <= y <= lines - tiling.height for x, y in tiling.corners)
    for (x, y), (other_x, other_y) in combinations(tiling.corners, 2) if len(centres) <= columns else ():
        assert abs(x - other_x) >= tiling.width or abs(y - other_y) >= tiling.height


def test_two_fans_of_overlapping_cards_stay_two_columns():
    centres = [(x + n / 500, 0.3 + n * 0.11) for x in (0.4, 0.6) for n in range(3)]
    corners = tile(centres, (0.12, 0.3), 47, 12).corners
    for fan in (corners[:3], corners[3:]):
        assert fan[0][1] < fan[1][1] < fan[2][1] and max(fan)[0] - min(fan)[0] <= 1


@pytest.mark.parametrize(("across", "down"), [(12, 4), (8, 6), (4, 12)])
async def test_two_cards_of_48_stand_out_by_shape_in_their_own_row_and_place(kiosk, booth, across, down):
    cards = [card for card, _ in booth.ledger.cards()][:48]
    corrections.void(booth, [cards[5].code, cards[42].code])
    spread = [
        lying(card, 100 + 67 * (n % across), 50 + 400 / (down - 1) * (n // across) + n % 3, upside_down=n % 5 == 0)
        for n, card in enumerate(cards)
    ]
    if down > 6:  # on their sides, as a turned camera sees them
        spread = [Sighting(each.text, tuple((y * 2, x) for x, y in each.corners)) for each in spread]
    async with kiosk() as driver:
        await driver.see(*spread)
        await driver.press("f2", "f5")
        await driver.shows("PUNCH 46 cards")
        tiles = [line.split() for line in drawn(driver) if re.search(r"\d", line)]
        assert sum(map(len, tiles)) == 48
        assert sum(bool(re.fullmatch(r"X.*|.*X", word)) for line in drawn(driver) for word in line.split()) == 2


async def test_the_map_is_turned_and_mirrored_and_the_laptop_remembers(kiosk, laptop, cards):
    top_left, bottom_right = lying(cards[-1], 150, 100), lying(cards[12], 850, 400)

    async def corner_of_25(driver):
        await driver.see(top_left, bottom_right)
        await driver.pilot.pause()
        (x, y), (other_x, other_y) = place_of(25, driver), place_of(5, driver)
        return "top" if y < other_y else "bottom", "left" if x < other_x else "right"

    async with kiosk() as driver:
        assert await corner_of_25(driver) == ("top", "left")
        await driver.more("Turn the map")
        await driver.press("right")
        assert await corner_of_25(driver) == ("top", "right")
        await driver.press("up")
        assert await corner_of_25(driver) == ("top", "left")
        await driver.press("right", "escape")
        assert await corner_of_25(driver) == ("top", "right")
    assert laptop.recall(MapView) == MapView(turns=0, mirrored=True)


async def test_a_trembling_camera_repaints_nothing_and_a_dead_one_gives_the_list_its_room(kiosk, cards, monkeypatch):
    async with kiosk() as driver:
        await driver.see(lying(cards[0], 500, 250))
        await driver.shows("1 good")
        table, draws = driver.app.screen.query_one(TableMap), []
        with monkeypatch.context() as patch:
            patch.setattr(table, "_draw", lambda: draws.append(1))
            await driver.see(lying(cards[0], 504, 247))
            assert not draws
            await driver.see(lying(cards[0], 600, 250))
            assert draws
        driver.app.set_status("Camera", DeviceState(Health.TROUBLE, "unplugged"))
        await driver.until(lambda: "Table" not in driver.text)
        assert driver.app.screen.query_one("StackList").outer_size.width == 80


def test_marks_differ_in_sign_and_in_256_colours():
    looks = {(mark.value.sign, Color.parse(mark.value.fill).downgrade(ColorSystem.EIGHT_BIT).number) for mark in Mark}
    assert len(looks) == len(dict(looks)) == len({fill for _, fill in looks})
