"""How people come by an account, and who may start a league."""

from django.conf import settings
from django.db import models

from league.models.leagues import Access, League
from league.models.roster import Player


class Link(models.Model):
    """A link that works once. Only a hash of its secret is kept, and deleting the row revokes it."""

    class Purpose(models.TextChoices):
        FIRST_OWNER = "first_owner"
        FOUNDER = "founder"
        INVITATION = "invitation"
        RESET = "reset"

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


class Founder(models.Model):
    """Someone whom the installation's owner lets start leagues."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="founder")

    def __str__(self) -> str:
        return str(self.user)
