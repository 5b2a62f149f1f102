"""What one player brings: nine teammates and a loadout deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

from engine.cards import Design
from engine.cells import spelling
from engine.games.tf2.abilities.actions import Build
from engine.games.tf2.designs import Loadout, Maneuver, Teammate, Tf2Design, Weapon
from engine.games.tf2.roles import Building, Role

MOST_LOADOUT = 40
TEAM_SIZE = 3  # in a short game

Team = tuple[Role, ...]  # the classes that one side plays with


@dataclass(frozen=True)
class Deck:
    """One player's teammates and loadout cards."""

    name: str
    teammates: tuple[Teammate, ...]
    loadout: tuple[Loadout, ...]

    @classmethod
    def of(cls, name: str, designs: Sequence[Design]) -> Self:
        return cls(
            name,
            tuple(design for design in designs if isinstance(design, Teammate)),
            tuple(design for design in designs if isinstance(design, Weapon | Maneuver)),
        )

    def faults(self) -> list[str]:
        """Why it cannot be played."""
        roles = Counter(teammate.role for teammate in self.teammates)
        faults = []
        if missing := [role for role in Role if not roles[role]]:
            faults.append(f"It lacks these teammates: {listed(missing)}.")
        if doubled := [role for role in Role if roles[role] > 1]:
            faults.append(f"It has more than one of these teammates: {listed(doubled)}.")
        if not self.loadout:
            faults.append("It has no weapon or maneuver.")
        if len(self.loadout) > MOST_LOADOUT:
            faults.append(f"It has {len(self.loadout)} weapons and maneuvers, and the most is {MOST_LOADOUT}.")
        return faults

    def for_team(self, team: Team) -> "Deck":
        """Return the deck without the cards that the team could never play."""
        return Deck(
            self.name,
            tuple(card for card in self.teammates if card.role in team),
            tuple(card for card in self.loadout if any(role in team for role in self._players_of(card))),
        )

    def best_team(self) -> Team:
        """Return the three classes that can play most of its loadout. Of equals, the most cards for each class."""
        players = [set(self._players_of(card)) for card in self.loadout]

        def playable(team: Team) -> tuple[int, int]:
            shares = [len(roles.intersection(team)) for roles in players]
            return len(shares) - shares.count(0), sum(shares)

        return max(combinations(Role, TEAM_SIZE), key=playable)

    def _players_of(self, card: Loadout) -> tuple[Role, ...]:
        """Return the card's classes, less any for which the deck lacks the weapon that it needs."""
        if isinstance(card, Weapon) or not card.needs:
            return card.roles
        weapons = [each for each in self.loadout if isinstance(each, Weapon) and card.works_with(each)]
        return tuple(role for role in card.roles if any(role in weapon.roles for weapon in weapons))

    def advice(self) -> list[str]:
        """Cards that are allowed, but could never be of use."""
        maneuvers = [card for card in self.loadout if isinstance(card, Maneuver)]
        advice = [
            f"{card.name} needs a {card.needs} for the {card.users}, and there is none."
            for card in maneuvers
            if not self._players_of(card)
        ]
        built = {card.script.action.building for card in maneuvers if isinstance(card.script.action, Build)}
        if len(built & {Building.TELEPORT_ENTRY, Building.TELEPORT_EXIT}) == 1:
            advice.append("A teleport needs both an Entry and an Exit.")
        return list(dict.fromkeys(advice))


def ready_decks(copies: Sequence[tuple[Design, int]]) -> list[Deck]:
    """The decks that the `deck` column names, sound or not. A deck that was printed twice is still one deck."""
    named: dict[str, list[tuple[Tf2Design, int]]] = {}
    for design, number in copies:
        if isinstance(design, Tf2Design) and design.deck and number:
            named.setdefault(spelling(design.deck) or design.deck, []).append((design, number))
    return [_one_printing(rows) for rows in named.values()]


def _one_printing(rows: Sequence[tuple[Tf2Design, int]]) -> Deck:
    printings = max((number for design, number in rows if isinstance(design, Teammate)), default=1)
    # Rounded up, so that a void card in one printing does not shrink the others.
    return Deck.of(rows[0][0].deck, [design for design, number in rows for _ in range(-(-number // printings))])


def review(copies: Sequence[tuple[Design, int]]) -> list[str]:
    decks = ready_decks(copies)
    notes = [f"The deck {deck.name}: {note}" for deck in decks for note in (*deck.faults(), *deck.advice())]
    return notes if decks else ["No row names a deck, so players must build theirs by scanning."]


def listed(roles: Iterable[Role]) -> str:
    return ", ".join(role.label for role in roles)
