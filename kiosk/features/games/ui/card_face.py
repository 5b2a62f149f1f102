"""A card with its own picture, in the border of its rarity."""

from textual.content import Content
from textual.widget import Widget

from engine.cards import Design
from engine.collection import Tier
from engine.games.duel.cards import CARD_SET, DuelDesign, Symbol
from engine.teams import TeamStyle
from engine.words import plural
from kiosk.core.notices import Tone
from kiosk.features.games.card_art import CardLook
from kiosk.features.games.ui.art import GEM, METALS, draw_art, look_for
from kiosk.features.games.ui.lines import centred, framed, wrapped
from kiosk.features.games.ui.pictures import draw_picture
from kiosk.ui.kiosk import kiosk_of
from kiosk.ui.palette import INK, MUTED, TONE

WHITE, GOLD, GREEN = "#ffffff", TONE[Tone.WARNING], TONE[Tone.GOOD]
STOCK, PLAIN_BORDER, EMPTY_BORDER = "#303030", "#585858", "#6c6c6c"
STRIPE = 3  # columns of each colour in a border
INKS = {"#": "#f4f6fa", "+": "#b4bac8", "-": "#6c7386", "o": "#ffd23f"}
PICTURES = {
    Symbol.ROCK: """
        ..............
        ....#####.....
        ..########+...
        .########++-..
        .+######++---.
        ++++++++++----
        +++++-++++----
        ++++++-++-----
        .+++++++-----.
        ...+++++---...
    """,
    Symbol.PAPER: """
        ...######o....
        ...######oo...
        ...#---##ooo..
        ...#########..
        ...#-------#..
        ...#########..
        ...#-------#..
        ...#########..
        ...#----####..
        ...#########..
    """,
    Symbol.SCISSORS: """
        ..#........+..
        ..##......++..
        ...##....++...
        ....##..++....
        .....##++.....
        ......##......
        ..oooo..oooo..
        .oo..o..o..oo.
        .oo..o..o..oo.
        ..ooo....ooo..
    """,
}
PICTURE_WIDTH, PICTURE_LINES = 14, 5
BACK_PATTERN = ["▒" * PICTURE_WIDTH] * PICTURE_LINES
SYMBOL_FROM_LINES = 22  # inside the border, from which the symbol is drawn under the picture as well as named


class CardFace(Widget):
    """Shows one card, or the place for one. Its words are there at once, and its picture follows."""

    DEFAULT_CSS = "CardFace { height: 1fr; text-wrap: nowrap; }"

    _design: Design | None = None
    _game = CARD_SET.game
    _placeholder = ""
    _due = False
    _won: bool | None = None

    def show(self, design: Design, game: str = CARD_SET.game, *, won: bool | None = None) -> None:
        """`won` is None outside a hand, and for a tie."""
        self._design, self._game, self._won = design, game, won
        self.refresh()

    def show_place(self, words: str = "", *, due: bool = False) -> None:
        self._design, self._placeholder, self._due = None, words, due
        self.refresh()

    def show_back(self) -> None:
        self.show_place("\n".join([*BACK_PATTERN, "", "Face down"]))

    def render(self) -> Content:
        width, height = self.size
        if width < PICTURE_WIDTH or height < PICTURE_LINES:
            return Content()
        if (design := self._design) is None:
            words = [Content.styled(line, MUTED) for line in self._placeholder.split("\n")]
            return Content("\n").join(framed(words, width, height, GOLD if self._due else EMPTY_BORDER))
        look = look_for(self, self._game, design)
        team = kiosk_of(self).teams[design.team] if isinstance(design, DuelDesign) else None
        inside = _inside(design, team, look, width - 2, height - 2, dim=self._won is False)
        return Content("\n").join(_bordered(inside, team, look or CardLook(), won=bool(self._won)))


def _inside(
    design: Design, team: TeamStyle | None, look: CardLook | None, width: int, height: int, *, dim: bool
) -> list[Content]:
    """The picture takes every line that the words leave."""
    above: list[Content] = []
    below = wrapped(design.name, width, 2, f"bold {WHITE}")
    ground, symbol = STOCK, []
    if team and isinstance(design, DuelDesign):
        ground, symbol = team.fill, draw_picture(PICTURES[design.symbol], INKS)
        points = plural(design.points, "pt"), f"bold {GOLD}"
        above = [centred(Content.assemble(points, "  ", (team.badge, WHITE)), width)]
        below.append(centred(Content.styled(f" {design.symbol.upper()} ", f"bold {INK} on {WHITE}"), width))
        if height >= SYMBOL_FROM_LINES and (look is None or look.picture):
            below[-1:-1] = [centred(line, width) for line in symbol]
    lines = max(0, height - len(above) - len(below))
    above, below = ([line.stylize_before(f"on {ground}") for line in part] for part in (above, below))
    if look and look.picture and lines:
        return [*above, *draw_art(look, design.crop, width, lines, ground, dim=dim), *below]
    stand_in = symbol if look and lines >= len(symbol) else []  # nothing, while the picture is on its way
    window = [*[Content()] * ((lines - len(stand_in)) // 2), *stand_in, *[Content()] * lines][:lines]
    return [*above, *(centred(line, width).stylize_before(f"on {ground}") for line in window), *below]


def _bordered(inside: list[Content], team: TeamStyle | None, look: CardLook, *, won: bool) -> list[Content]:
    width, plain = inside[0].cell_length + 2, team.fill if team else PLAIN_BORDER
    metal, ink = METALS.get(look.tier, (plain,)), WHITE if look.tier is Tier.COMMON else INK

    def colour(x: int, y: int) -> str:
        return metal[(x + 2 * y) // STRIPE % len(metal)]

    def across(words: str, y: int) -> Content:
        line = centred(Content(words), width).stylize(f"bold {ink}")
        for x in range(width):
            line = line.stylize(f"on {colour(x, y)}", x, x + 1)
        return line

    foot = across("", len(inside) + 1)
    if won:
        foot = centred(Content("WINS THE HAND"), width).stylize(f"bold {INK} on {GREEN}")
    sides = (
        Content.assemble((" ", f"on {colour(0, y)}"), line, (" ", f"on {colour(width - 1, y)}"))
        for y, line in enumerate(inside, 1)
    )
    return [across(f"{GEM * look.tier} {look.rarity.upper()}".strip(), 0), *sides, foot]
