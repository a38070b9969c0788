"""What a league keeps from its imports: how to read its files, and what they last said."""

from django.db import models

from league.models import Fact, League, Round, Season


class ImportMemory(Fact):
    """How a league's files are to be read, as its organisers have said in earlier imports."""

    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    choices = models.JSONField(default=dict, blank=True)  # `Choices.to_data()`

    class Meta:
        verbose_name_plural = "import memories"

    def __str__(self) -> str:
        return f"Import choices of {self.league}"


class RoundBaseline(Fact):
    """What the last import brought for a round, against which the next file and the record are compared.

    It holds names and never ids, so it needs no mending when drivers are merged or a league is moved.
    """

    shown_in_history = False

    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    round = models.OneToOneField(Round, models.SET_NULL, null=True, blank=True, related_name="+")  # None: removed
    heading = models.JSONField(default=dict, blank=True)  # the file's number, name, circuit and date
    cars = models.JSONField(default=dict, blank=True)  # by driver
    # Raised by each import that holds the round, so that undoing an earlier one cannot take the round from it.
    imports = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"Last import of {self.round}"


class SeasonBaseline(Fact):
    """What the last imports brought beside the rounds: adjustments, and a workbook's other sheets."""

    shown_in_history = False

    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    statements = models.JSONField(default=list, blank=True)  # each is [topic, driver, team, detail, value]

    def __str__(self) -> str:
        return f"Last import into {self.season}"
