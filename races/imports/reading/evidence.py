"""What the league already knows, against which a reading of a file is weighed."""

from dataclasses import dataclass, field

from league.names import name_key
from races.imports.reading.labels import RaceLabel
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

    def knows_driver(self, name: str) -> bool:
        return bool(self.drivers) and name_key(name) in self.drivers

    def knows_team(self, name: str) -> bool:
        return bool(self.teams) and name_key(name) in self.teams

    def knows(self, race: RaceLabel) -> bool:
        """Whether the label is a race's, by its own words or by the calendar."""
        return race.is_surely_a_race or name_key(race.name) in self.races - {""}
