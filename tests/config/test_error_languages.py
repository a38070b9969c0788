"""An error page is in its reader's language, though it has no database, session or view to go by."""

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext
from selectolax.lexbor import LexborHTMLParser


def failing_with(error):
    def execute(*_):
        raise error

    return connection.execute_wrapper(execute)


def assert_headed(response, status, heading, language):
    page = LexborHTMLParser(response.text)
    with translation.override(language):
        assert (response.status_code, page.css_first("html").attrs["lang"]) == (status, language)
        assert page.css_first("h1").text() == gettext(heading) != heading


@pytest.mark.parametrize("session", ["", "a" * 32])
@pytest.mark.parametrize(
    ("error", "status", "heading"),
    [(OperationalError("gone"), 503, "Back in a moment"), (RuntimeError("a bug"), 500, "Something broke")],
)
def test_when_the_database_fails(db, settings, session, error, status, heading):
    client = Client(raise_request_exception=False, headers={"accept-language": "fr"})
    client.cookies[settings.SESSION_COOKIE_NAME] = session
    with failing_with(error):
        assert_headed(client.get("/"), status, heading, "fr")
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = "pt-br"
        assert_headed(client.get("/"), status, heading, "pt-br")


def test_when_the_host_is_not_ours(db):
    response = Client().get("/", headers={"accept-language": "fr", "host": "elsewhere.test"})
    assert_headed(response, 400, "Bad request", "fr")
