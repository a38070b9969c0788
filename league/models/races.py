"""One table's race, and all that is recorded of it."""

from typing import TypeAlias

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models.base import MAX_REASON, Dice, Fact, driver_or_team, one_of
from league.models.roster import Driver, Team
from league.models.seasons import Round
from rules.championship.accidents import D20, Harm, RaceEffect, RaceState, race_effect
from rules.championship.terms import Cause, PointKind, Session, Status
from rules.messages import Message

MAX_PLACE = 9999
_PLACE = [MinValueValidator(1), MaxValueValidator(MAX_PLACE)]
_COUNT = [MaxValueValidator(MAX_PLACE)]


class Source(models.TextChoices):
    """Where a result, a spend or a roll came from."""

    TYPED = "typed"
    IMPORTED = "imported"
    SIMULATED = "simulated"
    ONLINE = "online"


# A machine that runs a race never replaces a result, and what it spent and rolled goes when its result does.
MACHINES = (Source.SIMULATED, Source.ONLINE)


def _source() -> "models.CharField[str, str]":
    return models.CharField(max_length=10, choices=Source, default=Source.TYPED)


class Race(Fact):
    """One table's race. Every round has table 1 from the start. A race has a result when it has a source."""

    outlives_undo = True
    Source: TypeAlias = Source

    round = models.ForeignKey(Round, models.CASCADE, related_name="races")
    table = models.PositiveSmallIntegerField(default=1, validators=_PLACE)
    source = models.CharField(max_length=10, choices=Source, blank=True)
    # What a file or a program has said of the race's end, where the accident rolls do not show it.
    reported_stopped = models.BooleanField(default=False)
    reported_restarts = models.PositiveSmallIntegerField(default=0, validators=_COUNT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "table"], name="table_number_taken_once")]

    def __str__(self) -> str:
        return str(self.round) if self.table == 1 else f"{self.round}, table {self.table}"

    @property
    def message(self) -> Message:
        """The race's name inside a sentence."""
        if self.table == 1:
            return self.round.message
        return Message("race.named", "round {round}, table {table}", round=self.round.number, table=self.table)

    @property
    def heading(self) -> Message:
        """The race's name on its own, or at the start of a sentence."""
        if self.table == 1:
            return self.round.heading
        return Message("race.heading", "Round {round}, table {table}", round=self.round.number, table=self.table)

    @property
    def has_result(self) -> bool:
        return bool(self.source)

    @property
    def has_machine_result(self) -> bool:
        return self.source in MACHINES

    @property
    def state(self) -> RaceState:
        if self.has_result:
            return RaceState.FINISHED
        signs = (self.seats.exclude(grid=None), self.spends.filter(kind=PointKind.DRIVER), self.accidents.all())
        return RaceState.UNDER_WAY if any(each.exists() for each in signs) else RaceState.PLANNED

    @property
    def stopped(self) -> bool:
        """Whether a serious accident ended the race in track order."""
        return self.reported_stopped or bool(self.drivers_who_caused(RaceEffect.STOPPED))

    @property
    def restarts(self) -> int:
        return max(self.reported_restarts, self.restarts_by_accident)

    @property
    def restarts_by_accident(self) -> int:
        """How often accidents restarted the race. Cars that crashed before the same new grid caused one restart."""
        crashed = self.drivers_who_caused(RaceEffect.RESTARTED)
        out = {seat.driver_id: seat.out_before_restart for seat in self.seats.filter(driver__in=crashed)}
        return len({out.get(driver) for driver in crashed})

    def drivers_who_caused(self, effect: RaceEffect) -> set[int]:
        return {each.driver_id for each in self.accidents.all() if each.race_effect is effect}

    def is_needed(self) -> bool:
        return self.table == 1


