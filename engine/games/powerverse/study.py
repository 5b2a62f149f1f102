"""What an organiser learns from games between bots."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import median_low

from engine.cards import Design
from engine.games.card_tally import CardTally
from engine.games.game import Chance, Decide
from engine.games.levels import Level, Levels
from engine.games.match import Match
from engine.games.powerverse import events as e
from engine.games.powerverse.advice import advise
from engine.games.powerverse.cards import shortfalls
from engine.games.powerverse.hands import Deck, Hands, one_deck, pieces
from engine.games.powerverse.moves import Mode, Move, Setup
from engine.games.powerverse.rules import RULES, PowerVerse, PowerVerseMatch
from engine.games.powerverse.state import ENDINGS, NON_DEALER, SEATS, TURN_LIMIT
from engine.games.simulation import Simulation, StudyTable

CARDS_LISTED = 5
RECORDED = frozenset({e.Played, e.Seated, e.Fought})
USUAL_BOTS = (Level.RANDOM, Level.RANDOM)


class Opponents:
    """A bot for each seat, and the one deck that they share."""

    def __init__(self, deck: Deck, hands: Hands, levels: Levels, chance: Chance) -> None:
        self.hands = hands
        self._deck = deck
        self._levels = levels
        self._chance = chance

    def choose(self, state: PowerVerse, prompt: Decide) -> Move:
        seat = prompt.player
        return advise(self._deck, state, self.hands.hand[seat], self._levels[seat - 1], self._chance).move

    def observe(self, move: Move, events: Sequence[e.Event]) -> None:
        self.hands.observe(move, events)


class PowerVerseStudy:
    """Deals games between bots, and ranks the cards by how they fared."""

    def __init__(self, copies: Sequence[tuple[Design, int]], mode: str, levels: Levels = USUAL_BOTS) -> None:
        self._deck, self._levels = one_deck(copies), levels
        self.cards = pieces(self._deck, "card")
        self._setup = Setup(Mode(mode), len(self.cards), turn_limit=TURN_LIMIT)
        self._lengths: dict[str, list[int]] = {"cards played": [], "dice battles": [], "moves": []}
        self._leader_wins = 0
        self.tally = CardTally(design.name for design, number in copies if number)
        self._battles: Counter[str] = Counter()
        self._battles_won: Counter[str] = Counter()

    def deal(self, chance: Chance) -> tuple[PowerVerseMatch, Opponents]:
        hands = Hands(self.cards, SEATS, chance)
        return Match(RULES, self._setup), Opponents(self._deck, hands, self._levels, chance)

    def record(self, match: PowerVerseMatch) -> None:
        assert match.state.outcome
        winner = match.state.outcome.winner
        events = [event for step in match.steps for event in step.events if type(event) in RECORDED]
        shown = [(x.player, x.card.design.name) for x in events if isinstance(x, (e.Played, e.Seated)) and x.card]
        battles = [(x.cards, x.winner) for x in events if isinstance(x, e.Fought) and x.winner]
        self.tally.record(shown, winner)
        self._battles.update([card.design.name for cards, _ in battles for card in cards])
        self._battles_won.update([cards[won - 1].design.name for cards, won in battles])
        self._leader_wins += winner is NON_DEALER
        for lengths, length in zip(self._lengths.values(), (len(shown), len(battles), len(match.steps)), strict=True):
            lengths.append(length)

    def findings(self) -> Sequence[StudyTable]:
        games = len(self._lengths["moves"])
        # The estimate leans to a half, so that one lucky game does not make a card the strongest.
        ranked = sorted(self.tally.played, key=lambda n: (-(self.tally.won[n] + 5) / (self.tally.played[n] + 10), n))
        listed = min(CARDS_LISTED, len(ranked) // 2)
        lengths = [(what, min(each), median_low(each), max(each)) for what, each in self._lengths.items()]
        edge = f"{100 * self._leader_wins / games - 50:+.1f} points", f"±{98 / sqrt(games):.1f} points"
        return [
            StudyTable(("Game length", "Shortest", "Median", "Longest"), lengths),
            StudyTable(("First-player edge", "Over 50%", "Chance alone (95%)"), [("Player 2, who leads first", *edge)]),
            self._cards("Strongest cards", ranked[:listed]),
            self._cards("Weakest cards", ranked[::-1][:listed]),
        ]

    def _cards(self, title: str, names: Sequence[str]) -> StudyTable:
        rows = [
            (
                name,
                self.tally.played[name],
                f"{self.tally.won[name] / self.tally.played[name]:.0%}",
                f"{self._battles_won[name] / self._battles[name]:.0%}" if self._battles[name] else "-",
            )
            for name in names
        ]
        return StudyTable((title, "Played in", "Games won", "Battles won"), rows)


SIMULATION = Simulation(
    modes=tuple(mode.value for mode in Mode),
    usual_mode=Mode.NORMAL.value,
    usual_bots=USUAL_BOTS,
    endings=ENDINGS,
    study=PowerVerseStudy,
    lacks_a_deck=lambda copies: bool(shortfalls(copies)),
    trial_games=5000,
)
