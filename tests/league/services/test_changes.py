from django.db import OperationalError

from league.errors import ConflictError
from league.services.changes import change
from tests.support.messages import refused


def test_a_busy_database_is_a_refusal_and_not_a_crash(club):
    with refused("change.database_busy", ConflictError), change(club.league, None):
        raise OperationalError("database is locked")
