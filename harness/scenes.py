"""Seeded colour frames of the set-ups that booths have, each through a model of its lens, sensor and firmware."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from engine import codes
from harness import handling
from harness.handling import Face, Rng
from harness.spreads import CARD_H, CARD_W, CODE_LEFT, CODE_SIDE, CODE_TOP, DOTS, move, with_codes
from kiosk.printing.press import open_press
from scanner.camera.vision import Grey, Matrix, cv2, np

GAMMA = 2.2
PAPER, INK = 0.8, 0.035  # the share of light that they give back
USED = ("", "hole", "", "pen", "", "stamp")  # dealt round the cards of a scene


@dataclass(frozen=True)
class Setup:
    """A set-up is how the cards lie, what has happened to them, and the camera that sees them."""

    name: str
    cards: int = 24
    layout: str = "rows"  # or tossed, cascade
    ground: str = "wood"  # or black, gingham, window
    height: int = 1080
    module: float = 3.1  # pixels, in the middle of the frame
    tilt: float = 5  # degrees
    barrel: float = 0.05
    bend: float = 0.4  # millimetres by which a curl shifts the print
    damage: str = ""  # or worn, inkjet
    cover: str = ""  # thumb or card, over a quarter of each code; or target
    uses: tuple[str, ...] = USED
    light: tuple[float, float, float] = (1, 1, 1)  # blue, green and red; 1 is well exposed
    blur: float = 0.8  # pixels
    noise: float = 2.5  # levels
    sharpen: float = 0.5
    jpeg: int = 85
    speed: float = 0  # pixels a frame, in a hand


_CHEAP = Setup("cheap 720p", height=720, module=2.1, tilt=20, barrel=0.12, blur=1.15, noise=6, sharpen=0.9, jpeg=60)
_LID = replace(_CHEAP, name="lid", cards=6, layout="cascade", ground="window", module=2.5, tilt=12, bend=0.8)
_LID = replace(_LID, light=(0.22, 0.22, 0.22), blur=1.3, noise=7, speed=1.5)
SETUPS = (
    Setup("tidy"),
    Setup("tossed", cards=30, layout="tossed", ground="black"),
    Setup("cascade", layout="cascade"),
    Setup("gingham", ground="gingham"),
    Setup("stage light", light=(0.9, 0.15, 0.7), noise=5),
    Setup("worn", damage="worn", bend=2.2, blur=1.2, noise=4),
    Setup("inkjet", damage="inkjet", module=2.6, blur=1.2, noise=4),
    Setup("overexposed", ground="black", light=(3.5, 3.5, 3.5), blur=1.05),
    _CHEAP,
    _LID,
    replace(_LID, name="moving hand", module=3.2, light=(0.5, 0.5, 0.5), blur=1.1, speed=12),
    Setup("far 720p", cards=56, height=720, module=1.3, blur=1.2, noise=2, sharpen=0.3),
)
QUARTER_HIDDEN = (
    Setup("thumb", cover="thumb"),
    Setup("card", cover="card"),
    Setup("thumb, 720p", cards=6, ground="window", height=720, module=3.5, tilt=12, blur=1.1, noise=5, cover="thumb"),
)
TARGET_HIDDEN = Setup("covered target", cover="target")


@dataclass(frozen=True)
class Laid:
    """The truth about one card of a scene."""

    text: str
    used: str  # hole, pen, stamp or nothing
    shown: float  # the share of its code that no other card of the scene lies on
    target_shown: bool
    centre: tuple[float, float]  # of its code, in the first frame


def seeded_codes(count: int, seed: int) -> list[str]:
    bits = np.random.default_rng([seed, 8]).integers(0, 1 << codes.RANDOM_BITS, count)
    return [codes.code_of(each) for each in bits.tolist()]


def colour_faces(texts: Sequence[str]) -> dict[str, Face]:
    """Print the starter list's designs with these codes."""
    with open_press() as press:
        pictures = press.card_pictures(with_codes(texts), DOTS * 25.4)
    faces = (np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)) for png in pictures)
    size = CARD_W * DOTS, CARD_H * DOTS
    return {t: cv2.cvtColor(cv2.resize(f, size), cv2.COLOR_BGR2BGRA) for t, f in zip(texts, faces, strict=True)}


