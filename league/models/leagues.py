"""A league, its members and its history."""

import uuid
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.base import Fact
from league.models.message_field import MessageField
from league.names import MAX_NAME


def languages() -> list[tuple[str, str]]:
    """The languages that a league can have. The migrations name this function, so a new language needs none."""
    return settings.LANGUAGES


class League(Fact):
    undoable = False

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=MAX_NAME)
    is_public = models.BooleanField(default=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    # Of what the league says to everyone at once: pictures, notices, its calendar feed and its published site.
    language = models.CharField(max_length=16, choices=languages, default="en-gb")
    # Names the version of its `Logo`, so that a page can link to it without a query. Empty if there is none.
    logo_version = models.SlugField(max_length=16, blank=True, default="", db_index=False)
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    # New with each revision. Caches key on it, because a number comes round again after a restore or a rollback.
    stamp = models.UUIDField(default=uuid.uuid4, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Logo(models.Model):
    """A league's logo, as a small PNG that Pitwall drew. It is no `Fact`, or the history would keep every one."""

    league = models.OneToOneField(League, models.CASCADE, related_name="logo")
    png = models.BinaryField(max_length=1024 * 1024)

    def __str__(self) -> str:
        return str(self.league)


class Access(models.IntegerChoices):
    """A person's role in a league. Each level may do all that the ones below it may."""

    VISITOR = 0, _("Visitor")
    PLAYER = 1, _("Player")
    ORGANISER = 2, _("Organiser")
    OWNER = 3, _("Owner")


class Membership(Fact):
    undoable = False  # or an organiser could undo an owner's decisions

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Access.choices[1:])

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "user"], name="one_membership_each"),
            models.CheckConstraint(condition=models.Q(role__range=(1, 3)), name="membership_role_known"),
        ]

    def __str__(self) -> str:
        return str(self.user)


class Change(models.Model):
    """One entry of the history. Each of `rows` is `[model, id, before, after]`, with None for no row."""

    league = models.ForeignKey(League, models.CASCADE, related_name="changes")
    season = models.ForeignKey("league.Season", models.SET_NULL, null=True, blank=True, related_name="changes")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    actor_name = models.CharField(max_length=150, blank=True)  # empty for the command line
    at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveBigIntegerField()
    summary = MessageField()
    rows = models.JSONField(default=list)
    undoable = models.BooleanField(default=True)
    undoes = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="undos")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-revision"]
        constraints = [models.UniqueConstraint(fields=["league", "revision"], name="one_change_per_revision")]

    def __str__(self) -> str:
        return str(self.summary)
