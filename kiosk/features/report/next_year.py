"""What to print next year. These are rules of thumb for an event of the same size, and the report says so."""

import math
from typing import NamedTuple

from engine.cards import CARDS_A_SHEET
from engine.store.queries.handouts import total
from engine.words import plural, shorten, word_list
from kiosk.features.report.summary import CardGroup, EventSummary

FEWEST_BACK = 20  # cards. With fewer, any advice would be chance
PLENTY, FEW = 0.6, 0.2  # shares that came back, beyond which the run grows or shrinks
STEP = 0.25  # by which it does
LEAST, MOST = 0.5, 1.5  # of a place's fair amount
CAUTION = 2 * CARDS_A_SHEET  # average cards that are added to each place, so that one lucky sheet proves little
CLEARLY = 1.25  # one share over another
SPARE_PASSES = 1.5
MOST_NAMED = 3
BASIS = "Rules of thumb for an event of the same size."


class Recommendation(NamedTuple):
    headline: str
    reason: str


class PrintPlan(NamedTuple):
    """Next year's print run."""

    cards: list[int]  # for each of the summary's places, in its order. Empty if it is too early to say
    advice: list[Recommendation]


def plan_next_year(summary: EventSummary) -> PrintPlan:
    if summary.cards.back < FEWEST_BACK:
        reason = f"Make this report again once {FEWEST_BACK} or more cards have come back."
        return PrintPlan([], [Recommendation("It is too early to say.", reason)])
    average = summary.place_average or summary.cards.share
    growth = 1 + STEP if average >= PLENTY else 1 - STEP if average <= FEW else 1
    amounts = _amounts(summary.places, average, growth)
    # Cards with no hand-out are taken to have come back as the others did, which says how many left the box.
    strays = min(summary.unplaced.in_play, summary.unplaced.back / average)
    run = _print_run(summary, sum(amounts) + _whole_sheets(strays * growth), average, growth)
    advice = [run, *_on_places(summary, average), *_on_rarity(summary.rarities), *_on_passes(summary)]
    return PrintPlan(amounts, advice)


def _whole_sheets(cards: float) -> int:
    return CARDS_A_SHEET * round(cards / CARDS_A_SHEET)


def _amounts(places: list[CardGroup], average: float, growth: float) -> list[int]:
    """The same number of cards in all, times `growth`, shifted towards the places that they came back from."""

    def pull(place: CardGroup) -> float:
        share = (place.outcome.back + CAUTION * average) / (place.outcome.in_play + CAUTION)
        return min(max(share / average, LEAST), MOST)

    compared = [place for place in places if place.comparable]
    pulled = sum(place.outcome.in_play * pull(place) for place in compared)
    scale = growth * sum(place.outcome.in_play for place in compared) / (pulled or 1)
    wanted = (each.outcome.in_play * pull(each) * scale if each.comparable else each.outcome.cards for each in places)
    return [max(CARDS_A_SHEET, _whole_sheets(cards)) for cards in wanted]


def _print_run(summary: EventSummary, cards: int, average: float, growth: float) -> Recommendation:
    verdict = "so there is room for more" if growth > 1 else "so fewer will do" if growth < 1 else "so keep the size"
    reason = f"Of the cards that went out, {average:.0%} came back, {verdict}."
    if summary.unplaced.in_play and not summary.unplaced.back:
        reason += f" That leaves out {plural(summary.unplaced.in_play, 'card')} that stayed in the box."
    unit = 10 ** max(len(str(cards)) - 2, 0)  # two figures are all that a guess deserves
    about = unit * math.ceil(cards / unit)
    return Recommendation(
        f"Print about {about:,} cards, on {plural(math.ceil(about / CARDS_A_SHEET), 'sheet')}.", reason
    )


def _on_places(summary: EventSummary, average: float) -> list[Recommendation]:
    if len(summary.places) < 2:
        return [
            Recommendation(
                "Record where the sheets go.", "With hand-outs, this report shows which places sent players."
            )
        ]
    telling = [place for place in summary.places if place.comparable and place.outcome.in_play >= CAUTION]
    best = [place for place in telling if place.outcome.share >= average * CLEARLY][:MOST_NAMED]
    worst = [place for place in reversed(telling) if place.outcome.share <= average / CLEARLY][:MOST_NAMED]
    return [
        Recommendation(
            f"Give a {size} share to {word_list([shorten(place.name) for place in places])}.", _returned(places)
        )
        for size, places in (("larger", best), ("smaller", worst))
        if places
    ]


def _returned(places: list[CardGroup]) -> str:
    return f"Of the cards given out there, {total(place.outcome for place in places).share:.0%} came back."


def _on_rarity(rarities: list[CardGroup]) -> list[Recommendation]:
    if len(rarities) < 2:
        return []
    common, rarer = rarities[0].outcome, total(each.outcome for each in rarities[1:])
    figures = (
        f"{rarer.share:.0%} of the rarer cards came back, against {common.share:.0%} for {shorten(rarities[0].name)}"
    )
    if rarer.share > common.share * CLEARLY:
        return [Recommendation("Try a few more rare cards.", f"{figures}.")]
    if common.share > rarer.share * CLEARLY:
        return [Recommendation("Do not add rare cards.", f"{figures}. Players may be keeping them.")]
    return [Recommendation("Keep the mix of rarities.", f"{figures}.")]


def _on_passes(summary: EventSummary) -> list[Recommendation]:
    if not summary.players:
        return []
    wanted = 10 * math.ceil(summary.players * SPARE_PASSES / 10)
    return [
        Recommendation(f"Make about {wanted:,} passes.", f"Players used {summary.players:,} of {summary.passes:,}.")
    ]