class Scene:
    """One seeded spread in one set-up. Each shot is another frame of it, a thirtieth of a second on."""

    def __init__(self, setup: Setup, faces: dict[str, Face], seed: int, turn: int = 0) -> None:
        self.setup = setup
        self._seed = [seed, crc32(setup.name.encode(), turn)]
        rng = np.random.default_rng(self._seed)
        self._size = width, height = setup.height * 16 // 9, setup.height
        self._table = _table_points(setup, rng)
        self._ground = _ground(setup, self._table, rng)
        self._cards = np.zeros((height, width, 4), np.float32)  # light, already multiplied by opacity
        self._owner = np.full((height, width), -1, np.int8)
        self._heading = rng.uniform(0, math.tau)
        texts = [str(text) for text in rng.permutation(list(faces))[: setup.cards]]
        uses = [setup.uses[n % len(setup.uses)] for n in rng.permutation(len(texts))]
        parts = [
            self._lay(
                number, _handled(faces[texts[number]], uses[number], faces[texts[number - 1]], setup, rng), at, rng
            )
            for number, at in enumerate(_places(setup, rng))
        ]
        self.laid = []
        for number, (code, target) in enumerate(parts):
            shown, clear = (float(np.mean(self._owner[part] == number)) for part in (code, target))
            self.laid.append(Laid(texts[number], uses[number], shown, clear == 1, (code[1].mean(), code[0].mean())))
        y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
        uneven = (1 - 0.15 * (x * x + y * y)) * (0.85 + 0.15 * clouds(rng, self._size, 3))
        self._light = (uneven[..., None] * setup.light).astype(np.float32)
        self._still = None if setup.speed else self._focused(self._cards)

    def shot(self, number: int = 0) -> Grey:
        """Return a frame as the camera sends it, made grey as the kiosk does."""
        return cv2.cvtColor(self.colour_shot(number), cv2.COLOR_BGR2GRAY)

    def colour_shot(self, number: int = 0) -> Matrix:
        setup, rng = self.setup, np.random.default_rng([*self._seed, number])
        image = self._focused(self._carried(number)) if self._still is None else self._still
        if number:  # no tripod is quite still
            image = cv2.warpAffine(
                image, move(*rng.uniform(-0.4, 0.4, 2))[:2], self._size, borderMode=cv2.BORDER_REFLECT
            )
        cv2.setRNGSeed(int(rng.integers(1 << 31)))
        grain: Matrix = np.empty(image.shape[:2], np.float32)
        cv2.randn(grain, np.zeros(1), np.full(1, 1.7 * setup.noise))
        grain = cv2.GaussianBlur(grain, (3, 3), 0.5)  # demosaicing spreads it
        frame = cv2.add(image, cv2.merge([np.roll(grain, 7, 0), grain, np.roll(grain, 7, 1)]), dtype=cv2.CV_8U)
        frame = cv2.addWeighted(frame, 1 + setup.sharpen, cv2.GaussianBlur(frame, (7, 7), 1.5), -setup.sharpen, 0)
        packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, setup.jpeg])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))

    def _focused(self, cards: Matrix) -> Matrix:
        """Light is blurred before the sensor clips it, which is why overexposure eats thin lines."""
        light = (cards[..., :3] + (1 - cards[..., 3:]) * self._ground) * self._light
        return np.asarray(cv2.pow(cv2.GaussianBlur(light, (0, 0), self.setup.blur), 1 / GAMMA) * 255)

    def _carried(self, number: int) -> Matrix:
        """A hand sways and turns, and the shutter is open for half of each frame."""

        def at(time: float) -> Matrix:
            sway = self.setup.speed * 8 * math.sin(time / 8)
            turn = cv2.getRotationMatrix2D((self._size[0] / 2, self._size[1]), sway / 60, 1)
            turn[:, 2] += sway * np.array([math.cos(self._heading), 0.5 * math.sin(self._heading)])
            return cv2.warpAffine(self._cards, turn, self._size)

        moments = np.linspace(-0.25, 0.25, 2 + int(self.setup.speed / 3))
        return sum((at(number + moment) for moment in moments[1:]), at(number + moments[0])) / np.float32(len(moments))

    def _lay(self, number: int, face: Face, place: Matrix, rng: Rng) -> tuple[tuple[Matrix, ...], tuple[Matrix, ...]]:
        """Draw a card, and return the pixels of its code and of its target."""
        rows, columns = np.nonzero(np.hypot(*np.moveaxis(self._table[::8, ::8] - place[:2, 2], 2, 0)) < 60)
        top, left = 8 * rows.min(), 8 * columns.min()
        box = np.s_[top : 8 * rows.max(), left : 8 * columns.max()]
        u, v = cv2.split(cv2.transform(self._table[box], (move(CARD_W / 2, CARD_H / 2) @ np.linalg.inv(place))[:2]))
        angle, phase, lean = rng.uniform(0, math.tau, 3).tolist()
        curl = np.sin((u * math.cos(angle) + v * math.sin(angle)) / 18 + phase) * self.setup.bend
        u, v = u + curl * math.cos(lean), v + curl * math.sin(lean)
        light = cv2.LUT(face, (INK + (PAPER - INK) * np.linspace(0, 1, 256) ** GAMMA).astype(np.float32))
        opacity = face[..., 3].astype(np.float32) / 255
        light = cv2.multiply(light, cv2.merge([opacity] * 4))
        light[..., 3] = opacity
        pixel = max(1, round(CODE_SIDE / 21 / self.setup.module * DOTS))  # a pixel gathers light over its whole width
        light = cv2.blur(light, (pixel, pixel), borderType=cv2.BORDER_CONSTANT)
        card = cv2.remap(light, u * DOTS - 0.5, v * DOTS - 0.5, cv2.INTER_LINEAR)
        card[..., :3] *= 1 - 0.08 * np.abs(curl[..., None])
        shadow = 1 - 0.3 * cv2.GaussianBlur(card[..., 3], (0, 0), 0.5 * self.setup.module)
        self._cards[box][..., :3] *= shadow[..., None]
        self._cards[box] = card + (1 - card[..., 3:]) * self._cards[box]
        self._owner[box][(u > 0) & (u < CARD_W) & (v > 0) & (v < CARD_H)] = number
        code = np.nonzero((u > CODE_LEFT) & (u < CODE_LEFT + CODE_SIDE) & (v > CODE_TOP) & (v < CODE_TOP + CODE_SIDE))
        target = np.nonzero(np.hypot(u - handling.TARGET[0], v - handling.TARGET[1]) < 9)
        return (code[0] + top, code[1] + left), (target[0] + top, target[1] + left)


