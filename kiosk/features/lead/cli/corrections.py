"""A lead's corrections, from a shell. Each shows its effect, and with --dry-run does no more."""

from dataclasses import asdict
from typing import Annotated

import typer

from engine.tally.entries import short_id
from engine.words import plural
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.cli import Codes, Json, TeamOption, VisitId, answer, open_booth, parse_team, scanned
from kiosk.features.lead import extras, proposals
from kiosk.features.lead.effects import Proposal, carry_out, foresee
from kiosk.features.lead.messages import consequences, totals_change
from kiosk.features.lead.proposals import VoidAction

commands = typer.Typer()

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. It stays in the history.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the effect, and change nothing.")]
SomeCodes = Annotated[list[str] | None, typer.Argument(metavar="[CODE]...", help="- reads standard input.")]
Batch = Annotated[str | None, typer.Option("--batch", metavar="LABEL|ID", help="A whole batch.")]
Sheets = Annotated[str | None, typer.Option("--sheet", metavar="3,7-9", help="Only these sheets of the batch.")]
AtPlace = Annotated[str | None, typer.Option("--place", metavar="NAME", help="All that was handed out there.")]


def _correct(booth: Booth, proposal: Proposal, reason: str, dry_run: bool, as_json: bool, key: str = "") -> None:
    """`key` names the correction's own result in the JSON."""

    effect = (foresee if dry_run else carry_out)(booth, proposal, reason)
    made = None if dry_run and key == "id" else effect.outcome
    lines = [
        f"{proposal.title}. {proposal.detail}",
        *(line.text for line in totals_change(effect, booth.ledger.teams) + consequences(effect, booth.ledger.teams)),
        "A dry run: nothing changed." if dry_run else f"Done, as {short_id(str(made))}." if key == "id" else "Done.",
    ]
    value = {
        "changed": effect.changed,
        "dry_run": dry_run,
        "late": effect.late,
        "before": asdict(effect.before),
        "after": asdict(effect.after),
        "freed": [card.code for card in effect.freed],
        "passed": [{"code": card.code, "visit": visit.id} for card, visit in effect.passed],
    }
    unchanged = [f"{proposal.title}: that is so already. Nothing changed."]
    answer(as_json, value | ({key: made} if key else {}), *(lines if effect.changed else unchanged))


def _ruling(
    booth: Booth, measure: VoidAction, codes: list[str] | None, batch: str | None, sheets: str | None, place: str | None
) -> Proposal:

    if bool(codes) + (batch is not None) + (place is not None) != 1 or (batch is None and sheets is not None):
        raise typer.BadParameter("give either codes, --place, or --batch with or without --sheet.")
    if place is not None:
        return proposals.rule_on_place(booth, measure, place)
    if batch is not None:
        return proposals.rule_on_batch(booth, measure, lookup.find_batch(booth, batch, from_paper=True), sheets)
    cards = list(dict.fromkeys(booth.require_card(text).code for text in scanned(booth, codes or [])))
    return proposals.rule(measure, plural(len(cards), "card"), cards)


@commands.command()
def undo(
    ctx: typer.Context, visit: VisitId, reason: Reason = "", dry_run: DryRun = False, as_json: Json = False
) -> None:
    """Undo a visit, a bonus or a count by value. A visit's cards can be counted again."""

    with open_booth(ctx) as booth:
        _correct(booth, proposals.undo(booth, booth.ledger.visit_or_extra(visit)), reason, dry_run, as_json)


@commands.command()
def move(
    ctx: typer.Context,
    visit: VisitId,
    team: TeamOption,
    only: Annotated[
        list[str] | None, typer.Option("--card", metavar="CODE", help="Only this card. It repeats.")
    ] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Give a visit's points, or those of some of its cards, to a team."""

    with open_booth(ctx) as booth:
        cards = list(dict.fromkeys(map(booth.require_card, only or [])))
        _correct(
            booth,
            proposals.move(booth, booth.ledger.visit_or_extra(visit), parse_team(booth, team), cards),
            reason,
            dry_run,
            as_json,
        )


@commands.command()
def void(
    ctx: typer.Context,
    codes: SomeCodes = None,
    batch: Batch = None,
    sheets: Sheets = None,
    place: AtPlace = None,
    strike: Annotated[bool, typer.Option("--strike", help="Also remove the points that they scored.")] = False,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Stop cards, sheets, a batch or a place's envelope from being counted."""
    with open_booth(ctx) as booth:
        proposal = _ruling(booth, VoidAction.STRIKE if strike else VoidAction.VOID, codes, batch, sheets, place)
        _correct(booth, proposal, reason, dry_run, as_json, "voided")


@commands.command()
def restore(
    ctx: typer.Context,
    codes: SomeCodes = None,
    batch: Batch = None,
    sheets: Sheets = None,
    place: AtPlace = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Let void or struck cards count again."""
    with open_booth(ctx) as booth:
        _correct(
            booth, _ruling(booth, VoidAction.RESTORE, codes, batch, sheets, place), reason, dry_run, as_json, "restored"
        )


@commands.command()
def lift(ctx: typer.Context, codes: Codes, reason: Reason = "", dry_run: DryRun = False, as_json: Json = False) -> None:
    """Take the flag off cards that were marked as used."""

    with open_booth(ctx) as booth:
        _correct(
            booth, proposals.lift([*map(booth.require_card, scanned(booth, codes))]), reason, dry_run, as_json, "lifted"
        )


@commands.command()
def award(
    ctx: typer.Context, code: str, visit: VisitId, reason: Reason = "", dry_run: DryRun = False, as_json: Json = False
) -> None:
    """Choose which visit keeps a card that was counted twice."""

    with open_booth(ctx) as booth:
        card, named = booth.require_card(code), booth.ledger.visit(visit)
        claim = next((each for each in lookup.claimants(booth, card.code) if each.id == named.id), named)
        _correct(booth, proposals.award(booth, card, claim), reason, dry_run, as_json)


@commands.command()
def amend(
    ctx: typer.Context,
    design: Annotated[str, typer.Argument(help="Its name, its id, or the code of one of its cards.")],
    name: Annotated[str | None, typer.Option(help="The right name.")] = None,
    points: Annotated[int | None, typer.Option(help="The right value.")] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Correct a design's name or value, in past counts too."""

    if name is None and points is None:
        raise typer.BadParameter("give --name, --points or both.")
    with open_booth(ctx) as booth:
        _correct(booth, proposals.amend(lookup.find_design(booth, design), name, points), reason, dry_run, as_json)


@commands.command()
def bonus(
    ctx: typer.Context, points: int, team: TeamOption, reason: Reason, dry_run: DryRun = False, as_json: Json = False
) -> None:
    """Give a team points for something other than cards."""

    with open_booth(ctx) as booth:
        _correct(booth, proposals.bonus(booth, parse_team(booth, team), points), reason, dry_run, as_json, "id")


@commands.command()
def by_value(
    ctx: typer.Context,
    piles: Annotated[list[str], typer.Argument(metavar="CARDSxVALUE...", help="3x5 is three cards of 5 points.")],
    team: TeamOption,
    reason: Reason,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Count cards that have no QR code, or a paper tally."""

    with open_booth(ctx) as booth:
        _correct(
            booth,
            proposals.by_value(booth, parse_team(booth, team), extras.read_piles(" ".join(piles))),
            reason,
            dry_run,
            as_json,
            "id",
        )
