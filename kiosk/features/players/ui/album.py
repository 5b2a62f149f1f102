"""A player's album: their record and the gaps by rarity on the left, and every design on the right."""

from itertools import zip_longest
from textwrap import wrap

from textual import events
from textual.content import Content
from textual.widget import Widget

from engine.collection import Tier
from engine.tally.album import Album, AlbumSlot
from kiosk.core.notices import Tone
from kiosk.features.games.ui.art import GEM, METALS
from kiosk.features.games.ui.lines import DOUBLE, fitted, framed, wrapped
from kiosk.features.players.answers import PassAnswer
from kiosk.ui.palette import INK, MUTED, PAPER, TONE

GOLD, GREEN = TONE[Tone.WARNING], TONE[Tone.GOOD]
EMPTY_BAR, TILE_FILL = "#4e4e4e", "#303030"
SUMMARY_WIDTH, ROOMY_SUMMARY_WIDTH, GUTTER = 29, 42, 2
NAME_WIDTH = 22  # the least, with its mark
ROOMY = 110, 22  # columns and lines, from which the page has air
ROWS_A_KEY = 3

TILE_WIDTH, TILE_LINES = 16, 4

Row = Tier | list[AlbumSlot]  # a heading, or a line of designs


class AlbumView(Widget):
    """Draws only the rows in view, so a set of thousands opens as fast as one of thirty."""

    DEFAULT_CSS = "AlbumView { height: 1fr; text-wrap: nowrap; }"

    _record: PassAnswer | None = None
    _top = 0

    def show(self, record: PassAnswer | None) -> None:
        if not (record and self._record and record.name == self._record.name):
            self._top = 0
        self._record = record
        self.refresh()

    def scroll_rows(self, by: int) -> None:
        self._top = max(0, self._top + by * ROWS_A_KEY)
        self.refresh()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_rows(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_rows(-1)

    def render(self) -> Content:
        width, height = self.size
        if not (self._record and (album := self._record.album)) or width < SUMMARY_WIDTH + GUTTER + NAME_WIDTH:
            return Content()
        roomy = width >= ROOMY[0] and height >= ROOMY[1]
        left = ROOMY_SUMMARY_WIDTH if roomy else SUMMARY_WIDTH
        right, tiers = width - left - GUTTER, album.by_tier()
        rows = _rows(tiers, right // TILE_WIDTH)
        if sum(2 if isinstance(row, Tier) else TILE_LINES for row in rows) <= height:
            designs = [line for row in rows for line in _tiles(row, tiers, right)][1:]
        else:
            rows = _rows(tiers, right // NAME_WIDTH)
            self._top = min(self._top, max(0, len(rows) - height + 1))
            designs = [_names(row, tiers, right) for row in rows[self._top : self._top + height - 1]]
        summary = _summary(self._record, album, tiers, left, spaced=roomy)[: height - 1]
        lines = [
            fitted(one, left) + " " * GUTTER + other
            for one, other in zip_longest(summary, designs, fillvalue=Content())
        ]
        more = "   ↑ ↓ More designs" if len(rows) >= height else ""
        keys = Content.assemble((" Esc Back to the games ", f"bold {INK} on {PAPER}"), (more, "bold"))
        return Content("\n").join([*lines, *[Content()] * (height - 1 - len(lines)), keys])

    async def on_click(self, click: events.Click) -> None:
        if click.y == self.size.height - 1:
            await self.screen.run_action("back")


def _summary(
    record: PassAnswer, album: Album, tiers: dict[Tier, list[AlbumSlot]], width: int, *, spaced: bool
) -> list[Content]:
    gap = [Content()] if spaced else []
    count = Content.assemble((f"{album.brought:,} of {len(album.slots):,}", f"bold {GOLD}"), " designs")
    lines = [
        Content.styled(record.team.badge, f"bold {record.team.text}"),
        *gap,
        count,
        _bar(album.brought, len(album.slots), width, GOLD),
        Content(),
    ]
    for tier, slots in tiers.items():
        brought = sum(slot.brought for slot in slots)
        figure = f" {brought:,} of {len(slots):,}".rjust(9)
        bar = _bar(brought, len(slots), width - 10 - len(figure), _colour(tier))
        lines += [Content.assemble((tier.name.title().ljust(10), _colour(tier)), bar, figure), *gap]
    return [*lines, Content(), *(Content(part) for line in record.lines for part in wrap(line, width))]


def _rows(tiers: dict[Tier, list[AlbumSlot]], columns: int) -> list[Row]:
    rows: list[Row] = []
    for tier, slots in tiers.items():
        rows += [tier, *(slots[at : at + columns] for at in range(0, len(slots), columns))]
    return rows


def _heading(tier: Tier, slots: list[AlbumSlot], width: int) -> Content:
    gaps = sum(not slot.brought for slot in slots)
    title, state = f" {tier.name} {GEM * tier}", f"{gaps:,} missing " if gaps else "√ complete "
    return Content.styled(title + state.rjust(width - len(title)), f"bold {INK} on {_colour(tier)}")


def _tiles(row: Row, tiers: dict[Tier, list[AlbumSlot]], width: int) -> list[Content]:
    """Draw a row as small cards, for a screen that has room for the whole set."""
    if isinstance(row, Tier):
        return [Content(), _heading(row, tiers[row], width)]
    each = width // (width // TILE_WIDTH)
    return [Content().join(line) for line in zip(*(_tile(slot, each) for slot in row), strict=True)]


def _tile(slot: AlbumSlot, width: int) -> list[Content]:
    if not slot.brought:
        return framed(wrapped(slot.design.name, width - 2, 2, MUTED), width, TILE_LINES, EMPTY_BAR)
    name, tick = wrapped(slot.design.name, width - 2, 2, "bold"), Content.styled("√", f"bold {GREEN}")
    lines = framed(name, width, TILE_LINES, _colour(slot.tier), DOUBLE, foot=[tick])
    return [line.stylize_before(f"on {TILE_FILL}") for line in lines]


def _names(row: Row, tiers: dict[Tier, list[AlbumSlot]], width: int) -> Content:
    if isinstance(row, Tier):
        return _heading(row, tiers[row], width)
    each = width // (width // NAME_WIDTH)
    return Content().join(fitted(_slot(slot), each - 1) + " " for slot in row)


def _slot(slot: AlbumSlot) -> Content:
    if slot.brought:
        return Content.assemble(("√ ", f"bold {GREEN}"), (slot.design.name, "bold"))
    return Content.styled(f"· {slot.design.name}", MUTED)


def _bar(part: int, whole: int, width: int, colour: str) -> Content:
    """Draw a bar that is full only when nothing is missing, and empty only when nothing was brought."""
    filled = max(width * part // max(1, whole), min(1, part))
    return Content.assemble(("■" * filled, colour), ("■" * (width - filled), EMPTY_BAR))


def _colour(tier: Tier) -> str:
    return {Tier.COMMON: "#a8a8a8", Tier.LEGENDARY: METALS[Tier.LEGENDARY][2]}.get(tier) or METALS[tier][-1]
