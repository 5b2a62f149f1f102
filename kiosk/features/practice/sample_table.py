"""Practice's simulated camera: real card faces on a drawn table, for the real decoder to read."""

import math
import time
from collections.abc import Container, Iterator, Sequence
from typing import ClassVar

from engine.cards import Card
from engine.tally.ladder import Pass
from kiosk.printing.passes import pass_picture
from kiosk.printing.press import open_press
from scanner.camera.feeds import Wanted, always
from scanner.camera.vision import Grey, cv2, np

WIDTH, HEIGHT = 1280, 720
FRAME_INTERVAL = 0.05
TABLE_GREY = 70
EXPOSURE = 0.9  # pure white would be glare
DPI = 130
HOLE_AT, HOLE_RADIUS = (50, 69), 3  # millimetres; no punch lands dead centre


class SampleTable:
    """The sample table is a camera feed that shows the cards laid on it."""

    live: ClassVar[bool] = True

    def __init__(self) -> None:
        self._frame: Grey = np.full((HEIGHT, WIDTH), TABLE_GREY, np.uint8)

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        while True:
            yield self._frame
            time.sleep(FRAME_INTERVAL)

    def lay(self, cards: Sequence[Card | Pass], holes: Container[str]) -> None:
        """Lay cards in rows from the left, in place of whatever lay there.

        `holes` has the codes of the punched ones.
        """
        with open_press() as press:
            real = [card for card in cards if isinstance(card, Card)]
            faces = iter(press.card_pictures(real, DPI) if real else [])
            pictures = [pass_picture(press, each, DPI) if isinstance(each, Pass) else next(faces) for each in cards]
        frame: Grey = np.full((HEIGHT, WIDTH), TABLE_GREY, np.uint8)
        rows = 1 if len(cards) <= 4 else 2
        columns = math.ceil(len(cards) / rows)
        for number, picture in enumerate(pictures):
            face = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE)
            assert face is not None
            face = cv2.convertScaleAbs(face, alpha=EXPOSURE)
            if cards[number].code in holes:
                x, y, radius = (round(length * DPI / 25.4) for length in (*HOLE_AT, HOLE_RADIUS))
                cv2.circle(face, (x, y), radius, TABLE_GREY, cv2.FILLED)
            height, width = face.shape
            scale = min(1, 0.9 * HEIGHT / rows / height, 0.85 * WIDTH / columns / width)
            place = cv2.getRotationMatrix2D((width / 2, height / 2), number * 5 % 9 - 4, scale)
            place[0, 2] += (number % columns + 0.5) * WIDTH / columns - width / 2
            place[1, 2] += (number // columns + 0.5) * HEIGHT / rows - height / 2
            frame = cv2.warpAffine(face, place, (WIDTH, HEIGHT), frame, borderMode=cv2.BORDER_TRANSPARENT)
        self._frame = frame
