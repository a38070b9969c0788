import pytest
from django.db import OperationalError

from league.errors import ConflictError
from league.services.changes import change


def test_a_busy_database_is_a_refusal_and_not_a_crash(club):
    with pytest.raises(ConflictError, match="Try again"), change(club.league, None, "A save"):
        raise OperationalError("database is locked")
