from typing import ClassVar, Self

from django.db import models

from league.names import MAX_NAME
from rules.championship.terms import Term
from rules.numbers import DECIMALS

MAX_REASON = 200


class Fact(models.Model):
    """A row of the record. It is written only through a `ChangeLog`, which keeps its before and after."""

    undoable: ClassVar[bool] = True
    # Undoing the change that made such a row leaves it in place if something later has come to rest on it.
    outlives_undo: ClassVar[bool] = False
    shown_in_history: ClassVar[bool] = True

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def is_needed(self) -> bool:
        """Whether something relies on this row without pointing at it."""
        return False


class Named(Fact):
    """A name that is taken once in a league, however it is typed."""

    outlives_undo = True

    league = models.ForeignKey("league.League", models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=MAX_NAME)
    key = models.CharField(max_length=4 * MAX_NAME, editable=False)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="%(class)s_name_taken_once")]

    def __str__(self) -> str:
        return self.name


class Dice(Fact):
    """Who rolled, when, and whether at the table or on the server."""

    typed = models.BooleanField(default=True)
    rolled_by = models.CharField(max_length=150, blank=True)
    rolled_at = models.DateTimeField()

    class Meta:
        abstract = True


POINTS_DIGITS = 6 + 2 * DECIMALS


def one_of(field: str, terms: type[Term], name: str) -> models.CheckConstraint:
    return models.CheckConstraint(condition=models.Q(**{f"{field}__in": [term.value for term in terms]}), name=name)


def driver_or_team(name: str) -> models.CheckConstraint:
    return models.CheckConstraint(condition=models.Q(driver__isnull=True) ^ models.Q(team__isnull=True), name=name)
