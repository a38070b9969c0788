"""What the league already knows, against which a reading of a file is weighed."""

from dataclasses import dataclass, field

from rules.championship.points import Points
from rules.championship.ruleset import RuleSet


@dataclass(frozen=True)
class Evidence:
    """Names are as `name_key` gives them, aliases included. `races` holds the calendar's names and circuits."""

    rules: RuleSet = field(default_factory=RuleSet)
    drivers: frozenset[str] = frozenset()
    teams: frozenset[str] = frozenset()
    races: frozenset[str] = frozenset()

    def pay(self, number: int, starters: int) -> list[Points]:
        """What the places of a round pay."""
        return [points * self.rules.multiplier(number) for points in self.rules.points_table(starters)]
