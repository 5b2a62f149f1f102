"""Runs the Typst templates. Users' text reaches them only as JSON, so it is never markup."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst
from PIL import Image

from engine import codes
from engine.cards import Card, Team
from engine.catalog.legibility import printed_text
from engine.collection import Collection
from engine.errors import BoothError
from engine.store.queries.ledger import Ledger
from engine.teams import STANDARD_TEAMS, Teams
from kiosk.core.laptop import home_folder
from kiosk.printing.directions import Directions, directions_of
from kiosk.printing.face_art import choose_layout, is_clear, save_ground
from kiosk.printing.joined_pdf import at_actual_size
from kiosk.printing.look import STORED_PICTURE, PrintStyle, colours_in_print, look_of
from kiosk.printing.qr import qr_svg
from kiosk.printing.run import Layout
from kiosk.printing.typst_errors import explain

TEMPLATES = Path(__file__).with_name("templates")
FONTS = Path(__file__).with_name("fonts")


def own_fonts() -> Path:
    """Where an organiser adds a font that the laptop lacks."""
    return home_folder() / "fonts"


def find_fonts() -> typst.Fonts:
    """Find the system's fonts. It holds up every other thread while it looks."""
    return typst.Fonts(font_paths=[str(FONTS), str(own_fonts())])


class Press:
    """The press turns a template and its data into a PDF or pictures, in the look of one event."""

    def __init__(
        self,
        root: Path,
        ledger: Ledger | None,
        look: PrintStyle,
        bleed: float,
        fonts: typst.Fonts,
        layouts: Mapping[str, Layout],
    ) -> None:
        self._root = root
        self._ledger = ledger
        self._sets: dict[str, tuple[Collection, Layout]] = {}
        self._pictures: dict[str, dict[str, Any]] = {}
        self._fonts = fonts
        self._layouts = layouts
        self.teams = ledger.teams if ledger else STANDARD_TEAMS
        (root / "own").mkdir()
        for game, source in look.templates.items():
            own = _with_team_names(source, self.teams)
            (root / "own" / f"{game}.typ").write_bytes(own.encode())  # as text, Windows would double each CR
            for digest in STORED_PICTURE.findall(source):
                self._art(digest)
        directions = directions_of(ledger) if ledger else Directions()
        self._house = directions.model_dump(exclude={"format"}) | {
            "event": ledger.name if ledger else "",
            **self._picture_data("logo", look.logo),
            **_teams_data(self.teams, ledger, look),
            "templates": list(look.templates),
            "bleed": bleed,
        }
        (root / "house.json").write_text(json.dumps(self._house), encoding="utf-8")

    def pdf(self, template: str, data: dict[str, Any]) -> bytes:
        """Return a whole PDF, which asks to be printed at actual size."""
        return at_actual_size(self.pages(template, data))

    def pages(self, template: str, data: dict[str, Any]) -> bytes:
        """Return a PDF that is only a part of a longer one, or a step to pictures."""
        # PDF/A makes a glyph that no font has an error. Otherwise it would silently be left out.
        pdf: bytes = self._compile(template, data, format="pdf", pdf_standards=["a-2b"], pdf_tags=False)
        return pdf

    def pngs(self, template: str, data: dict[str, Any], dpi: float) -> list[bytes]:
        pages = self._compile(template, data, format="png", ppi=dpi)
        return pages if isinstance(pages, list) else [pages]

    def face_data(self, card: Card, *, on_screen: bool = False) -> dict[str, Any]:
        """What `face` in card.typ draws. It is the same for every card of a design."""
        design = card.design
        art = self._picture_data("art", design.art)
        collection, _ = self._set_of(card.game)
        how = {"text": printed_text(design), "layout": self.layout_of(card), "on_screen": on_screen}
        return {"game": card.game, "face": design.face() | art | collection.facts(design) | how}

    def code_data(self, card: Card, *, sample: bool = False) -> dict[str, Any]:
        """What `machine-parts` in card.typ draws. A sample's holds nothing of the card's code."""
        target = card.design.worth is not None
        if sample:
            return {"qr": None, "code": "SAMPLE", "target": target}
        typed = card.code if card.own_code else codes.grouped(card.code)
        return {"qr": qr_svg(card.code), "code": typed, "target": target}

    def card_data(self, card: Card) -> dict[str, Any]:
        """What `card` in card.typ draws."""
        return self.face_data(card) | self.code_data(card)

    def card_pictures(self, cards: Sequence[Card], dpi: float) -> list[bytes]:
        """Return a PNG of each card. With no event, these cards are the whole collection."""
        if self._ledger is None:
            games = {card.game for card in cards}
            self._sets = {game: (Collection(c.design for c in cards if c.game == game), "wide") for game in games}
        return self.pngs("single.typ", {"cards": [self.card_data(card) for card in cards]}, dpi)

    def layout_of(self, card: Card) -> Layout:
        return self._layouts.get(card.batch) or self._set_of(card.game)[1]

    def _set_of(self, game: str) -> tuple[Collection, Layout]:
        if game not in self._sets:
            designs = self._ledger.listed_designs(game) if self._ledger else []
            self._sets[game] = Collection(designs), choose_layout(self._ledger, designs) if self._ledger else "wide"
        return self._sets[game]

    def _picture_data(self, key: str, digest: str) -> dict[str, Any]:
        """Return a picture's file, its width over its height, whether anything shows through it, and its ground."""
        if (file := self._art(digest)) is None:
            return {key: None}
        if file not in self._pictures:
            path = self._root / file.lstrip("/")
            with Image.open(path) as picture:
                facts = {
                    "shape": picture.width / picture.height,
                    "clear": is_clear(picture),
                    "ground": f"{file}-ground",
                }
                save_ground(picture, path.with_name(f"{path.name}-ground"))
            self._pictures[file] = facts
        return {key: file} | {f"{key}_{name}": fact for name, fact in self._pictures[file].items()}

    def _art(self, digest: str) -> str | None:
        if not digest.isalnum() or self._ledger is None:
            return None
        path = self._root / f"art-{digest}"
        if not path.exists():
            if (picture := self._ledger.artwork(digest)) is None:
                raise BoothError("A card's picture has not reached this laptop yet. Sync, then print again.")
            path.write_bytes(picture)
        return f"/{path.name}"

    def _compile(self, template: str, data: dict[str, Any], **options: Any) -> Any:
        try:
            return typst.compile(
                str(self._root / template),
                root=str(self._root),
                font_paths=self._fonts,
                sys_inputs={"data": json.dumps(data)},
                **options,
            )
        except typst.TypstError as error:
            raise explain(error, [data, self._house], own_fonts()) from error


