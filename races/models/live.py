"""A race that is driven online. It is no part of the league's record until its result is."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models import Driver, Race, Season, Team
from league.models.message_field import MessageField
from league.names import MAX_NAME
from league.track_names import track_label
from races.models.recordings import Recording
from rules.messages import Message

SHORTEST_CLOCK, LONGEST_CLOCK = 20, 24 * 60 * 60  # seconds
TO_THE_FLAG = 1000  # a lap that no car reaches


class LiveState(models.TextChoices):
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    ABANDONED = "abandoned"


OPEN_STATES = (LiveState.RUNNING, LiveState.PAUSED)


class LiveRace(Recording):
    """A race that people drive online.

    `saved` holds the setup alone until the flag, and `seed` is the bots'. The dice have none.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="live_races")
    race = models.ForeignKey(Race, models.CASCADE, null=True, blank=True, related_name="live_races")  # None: practice
    opened_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=LiveState, default=LiveState.RUNNING)
    seconds_per_move = models.PositiveIntegerField(null=True, blank=True)
    step = models.PositiveIntegerField(default=0)  # how many have been played
    # Every write raises it, and is made only if it is still the one that the writer read.
    version = models.PositiveIntegerField(default=0)
    awaited = models.PositiveSmallIntegerField(null=True, blank=True)  # the car whose person must answer
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # when a worker must act: for a bot, or a clock
    shown = models.JSONField(default=dict)  # the board and the pending question, so that a reader needs no engine
    debrief = models.JSONField(default=dict)
    trouble = MessageField(null=True, blank=True)  # why it is stuck, or its result is not on the record
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["race"], condition=models.Q(state__in=OPEN_STATES), name="one_live_race_at_a_table"
            )
        ]

    def __str__(self) -> str:
        return str(self.title)

    def get_absolute_url(self) -> str:
        return reverse("live-race", args=(self.season.league.slug, self.season.slug, self.pk))

    @property
    def title(self) -> Message:
        if self.race is None:
            return Message("live.practice_at", "Practice at {track}", track=track_label(self.track))
        return Message("live.race_at", "{race}: {track}", race=self.race.heading, track=track_label(self.track))

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES


class LiveSeat(models.Model):
    """One car. A person's is moved by its driver's player, by `user`, or by an organiser."""

    live = models.ForeignKey(LiveRace, models.CASCADE, related_name="seats")
    car = models.PositiveSmallIntegerField()
    driver = models.ForeignKey(Driver, models.SET_NULL, null=True, blank=True, related_name="live_seats")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    is_person = models.BooleanField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    bot_until_lap = models.PositiveSmallIntegerField(null=True, blank=True)  # the person is back when it begins
    clocks_missed = models.PositiveSmallIntegerField(default=0)  # in a row

    class Meta:
        ordering = ["car"]
        constraints = [models.UniqueConstraint(fields=["live", "car"], name="one_seat_per_car")]

    def __str__(self) -> str:
        return self.name

    @property
    def has_bot(self) -> bool:
        return not self.is_person or self.bot_until_lap is not None

    @property
    def is_awaited(self) -> bool:
        return self.live.state == LiveState.RUNNING and self.live.awaited == self.car


class LiveStep(models.Model):
    class By(models.TextChoices):
        DICE = "dice"
        RULES = "rules"  # there was only one answer
        BOT = "bot"
        CLOCK = "clock"  # a bot, for a person whose time ran out
        PERSON = "person"
        ORGANISER = "organiser"  # for somebody else

    live = models.ForeignKey(LiveRace, models.CASCADE, related_name="steps", db_index=False)
    index = models.PositiveIntegerField()
    value = models.JSONField()
    car = models.PositiveSmallIntegerField(null=True, blank=True)
    by = models.CharField(max_length=10, choices=By)
    actor_name = models.CharField(max_length=150, blank=True)
    shown = models.JSONField(null=True, blank=True)  # what there is to animate or tell

    class Meta:
        constraints = [models.UniqueConstraint(fields=["live", "index"], name="a_step_is_played_once")]

    def __str__(self) -> str:
        return str(self.value)
