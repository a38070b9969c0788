"""What a car's wear sheet has on it, by game and with the season's own figures."""

from dataclasses import dataclass
from typing import NamedTuple

from league.models import Season
from rules.championship.terms import Game
from rules.cockpit import table as cockpit
from rules.cockpit.figures import read_table
from rules.formule_de.car import PARTS
from rules.formule_de.figures import figures_for


class Gauge(NamedTuple):
    """A row of boxes to tick, each with the mark printed in it."""

    name: str
    boxes: list[str]


@dataclass(frozen=True, slots=True)
class WearSheet:
    gauges: list[Gauge]
    key: str
    construction_points: int = 0
    team_point_worth: int = 0

    def budget(self, team_points: int) -> int:
        return self.construction_points + team_points * self.team_point_worth


def wear_sheet(season: Season) -> WearSheet:
    if season.game == Game.FORMULE_DE:
        return _formule_de(season)
    table = read_table(season.overrides, f1=season.game == Game.COCKPIT_F1)
    laps = Gauge("laps", _numbered(table.laps))
    if not table.f1:
        return WearSheet([laps], "Tick each lap as it is completed.")
    panel = [Gauge(part, _pins(section)) for part, section in zip(cockpit.PARTS, table.sections, strict=True)]
    return WearSheet([*panel, laps], "Tick a box for each move of a pin. −1 and −2 lower the top gear; × abandons.")


def _formule_de(season: Season) -> WearSheet:
    figures = figures_for(season.overrides)
    most = figures.construction_points + figures.team_point_worth - (len(PARTS) - 1) * figures.least_points
    return WearSheet(
        [Gauge(part, _numbered(most)) for part in PARTS],
        "Ring each part’s points when the car is designed, then cross boxes off as it wears.",
        figures.construction_points,
        figures.team_point_worth,
    )


def _numbered(boxes: int) -> list[str]:
    return [str(number) for number in range(1, boxes + 1)]


def _pins(section: cockpit.Section) -> list[str]:
    marks = dict.fromkeys(section.limit, "−1") | dict.fromkeys(section.broken, "−2") | {section.abandon: "×"}
    return [marks.get(pin, "") for pin in range(1, section.abandon + 1)]
