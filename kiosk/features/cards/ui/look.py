"""The organiser's logo, colours, directions and templates."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult

from engine.card_sets import GAMES, card_set_for
from engine.cards import CardSet
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.cards.ui.dialogs import which_game
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.features.teams.changing import read_colour
from kiosk.printing.directions import LONGEST, Directions, directions_of
from kiosk.printing.look import PrintStyle, look_of
from kiosk.ui.dialogs import Question, Which
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.form import Form
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Choice, Choices
from kiosk.ui.widgets.field import Field

PICTURES = [".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".svg"]


def _named(heading: str, fields: dict[str, Field], read: Callable[[str], str] = str) -> Form[dict[str, str]]:
    def by_name(*texts: str) -> dict[str, str]:
        return dict(zip(fields, map(read, texts), strict=True))

    return Form(heading, list(fields.values()), "Keep these", by_name)


def colours_form(look: PrintStyle) -> Form[dict[str, str]]:
    fields = {"main": Field("Main", look.colours.get("main", ""), hint="for backs and posters")}
    return _named("Such as #7b2d8e or teal. Blank is the built-in colour.", fields, read_colour)


def directions_form(now: Directions) -> Form[dict[str, str]]:
    fields = {
        "bring": Field("Bring cards to", now.bring, hint="such as Booth 12, Hall B", longest=LONGEST["bring"]),
        "until": Field("Until", now.until, hint="such as Sunday 3 pm", longest=LONGEST["until"]),
        "find": Field("Find them", now.find, hint="such as At every panel", longest=LONGEST["find"]),
        "link": Field("Poster's link", now.link, hint="a web address, shown as a QR code", longest=LONGEST["link"]),
    }
    return _named("The poster and the TV say the first three, and each card says the first.", fields)


class LookScreen(FileScreen):
    """Sets the logo, colours, directions and templates."""

    HELP = CARDS_HELP
    HEADING = "Logo and colours"
    AUTO_FOCUS = "Choices"
    KEYS = [BACK, SHOW_FILE, Key("F5", "Change", "pick", primary=True)]
    DEFAULT_CSS = """
    LookScreen Choices, LookScreen Choices:focus { height: 1fr; max-height: 100%; margin: 1 0; }
    LookScreen.-tall Choices { padding: 1 1; }
    """

    _look = PrintStyle()
    _directions = Directions()

    def body(self) -> ComposeResult:
        yield Choices[Callable[[], object]]()

    def on_mount(self) -> None:
        next_step = "They are kept in the event, so a reprint on any laptop matches."
        self.tell(Notice(Tone.NEUTRAL, "Make the cards your own", next_step), aloud=False)
        self.log_changed()

    def log_changed(self) -> None:
        with self.explaining("Not shown"):
            self._look = look_of(self.booth.ledger)
            self._directions = directions_of(self.booth.ledger)
        look, choices = self._look, self.query_one(Choices)
        colours = f"main {look.colours['main']}" if "main" in look.colours else ""
        own = ", ".join(card_set_for(game, self.kiosk.teams).title for game in GAMES if game in look.templates)
        at = choices.highlighted
        choices.offer(
            [
                Choice("Logo", "Your own" if look.logo else "None", self._logo),
                Choice("Colours", colours or "Built in", lambda: self.ask(colours_form(look), self._colours)),
                Choice("Template", f"Your own for {own}" if own else "Built in", self._for_game(self._template)),
                Choice("Save a template", "To edit as text", self._for_game(self._save_template)),
                Choice("Remove", "The logo, a template, or everything", self._remove),
                Choice("Directions", self._directions.bring or "Where to bring cards, and until when", self._direct),
            ]
        )
        choices.highlighted = at or 0

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        chosen.value()

    def _for_game(self, then: Callable[[CardSet[Any]], None]) -> Callable[[], None]:
        return lambda: self.ask(which_game(self.kiosk.teams), then)

    def _logo(self) -> None:
        self.choose_file("Your logo", PICTURES, lambda path: self._change({"logo": path}))

    def _colours(self, colours: dict[str, str]) -> None:
        self._change({"colours": colours})

    def _direct(self) -> None:
        from kiosk.features.cards.styling import direct

        def keep(texts: dict[str, str]) -> None:
            self.with_progress("Keeping the directions…", lambda booth, _: direct(booth, **texts), self._changed)

        self.ask(directions_form(self._directions), keep)

    def _template(self, cards: CardSet[Any]) -> None:
        title = f"A template for {cards.title}"
        self.choose_file(title, [".typ"], lambda path: self._change({"templates": {cards.game: path}}))

    def _save_template(self, cards: CardSet[Any]) -> None:
        from kiosk.features.cards.styling import built_in_template

        source = self._look.templates.get(cards.game) or built_in_template(cards.game)
        self.save_text(f"{cards.game}.typ", source, "Edit it, then choose it under Template.")

    def _remove(self) -> None:
        choices: list[Choice[dict[str, Any]]] = [Choice("The logo", "", {"no_logo": True})] if self._look.logo else []
        for game in GAMES:
            if game in self._look.templates:
                choices.append(
                    Choice(
                        f"The template for {card_set_for(game, self.kiosk.teams).title}",
                        "",
                        {"templates": {game: None}},
                    )
                )
        self.ask(Which("Remove what?", [*choices, Choice("Everything", "", {"reset": True})]), self._confirm_removal)

    def _confirm_removal(self, change: dict[str, Any]) -> None:
        detail = "A reprint will no longer match the cards that are already printed."
        self.ask(Question("Remove it?", detail, "Remove", "Keep it"), lambda _: self._change(change))

    def _change(self, change: dict[str, Any]) -> None:
        from kiosk.features.cards.styling import logo_note, restyle

        def work(booth: Booth, _: object) -> str:
            restyle(booth, **change)
            return logo_note(booth) if "logo" in change else ""

        def done(note: str) -> None:
            self._changed(None)
            if note:
                self.tell(Notice(Tone.WARNING, "! Changed, for print only", note))

        self.with_progress("Changing the look…", work, done)

    def _changed(self, _: object) -> None:
        self.kiosk.follow_log()
        self.tell(Notice(Tone.DONE, "√ Changed", "To see it, go back and print a proof."))
