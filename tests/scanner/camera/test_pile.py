"""Cards put down just so, one awkward case at a time. The tests say which codes are read."""

from functools import cache
from itertools import product

import pytest

from harness import piles, scenes
from harness.spreads import CARD_H, CARD_W, move
from scanner.camera.outline import Footprint, SmallFrame
from scanner.camera.piles import Piles
from scanner.camera.vision import cv2, np

SIZE, SCALE, FPS = (480, 300), 1.2, 15  # pixels, pixels a millimetre, and frames a second
BACK, BLANK, HAND = "back", "blank", "hand"
GROUNDS = {
    "black": np.full(SIZE[::-1], 35.0),
    "white": np.full(SIZE[::-1], 215.0),
    "wood": np.full(SIZE[::-1], 110.0),
    "gingham": 220.0 - 60 * (np.indices(SIZE[::-1]) // 11 % 2).sum(0),
}


@cache
def faces():
    printed = dict(zip("abcde", scenes.colour_faces(scenes.seeded_codes(5, 900)).values(), strict=True))
    greys = {name: cv2.cvtColor(face, cv2.COLOR_BGRA2GRAY) for name, face in printed.items()}
    greys |= {BACK: cv2.cvtColor(piles.printed_back(), cv2.COLOR_BGRA2GRAY), BLANK: np.full_like(greys["a"], 255)}
    size = round(CARD_W * SCALE), round(CARD_H * SCALE)
    return {name: 20 + 0.85 * cv2.resize(grey, size, interpolation=cv2.INTER_AREA) for name, grey in greys.items()}


class Table:
    def __init__(self, ground="wood"):
        self.ground = GROUNDS[ground] if isinstance(ground, str) else ground
        self.picture, self.piles, self.at = self.ground, Piles(), 0.0
        self.read, self.withdrawn, self._rng = {}, [], np.random.default_rng(1)
        self.watch(8)

    def watch(self, frames=4, picture=None, read=None):
        for _ in range(frames):
            noisy = (self.picture if picture is None else picture) + self._rng.normal(0, 1.5, SIZE[::-1])
            self.at += 1 / FPS
            frame = SmallFrame(noisy.clip(0, 255).astype(np.uint8), 1)
            self.piles.see(self.at, frame, self.read if read is None else read, moving=True)
            self.withdrawn += self.piles.withdrawn

    def deal(self, name, x=0, y=0, degrees=0, *, read=True, still_read="", frames=4):
        """One frame shows it as a smear, and then it lies there. `still_read` are the codes that it leaves in view."""
        face, place = faces()[name], move(*np.divide(SIZE, 2), scale=SCALE) @ move(x, y, degrees)
        onto = place @ move(0, 0, scale=1 / SCALE) @ move(*(1 - np.array(face.shape[::-1])) / 2)
        own, opacity = (cv2.warpAffine(each, onto[:2], SIZE) for each in (face, np.ones_like(face)))
        self.read = {other: self.read[other] for other in still_read}
        self.watch(1, self.picture * (1 - cv2.blur(opacity, (41, 1))) + cv2.blur(own, (41, 1)))
        self.picture = self.picture * (1 - opacity) + own
        if read and name not in (BACK, BLANK):
            right, down, middle = (complex(*column) for column in place[:2].T)
            self.read[name] = Footprint(middle, right, down)
        self.watch(frames)

    def clear(self, frames=4):
        self.picture, self.read = self.ground, {}
        self.watch(frames)

    def rest_hand(self, reach):
        """It comes in from the right, to so many millimetres past the middle."""
        tip = round(SIZE[0] / 2 + (25 - reach) * SCALE), SIZE[1] // 2 + 20
        self.watch(6, cv2.line(self.picture.copy(), tip, (SIZE[0], SIZE[1]), 150, round(50 * SCALE)), {})
        self.watch(2)

    @property
    def order(self):
        """Each pile from the bottom up, with a question mark for a card that was not read."""
        return ["".join(each if isinstance(each, str) else "?" for each in pile[::-1]) for pile in self.piles.order]


# Among a pale cloth's many edges, the camera can take two blank backs for one.
@pytest.mark.parametrize(("back", "ground"), [*product([BACK], GROUNDS), *product([BLANK], ["black", "white", "wood"])])
def test_backs_in_a_row_are_each_noticed_under_a_pile_and_on_it(ground, back):
    table = Table(ground)
    for name, *place in [(back, 0, 0, 3), (back, 7, -6, -7), ("a", 0, 2), (back, -4, 4, 5), (back, 5, -4, -6), ("b",)]:
        table.deal(name, *place)
    assert table.order == ["??a??b"]


def test_a_back_that_leaves_the_code_beneath_in_view_is_noticed_and_stays():
    table = Table()
    table.deal("a")
    table.deal("b", 2, 1)
    table.deal(BACK, 24, -12, 6, still_read="b", frames=10)
    assert (table.order, table.withdrawn) == (["ab?"], [])


def test_a_code_that_sticks_out_lower_down_does_not_stop_the_watch():
    table = Table()
    table.deal("a", -27)
    table.deal("b", 2, 1, still_read="a")
    table.deal("c", 4, -3, 4, read=False, still_read="a")
    assert table.order == ["ab?"]


def test_an_unread_face_is_not_taken_for_the_next_card_that_lands_just_there():
    table = Table()
    table.deal("a", 3, 3, 4)
    table.deal("b", read=False)
    table.deal("c", 1, 0)
    assert table.order == ["a?c"]


def test_cards_that_land_on_either_side_of_a_pile_stay_one_pile():
    table = Table()
    for name, x in zip("abcde", (0, 2, -23, 23, 0), strict=True):
        table.deal(name, x)
    assert table.order == ["abcde"]


@pytest.mark.parametrize("reach", [0, 20, 45])
@pytest.mark.parametrize(("top", "order"), [("b", "abc"), (BACK, "a?c"), (BLANK, "a?c")])
def test_a_hand_that_rests_on_the_pile_is_no_card(top, order, reach):
    table = Table("gingham")
    table.deal("a", -5, 4, 6)
    table.deal(top, 3, -2, -3)
    table.rest_hand(reach)
    table.deal("c")
    assert table.order == [order]


def test_a_cloth_that_has_shifted_is_no_card():
    table = Table("gingham")
    table.picture = np.roll(table.picture, (2, 1), (0, 1))
    table.watch()
    table.deal("a")
    table.deal("b", 3, 3)
    assert table.order == ["ab"]


@pytest.mark.parametrize(("lost_s", "order"), [(0, "ab"), (1.5, "?ab")])
def test_cards_may_have_been_missed_if_a_pile_is_growing_when_a_hold_up_ends(lost_s, order):
    table = Table()
    table.at += lost_s
    table.deal("a")
    table.deal("b", 3, 3)
    assert table.order == [order]


def test_a_card_that_was_read_only_on_the_source_pile_has_its_place_in_the_other():
    table = Table()
    table.deal("a", -70)
    for uncovered, lands in (("b", True), ("c", True), ("d", False), ("e", True)):
        table.deal(uncovered, 70, frames=2)
        if lands:
            table.deal(uncovered, -70, frames=2)
    assert table.order == ["abcde"]


@pytest.mark.parametrize(("x", "y"), [(0, 24), (0, -24), (18, 10), (-18, -10)])
def test_a_back_that_sticks_out_from_under_the_next_card_is_not_that_card(x, y):
    table = Table()
    table.deal("a")
    table.deal(BACK, 2, 1)
    table.deal("b", 2 + 1.5 * x, 1 + 1.5 * y)
    assert table.order == ["a?b"]


def test_backs_that_are_dealt_slowly_are_each_noticed_under_a_pile():
    table = Table()
    for name, *place in [(BACK, 0, 0, 3), (BACK, 7, -6, -7), ("a", 0, 2)]:
        table.deal(name, *place, frames=2 * FPS)
    assert table.order == ["??a"]


def test_backs_that_were_taken_away_are_not_under_the_pile():
    table = Table()
    table.deal(BACK, frames=FPS)
    table.clear(frames=2 * FPS)
    table.deal("a")
    table.deal("b", 3, 3)
    assert table.order == ["ab"]


def test_a_back_is_noticed_where_the_last_pile_has_just_been_pushed_away():
    table = Table()
    table.deal("a")
    table.deal("b", 3, 3)
    table.clear()
    table.deal("b", 120)
    for name, x in ((BACK, 2), ("c", -2)):
        table.deal(name, x, still_read="b")
    assert table.order == ["ab", "?c"]


@pytest.mark.parametrize(("again", "order"), [("b", "acdb"), ("dcba", "dcba")])
def test_a_card_that_is_dealt_again_is_on_top(again, order):
    table = Table()
    for name in "abcd":
        table.deal(name)
    table.clear(frames=FPS)
    for name in again:
        table.deal(name, 4, -3, 3)
    assert table.order == [order]


def test_a_look_into_the_pile_leaves_its_order():
    table = Table()
    for name, x in zip("abcdbd", (0, 3, -2, 5, 3, 1), strict=True):
        table.deal(name, x, frames=10)
    assert table.order == ["abcd"]


def test_a_card_that_is_pulled_out_takes_no_others_with_it():
    table = Table()
    for name in "abcd":
        table.deal(name)
    table.deal("c", 100, still_read="d")
    assert table.order == ["abd"]


def test_a_pile_that_is_put_on_another_brings_all_its_cards():
    table = Table()
    for name, x in (("a", -60), ("b", -57), ("c", 60), (BACK, 64), ("d", 58)):
        table.deal(name, x)
    table.clear(frames=0)
    table.deal("d", -58)
    assert table.order == ["abc?d"]


@pytest.mark.parametrize(("back", "order"), [((), "ab"), ((BACK,), "a?b")])
def test_a_printed_shirt_that_sways_behind_the_cards_is_no_card(back, order):
    weave = cv2.resize(np.random.default_rng(2).normal(0, 12, (60, 96)), SIZE, interpolation=cv2.INTER_CUBIC)
    shirt = cv2.rectangle(np.full(SIZE[::-1], 60.0), (203, 98), (277, 202), 170, -1) + weave
    table = Table(shirt)
    for name, swayed in zip(("a", *back, "b"), (14, -11, 19), strict=False):
        table.deal(name, frames=6)
        table.ground = np.roll(shirt, (4, swayed), (0, 1))
        table.clear(frames=6)
    assert table.order == [order]


@pytest.mark.parametrize("place", [(29, 5), (-6, -29)])
def test_a_back_that_lands_wide_of_the_pile_is_noticed(place):
    table = Table()
    table.deal("a")
    table.deal("b", 1, 1)
    table.deal(BACK, *place)
    assert table.order == ["ab?"]


@pytest.mark.parametrize("cleared", [True, False])
def test_a_back_that_begins_the_next_pile_on_the_same_spot_is_reported_again_with_its_first_card(cleared):
    table = Table()
    table.deal("a")
    table.deal("b", 3, 3)
    if cleared:
        table.clear()
    table.deal(BACK, -3, 2, 5)
    [(spot, *_)] = table.piles.order
    table.deal("c")
    assert (table.order, table.withdrawn) == (["ab?c"], [spot] if cleared else [])


@pytest.mark.parametrize("hidden_when_read", [False, True])
def test_a_card_that_lands_with_a_thumb_on_its_code_is_one_card(hidden_when_read):
    table = Table()
    table.deal("a", -4, 3, 5)
    table.deal("b", frames=0)
    (x, y), read = np.floor_divide(SIZE, 2).tolist(), table.read
    thumb = cv2.line(table.picture.copy(), (x - 16, y + 31), (x - 200, y + 60), 150, 22)
    palm = cv2.line(table.picture.copy(), (x, y - 25), (x - 200, y - 25), 150, 84)
    table.watch(4, thumb, {})
    assert table.piles.withdrawn == [] and table.piles.unread_top(read["b"]) is not None
    table.watch(4, palm, read if hidden_when_read else {})
    table.watch()
    assert table.order == ["ab"]
