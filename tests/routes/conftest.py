import pytest
from django.db import transaction

from tests.routes.world import World


@pytest.fixture(scope="module")
def _built_world(django_db_setup, django_db_blocker):
    """Built once. Each test's own transaction nests inside this one."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture
def world(_built_world, db):
    return _built_world


@pytest.fixture(autouse=True)
def _offers_mail(settings):
    settings.EMAIL_URL = "set"  # no worker runs here, so none is sent
