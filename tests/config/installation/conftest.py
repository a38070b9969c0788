import pytest
from django.contrib.auth.models import User

from tests.support.accounts import PASSWORD, browser_of


@pytest.fixture
def owner(db, settings, tmp_path):
    """The installation's owner, signed in. `owner.user` is the account."""
    settings.PITWALL_HOME = tmp_path
    user = User.objects.create_superuser("root", password=PASSWORD)
    browser = browser_of(user)
    browser.user = user
    return browser
