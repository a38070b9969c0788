"""Every setting of a rule set: its key, its notation and the words that explain it."""

from dataclasses import dataclass
from difflib import get_close_matches

from rules.championship import house_rules as house
from rules.championship.accidents import D20
from rules.championship.notation import (
    Amount,
    ByNumber,
    ListOf,
    Notation,
    OneOf,
    PointsTable,
    Switch,
    Whole,
    WholeOrBlank,
)
from rules.errors import MalformedError

MAX_ROUNDS = 200
MAX_TEXT = 2000


@dataclass(frozen=True)
class Setting:
    key: str
    label: str
    notation: Notation
    hint: str = ""

    def read(self, text: str) -> object:
        try:
            if len(text) > MAX_TEXT:
                raise MalformedError(f"a setting is at most {MAX_TEXT} characters long.")
            return self.notation.read(text.strip())
        except MalformedError as error:
            raise MalformedError(f"{self.key}: {error}", self.key) from None

    def write(self, value: object) -> str:
        return self.notation.write(value)


def _totals(prefix: str) -> tuple[Setting, ...]:
    return (
        Setting(f"{prefix}best_results", "Best results", WholeOrBlank(Whole(1, MAX_ROUNDS)), "Blank counts them all."),
        Setting(f"{prefix}average", "Average per start", Switch()),
        Setting(f"{prefix}min_starts", "Starts needed for an average", Whole(0, MAX_ROUNDS)),
    )


GROUPS: dict[str, tuple[Setting, ...]] = {
    "Season": (
        Setting("max_races", "Most races", Whole(1, MAX_ROUNDS)),
        Setting("cars_per_team", "Cars per team in a race", Whole(1, 100)),
    ),
    "Scoring": (
        Setting("points", "Points by place", PointsTable(), "From the winner down, such as 10,6,4,3,2,1."),
        Setting(
            "points_by_starters",
            "Points by number of starters",
            ByNumber(PointsTable(), "5:10,6,3,1; 6:11,7,4,2"),
            "Used instead of the table above, such as 5:10,6,3,1; 6:11,7,4,2.",
        ),
        Setting(
            "multipliers",
            "Multipliers by round",
            ByNumber(Amount(), "8:2; 16:0.5"),
            "8:2; 16:0.5 doubles round 8 and halves round 16.",
        ),
        Setting("pole_points", "Points for pole", Amount()),
        Setting("retirements", "Retirements", OneOf(house.Retirements)),
        Setting("retirements_score", "Placed retirements score", Switch()),
    ),
    "Drivers' totals": _totals(""),
    "Teams' totals": _totals("team_"),
    "Ties": (Setting("tie_breaks", "Tie-breaks", ListOf(house.TieBreak), "In order. After the last, a shared rank."),),
    "Guests and stand-ins": (
        Setting("guest_points", "Points for a guest's place", OneOf(house.GuestPoints)),
        Setting("stand_in_points", "A stand-in's points go to", OneOf(house.StandInPoints)),
        Setting("stand_in_team", "A stand-in's team points go to", OneOf(house.StandInTeam)),
    ),
    "Grid": (
        Setting("grid", "Grid", OneOf(house.GridMethod)),
        Setting("back_of_grid", "Sent to the back", OneOf(house.BackOfGrid)),
    ),
    "Tables": (
        Setting("table_size", "Most cars at a table", WholeOrBlank(Whole(2, 100)), "Blank seats everyone together."),
        Setting("seating", "Seating", OneOf(house.Seating)),
    ),
    "Pit Assignment": (Setting("pit_order", "Pit order", Switch()),),
    "Driver and Team Points": (
        Setting("driver_points", "Driver Points", Switch()),
        Setting("driver_point_cost", "Championship points per Driver Point", Whole(1, 10_000)),
        Setting("driver_points_per_race", "Most Driver Points in a race", Whole(1, 20)),
        Setting("team_points", "Team Points", Switch()),
        Setting("team_point_cost", "Wins per Team Point", Whole(1, 1000)),
        Setting("team_points_per_car", "Most Team Points for a car in a race", Whole(1, 20)),
        Setting("window_seasons", "Seasons that count", Whole(1, 3), "This one included."),
    ),
    "Accidents": (
        Setting("accidents", "Accident rolls", Switch()),
        Setting("serious_on", "Serious on a first roll up to", Whole(1, D20)),
        Setting("career_over_on", "Career over on a second roll up to", Whole(0, D20), "0 never ends a career."),
        Setting("tire_shortfall", "Tire Points short that call for a roll", Whole(1, 100)),
        Setting("qualifying_overshoot", "Spaces overshot in qualifying that call for a roll", Whole(1, 100)),
        Setting("qualifying_stops_short", "Stops missed in qualifying that call for a roll", Whole(1, 4)),
    ),
}
SETTINGS = {each.key: each for group in GROUPS.values() for each in group}


def setting(key: str) -> Setting:
    key = key.strip().lower().replace("-", "_")
    if key in SETTINGS:
        return SETTINGS[key]
    near = get_close_matches(key, SETTINGS, 1)
    hint = f"Did you mean {near[0]}?" if near else f"The settings are: {', '.join(SETTINGS)}."
    raise MalformedError(f"There is no setting called “{key}”. {hint}")
