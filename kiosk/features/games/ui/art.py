"""A card's own picture in half blocks, and the metal of its border."""

from functools import lru_cache

from textual.color import Color
from textual.content import Content, Span
from textual.style import Style
from textual.widget import Widget

from engine.cards import Crop, Design
from engine.collection import Tier
from kiosk.features.games.card_art import CardArt, CardLook
from kiosk.ui.kiosk import kiosk_of

# After the printed borders, in colours that a terminal with only 256 has. A common card's is its team's or class's.
METALS = {
    Tier.UNCOMMON: ("#d7875f", "#ffaf87"),
    Tier.RARE: ("#b2b2b2", "#eeeeee"),
    Tier.EPIC: ("#d7af00", "#ffd75f"),
    Tier.LEGENDARY: ("#ffd75f", "#ff87af", "#d7afff", "#5fd7ff", "#87ffaf"),
}
GEM = "♦"  # one a tier, as in print, so that rarity does not rest on colour alone
CENTRING = {Crop.TOP: (0.5, 0.0), Crop.BOTTOM: (0.5, 1.0), Crop.LEFT: (0.0, 0.5), Crop.RIGHT: (1.0, 0.5)}
# A drawn figure is cut down to its head where the whole would be a few dots: (top, bottom) of the picture's height.
CLOSE_UP, CLOSE_UP_UNDER_LINES = (0.1, 0.7), 14
DIMMED = 0.55


def look_for(widget: Widget, game: str, design: Design) -> CardLook | None:
    """Return None if it has yet to be made. The widget is then drawn again once it has been."""
    kiosk = kiosk_of(widget)
    return kiosk.session.service(CardArt).look(game, design, widget.refresh) if kiosk.has_booth else None


@lru_cache(maxsize=64)
def draw_art(look: CardLook, crop: Crop, width: int, lines: int, ground: str, *, dim: bool = False) -> list[Content]:
    """Return exactly that many lines of that width. `ground` shows beside a picture that is kept whole."""
    from PIL import Image, ImageEnhance, ImageOps

    assert look.picture
    picture, size = look.picture, (width, 2 * lines)
    if look.portrait and lines < CLOSE_UP_UNDER_LINES:
        top, bottom = (round(picture.height * edge) for edge in CLOSE_UP)
        picture = picture.crop((0, top, picture.width, bottom))
    if look.portrait or crop is not Crop.WHOLE:
        small = ImageOps.fit(picture, size, Image.Resampling.LANCZOS, centering=CENTRING.get(crop, (0.5, 0.5)))
    else:
        scale = min(size[0] / picture.width, size[1] / picture.height)
        small = picture.resize((max(1, round(picture.width * scale)), max(1, round(picture.height * scale))))
    canvas = Image.new("RGB", size, ground)
    canvas.paste(small, ((size[0] - small.width) // 2, (size[1] - small.height) // 2), small)
    if dim:
        canvas = ImageEnhance.Brightness(ImageEnhance.Color(canvas).enhance(DIMMED)).enhance(DIMMED)
    data = canvas.tobytes()
    dots = [Color(*data[at : at + 3]) for at in range(0, len(data), 3)]
    rows = [dots[y * width : (y + 1) * width] for y in range(2 * lines)]
    return [_line(upper, lower) for upper, lower in zip(rows[::2], rows[1::2], strict=True)]


def _line(upper: list[Color], lower: list[Color]) -> Content:
    pairs = enumerate(zip(upper, lower, strict=True))
    return Content("▀" * len(upper), [Span(x, x + 1, Style(bottom, top)) for x, (top, bottom) in pairs])
