"""What the table says: what has just happened, and who does what next."""

from collections.abc import Sequence

from engine.games.game import Outcome, Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.abilities import actions as a
from engine.games.powerverse.cards import Challenge, Wildcard
from engine.games.powerverse.moves import Done, Piece
from engine.games.powerverse.state import (
    DEALER,
    HAND,
    KNOCKOUT,
    KNOCKOUTS_TO_WIN,
    LOCKDOWN,
    OUT_OF_TURNS,
    WENT_OUT,
    Phase,
)
from engine.games.powerverse.traits import either
from engine.words import plural, word_list
from kiosk.features.games.powerverse.referee import PERSON, PowerVerseReferee

DIRECTORS_FIGHT = "The Directors fight! Director Bonuses and Knockouts do not count."
CRUSHING = 6  # the margin of a battle that was never close
MOVING_CARDS = (e.Unlocked, e.Reshuffled, e.Lost, e.Returned, e.ShowedHand, e.SwappedHands)
DICE_WORDS = {1: "one die", 2: "two dice", 3: "three dice"}


class Words:
    """Words a game for the people who play it. A lone player is "you"."""

    def __init__(self, referee: PowerVerseReferee) -> None:
        self._referee = referee

    def does(self, seat: Seat, verb: str, third_person: str = "") -> str:
        if self._is_you(seat):
            return f"You {verb}"
        return f"{self._referee.name(seat)} {third_person or verb + 's'}"

    def _is_you(self, seat: Seat) -> bool:
        return self._referee.setup.solo is not None and seat is PERSON

    def whom(self, seat: Seat) -> str:
        """A player's name for the middle of a sentence."""
        if self._referee.setup.solo:
            return "you" if seat is PERSON else "the kiosk"
        return self._referee.name(seat)

    # What has happened

    def story(self, events: Sequence[e.Event]) -> list[str]:
        return [line for event in _joined(events) if (line := self._told(event))]

    def latest(self) -> list[str]:
        """The last move, never empty. It leaves out a battle's last roll, and the draws that are given as chores."""
        referee = self._referee
        if not referee.steps:
            return [f"A new game, in {referee.state.mode.title()} mode. Be the first to get rid of every card!"]
        events = _joined(referee.steps[-1].events)
        if any(isinstance(event, e.Fought) for event in events):
            del events[0]
        elif isinstance(referee.steps[-1].move, Done):
            return ["Done.", *self.story([event for event in events if not self._is_chore(event)])]
        first, *rest = events
        lines, subject = self.story([first]), _subject(first)
        for event in rest:
            if not self._is_chore(event) and (line := self._told(event)):
                if (
                    isinstance(event, e.Drew | e.Unlocked)
                    and event.cards
                    and subject is event.player is referee.kiosk_seat
                ):
                    line = f"It {'draws' if isinstance(event, e.Drew) else 'unlocks'} {_cards(event.cards)}."
                lines.append(line)
                subject = _subject(event)
        return lines

    def _is_chore(self, event: e.Event) -> bool:
        if isinstance(event, MOVING_CARDS) or (isinstance(event, e.Drew) and event.cards):
            return self._referee.holds_print(event.player)
        return False

    def _told(self, event: e.Event) -> str:
        match event:
            case e.Redealt(seat):
                return f"{self.does(seat, 'have', 'has')} no character, so {HAND} new cards are dealt."
            case e.Seated(seat, card) if card:
                return f"{self.does(seat, 'make')} {card.design.name} Director."
            case e.Seated(seat):
                return f"{self.does(seat, 'have', 'has')} no Director: one Challenge would end the game!"
            case e.Played(seat, card):
                return self._played(seat, card)
            case e.Passed(seat):
                return f"{self.does(seat, 'pass', 'passes')}."
            case e.Threw(seat, dice):
                cheer = "double six!" if dice == (6, 6) else f"{word_list([str(die) for die in dice])}."
                return f"{self.does(seat, 'roll')} {cheer}"
            case e.Fought():
                return self._fought(event)
            case e.Matched():
                return "A match!"
            case e.Unopposed(seat):
                return f"No answer! {self.does(seat, 'win')} without a fight."
            case e.Drew(seat, cards):
                return f"{self.does(seat, 'draw')} {_cards(cards)}." if cards else "No card is left to draw."
            case e.Unlocked(seat, cards):
                return f"{self.does(seat, 'unlock')} {_cards(cards)}."
            case e.Reshuffled():
                return "The spent cards refill the Action Deck."
            case e.Recounted(seat, hand, lockdown):
                return f"Corrected: {self.does(seat, 'have', 'has')} {hand} in hand and {lockdown} in Lockdown."
            case _:
                return self._told_of_ability(event)

    def _told_of_ability(self, event: e.Event) -> str:
        match event:
            case e.Triggered(_, _, a.LeftToPlayers()):
                return ""  # its words have the middle of the arena
            case e.Triggered(_, name, action):
                return f"{name}: {action.text()}."
            case e.Parted(seat, card, e.Place.SPENT):
                return f"{self.does(seat, 'discard')} {card.design.name}."
            case e.Parted(seat, card):
                return f"{self.does(seat, 'give')} {self.whom(seat.other)} {card.design.name}."
            case e.Lost(seat, cards, e.Place.SPENT):
                return f"{self.does(seat, 'discard')} {_cards(cards)}."
            case e.Lost(seat, cards, e.Place.LOCKDOWN):
                return f"{self.does(seat, 'lock')} {_cards(cards)} up again."
            case e.Lost(seat, cards):
                return f"{self.does(seat.other, 'steal')} {_cards(cards)}."
            case e.Returned(seat, card):
                return f"{self.does(seat, 'take')} {card.design.name} back."
            case e.Skipped(seat):
                return f"{self.does(seat, 'skip')} a turn."
            case _:
                return ""

    def kiosks_hand(self) -> str:
        """The kiosk's hand, as a card last had it shown."""
        names = [card.design.name for card in self._referee.last_shown(PERSON.other)]
        return f"The kiosk holds {word_list(names) if names else 'no card'}."

    def _played(self, seat: Seat, card: Piece) -> str:
        if isinstance(card.design, Challenge):
            return f"Challenge! {self.does(seat, 'play')} {card.design.name}."
        if isinstance(card.design, Wildcard):
            return f"Wildcard! {self.does(seat, 'play')} {card.design.name}."
        return f"{self.does(seat, 'send')} in {card.design.name}."

    def _fought(self, fought: e.Fought) -> str:
        if not (seat := fought.winner):
            return f"A tie at {fought.attacks[0].total}! Both roll again."
        won, lost = (fought.attacks[each - 1].total for each in (seat, seat.other))
        if fought.overruled:
            how = f"the tie at {won}" if won == lost else f"with {won} against {lost}"
            return f"{'Knockout! ' if fought.directors else ''}{self.does(seat, 'win')} {how}, by an ability!"
        if fought.directors:
            return f"Knockout! {self.does(seat, 'win')} the Director battle, {won} to {lost}."
        how = " by a whisker" if won - lost == 1 else " easily" if won - lost >= CRUSHING else ""
        return f"{self.does(seat, 'win')} the battle{how}, {won} to {lost}!"

    def bonus(self, label: str, amounts: Sequence[int], cards: Sequence[Piece]) -> str:
        gains = [f"{amount:+} for {card.design.name}" for card, amount in zip(cards, amounts, strict=True) if amount]
        return f"{label}: {' and '.join(gains)}."

    def finish(self, outcome: Outcome) -> str:
        """The move that won, as a turning point."""
        assert outcome.winner
        if outcome.reason == WENT_OUT:
            events = (x for step in reversed(self._referee.steps) for x in reversed(step.events))
            last = next(x for x in events if _empties(x, outcome.winner))
            card = last.card if isinstance(last, e.Played | e.Seated) else None
            return f"{self.does(outcome.winner, 'go', 'goes')} out{f' with {card.design.name}' if card else ''}."
        if outcome.reason == OUT_OF_TURNS:
            return f"{self.does(outcome.winner, 'are', 'is')} ahead when the turns run out."
        if outcome.reason == KNOCKOUT:
            return f"{self.does(outcome.winner, 'land')} the last Knockout."
        return f"{self.does(outcome.winner, 'challenge')} an empty seat."

    def ending(self, outcome: Outcome) -> str:
        if outcome.reason == WENT_OUT:
            return "First out, with no card left in hand or Lockdown."
        if outcome.reason == OUT_OF_TURNS:
            return f"After {self._referee.setup.turn_limit} turns the fewest cards win, or else the player to move."
        if outcome.reason == KNOCKOUT:
            return f"A Director Knockout: {KNOCKOUTS_TO_WIN} Director battles won."
        return "A Challenge found the Director Seat empty."

    # What comes next

    def chores(self) -> str:
        """The printed cards that must be moved before the next move, in order."""
        chores = "" if self._referee.state.outcome else self._chores()
        return f"If not yet done: {chores}" if chores and self._referee.revisited else chores

    def _chores(self) -> str:
        referee = self._referee
        if not referee.steps and referee.holds_print(DEALER):
            whom = "yourself" if referee.setup.solo else "each player"
            return f"Shuffle, and deal {HAND} cards to {whom}."
        news = [x for x in _joined(referee.news) if not isinstance(x, e.Fought) and referee.holds_print(x.player)]
        spent = [event for event in news if isinstance(event, e.Spent)]
        told_once = spent[1:] + [event for event in news if isinstance(event, e.LockedDown)][1:]
        return " ".join(filter(None, (self._chore(event, spent) for event in news if event not in told_once)))

    def _chore(self, event: e.Event, spent: Sequence[e.Spent]) -> str:
        solo = self._referee.setup.solo
        match event:
            case e.Redealt(seat):
                return f"{self._to(seat, 'shuffle')} your hand back in and take {HAND} new cards."
            case e.LockedDown():
                whose = "your" if solo else "each"
                return f"Deal {LOCKDOWN} face down to {whose} Lockdown; the rest is the Action Deck."
            case e.Spent():
                return f"Discard {word_list([each.card.design.name for each in spent])}."
            case e.Drew(seat, cards) if cards:
                return f"{self._to(seat, 'draw')} {cards}."
            case e.Unlocked(seat, cards):
                return f"{self._to(seat, 'unlock')} {cards} into your hand."
            case e.Reshuffled(_, codes):
                return f"Shuffle the {plural(len(codes), 'spent card')} into a new Action Deck."
            case e.Parted(_, card, e.Place.SPENT):
                return f"Discard {card.design.name}."
            case e.Parted(seat, card):
                return f"Give {card.design.name} to {self.whom(seat.other)}."
            case e.Lost(seat, cards, e.Place.SPENT):
                return f"{self._to(seat, 'discard')} {cards} from your hand at random."
            case e.Lost(seat, cards, e.Place.LOCKDOWN):
                return f"{self._to(seat, 'move')} {cards} at random from your hand to your Lockdown."
            case e.Lost(seat, cards):
                return f"{self._to(seat.other, 'take')} {cards} at random from the other hand."
            case e.SwappedHands():
                return "Swap hands."
            case e.ShowedHand(seat) if not solo:
                return f"{self._to(seat, 'show')} your hand, away from the camera."
            case e.Returned(seat, card):
                return f"{self._to(seat, 'take')} {card.design.name} back into your hand."
            case _:
                return ""

    def _to(self, seat: Seat, verb: str) -> str:
        return verb.title() if self._referee.setup.solo else f"{self._referee.name(seat)}: {verb}"

    def next_move(self) -> str:
        referee, state = self._referee, self._referee.state
        if state.outcome:
            return f"{self.finish(state.outcome)} Game over!"
        if referee.left_to_players:
            return "Do what the card says. F2 corrects the counts, and F5 goes on."
        if not referee.kiosk_is_due:
            return f"{'Your move' if referee.setup.solo else referee.name(state.player)}: {self._task()}."
        if state.player is not referee.kiosk_seat:
            return f"The kiosk rolls{' again' if state.rerolling else ''} for {self.whom(state.player)}…"
        if state.rolling:
            return f"The kiosk {'rerolls' if state.rerolling else 'rolls'}…"
        return "The kiosk is choosing a card…"

    def _task(self) -> str:
        referee, state = self._referee, self._referee.state
        side = state.side(state.player)
        if state.rolling:
            card = side.director if state.phase is Phase.DIRECTOR_BATTLE else side.arena
            assert card
            return f"{self._dice_task()} for {card.design.name}"
        if state.shedding:
            return f"{'show' if referee.holds_print(state.player) else 'choose'} {self._card_to_shed()}"
        if state.seating and not referee.can_play:
            return "you hold no character, so press F6"
        if referee.seating:
            verb = "show" if referee.holds_print(state.player) else "choose"
            return f"{verb} a character as your {'' if state.phase is Phase.OPENING else 'new '}Director"
        give_up = "pass" if state.drawn else "draw"
        if not side.hand:
            return f"your hand is empty, so press F6 to {give_up}"
        if not referee.can_play:
            task = f"no card of yours will do, so press F6 to {give_up}"
        elif state.needs:
            task = f"{'play the new card if it is' if state.drawn else 'answer with'} {either(state.needs)}"
            task += "" if state.barred else ", a Team or a wildcard"
        else:
            task = "lead any card" if state.phase is Phase.LEAD else "answer the Team with any card"
            task += "" if side.director else " but a Challenge"
        if state.barred and referee.can_play:
            task += f", but no {either(state.barred)}"
        return task + (". F4 fills your Director Seat first" if referee.can_seat else "")

    def _dice_task(self) -> str:
        state = self._referee.state
        if not state.rerolling:
            return f"roll {DICE_WORDS[state.dice_due]}"
        throw = state.throws[state.player - 1]
        thrown = next(x.dice for step in reversed(self._referee.steps) for x in step.events if isinstance(x, e.Threw))
        again = throw.split(thrown)[1]
        return f"reroll the {word_list([str(die) for die in again])}"

    def _card_to_shed(self) -> str:
        state = self._referee.state
        assert state.owed
        left = min(state.owed.cards, state.side(state.player).hand)
        what = f"a card to {'give away' if state.phase is Phase.GIVING else 'discard'}"
        return what if left == 1 else f"{what} ({left} to go)"

    def invitation(self, how: str) -> str:
        """What the empty place in the arena asks for, and on further lines how to give it."""
        referee, state = self._referee, self._referee.state
        if referee.chooser is None:
            return ""
        give_up = "Press F6" if state.seating else "F6 passes" if state.drawn else "F6 draws"
        if not (referee.can_play or referee.seating):
            return f"No card to play\n{give_up}"
        if state.shedding:
            what = self._card_to_shed().capitalize()
        elif referee.seating:
            what = "A character, to be Director"
        elif state.needs:
            what = f"Match {either(state.needs)}"
        else:
            what = "Lead a card" if state.phase is Phase.LEAD else "Any card"
        return f"{what}\n{how}" + (f"\nNone? {give_up}" if referee.may_pass else "")

    def pass_label(self) -> str:
        state = self._referee.state
        return "Have none" if state.seating else "Pass" if state.drawn else "Draw"


