"""Whether the open conflicts could change the winner."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.cards import Team
from engine.tally.standing import Score


@dataclass(frozen=True)
class Outlook:
    """How far awarding the open conflicts could move the totals."""

    score: Score
    at_stake: Mapping[Team, int]  # what each team has now, and could lose to the other by an award

    def best_for(self, team: Team) -> Score:
        """The totals if every open conflict went this team's way."""
        to_heroes = self.at_stake[team.other] * (1 if team is Team.HEROES else -1)
        return Score(self.score.heroes + to_heroes, self.score.villains - to_heroes)

    @property
    def upsets(self) -> list[Score]:
        """Cards are awarded one by one, so if neither extreme changes the result, nothing between them does."""
        return [best for best in map(self.best_for, Team) if best.leader is not self.score.leader]
