"""Poor looks at single codes, cheap enough to make by the hundred thousand."""

from collections.abc import Iterator, Sequence

from engine import codes
from harness.handling import Rng
from harness.spreads import move
from scanner.camera import deblur, equaliser, grid, symbols
from scanner.camera.vision import Grey, Matrix, cv2, np

KINDS = (
    "another event's",
    "another event's, in video",
    "another event's, half hidden",
    "ours, half hidden",
    "two of another event's",
    "two of ours",
    "random modules",
    "no code",
)
NEIGHBOUR = "one letter off ours"
FINE = 4  # pixels a module, before the camera
SIZE = 96  # of a frame

_ORDER = symbols.bits_of(np.arange(1, grid.SPAN**2 + 1))  # each bit's place from 1, negative where it is masked
_Y, _X = np.mgrid[: grid.SPAN, : grid.SPAN] - grid.SPAN // 2


def symbols_of(texts: Sequence[str]) -> Matrix:
    """Return each text's modules with their quiet zone: 1 for ink and -1 for paper."""
    characters = np.frombuffer("".join(texts).encode(), np.uint8).reshape(len(texts), -1)
    drawn = np.tile(symbols.SHARED.ravel(), (len(texts), 1))
    bits = np.unpackbits(symbols.codewords(characters), axis=1) * 2.0 - 1
    drawn[:, np.abs(_ORDER).astype(int) - 1] = bits * np.sign(_ORDER)
    return drawn.reshape(-1, grid.SPAN, grid.SPAN)


def neighbour(text: str, rng: Rng) -> str:
    """Return a sound code that differs in one of the random letters, and so in its check letters."""
    bits = int("".join(f"{codes.LETTERS.index(letter):x}" for letter in text[1:12]), 16)
    return codes.code_of(bits ^ int(rng.integers(1, 16)) << 4 * int(rng.integers(11)))


def photographed(modules: Matrix, rng: Rng) -> tuple[Grey, Matrix]:
    """Return a small frame of these modules, and a pose that is a little out. Any of it may be far too poor to read."""
    module, blur, exposure = rng.uniform(1.2, 3), rng.uniform(0.2, 1.1), 2 ** rng.uniform(-2.5, 1.8)
    light = cv2.resize(0.42 - 0.38 * modules, None, fx=FINE, fy=FINE, interpolation=cv2.INTER_NEAREST)
    light = cv2.GaussianBlur(light, (0, 0), blur * FINE)
    view = move(SIZE / 2, SIZE / 2, rng.uniform(0, 360), module)
    place = view @ move(0, 0, scale=1 / FINE) @ grid.shift(*[(1 - len(light)) / 2] * 2)
    seen = cv2.warpAffine(light, place[:2], (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
    levels = 255 * (seen.clip(0.01) * np.float32(exposure)) ** np.float32(0.45)
    levels += rng.standard_normal(seen.shape, np.float32) * rng.uniform(1, 12)
    astray = move(rng.normal(0, 0.1), rng.normal(0, 0.1), rng.normal(0, 0.5), 1 / grid.FINE)
    return levels.clip(0, 255).astype(np.uint8), view @ astray @ grid.shift(*[(1 - grid.SIDE) / 2] * 2)


def looks(kind: str, count: int, ours: Sequence[str], rng: Rng) -> Iterator[tuple[Matrix, set[str]]]:
    """Yield the modules as the decoder weighs them, and the texts that are truly there."""
    if kind == NEIGHBOUR:
        texts = [neighbour(ours[n], rng) for n in rng.integers(len(ours), size=2 * count)]
    elif "ours" in kind:
        texts = [ours[n] for n in rng.integers(len(ours), size=2 * count)]
    else:
        texts = [codes.code_of(bits) for bits in rng.integers(1 << codes.RANDOM_BITS, size=2 * count).tolist()]
    drawn = symbols_of(texts)
    for n in range(count):
        modules, shown = drawn[n], {texts[n]}
        if kind.startswith("two"):
            modules, shown = _overlapped(modules, drawn[count + n], rng), {texts[n], texts[count + n]}
        elif kind.endswith("hidden") or (kind == NEIGHBOUR and n % 4 > 1):
            modules = np.where(_half(rng), np.float32(rng.uniform(-1, 1)), modules)
        elif kind == "random modules":
            modules, shown = np.where(symbols.SHARED == 0, np.sign(_clutter(rng)), symbols.SHARED), set()
        elif kind == "no code":
            modules, shown = _clutter(rng), set()
        weigh = (deblur.modules, equaliser.sharpened)[n % 2]
        frames = [weigh(*photographed(modules, rng)) for _ in range(3 if kind.endswith("video") else 1)]
        yield np.sum([*frames, *frames[:1] * (len(frames) - 1)], axis=0), shown  # a camera may repeat a frame


def _half(rng: Rng) -> Matrix:
    half: Matrix = _X * rng.normal() + _Y * rng.normal() > 0
    return half


def _overlapped(top: Matrix, under: Matrix, rng: Rng) -> Matrix:
    """Cut from one code to the other, squarely or not, or blend them as a frame does that spans a swap."""
    way = rng.integers(3)
    if way == 0:
        return np.asarray((top + under) / 2)
    return np.where(_half(rng), top, under if way == 1 else np.roll(under, rng.integers(-6, 7, 2), (0, 1)))


def _clutter(rng: Rng) -> Matrix:
    """Return blots or stripes of any size, from -1 to 1."""
    coarse = rng.uniform(-1, 1, rng.integers(2, 2 * grid.SPAN, 2)).astype(np.float32)
    return cv2.resize(coarse, (grid.SPAN, grid.SPAN), interpolation=cv2.INTER_NEAREST)
