"""Seeded, webcam-like frames of our own printed cards spread on a table. The seed fixes the scene, and each shot is
another exposure of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, product
from zlib import crc32

from engine import cards as printed
from engine.codes import LENGTH, LETTERS
from kiosk.features.practice.event import practice_booth
from kiosk.printing.press import open_press
from scanner.camera.vision import Grey, Matrix, cv2, np

# Lengths are in millimetres; places are measured from the card's top left corner.
CARD_W, CARD_H, GAP = 63, 88, 4
CODE_LEFT, CODE_TOP, CODE_SIDE = 6, 58, 24
TARGET_X, TARGET_Y, HOLE, MISS = 49, 70, 6, 3
DOTS = 10  # pixels a millimetre in a card's face
SUPER = 2  # the table is drawn this many times finer than the frame
PAPER, INK = 225, 35
CONDITIONS = ("clean", "dim", "defocus", "motion", "glare", "tilt45", "jpeg", "booth")


@dataclass(frozen=True)
class Card:
    """One card to lay in a scene."""

    text: str
    face: Grey
    punched: bool = False


@dataclass(frozen=True)
class Scene:
    """A scene describes a synthetic frame: its cards, its size and what spoils it."""

    cards: int = 9
    height: int = 1080
    condition: str = "clean"
    seed: int = 0

    @property
    def size(self) -> tuple[int, int]:
        return self.height * 16 // 9, self.height

    @property
    def own_seed(self) -> int:
        """One that no other scene has, so that each gets holes of its own."""
        return crc32(repr(self).encode())


HARD_LAYOUTS = ((24, 1080), (24, 720), (48, 1080))


def hard_suite(seeds: Sequence[int]) -> list[Scene]:
    return [Scene(*layout, *rest) for layout in HARD_LAYOUTS for rest in product(CONDITIONS, seeds)]


def faces(cards: Sequence[printed.Card]) -> list[Card]:
    """Render faces as the press prints them, in grey ink on grey paper."""
    with open_press() as press:
        pictures = press.card_pictures(cards, DOTS * 25.4)
    greys: list[Matrix] = [np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), 0)) for png in pictures]
    inked = [(INK + grey * ((PAPER - INK) / 255)).astype(np.uint8) for grey in greys]
    return [Card(card.code, face) for card, face in zip(cards, inked, strict=True)]


def with_codes(texts: Sequence[str]) -> list[printed.Card]:
    """Return the starter list's designs, in turn, with these codes."""
    with practice_booth() as booth:
        designs = {card.design_id: card for card, _ in booth.ledger.cards("heroes")}.values()
    return [replace(card, code=text) for text, card in zip(texts, cycle(designs))]


def deck(seed: int, size: int = 48) -> list[Card]:
    """The starter list's designs, with seeded codes."""
    rng = np.random.default_rng([seed, 1])
    texts = ["C" + "".join(rng.choice(list(LETTERS), LENGTH - 1)) for _ in range(size)]
    return faces(with_codes(texts))


def glint(card: Card, rng: np.random.Generator) -> Card:
    """A lamp's sharp reflection on the target, 2 to 5 mm wide."""
    x, y = (np.array([TARGET_X, TARGET_Y]) + rng.uniform(-3, 3, 2)) * DOTS
    spot = cv2.circle(card.face.copy(), (round(x), round(y)), round(rng.uniform(1, 2.5) * DOTS), 255, cv2.FILLED)
    return replace(card, face=spot)


def cover(card: Card, rng: np.random.Generator) -> Card:
    """A thumb, from the card's right edge onto the target."""
    x, y = (np.array([TARGET_X + 8, TARGET_Y]) + rng.uniform(-4, 4, 2)) * DOTS
    box = (x, y), (26 * DOTS, 15 * DOTS), rng.uniform(-40, 40)
    return replace(card, face=cv2.ellipse(card.face.copy(), box, int(rng.integers(60, 200)), cv2.FILLED))


def without_code(card: Card, rng: np.random.Generator) -> Card:
    """Put random modules in the code's place: the likeliest thing to be taken for one."""
    face, side = card.face.copy(), CODE_SIDE * DOTS
    modules = np.where(rng.random((21, 21)) < 0.5, INK, PAPER).astype(np.uint8)
    face[CODE_TOP * DOTS :, CODE_LEFT * DOTS :][:side, :side] = cv2.resize(
        modules, (side, side), interpolation=cv2.INTER_NEAREST
    )
    return replace(card, face=face)


