from django.db import models

from league.models import Fact, League


class ImportMemory(Fact):
    """How a league's files are to be read, as its organisers have said in earlier imports."""

    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    choices = models.JSONField(default=dict, blank=True)  # `Choices.to_data()`

    class Meta:
        verbose_name_plural = "import memories"

    def __str__(self) -> str:
        return f"Import choices of {self.league}"
