"""`cardbooth duel`"""

from typing import Annotated

import typer

from engine.games.duel.rules import Allowed, Stakes, Terms
from engine.games.game import Seat
from kiosk.core.cli import Codes, Json, answer, open_booth, parse_team, scanned, table
from kiosk.features.games.duel.duelling import settle_duel
from kiosk.features.games.duel.seating import with_passes

commands = typer.Typer()


@commands.command()
def duel(
    ctx: typer.Context,
    codes: Codes,
    teams: Annotated[str | None, typer.Option(metavar="TEAM,TEAM", help="Player 1's team, then player 2's.")] = None,
    passes: Annotated[
        str | None, typer.Option(metavar="CODE,CODE", help="Their passes, in place of --teams. The result is recorded.")
    ] = None,
    cards: Annotated[Allowed, typer.Option(case_sensitive=False, help="Which cards were agreed.")] = Allowed.UNUSED,
    high_stakes: Annotated[bool, typer.Option("--high-stakes", help="The winner takes every card.")] = False,
    for_fun: Annotated[bool, typer.Option("--for-fun", help="Every card goes home.")] = False,
    as_json: Json = False,
) -> None:
    """Work out who wins a duel. Codes alternate: player 1, player 2, player 1..."""
    sides = [] if teams is None else teams.split(",")
    if teams is None and passes is None:
        raise typer.BadParameter("give --teams or --passes.")
    if passes is not None and passes.count(",") != 1:
        raise typer.BadParameter("--passes takes two codes, with a comma between them.")
    if teams is not None and len(sides) != 2:
        raise typer.BadParameter("--teams takes two teams, with a comma between them.")
    if high_stakes and for_fun:
        raise typer.BadParameter("choose --high-stakes or --for-fun, not both.")
    stakes = Stakes.HIGH if high_stakes else Stakes.FUN if for_fun else Stakes.REGULAR
    with open_booth(ctx) as booth:
        styles = booth.ledger.teams
        texts = scanned(booth, codes)
        if not texts or len(texts) % 2:
            raise typer.BadParameter("each hand needs two codes, one for each player.")
        players = [booth.require_pass(code) for code in passes.split(",")] if passes else []
        first, second = [parse_team(booth, side) for side in sides] or [player.team for player in players]
        terms = Terms((first, second), len(texts) // 2, cards, stakes)
        done = settle_duel(booth, with_passes(terms, dict(zip(Seat, players, strict=False))), texts)
    hands = (
        [
            number,
            *(f"{p.design.name} ({styles.summary(p.design)})" for p in hand.plays),
            hand.winner or "nobody",
            hand.by,
        ]
        for number, hand in enumerate(done.hands, 1)
    )
    answer(
        as_json,
        {
            "hands": [{"winner": hand.winner, "by": hand.by} for hand in done.hands],
            "winner": done.leader,
            "keeps": {str(seat.value): [play.code for play in done.keeps(seat)] for seat in Seat},
        },
        table(["Hand", *done.terms.names, "Winner", "By"], hands),
        f"{done.terms.name(done.leader)} wins the duel." if done.leader else "The duel is a draw.",
        *(f"{done.terms.name(s)} keeps: {', '.join(p.design.name for p in done.keeps(s)) or 'nothing'}." for s in Seat),
        *(["It is on the ladder."] if players else []),
    )
