"""A season, its field and its calendar."""

import datetime
import uuid
from functools import lru_cache

from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.models.base import MAX_REASON, POINTS_DIGITS, Fact, driver_or_team, one_of
from league.models.leagues import League
from league.models.roster import Driver, Team
from league.names import MAX_NAME
from league.reasons import reason_to_show
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Game, OptionalRule, Role, VoteKind
from rules.messages import Message
from rules.numbers import DECIMALS

MAX_VENUE = 200
MAX_REPORT = 10_000
MAX_NOTE = 1000
MAX_TABLE_RULES = 10_000


@lru_cache(maxsize=256)
def _read_rules(settings: tuple[tuple[str, str], ...]) -> RuleSet:
    return RuleSet().with_settings(dict(settings))


class Season(Fact):
    outlives_undo = True

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    slug = models.SlugField(db_index=False)
    name = models.CharField(max_length=MAX_NAME)
    game = models.CharField(max_length=20, choices=Game.choices(), default=Game.FORMULE_DE.value)
    settings = models.JSONField(default=dict, blank=True)  # `RuleSet.settings()`
    overrides = models.JSONField(default=dict, blank=True)  # of the game's table of figures
    position = models.PositiveSmallIntegerField(null=True, blank=True)  # set when an organiser reorders seasons
    # Opened as "the next season", and so after every season made before it, whatever its dates.
    opened_as_next = models.BooleanField(default=False)
    # Laid out as a whole, or declared so by an organiser. Otherwise more rounds may come, up to `max_races`.
    calendar_complete = models.BooleanField(default=False)
    table_rules = models.TextField(blank=True, validators=[MaxLengthValidator(MAX_TABLE_RULES)])  # the club's own words
    closed = models.BooleanField(default=False)
    created_on = models.DateField(default=timezone.localdate)
    stamp = models.UUIDField(default=uuid.uuid4, editable=False)  # new with each change that touches the season

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "slug"], name="season_slug_taken_once"),
            one_of("game", Game, "season_game_known"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> RuleSet:
        return _read_rules(tuple(self.settings.items()))


class Entry(Fact):
    """A driver's place in a season. `team` is today's: each result keeps the team that it was won for."""

    outlives_undo = True

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    driver = models.ForeignKey(Driver, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="entries")
    role = models.CharField(max_length=10, choices=Role.choices(), default=Role.REGULAR.value)
    ranked = models.BooleanField(default=True)
    # Round numbers, with 0 for the season's opening: a leaver's last round, and the same on their replacement's entry.
    leaves_after = models.PositiveSmallIntegerField(null=True, blank=True)
    joins_after = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["season", "driver"], name="one_entry_each"),
            one_of("role", Role, "entry_role_known"),
        ]

    def __str__(self) -> str:
        return str(self.driver)

    @property
    def role_term(self) -> Role:
        return Role(self.role)

    def is_needed(self) -> bool:
        driver = self.driver
        return any(rows.filter(round__season=self.season_id).exists() for rows in (driver.results, driver.seats))


