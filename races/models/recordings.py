from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models import Fact, Race, Season
from league.names import MAX_NAME


class Recording(models.Model):
    """A race that an engine played, kept so that it can be watched."""

    track = models.CharField(max_length=MAX_NAME)
    seed = models.PositiveBigIntegerField()
    saved = models.TextField()  # as `rules.engine.saved` writes it
    cars = models.JSONField()  # [driver id, team id] for each entrant

    class Meta:
        abstract = True


class SimulatedRace(Recording, Fact):
    """The recording of a simulated result.

    It is undone with its result. It is shown only while the race's result is still the engine's.
    """

    race = models.OneToOneField(Race, models.CASCADE, related_name="simulated")

    def __str__(self) -> str:
        return str(self.race)

    def get_absolute_url(self) -> str:
        season = self.race.round.season
        return reverse("replay", args=(season.league.slug, season.slug, self.race.round.number, self.race.table))


class Exhibition(Recording):
    """A simulated race that is no part of the championship's record."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="exhibitions")
    winner = models.CharField(max_length=MAX_NAME, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Exhibition at {self.track}"

    def get_absolute_url(self) -> str:
        return reverse("exhibition", args=(self.season.league.slug, self.season.slug, self.pk))