def _handled(face: Face, used: str, other: Face, setup: Setup, rng: Rng) -> Face:
    if setup.damage:
        face = {"worn": handling.wear, "inkjet": handling.inkjet}[setup.damage](face, rng)
    if used:
        face = handling.USES[used](face, rng)
    if setup.cover == "target":
        return handling.graze(face, rng, _without_code(other))
    if setup.cover:
        return handling.hide(face, 0.25, rng, _without_code(other) if setup.cover == "card" else None)
    return face


def _without_code(face: Face) -> Face:
    """The covering card is drawn only where it lies on the other, so its own code would be one cut short."""
    blank = face.copy()
    blank[CODE_TOP * DOTS - 2 : (CODE_TOP + CODE_SIDE) * DOTS + 2, : (CODE_LEFT + CODE_SIDE) * DOTS + 2] = 255
    return blank


def _places(setup: Setup, rng: Rng) -> list[Matrix]:
    """Return each card's place on the table, the lowest first."""
    if setup.layout == "tossed":
        return [move(rng.uniform(-250, 250), rng.uniform(-115, 115), rng.uniform(0, 360)) for _ in range(setup.cards)]
    rows = max(1, round(math.sqrt(setup.cards / 3)))
    down, across = CARD_H + 4, CARD_W + 5
    if setup.layout == "cascade":  # each card leaves the foot of the one below showing
        rows, down, across = (3 if setup.cards < 12 else 4), -38, CARD_W + 25
    columns = math.ceil(setup.cards / rows)
    grid = [
        ((n % columns - (columns - 1) / 2) * across, (n // columns - (rows - 1) / 2) * down) for n in range(setup.cards)
    ]
    return [move(x + rng.uniform(-1.5, 1.5), y + rng.uniform(-1.5, 1.5), rng.uniform(-5, 5)) for x, y in grid]


def _table_points(setup: Setup, rng: Rng) -> Matrix:
    """Return the point of the table, in millimetres, that each pixel sees through a 70 degree lens."""
    width, height = setup.height * 16 // 9, setup.height
    focal, tilt = 0.71 * width, math.radians(setup.tilt)
    y, x = (
        np.mgrid[:height, :width].astype(np.float32) - np.array([[[height / 2]], [[width / 2]]], np.float32)
    ) / focal
    bulge = 1 + setup.barrel * (x * x + y * y)
    distance = focal * CODE_SIDE / 21 / setup.module
    lens = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt), distance]])
    view = lens @ move(0, 0, rng.uniform(-3, 3))
    return cv2.perspectiveTransform(cv2.merge([x * bulge, y * bulge]), np.linalg.inv(view))


def _ground(setup: Setup, table: Matrix, rng: Rng) -> Matrix:
    size = table.shape[1], table.shape[0]
    patches = clouds(rng, size, 8)[..., None]
    if setup.ground == "wood":
        grain = cv2.resize(rng.random((size[1] // 4, 8), np.float32), size)[..., None]
        return np.asarray((0.6 + 0.6 * grain) * (0.04, 0.14, 0.3), np.float32)
    if setup.ground == "gingham":
        stripes = (table // 9 % 2).sum(2, keepdims=True)
        return np.asarray(0.75 - stripes * (0.36, 0.36, 0.15), np.float32)
    brightness = 0.025 if setup.ground == "black" else 1.4 / setup.light[1]
    return np.asarray((0.6 + 0.6 * patches) * np.full(3, brightness), np.float32)


def clouds(rng: Rng, size: tuple[int, int], across: int) -> Matrix:
    return cv2.resize(rng.random((across, across), np.float32), size, interpolation=cv2.INTER_CUBIC).clip(0, 1)
