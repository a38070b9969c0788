from django.conf import settings
from django.db import models
from django.utils import timezone

from league.models.leagues import League
from league.names import MAX_NAME


class ApiToken(models.Model):
    """A secret that acts as its member, in one league. Only a hash is kept, and deleting the row revokes it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="api_tokens")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_NAME)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(default=False)
    # An address key: it goes in the address of a live table or a calendar, and opens nothing else.
    is_address_key = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
