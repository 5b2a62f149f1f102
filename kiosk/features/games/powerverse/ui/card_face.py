"""A PowerVerse card, drawn to fit the room that it has."""

from dataclasses import dataclass
from enum import Enum
from textwrap import wrap

from textual.content import Content
from textual.widget import Widget

from engine.games.powerverse.cards import CARD_SET, AnyDesign, Fighter, Wildcard
from kiosk.core.notices import Tone
from kiosk.features.games.card_art import CardLook
from kiosk.features.games.powerverse.ui.pictures import CLASS_FILL, CLASS_GLOW, EMBLEM_LINES, EMBLEM_WIDTH, EMBLEMS
from kiosk.features.games.ui.art import GEM, METALS, draw_art, look_for
from kiosk.features.games.ui.lines import DOUBLE, SINGLE, centred, framed, wrapped
from kiosk.features.games.ui.pictures import draw_picture
from kiosk.ui.palette import INK, MUTED, TONE

YELLOW, GREEN, WHITE = TONE[Tone.WARNING], TONE[Tone.GOOD], "#ffffff"
FADED_FILL, FADED_INK = "#262626", "#6c6c6c"
SMALLEST_FACE = 2 * EMBLEM_WIDTH + 3, EMBLEM_LINES + 5  # columns and lines, with both emblems
NO_ART = CardLook()
EMBLEMS_BESIDE_ART = 2 * EMBLEM_WIDTH + 20  # columns inside the frame, from which there is room for all three
ROOMY = 12  # lines inside the frame, from which the name and the attack bonus have their own


class Highlight(Enum):
    """How a card is picked out. Its frame or its caption always says so too."""

    PLAIN = "plain"
    PICKED = "picked"
    WON = "won"
    FADED = "faded"


