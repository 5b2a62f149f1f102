"""What takes the middle of the screen: a duel, or a visit's moment."""

from xml.etree.ElementTree import Element

from engine.games.duel.cards import DuelDesign
from engine.games.duel.rules import DECIDERS
from engine.games.game import Seat
from engine.words import plural
from kiosk.features.games.duel.on_show import DuelView, SettledHand
from kiosk.features.tv.director import Broadcast
from kiosk.features.tv.drawing.parts import emblem, fitted, icon, tag
from kiosk.features.tv.moments import Moment

STEPS = [decider for decider, _ in DECIDERS]
TROPHY = (
    "M26 6h48v8h18v14c0 13-9 22-22 24-4 6-9 10-15 11v15h13l4 16H28l4-16h13V63c-6-1-11-5-15-11C17 50 8 41 8 28V14h18z"
    "M16 22v6c0 7 4 12 10 14V22zM84 22H74v20c6-2 10-7 10-14z"
)


def moment_scene(broadcast: Broadcast, moment: Moment) -> Element:
    kicker, figure, foot = "Big haul!", f"+{moment.points:,}", f"for {broadcast.picture.teams[moment.team].name}"
    if size := moment.milestones.full_set:
        kicker, figure, foot = "Full set!", f"{size:,} of {size:,}", f"{figure} {foot}"
    elif moment.milestones.first_legendary:
        kicker = "First legendary card!"
    story = tag(
        "div",
        "story",
        fitted("kicker", kicker, letters=18),
        fitted("who", moment.name, letters=18),
        fitted("amount", figure, letters=6),
        fitted("foot", foot, letters=18),
    )
    return tag(
        "section", f"for-{moment.team}", _card(broadcast, moment.card), story, id="moment", data_key=moment.visit[:8]
    )


def duel_scene(broadcast: Broadcast, duel: DuelView) -> Element:
    first, second = duel.players
    between = tag(
        "div",
        "between",
        tag("div", "kicker", "Result" if duel.over else f"Hand {duel.number} of {duel.hands}"),
        fitted("tally", f"{first.wins} – {second.wins}", letters=5),
        None if duel.over else _steps(duel.hand),
    )
    table = tag("div", "table", _side(broadcast, duel, Seat.FIRST), between, _side(broadcast, duel, Seat.SECOND))
    verdict = fitted(
        "verdict over" if duel.over else "verdict", _verdict(duel), letters=38 if duel.over else 48, data_key=duel.over
    )
    return tag("section", "", table, verdict, id="duel")


def _card(broadcast: Broadcast, design: DuelDesign) -> Element:
    """The card in words, which its printed face covers as soon as the laptop has drawn it."""
    name = broadcast.image_name(design)
    facts = f"{design.symbol.title()} · {design.points:,}"
    words = fitted("words", tag("b", "", design.name), " ", facts, letters=14, lines=4)
    return tag("div", f"card for-{design.team}", words, tag("img", "face", src=f"images/{name}", alt=""), data_key=name)


def _side(broadcast: Broadcast, duel: DuelView, seat: Seat) -> Element:
    """The result shows no card, since the duel's winner may have lost the last hand."""
    player, winner, teams = duel.players[seat - 1], duel.winner, broadcast.picture.teams
    if duel.hand:
        slot, winner = _card(broadcast, duel.hand.designs[seat - 1]), duel.hand.winner
    elif duel.over:
        mark = icon("trophy", TROPHY) if seat is winner else emblem(player.team, teams)
        slot = tag("div", f"card plaque for-{player.team}", mark, plural(player.wins, "hand"), data_key="result")
    else:
        slot = tag("div", "card back", "Face down") if player.face_down else tag("div", "card awaited", "?")
    fate = "" if winner is None else "won" if seat is winner else "lost"
    who = fitted(f"who {player.team}", emblem(player.team, teams), player.name, letters=17)
    return tag("div", f"side seat-{seat} {fate}", who, slot)


def _steps(hand: SettledHand | None) -> Element:
    states = [""] * len(STEPS)
    if hand:
        level = STEPS.index(hand.by) if hand.winner else len(STEPS)
        states[:level] = ["level"] * level
        if hand.winner:
            states[level] = f"decided for-{hand.winner}"
    return tag("ol", "steps", *(tag("li", state, step.title()) for step, state in zip(STEPS, states, strict=True)))


def _verdict(duel: DuelView) -> str:
    if duel.over:
        return f"{duel.players[duel.winner - 1].name} wins the duel!" if duel.winner else "The duel is a draw"
    return duel.hand.reason if duel.hand else "Show your cards"