class Opening(Fact):
    """Figures from before the league's own record: a driver's points, or a team's wins."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="openings")
    driver = models.ForeignKey(Driver, models.CASCADE, null=True, blank=True, related_name="openings")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="openings")
    two_years_ago = models.DecimalField(max_digits=POINTS_DIGITS, decimal_places=2 * DECIMALS, default=0)
    last_year = models.DecimalField(max_digits=POINTS_DIGITS, decimal_places=2 * DECIMALS, default=0)
    spent = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(1000)])
    owed = models.DecimalField(
        max_digits=POINTS_DIGITS, decimal_places=2 * DECIMALS, default=0, validators=[MinValueValidator(0)]
    )
    last_rank = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(9999)]
    )
    injured = models.BooleanField(default=False)

    class Meta:
        constraints = [
            driver_or_team("opening_of_driver_or_team"),
            models.UniqueConstraint(fields=["season", "driver"], name="one_opening_per_driver"),
            models.UniqueConstraint(fields=["season", "team"], name="one_opening_per_team"),
        ]

    def __str__(self) -> str:
        return str(self.driver or self.team)


class Round(Fact):
    outlives_undo = True

    class State(models.TextChoices):
        SCHEDULED = "scheduled", _("Scheduled")
        POSTPONED = "postponed", _("Postponed")
        CANCELLED = "cancelled", _("Cancelled")

    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME, blank=True)
    circuit = models.CharField(max_length=MAX_NAME, blank=True)  # a bundled one, the league's own, or any board
    raced_on = models.CharField(max_length=MAX_NAME, blank=True)  # the substitute, if it was simulated on one
    date = models.DateField(null=True, blank=True)
    time = models.TimeField(null=True, blank=True)  # on the league's clock
    state = models.CharField(max_length=10, choices=State, default=State.SCHEDULED)
    # A postponed round keeps its number. These say where it was really run: after that round, in that turn.
    run_after = models.PositiveSmallIntegerField(null=True, blank=True)
    run_turn = models.PositiveSmallIntegerField(default=0)
    # False if it was added only to hold an imported or a simulated result.
    planned = models.BooleanField(default=True)
    venue = models.CharField(max_length=MAX_VENUE, blank=True)  # where the club meets: for members' eyes only
    host = models.CharField(max_length=MAX_NAME, blank=True)
    note = models.TextField(blank=True, validators=[MaxLengthValidator(MAX_NOTE)])
    report = models.TextField(blank=True, validators=[MaxLengthValidator(MAX_REPORT)])
    # Whether drivers for whom there is no car wait for one, in the order of their answers.
    waiting_list = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "number"], name="round_number_taken_once"),
            models.CheckConstraint(condition=models.Q(number__gte=1), name="rounds_count_from_one"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def message(self) -> Message:
        """The round's name inside a sentence."""
        return Message("round.named", "round {round}", round=self.number)

    @property
    def heading(self) -> Message:
        """The round's name on its own, or at the start of a sentence."""
        return Message("round.heading", "Round {round}", round=self.number)

    @property
    def track(self) -> str:
        """The circuit that the round was raced on, or is to be."""
        return self.raced_on or self.circuit

    @property
    def has_track_note(self) -> bool:
        """Whether the title leaves something to say about where it is raced."""
        return bool(self.raced_on) or self.circuit not in ("", self.title)

    @property
    def given_title(self) -> str:
        """The round's own name or else its circuit, which are the same in every language. Empty if it has neither."""
        own_name = self.name if self.name != self.circuit else ""
        return own_name or self.track

    @property
    def title(self) -> str:
        """What a page calls the round. It may be in the reader's language, so it is not for storing or comparing."""
        return self.given_title or gettext("Round %(round)s") % {"round": self.number}

    @property
    def starts_at(self) -> datetime.datetime | None:
        if self.date is None or self.time is None:
            return None
        return datetime.datetime.combine(self.date, self.time, self.season.league.zone)


class Adjustment(Fact):
    """Points given or docked, for a driver, a team or both."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="adjustments")
    driver = models.ForeignKey(Driver, models.CASCADE, null=True, blank=True, related_name="adjustments")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="adjustments")
    points = models.DecimalField(max_digits=6 + DECIMALS, decimal_places=DECIMALS)
    reason = models.CharField(max_length=MAX_REASON)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~models.Q(driver=None, team=None), name="adjustment_has_a_subject"),
            models.CheckConstraint(condition=~models.Q(points=0), name="adjustment_is_not_zero"),
        ]

    def __str__(self) -> str:
        return str(self.driver or self.team)

    @property
    def shown_reason(self) -> Message | str:
        return reason_to_show(self.reason)


class Vote(Fact):
    """A driver's vote or, with no driver, a show of hands; or what a leaving did. It keeps that day's electorate."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="votes")
    rule = models.CharField(max_length=30, choices=OptionalRule.choices())
    driver = models.ForeignKey(Driver, models.CASCADE, null=True, blank=True, related_name="votes")
    ayes = models.PositiveSmallIntegerField()
    electorate = models.PositiveSmallIntegerField()
    after_round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="votes")
    kind = models.CharField(max_length=10, choices=VoteKind.choices(), default=VoteKind.CAST.value)
    # The driver whose career ended, if that is the leaving behind this row. The row goes if that is taken back.
    ended_career = models.ForeignKey(Driver, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            one_of("rule", OptionalRule, "vote_rule_known"),
            models.CheckConstraint(condition=models.Q(ayes__lte=models.F("electorate")), name="ayes_within_field"),
            models.CheckConstraint(condition=models.Q(driver=None) | models.Q(ayes__lte=1), name="one_vote_each"),
        ]

    def __str__(self) -> str:
        return OptionalRule(self.rule).label
