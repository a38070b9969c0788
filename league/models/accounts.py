"""How people come by an account, and who may start a league."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from league.models.leagues import Access, League
from league.models.roster import Player
from league.models.seasons import Round
from league.names import MAX_NAME


class Link(models.Model):
    """A link that works once. Only a hash of its secret is kept, and deleting the row revokes it."""

    class Purpose(models.TextChoices):
        FIRST_OWNER = "first_owner"
        FOUNDER = "founder"
        INVITATION = "invitation"
        RESET = "reset"
        DEVICE = "device"

    purpose = models.CharField(max_length=20, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField()
    # Empty for the command line.
    issuer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+")
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Access.choices[1:], default=Access.PLAYER)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="resets")

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} link"


class ClubLink(models.Model):
    """The league's one link for joining. Its secret is kept, to be shown again: it only lets people ask."""

    league = models.OneToOneField(League, models.CASCADE, related_name="club_link")
    secret = models.CharField(max_length=40, unique=True, editable=False)

    def __str__(self) -> str:
        return f"Club link of {self.league}"


class JoinRequest(models.Model):
    """A browser's request to join under a name. No account is made until an organiser approves."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"  # and its browser has yet to come back
        DECLINED = "declined"

    league = models.ForeignKey(League, models.CASCADE, related_name="join_requests")
    name = models.CharField(max_length=MAX_NAME)
    browser = models.CharField(max_length=64, db_index=True, editable=False)  # a hash of the secret in its cookie
    code = models.CharField(max_length=4)  # shown on both sides, to tell apart two who ask for one name
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    asked_at = models.DateTimeField(default=timezone.now)
    # Who was signed in when asking or, once approved, whom the browser becomes.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+")
    # The account's session hash at approval: what signs its devices out also ends this.
    session_hash = models.CharField(max_length=64, blank=True, editable=False)
    # An answer given while waiting, as in `Attendance`.
    round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="+")
    coming = models.BooleanField(null=True, blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "browser"], name="one_request_per_browser")]

    def __str__(self) -> str:
        return self.name


class Founder(models.Model):
    """Someone whom the installation's owner lets start leagues."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="founder")

    def __str__(self) -> str:
        return str(self.user)
