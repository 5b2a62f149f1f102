"""What a player is told of a card or a pass. It names no code, and nothing that a hidden score could be found from."""

from dataclasses import dataclass
from typing import assert_never

from engine.card_sets import card_set
from engine.cards import Design
from engine.games.duel.cards import CARD_SET
from engine.tally import verdicts
from engine.tally.album import Album
from engine.tally.ladder import Ladder, Pass
from engine.teams import TeamStyle
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.notices import Tone
from kiosk.features.tv.tv_score import Counting, counting, hides_totals
from scanner.scans import Scan

NO_POINTS = "No longer worth points"


@dataclass(frozen=True)
class CardAnswer:
    """What a shown card is worth. `design` is None for a code that is no card of the event."""

    design: Design | None
    tone: Tone
    headline: str
    detail: str
    points: int = 0
    game: str = CARD_SET.game


@dataclass(frozen=True)
class PassAnswer:
    """A player's record, in lines, and their album. A void pass has no album."""

    name: str
    team: TeamStyle
    lines: tuple[str, ...]
    album: Album | None = None


Answer = CardAnswer | PassAnswer


def answer(booth: Booth, scan: Scan) -> Answer:
    with booth.log.reading():
        player = booth.passes.find(scan.text)
        return _record(booth, player) if player else _worth(booth, scan)


def public_ladder(booth: Booth, rows: int) -> Ladder:
    with booth.log.reading():
        return Ladder([] if hides_totals(booth) else booth.passes.collectors(rows), booth.passes.duellists(rows))


def _worth(booth: Booth, scan: Scan) -> CardAnswer:
    verdict = verdicts.judge(booth.ledger, scan.text, punched=bool(scan.punched))
    if isinstance(verdict, verdicts.Misread):
        return CardAnswer(None, Tone.WARNING, "That was misread", "Show it again.")
    if isinstance(verdict, verdicts.Unknown):
        return CardAnswer(None, Tone.REFUSED, "Not a card that this laptop knows", "If it is ours, ask at the desk.")
    design = verdict.card.design
    match verdict:
        case verdicts.Countable() if booth.closing.seal() or counting(booth) is Counting.CLOSED:
            return CardAnswer(design, Tone.WARNING, NO_POINTS, "It is unused, but counting has closed.")
        case verdicts.Countable():
            # Another desk may have counted it since the last sync, and only the hole says so.
            unseen = scan.punched is None
            detail = "If it has no hole or mark, bring it to the desk." if unseen else "Bring it to the desk."
            return CardAnswer(
                design, Tone.GOOD, f"Still worth {plural(verdict.points, 'point')}", detail, verdict.points
            )
        case verdicts.AlreadyCounted() | verdicts.Flagged():
            return CardAnswer(design, Tone.REFUSED, NO_POINTS, "It has been used. It can still duel.")
        case verdicts.LooksPunched():
            detail = "A card with a hole or a mark is used. If it has none, ask at the desk."
            return CardAnswer(design, Tone.WARNING, "It looks punched", detail)
        case verdicts.Voided():
            return CardAnswer(design, Tone.REFUSED, NO_POINTS, "The organisers withdrew it.", game=verdict.card.game)
        case verdicts.OtherGame():
            game = verdict.card.game
            headline = f"A {card_set(game).title} card"
            return CardAnswer(design, Tone.NEUTRAL, headline, "It is to play with, and scores no points.", game=game)
        case _:
            assert_never(verdict)


def _record(booth: Booth, player: Pass) -> PassAnswer:
    if player.void:
        return PassAnswer(
            player.name, booth.ledger.teams[player.team], ("This pass is void. Ask at the desk for a new one.",)
        )
    record = booth.passes.record(player)
    if hides_totals(booth):
        collected = ["Your points are a secret until the reveal."]
    elif record.collector_place:
        brought = f"{plural(record.points, 'point')} in {plural(record.visits, 'visit')}"
        collected = [brought, f"No. {record.collector_place:,} among the collectors"]
    else:
        collected = ["No points yet. Bring cards to the desk."]
    duels, duelled = record.duels, ["No duels yet. Find a player with a pass."]
    if duels.place:
        results = f"Duels: {duels.wins:,} won, {duels.losses:,} lost, {duels.draws:,} drawn"
        duelled = [results, f"No. {duels.place:,} among the duellists"]
    return PassAnswer(
        player.name, booth.ledger.teams[player.team], (*collected, *duelled), booth.passes.albums.of(player)
    )
