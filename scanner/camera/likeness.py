"""Whether two frames show the same card at a place. Cards share a frame and a back, so the match must be exact.

A face is compared in squares, so that a hand or a shadow spoils only some. The outermost squares hold its edges.
"""

from enum import IntEnum

from scanner.camera.outline import Footprint, SmallFrame
from scanner.camera.vision import Matrix, cv2, np

CELL = 11  # millimetres
SWAY = 3  # millimetres from one frame to the next, of a card in a hand
DRIFT, LEANS = 35, range(-6, 7, 2)  # millimetres and degrees, of a person behind the cards
AROUND = 10  # millimetres beyond the outermost squares, which show how far the background has moved
FAINTEST_PRINT = 3.0  # levels, as a standard deviation
FEWEST_CELLS = 10  # with print, or the face counts as blank
ALIKE, SIMILAR = 0.9, 0.7  # correlations
SHADOW, FLICKER = 0.2, 0.04  # changes of brightness, as logarithms
SOME, HALF, MOST, NEARLY_ALL = 0.35, 0.5, 0.65, 0.75  # shares of the squares. Another card seldom matches a quarter
STIRRED = 0.2  # of a face that is at rest, as by the last of a hand

_INNER = np.pad(np.ones((7, 5), bool), 1)
_FACE = CELL * _INNER.shape[1], CELL * _INNER.shape[0]


class Shows(IntEnum):
    """How much of a card still shows."""

    NOT = 0
    PARTLY = 1
    WHOLLY = 2


def shows(then: SmallFrame, now: SmallFrame, place: Footprint, *, swaying: bool = False) -> Shows:
    """`swaying` lets it have moved a little, which is safe only if no other card can have come in between."""
    before = _detail(then.cut(place, _FACE))
    face, edges = _kept(before, now, place)
    if face is not None:
        moved = _kept(before, now, _swayed(before, now, place))[0] if swaying and face <= MOST else face
        if (moved or 0) > MOST:
            return Shows.WHOLLY
        return Shows(face > SOME or (moved or 0) > HALF or (face > SOME / 2 and (edges or 0) > MOST))
    if (blank := _still_blank(then, now, place)) <= NEARLY_ALL:
        return Shows(blank > SOME and (edges is None or edges > SOME))
    if swaying and edges is not None and edges <= NEARLY_ALL:
        edges = _kept(before, now, _swayed(before, now, place))[1]
    return Shows.WHOLLY if edges is None or edges > NEARLY_ALL else Shows.NOT


def is_at_rest(before: SmallFrame, now: SmallFrame, place: Footprint) -> bool:
    if _changed(before, now, place, SHADOW) > STIRRED:
        return False
    return is_blank(before, place) or bool(shows(before, now, place, swaying=True))


def is_blank(picture: SmallFrame, place: Footprint) -> bool:
    return bool(np.count_nonzero(_printed(picture.cut(place, _FACE)) & _INNER) < FEWEST_CELLS)


def is_bare(table: SmallFrame, now: SmallFrame, place: Footprint) -> bool:
    """Whether a place shows little but what was there before any card. A chequered cloth is full of outlines."""
    seen = _detail(now.cut(place, _FACE))
    face, edges = _kept(seen, table, _swayed(seen, table, place), SIMILAR)  # the cloth or the camera may have shifted
    if face is not None:
        return face > SOME or (_kept(seen, table, _drifted(table, now, place), SIMILAR)[0] or 0) > SOME
    return _changed(table, now, place, FLICKER) < HALF if edges is None else edges > HALF


def _kept(before: Matrix, now: SmallFrame, place: Footprint, least: float = ALIKE) -> tuple[float | None, float | None]:
    """Return the shares of a card's print and of its edges that are unchanged, or None where it had too little."""
    after, power = _detail(now.cut(place, _FACE)), _by_cell(before * before)
    alike = _by_cell(before * after) / np.sqrt(power * _by_cell(after * after) + 1) > least
    parts = (alike[(power > FAINTEST_PRINT**2) & part] for part in (_INNER, ~_INNER))
    face, edges = (float(cells.mean()) if len(cells) >= FEWEST_CELLS else None for cells in parts)
    return face, edges


def _swayed(before: Matrix, now: SmallFrame, place: Footprint) -> Footprint:
    around = _detail(now.cut(place, (_FACE[0] + 2 * SWAY, _FACE[1] + 2 * SWAY)))
    fits = cv2.resize(cv2.matchTemplate(around, before, cv2.TM_CCORR), None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC)
    x, y = ((each + 0.5) / 4 - 0.5 - SWAY for each in cv2.minMaxLoc(fits)[3])
    return place.shifted(x, y)


def _drifted(table: SmallFrame, now: SmallFrame, place: Footprint) -> Footprint:
    """Return where the surroundings of a place were. The place itself has no say, as one back looks like any other."""
    around = _signs(now.cut(place, (_FACE[0] + 2 * AROUND, _FACE[1] + 2 * AROUND)))
    around[AROUND + CELL : -AROUND - CELL, AROUND + CELL : -AROUND - CELL] = 0
    size, best = (around.shape[1] + 2 * DRIFT, around.shape[0] + 2 * DRIFT), (0.0, place)
    for turned in map(place.turned, LEANS):
        _, fit, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(_signs(table.cut(turned, size)), around, cv2.TM_CCORR))
        if fit > best[0]:
            best = fit, turned.shifted(x - DRIFT, y - DRIFT)
    return best[1]


def _signs(patch: Matrix) -> Matrix:
    """Strong edges count for no more than faint ones, or a few would outvote the rest."""
    return np.asarray(np.sign(_detail(patch).round()))


def _still_blank(then: SmallFrame, now: SmallFrame, place: Footprint) -> float:
    before, after = (picture.cut(place, _FACE) for picture in (then, now))
    was, still = ~_printed(before), ~_printed(after)
    return float(np.mean((still & (_change(before, after) < SHADOW))[was & _INNER]))


def _printed(patch: Matrix) -> Matrix:
    return np.asarray(_by_cell(_detail(patch) ** 2) > FAINTEST_PRINT**2)


def _changed(then: SmallFrame, now: SmallFrame, place: Footprint, by: float) -> float:
    return float(np.mean(_change(then.cut(place, _FACE), now.cut(place, _FACE))[_INNER] > by))


def _change(before: Matrix, after: Matrix) -> Matrix:
    return np.asarray(np.abs(np.log((_by_cell(after) + 20) / (_by_cell(before) + 20))))  # black is mostly noise


def _detail(patch: Matrix) -> Matrix:
    return np.asarray(patch - cv2.blur(patch, (7, 7)))


def _by_cell(values: Matrix) -> Matrix:
    return cv2.resize(values, _INNER.shape[::-1], interpolation=cv2.INTER_AREA)