@dataclass(frozen=True)
class Face:
    """A card as it is shown in one place."""

    design: AnyDesign
    look: Highlight = Highlight.PLAIN
    caption: str = ""
    directs: bool = False  # so its Director Bonus is shown, which does nothing in the arena
    win_colour: str = GREEN

    @property
    def fill(self) -> str:
        return FADED_FILL if self.look is Highlight.FADED else CLASS_FILL[self.design.card_class]

    @property
    def ink(self) -> str:
        return MUTED if self.look is Highlight.FADED else WHITE

    @property
    def glow(self) -> str:
        return FADED_INK if self.look is Highlight.FADED else CLASS_GLOW[self.design.card_class]

    @property
    def gold(self) -> str:
        return MUTED if self.look is Highlight.FADED else YELLOW

    def draw_in(self, widget: Widget, width: int, height: int) -> list[Content]:
        """Draw it with the card's own picture. The widget is refreshed if that has yet to be made."""
        return self.draw(width, height, look_for(widget, CARD_SET.game, self.design))

    def draw(self, width: int, height: int, art: CardLook | None = NO_ART) -> list[Content]:
        """`art` is None while it is on its way, and the picture's place is then kept for it."""
        inner, room, tier = width - 2, height - 2, (art or NO_ART).tier
        name = Content.styled(self.design.name, f"bold {self.ink}")
        if self.look is Highlight.PICKED:
            name = Content.styled(self.design.name, f"bold {INK} on {YELLOW}")
        attack = Content()
        if isinstance(self.design, Fighter):
            attack = Content.styled(f"Attack +{self.design.attack_bonus}", f"bold {self.gold}")
        edge = {Highlight.PICKED: YELLOW, Highlight.WON: self.win_colour}.get(self.look, self.glow)
        if self.look is Highlight.PLAIN and tier in METALS:
            edge = METALS[tier][-1]
        gems = Content.styled(GEM * tier, self.gold)
        caption = Content.styled(self.caption, f"bold {self.ink}")
        if self.caption and self.look in (Highlight.PICKED, Highlight.WON):
            caption = Content.styled(f" {self.caption} ", f"bold {INK} on {edge}")

        roomy = room >= ROOMY
        lines = self._traits(inner, max(1, min((inner - 1) // (2 * EMBLEM_WIDTH), (room - 5) // EMBLEM_LINES)))
        if art is None or art.picture:
            words = len(self._rules(inner, room)) + (3 if roomy else 1)
            lines = self._picture(art, inner, max(EMBLEM_LINES, room - words))
        if len(lines) + len(wrap(self._main_rule, max(2, inner))) > (room - 2 if roomy else room):
            lines = lines[-1:]  # the pictures give way to the words
        traits = len(lines)
        if roomy:
            lines = [name, *lines, attack]
        lines += self._rules(inner, room - len(lines))
        if roomy and len(lines) + 2 <= room:
            lines.insert(traits + 1, Content())
            lines.insert(1, Content())
        title, foot = ([gems], [caption]) if roomy else ([name], [attack, caption or gems])
        kind = DOUBLE if self.look in (Highlight.PICKED, Highlight.WON) else SINGLE
        return [
            line.stylize_before(f"on {self.fill}") for line in framed(lines, width, height, edge, kind, title, foot)
        ]

    def emblems(self, zoom: int = 1) -> list[list[Content]]:
        """Return the pictures of the class and the attribute."""
        inks = {"#": self.ink, "+": self.glow, "o": self.gold}
        return [draw_picture(EMBLEMS[trait], inks, zoom) for trait in (self.design.card_class, self.design.attribute)]

    def _picture(self, art: CardLook | None, width: int, height: int) -> list[Content]:
        """The card's picture over the names of its class and attribute, and between their emblems if there is room."""
        beside = EMBLEM_WIDTH + 1 if width >= EMBLEMS_BESIDE_ART else 0
        across = width - 2 * beside
        rows = [Content(" " * across)] * height
        if art:
            rows = draw_art(art, self.design.crop, across, height, self.fill, dim=self.look is Highlight.FADED)
        names = [
            Content.styled(name.upper(), f"bold {self.ink}") for name in (self.design.card_class, self.design.attribute)
        ]
        if not beside:
            return [*rows, Content.styled(" · ", self.ink).join(names)]
        left, right = ([*[Content()] * (height - EMBLEM_LINES), *emblem] for emblem in self.emblems())
        rows, left, right = [*rows, Content(" " * across)], [*left, names[0]], [*right, names[1]]
        return [centred(a, beside) + row + centred(b, beside) for a, row, b in zip(left, rows, right, strict=True)]

    def _traits(self, width: int, zoom: int) -> list[Content]:
        """The two emblems side by side, each over its name."""
        each = EMBLEM_WIDTH * zoom
        names = (self.design.card_class, self.design.attribute)
        left, right = (
            [*emblem, centred(Content.styled(name.upper(), self.ink), each)]
            for emblem, name in zip(self.emblems(zoom), names, strict=True)
        )
        gap = " " * min(zoom + 1, width - 2 * each)
        return [one + gap + other for one, other in zip(left, right, strict=True)]

    @property
    def _main_rule(self) -> str:
        """The words that must be shown whole."""
        if isinstance(self.design, Wildcard):
            return self.design.ability.text
        return (self.directs and self.design.director_text) or self.design.ability_text

    def _rules(self, width: int, room: int) -> list[Content]:
        tag = self.ink if self.look is Highlight.FADED else f"{INK} on {YELLOW}"
        ability = wrapped(self.design.ability_text, width, room, self.ink)
        if isinstance(self.design, Wildcard) and len(wrap(self.design.ability_text, width)) > room:
            return wrapped(self.design.ability.text, width, room, self.ink)
        if not (self.directs and self.design.director_text):
            return ability
        bonus = wrapped(self.design.director_text, width, room, tag)
        heading = Content.styled("Director Bonus".center(width), f"bold {tag}")
        if len(ability) + 1 + len(bonus) <= room:
            return [*ability, heading, *bonus]
        return [heading, *bonus] if len(bonus) < room else bonus


class CardPlace(Widget):
    """One player's place in the arena. It shows the card that lies there, or asks for one."""

    DEFAULT_CSS = "CardPlace { height: 100%; text-wrap: nowrap; }"

    _face: Face | None = None
    _invitation = ""

    def show(self, face: Face | None, invitation: str) -> None:
        self._face, self._invitation = face, invitation
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        if self._face:
            return Content("\n").join(self._face.draw_in(self, width, height))
        what, *how = self._invitation.split("\n")
        lines = [*wrapped(what, width - 4, 3, f"bold {YELLOW}"), Content()]
        lines += [line for each in how for line in wrapped(each, width - 4, 2, MUTED)]
        return Content("\n").join(framed(lines, width, height, YELLOW if what else FADED_INK))
