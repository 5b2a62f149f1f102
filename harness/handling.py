"""What printers, pockets, punches, pens and thumbs do to a card's face, in colour. Lengths are in millimetres."""

import math
from collections.abc import Callable

from harness.spreads import CARD_H, CARD_W, CODE_LEFT, CODE_SIDE, CODE_TOP, DOTS, HOLE, MISS, TARGET_X, TARGET_Y
from scanner.camera.vision import Matrix, cv2, np

Face = Matrix  # blue, green, red and opacity, each to 255
Rng = np.random.Generator

TARGET = np.array([TARGET_X, TARGET_Y])
CODE = np.array([CODE_LEFT, CODE_TOP]) + CODE_SIDE / 2
PENS = ((30, 30, 30), (140, 50, 25), (45, 35, 190))  # black, blue and red
STAMP_PADS = (*PENS, (150, 50, 110), (60, 120, 20))  # violet and green too
SKINS = ((150, 175, 225), (105, 140, 195), (55, 80, 120))


def punch(face: Face, rng: Rng) -> Face:
    centre = TARGET + _heading(rng.uniform(0, math.tau)) * MISS * math.sqrt(rng.random())
    return cv2.circle(face.copy(), _dots(centre), HOLE * DOTS // 2, (0, 0, 0, 0), cv2.FILLED)


def pen(face: Face, rng: Rng) -> Face:
    """Draw a cross, a tick or a scribble on the target, with anything from a ballpoint to a marker."""
    centre, turn, reach = TARGET + rng.uniform(-2, 2, 2), rng.uniform(0, math.tau), rng.uniform(6, 11)
    along, across = _heading(turn) * reach, _heading(turn + rng.uniform(1.2, 1.9)) * reach
    cross = [[-along, along], [-across, across]]
    tick = [[across * 0.6 - along * 0.3, -along * 0.3, along * 1.2]]
    scribble = [[along * 0.7 * (-1) ** n + across * (n - 2.5) / 5 for n in range(6)]]
    ink, width = _blank(), round(rng.uniform(0.5, 1.5) * DOTS)
    for stroke in (cross, cross, cross, tick, scribble)[rng.integers(5)]:
        cv2.polylines(ink, [np.array([_dots(centre + point) for point in stroke])], False, 255, width, cv2.LINE_AA)
    return _inked(face, ink, PENS[rng.integers(len(PENS))])


def stamp(face: Face, rng: Rng) -> Face:
    """Press a star, a dot or a boxed word on the target, unevenly."""
    ink, centre, radius = _blank(), TARGET + rng.uniform(-2.5, 2.5, 2), rng.uniform(4, 7)
    x, y = _dots(centre)
    shape = rng.integers(3)
    if shape == 0:
        points = [centre + _heading(n * math.tau / 10) * radius * (1, 0.45)[n % 2] for n in range(10)]
        cv2.fillPoly(ink, [np.array([_dots(point) for point in points])], 255)
    elif shape == 1:
        cv2.circle(ink, (x, y), round(0.7 * radius * DOTS), 255, cv2.FILLED)
    else:
        cv2.putText(ink, "USED", (x - 72, y + 20), cv2.FONT_HERSHEY_SIMPLEX, 2, 255, 6)
        cv2.rectangle(ink, (x - 85, y - 42), (x + 85, y + 42), 255, 6)
    ink = cv2.warpAffine(ink, cv2.getRotationMatrix2D((x, y), rng.uniform(0, 360), 1), ink.shape[::-1])
    return _inked(face, ink * (0.7 + 0.3 * _blotches(rng, 1.5)), STAMP_PADS[rng.integers(len(STAMP_PADS))])


USES: dict[str, Callable[[Face, Rng], Face]] = {"hole": punch, "pen": pen, "stamp": stamp}


def wear(face: Face, rng: Rng) -> Face:
    """Rub the ink off in patches, and crease the card: a crease cracks the ink, and gathers a little dirt."""
    rubbed, creases = np.clip((_blotches(rng, 2.5) - 0.68) * 6, 0, 0.7), _blank()
    for _ in range(rng.integers(1, 4)):
        through, way = rng.uniform((0, 30), (CARD_W, CARD_H)), _heading(rng.uniform(0, math.pi)) * 100
        cv2.line(creases, _dots(through - way), _dots(through + way), 255, int(rng.integers(3, 8)), cv2.LINE_AA)
    return _painted(_painted(face, rubbed, (240, 240, 240)), creases / 300, (205, 208, 212))


def smudge(face: Face, rng: Rng) -> Face:
    """Let the code's ink run, as under a spilt drink, until nothing can read it."""
    (left, top), (right, bottom) = _dots(CODE - CODE_SIDE / 2), _dots(CODE + CODE_SIDE / 2)
    run, wet = cv2.GaussianBlur(face[top:bottom, left:right], (0, 0), rng.uniform(3, 5) * DOTS), face.copy()
    wet[top:bottom, left:right] = run
    return wet


def inkjet(face: Face, rng: Rng) -> Face:
    """Spread the ink into the paper, and leave the pale streaks of blocked nozzles."""
    spread = cv2.GaussianBlur(cv2.erode(face, np.ones((5, 5), np.uint8)), (0, 0), 1.2)
    streaks, pitch = _blank(), rng.uniform(4, 7)
    streaks[(np.arange(len(streaks)) / DOTS + rng.uniform(0, pitch)) % pitch < 0.4] = 1
    return _painted(spread, 0.1 + 0.6 * streaks, (250, 250, 250))


def hide(face: Face, share: float, rng: Rng, other: Face | None = None) -> Face:
    """Cover this share of the code, from any side, with a thumb or else with an edge or corner of the other card."""
    way, size = _heading(rng.uniform(0, math.tau)), (CARD_W * DOTS, CARD_H * DOTS)
    if other is None:
        other = np.zeros((90 * DOTS, 18 * DOTS, 4), np.uint8)
        cv2.line(other, (9 * DOTS, 9 * DOTS), (9 * DOTS, 81 * DOTS), (*SKINS[rng.integers(3)], 255), 17 * DOTS)
        turn = 90 - math.degrees(math.atan2(way[1], way[0])) + rng.uniform(-8, 8)
    else:
        turn = rng.uniform(0, 360)
    middle = np.array(other.shape[1::-1]) / 2
    turned = cv2.getRotationMatrix2D(middle.tolist(), turn, 1)
    near, far = 0.0, 90.0
    for _ in range(10):
        place = turned.copy()
        place[:, 2] += (CODE + way * (near + far) / 2) * DOTS - middle
        over_code = place - [[0, 0, CODE_LEFT * DOTS], [0, 0, CODE_TOP * DOTS]]
        hidden = cv2.warpAffine(other, over_code, (CODE_SIDE * DOTS,) * 2)[..., 3].mean() / 255
        near, far = ((near + far) / 2, far) if hidden > share else (near, (near + far) / 2)
    return _laid_on(face, cv2.warpAffine(other, place, size))


def graze(face: Face, rng: Rng, other: Face) -> Face:
    """Lay a thumb, or an edge of the other card, some way onto the target and clear of the code."""
    turn, cover = rng.uniform(-110, 110), np.zeros_like(face)
    way, depth = _heading(math.radians(turn)), rng.uniform(-3, 8)
    if rng.random() < 0.5:
        box = _dots(TARGET + way * (depth + 20)), (40 * DOTS, 16 * DOTS), turn
        cv2.ellipse(cover, box, (*SKINS[rng.integers(3)], 255), cv2.FILLED)
    else:
        place = cv2.getRotationMatrix2D((0, 0), -turn, 1)
        place[:, 2] = (TARGET + way * depth) * DOTS - place[:, 1] * rng.uniform(5, CARD_H - 5) * DOTS
        cover = cv2.warpAffine(other, place, face.shape[1::-1])
        cover[:, : 35 * DOTS] = 0
    return _laid_on(face, cover)


def _laid_on(face: Face, cover: Face) -> Face:
    opacity = cover[..., 3].astype(np.float32) / 255
    shaded = _painted(face, 0.3 * cv2.GaussianBlur(opacity, (0, 0), 0.5 * DOTS), (0, 0, 0))
    return cv2.blendLinear(cover, shaded, opacity, 1 - opacity)


def _painted(face: Face, opacity: Matrix, colour: tuple[int, int, int]) -> Face:
    paint, opacity = face.copy(), opacity.astype(np.float32)
    paint[..., :3] = colour
    return cv2.blendLinear(paint, face, opacity, 1 - opacity)


def _inked(face: Face, ink: Matrix, colour: tuple[int, int, int]) -> Face:
    """Ink only darkens what is under it."""
    return cv2.min(face, _painted(face, ink / 255, colour))


def _blotches(rng: Rng, size: float) -> Matrix:
    coarse = rng.random((round(CARD_H / size), round(CARD_W / size)), np.float32)
    return np.clip(cv2.resize(coarse, (CARD_W * DOTS, CARD_H * DOTS), interpolation=cv2.INTER_CUBIC), 0, 1)


def _blank() -> Matrix:
    return np.zeros((CARD_H * DOTS, CARD_W * DOTS), np.uint8)


def _heading(angle: float) -> Matrix:
    return np.array([math.cos(angle), math.sin(angle)])


def _dots(point: Matrix) -> tuple[int, int]:
    return round(point[0] * DOTS), round(point[1] * DOTS)
