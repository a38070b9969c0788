"""People signed in, and what they type into the account forms."""

import pytest
from django.test import Client

from league.models import Access

PASSWORD = "late apex 1994"


def new_account(username, password=PASSWORD):
    return {"username": username, "password1": password, "password2": password}


def new_password(password=PASSWORD):
    return {"new_password1": password, "new_password2": password}


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def organiser(club):
    return browser_of(club.member(Access.ORGANISER))
