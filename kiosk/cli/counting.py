"""The counting desk, from a shell."""

import sys
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from engine.tally.entries import short_id
from engine.words import counted, shorten
from kiosk.booth import corrections, counting
from kiosk.booth.refusals import note_refusals
from kiosk.cli.common import Json, TeamOption, answer, open_booth, table
from kiosk.wording import subject, word_verdict
from scanner.framing import Framer, split_scans
from scanner.scans import Scan, Source

commands = typer.Typer()

Codes = Annotated[list[str], typer.Argument(metavar="CODE...", help="- reads a reader's output from standard input.")]
VisitId = Annotated[str, typer.Argument(metavar="VISIT")]


def scanned(arguments: Iterable[str]) -> list[str]:
    texts = []
    for argument in arguments:
        if argument == "-":
            framer = Framer()
            while chunk := sys.stdin.read(65536):
                texts += framer.feed(chunk)
            texts += framer.flush()
        else:
            texts += split_scans(argument)
    return texts


@commands.command()
def count(
    ctx: typer.Context,
    team: TeamOption,
    codes: Annotated[list[str] | None, typer.Argument(metavar="[CODE]...", help="- reads standard input.")] = None,
    photo: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Add a photo's cards. Repeatable.")] = None,
    count_punched: Annotated[bool, typer.Option("--count-punched", help="Count cards that look punched.")] = False,
    as_json: Json = False,
) -> None:
    """One confirmed visit."""
    with open_booth(ctx) as booth:
        scans = [Scan(text, Source.TYPED) for text in scanned(codes or [])]
        unread = 0
        for path in photo or []:
            from scanner.files import survey_file

            survey = survey_file(path)
            scans += [sighting.scan for sighting in survey.sightings]
            unread += survey.unread
        receipt = counting.count(booth, team, [replace(s, punched=None) if count_punched else s for s in scans])
        note_refusals(booth, receipt.verdicts)
    worded = [(verdict, word_verdict(verdict, confirmed=True)) for verdict in receipt.verdicts]
    added = f"{counted(len(receipt.counted), 'card')} and {counted(receipt.points, 'point')} for {team.label}"
    answer(
        as_json,
        {
            "visit": receipt.visit,
            "team": team,
            "points": receipt.points,
            "cards": [{"code": verdict.code, "verdict": verdict.word} for verdict in receipt.verdicts],
        }
        | ({"unread": unread} if photo else {}),
        table(
            ["Code", "Card", "Verdict", "Next"], ([shorten(v.code), subject(v), w.word, w.next_step] for v, w in worded)
        ),
        f"Visit {short_id(receipt.visit)}: {added}." if receipt.visit else "Nothing was counted.",
        *([f"{counted(unread, 'code')} found but not read. Punch only the cards listed as counted."] if unread else []),
    )


@commands.command()
def flag(ctx: typer.Context, codes: Codes, as_json: Json = False) -> None:
    """Mark punched cards that have no count as used, for no points."""
    with open_booth(ctx) as booth:
        cards = corrections.flag(booth, scanned(codes))
    said = f"Flagged {counted(len(cards), 'card')}. Any that were counted, flagged or void already are unchanged."
    answer(as_json, {"flagged": [card.code for card in cards]}, said)


@commands.command()
def score(ctx: typer.Context, as_json: Json = False) -> None:
    """The totals, and how many cards are in conflict."""
    with open_booth(ctx) as booth:
        now = booth.score()
    rows = [["Heroes", f"{now.heroes:,}"], ["Villains", f"{now.villains:,}"]]
    answer(as_json, asdict(now), table(["Team", "Points"], rows), f"{counted(now.conflicts, 'card')} in conflict.")
