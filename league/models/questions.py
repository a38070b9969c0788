"""A member's question about a round's result."""

from django.core.validators import MaxLengthValidator, MaxValueValidator
from django.db import models

from league.models.base import Fact
from league.models.races import MAX_PLACE
from league.models.roster import Driver, Player
from league.models.seasons import Adjustment, Round

MAX_QUESTION = 1000


class Question(Fact):
    """A question, which is open until it has a decision. The penalty is kept as it was given."""

    shown_in_history = False  # visitors read the history, and an open question is for members

    round = models.ForeignKey(Round, models.CASCADE, related_name="questions")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="questions")
    text = models.TextField(validators=[MaxLengthValidator(MAX_QUESTION)])
    decision = models.TextField(blank=True, validators=[MaxLengthValidator(MAX_QUESTION)])
    driver = models.ForeignKey(Driver, models.SET_NULL, null=True, blank=True, related_name="questions")
    places_dropped = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(MAX_PLACE)])
    disqualified = models.BooleanField(default=False)
    adjustment = models.ForeignKey(Adjustment, models.SET_NULL, null=True, blank=True, related_name="questions")

    def __str__(self) -> str:
        return str(self.round)
