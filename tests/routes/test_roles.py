"""Every route by role, allowed and denied."""

import uuid

import pytest
from django.contrib.auth.models import User
from django.test import Client

from league.models import League
from tests.routes.table import ROUTES, Who
from tests.routes.world import LOGIN, SECRET, arguments_of, page_routes, writes

IN_A_LEAGUE = [name for name in ROUTES if "league" in arguments_of(name)]
MEMBERS = (Who.OWNER, Who.ORGANISER, Who.PLAYER)
STRANGERS = (Who.INSTALLATION_OWNER, Who.OUTSIDER, Who.VISITOR)


def outcome(response):
    if "/login/?next=" in response.headers.get("Location", ""):
        return "sign in"
    # A post with nothing in it may well be refused, but for what it holds and not for who sent it.
    return "allowed" if response.status_code in (200, 204, 302, 409, 422) else response.status_code


def request(world, name, who, method):
    data = {field: world.values[key] for field, key in ROUTES[name].data.items()} if method == "POST" else {}
    with world.browser(who) as browser, writes() as written:
        response = getattr(browser, method.lower())(world.url(name), data)
    return response, written


def test_every_route_has_a_row():
    assert sorted(name for name, _ in page_routes()) == sorted(ROUTES), "Add it to tests/routes/table.py"


@pytest.mark.slow
@pytest.mark.parametrize("is_public", [True, False], ids=["public", "private"])
@pytest.mark.parametrize("name", IN_A_LEAGUE)
def test_a_leagues_route_admits_its_role_and_nobody_less(world, name, is_public):
    League.objects.filter(slug="club").update(is_public=is_public, stamp=uuid.uuid4())
    least = ROUTES[name].least
    for method in ROUTES[name].methods:
        # Members go first, so that anything cached for them would reach those who follow.
        for who in (*MEMBERS, *STRANGERS):
            if who in STRANGERS and not is_public:
                expected = 404
            elif least is Who.VISITOR or (who in MEMBERS and who >= least):
                expected = "allowed"
            else:
                expected = "sign in" if who is Who.VISITOR else 403
            response, written = request(world, name, who, method)
            assert outcome(response) == expected, (who, method)
            assert expected == "allowed" or not written, (who, method)
            assert SECRET.encode() not in response.getvalue()
            assert who is not Who.VISITOR or LOGIN.encode() not in response.getvalue()
            assert expected != 404 or b"Club League" not in response.getvalue()


@pytest.mark.parametrize("name", [name for name in ROUTES if name not in IN_A_LEAGUE])
def test_a_route_of_the_site_admits_its_role_and_nobody_less(world, name):
    if name == "welcome":
        User.objects.update(is_superuser=False)
    for method in ROUTES[name].methods:
        for who in Who:
            response, written = request(world, name, who, method)
            if who >= ROUTES[name].least:
                assert outcome(response) == "allowed" or (name, outcome(response)) == ("healthz", 503), (who, method)
            else:
                expected = "sign in" if who is Who.VISITOR or name == "admin:index" else 403
                assert (outcome(response), written) == (expected, []), (who, method)
            assert who is Who.OUTSIDER or SECRET.encode() not in response.getvalue()


@pytest.mark.parametrize("name", IN_A_LEAGUE)
def test_only_a_post_to_a_route_that_takes_one_writes_to_the_league(world, name):
    for method in ("GET",) if "POST" in ROUTES[name].methods else ("GET", "POST"):
        _, written = request(world, name, Who.OWNER, method)
        assert not [each for each in written if '"races_job"' not in each[:30]]  # a reader may set off a forecast


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if "POST" in route.methods])
def test_a_post_from_another_site_is_refused(world, name):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(world.users[Who.OWNER])
    response = browser.post(world.url(name))
    assert [template.name for template in response.templates][:1] == ["403_csrf.html"]
