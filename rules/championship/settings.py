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
from rules.championship.terms import Term
from rules.errors import MalformedError
from rules.messages import Listed, Message, SettingName

MAX_ROUNDS = 200
MAX_TEXT = 2000


class SettingGroup(Term):
    SEASON = "season", Message("settinggroup.season", "Season")
    SCORING = "scoring", Message("settinggroup.scoring", "Scoring")
    DRIVER_TOTALS = "driver_totals", Message("settinggroup.driver_totals", "Drivers' totals")
    TEAM_TOTALS = "team_totals", Message("settinggroup.team_totals", "Teams' totals")
    TIES = "ties", Message("settinggroup.ties", "Ties")
    STAND_INS = "stand_ins", Message("settinggroup.stand_ins", "Guests and stand-ins")
    GRID = "grid", Message("settinggroup.grid", "Grid")
    TABLES = "tables", Message("settinggroup.tables", "Tables")
    PITS = "pits", Message("settinggroup.pits", "Pit Assignment")
    EXTRA_POINTS = "extra_points", Message("settinggroup.extra_points", "Driver and Team Points")
    ACCIDENTS = "accidents", Message("settinggroup.accidents", "Accidents")


@dataclass(frozen=True)
class Setting:
    """One house rule."""

    key: str
    label: Message
    notation: Notation
    hint: Message | None = None
    shares_label_in: SettingGroup | None = None  # its group, if another group has a setting of the same label

    @property
    def full_label(self) -> Message:
        """The label to use away from its group."""
        if self.shares_label_in is None:
            return self.label
        return Message("setting.in_group", "{group}: {label}", group=self.shares_label_in.message, label=self.label)

    def parse(self, text: str) -> object:
        """The value of the text. A refusal does not name the setting, and so suits a place beside its field."""
        if len(text) > MAX_TEXT:
            raise MalformedError(
                Message("setting.too_long", "A setting is at most {most} characters long.", most=MAX_TEXT)
            )
        return self.notation.read(text.strip())

    def read(self, text: str) -> object:
        """The value of the text, or a refusal that names the setting."""
        try:
            return self.parse(text)
        except MalformedError as error:
            named = Message(
                "setting.unreadable", "{setting}: {reason}", setting=SettingName(self.key), reason=error.message
            )
            raise MalformedError(named, self.key) from None

    def write(self, value: object) -> str:
        return self.notation.write(value)


def _totals(prefix: str, group: SettingGroup) -> tuple[Setting, ...]:
    return (
        Setting(
            f"{prefix}best_results",
            Message("setting.best_results", "Best results"),
            WholeOrBlank(Whole(1, MAX_ROUNDS)),
            Message("setting.best_results.hint", "Blank counts them all."),
            group,
        ),
        Setting(f"{prefix}average", Message("setting.average", "Average per start"), Switch(), None, group),
        Setting(
            f"{prefix}min_starts",
            Message("setting.min_starts", "Starts needed for an average"),
            Whole(0, MAX_ROUNDS),
            None,
            group,
        ),
    )


