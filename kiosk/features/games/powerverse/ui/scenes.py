"""The last move as a run of scenes. A battle builds up: the dice, then each bonus, then the result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.games.game import Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.cards import Challenge, Fighter
from engine.games.powerverse.moves import Mode, Piece
from engine.games.powerverse.rules import PowerVerse
from engine.games.powerverse.state import Phase
from kiosk.core.notices import Tone
from kiosk.features.games.powerverse.referee import PERSON, PowerVerseReferee
from kiosk.features.games.powerverse.ui.card_face import GREEN, YELLOW, Face, Highlight
from kiosk.features.games.powerverse.ui.scoreboard import Forecast, Middle, Note, Tally, bonus_rows
from kiosk.features.games.powerverse.ui.words import DIRECTORS_FIGHT, Words

# Seconds for which a scene stays up
GLANCE, READ, RESULT, STUDY = 0.9, 1.5, 2.2, 6.0
FITS_SMALLEST_CARD = 70  # characters. Longer words also stand in the middle of the arena
PICKED_FOR = {Phase.DISCARDING: "DISCARD?", Phase.GIVING: "GIVE?"}


@dataclass(frozen=True)
class Scene:
    """One picture of the table, with the words for it."""

    state: PowerVerse
    faces: dict[Seat, Face]  # in the arena
    sums: Middle
    news: Sequence[str]
    seconds: float
    tone: Tone = Tone.NEUTRAL


def scenes(referee: PowerVerseReferee, words: Words) -> list[Scene]:
    """Return the scenes of the last move. The final one shows the game as it stands."""
    *building, last = _of_move(referee, words)
    notes = []
    if referee.steps and referee.kiosk_seat and e.ShowedHand(referee.kiosk_seat) in referee.steps[-1].events:
        notes.append(Note("Shown to you", words.kiosks_hand()))
    if text := referee.left_to_players:
        notes.append(Note(f"For {words.whom(referee.state.player)}, the card says", text))
    if notes and not last.sums:
        return [*building, *(replace(last, sums=note, seconds=STUDY) for note in notes)]
    return [*building, last, *(replace(last, sums=note, seconds=STUDY) for note in notes)]


def _of_move(referee: PowerVerseReferee, words: Words) -> list[Scene]:
    state = referee.state
    events = referee.steps[-1].events if referee.steps else ()
    seconds = GLANCE if state.rolling else READ
    now = Scene(state, _faces(state, events), _dice_so_far(state, events), words.latest(), seconds)
    for event in events:
        match event:
            case e.Fought():
                return _battle(event, referee, words)
            case e.Played(seat, card) if isinstance(card.design, Challenge) and state.phase is Phase.DIRECTOR_BATTLE:
                return [
                    replace(now, faces={seat: Face(card.design)}, sums=None, seconds=READ),
                    replace(now, news=[DIRECTORS_FIGHT], seconds=READ),
                ]
            case e.Seated(seat, card) if card and not (seat is PERSON and not referee.holds_print(seat)):
                seated = Face(card.design, caption="DIRECTOR", directs=True)
                return [replace(now, faces=now.faces | {seat: seated}), replace(now, seconds=GLANCE)]
            case e.Matched(seat) | e.Unopposed(seat):
                return [_won(now, seat, referee)]
    return [now]


def preview(scene: Scene, card: Piece, *, seating: bool, fits: bool) -> Scene:
    """Return the table as it would be with this card from the hand on screen, and how its bonuses would compare."""
    state = scene.state
    faces = _faces(state, ()) if scene.sums else scene.faces
    face = Face(
        card.design, Highlight.PICKED, "SEAT?" if seating else PICKED_FOR.get(state.phase, "PLAY?"), directs=seating
    )
    if not fits:
        face = replace(face, look=Highlight.FADED, caption="×")
    words = (seating and card.design.director_text) or card.design.ability_text
    middle: Middle = None
    if len(words) > FITS_SMALLEST_CARD:
        middle = Note(card.design.name, words)
    elif fits and state.lead and state.mode is not Mode.EASY and isinstance(card.design, Fighter) and not seating:
        own = state.if_played(card.design)
        first, second = (own, own.rival) if state.player is Seat.FIRST else (own.rival, own)
        middle = Forecast(bonus_rows((first.attack(()), second.attack(()))))
    return replace(scene, faces=faces | {state.player: face}, sums=middle)


def _faces(state: PowerVerse, events: Sequence[e.Event]) -> dict[Seat, Face]:
    """A card that has just left stays up until the next move, so that a person can see what it was."""
    if state.phase is Phase.DIRECTOR_BATTLE:
        return {seat: Face(card.design, caption="DIRECTOR") for seat in Seat if (card := state.side(seat).director)}
    faces = {seat: Face(card.design) for seat in Seat if (card := state.side(seat).arena)}
    played = [event.card for event in events if isinstance(event, e.Played)]
    for event in events:
        match event:
            case e.Spent(seat, card) if card in played:
                faces[seat] = Face(card.design, caption="PLAYED")
            case e.Spent(seat, card) if e.Unopposed(seat) in events:
                faces[seat] = Face(card.design, Highlight.WON, "WINS")
            case e.Spent(seat, card) if seat not in faces:
                faces[seat] = Face(card.design, Highlight.FADED, "SPENT")
            case e.Matched(seat) if seat in faces:
                faces[seat] = replace(faces[seat], look=Highlight.WON, caption="MATCH")
    return faces


def _dice_so_far(state: PowerVerse, events: Sequence[e.Event]) -> Tally | None:
    if not state.rolling:
        return None
    dice = {seat: state.side(seat).dice for seat in Seat}
    if state.rerolling:  # the low dice stay up until they are rolled again
        dice |= {event.player: event.dice for event in events if isinstance(event, e.Threw)}
    places = tuple(
        throw.counted if dice[seat] else throw.rolled for seat, throw in zip(Seat, state.throws, strict=True)
    )
    return Tally(tuple(dice.values()), bonus_rows(state.attacks()), places)


def _battle(fought: e.Fought, referee: PowerVerseReferee, words: Words) -> list[Scene]:
    before, rows = referee.steps[-2].state, bonus_rows(fought.attacks)
    tally = Tally(
        tuple(attack.dice for attack in fought.attacks), rows, tuple(len(attack.dice) for attack in fought.attacks)
    )
    rolled = Scene(before, _faces(before, ()), tally, words.story(referee.steps[-1].events[:1]), GLANCE)
    bonuses = [
        replace(rolled, sums=replace(tally, shown=number), news=[words.bonus(row.label, row.amounts, fought.cards)])
        for number, row in enumerate(rows, 1)
    ]
    faces = rolled.faces
    if winner := fought.winner:
        faces = {
            winner: replace(faces[winner], look=Highlight.WON, caption="WINS"),
            winner.other: replace(faces[winner.other], look=Highlight.FADED, caption="BEATEN"),
        }
    tally = replace(tally, shown=len(rows), final=True, winner=winner)
    return [rolled, *bonuses, _won(Scene(referee.state, faces, tally, words.latest(), RESULT), winner, referee)]


def _won(scene: Scene, winner: Seat | None, referee: PowerVerseReferee) -> Scene:
    """Green is for a person's win, and the kiosk's is gold. A game's last battle may be won by its loser."""
    if outcome := referee.state.outcome:
        winner = outcome.winner
    cheer = winner is not None and winner is not referee.kiosk_seat
    colour = GREEN if cheer else YELLOW
    return replace(
        scene,
        faces={seat: replace(face, win_colour=colour) for seat, face in scene.faces.items()},
        sums=replace(scene.sums, win_colour=colour) if isinstance(scene.sums, Tally) else scene.sums,
        tone=Tone.GOOD if cheer else Tone.NEUTRAL,
    )
