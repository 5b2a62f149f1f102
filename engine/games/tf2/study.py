"""Whole matches between bots, on each of a mode's maps and with the ready decks on either side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean
from typing import Protocol

from engine.cards import Design
from engine.errors import BoothError
from engine.games.card_tally import CardTally
from engine.games.game import Chance, Decide, Holder, Rolled, Seat
from engine.games.levels import Level, Levels
from engine.games.match import Match
from engine.games.simulation import Simulation, StudyTable
from engine.games.tf2.advice import advise
from engine.games.tf2.board import BLU, RED, Board, Mode
from engine.games.tf2.decks import Deck, ready_decks, review
from engine.games.tf2.designs import Tf2Design
from engine.games.tf2.events import Event
from engine.games.tf2.hands import DealtDeck
from engine.games.tf2.map_text import built_in_maps, write_map
from engine.games.tf2.moves import Attach, Move, Play, Spawn
from engine.games.tf2.novice import Novice
from engine.games.tf2.position import Ending
from engine.games.tf2.random_player import RandomPlayer
from engine.games.tf2.rules import RULES, Game, Setup, Tf2Match
from engine.games.tf2.variants import VARIANTS

USUAL_BOTS = (Level.NOVICE, Level.NOVICE)


class MoveChooser(Protocol):
    """Chooses one side's moves."""

    def choose(self, position: Game) -> Move: ...


class Expert:
    """The expert plays one side of a simulated match, just as it does at the kiosk."""

    def __init__(self, setup: Setup, deck: DealtDeck, chance: Chance) -> None:
        self._setup = setup
        self._deck = deck
        self._chance = chance

    def choose(self, position: Game) -> Move:
        return advise(self._setup, position, self._deck.hand(position), Level.EXPERT, self._chance).move


def _player(level: Level, setup: Setup, deck: DealtDeck, chance: Chance) -> MoveChooser:
    if level is Level.EXPERT:
        return Expert(setup, deck, chance)
    return RandomPlayer(deck, chance) if level is Level.RANDOM else Novice(deck, chance)


class Opponents:
    """One player for each seat."""

    def __init__(self, players: Mapping[Seat, MoveChooser]) -> None:
        self._players = players

    def choose(self, state: Game, prompt: Decide) -> Move:
        return self._players[prompt.player].choose(state)

    def observe(self, move: Move, events: Sequence[Event]) -> None:
        """A dealt hand follows from the position alone."""


class Tf2Study:
    """Deals matches between bots, and counts the wins by map and by deck."""

    def __init__(
        self,
        copies: Sequence[tuple[Design, int]],
        mode: str,
        levels: Levels = USUAL_BOTS,
        boards: Sequence[Board] = (),
    ) -> None:
        self._decks = [deck for deck in ready_decks(copies) if not deck.faults()]
        self._spares = [
            design for design, number in copies if number and isinstance(design, Tf2Design) and not design.deck
        ]
        if not self._decks:
            raise BoothError(" ".join(["These cards make no ready deck to simulate.", *review(copies)]))
        self._teams = {deck.name: deck.best_team() for deck in self._decks}
        self._levels = dict(zip(Seat, levels, strict=True))
        self._variant = VARIANTS[mode]
        self._maps = [write_map(board) for board in boards or built_in_maps() if board.mode is self._variant.mode]
        self._by_map: dict[str, Counter[object]] = {}
        self._by_deck: dict[str, Counter[object]] = {deck.name: Counter() for deck in self._decks}
        self._orders: list[int] = []
        self.tally = CardTally(design.name for design, number in copies if number)

    def deal(self, chance: Chance) -> tuple[Tf2Match, Opponents]:
        decks = list(self._decks)
        chance.shuffle(decks)
        setup = Setup(
            chance.choice(self._maps),
            (self._with_spares(decks[0], chance), self._with_spares(decks[-1], chance)),
            (Holder.KIOSK, Holder.KIOSK),
            numbers=self._variant.numbers,
            teams=(self._teams[decks[0].name], self._teams[decks[-1].name]) if self._variant.short else None,
        )
        players = {
            seat: _player(level, setup, DealtDeck(seat, setup.deck(seat), chance), chance)
            for seat, level in self._levels.items()
        }
        return Match(RULES, setup), Opponents(players)

    def _with_spares(self, deck: Deck, chance: Chance) -> Deck:
        """Cards of no deck take the places of some of a deck's own, so that a list of new ideas can be tried."""
        if not self._spares:
            return deck
        spares, loadout = list(self._spares), list(deck.loadout)
        chance.shuffle(spares)
        chance.shuffle(loadout)
        guests = Deck.of(deck.name, spares[: min(-(-len(spares) // 2), -(-len(loadout) // 3))])
        teammates = {card.role: card for card in (*deck.teammates, *guests.teammates)}
        return Deck(deck.name, tuple(teammates.values()), (*guests.loadout, *loadout[len(guests.loadout) :]))

    def record(self, match: Tf2Match) -> None:
        game = match.state
        self._orders.append(sum(not isinstance(move, Rolled) for move in match.moves))
        winner = game.outcome.winner if game.outcome else None
        played = [
            (match.before(number).turn.seat, move.card.name)
            for number, move in enumerate(match.moves)
            if isinstance(move, Spawn | Attach | Play)
        ]
        for piece in match.opening.pieces.values():  # those that start on the board
            played += [
                (piece.seat, card.name) for card in match.setup.deck(piece.seat).teammates if card.role is piece.role
            ]
        self.tally.record(played, winner)
        self._by_map.setdefault(game.board.name, Counter()).update({"games": 1, winner: 1, "turns": game.turn.number})
        for seat in Seat:
            self._by_deck[match.setup.deck(seat).name].update({"games": 1, "wins": int(seat is winner)})

    def findings(self) -> Sequence[StudyTable]:
        maps = [
            (name, n["games"], n[RED], n[BLU], n[None], round(n["turns"] / n["games"], 1))
            for name, n in sorted(self._by_map.items())
        ]
        orders = sorted(self._orders)
        lengths = [(round(mean(orders)), orders[len(orders) * 95 // 100], orders[-1])] if orders else []
        return [
            StudyTable(("Map", "Games", "RED wins", "BLU wins", "Undecided", "Turns each"), maps),
            StudyTable(("Deck", "Games", "Wins"), [(name, n["games"], n["wins"]) for name, n in self._by_deck.items()]),
            StudyTable(("Orders a match", "95% within", "Most"), lengths),
        ]


SIMULATION = Simulation(
    modes=tuple(VARIANTS),
    usual_mode=Mode.ARENA.value,
    usual_bots=USUAL_BOTS,
    endings=tuple(ending.value for ending in Ending),
    study=Tf2Study,
    lacks_a_deck=lambda copies: not ready_decks(copies),
    trial_games=500,
)


def on_map(board: Board) -> Simulation[Setup, Game, Move, Event]:
    """Return the simulation with this map alone, in the modes that it can be played in."""
    modes = tuple(name for name, variant in VARIANTS.items() if variant.mode is board.mode)
    return replace(SIMULATION, modes=modes, usual_mode=board.mode.value, study=partial(Tf2Study, boards=[board]))