GROUPS: dict[SettingGroup, tuple[Setting, ...]] = {
    SettingGroup.SEASON: (
        Setting("max_races", Message("setting.max_races", "Most races"), Whole(1, MAX_ROUNDS)),
        Setting("cars_per_team", Message("setting.cars_per_team", "Cars per team in a race"), Whole(1, 100)),
    ),
    SettingGroup.SCORING: (
        Setting(
            "points",
            Message("setting.points", "Points by place"),
            PointsTable(),
            Message("setting.points.hint", "From the winner down, such as 10,6,4,3,2,1."),
        ),
        Setting(
            "points_by_starters",
            Message("setting.points_by_starters", "Points by number of starters"),
            ByNumber(PointsTable(), "5:10,6,3,1; 6:11,7,4,2"),
            Message(
                "setting.points_by_starters.hint", "Used instead of the table above, such as 5:10,6,3,1; 6:11,7,4,2."
            ),
        ),
        Setting(
            "multipliers",
            Message("setting.multipliers", "Multipliers by round"),
            ByNumber(Amount(), "8:2; 16:0.5"),
            Message("setting.multipliers.hint", "8:2; 16:0.5 doubles round 8 and halves round 16."),
        ),
        Setting("pole_points", Message("setting.pole_points", "Points for pole"), Amount()),
        Setting("retirements", Message("setting.retirements", "Retirements"), OneOf(house.Retirements)),
        Setting("retirements_score", Message("setting.retirements_score", "Placed retirements score"), Switch()),
    ),
    SettingGroup.DRIVER_TOTALS: _totals("", SettingGroup.DRIVER_TOTALS),
    SettingGroup.TEAM_TOTALS: _totals("team_", SettingGroup.TEAM_TOTALS),
    SettingGroup.TIES: (
        Setting(
            "tie_breaks",
            Message("setting.tie_breaks", "Tie-breaks"),
            ListOf(house.TieBreak),
            Message("setting.tie_breaks.hint", "In order. After the last, a shared rank."),
        ),
    ),
    SettingGroup.STAND_INS: (
        Setting(
            "guest_points", Message("setting.guest_points", "Points for a guest's place"), OneOf(house.GuestPoints)
        ),
        Setting(
            "stand_in_points",
            Message("setting.stand_in_points", "A stand-in's points go to"),
            OneOf(house.StandInPoints),
        ),
        Setting(
            "stand_in_team",
            Message("setting.stand_in_team", "A stand-in's team points go to"),
            OneOf(house.StandInTeam),
        ),
    ),
    SettingGroup.GRID: (
        Setting("grid", Message("setting.grid", "Grid"), OneOf(house.GridMethod)),
        Setting("back_of_grid", Message("setting.back_of_grid", "Sent to the back"), OneOf(house.BackOfGrid)),
    ),
    SettingGroup.TABLES: (
        Setting(
            "table_size",
            Message("setting.table_size", "Most cars at a table"),
            WholeOrBlank(Whole(2, 100)),
            Message("setting.table_size.hint", "Blank seats everyone together."),
        ),
        Setting("seating", Message("setting.seating", "Seating"), OneOf(house.Seating)),
    ),
    SettingGroup.PITS: (Setting("pit_order", Message("setting.pit_order", "Pit order"), Switch()),),
    SettingGroup.EXTRA_POINTS: (
        Setting("driver_points", Message("setting.driver_points", "Driver Points"), Switch()),
        Setting(
            "driver_point_cost",
            Message("setting.driver_point_cost", "Championship points per Driver Point"),
            Whole(1, 10_000),
        ),
        Setting(
            "driver_points_per_race",
            Message("setting.driver_points_per_race", "Most Driver Points in a race"),
            Whole(1, 20),
        ),
        Setting("team_points", Message("setting.team_points", "Team Points"), Switch()),
        Setting("team_point_cost", Message("setting.team_point_cost", "Wins per Team Point"), Whole(1, 1000)),
        Setting(
            "team_points_per_car",
            Message("setting.team_points_per_car", "Most Team Points for a car in a race"),
            Whole(1, 20),
        ),
        Setting(
            "window_seasons",
            Message("setting.window_seasons", "Seasons that count"),
            Whole(1, 3),
            Message("setting.window_seasons.hint", "This one included."),
        ),
    ),
    SettingGroup.ACCIDENTS: (
        Setting("accidents", Message("setting.accidents", "Accident rolls"), Switch()),
        Setting("serious_on", Message("setting.serious_on", "Serious on a first roll up to"), Whole(1, D20)),
        Setting(
            "career_over_on",
            Message("setting.career_over_on", "Career over on a second roll up to"),
            Whole(0, D20),
            Message("setting.career_over_on.hint", "0 never ends a career."),
        ),
        Setting(
            "tire_shortfall", Message("setting.tire_shortfall", "Tire Points short that call for a roll"), Whole(1, 100)
        ),
        Setting(
            "qualifying_overshoot",
            Message("setting.qualifying_overshoot", "Spaces overshot in qualifying that call for a roll"),
            Whole(1, 100),
        ),
        Setting(
            "qualifying_stops_short",
            Message("setting.qualifying_stops_short", "Stops missed in qualifying that call for a roll"),
            Whole(1, 4),
        ),
    ),
}
SETTINGS = {each.key: each for group in GROUPS.values() for each in group}


def setting(key: str) -> Setting:
    """The setting that a command or a program calls by this key."""
    key = key.strip().lower().replace("-", "_")
    if key in SETTINGS:
        return SETTINGS[key]
    if near := get_close_matches(key, SETTINGS, 1):
        raise MalformedError(
            Message(
                "setting.misspelt", "There is no setting called “{key}”. Did you mean {near}?", key=key, near=near[0]
            )
        )
    raise MalformedError(
        Message(
            "setting.unknown",
            "There is no setting called “{key}”. The settings are: {keys}.",
            key=key,
            keys=Listed(SETTINGS, ","),
        )
    )
