from django.db import models

from league.models import Season


class Forecast(models.Model):
    """A season's title chances. Each moment carries a fingerprint of its facts, and holds while they do."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    moments = models.JSONField(default=list, help_text="The chances after each round, oldest first.")

    def __str__(self) -> str:
        return f"Forecast of {self.season}"