def _joined(events: Sequence[e.Event]) -> list[e.Event]:
    """A win and an ability may each unlock a card. Said twice, that reads as a slip, and only one gets taken."""
    joined: list[e.Event] = []
    for event in events:
        last = joined[-1] if joined else None
        if isinstance(event, e.Triggered) and _needs_no_words(event, events):
            continue
        if isinstance(event, e.Unlocked) and isinstance(last, e.Unlocked) and last.player is event.player:
            joined[-1] = e.Unlocked(event.player, last.cards + event.cards)
        else:
            joined.append(event)
    return joined


def _needs_no_words(triggered: e.Triggered, events: Sequence[e.Event]) -> bool:
    """A wildcard's own words are on show, and an unlocked card is told with the winner's."""
    played = (x.card.design for x in events if isinstance(x, e.Played))
    by_wildcard = any(isinstance(design, Wildcard) and design.name == triggered.name for design in played)
    return isinstance(triggered.action, a.Unlock) or (by_wildcard and isinstance(triggered.action, a.CardAction))


def _empties(event: e.Event, seat: Seat) -> bool:
    """Whether it may have taken that player's last card."""
    if isinstance(event, e.Played | e.Seated):
        return event.player is seat and event.card is not None
    return isinstance(event, e.SwappedHands) or (
        isinstance(event, e.Recounted | e.Parted | e.Lost) and event.player is seat
    )


def _subject(event: e.Event) -> Seat | None:
    return event.winner if isinstance(event, e.Fought) else event.player


def _cards(number: int) -> str:
    return "a card" if number == 1 else f"{number} cards"
