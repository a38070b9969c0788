"""What a car's wear sheet has on it, by game and with the season's own figures."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from league.models import Season
from league.wording import words
from rules.championship.terms import Game, OptionalRule
from rules.cockpit import table as cockpit
from rules.cockpit.figures import read_table
from rules.formule_de.car import PART_LABELS, PARTS
from rules.formule_de.figures import figures_for

_MOST_STOPS = 4  # boxes on a Cockpit panel, whose race may be of many laps


class WearBoxes(NamedTuple):
    """A row of boxes to tick, each with the mark printed in it."""

    name: str
    boxes: list[str]
    needs: OptionalRule | None = None  # without which only the first box may be chosen


@dataclass(frozen=True, slots=True)
class WearSheet:
    gauges: list[WearBoxes]
    key: str
    notes: list[list[WearBoxes]]  # short gauges, several to a line, for what is fitted and how the race goes
    construction_points: int = 0
    team_point_worth: int = 0

    def budget(self, team_points: int) -> int:
        return self.construction_points + team_points * self.team_point_worth


def wear_sheet(season: Season) -> WearSheet:
    if season.game == Game.FORMULE_DE:
        return _formule_de(season)
    table = read_table(season.overrides, f1=season.game == Game.COCKPIT_F1)
    if not table.f1:
        return WearSheet([_laps(table.laps)], gettext("Tick each lap as it is completed."), [])
    parts = zip(cockpit.PART_LABELS, table.sections, strict=True)
    tires = [pgettext("tires", "Slick"), pgettext("tires", "Wet")]
    return WearSheet(
        [*(WearBoxes(words(part), _pins(section)) for part, section in parts), _laps(table.laps)],
        gettext("Tick a box for each move of a pin. −1 and −2 lower the top gear; × abandons."),
        [[WearBoxes(pgettext("tires", "Fitted"), tires), _pit_stops(min(table.laps, _MOST_STOPS))]],
    )


def _formule_de(season: Season) -> WearSheet:
    figures = figures_for(season.overrides)
    most = figures.construction_points + figures.team_point_worth - (len(PARTS) - 1) * figures.least_points
    tires = [pgettext("hard tires", "H"), pgettext("soft tires", "S"), pgettext("rain tires", "R")]
    by_lap = [WearBoxes(gettext("Lap %(lap)s") % {"lap": lap}, tires) for lap in _numbered(figures.laps)]
    wing = WearBoxes(gettext("Wing"), [pgettext("wing", "Normal"), pgettext("wing", "High")], OptionalRule.HIGH_WING)
    engine = WearBoxes(gettext("Engine"), [pgettext("engine", "Normal"), "RSJ407C"], OptionalRule.EXPERIMENTAL_ENGINE)
    stops = [
        _pit_stops(figures.laps - 1),
        WearBoxes(pgettext("on a wear sheet, short", "Repairs"), _numbered(figures.repairs)),
    ]
    return WearSheet(
        [WearBoxes(words(part), _numbered(most)) for part in PART_LABELS],
        gettext(
            "Ring each part’s points, then cross boxes off as it wears. Ring the wing, the engine and each lap’s "
            "tires: Hard, Soft or Rain. What is struck out is not voted in."
        ),
        [[wing, engine, *(each for each in stops if each.boxes)], [*by_lap, _laps(figures.laps)]],
        figures.construction_points,
        figures.team_point_worth,
    )


def _laps(laps: int) -> WearBoxes:
    return WearBoxes(gettext("Laps"), _numbered(laps))


def _pit_stops(stops: int) -> WearBoxes:
    return WearBoxes(pgettext("on a wear sheet, short", "Pit stops"), _numbered(stops))


def _numbered(boxes: int) -> list[str]:
    return [str(number) for number in range(1, boxes + 1)]


def _pins(section: cockpit.Section) -> list[str]:
    marks = dict.fromkeys(section.limit, "−1") | dict.fromkeys(section.broken, "−2") | {section.abandon: "×"}
    return [marks.get(pin, "") for pin in range(1, section.abandon + 1)]
