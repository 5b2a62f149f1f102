"""`cardbooth events`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.card_sets import GAMES, card_set, card_set_for
from engine.words import clean_text, plural
from kiosk.core.booth import checked_event_name
from kiosk.core.cli import GlobalOptions, Json, answer, open_booth, table
from kiosk.features.access.cli import create_from_shell
from kiosk.features.backup import messages
from kiosk.features.events.folders import make_current, new_folder
from kiosk.features.events.games import offer_games, offered_games
from kiosk.features.events.starting import Inheritance, inherit, inheritance_from
from kiosk.features.events.switching import KeptEvent, find_event, join_another, kept_events

commands = typer.Typer()
events = typer.Typer()
commands.add_typer(events, name="events")

NO_GAME = "none"


def _as_json(event: KeptEvent) -> dict[str, object]:
    return {"name": event.name, "event": event.id, "folder": str(event.folder), "current": event.current}


def _switch(place: GlobalOptions, folder: Path) -> None:
    make_current(place.laptop, folder, leaving=place.event)
    if place.named and place.event.resolve() != folder.resolve():
        print(clean_text(f"While --event or CARDBOOTH_EVENT names {place.event}, that one is used."), file=sys.stderr)


@events.callback(invoke_without_command=True)
def list_events(ctx: typer.Context, as_json: Json = False) -> None:
    """List this laptop's events. The current one is used unless --event names another."""
    if ctx.invoked_subcommand is not None:
        return
    found = kept_events(ctx.obj.laptop, ctx.obj.event)
    rows = [["current" if event.current else "", event.name, event.short_id, event.folder] for event in found]
    said = (
        table(["", "Event", "Id", "Folder"], rows)
        if found
        else "No events yet. Start one: `cardbooth events new NAME`."
    )
    answer(as_json, [*map(_as_json, found)], said, *(event.trouble for event in found if event.trouble))


@events.command()
def new(
    ctx: typer.Context,
    name: str,
    like: Annotated[str | None, typer.Option(metavar="EVENT", help="Take over its teams, look and designs.")] = None,
    as_json: Json = False,
) -> None:
    """Start another event, and make it current. The others are kept."""
    place: GlobalOptions = ctx.obj
    laptop = place.laptop
    checked_event_name(name)
    inheritance = (
        Inheritance() if like is None else inheritance_from(find_event(laptop, place.event, like).folder, laptop)
    )
    value, lines = create_from_shell(folder := new_folder(laptop), laptop, name)
    inherit(folder, laptop, inheritance)
    _switch(place, folder)
    if inheritance.cards:
        lines.append(f"It has {plural(inheritance.cards, 'card')} with new codes, so print them before the event.")
    answer(as_json, value, *lines, "It is now the current event.")


@events.command()
def use(ctx: typer.Context, event: str, as_json: Json = False) -> None:
    """Make an event current, by its name or id. A kiosk that is open changes at its next start."""
    place: GlobalOptions = ctx.obj
    found = find_event(place.laptop, place.event, event)
    _switch(place, found.folder)
    answer(as_json, _as_json(found) | {"current": True}, f"{found.name} is now the current event.")


@events.command()
def join(
    ctx: typer.Context,
    stick: Annotated[Path, typer.Argument(metavar="DIR", help="A USB stick or a folder with the event's backup.")],
    name: Annotated[str | None, typer.Option("--join", metavar="EVENT", help="Which one, if it holds several.")] = None,
    as_json: Json = False,
) -> None:
    """Join another event from its backup, and make it current. The others are kept."""
    place: GlobalOptions = ctx.obj
    folder, synced = join_another(place.laptop, place.event, stick, name)
    _switch(place, folder)
    value = _as_json(KeptEvent(folder, synced.name, current=True, id=synced.event_id))
    answer(as_json, value, f"{synced.name} is now the current event.")
    for warning in messages.warnings(synced):
        print(clean_text(warning), file=sys.stderr)


@events.command()
def games(
    ctx: typer.Context,
    chosen: Annotated[list[str] | None, typer.Argument(metavar=f"[{'|'.join([*GAMES, NO_GAME])}]...")] = None,
    as_json: Json = False,
) -> None:
    """Show or choose the games that the kiosk's menu offers, on every laptop of this event."""
    with open_booth(ctx) as booth:
        if chosen:
            offer_games(booth, [card_set(game.lower()).game for game in chosen if game.lower() != NO_GAME])
        offered, teams = offered_games(booth.ledger), booth.ledger.teams
    titles = ", ".join(card_set_for(game, teams).title for game in offered)
    answer(as_json, {"games": offered}, f"The menu offers {titles or 'no game'}.")
