"""Previews. Each is the real change, rolled back, so it cannot disagree with what saving does."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from league.models import Season


@contextmanager
def dry_run(season: Season) -> Iterator[Season]:
    """Yields a copy of the season to change, since a rollback does not reach an instance in memory."""
    with transaction.atomic():
        yield Season.objects.select_related("league").get(pk=season.pk)
        transaction.set_rollback(True)
