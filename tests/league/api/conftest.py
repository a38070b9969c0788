import pytest
from rest_framework.test import APIClient

from league.models import Access
from league.services.tokens import issue_token

LEAGUE = "/api/v1/leagues/club/"
SEASON = f"{LEAGUE}seasons/2026/"


def client_of(club, role, **token):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(club.league, club.member(role), 'test', **token)}")
    return client


@pytest.fixture
def api(club):
    return client_of(club, Access.ORGANISER)


@pytest.fixture
def visitor():
    return APIClient()
