"""What belongs to a league and outlives its seasons."""

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.base import Fact, Named, driver_or_team
from league.models.leagues import League
from league.names import MAX_NAME
from rules.championship.terms import Game, Skill


class Player(Named):
    """A person, who may or may not have a login."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="players")

    class Meta(Named.Meta):
        constraints = [
            *Named.Meta.constraints,
            models.UniqueConstraint(fields=["league", "user"], name="one_player_per_login"),
        ]


class Team(Named):
    colour = models.CharField(
        max_length=7, validators=[RegexValidator(r"\A#[0-9a-f]{6}\Z", _("Give a colour such as #d7263d."))]
    )


class Driver(Named):
    """A name with a career."""

    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="drivers")
    replaces = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="successor")
    skill = models.CharField(max_length=10, choices=Skill.choices(), default=Skill.CLUB.value)


class Alias(Fact):
    """Another spelling by which a file may call a driver or a team."""

    league = models.ForeignKey(League, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=MAX_NAME)
    key = models.CharField(max_length=4 * MAX_NAME, editable=False)
    driver = models.ForeignKey(Driver, models.CASCADE, null=True, blank=True, related_name="aliases")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="aliases")

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [
            driver_or_team("alias_of_driver_or_team"),
            models.UniqueConstraint(fields=["league", "key"], condition=models.Q(team=None), name="driver_alias_once"),
            models.UniqueConstraint(fields=["league", "key"], condition=models.Q(driver=None), name="team_alias_once"),
        ]

    def __str__(self) -> str:
        return self.name


class Circuit(Named):
    """A league's own circuit or board, in the text that its game reads."""

    game = models.CharField(max_length=20, choices=Game.choices())
    text = models.TextField()