def _with_team_names(template: str, teams: Teams) -> str:
    """A template that began as the built-in one of a release up to 0.2.0 spells the teams out."""
    for team, word in zip(Team, ("HERO", "VILLAIN"), strict=True):
        if teams.renamed(team):
            template = template.replace(f'word: "{word}"', f'word: upper(json("/house.json").teams.{team}.name)')
    return template


def _teams_data(teams: Teams, ledger: Ledger | None, look: PrintStyle) -> dict[str, Any]:
    """Stored templates take a team's colour from `colours`, where releases up to 0.2.0 kept it."""
    colours = colours_in_print(ledger, look) if ledger else look.colours
    styles = {
        team: {"name": teams[team].name, "renamed": teams.renamed(team), "emblem": teams[team].emblem.path}
        for team in Team
    }
    return {"colours": colours, "teams": styles}


@contextmanager
def open_press(
    ledger: Ledger | None = None,
    *,
    bleed: float = 0,
    look: PrintStyle | None = None,
    fonts: typst.Fonts | None = None,
    layouts: Mapping[str, Layout] | None = None,
) -> Iterator[Press]:
    """`bleed` is in millimetres. The look is the event's, unless another is being tried.

    `layouts` are by batch. Any other batch has the layout that suits its game's designs.
    """
    look = look or (look_of(ledger) if ledger else PrintStyle())
    # Typst reads only below one root, so the templates and the cards' art meet in a scratch folder.
    with TemporaryDirectory(prefix="cardbooth-press-", ignore_cleanup_errors=True) as root:
        shutil.copytree(TEMPLATES, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        yield Press(Path(root), ledger, look, bleed, fonts or find_fonts(), layouts or {})
