import pytest

from league.models import Access
from tests.support.club import Club


@pytest.fixture
def club(db):
    return Club(field={"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"]}, rounds=3)


@pytest.fixture
def official(club):
    return club.member(Access.ORGANISER)


@pytest.fixture
def rival(club):
    """A second organiser at the same table."""
    return club.member(Access.ORGANISER, "rival")
