"""Seeded grey videos of cards being dealt, with a hand, shadows, motion blur and sleeves."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from harness import dealing, handling
from harness.handling import Face, Rng
from harness.scenes import INK, PAPER, clouds, seeded_codes
from harness.spreads import CARD_H, CARD_W, DOTS, move, with_codes
from kiosk.printing.press import open_press
from kiosk.printing.sheets import back_data
from scanner.camera.vision import Grey, Matrix, cv2, np

FINE = 4  # pixels a millimetre in a card's picture
SLEEVE = 1.5  # millimetres by which a sleeve is larger, all round
MARKS = ("hole", "hole", "pen", "stamp")
UNREADABLE = ("face down", "glare", "smudged", "hasty", "face down", "glare", "face down", "hasty")


@dataclass(frozen=True)
class Dealing:
    """How a pile is dealt, and the camera that sees it."""

    name: str
    rate: float = 5  # cards a second
    fps: int = 15  # the shutter is open for half of each frame
    cards: int = 50
    used: int = 10
    unreadable: int = 0
    piles: int = 1
    source_in_view: bool = False  # and face up
    sleeves: bool = False
    sloppy: bool = False  # cards land wide and drag each other, the camera trembles, and its exposure hunts
    lid: bool = False
    one_by_one: bool = False  # each card is shown and taken away
    height: int = 720
    module: float = 2.6  # pixels
    blur: float = 0.9  # pixels
    noise: float = 4  # levels


@dataclass(frozen=True)
class Dealt:
    """The truth about one card."""

    text: str
    kind: str  # whole, or one of MARKS or UNREADABLE
    pile: int
    shown_at: float


@dataclass(frozen=True)
class Sprite:
    picture: Matrix  # its light, already multiplied by its opacity, and that opacity
    to_table: Matrix  # from its pixels to millimetres from its pose


def printed_back() -> Face:
    with open_press() as press:
        data = {"cards": [], "backs": [back_data(with_codes(seeded_codes(1, 0))[0], press.teams)]}
        png = press.pngs("single.typ", data, DOTS * 25.4)[-1]
    back = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))
    return cv2.cvtColor(cv2.resize(back, (CARD_W * DOTS, CARD_H * DOTS)), cv2.COLOR_BGR2BGRA)


class PileVideo:
    def __init__(
        self, how: Dealing, faces: dict[str, Face], back: Face, seed: int, kinds: Sequence[str] | None = None
    ) -> None:
        """`kinds` says what each card is. Without it, the used and unreadable ones are shuffled in."""
        self.how = how
        self._rng = rng = np.random.default_rng([seed, crc32(how.name.encode())])
        texts = [str(text) for text in rng.permutation(list(faces))[: how.cards]]
        odd = [MARKS[n % 4] for n in range(how.used)] + [UNREADABLE[n % len(UNREADABLE)] for n in range(how.unreadable)]
        kinds = kinds or [str(kind) for kind in rng.permutation(odd + ["whole"] * (how.cards - len(odd)))]
        hasty = [kind == "hasty" for kind in kinds]
        self.deal: dealing.Deal
        if how.one_by_one:
            self.deal = dealing.OneByOne(how.rate, len(kinds), rng)
        elif how.lid:
            self.deal = dealing.BeforeTheLid(how.rate, hasty, rng)
        else:
            self.deal = dealing.OntoPiles(how.rate, hasty, how.piles, how.source_in_view, rng, sloppy=how.sloppy)
        self.dealt = [Dealt(*each) for each in zip(texts, kinds, self.deal.pile_of, self.deal.shown_at, strict=True)]
        if rng.random() < 0.4:  # printed on one side, or in sleeves with a plain back
            back = np.full_like(back, (*[rng.integers(40, 200) if how.sleeves else 255] * 3, 255))
        self._sprites = {n: _card(faces[each.text], back, each.kind, how, rng) for n, each in enumerate(self.dealt)}
        self._sprites[dealing.HAND] = _hand(rng)
        self._size = width, height = how.height * 16 // 9, how.height
        self._distance = 0.71 * width * 24 / 21 / how.module  # through a 70 degree lens
        tilt = math.radians(rng.uniform(-15, 15))
        lens = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt), self._distance]])
        self._view = move(width / 2, height / 2, scale=0.71 * width) @ lens
        self._ground = _ground(self._size, self._view, how.lid, rng)
        self._light = rng.uniform(0.45, 1) * (0.8 + 0.2 * clouds(rng, self._size, 3))
        self._lamp = rng.normal(0, 0.35, 2)  # how far a shadow falls, for each millimetre of height

    def frames(self) -> Iterator[Grey]:
        how, rng = self.how, self._rng
        grain: Matrix = rng.standard_normal((self._size[1] + 64, self._size[0] + 64), np.float32)
        grain = cv2.GaussianBlur(grain * (1.5 * how.noise), (3, 3), 0.5)
        lying, table = list[int](), self._ground.copy()
        for number in range(math.ceil(self.deal.seconds * how.fps)):
            time = number / how.fps
            parts = self.deal.parts(time)
            fixed = [part for part in parts if part.fixed]
            if [part.number for part in fixed[: len(lying)]] != lying:
                lying, table = [], self._ground.copy()
            for part in fixed[len(lying) :]:
                self._draw(table, part, time)
                lying.append(part.number)
            light = table.copy()
            for part in parts:
                if not part.fixed:
                    self._draw(light, part, time)
            if how.sloppy:
                tremble = move(*rng.normal(0, 0.7, 2))[:2]
                light = cv2.warpAffine(light, tremble, self._size, borderMode=cv2.BORDER_REPLICATE)
                light = light * np.float32(1 + 0.2 * math.sin(5 * time))
            image = cv2.sqrt(cv2.GaussianBlur(light * self._light, (5, 5), how.blur)) * 255
            x, y = rng.integers(64, size=2)
            frame = cv2.add(image, grain[y : y + self._size[1], x : x + self._size[0]], dtype=cv2.CV_8U)
            yield cv2.addWeighted(frame, 1.5, cv2.GaussianBlur(frame, (5, 5), 1.5), -0.5, 0)

    def record(self, path: Path) -> None:
        """Write an AVI file of JPEG frames, which is what a webcam sends."""
        codec = cv2.VideoWriter.fourcc(*"MJPG")
        writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, self.how.fps, self._size, False)
        for frame in self.frames():
            writer.write(frame)
        writer.release()

    def _draw(self, light: Matrix, part: dealing.Prop, time: float) -> None:
        sprite, half = self._sprites[part.number], 0.25 / self.how.fps
        before, after = part.path(time - half), part.path(time + half)
        x, y, degrees, height = ((before + after) / 2).tolist()
        picture, to_table = _smeared(sprite, move(0, 0, -degrees)[:2, :2] @ (after - before)[:2])
        nearer = self._distance / (self._distance - height)
        onto = self._view @ move(0, 0, scale=nearer) @ move(x, y, degrees) @ to_table
        rows, columns = picture.shape[:2]
        corners = cv2.perspectiveTransform(np.array([[[0.0, 0], [columns, 0], [columns, rows], [0, rows]]]), onto)[0]
        left, top = np.clip(corners.min(0) - 40, 0, self._size).astype(int)
        right, bottom = np.clip(corners.max(0) + 40, 0, self._size).astype(int)
        if min(right - left, bottom - top) < 8:
            return
        under, size = light[top:bottom, left:right], (int(right - left), int(bottom - top))
        own, opacity = cv2.split(cv2.warpPerspective(picture, move(-left, -top) @ onto, size))
        # A card that lies on another throws only a hairline of shadow.
        above = 25 if part.number == dealing.HAND else 15 if math.dist(before[:2], after[:2]) > 2 else 0.4
        dots = self.how.module * 21 / 24
        shadow = cv2.warpAffine(opacity, move(*(self._lamp * above * dots))[:2], size)
        soft = 2 * round(0.2 * above * dots) + 3
        under *= (1 - 0.35 * cv2.blur(shadow, (soft, soft))) * (1 - opacity)
        under += own


def _smeared(sprite: Sprite, travel: Matrix) -> tuple[Matrix, Matrix]:
    """Return its picture, blurred along this many millimetres, and the map from that picture to the table."""
    dots, length = 1 / sprite.to_table[0, 0], math.hypot(*travel)
    if length * dots < 1.5:
        return sprite.picture, sprite.to_table
    dots /= 2 if length > 3 else 1  # no detail is left
    along = move(0, 0, -math.degrees(math.atan2(travel[1], travel[0])), dots) @ sprite.to_table
    rows, columns = sprite.picture.shape[:2]
    corners = cv2.perspectiveTransform(np.array([[[0.0, 0], [columns, 0], [columns, rows], [0, rows]]]), along)[0]
    margin = np.array([length * dots / 2, 0])
    low, high = corners.min(0) - margin, corners.max(0) + margin
    along = move(*-low) @ along
    turned = cv2.warpAffine(sprite.picture, along[:2], np.ceil(high - low).astype(int).tolist())
    smeared = cv2.blur(turned, (max(1, round(length * dots)), 1), borderType=cv2.BORDER_CONSTANT)
    return smeared, sprite.to_table @ np.linalg.inv(along)


def _card(face: Face, back: Face, kind: str, how: Dealing, rng: Rng) -> Sprite:
    if spoil := (handling.USES | {"smudged": handling.smudge}).get(kind):
        face = spoil(face, rng)
    face = back if kind == "face down" else face
    opacity = face[..., 3].astype(np.float32) / 255
    light = INK + (PAPER - INK) * (cv2.cvtColor(face, cv2.COLOR_BGRA2GRAY).astype(np.float32) / 255) ** 2
    picture = cv2.resize(
        cv2.merge([light * opacity, opacity]), (CARD_W * FINE, CARD_H * FINE), None, 0, 0, cv2.INTER_AREA
    )
    rim = round(SLEEVE * FINE)
    picture = cv2.copyMakeBorder(picture, rim, rim, rim, rim, cv2.BORDER_CONSTANT)
    size = picture.shape[1], picture.shape[0]
    if how.sleeves:  # a haze, with the lamp's sheen in patches
        picture[..., 0] = 0.92 * picture[..., 0] + 0.02 + 0.3 * rng.random() * clouds(rng, size, 4) ** 3
        picture[..., 1] = 0.92 * picture[..., 1] + 0.08
    if kind == "glare":  # a curl that throws the lamp into the lens
        y, x = np.ogrid[: size[1], : size[0]]
        centre = (handling.CODE + rng.uniform(-4, 4, 2)) * FINE + rim
        picture[..., 0] += picture[..., 1] * 5 * np.exp(-((np.hypot(x - centre[0], y - centre[1]) / FINE / 17) ** 4))
    picture = cv2.copyMakeBorder(picture, 2, 2, 2, 2, cv2.BORDER_CONSTANT)
    to_table = move(0, 0, scale=1 / FINE) @ move(-(size[0] + 3) / 2, -(size[1] + 3) / 2)
    return Sprite(cv2.GaussianBlur(picture, (3, 3), 0.5), to_table)


def _hand(rng: Rng) -> Sprite:
    """A thumb whose tip is at the origin, with curled fingers beside it, a palm, and a sleeved arm along x."""
    picture, skin = np.zeros((120, 330, 2), np.float32), rng.uniform(0.08, 0.5)
    limbs: Sequence[tuple[tuple[int, int], tuple[int, int], int, float]] = (
        *(((42 + 7 * n, 58 + 15 * n), (95, 56 + 11 * n), 17, skin) for n in range(4)),
        ((95, 62), (125, 62), 76, skin),
        ((12, 36), (85, 40), 19, skin),
        ((140, 62), (200, 62), 56, skin),
        ((215, 62), (290, 62), 72, rng.uniform(0.03, 0.6)),
    )
    for start, end, width, shade in limbs:
        for inset, lit in ((0, 0.6), (3, 0.85), (7, 1)):  # each is round, so its sides are darker
            cv2.line(picture, start, end, (shade * lit, 1), width - inset)
    picture[..., 0] *= 0.85 + 0.3 * clouds(rng, (330, 120), 24)
    return Sprite(cv2.GaussianBlur(picture, (3, 3), 0.6), move(-3, -36))


def _ground(size: tuple[int, int], view: Matrix, lid: bool, rng: Rng) -> Matrix:
    """A hall behind the player, or a table: wood, a dark or white cloth, or gingham."""
    if lid:
        hall = 0.05 + 0.5 * clouds(rng, size, 9) ** 2
        for _ in range(12):
            corner = rng.integers(size)
            cv2.rectangle(hall, corner.tolist(), (corner + rng.integers(30, 300, 2)).tolist(), rng.random() ** 2, -1)
        return np.asarray(cv2.GaussianBlur(hall, (0, 0), 2))
    kind = rng.integers(4)
    if kind == 0:
        return 0.1 + 0.12 * cv2.resize(rng.random((size[1] // 4, 8), np.float32), size)
    if kind == 1:
        stripes = (np.indices((1200, 1200)) // 9 % 2).sum(0).astype(np.float32)
        return cv2.warpPerspective(0.75 - 0.28 * stripes, view @ move(-600, -600), size)
    return np.asarray((0.04 if kind == 2 else 0.7) * (0.8 + 0.3 * clouds(rng, size, 8)))
