"""The counting desk, from a shell."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from engine.cards import Team
from engine.errors import BoothError
from engine.tally.entries import short_id
from engine.tally.ladder import Pass
from engine.tally.verdicts import Misread
from engine.words import clean_line, plural, shorten
from kiosk.core import corrections
from kiosk.core.cli import Codes, Json, OptionalTeam, answer, open_booth, parse_team, readings, scanned, table
from kiosk.core.decks import event_deck
from kiosk.core.known_codes import EventCodes
from kiosk.core.reader_words import unclear_in_shell
from kiosk.features.desk import counting
from kiosk.features.desk.command_cards import command_codes
from kiosk.features.desk.refusals import note_refusals
from kiosk.features.desk.verdict_words import subject, word_verdict
from scanner.scans import Scan, Source

commands = typer.Typer()


@commands.command()
def count(
    ctx: typer.Context,
    codes: Annotated[list[str] | None, typer.Argument(metavar="[CODE]...", help="- reads standard input.")] = None,
    team_name: OptionalTeam = None,
    pass_code: Annotated[
        str | None,
        typer.Option("--pass", metavar="CODE", help="Credit this pass. It gives the team, unless --team does."),
    ] = None,
    photo: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Add a photo's cards. Repeatable.")] = None,
    count_punched: Annotated[bool, typer.Option("--count-punched", help="Count cards that look punched.")] = False,
    as_json: Json = False,
) -> None:
    """Count one player's cards for a team."""
    with open_booth(ctx) as booth:
        read = readings(EventCodes(booth, command_codes(booth.log.event_id)), codes or [])
        scans = [each for each in read if isinstance(each, Scan)]
        unclear = {clean_line(each.text): each for each in read if not isinstance(each, Scan)}
        unread = 0
        if photo:
            from scanner.camera.files import survey_file

            deck = event_deck(booth)
            for survey in (survey_file(path, deck) for path in photo):
                scans += [sighting.scan for sighting in survey.sightings]
                unread += survey.unread
        passes = {scan.text: found for scan in scans if (found := booth.passes.find(scan.text))}
        player = _only(passes.values()) if pass_code is None else booth.require_pass(pass_code)
        team = parse_team(booth, team_name) if team_name is not None else player.team if player else None
        if team is None:
            raise typer.BadParameter("give --team, or a pass with --pass.")
        cards = [replace(s, punched=None) if count_punched else s for s in scans if s.text not in passes]
        receipt = counting.count(booth, team, cards, player)
        receipt = replace(receipt, verdicts=(*receipt.verdicts, *map(Misread, unclear)))
        note_refusals(booth, receipt.verdicts)
        teams = booth.ledger.teams
    worded = [(verdict, word_verdict(verdict, teams, confirmed=True)) for verdict in receipt.verdicts]
    target_seen = {scan.text for scan in scans if scan.punched is not None}
    unjudged = {scan.text for scan in scans if scan.source is Source.CAMERA} - target_seen
    unseen = [each.code for each in receipt.counted if each.code in unjudged and not each.card.own_code]
    doubt = f"Could not see whether {plural(len(unseen), 'counted card')} had a hole or a mark: {', '.join(unseen)}."
    added = f"{plural(len(receipt.counted), 'card')} and {plural(receipt.points, 'point')} for {teams[team].name}"
    if player:
        added += f", credited to {player.name}"
    answer(
        as_json,
        {
            "visit": receipt.visit,
            "team": team,
            "points": receipt.points,
            "cards": [
                {"code": verdict.code, "verdict": verdict.word}
                | ({"target_seen": verdict.code in target_seen} if photo else {})
                for verdict in receipt.verdicts
            ],
        }
        | ({"player": player.name} if player else {})
        | ({"unread": unread} if photo else {}),
        table(
            ["Code", "Card", "Verdict", "Next"], ([shorten(v.code), subject(v), w.word, w.next_step] for v, w in worded)
        ),
        *dict.fromkeys(map(unclear_in_shell, unclear.values())),
        f"Visit {short_id(receipt.visit)}: {added}." if receipt.visit else "Nothing was counted.",
        *([doubt] if unseen else []),
        *([f"{plural(unread, 'code')} found but not read. Punch only the cards listed as counted."] if unread else []),
    )


def _only(shown: Iterable[Pass]) -> Pass | None:
    """The pass that was scanned or photographed among the cards. A void one is passed over, as at the desk."""
    players = {player for player in shown if not player.void}
    if len(players) > 1:
        names = " and ".join(sorted(player.name for player in players))
        raise BoothError(f"Nothing was counted: the passes of {names} were read. Say whose visit it is with --pass.")
    return next(iter(players), None)


@commands.command()
def flag(ctx: typer.Context, codes: Codes, as_json: Json = False) -> None:
    """Mark cards as used, for no points, if they were punched but never counted."""
    with open_booth(ctx) as booth:
        cards = corrections.flag(booth, scanned(booth, codes))
    said = f"Flagged {plural(len(cards), 'card')}. Any that were counted, flagged or void already are unchanged."
    answer(as_json, {"flagged": [card.code for card in cards]}, said)


@commands.command()
def score(ctx: typer.Context, as_json: Json = False) -> None:
    """Show the totals, and how many cards were counted twice."""
    with open_booth(ctx) as booth:
        now, teams = booth.score(), booth.ledger.teams
    rows = [[teams[team].name, f"{now.of(team):,}"] for team in Team]
    answer(as_json, asdict(now), table(["Team", "Points"], rows), f"{plural(now.conflicts, 'card')} in conflict.")