class Attendance(Fact):
    """A driver's answer to a round. One who has no row is silent."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="attendances")
    driver = models.ForeignKey(Driver, models.CASCADE, related_name="attendances")
    coming = models.BooleanField(null=True, blank=True)  # None is maybe
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "driver"], name="one_answer_each")]

    def __str__(self) -> str:
        return str(self.driver)


class _Car(Fact):
    race = models.ForeignKey(Race, models.CASCADE, related_name="%(class)ss")
    # The race's own round, repeated so that the database can hold a driver to one table.
    round = models.ForeignKey(Round, models.CASCADE, related_name="%(class)ss", editable=False, db_index=False)
    driver = models.ForeignKey(Driver, models.CASCADE, related_name="%(class)ss")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="%(class)ss")
    stands_in_for = models.ForeignKey(
        Driver, models.CASCADE, null=True, blank=True, related_name="%(class)ss_of_stand_ins"
    )
    grid = models.PositiveSmallIntegerField(null=True, blank=True, validators=_PLACE)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["round", "driver"], name="one_%(class)s_per_round"),
            models.UniqueConstraint(fields=["race", "grid"], name="one_%(class)s_per_grid_slot"),
        ]

    def __str__(self) -> str:
        return str(self.driver)


class Seat(_Car):
    """A car in the line-up, before there is a result."""

    qualifying = models.JSONField(default=dict, blank=True)  # what was typed for its timed laps
    # The car's slot at each restart, until it is out. `grid` stays the one that it qualified for.
    restart_slots = models.JSONField(default=list, blank=True)
    out_order = models.PositiveSmallIntegerField(null=True, blank=True, validators=_PLACE)
    cause = models.CharField(max_length=20, choices=Cause.choices(), blank=True)

    @property
    def out_before_restart(self) -> int | None:
        """The first restart that the car did not take, counted from 1."""
        return len(self.restart_slots) + 1 if self.out_order else None


class Result(_Car):
    """How one car's race ended.

    `place` is the one on the track. Penalties stand beside it, so that lifting one restores everything.
    """

    status = models.CharField(max_length=20, choices=Status.choices())
    place = models.PositiveSmallIntegerField(null=True, blank=True, validators=_PLACE)
    laps = models.PositiveSmallIntegerField(null=True, blank=True, validators=_COUNT)
    out_order = models.PositiveSmallIntegerField(null=True, blank=True, validators=_PLACE)
    cause = models.CharField(max_length=20, choices=Cause.choices(), blank=True)
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    places_dropped = models.PositiveSmallIntegerField(default=0, validators=_COUNT)
    disqualified = models.BooleanField(default=False)
    penalty_reason = models.CharField(max_length=MAX_REASON, blank=True)
    own_team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="results_on_loan")

    class Meta(_Car.Meta):
        constraints = [
            *_Car.Meta.constraints,
            models.UniqueConstraint(fields=["race", "place"], name="one_car_per_place"),
            one_of("status", Status, "result_status_known"),
            models.CheckConstraint(
                condition=models.Q(status=Status.FINISHED.value, place__isnull=False, place__gte=1)
                | models.Q(status=Status.DISQUALIFIED.value)
                | (~models.Q(status=Status.FINISHED.value) & models.Q(place=None)),
                name="finishers_have_places",
            ),
        ]


class Spend(Fact):
    """One Driver Point, or one Team Point given to a driver's car. `number` counts them within the race."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="spends")
    kind = models.CharField(max_length=10, choices=PointKind.choices())
    driver = models.ForeignKey(Driver, models.CASCADE, related_name="spends")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="spends")
    number = models.PositiveSmallIntegerField()
    source = _source()
    spent_at = models.DateTimeField(null=True, blank=True)  # kept when its player spent it, and may take it back

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "kind", "driver", "number"], name="a_point_is_spent_once"),
            models.CheckConstraint(
                condition=models.Q(kind=PointKind.DRIVER.value, team=None)
                | models.Q(kind=PointKind.TEAM.value, team__isnull=False),
                name="team_points_have_a_team",
            ),
        ]

    def __str__(self) -> str:
        return f"{PointKind(self.kind).label}, {self.driver}"


class Accident(Dice):
    """An accident roll. `harm` is kept as it was judged, so a later change of thresholds rewrites nobody's fate."""

    class Fate(models.TextChoices):
        DIED = "died"
        RETIRED = "retired"

    race = models.ForeignKey(Race, models.CASCADE, related_name="accidents")
    driver = models.ForeignKey(Driver, models.CASCADE, related_name="accidents")
    session = models.CharField(max_length=10, choices=Session.choices())
    first_roll = models.PositiveSmallIntegerField()
    second_roll = models.PositiveSmallIntegerField(null=True, blank=True)
    harm = models.CharField(max_length=12, choices=Harm.choices())
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    first_lap = models.BooleanField(default=False)
    source = _source()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "driver", "session"], name="one_accident_per_session"),
            models.CheckConstraint(
                condition=models.Q(first_roll__range=(1, D20))
                & (models.Q(second_roll=None) | models.Q(second_roll__range=(1, D20))),
                name="accident_rolls_are_d20",
            ),
            one_of("harm", Harm, "accident_harm_known"),
            one_of("session", Session, "accident_session_known"),
        ]

    def __str__(self) -> str:
        return str(self.driver)

    @property
    def race_effect(self) -> RaceEffect:
        if self.session == Session.QUALIFYING:
            return RaceEffect.CONTINUES
        return race_effect(Harm(self.harm), first_lap=self.first_lap)


class Roll(Dice):
    """A team's die for its pit, or a driver's for the grid. `number` counts the re-rolls of a tie."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="rolls")
    driver = models.ForeignKey(Driver, models.CASCADE, null=True, blank=True, related_name="rolls")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="rolls")
    number = models.PositiveSmallIntegerField()
    value = models.PositiveSmallIntegerField()
    source = _source()

    class Meta:
        constraints = [
            driver_or_team("roll_of_driver_or_team"),
            models.UniqueConstraint(fields=["race", "driver", "number"], name="a_grid_roll_is_made_once"),
            models.UniqueConstraint(fields=["race", "team", "number"], name="a_pit_roll_is_made_once"),
            models.CheckConstraint(condition=models.Q(value__range=(1, D20)), name="rolls_are_d20"),
        ]

    def __str__(self) -> str:
        return str(self.driver or self.team)


class Draft(models.Model):
    """An organiser's half-entered result. It is no part of the record."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="drafts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    data = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="one_draft_each")]

    def __str__(self) -> str:
        return f"Draft of {self.race}"
