"""What else lies on a booth's table, none of it with a QR code: forms, flyers, badges and phones."""

from collections.abc import Callable

from harness.handling import Rng
from scanner.camera.vision import Grey, cv2, np

SIZE = 1920, 1440  # of the drawing, which is twice as fine as the frame
PAPER, INK = 225, 40


def form(sheet: Grey, rng: Rng) -> None:
    """Rows of bubbles or boxes. Each holds a letter or a dot, and some are filled in."""
    radius, square, lettered = int(rng.integers(7, 26)), rng.random() < 0.4, rng.random() < 0.4
    across, down = (2 * radius * rng.uniform(1.15, 2.3, 2)).astype(int)
    line, filled = max(1, round(radius * rng.uniform(0.12, 0.32))), rng.uniform(0, 0.4)
    for y in range(80, SIZE[1] - 60, down):
        for n, x in enumerate(range(80, SIZE[0] - 60, across)):
            if n % 6 == 5:
                cv2.putText(sheet, str(rng.integers(99)), (x - radius, y + radius // 2), 0, radius / 22, INK, line)
                continue
            if square:
                cv2.rectangle(sheet, (x - radius, y - radius), (x + radius, y + radius), INK, line)
            else:
                cv2.circle(sheet, (x, y), radius, INK, line)
            if rng.random() < filled:
                cv2.circle(sheet, (x, y), radius, INK + 10, cv2.FILLED)
            elif lettered:
                cv2.putText(sheet, "ABCDE"[n % 6], (x - radius // 2, y + radius // 2), 0, radius / 20, INK, line)
            else:
                cv2.circle(sheet, (x, y), round(0.45 * radius), INK, cv2.FILLED)


def flyer(sheet: Grey, rng: Rng) -> None:
    """Lines of words round square pictures, with a bar code, as on a badge too."""
    y = 40
    while y < SIZE[1]:
        size = rng.choice([0.6, 0.8, 1.2, 3])
        y += round(34 * size)
        words = "".join(rng.choice(list("etaoinshrdluOQDB80@#     "), 200))
        cv2.putText(sheet, words, (40, y), 0, size, INK, round(2.5 * size))
    for _ in range(14):
        side, cells = int(rng.integers(70, 220)), int(rng.integers(3, 16))
        left, top = rng.integers(30, np.subtract(SIZE, side + 30))
        sheet[top - 25 : top + side + 25, left - 25 : left + side + 25] = PAPER
        picture = rng.integers(INK, PAPER, (cells, cells), np.uint8)
        bars = np.where(rng.random((1, 40)) < 0.5, INK, PAPER).astype(np.uint8)
        sheet[top : top + side, left : left + side] = cv2.resize(bars if cells > 13 else picture, (side, side))


def phone(sheet: Grey, rng: Rng) -> None:
    """Rows of icons on a light or a dark screen. A camera's icon is much like a finder pattern."""
    side, sheet[:] = int(rng.integers(24, 70)), rng.choice([20, 240])
    for y in range(60, SIZE[1] - 60, round(1.9 * side)):
        for x in range(60, SIZE[0] - 60, round(1.5 * side)):
            cv2.rectangle(sheet, (x, y), (x + side, y + side), int(rng.integers(20, 200)), cv2.FILLED)
            for share in (0.36, 0.2)[: rng.integers(3)]:
                shade = 240 if share > 0.3 else 30
                cv2.circle(sheet, (x + side // 2, y + side // 2), round(share * side), shade, cv2.FILLED)


KINDS: dict[str, Callable[[Grey, Rng], None]] = {"forms": form, "flyers and badges": flyer, "phones": phone}


def photographed(kind: str, seed: int, turn: int) -> Grey:
    rng, sheet = np.random.default_rng([seed, turn]), np.full(SIZE[::-1], PAPER, np.uint8)
    KINDS[kind](sheet, rng)
    askew = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), rng.uniform(-30, 30), 1)
    frame = cv2.resize(cv2.warpAffine(sheet, askew, SIZE, borderValue=90), None, fx=0.5, fy=0.5)
    noisy = cv2.GaussianBlur(frame, (0, 0), rng.uniform(0.6, 1.2)) + 3 * rng.standard_normal(frame.shape, np.float32)
    return np.asarray(np.clip(noisy, 0, 255), np.uint8)