def punch(card: Card, behind: Grey, rng: np.random.Generator) -> Card:
    """A hole up to MISS off the target's centre, through which `behind` (a card's size) shows."""
    miss, angle = MISS * math.sqrt(rng.random()), rng.uniform(0, math.tau)
    centre = round((TARGET_X + miss * math.cos(angle)) * DOTS), round((TARGET_Y + miss * math.sin(angle)) * DOTS)
    hole = cv2.circle(np.zeros_like(card.face), centre, HOLE * DOTS // 2, 1, cv2.FILLED)
    return replace(card, face=np.where(hole, behind, card.face), punched=True)


def backdrops(other: Card, rng: np.random.Generator) -> dict[str, Grey]:
    """What may show through a hole: a table, or some part of another card."""
    h, w = other.face.shape
    return {
        "dark": _texture(rng, w, h, 10, 20, 70),
        "white": _texture(rng, w, h, 10, 215, 240),
        "textured": _texture(rng, w, h, 20, 20, 235),
        "card": np.roll(other.face, (rng.integers(h), rng.integers(w)), (0, 1)),
    }


def punch_some(cards: Sequence[Card], share: float, seed: int) -> list[Card]:
    rng, result = np.random.default_rng([seed, 2]), list(cards)
    for turn, i in enumerate(rng.permutation(len(cards))[: round(share * len(cards))]):
        behind = list(backdrops(cards[i - 1], rng).values())
        result[i] = punch(cards[i], behind[(seed + turn) % len(behind)], rng)
    return result


def lay_out(cards: Sequence[Card], scene: Scene) -> Grey:
    """The cards in loose rows, some upside down, as a perfect camera sees them."""
    rng = np.random.default_rng([scene.seed, 3])
    rows = max(1, round(math.sqrt(len(cards) / 2.4)))
    columns = math.ceil(len(cards) / rows)
    tilt = {"tilt45": 45, "booth": 15}.get(scene.condition, rng.uniform(0, 3))
    view = move(0, 0, scale=SUPER) @ _camera(columns * (CARD_W + GAP), rows * (CARD_H + GAP), scene.size, tilt)
    table = _texture(rng, scene.size[0] * SUPER, scene.size[1] * SUPER, 9, 60, 110)
    for i, card in enumerate(cards):
        x = (i % columns - (columns - 1) / 2) * (CARD_W + GAP) + rng.uniform(-1, 1)
        y = (i // columns - (rows - 1) / 2) * (CARD_H + GAP) + rng.uniform(-1, 1)
        place = view @ move(x, y, rng.uniform(-6, 6) + 180 * (rng.random() < 0.2))
        corners = _corners(place, CARD_W, CARD_H).clip(0).astype(int)
        (left, top), (right, bottom) = corners.min(0), corners.max(0) + 1
        patch = table[top:bottom, left:right]
        onto = move(-left, -top) @ place @ move(-CARD_W / 2, -CARD_H / 2, scale=1 / DOTS)
        face = cv2.GaussianBlur(card.face, (3, 3), 0.6)
        patch[:] = cv2.warpPerspective(face, onto, patch.shape[::-1], patch.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    return table


def expose(table: Grey, scene: Scene, shot: int = 0) -> Grey:
    """One frame. Light and glare belong to the scene; shake, smear and noise to the shot."""
    rng, moment = np.random.default_rng([scene.seed, 4]), np.random.default_rng([scene.seed, 5, shot])
    (w, h), condition = scene.size, scene.condition
    shake = move(*moment.uniform(-2, 2, 2) * SUPER)[:2]
    shaken = cv2.warpAffine(table, shake, table.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    image: Matrix = cv2.resize(shaken, (w, h), interpolation=cv2.INTER_AREA).astype(np.float32)
    image *= _texture(rng, w, h, w, 205, 256) * np.float32({"dim": 0.25, "booth": 0.7}.get(condition, 1) / 255)
    if condition in ("glare", "booth"):
        patches = cv2.GaussianBlur(_texture(rng, w // 4, h // 4, w // 64, 0, 256), (0, 0), 3)
        veil = np.clip((cv2.resize(patches, (w, h)).astype(np.float32) - 120) / 90, 0, 1)
        image += (270 - image) * veil * (0.9 if condition == "glare" else 0.4)
    image = cv2.GaussianBlur(image, (0, 0), {"defocus": 1.5, "booth": 1.1}.get(condition, 0.7))
    if condition == "motion":
        steps, angle = np.linspace(-0.5, 0.5, 64) * moment.uniform(3, 7), moment.uniform(0, math.pi)
        smear = np.histogram2d(steps * math.sin(angle), steps * math.cos(angle), 9, [[-4.5, 4.5]] * 2)[0]
        image = cv2.filter2D(image, -1, smear / smear.sum())
    image = image + moment.standard_normal((h, w), np.float32) * {"dim": 7, "booth": 5}.get(condition, 2)
    frame: Grey = np.clip(image + 0.5, 0, 255).astype(np.uint8)
    if quality := {"jpeg": 20, "booth": 60}.get(condition):
        frame = np.asarray(cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 0))
    return frame


def _texture(rng: np.random.Generator, w: int, h: int, cell: int, low: int, high: int) -> Grey:
    return cv2.resize(rng.integers(low, high, (h // cell + 2, w // cell + 2), dtype=np.uint8), (w, h))


def move(x: float, y: float, degrees: float = 0, scale: float = 1) -> Matrix:
    c, s = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return np.array([[c, -s, x], [s, c, y], [0, 0, 1]])


def _corners(view: Matrix, w: float, h: float) -> Matrix:
    return cv2.perspectiveTransform(np.array([[[-w, -h], [w, -h], [w, h], [-w, h]]]) / 2, view).reshape(4, 2)


def _camera(w: float, h: float, size: tuple[int, int], tilt: float) -> Matrix:
    """Table to pixels for a 70 degree lens, backed off from a 300 mm wide view until the spread fits."""
    focal, angle, distance = 0.71 * size[0], math.radians(tilt), 0.71 * 300
    while True:
        lens = np.array([[focal, 0, 0], [0, focal * math.cos(angle), 0], [0, -math.sin(angle), distance]])
        view: Matrix = move(size[0] / 2, size[1] / 2) @ lens
        corners = _corners(view, w, h)
        if (corners > 8).all() and (corners < np.array(size) - 8).all():
            return view
        distance *= 1.01
