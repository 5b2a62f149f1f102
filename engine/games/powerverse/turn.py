"""What each move does.

Abilities act between the steps of the rules, and some wait for a player. So they go on the board's agenda with the step
that follows them, and the game works through it until it needs a move.
"""

from collections.abc import Callable

from engine.games.game import Outcome, Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.abilities.corner import PLAIN
from engine.games.powerverse.abilities.vocabulary import Trigger
from engine.games.powerverse.battle import Contender, decide
from engine.games.powerverse.cards import Challenge, Wildcard
from engine.games.powerverse.moves import Mode, Piece
from engine.games.powerverse.state import (
    DEALER,
    DIRECTORLESS,
    KNOCKOUT,
    KNOCKOUTS_TO_WIN,
    LOCKDOWN,
    NON_DEALER,
    OUT_OF_TURNS,
    PENALTY,
    SEATS,
    WENT_OUT,
    Owed,
    Phase,
    Pile,
    Skip,
    Task,
    Then,
    contenders,
)
from engine.games.powerverse.working_copy import WorkingCopy


class Turn(WorkingCopy):
    """Applies one legal move."""

    def finish(self) -> tuple[object, ...]:
        """Plays on to the next move that is due, and returns the board's fields."""
        while not self.outcome:
            if self.agenda:
                if self._waits_for_player():
                    break
            elif self.phase is not Phase.LEAD and self.phase is not Phase.ANSWER:
                break
            elif self.turns_left is not None and self.turns_left <= 0 and self._no_battle_is_due:
                fewest = min((self.player, self.player.other), key=lambda seat: self.sides[seat].cards)
                self.outcome = Outcome(fewest, OUT_OF_TURNS)
            elif self.sides[self.player].skip is Skip.DUE:
                self.sides[self.player] = self.sides[self.player]._replace(skip=Skip.SERVED)
                self.events.append(e.Skipped(self.player))
                self._give_up()
            else:
                break
        return self.fields()

    @property
    def _no_battle_is_due(self) -> bool:
        return self.phase is Phase.LEAD or self.mode is Mode.EASY

    # The moves

    def play(self, card: Piece) -> None:
        player, side, leads = self.player, self.sides[self.player], self.phase is Phase.LEAD
        self.sides[player] = side.showing(card, side.hand - 1)
        self._count_turn()
        self.note_count(player)
        self.events.append(e.Played(player, card))
        self.leader = player if leads else player.other
        tasks = self._tasks(Trigger.PLAYED, player, self._contenders()) if self._may_act(Trigger.PLAYED) else ()
        if type(card.design) is Challenge:
            self._after(tasks, Turn._challenge, player)
        elif type(card.design) is Wildcard:
            self._after(tasks, Turn._hand_on_lead, player)
        elif leads:
            self._after(tasks, Turn._await_answer, player.other)
        elif self.mode is Mode.EASY:
            self._after(tasks, Turn._win_match, player)
        else:
            self._after(tasks, Turn._ask_dice, Phase.BATTLE, player.other)

    def direct(self, card: Piece) -> None:
        player, side = self.player, self.sides[self.player]
        self.sides[player] = side._replace(hand=side.hand - 1, director=card)
        self.events.append(e.Seated(player, card))
        if self.phase is not Phase.OPENING:
            self.note_count(player)
            self._after(self._on_seating(player), Turn._seated, self.phase, player, self.drawn)
        elif player is DEALER:
            self._next(Phase.OPENING, NON_DEALER)
        else:
            self._deal_lockdown()
            self._after(self._on_seating(DEALER) + self._on_seating(NON_DEALER), Turn._settle, NON_DEALER)

    def pass_(self) -> None:
        if self.phase is Phase.OPENING:
            self.events.append(e.Redealt(self.player))
        elif self.phase is Phase.REPLACING:
            self.events.append(e.Seated(self.player, None))
            self._replaced()
        elif not self.drawn:
            self.draw(self.player, 1)
            self.drawn = True
        else:
            self._count_turn()
            if self._no_battle_is_due:
                self.events.append(e.Passed(self.player))
            self._give_up()

    def roll(self, faces: tuple[int, ...]) -> None:
        player, side = self.player, self.sides[self.player]
        self.events.append(e.Threw(player, faces))
        throw, standing = self.throws[player - 1], side.dice + faces
        if throw is not PLAIN:
            if not self.rerolling:
                standing = throw.split(faces)[0]
            self.rerolling = throw.rolled - len(standing)
            if not self.rerolling:
                standing = throw.without_spare(standing)
        self.sides[player] = side.with_dice(standing)
        if self.rerolling:
            return
        if self.sides[player.other].dice:
            self._decide_battle()
        else:
            self.player = player.other

    def shed(self, card: Piece) -> None:
        (self.give if self.phase is Phase.GIVING else self.discard)(self.player, card)
        self.done()

    def done(self) -> None:
        owed, *rest = self.agenda
        assert isinstance(owed, Owed)
        self.agenda = (owed._replace(cards=owed.cards - 1), *rest) if owed.cards > 1 else tuple(rest)

    def recount(self, seat: Seat, hand: int, lockdown: int) -> None:
        """The usual slip is a draw too many or too few, so the Action Deck makes up the difference."""
        side, at = self.sides[seat], self.pile_of(seat)
        deck, spent = self.piles[at]
        self.piles[at] = Pile(deck + side.cards - hand - lockdown, spent)
        self.sides[seat] = side.holding(hand, lockdown)
        self.events.append(e.Recounted(seat, hand, lockdown))
        self.note_count(seat)
        if self.outcome:  # they had not gone out after all, though the other player may have
            self.outcome = None
            self._check_out()
        elif self.emptied is seat and not (side.arena or self.agenda):  # a last card must still fight, and act
            self._check_out()

    # Abilities

    def _contenders(self, phase: Phase = Phase.BATTLE) -> tuple[Contender, Contender]:
        return contenders(
            self.sides[DEALER], self.sides[NON_DEALER], self.leader, directors=phase is Phase.DIRECTOR_BATTLE
        )

    def _may_act(self, trigger: Trigger) -> bool:
        """A quick test, which spares most moves the work of setting the cards against each other."""
        for side in self.sides.values():
            if side.arena and trigger in side.arena.design.ability.on:
                return True
            if (director := side.directed_by) and trigger in director.director_bonus.on:
                return True
        return False

    def _dice_may_change(self) -> bool:
        """Likewise."""
        for side in self.sides.values():
            if side.arena and side.arena.design.ability.changes_dice:
                return True
            if director := side.directed_by:
                fights = self.phase is Phase.DIRECTOR_BATTLE
                if director.director_bonus.changes_dice or (fights and director.ability.changes_dice):
                    return True
        return False

    def _tasks(self, trigger: Trigger, seat: Seat, both: tuple[Contender, Contender]) -> tuple[Task, ...]:
        return tuple([Task(seat, *action) for action in both[seat - 1].actions(trigger)])

    def _on_seating(self, seat: Seat) -> tuple[Task, ...]:
        director = self.sides[seat].directed_by
        if not (director and (Trigger.SEATED in director.ability.on or Trigger.SEATED in director.director_bonus.on)):
            return ()
        own, other = (self.sides[each].in_seat(leads=self.phase is not Phase.ANSWER) for each in (seat, seat.other))
        own.rival, other.rival = other, own  # there is no battle, so nothing is cancelled
        return tuple(Task(seat, *action) for action in own.actions(Trigger.SEATED))

    def _after(self, tasks: tuple[Task, ...], step: Callable[..., None], *arguments: object) -> None:
        if tasks:
            self.agenda = (*tasks, Then(step, arguments))
        else:
            step(self, *arguments)

    def _waits_for_player(self) -> bool:
        """Takes the first item off the agenda and carries it out, unless that needs a move."""
        item = self.agenda[0]
        if isinstance(item, Owed) and (item.phase is Phase.LEFT_TO_PLAYERS or self.sides[item.seat].hand):
            self._next(item.phase, item.seat)
            return True
        self.agenda = self.agenda[1:]
        if isinstance(item, Then):
            item.step(self, *item.arguments)
        elif isinstance(item, Task):
            self.events.append(e.Triggered(item.seat, item.name, item.action))
            item.action.act(self, item.seat, item.times)
            self.agenda, self.asked = (*self.asked, *self.agenda), []
        return False

    # Battles

    def _challenge(self, player: Seat) -> None:
        if self.sides[player.other].director is None:
            self.outcome = Outcome(player, DIRECTORLESS)
        else:
            self.clear_arena(but=player)
            self._ask_dice(Phase.DIRECTOR_BATTLE, player)

    def _ask_dice(self, phase: Phase, player: Seat) -> None:
        self._next(phase, player)
        self.throws = PLAIN, PLAIN
        if self._dice_may_change():
            first, second = self._contenders(phase)
            self.throws = first.throw(), second.throw()

    def _decide_battle(self) -> None:
        (first, second), both = self.sides.values(), self._contenders(self.phase)
        sums, directors = (both[0].attack(first.dice), both[1].attack(second.dice)), self.phase is Phase.DIRECTOR_BATTLE
        lead = sums[0].total - sums[1].total
        result = decide(*both, lead)
        winner = SEATS[result < 0] if result else None
        one, two = (first.director, second.director) if directors else (first.arena, second.arena)
        assert one and two
        self.events.append(e.Fought((one, two), sums, winner, directors))
        if winner is None:
            opener = self.player.other
            tasks = (
                ()
                if directors
                else self._tasks(Trigger.TIES, opener, both) + self._tasks(Trigger.TIES, self.player, both)
            )
            self.sides = {DEALER: first.with_dice(()), NON_DEALER: second.with_dice(())}
            self._after(tasks, Turn._ask_dice, self.phase, opener)
            return
        both[0].margin = both[1].margin = abs(lead)
        tasks = self._tasks(Trigger.WINS, winner, both) + self._tasks(Trigger.LOSES, winner.other, both)
        self.sides = {
            DEALER: first.after_battle(won=winner is DEALER),
            NON_DEALER: second.after_battle(won=winner is not DEALER),
        }
        if directors:
            self._win_director_battle(winner, tasks)
        else:
            self._win_arena(winner, tasks, unlocks=both[winner - 1].unlocks)

    def _give_up(self) -> None:
        """The player makes no lead, or no answer."""
        if self._no_battle_is_due:
            self._hand_on_lead(self.player)
            return
        winner, tasks = self.player.other, tuple[Task, ...]()
        self.events.append(e.Unopposed(winner))
        if self._may_act(Trigger.WINS):
            both = self._contenders()
            both[winner - 1].unopposed = True
            tasks = self._tasks(Trigger.WINS, winner, both)
        self._win_arena(winner, tasks)

    def _win_match(self, winner: Seat) -> None:
        self.events.append(e.Matched(winner))
        self.clear_arena(but=winner)
        self.unlock(winner, 1)
        self._check_out(winner)
        self._next(Phase.ANSWER, winner.other)

    def _win_arena(self, winner: Seat, tasks: tuple[Task, ...], *, unlocks: bool = True) -> None:
        if tasks:
            self.fought_with = tuple(side.arena for side in self.sides.values())
        self.clear_arena()
        if unlocks:
            self.unlock(winner, 1)
        self._after(tasks, Turn._settle, winner, winner)

    def _win_director_battle(self, winner: Seat, tasks: tuple[Task, ...]) -> None:
        knockouts = self.sides[winner].knockouts + 1
        self.sides[winner] = self.sides[winner]._replace(knockouts=knockouts)
        if knockouts == KNOCKOUTS_TO_WIN:
            self.outcome = Outcome(winner, KNOCKOUT)
            return
        if tasks:
            self.fought_with = tuple(side.director for side in self.sides.values())
        self.draw(winner.other, PENALTY)
        self.clear_arena()
        for seat in SEATS:
            self.unseat(seat)
        self._after(tasks, Turn._replace_directors, winner)

    # Directors

    def _replace_directors(self, winner: Seat) -> None:
        self._check_out(winner)
        self.victor, self.fought_with = winner, ()
        self._ask_replacement(winner.other)

    def _ask_replacement(self, seat: Seat) -> None:
        self._next(Phase.REPLACING, seat)
        if not self.sides[seat].hand and not self.outcome:
            self.events.append(e.Seated(seat, None))
            self._replaced()

    def _seated(self, phase: Phase, player: Seat, drawn: bool) -> None:
        self.phase, self.player, self.drawn = phase, player, drawn
        self._check_out()
        if phase is Phase.REPLACING:
            self._replaced()

    def _replaced(self) -> None:
        """The loser replaces first, then the winner, who leads."""
        assert self.victor
        if self.player is self.victor:
            self._lead(self.victor)
            self.victor = None
        else:
            self._ask_replacement(self.victor)

    def _deal_lockdown(self) -> None:
        for seat, side in self.sides.items():
            at = self.pile_of(seat)
            self.piles[at] = Pile(self.piles[at].deck - LOCKDOWN)
            self.sides[seat] = side._replace(lockdown=LOCKDOWN)
            self.events.append(e.LockedDown(seat))

    # Whose move it is, and going out

    def _next(self, phase: Phase, player: Seat) -> None:
        self.phase, self.player, self.drawn = phase, player, False

    def _lead(self, usual_leader: Seat) -> None:
        self._next(Phase.LEAD, self.next_leader or usual_leader)
        self.next_leader, self.fought_with = None, ()

    def _await_answer(self, player: Seat) -> None:
        if self.emptied is player:  # the lead's ability took their last card
            self._check_out()
        self._next(Phase.ANSWER, player)

    def _hand_on_lead(self, player: Seat) -> None:
        self.clear_arena()
        self._settle(player.other)

    def _settle(self, leader: Seat, winner: Seat | None = None) -> None:
        self._check_out(winner)
        self._lead(leader)

    def _count_turn(self) -> None:
        if self.turns_left is not None:
            self.turns_left -= 1
        if self.sides[self.player].skip is Skip.SERVED:
            self.sides[self.player] = self.sides[self.player]._replace(skip=Skip.NONE)

    def _check_out(self, battle_winner: Seat | None = None) -> None:
        if self.emptied:
            won_and_out = battle_winner and self.sides[battle_winner].out
            self.outcome = Outcome(battle_winner if won_and_out else self.emptied, WENT_OUT)
