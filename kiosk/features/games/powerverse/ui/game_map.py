"""The table as the printed map has it: Directors outside, the arena between them."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from engine.games.game import Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.state import Phase
from kiosk.features.games.powerverse.referee import PowerVerseReferee
from kiosk.features.games.powerverse.ui import places
from kiosk.features.games.powerverse.ui.places import CardPlace, Emphasis
from kiosk.features.games.powerverse.ui.words import Words


class GameMap(Vertical):
    """This widget shows the Directors, the arena, the piles and a battle's sums."""

    DEFAULT_CSS = """
    GameMap {
        height: 1fr;
        #places { height: 1fr; }
        #piles { width: 8; height: 100%; content-align: center middle; text-align: center; }
        #figures { height: 3; }
        #figures Static { text-align: center; text-wrap: nowrap; }
        #figures .counts { width: 1fr; min-width: 16; }
        #sums { width: 57%; }
    }
    """

    def compose(self) -> ComposeResult:
        self._seats = {seat: CardPlace("Director") for seat in Seat}
        self._arena = {seat: CardPlace("Arena") for seat in Seat}
        self._counts = {seat: Static(classes="counts") for seat in Seat}
        first, second = Seat
        with Horizontal(id="places"):
            yield from (self._seats[first], self._arena[first], Static(id="piles"))
            yield from (self._arena[second], self._seats[second])
        yield Horizontal(self._counts[first], Static(id="sums"), self._counts[second], id="figures")

    def show(self, referee: PowerVerseReferee, words: Words) -> None:
        state = referee.state
        last = referee.steps[-1].events if referee.steps else ()
        fought = next((event for event in last if isinstance(event, e.Fought)), None)
        for seat in Seat:
            side, due = state.side(seat), seat is state.player and not state.outcome
            at_seat = referee.seating or state.phase is Phase.DIRECTOR_BATTLE
            fate = Emphasis.WON if fought and fought.winner is seat else Emphasis.SPENT
            director = side.director.design if side.director else None
            self._seats[seat].directs = state.phase is not Phase.DIRECTOR_BATTLE and not (fought and fought.directors)
            self._seats[seat].show(director, "Empty seat", Emphasis.NEXT if due and at_seat else None)
            # A card that has just left stays up until the next move, so that a person can see what it was.
            gone = next((x.card for x in last if isinstance(x, e.Spent) and x.player is seat), None)
            if fought and fought.directors and fought.winner:
                gone = None
                self._seats[seat].show(fought.cards[seat - 1].design, mark=fate)
            if gone and not side.arena:
                self._arena[seat].show(gone.design, mark=fate)
            else:
                design = side.arena.design if side.arena else None
                self._arena[seat].show(design, mark=Emphasis.NEXT if due and not at_seat else None)
            self._counts[seat].update(places.counts(words.name(seat), side, due=due), layout=False)
        self.query_one("#piles", Static).update(places.piles(state.piles), layout=False)

        names, battle = [words.short_name(seat) for seat in Seat], referee.last_battle
        sums = self.query_one("#sums", Static)
        if state.rolling and not fought:
            sums.update(places.sums(names, state.attacks(), None))
        else:
            sums.update(places.sums(names, battle.attacks, battle.winner) if battle else "")
        sums.styles.text_opacity = 1.0 if state.rolling or fought else 0.6
